"""An attack."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Flag, Give, Given, Number, Pick, Refusal, Who, fold, quote
from elsewhen.games.continuum.actions import factors, parameters
from elsewhen.games.continuum.actions.health import strike
from elsewhen.games.continuum.actions.parameters import FlawDice, Stunts, Waved, Weakness
from elsewhen.games.continuum.actions.rolls import WAVED, roll_waved, tell_botch, tell_throw
from elsewhen.games.continuum.actions.stances import Cover, change_stance, choose_trait
from elsewhen.games.continuum.rules import mechanics, rounds
from elsewhen.games.continuum.rules.fighting import (
    BARE_HANDS,
    Fighter,
    rated,
)
from elsewhen.games.continuum.rules.mechanics import MOST_DICE, AttackResult, Blow, Hand
from elsewhen.games.continuum.rules.world import Play, side_of


def _attacker(play: Play) -> Fighter:
    return rounds.upcoming(play, play.actor_id, play.actor_id)


def _weapon(play: Play, given: Given) -> str:
    weapon = _attacker(play).weapon
    return fold(weapon.name) if weapon else BARE_HANDS


def _bonus(play: Play, given: Given) -> int | None:
    weapon = parameters.weapon_named(play, given.get("weapon"))
    return weapon.bonus if weapon else None


def _multiplier(play: Play, given: Given) -> int | None:
    weapon = parameters.weapon_named(play, given.get("weapon"))
    return weapon.multiplier if weapon else None


def _attack(play: Play, given: Given) -> int:
    attacker, trait = _attacker(play), given.get("trait")
    if attacker.served.get(trait or "") == "defence":
        raise Refusal(f"{quote(trait)} has defended this round and is no combat trait; attack with another.", "trait")
    return attacker.attack_dice(parameters.weapon_named(play, given.get("weapon")), trait)


def _defence(play: Play, given: Given) -> int:
    if "target" not in given:
        raise Refusal("There is nobody to attack.", "target", Give(("target", "defence")))
    gun = given.get("multiplier", 1) > 1
    return rounds.upcoming(play, given["target"], play.actor_id).defence_dice(gun)


def _armour(play: Play, given: Given) -> int | None:
    return play[given["target"]].armour_points if "target" in given else None


def _worn_armour(play: Play, given: Given) -> int:
    return play.actor.worn_armour


def _martial(play: Play, given: Given) -> bool:
    return _attacker(play).martial(given.get("trait"))


class Attack(engine.Roll[AttackResult]):
    """Roll an attack against a defence, and work out the damage."""

    example = "--attack 5 --defence 4 --weapon night-stick"
    outcomes = {"hit": "good", "miss": "bad", "botch": "bad"}
    successes = ("hit",)
    target_number = "defence"
    gm_dice = ("Defence",)
    stakes = {"damage": "Damage", "stunts": "Stunts"}

    target: Annotated[str | None, Who("Who is attacked", parameters.others, campaign=True)] = None
    weapon: Annotated[str | None, Pick("What to attack with", parameters.weapons, sheet=_weapon)] = None
    trait: Annotated[
        str | None,
        Pick("Another trait to attack with from now on", parameters.fighting_traits, campaign=True, folded=True),
    ] = None
    bonus: Annotated[int | None, Number("Added to the damage", sheet=_bonus, gm=True, folded=True)] = None
    multiplier: Annotated[
        int | None, Number("What the margin is multiplied by", 1, sheet=_multiplier, gm=True, folded=True)
    ] = None
    attack: Annotated[int, Number("The attacker's dice", 1, MOST_DICE, sheet=_attack, gm=True)]
    defence: Annotated[int, Number("The defender's dice", 1, MOST_DICE, sheet=_defence, gm=True)]
    armour: Annotated[int, Number("The target's armour", sheet=_armour, gm=True, folded=True)] = 0
    worn_armour: Annotated[int, Number("The attacker's own armour", sheet=_worn_armour, gm=True, folded=True)] = 0
    martial: Annotated[bool, Flag("A martial art, which hits Hard", sheet=_martial, gm=True, folded=True)] = False
    weakness: Weakness = None
    flaw: FlawDice = 0
    stunts: Stunts = 0
    waved: Waved = None
    margin: Annotated[int, Number("The margin of a hit that is waved through", campaign=True, gm=True, folded=True)] = 0

    @classmethod
    def narrow(cls, given: Given, play: Play) -> dict[str, tuple[()]]:
        """Someone who has only their bare hands is not asked what they attack with."""
        return {"weapon": ()} if len(parameters.weapons(play)) == 1 else {}

    def blow(self, play: Play) -> Blow:
        """A character's weapon is not looked up again, so the attack stands if it is dropped in mid-roll."""
        named = parameters.weapon_named(play, self.weapon) if None in (self.bonus, self.multiplier) else None
        weapon = rated(named, self.bonus, self.multiplier)
        hand, worn = Hand(self.attack, "Attack", self.flaw, self.stunts), self.worn_armour
        return Blow.using(weapon, hand, self.defence, martial=self.martial, armour=self.armour, worn_armour=worn)

    def mechanic(self, play: Play) -> engine.Mechanic[AttackResult]:
        if self.waved:
            return engine.bind(mechanics.waved_attack, self.blow(play), self.waved == "success", self.margin)
        if self.margin:
            raise Refusal("A margin is for a hit that is not rolled.", "margin", Give("waved", "success"))
        return engine.bind(mechanics.attack, play.rulings, self.blow(play))

    def factors(self, play: Play) -> Iterator[engine.Factor]:
        return factors.of_attack(self.attack, self.defence, self.flaw, self.worn_armour, self.armour)

    def heading(self, play: Play) -> str:
        weapon = None if play.who and play.veiled(play.who) else parameters.weapon_named(play, self.weapon)
        return (
            "Attack" + (f" on {play[self.target].name}" if self.target else "") + (f": {weapon.name}" if weapon else "")
        )

    def prepare(self, play: Play) -> bool:
        parameters.must_be_able(play, self.target)
        parameters.warn_if_down(play, self.target)
        rounds.warn_of_second_turn(play, play.actor_id)
        return True

    def tell(self, play: Play, result: AttackResult) -> None:
        blow = self.blow(play)
        tell_throw(play, blow.hand, result.stunts, result.botch)
        if result.outcome == "botch":
            tell_botch(play)
            return
        if blow.worn_armour and not self.waved:
            play.say(f"Worn armour takes {blow.worn_armour} from the attack.", "armour", about=play.who)
        fumble = ", which is a botch" if result.opponent_botch else ""
        totals = WAVED if self.waved else f"{result.attack} against {result.defence}{fumble}"
        by_foe = self.target in play.party and play.who is not None and play.who not in play.party
        if result.outcome == "miss":
            play.verdict(f"{totals}. Missed.", "good" if by_foe else "bad", "attacks", to="all")
            return
        if working := _working(blow, result):
            play.say(working, "damage")
        play.verdict(
            f"{totals}. Hit, for {result.damage} {result.kind.title()}.",
            "bad" if by_foe else "good",
            "attacks",
            to="all",
        )

    def apply(self, play: Play, result: AttackResult) -> None:
        who = play.actor_id
        rounds.begin_turn(play, who)
        if self.trait:
            choose_trait(play, "attack", self.trait)
        if self.weapon in parameters.own_weapons(play) and self.weapon != _weapon(play, {}):
            change_stance(play, weapon=self.weapon)
        rounds.serve(play, who, "attack")
        if target := parameters.still_there(play, self.target):
            self._land(play, target, result)
        rounds.end_turn(play, who)

    def _land(self, play: Play, target: str, result: AttackResult) -> None:
        side, shot = side_of(play, target), self.blow(play).multiplier > 1
        if not (shot and target in side.cover):
            rounds.serve(play, target, "defence")
        if result.damage:
            strike(play, target, result.kind, result.damage)
        if shot and target not in side.cover and not play.condition(target):
            side.shot_at[target] = True
            play.offer(f"Give {play[target].name} cover against guns", Cover, None, {"target": target})

    def wave(self, play: Play, likeliest: AttackResult | None, *, success: bool) -> None:
        roll_waved(replace(self, waved="success" if success else "failure"), play)


def _working(blow: Blow, result: AttackResult) -> str:
    terms = [
        f" × {blow.multiplier}" if blow.multiplier > 1 else "",
        f" + {blow.bonus} for the weapon" if blow.bonus else "",
        f" − {blow.armour} for armour" if blow.armour else "",
    ]
    if result.damage > result.margin * blow.multiplier + blow.bonus - blow.armour:
        return f"Margin {result.margin}{''.join(terms)}, but a hit always does 1."
    return f"Margin {result.margin}{''.join(terms)} = {result.damage}." if any(terms) else ""
