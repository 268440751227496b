"""The Shifting Tasks that a player draws for, which stake Stability."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from elsewhen import engine
from elsewhen.engine import Number, Pick
from elsewhen.games.shifter.actions.factors import factors
from elsewhen.games.shifter.actions.parameters import (
    SHIFTING_DIFFICULTY,
    SHIFTING_MODIFIER,
    level_in,
    shifting_skills,
    speciality_in,
)
from elsewhen.games.shifter.rules import mechanics, tasks, team
from elsewhen.games.shifter.rules.mechanics import FULL_STABILITY, Shifted
from elsewhen.games.shifter.rules.tree import FOCUSING, SHIFTING
from elsewhen.games.shifter.rules.world import FocusBonus, Play, Terms

S = TypeVar("S", bound=Shifted)


class ShiftingTask(engine.Roll[S]):
    outcomes = {"success": "good", "deleted": "bad"}
    button = "Draw"
    stakes = {"loss": "Stability lost"}
    price_fact = "loss"

    stability: Annotated[
        int,
        Number("Stability before the Task", 1, FULL_STABILITY, gm=True, sheet=lambda play, _: play.actor.stability),
    ]

    def terms(self, play: Play) -> Terms:
        raise NotImplementedError

    @classmethod
    def at_stake(cls, play: Play) -> str:
        return (
            f"Your {play.actor.stability} Stability. Ending below level 3 costs some. Lose it all and you are deleted."
        )

    def factors(self, play: Play) -> Iterator[engine.Factor]:
        return factors(self.terms(play))

    def prepare(self, play: Play) -> bool:
        team.must_exist(play)
        return True

    def pay(self, play: Play, left: int) -> None:
        """Leave the actor that much Stability, give or take whatever they gained or lost while the cards waited."""
        meanwhile = play.actor.stability - play.began.actor.stability
        team.set_stability(play, left + meanwhile if left and not play.actor.deleted else 0)

    def wave(self, play: Play, likeliest: S | None, *, success: bool) -> None:
        """Nobody is deleted without a draw."""
        if likeliest and likeliest.outcome != "deleted":
            self.apply(play, likeliest)


class _SingleDraw(ShiftingTask[Shifted]):
    def mechanic(self, play: Play) -> engine.Mechanic[Shifted]:
        terms = self.terms(play)
        return engine.bind(mechanics.shifting_task, tasks.hand(play, terms), terms.total, self.stability)

    def tell(self, play: Play, result: Shifted) -> None:
        tasks.announce(play, self.terms(play.began), result)
        tasks.judge_shifting(play, result)

    def apply(self, play: Play, result: Shifted) -> None:
        terms = self.terms(play.began)
        self.pay(play, result.stability)
        tasks.remember(play, terms, result.loss)


class Shift(_SingleDraw):
    """Use a Shifting skill. It works unless the Stability that it costs deletes you."""

    example = "--level 3 --difficulty 6 --stability 100"
    target_number = "modifier"

    skill: Annotated[
        str | None, Pick("The skill to use, if not Shifting as a whole", shifting_skills, campaign=True)
    ] = None
    difficulty: Annotated[int, SHIFTING_DIFFICULTY] = 0
    modifier: Annotated[int, SHIFTING_MODIFIER] = 0
    level: Annotated[int, level_in(SHIFTING)]
    speciality: Annotated[bool, speciality_in(SHIFTING)] = True

    def heading(self, play: Play) -> str:
        return f"{play.pack.tree.name(self.skill) if self.skill else 'Shifting'} Task"

    def terms(self, play: Play) -> Terms:
        return Terms(
            kind="shifting",
            skill=play.pack.tree.name(self.skill) if self.skill else "Shifting",
            level=self.level,
            difficulty=self.difficulty,
            modifier=self.modifier,
            focus=tasks.focus(play),
            speciality=self.speciality,
        )


class Focus(_SingleDraw):
    """Gather luck for your next Task: a Shifting Task whose Difficulty is the bonus."""

    example = "--bonus 2 --level 3 --stability 80"
    target_number = "bonus"

    bonus: Annotated[int, Number("What to add to your next Task", 1, mechanics.MOST_FOCUS, own=True)] = 1
    level: Annotated[int, level_in(FOCUSING, SHIFTING)]
    speciality: Annotated[bool, speciality_in(FOCUSING, SHIFTING)] = True

    def heading(self, play: Play) -> str:
        return f"Focusing for +{self.bonus}"

    def terms(self, play: Play) -> Terms:
        # A new Focus replaces the old and gets no help from it, or each would pay for a greater one.
        return Terms(
            kind="shifting", skill="Focusing", level=self.level, difficulty=self.bonus, speciality=self.speciality
        )

    def apply(self, play: Play, result: Shifted) -> None:
        super().apply(play, result)
        if not play.actor.deleted:
            play.world.focus[play.actor_id] = FocusBonus(bonus=self.bonus, opponent=play.who not in play.party)
            play.say(f"{play.actor.name} has +{self.bonus} on their next Task.", "focusing")
