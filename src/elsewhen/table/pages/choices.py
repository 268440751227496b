"""What a gamebook's page says in its front matter: the reader's choices, and what happens on arriving there."""

from collections.abc import Iterator

from msgspec import Struct

from elsewhen.notebook import front_matter
from elsewhen.notebook.front_matter import Item

MOST_COMMANDS = 10
"""On arriving at one page."""
OTHERWISE = "to"


class Choice(Struct, frozen=True, kw_only=True):
    """Pages are named by title, and commands are written as in a `call` button."""

    say: str
    """The words on its button."""
    call: str = ""
    """The reader's own roll or action."""
    then: str = ""
    """What the GM does straight afterwards, such as an opponent's attack."""
    after: str = ""
    before: str = ""
    """It is offered only after one page has been read, or only before another has."""
    pages: dict[str, str] = {}
    """Where it leads, by `down`, `won`, an outcome of the roll, `success`, `failure` or `to`."""

    def destination(self, *results: str) -> str | None:
        """The page for the first of these results that has one. With none, the reader stays on the page."""
        return next((self.pages[result] for result in (*results, OTHERWISE) if result in self.pages), None)

    @property
    def titles(self) -> Iterator[str]:
        """Every page that it names."""
        return filter(None, (*self.pages.values(), self.after, self.before))


def choices_in(text: str) -> list[Choice]:
    """A page that has none is an ending."""
    return [*map(_choice, _items(text, "choices"))]


def commands_on_arrival(text: str) -> list[str]:
    return [item for item in _items(text, "on-arrival") if isinstance(item, str)][:MOST_COMMANDS]


def _items(text: str, key: str) -> tuple[Item, ...]:
    declared = front_matter.OWN_PREFIX + key in text[: front_matter.MOST_CHARACTERS].lower()
    return front_matter.read(text).items.get(key, ()) if declared else ()


def _choice(item: Item) -> Choice:
    """An item that is one word or phrase is the title of the next page."""
    keys = {OTHERWISE: item} if isinstance(item, str) else {key.lower(): value for key, value in item.items()}
    say, call, then = keys.pop("say", "Go on"), keys.pop("call", ""), keys.pop("then", "")
    pages = {key: title.strip("[] ") for key, title in keys.items()}
    after, before = pages.pop("after", ""), pages.pop("before", "")
    return Choice(say=say, call=call, then=then, after=after, before=before, pages=pages)
