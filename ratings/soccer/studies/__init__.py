"""The studies of Gelade and Hvattum (2020) and of Soccermetrics, as functions of a list of matches."""

from collections.abc import Callable

Advance = Callable[[], None]
"""Long work calls this after each step."""


class StudyError(ValueError):
    """The matches given cannot bear a study. The message says what is missing."""


def quietly() -> None:
    """The `Advance` of a caller who shows no progress."""
