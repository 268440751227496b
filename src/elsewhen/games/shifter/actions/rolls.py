"""The Tasks that a player draws for."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Given, Number, Pick, Refusal
from elsewhen.games.shifter.actions.parameters import (
    LIMIT,
    MODIFIER,
    SHIFTING_MODIFIER,
    level_in,
    shifting_skills,
    skills,
    speciality_in,
)
from elsewhen.games.shifter.rules import mechanics, tasks, team, world
from elsewhen.games.shifter.rules.character import FULL_STABILITY
from elsewhen.games.shifter.rules.mechanics import Performed, Shifted
from elsewhen.games.shifter.rules.tree import FOCUSING, LASHING, SHIFTING, TELEPATHY
from elsewhen.games.shifter.rules.world import Play, Terms


def _lashes(play: Play, given: Given) -> int:
    moment = play.world.moment(play.actor_id)
    return moment.lashes if moment else 0


class _OrdinaryTask(engine.Roll[Performed]):
    outcomes = {"success": "good", "performance": "plain", "failure": "bad"}
    button = "Draw"

    def terms(self, play: Play) -> Terms:
        raise NotImplementedError

    def mechanic(self, play: Play) -> engine.Mechanic[Performed]:
        terms = self.terms(play)
        return engine.bind(mechanics.task, tasks.hand(play, terms), terms.total, terms.difficulty)

    def prepare(self, play: Play) -> bool:
        team.must_exist(play)
        return True

    def tell(self, play: Play, result: Performed) -> None:
        tasks.announce(play, self.terms(play), result)
        tasks.judge_task(play, self.terms(play), result, hidden=bool(play.hidden))

    def apply(self, play: Play, result: Performed) -> None:
        tasks.remember(play, self.terms(play), result)
        # The offer would tell a player that a hidden Difficulty was missed.
        if result.outcome == "failure" and not (play.hidden or play.secret) and play.who in play.party:
            play.offer("Lash, and try again", Lash, play.who)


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

    def heading(self, play: Play) -> str:
        return f"{play.pack.tree.name(self.skill)} Task" if self.skill else "Task"

    def terms(self, play: Play) -> Terms:
        skill = play.pack.tree.name(self.skill) if self.skill else ""
        if self.skill and play.pack.tree.is_shifting(self.skill):
            raise Refusal(f"'{skill}' is a Shifting skill.", "skill", "make it a Shifting Task")
        return Terms(
            skill=skill,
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
        if play.who not in team.team(play):
            raise Refusal(f"{play.actor.name} is not with the team; one of the team must hold its link.", "who")
        if holder := team.link_holder(play):
            raise Refusal(f"{play[holder].name} holds the link already, and has to drop it first.")
        here = play.world.here
        if not here.grey_epoch or play.world.at == world.NEXUS:
            return True
        if play.confirm(f"{here.name} is past the Grey Epoch, and its people may notice a link. Risk it?", "Link up"):
            return True
        play.say(f"No link: {here.name} is past the Grey Epoch, and its people might notice.", "link")
        return False

    def apply(self, play: Play, result: Performed) -> None:
        tasks.settle_link(play, result)
        super().apply(play, result)


class _ShiftingTask(engine.Roll[Shifted]):
    outcomes = {"success": "good", "deleted": "bad"}
    button = "Draw"

    stability: Annotated[
        int,
        Number("Stability before the Task", 1, FULL_STABILITY, gm=True, sheet=lambda play, _: play.actor.stability),
    ]

    def terms(self, play: Play) -> Terms:
        raise NotImplementedError

    def mechanic(self, play: Play) -> engine.Mechanic[Shifted]:
        terms = self.terms(play)
        return engine.bind(mechanics.shifting_task, tasks.hand(play, terms), terms.total, self.stability)

    def prepare(self, play: Play) -> bool:
        team.must_exist(play)
        return True

    def tell(self, play: Play, result: Shifted) -> None:
        tasks.announce(play, self.terms(play), result)
        tasks.judge_shifting(play, result)

    def apply(self, play: Play, result: Shifted) -> None:
        team.set_stability(play, result.stability)
        tasks.remember(play, self.terms(play), result)


class Shift(_ShiftingTask):
    """Use a Shifting skill. It works unless the Stability that it costs deletes you."""

    example = "--level 3 --modifier -6 --stability 100"
    target_number = "modifier"

    skill: Annotated[
        str | None, Pick("The skill to use, if not Shifting as a whole", shifting_skills, campaign=True)
    ] = None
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
            modifier=self.modifier,
            focus=tasks.focus(play),
            speciality=self.speciality,
        )


class Focus(_ShiftingTask):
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
            kind="shifting", skill="Focusing", level=self.level, modifier=-self.bonus, speciality=self.speciality
        )

    def apply(self, play: Play, result: Shifted) -> None:
        super().apply(play, result)
        if result.outcome == "success":
            play.world.focus[play.actor_id] = world.FocusBonus(bonus=self.bonus, opponent=play.who not in play.party)
            play.say(f"{play.actor.name} has +{self.bonus} on their next Task.", "focusing")


class Lash(_ShiftingTask):
    """Draw your last Task again, for a Shifting Task that gets harder each time. The odds are of surviving that."""

    example = "--level 3 --stability 80 --repeats 1"
    target_number = "repeats"

    repeats: Annotated[int, Number("How often this Task has been Lashed before", 0, LIMIT, gm=True, sheet=_lashes)] = 0
    level: Annotated[int, level_in(LASHING, SHIFTING)]
    speciality: Annotated[bool, speciality_in(LASHING, SHIFTING)] = True

    def heading(self, play: Play) -> str:
        return "Lashing"

    def terms(self, play: Play) -> Terms:
        return Terms(
            kind="shifting", skill="Lashing", level=self.level, modifier=-self.repeats, speciality=self.speciality
        )

    def prepare(self, play: Play) -> bool:
        team.must_exist(play)
        if not play.world.moment(play.actor_id):
            raise Refusal(f"{play.actor.name} has no Task to take back; draw one first.")
        return True

    def tell(self, play: Play, result: Shifted) -> None:
        tasks.announce(play, self.terms(play), result)
        tasks.judge_shifting(play, result, in_passing=play.who is not None)

    def apply(self, play: Play, result: Shifted) -> None:
        team.set_stability(play, result.stability)
        if result.outcome == "success" and (moment := play.world.moment(play.actor_id)):
            tasks.draw_again(play, moment)
