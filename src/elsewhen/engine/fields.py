"""The kinds of parameter. Any value can be typed on one line, and a front end needs one control for each kind.

Options are looked up in a `Play`, which is only passed through here.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from elsewhen.engine.limits import LONGEST_LINE, LONGEST_TEXT, MOST_ITEMS
from elsewhen.refusal import Refusal, find, fold, listing, printable, quote

Given: TypeAlias = Mapping[str, Any]
"""The parameters known so far, by name."""


class Option(Struct, frozen=True):
    """Something to pick. `depth` indents it under the option before."""

    label: str
    detail: str = ""
    depth: int = 0
    secret: bool = False
    """Whether the players do not know of it. The GM's pickers mark it."""


Options: TypeAlias = Iterable[str] | Mapping[str, str] | Mapping[str, Option]
Among: TypeAlias = Options | Callable[[Any], Options]
"""Options as plain values or by id, or a function that finds them in the viewer's `Play`."""


class _Traits(Struct, frozen=True, kw_only=True):
    label: str = ""
    """What a form calls it, when the parameter's name will not do."""
    sheet: Callable[[Any, Given], Any] | None = None
    """Where the value comes from when a character acts and it is not given. `None` from it leaves the default."""
    gm: bool = False
    """In a campaign only the GM may give it, directly or in a call."""
    own: bool = False
    """It is the roller's own choice, such as what to spend, so a call leaves it to them."""
    secret: Literal["always", "until-rolled"] | None = None
    """For how long the GM can hide it from the players."""
    campaign: bool = False
    """It means something only in a campaign."""
    folded: bool = False
    """It is seldom needed, so a form tucks it away."""
    positional: bool = False
    """On the command line it is an argument rather than a flag."""
    blank: str = "None"
    """What a form calls leaving it empty."""


class _Field(_Traits, frozen=True):
    help: str


class Number(_Field, frozen=True):
    """A whole number from `low` to `high`, or one of its `names`."""

    low: int = 0
    high: int = 1000
    names: Mapping[str, int] = {}

    def read(self, raw: Any, play: Any) -> int:
        text = str(raw).strip().replace("−", "-")
        if re.fullmatch(r"[+-]?\d{1,18}", text):
            if self.low <= int(text) <= self.high:
                return int(text)
        elif self.names and any(letter.isalpha() for letter in text):
            return self.names[find(text, {name: name for name in self.names}, "such value as")]
        raise Refusal(f"{quote(raw)} will not do; give a whole number from {self.low:,} to {self.high:,}.")

    def write(self, value: int, play: Any) -> str:
        return next(
            (name for name, n in self.names.items() if n == value and not self.low <= n <= self.high), str(value)
        )


class Flag(_Field, frozen=True):
    """Yes or no."""

    def read(self, raw: Any, play: object = None) -> bool:
        word = fold(str(raw))
        if word not in ("yes", "true", "on", "1", "no", "false", "off", "0"):
            raise Refusal(f"{quote(raw)} will not do; give yes or no.")
        return word in ("yes", "true", "on", "1")

    def write(self, value: bool, play: Any) -> str:
        return "yes" if value else "no"


class Text(_Field, frozen=True):
    """Somebody's own words: one line, or with `long`, paragraphs."""

    long: bool = False

    @property
    def most(self) -> int:
        return LONGEST_TEXT if self.long else LONGEST_LINE

    def read(self, raw: Any, play: object = None) -> str:
        if len(str(raw)) > self.most:
            raise Refusal(f"{quote(raw)} is too long; keep it to {self.most:,} characters.")
        text = printable(str(raw)).strip()
        return text if self.long else " ".join(text.split())

    def write(self, value: str, play: Any) -> str:
        return value


class Pick(_Field, frozen=True):
    """One of some options, by id or label. A `Literal` annotation needs no `among`. If `open`, any text will do."""

    among: Among = ()
    open: bool = False

    def options(self, play: Any) -> dict[str, Option]:
        among = self.among(play) if callable(self.among) else self.among
        named = among if isinstance(among, Mapping) else {value: value for value in among}
        return {key: option if isinstance(option, Option) else Option(option) for key, option in named.items()}

    def read(self, raw: Any, play: Any) -> str:
        options = self.options(play)
        if isinstance(raw, str) and raw in options:
            return raw
        labels = {key: option.label for key, option in options.items()}
        try:
            return find(str(raw), labels, "such choice as", partly=not self.open)
        except Refusal:
            if self.open:
                return Text(self.help).read(raw, play)
            raise

    def write(self, value: str, play: Any) -> str:
        return self.options(play).get(value, Option(value)).label


def scene_options(play: Any) -> dict[str, Option]:
    """The scenes, for a `Pick`. Each is secret until it is revealed."""
    return {key: Option(scene.name, secret=not scene.revealed) for key, scene in play.state.scenes.items()}


def _everyone(play: Any) -> dict[str, Option]:
    state = play.state
    scenes = {key: scene.name for key, scene in state.scenes.items()}
    return {
        who: Option(member.sheet.name)
        if state.on_stage(who)
        else Option(f"{member.sheet.name} ({scenes.get(member.scene, 'off stage')})", secret=True)
        for who, member in state.characters.items()
    }


class Who(Pick, frozen=True):
    """A character, by id or name. Outside a campaign, the command line takes a sheet's file in its place."""

    among: Among = _everyone


class Many(_Traits, frozen=True):
    """Any number of one kind, up to `most`: `3, 2, 2`."""

    each: Number | Pick
    most: int = MOST_ITEMS

    @property
    def help(self) -> str:
        return self.each.help

    def read(self, raw: Any, play: Any) -> tuple[Any, ...]:
        items = _items(raw, self.each, play)
        if len(items) > self.most:
            raise Refusal(f"{quote(listing(items, 'and'))} are too many; give {self.most} at most.")
        return tuple(self.each.read(item, play) for item in items)

    def write(self, value: Iterable[Any], play: Any) -> str:
        return ", ".join(self.each.write(item, play) for item in value)


class Levels(_Traits, frozen=True):
    """A number from 1 to `high` for each of some options: `Parkour 3, Accounting 2`. Zeros are left out.

    Where options nest, a level holds for those under it too.
    """

    each: Pick
    high: int = 1000

    @property
    def help(self) -> str:
        return self.each.help

    def read(self, raw: Any, play: Any) -> dict[str, int]:
        pairs = (
            list(raw.items()) if isinstance(raw, Mapping) else [_level(item) for item in _items(raw, self.each, play)]
        )
        if len(pairs) > MOST_ITEMS:
            raise Refusal(f"There are {len(pairs)} of them; give {MOST_ITEMS} at most.")
        levels: dict[str, int] = {}
        for name, level in pairs:
            key = self.each.read(name, play)
            if key in levels:
                raise Refusal(f"{quote(name)} comes twice; give it once.")
            levels[key] = Number(self.help, 0, self.high).read(level, play)
        return {key: level for key, level in levels.items() if level}

    def write(self, value: Mapping[str, int], play: Any) -> str:
        return ", ".join(f"{self.each.write(key, play)} {level}" for key, level in value.items())


Field: TypeAlias = Number | Flag | Text | Pick | Many | Levels


def _items(raw: Any, each: Number | Pick, play: Any) -> list[str]:
    """The items of a list, or of lines with commas. An option whose label has a comma stays whole."""
    labels = [option.label for option in each.options(play).values()] if isinstance(each, Pick) else []
    pieces = "|".join([*(re.escape(label) for label in labels if "," in label), r"[^,\n]"])
    lines = map(str, raw if isinstance(raw, list | tuple) else [raw])
    return [item.strip() for line in lines for item in re.findall(f"(?i)(?:{pieces})+", line) if item.strip()]


def _level(item: str) -> tuple[str, str]:
    name, _, level = re.sub(r"[:=(]", " ", item.rstrip(")")).rstrip().rpartition(" ")
    if not (name.strip() and level.isdigit()):
        raise Refusal(f"{quote(item)} needs a number after the name, as in {quote(item + ' 2')}.")
    return item[: len(name.rstrip())], level
