"""What two sheets bring to an attack."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec.structs import replace

from elsewhen.engine import fold
from elsewhen.games.continuum.rules.character import UNTRAINED_COMBAT_DICE, Character, RoleDice, Weapon
from elsewhen.games.continuum.rules.mechanics import Blow, Hand
from elsewhen.games.continuum.rules.world import ChosenStance, Play, side_of

FightRole: TypeAlias = Literal["attack", "defence"]

OTHER: dict[FightRole, FightRole] = {"attack": "defence", "defence": "attack"}
UNTRAINED = "untrained"
BARE_HANDS = "bare-hands"
THIN_WALL = 2


class Fighter:
    """A character with the choices that they have made in a fight. With none, they fight as their sheet says."""

    def __init__(
        self,
        sheet: Character,
        stance: ChosenStance | None = None,
        served: Mapping[str, str] = {},
        cover: int | None = None,
    ) -> None:
        self.sheet, self.stance, self.served, self.cover = sheet, stance or ChosenStance(), served, cover

    @classmethod
    def of(cls, play: Play, who: str) -> "Fighter":
        side = side_of(play, who)
        return cls(play[who], side.stances.get(who), side.served.get(who, {}), side.cover.get(who))

    @property
    def weapon(self) -> Weapon | None:
        """The one that they chose, or else the first on the sheet."""
        if self.stance.weapon == BARE_HANDS:
            return None
        chosen = (weapon for weapon in self.sheet.weapons if fold(weapon.name) == self.stance.weapon)
        return next(chosen, self.sheet.weapons[0] if self.sheet.weapons else None)

    def use(self, side: FightRole, chosen: str | None = None) -> RoleDice:
        """The dice to roll. Only a combat trait can be used here while it is chosen or used for the other role."""
        chosen = chosen or getattr(self.stance, side)
        if chosen == UNTRAINED:
            return RoleDice(min(UNTRAINED_COMBAT_DICE, self.sheet.use(side).dice))
        use, trait = self.sheet.use(side), self.sheet.trait(chosen) if chosen else None
        if trait and trait is not use.trait:
            use = RoleDice(trait.dice_for(side) or max(1, trait.dice), trait)
        if use.trait and not self.sheet.serves_both(use.trait):
            given = not trait and getattr(self.stance, OTHER[side]) == use.trait.name
            if given or self.served.get(use.trait.name) == OTHER[side]:
                return self.sheet.best_for(side, but=use.trait)
        return use

    def attack_dice(self, weapon: Weapon | None, chosen: str | None = None) -> int:
        """One die fires a gun untrained, unless the sheet gives both that gun and the dice."""
        use = self.use("attack", chosen)
        written = use.dice == self.sheet.attack_dice and weapon in self.sheet.weapons and chosen != UNTRAINED
        untrained = use == RoleDice(UNTRAINED_COMBAT_DICE) and not written
        return 1 if weapon and weapon.gun and untrained else use.dice

    def martial(self, chosen: str | None = None) -> bool:
        trait = self.use("attack", chosen).trait
        return trait is not None and "martial" in trait.roles

    def defence_dice(self, against_gun: bool) -> int:
        return self.cover if against_gun and self.cover else self.use("defence").dice

    def blow(self, target: "Fighter") -> Blow:
        """Their usual attack on someone."""
        weapon, armour, worn = self.weapon, target.sheet.armour_points, self.sheet.worn_armour
        hand, defence = Hand(self.attack_dice(weapon), "Attack"), target.defence_dice(bool(weapon and weapon.gun))
        return Blow.using(weapon, hand, defence, martial=self.martial(), armour=armour, worn_armour=worn)


def rated(weapon: Weapon | None, bonus: int | None, multiplier: int | None) -> Weapon | None:
    """A weapon with another bonus or multiplier, where one is given. Either makes a weapon of bare hands."""
    changes = {name: n for name, n in (("bonus", bonus), ("multiplier", multiplier)) if n is not None}
    return replace(weapon or Weapon(name=""), **changes) if changes else weapon


def describe(fighter: Fighter) -> str:
    weapon, attack, defence = fighter.weapon, fighter.use("attack"), fighter.use("defence")
    how = [f"{use.trait.name} " if use.trait else "" for use in (attack, defence)]
    hand = f"{weapon.name} {weapon.rating}" if weapon else "bare hands"
    return f"attacks with {how[0]}{fighter.attack_dice(weapon)}d6 ({hand}) and defends with {how[1]}{defence.dice}d6"
