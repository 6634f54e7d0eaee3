"""An HTML form as a browser would send it."""

from itertools import takewhile
from urllib.parse import urljoin, urlsplit

from bs4 import Tag

from scrapers.replies import Reply, text_of

CONTROLS = ["input", "select"]
BUTTONS = ("button", "image", "reset", "submit")


def action_of(reply: Reply, form: Tag) -> str:
    """Where the form goes. An action on the page's own host takes the page's scheme, so it never drops to HTTP."""
    try:
        page, action = urlsplit(reply.url), urlsplit(urljoin(reply.url, str(form.get("action", ""))))
    except ValueError:
        raise reply.error("the form's address is malformed") from None
    return (action._replace(scheme=page.scheme) if action.netloc == page.netloc else action).geturl()


def fields_of(form: Tag) -> dict[str, str]:
    """The controls up to the next form, since a parser closes a badly nested form early; and one submit button."""
    tags = takewhile(lambda tag: tag.name != "form", form.find_all_next([*CONTROLS, "button", "form"]))
    live = [tag for tag in tags if tag.get("name") and not tag.has_attr("disabled")]
    pressed = [tag for tag in live if _kind(tag) == "submit"][:1]
    sent = [tag for tag in live if _kind(tag) not in BUTTONS and is_chosen(tag)]
    return {str(tag["name"]): value_of(tag) for tag in sent + pressed}


def value_of(control: Tag) -> str:
    option = control.find("option", selected=True) or control.find("option")
    return str(option.get("value", text_of(option)) if option else control.get("value", ""))


def is_chosen(control: Tag) -> bool:
    return _kind(control) not in ("radio", "checkbox") or control.has_attr("checked")


def is_editable(control: Tag) -> bool:
    locked = control.has_attr("disabled") or control.has_attr("readonly")
    return not locked and _kind(control) not in ("hidden", *BUTTONS)


def _kind(control: Tag) -> str:
    return str(control.get("type", "submit" if control.name == "button" else "text")).lower()
