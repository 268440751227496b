"""What a Shifter pack holds: the skill tree, Specialities, Ranks, wares, opponents and tables."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from elsewhen.engine import Content, fold, quote, unknown
from elsewhen.games.shifter.rules.character import NEO
from elsewhen.games.shifter.rules.opponents import Opponent
from elsewhen.games.shifter.rules.options import CharacterOptions
from elsewhen.games.shifter.rules.tree import SHIFTING, Skill

Kind: TypeAlias = Literal["possession", "time-off", "real-estate"]


class Ware(Content):
    """Something that Privileges can buy."""

    price: Annotated[int, Meta(ge=0, description="In Privileges")]
    kind: Kind = "possession"


class Pack(CharacterOptions):
    wares: dict[str, Ware] = {}
    opponents: dict[str, Opponent] = {}

    def problems(self) -> Iterator[str]:
        if SHIFTING not in self.tree.families:
            yield f"[skills.{SHIFTING}] must be there, with no parent: the rules need the Shifting family."
        if self.ladder[:1] != [NEO]:
            yield f"[ranks.{NEO}] must be there, with the lowest grade: everyone starts as a Neo."
        names: dict[str, str] = {}
        for node, skill in self.skills.items():
            yield from (f"[skills.{node}] {fault}" for fault in self._faults(node, skill))
            if (first := names.setdefault(fold(skill.name), node)) != node:
                yield f"[skills.{node}] is called {quote(skill.name)}, and so is [skills.{first}]; rename one."
        for key, speciality in self.specialities.items():
            if speciality.family not in self.tree.families:
                yield f"[specialities.{key}] {unknown(speciality.family, self.tree.families, 'family')}"
        for key, opponent in self.opponents.items():
            for node in opponent.skills:
                if node not in self.skills:
                    yield f"[opponents.{key}] has {quote(node)}, which is no skill's id; mend it, or replace opponents."
            if opponent.speciality and opponent.speciality not in self.specialities:
                yield f"[opponents.{key}] {unknown(opponent.speciality, self.specialities, 'Speciality')}"

    def _faults(self, node: str, skill: Skill) -> Iterator[str]:
        if skill.parent is not None and skill.parent not in self.skills:
            yield str(unknown(skill.parent, self.skills, "parent"))
        elif node not in self.tree.depth and self._circles(node):
            yield f"is in a cycle through its parent {quote(skill.parent)}; hang it from a family."
        if skill.cost < 1:
            yield f"costs {skill.cost}; make it 1 or more."
        children = self.tree.children[node]
        if children and skill.cost >= (together := sum(self.skills[child].cost for child in children)):
            yield f"costs {skill.cost}, and its children {together} together; a parent must cost less than they do."
        if not all(0 <= difficulty <= 1000 for difficulty in skill.samples.values()):
            yield "has a sample Difficulty outside 0 to 1,000; write 6 for a modifier of -6."

    def _circles(self, node: str) -> bool:
        passed, at = set(), self.skills[node].parent
        while at is not None and at in self.skills and at not in passed:
            passed.add(at)
            at = self.skills[at].parent
        return node in passed
