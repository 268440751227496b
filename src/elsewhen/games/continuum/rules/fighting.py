"""What two sheets bring to an attack."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from elsewhen.engine import fold
from elsewhen.games.continuum.rules.character import UNTRAINED_COMBAT_DICE, Character, Use, Weapon
from elsewhen.games.continuum.rules.mechanics import Blow, Hand
from elsewhen.games.continuum.rules.world import Play, Stance, ledger

Side: TypeAlias = Literal["attack", "defence"]

OTHER: dict[Side, Side] = {"attack": "defence", "defence": "attack"}
UNTRAINED = "untrained"
BARE_HANDS = "bare-hands"
THIN_WALL = 2


class Fighter:
    """A character with the choices that they have made in a fight. With none, they fight as their sheet says."""

    def __init__(
        self, sheet: Character, stance: Stance | None = None, served: Mapping[str, str] = {}, cover: int | None = None
    ) -> None:
        self.sheet, self.stance, self.served, self.cover = sheet, stance or Stance(), served, cover

    @classmethod
    def of(cls, play: Play, who: str) -> "Fighter":
        side = ledger(play, who)
        return cls(play[who], side.stances.get(who), side.served.get(who, {}), side.cover.get(who))

    @property
    def weapon(self) -> Weapon | None:
        """The one that they chose, or else the first on the sheet."""
        if self.stance.weapon == BARE_HANDS:
            return None
        chosen = (weapon for weapon in self.sheet.weapons if fold(weapon.name) == self.stance.weapon)
        return next(chosen, self.sheet.weapons[0] if self.sheet.weapons else None)

    def use(self, side: Side, chosen: str | None = None) -> Use:
        """A trait that is no combat trait cannot serve here while it is given to, or has served, the other side."""
        chosen = chosen or getattr(self.stance, side)
        if chosen == UNTRAINED:
            return Use(min(UNTRAINED_COMBAT_DICE, self.sheet.use(side).dice))
        use, trait = self.sheet.use(side), self.sheet.trait(chosen) if chosen else None
        if trait and trait is not use.trait:
            use = Use(trait.dice_for(side) or max(1, trait.dice), trait)
        if use.trait and not self.sheet.serves_both(use.trait):
            given = not trait and getattr(self.stance, OTHER[side]) == use.trait.name
            if given or self.served.get(use.trait.name) == OTHER[side]:
                return self.sheet.best_for(side, but=use.trait)
        return use

    def attack_dice(self, weapon: Weapon | None, chosen: str | None = None) -> int:
        """One die fires a gun untrained, unless the sheet gives both that gun and the dice."""
        use = self.use("attack", chosen)
        written = use.dice == self.sheet.attack_dice and weapon in self.sheet.weapons and chosen != UNTRAINED
        untrained = use == Use(UNTRAINED_COMBAT_DICE) and not written
        return 1 if weapon and weapon.gun and untrained else use.dice

    def martial(self, chosen: str | None = None) -> bool:
        trait = self.use("attack", chosen).trait
        return trait is not None and "martial" in trait.roles

    def defence_dice(self, against_gun: bool) -> int:
        return self.cover if against_gun and self.cover else self.use("defence").dice

    def blow(self, target: "Fighter") -> Blow:
        """Their usual attack on someone."""
        weapon = self.weapon
        return Blow(
            hand=Hand(self.attack_dice(weapon), "Attack"),
            defence=target.defence_dice(against_gun=weapon is not None and weapon.gun),
            hard=weapon is not None or self.martial(),
            bonus=weapon.bonus if weapon else 0,
            multiplier=weapon.multiplier if weapon else 1,
            armour=target.sheet.armour_points,
            worn_armour=self.sheet.worn_armour,
        )


def describe(fighter: Fighter) -> str:
    weapon, attack, defence = fighter.weapon, fighter.use("attack"), fighter.use("defence")
    how = [f"{use.trait.name} " if use.trait else "" for use in (attack, defence)]
    hand = f"{weapon.name} {weapon.rating}" if weapon else "bare hands"
    return f"attacks with {how[0]}{fighter.attack_dice(weapon)}d6 ({hand}) and defends with {how[1]}{defence.dice}d6"
