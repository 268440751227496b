"""The sections of a pack that a Shifter's sheet refers to: skills, Specialities and Ranks."""

from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta

from elsewhen import engine
from elsewhen.games.shifter.rules.tree import Skill, Tree

MOST_SKILLS = 1000


def _families(play: Any) -> dict[str, str]:
    return {family: play.pack.tree.name(family) for family in play.pack.tree.families}


class StandardSpeciality(engine.Content):
    """A Speciality draws two cards for Shifting and for one other family of skills."""

    family: Annotated[str, engine.Pick("What it covers besides Shifting", _families)]


class Rank(engine.Content):
    """The ladder that Shifters climb."""

    grade: Annotated[int, Meta(description="Promotion leads to the next higher grade")]


class CharacterOptions(engine.Pack, dict=True):
    skills: Annotated[dict[str, Skill], Meta(max_length=MOST_SKILLS)] = {}
    specialities: dict[str, StandardSpeciality] = {}
    ranks: dict[str, Rank] = {}

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.skills)

    @property
    def ladder(self) -> list[str]:
        """The Ranks, lowest first."""
        return sorted(self.ranks, key=lambda rank: self.ranks[rank].grade)
