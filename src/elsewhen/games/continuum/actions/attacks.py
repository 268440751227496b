"""An attack, and the choices that go with one."""

from typing import Annotated

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Flag, Give, Given, Number, Pick, Refusal, Who, fold, quote
from elsewhen.games.continuum.actions import parameters
from elsewhen.games.continuum.actions.health import strike
from elsewhen.games.continuum.actions.parameters import FlawDice, Stunts, Waved, Weakness
from elsewhen.games.continuum.actions.rolls import WAVED, tell_botch, tell_throw
from elsewhen.games.continuum.rules import mechanics, rounds, world
from elsewhen.games.continuum.rules.fighting import (
    BARE_HANDS,
    OTHER,
    THIN_WALL,
    UNTRAINED,
    Fighter,
    FightRole,
    describe,
    rated,
)
from elsewhen.games.continuum.rules.mechanics import MOST_DICE, AttackResult, Blow, Hand
from elsewhen.games.continuum.rules.world import Play, side_of


def _attacker(play: Play) -> Fighter:
    return rounds.upcoming(play, play.actor_id, play.actor_id)


def _weapon(play: Play, given: Given) -> str:
    weapon = _attacker(play).weapon
    return fold(weapon.name) if weapon else BARE_HANDS


def _attack(play: Play, given: Given) -> int:
    attacker, trait = _attacker(play), given.get("trait")
    if attacker.served.get(trait or "") == "defence":
        raise Refusal(f"{quote(trait)} has defended this round and is no combat trait; attack with another.", "trait")
    return attacker.attack_dice(parameters.weapon_named(play, given.get("weapon")), trait)


def _defence(play: Play, given: Given) -> int:
    if "target" not in given:
        raise Refusal("There is nobody to attack.", "target", Give(("target", "defence")))
    weapon = parameters.weapon_named(play, given.get("weapon"))
    gun = given.get("multiplier", weapon.multiplier if weapon else 1) > 1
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

    target: Annotated[str | None, Who("Who is attacked", parameters.others, campaign=True)] = None
    weapon: Annotated[str | None, Pick("What with", parameters.weapons, sheet=_weapon)] = None
    trait: Annotated[
        str | None,
        Pick("Another trait to attack with from now on", parameters.fighting_traits, campaign=True, folded=True),
    ] = None
    bonus: Annotated[int | None, Number("Added to the damage, for any other weapon", gm=True, folded=True)] = None
    multiplier: Annotated[int | None, Number("What the margin is multiplied by", 1, gm=True, folded=True)] = None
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

    def blow(self, play: Play) -> Blow:
        weapon = rated(parameters.weapon_named(play, self.weapon), self.bonus, self.multiplier)
        hand, worn = Hand(self.attack, "Attack", self.flaw, self.stunts), self.worn_armour
        return Blow.using(weapon, hand, self.defence, martial=self.martial, armour=self.armour, worn_armour=worn)

    def mechanic(self, play: Play) -> engine.Mechanic[AttackResult]:
        if self.waved:
            return engine.bind(mechanics.waved_attack, self.blow(play), self.waved == "success", self.margin)
        if self.margin:
            raise Refusal("A margin is for a hit that is not rolled.", "margin", Give("waved", "success"))
        return engine.bind(mechanics.attack, play.rulings, self.blow(play))

    def heading(self, play: Play) -> str:
        weapon = None if play.who and play.veiled(play.who) else parameters.weapon_named(play, self.weapon)
        return (
            "Attack" + (f" on {play[self.target].name}" if self.target else "") + (f": {weapon.name}" if weapon else "")
        )

    def prepare(self, play: Play) -> bool:
        parameters.must_be_able(play, self.target)
        rounds.begin_turn(play, play.actor_id)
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
        who, attacker = play.actor_id, Fighter.of(play, play.actor_id)
        if self.trait:
            _choose(play, "attack", self.trait)
        if (
            self.weapon in parameters.own_weapons(play)
            and parameters.weapon_named(play, self.weapon) != attacker.weapon
        ):
            _change_stance(play, weapon=self.weapon)
        rounds.serve(play, who, "attack")
        if self.target:
            shot, covered = self.blow(play).multiplier > 1, self.target in side_of(play, self.target).cover
            if not (shot and covered):
                rounds.serve(play, self.target, "defence")
            if result.damage:
                strike(play, self.target, result.kind, result.damage)
            if shot and not covered and not play[self.target].condition():
                label = f"Give {play[self.target].name} cover against guns"
                play.offer(label, Cover, None, {"target": self.target})
        rounds.end_turn(play, who)


def _working(blow: Blow, result: AttackResult) -> str:
    terms = [
        f" × {blow.multiplier}" if blow.multiplier > 1 else "",
        f" + {blow.bonus} for the weapon" if blow.bonus else "",
        f" − {blow.armour} for armour" if blow.armour else "",
    ]
    if result.damage > result.margin * blow.multiplier + blow.bonus - blow.armour:
        return f"Margin {result.margin}{''.join(terms)}, but a hit always does 1."
    return f"Margin {result.margin}{''.join(terms)} = {result.damage}." if any(terms) else ""


def _change_stance(play: Play, **changes: str | None) -> None:
    stances = side_of(play, play.actor_id).stances
    stances[play.actor_id] = replace(stances.get(play.actor_id, world.ChosenStance()), **changes)


def _choose(play: Play, side: FightRole, name: str) -> None:
    """Giving a trait to one side takes it from the other, unless it can serve both."""
    trait = play.actor.trait(name)
    if (
        trait
        and not play.actor.serves_both(trait)
        and getattr(Fighter.of(play, play.actor_id).stance, OTHER[side]) == name
    ):
        _change_stance(play, **{OTHER[side]: ""})
    _change_stance(play, **{side: name})


class Stance(engine.Action):
    """Choose what to attack and defend with, until you choose again."""

    example = "--who Mrrow --attack Agile"

    attack: Annotated[str | None, Pick("The trait to attack with, if that changes", parameters.fighting_traits)] = None
    defence: Annotated[str | None, Pick("The trait to defend with, if that changes", parameters.fighting_traits)] = None
    weapon: Annotated[str | None, Pick("The weapon in hand, if that changes", parameters.own_weapons)] = None

    def perform(self, play: Play) -> None:
        if not (self.attack or self.defence or self.weapon):
            raise Refusal("Nothing was chosen.", None, Give(("attack", "defence", "weapon")))
        both = self.attack if self.attack == self.defence != UNTRAINED else None
        if both and not play.actor.serves_both(parameters.trait_named(play, both)):
            raise Refusal(f"{quote(both)} is no combat trait; use it for attack or defence, not both.", "defence")
        for side in OTHER:
            if name := getattr(self, side):
                _choose(play, side, name)
        if self.weapon:
            _change_stance(play, weapon=self.weapon)
        now = Fighter.of(play, play.actor_id)
        play.say(f"{play.actor.name} {describe(now)}.", "fighting-traits", about=play.who)
        if describe(later := Fighter(now.sheet, now.stance)) != describe(now):
            play.say(f"From the next round, {play.actor.name} {describe(later)}.", about=play.who)


class Cover(engine.Action):
    """Guns are hard to dodge: until the battle ends, someone meets them with cover in place of their defence."""

    role = "gm"
    example = "--target Mrrow --strength 2"

    target: Annotated[str, Who("Who takes cover")]
    strength: Annotated[int, Number("Its dice: 2 for a thin wall, or 0 to leave it", 0, MOST_DICE)] = THIN_WALL

    def perform(self, play: Play) -> None:
        cover, name = side_of(play, self.target).cover, play[self.target].name
        if self.strength:
            cover[self.target] = self.strength
            play.say(f"{name} has {self.strength}d6 of cover against guns.", "guns", to="all")
        elif cover.pop(self.target, None):
            play.say(f"{name} is out of cover.", "guns", to="all")
        else:
            raise Refusal(f"{name} has no cover to leave.", "strength", Give("strength", "1 or more"))
