"""What a site answered, and the ways to read it that turn a changed layout into a `SourceError`."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from bs4 import BeautifulSoup, Tag
from pydantic import TypeAdapter, ValidationError

from scrapers.records import SourceError

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Reply:
    text: str = field(repr=False)
    url: str = ""
    """Where the reply came from, after any redirects."""
    site: str = "the site"

    def error(self, cause: str) -> SourceError:
        return SourceError(f"{self.site}: {cause}", self.text)

    def json(self, shape: type[T]) -> T:
        """The body as a pydantic model, or as any other type that pydantic can check."""
        try:
            value: T = _adapter(shape).validate_json(self._body())
        except ValidationError as error:
            raise self.error(misfit(error)) from None
        return value

    def html(self) -> BeautifulSoup:
        return BeautifulSoup(self._body(), "lxml")

    def _body(self) -> str:
        if not self.text.strip():
            raise self.error("the reply is empty")
        return self.text


def misfit(error: ValidationError) -> str:
    """Where JSON first departs from its expected shape. Values are left out, because one may be a token."""
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return "the reply is not JSON, or was cut short"
    return f"the layout has changed at {'.'.join(map(str, first['loc'])) or 'the top'} ({first['type']})"


def text_of(tag: Tag) -> str:
    """What an element reads as, with each run of white space made one space."""
    return " ".join(tag.get_text(" ").split())


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
