"""A Continuum character, and the numbers that follow from the sheet."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct, field

from elsewhen import engine
from elsewhen.engine import Record, fold

Archetype: TypeAlias = Literal["awakened", "focus", "mage", "other", "refuge", "servant"]
Kind: TypeAlias = Literal["normal", "bland", "exceptional"]
Role: TypeAlias = Literal["combat", "martial", "initiative", "attack", "defence", "health", "healing", "magic"]
"""What a trait is good for. `combat` is initiative, attack and defence at once; so is `martial`, and it hits Hard."""

ARCHETYPES: tuple[Archetype, ...] = get_args(Archetype)
ROLES: tuple[Role, ...] = get_args(Role)
COMBAT_ROLES: tuple[Role, ...] = ("initiative", "attack", "defence")
BLAND_ROLES: set[Role] = {"health", "healing"}

RESISTANCE: dict[Archetype | None, int] = {"awakened": 2, "focus": 3, "mage": 0}
USUAL_RESISTANCE = 1
BASE_HEALTH = 12
UNTRAINED_COMBAT_DICE = 2
MOST_STARTING_DICE = 5
MOST_FLAW_DICE = 3


class Trait(Record):
    name: str
    dice: int = 0
    """Zero when the sheet gives none."""
    kind: Kind = "normal"
    notes: str = ""
    roles: tuple[Role, ...] = ()
    fewer: dict[Role, int] = {}
    """The roles in which the GM lets it count, but for only this many dice."""
    raised: int = 0
    """How many of its dice were bought with experience."""

    @property
    def starting_dice(self) -> int:
        return max(0, self.dice - self.raised)

    @property
    def cost(self) -> int:
        dice = self.starting_dice
        return {"normal": dice, "bland": (dice + 1) // 2, "exceptional": 2 * dice}[self.kind]

    @property
    def combat(self) -> bool:
        return "combat" in self.roles or "martial" in self.roles

    @property
    def marked(self) -> bool:
        return bool(self.roles or self.fewer)

    @property
    def too_useful(self) -> bool:
        """Whether it is bland, and yet marked for a fight or for magic."""
        return self.kind == "bland" and not BLAND_ROLES.issuperset(self.roles)

    def dice_for(self, role: Role) -> int:
        if role in self.fewer:
            return min(self.dice, self.fewer[role])
        return self.dice if role in self.roles or (self.combat and role in COMBAT_ROLES) else 0


class Flaw(Record):
    name: str
    dice: int = 0
    """Zero for one that is only words, as the price of an exceptional trait may be."""
    notes: str = ""


class Weapon(Record):
    name: str
    bonus: int = 0
    multiplier: int = 1
    notes: str = ""

    @property
    def gun(self) -> bool:
        return self.multiplier > 1

    @property
    def rating(self) -> str:
        """As a sheet gives it: `+2`, `x2` or `x2 +1`."""
        times = f"x{self.multiplier}" if self.multiplier != 1 else ""
        return f"{times} {self.bonus:+}".strip() if self.bonus or not times else times


class Armour(Record):
    points: int = 0
    name: str = ""
    natural: bool = False


class Damage(Record):
    soft: int = 0
    hard: int = 0
    magic: int = 0

    @property
    def lethal(self) -> int:
        return self.hard + self.magic


class RoleDice(Struct, frozen=True):
    """The dice for a role, and the trait that gives them if one does."""

    dice: int
    trait: Trait | None = None


class Character(engine.Character):
    """A number that is written on the sheet stands. One that is left at its default follows from the rest."""

    gear = {"weapons": Weapon}

    player: str = ""
    summary: str = ""
    description: str = ""
    archetype: Archetype | None = None
    ordinary: bool = False
    """One of the crowd, who heals slowly and changes with the timeline."""
    awakened: bool | None = None
    mage: str = ""
    """The name of the Mage to whom a Focus is bound."""
    pact: str = ""
    """A Servant's Entity, and its price."""
    traits: list[Trait] = []
    flaws: list[Flaw] = []
    health: int = BASE_HEALTH
    heal_rate: int | None = None
    damage: Damage = field(default_factory=Damage)
    fate: int = 5
    experience: int = 0
    initiative_dice: int = 0
    attack_dice: int = 0
    defence_dice: int = 0
    armour: list[Armour] = []
    resistance: int | None = None
    weapons: list[Weapon] = []
    possessions: str = ""
    background: str = ""

    def condition(self) -> str:
        if self.damage.lethal >= self.health:
            return "dead"
        return "unconscious" if self.damage.soft >= self.health else ""

    @property
    def dice_spent(self) -> int:
        return sum(trait.cost for trait in self.traits)

    @property
    def stays_themselves(self) -> bool:
        """Whether they are awakened, and so outlast a shift of the timeline."""
        if self.awakened is not None:
            return self.awakened
        return not (self.ordinary or self.archetype == "refuge" or (self.archetype == "focus" and not self.mage))

    @property
    def usual_resistance(self) -> int:
        return RESISTANCE.get(self.archetype, USUAL_RESISTANCE)

    @property
    def resistance_dice(self) -> int:
        return self.usual_resistance if self.resistance is None else self.resistance

    @property
    def usual_heal_rate(self) -> int:
        return (1 if self.ordinary else 2) + (self.archetype == "focus") + self.all_dice_for("healing")

    @property
    def heals(self) -> int:
        """The Heal Rate in force."""
        return self.usual_heal_rate if self.heal_rate is None else self.heal_rate

    @property
    def armour_points(self) -> int:
        return sum(piece.points for piece in self.armour)

    @property
    def worn_armour(self) -> int:
        """What their armour takes from their own attacks."""
        return sum(piece.points for piece in self.armour if not piece.natural)

    def all_dice_for(self, role: Role) -> int:
        return sum(trait.dice_for(role) for trait in self.traits)

    def best_for(self, role: Role, but: Trait | None = None) -> RoleDice:
        """The best trait marked for a role. In a fight nobody need do worse than the untrained."""
        best = RoleDice(UNTRAINED_COMBAT_DICE if role in COMBAT_ROLES else 0)
        for trait in reversed(self.traits):
            if trait.marked and trait is not but and (dice := trait.dice_for(role)) and dice >= best.dice:
                best = RoleDice(dice, trait)
        return best

    def written(self, role: Role) -> int:
        """The dice that the sheet's Combat lines give, or 0 where they are not filled in."""
        lines = {"initiative": self.initiative_dice, "attack": self.attack_dice, "defence": self.defence_dice}
        return lines.get(role, 0)

    def usual_use(self, role: Role) -> RoleDice:
        """What the traits give. One that is no combat trait defends, unless the Combat lines have it attack."""
        if role not in ("attack", "defence"):
            return self.best_for(role)
        guard = self.best_for("defence").trait
        first: Role = "attack" if self.attack_dice > self.best_for("attack", but=guard).dice else "defence"
        taken = self.best_for(first).trait
        torn = role != first and taken is not None and not taken.combat
        return self.best_for(role, but=taken if torn else None)

    def use(self, role: Role) -> RoleDice:
        """What is rolled unless the player chooses otherwise.

        A written line comes from the trait that is marked for it, or else from the only unmarked one of as many dice.
        """
        usual, dice = self.usual_use(role), self.written(role)
        if not dice:
            return usual
        alike = [trait for trait in self.traits if trait.dice == dice and trait.kind != "bland" and not trait.marked]
        implied = alike[0] if len(alike) == 1 and dice > UNTRAINED_COMBAT_DICE else None
        exact = (trait for trait in self.traits if trait.dice_for(role) == dice != usual.dice)
        marked = next(exact, self.best_for(role).trait if dice > usual.dice else usual.trait)
        return RoleDice(dice, marked or implied)

    def serves_both(self, trait: Trait) -> bool:
        """Whether a trait can attack and defend in one round."""
        return trait.combat or self.use("attack").trait is trait is self.use("defence").trait

    def trait(self, name: str) -> Trait | None:
        return next((trait for trait in self.traits if fold(trait.name) == fold(name)), None)

    def take_up(self, weapon: Weapon) -> None:
        """Carry a weapon. With a gun, an Attack line of just the untrained dice is cleared, as it is no training."""
        self.weapons = [*(held for held in self.weapons if fold(held.name) != fold(weapon.name)), weapon]
        if weapon.gun and self.use("attack") == RoleDice(UNTRAINED_COMBAT_DICE):
            self.attack_dice = 0

    def left(self, kind: str) -> int:
        """How much more damage of a kind it takes to bring them down."""
        return max(0, self.health - (self.damage.soft if kind == "soft" else self.damage.lethal))


def derived(character: Character, pack: object) -> dict[str, int | bool]:
    """The numbers in force, whether the sheet gives them or not."""
    return {
        "dice_spent": character.dice_spent,
        "heal_rate": character.heals,
        "resistance": character.resistance_dice,
        "awakened": character.stays_themselves,
        **{f"{role}_dice": character.use(role).dice for role in COMBAT_ROLES},
    }
