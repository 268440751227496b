"""Foci: the Ways, binding one to a Mage, and places and things that store Health."""

from typing import Annotated, Any, Literal

from elsewhen import engine
from elsewhen.engine import Flag, Give, Given, Number, Option, Pick, Refusal, Text, Who, find, fold, quote
from elsewhen.games.continuum.actions import parameters
from elsewhen.games.continuum.rules import paying, rounds
from elsewhen.games.continuum.rules.world import DAY, HOUR, FreeHealth, HealthStore, Play, side_of
from elsewhen.report import Audience

WAYS = {"pleasure": "Pleasure", "pain": "Pain"}


def _foci(play: Play) -> dict[str, Option]:
    return {who: option for who, option in Who("").options(play).items() if play[who].archetype == "focus"}


def _mages(play: Play) -> list[str]:
    return [sheet.name for who, sheet in play.on_stage.items() if who != play.who]


class Way(engine.Action):
    """Take the Way of Pleasure or of Pain with a willing Focus, who yields free Health of half their own.

    The Way of Power is the quick one, and needs no action of its own: name the Focus as a spell's payer.
    """

    example = "pain --who Imre --focus Tam"

    way: Annotated[Literal["pleasure", "pain"], Pick("Which Way; both yield the same", WAYS, positional=True)]
    focus: Annotated[str, Who("The Focus, whose player must agree", _foci)]

    @classmethod
    def title(cls) -> str:
        return "Take a Way"

    @classmethod
    def narrow(cls, given: Given, play: Play) -> dict[str, list[str]]:
        """With no Focus who can yield, all are listed, so that the refusal can say why."""
        return {"focus": ready} if (ready := [who for who in _foci(play) if paying.can_yield(play, who)]) else {}

    def perform(self, play: Play) -> None:
        parameters.must_be_able(play, self.focus)
        focus, free, now = play[self.focus], side_of(play, self.focus).free, play.state.clock
        if condition := focus.condition():
            raise Refusal(f"{focus.name} is {condition} and cannot consent; pick another Focus.", "focus")
        if not paying.can_yield(play, self.focus):
            hours = -((now - free[self.focus].until) // HOUR)
            raise Refusal(f"{focus.name} yields once in 24 hours; try again in {hours} h.", "focus")
        rounds.warn_of_second_turn(play, play.actor_id)
        way, points = f"the Way of {self.way.title()}", focus.health // 2
        question = f"Does {focus.name} consent to {way} with {play.actor.name}? It yields {points} free Health."
        if not play.confirm(question, "Consent", self.focus):
            play.say(f"{focus.name} does not consent, and that is the end of it.", "ways", to="all")
            return
        rounds.begin_turn(play, play.actor_id)
        free[self.focus] = FreeHealth(points=points, until=now + DAY)
        play.say(f"By {way}, {focus.name} yields {points} free Health, good for 24 hours.", "ways")
        rounds.end_turn(play, play.actor_id)


class Bind(engine.Action):
    """Bind a Focus to a Mage, which awakens them."""

    example = "--who Tam --mage Imre"

    mage: Annotated[str, Pick("The Mage, at the table or not", _mages, open=True)]

    def perform(self, play: Play) -> None:
        focus = play.actor
        if focus.archetype != "focus":
            raise Refusal(f"{quote(focus.name)} is not a Focus; only a Focus can be bound to a Mage.", "who")
        mage, woke = self._whole_name(play), not focus.stays_themselves
        if focus.mage and fold(focus.mage) != fold(mage):
            play.warn(f"{focus.name} is bound to {focus.mage}, and that bond will end.")
        focus.mage = mage
        if not focus.stays_themselves:
            focus.awakened = True
        play.say(f"{focus.name} is bound to {mage}{', and awakens' if woke else ''}.", "archetypes")

    def _whole_name(self, play: Play) -> str:
        """Part of a name at the table stands for the whole. Any other name is a Mage who is elsewhere."""
        try:
            return find(self.mage, {name: name for name in _mages(play)}, "Mage", partly=True)
        except Refusal:
            return self.mage


class Store(engine.Edit):
    """Make a place or a thing a Focus: a named store of Health that anyone's spells can draw on."""

    example = "--name 'The stopped clock' --health 20"
    replaces = True

    name: Annotated[str, Text("What it is called")]
    health: Annotated[int, Number("The Health that it holds when full, or 0 to take it away")]
    spent: Annotated[int, Number("How much of that has been drawn")] = 0
    refills: Annotated[bool, Flag("It fills again each day, as a living Focus does")] = False

    @classmethod
    def title(cls) -> str:
        return "Make a store of Health"

    @classmethod
    def existing(cls, play: Play) -> dict[str, dict[str, Any]]:
        return {
            key: {"name": store.name, "health": store.health, "spent": store.spent, "refills": store.refills}
            for key, store in play.world.stores.items()
        }

    def perform(self, play: Play) -> None:
        stores, key = play.world.stores, self.editing or play.new_id()
        secret = stores[key].secret if self.editing else play.secret
        to: Audience = "gm" if secret else "table"
        if self.health:
            if self.spent > self.health:
                raise Refusal(f"{self.spent} cannot have been drawn from {self.health} Health.", "spent")
            store = stores[key] = HealthStore(
                name=self.name, health=self.health, spent=self.spent, refills=self.refills, secret=secret
            )
            play.say(describe_store(store), "paying", to=to)
        elif self.editing:
            play.say(f"{stores.pop(key).name} is a Focus no more.", "paying", to=to)
        else:
            raise Refusal(f"There is no store {quote(self.name)} to take away.", "name", Give("health", "1 or more"))


def describe_store(store: HealthStore) -> str:
    return f"{store.name} holds {store.left} Health{', and refills daily' * store.refills}."
