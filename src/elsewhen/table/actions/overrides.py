"""The GM's last word: any value by hand, and the rulings."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Annotated, Any

import msgspec

from elsewhen.campaign.changes import plain
from elsewhen.engine import Action, Flag, Pick, Refusal, Text, Who
from elsewhen.engine.limits import oversized, oversized_record, refuse_any
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import find, quote
from elsewhen.table.actions.characters import free_name


def _values(holder: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Everything in a sheet or a world that can be set, by its path: `damage.hard`, `traits.Parkour.dice`."""
    keys = _keys(holder)
    if path and not any(isinstance(holder[key], dict) or isinstance(holder, dict) for key in keys.values()):
        yield path, holder
        return
    for name, key in keys.items():
        yield from _values(holder[key], f"{path}.{name}" if path else name)


def settable(play: AnyPlay, who: str | None) -> dict[str, str]:
    """The values of a sheet, or of the world, by path and as `Set` takes them back. Content goes by its name."""
    whole = plain(play[who] if who else play.world)
    for field, names in references(play, who).items():
        if not isinstance(whole[field], dict):
            whole[field] = ", ".join(names.get(key, key) for key in ids_in(whole[field]))
    return {path: each if isinstance(each, str) else _shown(each) for path, each in _values(whole)}


def references(play: AnyPlay, who: str | None) -> dict[str, dict[str, str]]:
    """For each field of a sheet that refers to content, the names of what it can refer to, by id."""
    sections = {field: getattr(play.pack, name) for field, name in play[who].references.items()} if who else {}
    return {field: {key: each.name for key, each in section.items()} for field, section in sections.items()}


def ids_in(value: Any) -> list[str]:
    return [value] if isinstance(value, str) and value else [*(value or ())]


def _with_ids(value: Any, known: list[str], names: Mapping[str, str]) -> Any:
    """A value that refers to content, with every name turned into its id. What was there before is not checked."""

    def id_of(name: Any) -> str:
        try:
            return name if name in known else find(str(name), names, "such thing in the pack as", partly=True)
        except Refusal as refusal:
            raise refusal.about(field="value") from None

    if isinstance(value, dict):
        return {id_of(name): each for name, each in value.items()}
    return [id_of(name) for name in value if name] if isinstance(value, list) else value and id_of(value)


def _keys(holder: Any) -> dict[str, Any]:
    """What is inside a value, by the name that a path gives it. Things in a list go by their names, or from 1."""
    if isinstance(holder, dict):
        return {key: key for key in holder}
    items = enumerate(holder if isinstance(holder, list) else ())
    return {str((isinstance(item, dict) and item.get("name")) or at + 1).replace(".", ""): at for at, item in items}


def _parsed(text: str, old: Any) -> Any:
    """A typed value in the shape of the one that it replaces. Text stays text, and the rest is JSON."""
    if isinstance(old, bool):
        return Flag("").read(text)
    if isinstance(old, str):
        return text
    try:
        return msgspec.json.decode(text.removeprefix("+"))
    except (msgspec.DecodeError, RecursionError):
        return [item.strip() for item in text.split(",")] if isinstance(old, list) else text


class Set(Action):
    """Set any value on a sheet or in the world by hand. The log says so."""

    button = "Set by hand"
    example = "damage.hard 3 --character Wren"
    role = "gm"
    path: Annotated[str, Text("The value's name, with dots for what is inside another", positional=True)]
    value: Annotated[str, Text("The new value", long=True, positional=True)] = ""
    character: Annotated[str | None, Who("Whose sheet; without one, the game's world")] = None

    def perform(self, play: AnyPlay) -> None:
        who = self.character or play.who
        subject = play[who] if who else play.world
        whole = plain(subject)
        holder, key = _place(whole, self.path)
        old, holder[key] = holder[key], _parsed(self.value, holder[key])
        for field, names in references(play, who).items():
            whole[field] = _with_ids(whole[field], ids_in(plain(getattr(subject, field))), names)
        try:
            changed = msgspec.convert(whole, type(subject))
        except msgspec.ValidationError as error:
            raise Refusal(f"{quote(self.value)} will not do for {self.path}: {error}.", "value") from None
        # What an earlier release let in may stay, so that the rest can still be set.
        before, after = (
            oversized(each, play.game.sheet(play.pack)) if who else oversized_record(each)
            for each in (subject, changed)
        )
        refuse_any((problem for problem in after if problem not in before), "value")
        said = f"{self.path} from {_shown(old)} to {_shown(holder[key])}"
        if who:
            changed.name = subject.name if changed.name == subject.name else free_name(play, changed.name, who=who)
            play.say(f"By hand, the GM sets {subject.name}'s {said}.", about=who)
            play.state.characters[who].sheet = changed
            if who in play.state.people:
                play.state.people[who].name = changed.name
        else:
            play.say(f"By hand, the GM sets {said}.", to="gm")
            play.state.world = changed
        if not can_be_shown(play):
            raise Refusal(f"{play.game.title} can make no sense of {quote(self.value)} there; give another.", "value")


def _place(holder: Any, path: str) -> tuple[Any, Any]:
    """What holds the value at a path, and its key there."""
    key = None
    for name in path.split("."):
        holder = holder if key is None else holder[key]
        keys = _keys(holder)
        try:
            key = keys[find(name, {each: each for each in keys}, "value called")]
        except Refusal as refusal:
            raise refusal.about(field="path") from None
    return holder, key


def can_be_shown(play: AnyPlay) -> bool:
    """A value of the right type can still name something that is not there, and no screen must break on it."""
    try:
        list(play.game.world_panels(play.acting(None)))
        for who in play.on_stage:
            list(chain(play.game.glance(play.acting(who)), play.game.sheet_panels(play.acting(who))))
    except (Refusal, LookupError, ValueError, ArithmeticError):
        return False
    return True


def _shown(value: Any) -> str:
    return quote(value) if isinstance(value, str) else msgspec.json.encode(value).decode()


def _rulings(play: AnyPlay) -> list[str]:
    return [parameter.flag for parameter in play.rulings.parameters().values()]


class Rule(Action):
    """Switch one of the campaign's rulings."""

    button = "Switch a ruling"
    example = "ties defender"
    role = "gm"
    ruling: Annotated[str, Pick("The ruling", _rulings, positional=True)]
    value: Annotated[str, Text("Its new value", positional=True)]

    @classmethod
    def read(cls, raw: Mapping[str, Any], play: AnyPlay) -> dict[str, Any]:
        """`ties=defender` will do for both, as it does after `--rule`."""
        ruling, _, value = str(raw.get("ruling", "")).partition("=")
        return super().read({**raw, "ruling": ruling, "value": raw.get("value", value)}, play)

    def perform(self, play: AnyPlay) -> None:
        try:
            play.state.rulings = play.game.ruled({self.ruling: self.value}, play.rulings)
        except Refusal as refusal:
            raise refusal.about(field="value") from None
        play.say(f"The ruling {self.ruling} is now {getattr(play.rulings, self.ruling.replace('-', '_'))}.")
