"""Templates. Everything that goes into one is escaped, in a game's own pictures too."""

from collections.abc import Callable, Hashable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Undefined
from markupsafe import Markup

from elsewhen.table import (
    SUIT_SIGNS,
    AnyGame,
    Cards,
    Entry,
    Picture,
    Prompt,
    Verdict,
    Viewer,
    command_form,
    is_roll,
    marks,
    may_disclose,
    may_retract,
    may_reverse,
    percent,
    time_of,
)

RANKS = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
MOST_KEYS = 20
MOST_REMEMBERED = 20_000_000
"""Characters of HTML, with 200 for each key."""

FOLDERS = tuple(Path(__file__).parent.parent / name for name in (".", "pages", "notebook"))
"""Each has `templates` and `static`."""


def _environment(*folders: Path, undefined: type[Undefined] = Undefined) -> Environment:
    loader = FileSystemLoader(folders)
    return Environment(
        loader=loader, autoescape=True, auto_reload=False, trim_blocks=True, lstrip_blocks=True, undefined=undefined
    )


templates = _environment(*(folder / "templates" for folder in FOLDERS), undefined=StrictUndefined)


def render(template: str, /, **context: Any) -> str:
    return templates.get_template(template).render(context)


@cache
def macro(template: str, name: str) -> Callable[..., str]:
    """A template's macro as a function, which is cheaper to call than the template."""
    found: Callable[..., str] = getattr(templates.get_template(template).module, name)
    return found


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


@cache
def _pictures(game: AnyGame) -> Environment:
    return _environment(game.folder / "pictures")


def _drawn(picture: Picture, game: AnyGame) -> Markup:
    return Markup(_pictures(game).get_template(picture.template).render(picture.context))


class _Through:
    """A frozen value as a macro draws it. Every screen at a table shows the same dice and meters.

    The limit is on size, since a busy server needs some for each table, and one can be pages long.
    """

    def __init__(self) -> None:
        self._drawn: dict[Hashable, str] = {}
        self._size = 0

    def draw(self, value: Hashable, macro: Callable[[Hashable], str]) -> str:
        if (html := self._drawn.get((value, macro))) is None:
            if self._size > MOST_REMEMBERED:
                self._drawn, self._size = {}, 0
            html = self._drawn[value, macro] = macro(value)
            self._size += len(html) + 200
        return html


def _spoken(draw: Cards) -> str:
    """Screen readers skip the signs of the suits."""
    said = (f"{RANKS.get(c[:-1], c[:-1])} of {SUITS[c[-1]]}{' (set aside)' * (c in draw.dropped)}" for c in draw.cards)
    return f"{draw.label}: {', '.join(said)}"


def _keypad(prompt: Prompt) -> dict[str, str]:
    """What each key types, with its label, for entering real dice or cards with one thumb."""
    if prompt.wants == "cards":
        ranks = {str(rank): str(rank) for rank in ("A", *range(2, 11), "J", "Q", "K")}
        return ranks | {f"{suit} ": sign for suit, sign in SUIT_SIGNS.items()}
    return {f"{face} ": str(face) for face in range(1, prompt.sides + 1)} if prompt.sides <= MOST_KEYS else {}


def _tone(result: Entry) -> str:
    return next((part.tone for part in result.parts if isinstance(part, Verdict)), "plain")


def _numbers(result: Entry) -> str:
    """Its whole-number facts, as a query. Their names are Python's, so nothing needs quoting."""
    return "&".join([f"{name}={fact}" for name, fact in result.facts.items() if type(fact) is int])


def is_whisper_to(entry: Entry, viewer: Viewer) -> bool:
    """For an entry that the viewer may read."""
    return entry.action == "whisper" and entry.by != viewer.id


blank_form = cache(command_form)

templates.tests["roll"] = lambda action: blank_form(action).kind == "roll"
templates.tests["result"] = is_roll
templates.tests["whisper_to"] = is_whisper_to
templates.filters |= {
    "through": _Through().draw,
    "spoken": _spoken,
    "keypad": _keypad,
    "tone": _tone,
    "numbers": _numbers,
    "may_disclose": may_disclose,
    "may_retract": may_retract,
    "may_reverse": may_reverse,
    "percent": percent,
    "kind": lambda value: type(value).__name__.lower(),
    "drawn": _drawn,
    "time_of": time_of,
    "marks": marks,
    "digest": digest,
}
templates.globals["SUIT_SIGNS"] = SUIT_SIGNS
