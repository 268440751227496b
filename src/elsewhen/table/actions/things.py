"""Things: written down, given, put down and stolen."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from elsewhen.chance import Question
from elsewhen.engine import Action, Flag, Give, Given, Option, Pick, Refusal, Text
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.story import Thing
from elsewhen.refusal import Choose, fold, quote
from elsewhen.table.actions.belongings import all_things, keep, make_like, stock, stored
from elsewhen.table.actions.elements import EditElement, PageTitle, Timelines, exists
from elsewhen.table.actions.people import Somebody, person_options


def _within_reach(play: AnyPlay) -> dict[str, Thing]:
    """A player can move what their character carries, and what is known to lie about.

    The GM can move anything but the ordinary gear of opponents off stage, which a common name would otherwise take.
    """
    things = {key: thing for key, thing in all_things(play).items() if exists(play, thing)}
    if play.gm:
        return {key: each for key, each in things.items() if key in play.state.things or _in_view(play, each.holder)}
    return {key: thing for key, thing in things.items() if not thing.secret and thing.holder in (play.who, None)}


def _options(play: AnyPlay, things: Mapping[str, Thing]) -> dict[str, Option]:
    """Things of one name are told apart by where they are."""
    names, options = Counter(fold(thing.name) for thing in things.values()), {}
    for key, thing in things.items():
        where = play.state.name_of(thing.holder) or thing.place or "nobody's"
        label = thing.name if names[fold(thing.name)] == 1 else f"{thing.name} ({where})"
        options[key] = Option(label, f"with {where}" if thing.holder else thing.place, secret=thing.secret)
    return options


def _movable(play: AnyPlay) -> dict[str, Option]:
    return _options(play, _within_reach(play))


def holders(play: AnyPlay) -> dict[str, Option]:
    """Whoever can be handed something. For a player, that is whoever is in the scene."""
    state = play.state
    cast = {who: Option(member.sheet.name, secret=not state.on_stage(who)) for who, member in state.characters.items()}
    return cast | person_options(play, present=None if play.gm else True)


def _in_view(play: AnyPlay, who: str | None) -> bool:
    return who is not None and play.state.on_stage(who)


def _as_known(thing: Thing) -> tuple[str, str, str | None] | None:
    return None if thing.secret else (thing.name, thing.text, thing.holder)


def _stock_options(play: AnyPlay) -> dict[str, str]:
    return {key: entry.name for key, entry in stock(play).items()}


class EditThing(EditElement):
    """Write down a thing, or change one. A player's is their own. The GM's is secret until the party gets it."""

    button = "Write down a thing"
    example = '"The hatbox" --text "Light leaks from under the lid." --holder Wren'
    role = "anyone"
    name: Annotated[str, Text("What it is", positional=True)]
    text: Annotated[str, Text("What anyone can tell by looking", label="Description", long=True)] = ""
    holder: Annotated[str | None, Somebody("Who carries it", holders, label="Carried by", gm=True)] = None
    place: Annotated[str, Text("Where it lies, if nobody carries it", gm=True, folded=True)] = ""
    like: Annotated[str | None, Pick("The weapon whose numbers it has", _stock_options, gm=True, folded=True)] = None
    unnoticed: Annotated[bool, Flag("One of the party carries it without knowing", gm=True, folded=True)] = False
    page: PageTitle = ""
    timelines: Timelines = ()

    @classmethod
    def command(cls) -> str:
        return "thing"

    @classmethod
    def narrow(cls, given: Given, play: AnyPlay) -> Mapping[str, Collection[str]]:
        return {**super().narrow(given, play), **({} if stock(play) else {"like": ()})}

    @classmethod
    def elements(cls, play: AnyPlay) -> Mapping[str, Thing]:
        if play.gm:
            return all_things(play)
        return {key: thing for key, thing in _within_reach(play).items() if thing.holder}

    @classmethod
    def values_of(cls, element: Thing, play: AnyPlay) -> dict[str, Any]:
        values = {name: getattr(element, name) for name in ("name", "text", "holder", "place", "page", "timelines")}
        like = element.like if element.like and element.like in stock(play) else None
        return values | {"like": like, "unnoticed": element.secret and element.holder in play.party}

    def perform(self, play: AnyPlay) -> None:
        thing = stored(play, self.editing) if self.editing else keep(play, Thing(name=self.name, secret=True))
        before, had = _as_known(thing), None if thing.secret else thing.holder
        if not self.editing or (play.gm and (self.like or "") != thing.like):
            make_like(play, thing, self.like)
        if thing.name != self.name:
            play.state.take_off_sheet(thing)
        thing.name, thing.text = self.name, self.text
        if play.gm:
            thing.holder = self.holder or (None if self.editing else play.who)
            thing.place, thing.page, thing.timelines = "" if thing.holder else self.place, self.page, self.timelines
        else:
            thing.holder = play.actor_id
        if thing.holder in play.party:
            thing.secret = self.unnoticed
        elif thing.holder and thing.holder != had:
            thing.secret = True
        if thing.secret or not thing.holder or not exists(play, thing) or (play.gm and _as_known(thing) == before):
            play.say(f"Wrote down {thing.name}.", to="gm")
        else:
            play.say(f"{play.state.name_of(thing.holder)} has: {thing.name}.", to="all")


class GiveThing(Action):
    """Hand a thing to someone, or pick one up. A name that nothing has yet makes a new thing."""

    button = "Give"
    example = '"A brass key" --to Wren'
    role = "anyone"
    thing: Annotated[str, Pick("The thing", _movable, open=True, positional=True)]
    to: Annotated[str, Somebody("Who gets it", holders)]
    another: Annotated[bool, Flag("Make another of the same name, and leave that one where it is", folded=True)] = False

    @classmethod
    def command(cls) -> str:
        return "give"

    @classmethod
    def narrow(cls, given: Given, play: AnyPlay) -> Mapping[str, Collection[str]]:
        thing = _within_reach(play).get(given.get("thing", ""))
        return {"to": [who for who in holders(play) if who != thing.holder]} if thing and not thing.secret else {}

    def perform(self, play: AnyPlay) -> None:
        thing, state = self._thing(play), play.state
        if thing.holder == self.to and not thing.secret:
            raise Refusal(f"{state.name_of(self.to)} has that already.", "thing", Give("another", to="make a second"))
        giver = state.name_of(thing.holder) if _in_view(play, thing.holder) and thing.holder != self.to else ""
        thing.holder, thing.place, thing.secret = self.to, "", play.secret or not _in_view(play, self.to)
        taker = state.name_of(self.to)
        said = f"{giver} gives {taker}: {thing.name}." if giver else f"{taker} gets: {thing.name}."
        play.say(said, to="gm" if thing.secret else "all")

    def _thing(self, play: AnyPlay) -> Thing:
        reach = _within_reach(play)
        if self.thing in reach and not (self.another or self._wants_another(play, reach[self.thing])):
            return stored(play, self.thing)
        name = reach[self.thing].name if self.thing in reach else self.thing
        alike = [key for key, each in reach.items() if fold(each.name) == fold(name)]
        if alike and not self.another and self.thing not in reach:
            labels = tuple(_movable(play)[key].label for key in alike)
            raise Refusal(f"There are several of {quote(name)}.", "thing", Choose(labels), Give("another"))
        thing = keep(play, Thing(name=_stock_options(play).get(fold(name), name)))
        make_like(play, thing, fold(name))
        return thing

    def _wants_another(self, play: AnyPlay, thing: Thing) -> bool:
        """A GM who hands out several keys by name does not mean to pass one key round."""
        if not play.warnings or play.who or thing.holder not in play.party:
            return False
        answers = {"move": "Hand that one over", "another": "Make another"}
        return (
            play.chance.choose(Question(f"{play.state.name_of(thing.holder)} has {thing.name}.", answers, "gm"))
            == "another"
        )


class PutDown(Action):
    """Drop a thing or leave it somewhere, where anyone can pick it up. The GM shows a secret thing this way."""

    example = '"A brass key" --place "Under the mat"'
    role = "anyone"
    thing: Annotated[str, Pick("The thing", _movable, positional=True)]
    place: Annotated[str, Text("Where, if not in this scene")] = ""

    def perform(self, play: AnyPlay) -> None:
        thing, state = stored(play, self.thing), play.state
        holder = state.name_of(thing.holder) if _in_view(play, thing.holder) else ""
        scene = state.scenes.get(state.scene or "")
        thing.holder, thing.secret = None, play.secret and play.gm
        thing.place = self.place or thing.place or (scene.name if scene else "")
        said = f"{holder} puts down: {thing.name}" if holder else f"Lying here: {thing.name}"
        play.say(f"{said} ({self.place})." if self.place else f"{said}.", to="all")


class Steal(Action):
    """Move a thing to a thief. Unless that is one of the party, the players learn only that it is gone."""

    example = '"A brass key" --by "The assistant"'
    role = "gm"
    brings_on = True
    thing: Annotated[str, Pick("The thing", _movable, positional=True)]
    by: Annotated[str | None, Somebody("The thief, if you have decided", holders)] = None

    def perform(self, play: AnyPlay) -> None:
        thing, state = stored(play, self.thing), play.state
        if self.by and thing.holder == self.by:
            raise Refusal(f"{state.name_of(self.by)} has that already.", "by")
        ours, victim = self.by in play.party, state.name_of(thing.holder) if _in_view(play, thing.holder) else ""
        if not ours and not thing.secret:
            play.say(f"{victim} is missing: {thing.name}." if victim else f"Gone: {thing.name}.", to="all")
        thief = state.name_of(self.by) or "Somebody"
        play.say(f"{thief} steals{f' from {victim}' if victim else ''}: {thing.name}.", to="all" if ours else "gm")
        thing.holder, thing.place, thing.secret = self.by, "", not ours
