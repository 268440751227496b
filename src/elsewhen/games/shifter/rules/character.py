"""A Shifter, and what follows from the sheet."""

from typing import Any

from elsewhen import engine
from elsewhen.engine import fold
from elsewhen.games.shifter.rules.mechanics import FULL_STABILITY
from elsewhen.games.shifter.rules.options import CharacterOptions, StandardSpeciality
from elsewhen.games.shifter.rules.tree import SHIFTING

NEO = "neo"


class Shifter(engine.Character):
    references = {"skills": "skills", "subfamilies": "skills", "rank": "ranks"}
    gear = {"possessions": str}

    player: str = ""
    species: str = ""
    home: str = "Nexus"
    """The name of the variant that they come from."""
    speciality: str = ""
    """The name of one of the pack's Specialities, or of a custom one."""
    subfamilies: list[str] = []
    """The ids of what a custom Speciality covers. A standard one has none."""
    drops_shifting: bool = False
    """Whether a custom Speciality gives up the Shifting family."""
    rank: str = NEO
    """The id of one of the pack's Ranks."""
    privileges: int = 0
    stability: int = FULL_STABILITY
    skills: dict[str, int] = {}
    """The levels bought at each node of the tree, by id. Inherited levels come on top."""
    points_awarded: int = 0
    """Skill points that the GM has given since the start."""
    points_unspent: int = 0
    """Skill points in hand. What was left over at the start is lost, and is not among them."""
    possessions: list[str] = []
    real_estate: list[str] = []
    notes: str = ""

    @property
    def deleted(self) -> bool:
        return self.stability <= 0

    def condition(self) -> str:
        return "deleted" if self.deleted else ""

    def standard(self, pack: CharacterOptions) -> StandardSpeciality | None:
        """Their Speciality, if it is one of the pack's."""
        for key, each in () if self.subfamilies else pack.specialities.items():
            # The book gives each with its family in brackets, and people copy that.
            if fold(self.speciality) in map(fold, (key, each.name, f"{each.name} ({pack.tree.name(each.family)})")):
                return each
        return None

    def covered(self, pack: CharacterOptions) -> list[str]:
        """The families and subfamilies under which they draw two cards."""
        standard = self.standard(pack)
        chosen = [standard.family] if standard else self.subfamilies
        return [*chosen] if self.drops_shifting else [SHIFTING, *chosen]

    def cheapest(self, pack: CharacterOptions) -> dict[str, int]:
        """The cheapest way to buy all the levels that they have."""
        return pack.tree.cheapest(pack.tree.levels(self.skills))

    def overpaid(self, pack: CharacterOptions) -> int:
        if any(levels < 0 for levels in self.skills.values()):
            return 0
        return pack.tree.spent(self.skills) - pack.tree.spent(self.cheapest(pack))

    def rebuy(self, pack: CharacterOptions, starting_points: int) -> None:
        """Buy their levels in the cheapest way. What that saves is theirs to spend, once any overspending is paid."""
        saving, self.skills = self.overpaid(pack), self.cheapest(pack)
        room = starting_points + self.points_awarded - pack.tree.spent(self.skills) - self.points_unspent
        self.points_unspent += max(0, min(saving, room))

    def next_rank(self, pack: CharacterOptions) -> str | None:
        ladder = pack.ladder
        return next(iter(ladder[ladder.index(self.rank) + 1 :] if self.rank in ladder else ladder), None)

    def rank_name(self, pack: CharacterOptions) -> str:
        return pack.ranks[self.rank].name if self.rank in pack.ranks else self.rank


def derived(shifter: Shifter, pack: CharacterOptions) -> dict[str, Any]:
    return {
        "levels": {node: level for node, level in pack.tree.levels(shifter.skills).items() if level},
        "points_spent": pack.tree.spent(shifter.skills),
        "covered": shifter.covered(pack),
        "deleted": shifter.deleted,
    }
