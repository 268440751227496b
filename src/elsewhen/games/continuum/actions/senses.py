"""A Mage's Sight and a Focus's tracking. No dice are rolled: the player asks, and the GM answers in private."""

from collections.abc import Collection, Iterator
from typing import Annotated, ClassVar

from elsewhen import engine
from elsewhen.engine import Refusal, Text, Who, listing
from elsewhen.games.continuum.rules.world import Play
from elsewhen.report import Speech

SENSES = {"mage": "Sight", "focus": "tracking"}


class _Sense(engine.Action):
    archetype: ClassVar[str]

    def listeners(self, play: Play) -> list[str]:
        """Nobody but whoever asks, and the GM."""
        return []

    def ask(self, play: Play, question: str, clues: Iterator[str]) -> None:
        name, sense = play.actor.name, SENSES[self.archetype]
        if play.actor.archetype != self.archetype:
            raise Refusal(f"{name} is not a {self.archetype.title()}, and so has no {sense}.", "who")
        play.say(f"{name} {question}", "senses")
        for clue in clues:
            play.say(clue, to="gm")
        play.offer(f"Answer {name}'s {sense}", Impression, None, {"target": play.actor_id})


class Sight(_Sense):
    """Look with a Mage's Sight for spells, ghosts, the past or the future. The GM answers in private."""

    example = "'The locked door' --who Imre"
    button = "Look"
    archetype = "mage"

    at: Annotated[str, Text("What you look at, if anything in particular", positional=True, label="Look at")] = ""

    def perform(self, play: Play) -> None:
        self.ask(play, f"uses the Sight{f': {self.at}' if self.at else '.'}", self._clues(play))

    def _clues(self, play: Play) -> Iterator[str]:
        yield from _listed("Spells at work", _spells(play))
        yield from _listed("Servants, who may feel wrong", _others(play, ("servant",)))
        yield from _listed("Futures to glimpse", [timeline.name for timeline in play.world.prepared.values()])


class Track(_Sense):
    """Follow the scent of power, as a Focus can. The GM answers in private."""

    example = "'Whoever warded the depot' --who Tam"
    archetype = "focus"

    quarry: Annotated[str, Text("Whose power you follow, if not the nearest", positional=True)] = ""

    def perform(self, play: Play) -> None:
        self.ask(play, f"tracks power{f': {self.quarry}' if self.quarry else '.'}", self._clues(play))

    def _clues(self, play: Play) -> Iterator[str]:
        yield from _listed("Mages and Foci", _others(play, SENSES))
        yield from _listed("Stores of Health", [store.name for store in play.world.stores.values() if store.left])
        yield from _listed("Spells at work", _spells(play))
        yield from _listed("Servants, who pass for human until they use power", _others(play, ("servant",)))


def _sensitive(play: Play) -> dict[str, str]:
    return {who: sheet.name for who, sheet in play.on_stage.items() if sheet.archetype in SENSES}


class Impression(engine.Action):
    """Tell a Mage or a Focus what they sense. No other player reads it."""

    role = "gm"
    example = "'Someone died here, next Tuesday' --target Imre"
    button = "Tell them"

    text: Annotated[str, Text("What they sense", long=True, positional=True)]
    target: Annotated[str, Who("The Mage or the Focus", _sensitive)]

    def listeners(self, play: Play) -> list[str]:
        return [self.target]

    def perform(self, play: Play) -> None:
        play.say(f"{play[self.target].name} alone senses:", "senses")
        play.chance.parts.append(Speech(self.text))


def remind_of_spell(play: Play, involved: Collection[str]) -> None:
    """Tell the GM who would sense the actor's spell, leaving out those who take part in it."""
    near = [who for who in _sensitive(play) if who not in involved and not play.condition(who)]
    named = [f"{play[who].name} ({SENSES[play[who].archetype or '']})" for who in near]
    for line in _listed("Would sense this spell", named):
        play.say(line, "senses", to="gm")
    for who in near:
        if play.secret and who in play.party:
            play.offer(f"Tell {play[who].name} what they sense", Impression, None, {"target": who})


def _spells(play: Play) -> list[str]:
    return [f"{spell.name} ({play[spell.caster].name})" for spell in play.world.spells.values()]


def _others(play: Play, archetypes: Collection[str]) -> list[str]:
    return [sheet.name for who, sheet in play.on_stage.items() if who != play.who and sheet.archetype in archetypes]


def _listed(label: str, names: list[str]) -> list[str]:
    return [f"{label}: {listing(names, 'and')}."] if names else []
