"""Monash's pages, read as a browser would. They hold the password, so no message quotes them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag

from bot.publishers.site import LoginError
from scrapers.names import fold
from scrapers.replies import Reply, cells_of, text_of

REFUSED_LOGINS = {"Sorry, the alias": "the alias is unknown", "Wrong passwd": "the password is wrong"}
SIDES = ("home", "away")
_CONTROLS = ["input", "select"]
_BUTTONS = ("button", "image", "reset", "submit")
_GAME_FIELD = re.compile(r"(which|margin|std|)game([0-9]+)")


@dataclass(frozen=True, slots=True)
class Game:
    """A row of the form. Its boxes go by the start of their names: `margin`, `std`, or nothing for a probability."""

    number: str
    home: str
    away: str
    side_field: str | None
    side: str | None
    boxes: Mapping[str, str]
    open: bool


@dataclass(frozen=True, slots=True)
class TipsPage:
    games: tuple[Game, ...] = ()
    action: str = ""
    fields: Mapping[str, str] = field(default_factory=dict, repr=False)
    """What a browser would send if nothing were touched."""


def parse_form(reply: Reply) -> TipsPage:
    page = _logged_in(reply)
    rows = _table(page, "home", "away")
    if not rows:
        if _is_past_round(page):
            return TipsPage()
        raise reply.error("the page is not a tipping form")
    games = tuple(_game(row, cells, position) for position, (row, cells) in enumerate(rows, 1))
    form = rows[0][0].find_previous("form")
    if form is None:
        if any(game.open for game in games):
            raise reply.error("the games are not in a form")
        return TipsPage(games)
    return TipsPage(games, _action(reply, form), _fields(form))


def parse_receipt(reply: Reply) -> dict[str, dict[str, str]]:
    """By game number, the rows that the site says it has stored, each by its folded headings."""
    rows = _table(_logged_in(reply), "game", "status")
    return {cells["game"]: cells for _, cells in rows if fold(cells["status"]) == "updated"}


def _logged_in(reply: Reply) -> BeautifulSoup:
    page = reply.html()
    text = text_of(page)
    for sign, cause in REFUSED_LOGINS.items():
        if sign in text:
            raise LoginError(f"monash: {cause}")
    return page


def _is_past_round(page: BeautifulSoup) -> bool:
    """All that is known of that page is that it has no games. One with boxes to fill in must be something else."""
    return "round" in text_of(page).lower() and not any(map(_is_editable, page.find_all(_CONTROLS)))


def _table(page: BeautifulSoup, *headings: str) -> list[tuple[Tag, dict[str, str]]]:
    """The rows under these headings, each with its text by heading."""
    for header in page.find_all("tr"):
        names = [fold(text_of(cell)) for cell in cells_of(header)]
        if set(headings) <= set(names) and (table := header.find_parent("table")):
            rows = [row for row in table.find_all("tr") if row is not header]
            texts = [dict(zip(names, map(text_of, cells_of(row)), strict=False)) for row in rows]
            return [(row, cells) for row, cells in zip(rows, texts, strict=True) if all(map(cells.get, headings))]
    return []


def _game(row: Tag, cells: Mapping[str, str], position: int) -> Game:
    named = [(tag, name) for tag in row.find_all(_CONTROLS) if (name := _GAME_FIELD.fullmatch(str(tag.get("name"))))]
    sides = [tag for tag, _ in named if _value(tag) in SIDES]
    return Game(
        number=named[0][1][2] if named else cells.get("game", str(position)),
        home=cells["home"],
        away=cells["away"],
        side_field=str(sides[0]["name"]) if sides else None,
        side=next((_value(tag) for tag in sides if _is_chosen(tag)), None),
        boxes={name[1]: _value(tag) for tag, name in named if _value(tag) not in SIDES},
        open=any(map(_is_editable, row.find_all(_CONTROLS))),
    )


def _action(reply: Reply, form: Tag) -> str:
    """Where the form goes. The site once used plain HTTP, so an action on its own host takes the page's scheme."""
    try:
        page, action = urlsplit(reply.url), urlsplit(urljoin(reply.url, str(form.get("action", ""))))
    except ValueError:
        raise reply.error("the form's address is malformed") from None
    return (action._replace(scheme=page.scheme) if action.netloc == page.netloc else action).geturl()


def _fields(form: Tag) -> dict[str, str]:
    """The controls up to the next form, since a parser closes a badly nested form early; and one submit button."""
    tags = takewhile(lambda tag: tag.name != "form", form.find_all_next([*_CONTROLS, "form"]))
    live = [tag for tag in tags if tag.get("name") and not tag.has_attr("disabled")]
    pressed = [tag for tag in live if _kind(tag) == "submit"][:1]
    sent = [tag for tag in live if _kind(tag) not in _BUTTONS and _is_chosen(tag)]
    return {str(tag["name"]): _value(tag) for tag in sent + pressed}


def _kind(control: Tag) -> str:
    return str(control.get("type", "text")).lower()


def _value(control: Tag) -> str:
    option = control.find("option", selected=True) or control.find("option")
    return str(option.get("value", text_of(option)) if option else control.get("value", ""))


def _is_chosen(control: Tag) -> bool:
    return _kind(control) not in ("radio", "checkbox") or control.has_attr("checked")


def _is_editable(control: Tag) -> bool:
    locked = control.has_attr("disabled") or control.has_attr("readonly")
    return not locked and _kind(control) not in ("hidden", *_BUTTONS)
