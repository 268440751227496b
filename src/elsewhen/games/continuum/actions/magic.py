"""Around a spell: Foci, the Ways, and keeping a spell up."""

from typing import Annotated, Literal

from elsewhen import engine
from elsewhen.engine import Flag, LeaveOut, Number, Pick, Refusal, Text, Who, fold, quote
from elsewhen.games.continuum.actions import parameters
from elsewhen.games.continuum.rules import paying, rounds, world
from elsewhen.games.continuum.rules.world import DAY, HOUR, FreeHealth, KeptSpell, Play, side_of

WAYS = {"pleasure": "Pleasure", "pain": "Pain"}


def _foci(play: Play) -> dict[str, str]:
    return {
        who: member.sheet.name for who, member in play.state.characters.items() if member.sheet.archetype == "focus"
    }


class Way(engine.Action):
    """Take the Way of Pleasure or of Pain with a willing Focus, who yields free Health of half their own.

    The Way of Power is the quick one, and needs no action of its own: name the Focus as a spell's payer.
    """

    example = "pain --who Imre --focus Tam"

    way: Annotated[Literal["pleasure", "pain"], Pick("Which Way; both yield the same", WAYS, positional=True)]
    focus: Annotated[str, Who("The Focus, whose player must agree", _foci)]

    def perform(self, play: Play) -> None:
        parameters.must_be_able(play, self.focus)
        focus, free, now = play[self.focus], side_of(play, self.focus).free, play.state.clock
        if condition := focus.condition():
            raise Refusal(f"{focus.name} is {condition} and cannot consent; pick another Focus.", "focus")
        if self.focus in free and now < free[self.focus].until:
            hours = -((now - free[self.focus].until) // HOUR)
            raise Refusal(f"{focus.name} yields once in 24 hours; try again in {hours} h.", "focus")
        way = f"the Way of {self.way.title()}"
        if not play.confirm(f"Does {focus.name} consent to {way} with {play.actor.name}?", "Consent", self.focus):
            play.say(f"{focus.name} does not consent, and that is the end of it.", "ways", to="all")
            return
        rounds.begin_turn(play, play.actor_id)
        free[self.focus] = FreeHealth(points=focus.health // 2, until=now + DAY)
        play.say(f"By {way}, {focus.name} yields {focus.health // 2} free Health, good for 24 hours.", "ways")
        rounds.end_turn(play, play.actor_id)


class Bind(engine.Action):
    """Bind a Focus to a Mage, which awakens them."""

    example = "--who Tam --mage Imre"

    mage: Annotated[
        str,
        Pick("The Mage, at the table or not", lambda play: [sheet.name for sheet in play.on_stage.values()], open=True),
    ]

    def perform(self, play: Play) -> None:
        focus = play.actor
        if focus.archetype != "focus":
            raise Refusal(f"{quote(focus.name)} is not a Focus; only a Focus can be bound to a Mage.", "who")
        woke = not focus.stays_themselves
        focus.mage = self.mage
        if not focus.stays_themselves:
            focus.awakened = True
        play.say(f"{focus.name} is bound to {self.mage}{', and awakens' if woke else ''}.", "archetypes")


class Store(engine.Action):
    """Make a place or a thing a Focus: a named store of Health that anyone's spells can draw on."""

    role = "gm"
    example = "--name 'The stopped clock' --health 20"

    name: Annotated[str, Text("What it is called; a name that is in use fills that store afresh")]
    health: Annotated[int, Number("The Health that it holds, or 0 to take it away")]
    refills: Annotated[bool, Flag("It fills again each day, as a living Focus does")] = False

    def perform(self, play: Play) -> None:
        stores = play.world.stores
        key = next((key for key, store in stores.items() if fold(store.name) == fold(self.name)), None)
        if self.health:
            stores[key or play.new_id()] = world.HealthStore(name=self.name, health=self.health, refills=self.refills)
            play.say(f"{self.name} holds {self.health} Health{', and refills daily' * self.refills}.", "paying")
        elif key:
            play.say(f"{stores.pop(key).name} is a Focus no more.", "paying")
        else:
            raise Refusal(
                f"There is no store {quote(self.name)} to take away; give it some Health to make one.", "name"
            )


def _spells(play: Play) -> dict[str, str]:
    return {key: spell.name for key, spell in play.world.spells.items()}


def _own_spells(play: Play) -> dict[str, str]:
    return {key: spell.name for key, spell in play.world.spells.items() if play.who in (spell.caster, spell.payer)}


def terms(play: Play, spell: KeptSpell) -> str:
    """What a lasting spell costs, and what else it does."""
    store = play.world.stores.get(spell.payer)
    payer = store.name if store else play[spell.payer].name if spell.payer in play.state.characters else "nobody"
    cost = "permanent" if spell.permanent else f"{spell.upkeep} Health a day from {payer}"
    return f"{cost}; side effect: {spell.side_effect}" if spell.side_effect else cost


class Upkeep(engine.Action):
    """Name the side effect of a lasting spell, and set what it costs each day and who pays."""

    role = "gm"
    example = "--spell 'Borrowed face' --health 2 --side-effect 'Dogs know'"

    spell: Annotated[str, Pick("The spell", _spells)]
    side_effect: Annotated[str, Text("What else it does")] = ""
    health: Annotated[int | None, Number("Health a day")] = None
    payer: Annotated[str | None, Pick("Who pays from now on", paying.payers, folded=True)] = None

    def perform(self, play: Play) -> None:
        spell = play.world.spells[self.spell]
        if spell.permanent and self.health:
            raise Refusal(f"{quote(spell.name)} is permanent and has been paid for.", "health", LeaveOut("health"))
        spell.side_effect, spell.payer = self.side_effect or spell.side_effect, self.payer or spell.payer
        spell.upkeep = spell.upkeep if self.health is None else self.health
        play.say(f"{spell.name}: {terms(play, spell)}.", "lasting-spells", about=spell.caster)


class Release(engine.Action):
    """Let a lasting spell end. Health that was given for good does not come back."""

    example = "--who Imre --spell 'Borrowed face'"

    spell: Annotated[str, Pick("The spell", _own_spells)]

    def perform(self, play: Play) -> None:
        spell = side_of(play, play.world.spells[self.spell].caster).spells.pop(self.spell)
        play.say(f"{spell.name} ends.", "lasting-spells", about=spell.caster)
