"""Casting a spell."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Flag, Give, Given, Levels, Number, Pick, Refusal, Text, Who
from elsewhen.games.continuum.actions import parameters
from elsewhen.games.continuum.actions.health import strike
from elsewhen.games.continuum.actions.magic import Upkeep
from elsewhen.games.continuum.actions.parameters import FlawDice, Stunts, Waved, Weakness
from elsewhen.games.continuum.actions.rolls import WAVED, difficulty_name, tell_botch, tell_throw
from elsewhen.games.continuum.rules import mechanics, paying, rounds
from elsewhen.games.continuum.rules.mechanics import DIFFICULTIES, MOST_DICE, AttackSpellResult, Hand, SpellResult
from elsewhen.games.continuum.rules.world import KeptSpell, Play, side_of

GUIDE = "Also its cost: a light 1, a fire 5, a killing 10, wards 20, weather 30, time 40"


def _pool(play: Play, given: Given) -> int:
    if "trait" in given:
        trait = parameters.trait_named(play, given["trait"])
        return trait.dice_for("magic") or max(1, trait.dice)
    if dice := play.actor.best_for("magic").dice:
        return dice
    raise Refusal(f"{play.actor.name} has no trait that is marked for magic.", "trait", Give("trait"))


def _resistance(play: Play, given: Given) -> int | None:
    hostile = given.get("target") not in (None, play.who) and not given.get("helpful")
    return play[given["target"]].resistance_dice if hostile else None


class Spell(engine.Roll[SpellResult]):
    """Pay Health and roll a Magic trait. As an attack, it does twice its cost, less Resistance."""

    example = "--pool 4 --difficulty 10 --resistance 1"
    outcomes = {"success": "good", "failure": "bad", "botch": "bad"}
    target_number = "difficulty"

    difficulty: Annotated[int, Number(GUIDE, 1, names=DIFFICULTIES)]
    effect: Annotated[str, Text("What it is meant to do", campaign=True)] = ""
    target: Annotated[str | None, Who("Whom it wounds or helps, within the caster's senses", campaign=True)] = None
    helpful: Annotated[bool, Flag("It helps someone, so it has a side effect and upkeep", campaign=True)] = False
    illusion: Annotated[bool, Flag("An illusion, at half the cost")] = False
    eye_contact: Annotated[bool, Flag("Eye contact, for one more die")] = False
    payer: Annotated[str | None, Pick("Whose Health pays, if not the caster's", paying.payers, campaign=True)] = None
    split: Annotated[
        dict[str, int], Levels(Pick("Shares that others pay, as in 'Tam 6'", paying.payers), campaign=True, folded=True)
    ] = {}
    permanent: Annotated[bool, Flag("It lasts, and the Health is lost for good", campaign=True, folded=True)] = False
    trait: Annotated[str | None, Pick("The trait to cast with", parameters.traits, campaign=True, folded=True)] = None
    pool: Annotated[int, Number("Dice of the Magic trait", 1, MOST_DICE, sheet=_pool, gm=True)]
    resistance: Annotated[int | None, Number("The target's dice", 0, MOST_DICE, sheet=_resistance, gm=True)] = None
    cost: Annotated[int | None, Number("The GM's price for a pact or Wishcraft", gm=True, folded=True)] = None
    weakness: Weakness = None
    flaw: FlawDice = 0
    stunts: Stunts = 0
    waved: Waved = None

    @property
    def hand(self) -> Hand:
        return Hand(self.pool + self.eye_contact, "Magic", self.flaw, self.stunts)

    @property
    def price(self) -> int:
        return mechanics.spell_cost(self.difficulty, self.illusion) if self.cost is None else self.cost

    def payment(self, play: Play) -> dict[str, int]:
        return paying.shares(self.price, self.split, self.payer or play.actor_id)

    def mechanic(self, play: Play) -> engine.Mechanic[SpellResult]:
        if self.waved:
            return engine.bind(mechanics.waved_spell, self.waved, self.price, self.resistance)
        return engine.bind(mechanics.spell, play.rulings, self.hand, self.difficulty, self.price, self.resistance)

    def heading(self, play: Play) -> str:
        on = f" on {play[self.target].name}" if self.target else ""
        return f"{'Illusion' if self.illusion else 'Spell'}{on}{f': {self.effect}' if self.effect else ''}"

    def prepare(self, play: Play) -> bool:
        parameters.must_be_able(play, self.target)
        if not paying.agreed(play, self.payment(play), self.permanent):
            play.say("The spell is not cast, and nothing is spent.", "paying", to="all")
            return False
        rounds.begin_turn(play, play.actor_id)
        return True

    def tell(self, play: Play, result: SpellResult) -> None:
        tell_throw(play, self.hand, result.stunts, result.botch)
        totals = WAVED if self.waved else f"{result.total} against {difficulty_name(self.difficulty)}"
        if result.outcome == "botch":
            tell_botch(play)
        elif result.outcome == "failure":
            play.verdict(f"{totals}. The spell fails.", "bad", "spells", to="all")
        elif isinstance(result, AttackSpellResult):
            resisted = f", less {2 * result.cost - result.damage} resisted" if self.resistance else ""
            play.say(f"{result.cost} Health × 2{resisted} = {result.damage}.", "attack-spells", to="all")
            ending = f"It strikes for {result.damage} Magic" if result.damage else "It works, and is wholly resisted"
            play.verdict(f"{totals}. {ending}.", "good" if result.damage else "mixed", "attack-spells", to="all")
        else:
            play.verdict(f"{totals}. The spell works.", "good", "spells", to="all")
        play.say(f"It costs {result.cost} Health{'' if result.outcome == 'success' else ' all the same'}.", to="all")

    def apply(self, play: Play, result: SpellResult) -> None:
        works = result.outcome == "success"
        for payer, points in self.payment(play).items():
            paying.pay(play, payer, points, permanent=self.permanent and works)
        if isinstance(result, AttackSpellResult) and result.damage and self.target:
            strike(play, self.target, "magic", result.damage)
        helps = self.helpful or self.target == play.who
        if works and (helps or self.permanent):
            self._keep(play, helps)
        rounds.end_turn(play, play.actor_id)

    def _keep(self, play: Play, helps: bool) -> None:
        """Upkeep starts at the least that it could be, until the GM sets it."""
        who, key = play.actor_id, play.new_id()
        name = self.effect or f"{play.actor.name}'s spell on {play[self.target or who].name}"
        upkeep = 0 if self.permanent else 1
        side_of(play, who).spells[key] = KeptSpell(
            name=name, caster=who, payer=who, upkeep=upkeep, permanent=self.permanent
        )
        if helps:
            daily = ", and costs Health for every day that it is kept up" if upkeep else ""
            play.say(f"It has a side effect{daily}.", "lasting-spells", to="all")
            play.offer("Name the side effect" + " and set the upkeep" * upkeep, Upkeep, None, {"spell": key})
