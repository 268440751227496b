"""The ordinary Tasks that a player draws for."""

from collections.abc import Iterator
from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Given, Number, Pick, Refusal
from elsewhen.games.shifter.actions.factors import factors
from elsewhen.games.shifter.actions.lashing import offer_lash
from elsewhen.games.shifter.actions.parameters import (
    LIMIT,
    MODIFIER,
    level_in,
    skills,
    speciality_in,
)
from elsewhen.games.shifter.actions.shifting import Shift
from elsewhen.games.shifter.rules import mechanics, tasks, team
from elsewhen.games.shifter.rules.matrix import NEXUS
from elsewhen.games.shifter.rules.mechanics import Performed
from elsewhen.games.shifter.rules.tree import TELEPATHY
from elsewhen.games.shifter.rules.world import Play, Terms


class _OrdinaryTask(engine.Roll[Performed]):
    outcomes = {"success": "good", "performance": "plain", "failure": "bad"}
    button = "Draw"
    stakes = {"level": "Level"}

    def terms(self, play: Play) -> Terms:
        raise NotImplementedError

    def mechanic(self, play: Play) -> engine.Mechanic[Performed]:
        terms = self.terms(play)
        return engine.bind(mechanics.task, tasks.hand(play, terms), terms.total, terms.difficulty)

    def factors(self, play: Play) -> Iterator[engine.Factor]:
        return factors(self.terms(play))

    def prepare(self, play: Play) -> bool:
        team.must_exist(play)
        return True

    def tell(self, play: Play, result: Performed) -> None:
        terms = self.terms(play.began)
        tasks.announce(play, terms, result)
        tasks.judge_task(play, terms, result, hidden=bool(play.hidden))

    def apply(self, play: Play, result: Performed) -> None:
        self.settle(play, failed=result.outcome == "failure")

    def wave(self, play: Play, likeliest: Performed | None, *, success: bool) -> None:
        self.settle(play, failed=not success)

    def settle(self, play: Play, *, failed: bool) -> None:
        task = tasks.remember(play, self.terms(play.began), hidden=bool(play.hidden))
        if failed:
            offer_lash(play, task)


class Task(_OrdinaryTask):
    """Use a skill: draw a card, and see whether the level reaches the Difficulty."""

    example = "--level 4 --difficulty extremely-difficult"
    target_number = "difficulty"

    skill: Annotated[str | None, Pick("The skill to use", skills, campaign=True)] = None
    difficulty: Annotated[
        int | None, Number("The level to reach, by number or name", 0, LIMIT, mechanics.DIFFICULTIES, secret="always")
    ] = None
    modifier: Annotated[int, MODIFIER] = 0
    level: Annotated[int, level_in()]
    speciality: Annotated[bool, speciality_in()] = False

    @classmethod
    def redirect(cls, given: Given, play: Play) -> type[engine.Action]:
        """With a Shifting skill it is a Shifting Task."""
        return Shift if play.pack.tree.is_shifting(given.get("skill")) else cls

    def heading(self, play: Play) -> str:
        return f"{play.pack.tree.name(self.skill)} Task" if self.skill else "Task"

    def terms(self, play: Play) -> Terms:
        return Terms(
            skill=play.pack.tree.name(self.skill) if self.skill else "",
            level=self.level,
            modifier=self.modifier,
            focus=tasks.focus(play),
            speciality=self.speciality,
            difficulty=self.difficulty,
        )

    def apply(self, play: Play, result: Performed) -> None:
        if team.awaits_approval(play) and self.skill and not self.speciality:
            play.say(f"{play.actor.speciality} gives no second card until the GM approves it.", "custom", to="all")
        super().apply(play, result)


class Link(_OrdinaryTask):
    """Set up the team's telepathic link: a Telepathy Task at Difficulty 2."""

    example = "--level 3 --speciality"

    skill: Annotated[str | None, Pick("A skill to use for Telepathy", skills, gm=True, campaign=True)] = None
    modifier: Annotated[int, MODIFIER] = 0
    level: Annotated[int, level_in(TELEPATHY)]
    speciality: Annotated[bool, speciality_in(TELEPATHY)] = False

    def heading(self, play: Play) -> str:
        return "Telepathic link"

    def terms(self, play: Play) -> Terms:
        return Terms(
            kind="link",
            skill=play.pack.tree.name(self.skill) if self.skill else "Telepathy",
            level=self.level,
            modifier=self.modifier,
            focus=tasks.focus(play),
            speciality=self.speciality,
            difficulty=mechanics.LINK_DIFFICULTY,
        )

    def prepare(self, play: Play) -> bool:
        team.must_exist(play)
        if play.who not in play.party:
            raise Refusal(f"{play.actor.name} is not on the team; one of the team must hold its link.", "who")
        if holder := team.link_holder(play):
            raise Refusal(f"{play[holder].name} holds the link already, and has to drop it first.")
        place = play.world.announced.of(play.actor_id)
        here = play.world.variants[place]
        if not here.grey_epoch or place == NEXUS:
            return True
        if play.confirm(f"{here.name} is past the Grey Epoch, and its people may notice a link. Risk it?", "Link up"):
            return True
        play.say(f"No link: {here.name} is past the Grey Epoch, and its people might notice.", "link")
        return False

    def settle(self, play: Play, *, failed: bool) -> None:
        super().settle(play, failed=failed)
        tasks.settle_link(play, success=not failed)
