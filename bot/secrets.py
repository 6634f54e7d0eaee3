"""Secrets come from the environment or a file, and are struck out of any text that is logged, stored or sent."""

import html
import os
import re
from pathlib import Path
from urllib.parse import quote, quote_plus

from bot.errors import UserError

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_spellings: frozenset[str] = frozenset()


def read_secret(variable: str | None, file: Path | None) -> str:
    """The secret, or nothing if the variable is unset. From now on `scrub` removes it."""
    try:
        secret = file.read_text(encoding="utf-8-sig").strip("\r\n") if file else os.environ.get(variable or "", "")
    except (OSError, UnicodeDecodeError) as error:
        raise UserError(f"cannot read the secret in {file}: {getattr(error, 'strerror', 'it is not UTF-8')}") from None
    conceal(secret)
    return secret


def conceal(secret: str) -> None:
    """Have `scrub` remove this, however an address or a page may quote it."""
    global _spellings
    if secret:
        _spellings |= {secret, quote(secret, safe=""), quote_plus(secret), html.escape(secret)}


def scrub(text: str) -> str:
    """Text that is safe to show: no secrets, and nothing that a terminal would obey."""
    for spelling in sorted(_spellings, key=len, reverse=True):
        text = text.replace(spelling, "[secret]")
    return printable(text)


def printable(text: str) -> str:
    return _CONTROL.sub("", text)
