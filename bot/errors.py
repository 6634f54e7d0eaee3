"""The errors that a user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """The command line shows this message alone, with no traceback."""


def hint(typed: str, choices: Iterable[str]) -> str:
    """What to add to a message about an unknown word."""
    known = sorted(choices)
    close = get_close_matches(typed, known, n=1)
    return f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"
