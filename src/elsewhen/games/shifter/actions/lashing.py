"""Lashing: a Shifting Task that buys a second try at the last Task."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Number, Option, Pick, Refusal
from elsewhen.games.shifter.actions.parameters import (
    LIMIT,
    level_in,
    speciality_in,
)
from elsewhen.games.shifter.actions.shifting import ShiftingTask
from elsewhen.games.shifter.rules import mechanics, tasks, team
from elsewhen.games.shifter.rules.mechanics import Lashed, Redraw, Shifted
from elsewhen.games.shifter.rules.tree import LASHING, SHIFTING
from elsewhen.games.shifter.rules.world import KNOWERS, Moment, Play, Terms


def _last_tasks(play: Play) -> dict[str, Option]:
    """The actor's last Task. After one in secret, the table and the GM each have their own idea of which that is."""
    keys = (play.world.last_task(play.who or "", knower) for knower in KNOWERS)
    moments = {key: play.world.moments[key] for key in keys if key}
    return {
        key: Option(each.terms.skill or "The last Task", "the Task to draw again", secret=each.known_to != "table")
        for key, each in moments.items()
    }


class Lash(ShiftingTask[Lashed]):
    """Draw your last Task again, for a Shifting Task that gets harder each time. The odds cover both draws."""

    example = "--level 3 --stability 80 --repeats 1"
    outcomes = {"success": "good", "failure": "bad", "deleted": "bad"}
    stakes = {"loss": "Cost of Lashing", "final_stability": "Stability left"}
    target_number = "repeats"

    task: Annotated[str | None, Pick("The Task to draw again: your last", _last_tasks, campaign=True, own=True)] = None
    repeats: Annotated[
        int | None, Number("How often this Task has been Lashed before", 0, LIMIT, gm=True, folded=True)
    ] = None
    level: Annotated[int, level_in(LASHING, SHIFTING)]
    speciality: Annotated[bool, speciality_in(LASHING, SHIFTING)] = True

    def _key(self, play: Play) -> str | None:
        return self.task or play.world.last_task(play.who or "", "gm" if play.gm and play.secret else "player")

    def _moment(self, play: Play) -> Moment | None:
        return play.world.moments.get(self._key(play) or "")

    def heading(self, play: Play) -> str:
        return "Lashing"

    def holds_secret(self, play: Play) -> bool:
        moment = self._moment(play)
        return bool(moment and moment.hidden)

    def stale(self, play: Play) -> bool:
        return play.actor.deleted

    def terms(self, play: Play) -> Terms:
        moment = self._moment(play)
        repeats = moment.lashes if moment and self.repeats is None else self.repeats
        return Terms(kind="shifting", skill="Lashing", level=self.level, difficulty=repeats, speciality=self.speciality)

    def mechanic(self, play: Play) -> engine.Mechanic[Lashed]:
        terms, moment = self.terms(play), self._moment(play)
        again = _redraw(moment) if moment else None
        return engine.bind(mechanics.lash, tasks.hand(play, terms), terms.total, self.stability, again)

    def prepare(self, play: Play) -> bool:
        team.must_exist(play)
        if self.holds_secret(play.began):
            # It stays hidden even if the Task has gone while the cards waited.
            play.hidden |= {"difficulty"}
        last = play.world.last_task(play.actor_id, "gm" if play.gm else "player")
        if last is None:
            raise Refusal(f"{play.actor.name} has no Task to take back; draw one first.")
        if last != self._key(play) or (play.world.moments[last].known_to != "table" and not play.secret):
            raise Refusal(
                f"{play.actor.name}'s last Task was drawn in secret, and only the last can be Lashed.",
                None,
                "Lash that one, in secret too",
            )
        return True

    def tell(self, play: Play, result: Lashed) -> None:
        moment, redraw = self._moment(play.began), result.redraw
        tasks.announce(play, self.terms(play.began), result)
        tasks.judge_shifting(play, result, in_passing=redraw is not None)
        if moment is None or redraw is None:
            return
        refund = f" The {moment.loss} Stability that it cost comes back." if moment.loss else ""
        again = f"The moment comes round again: {moment.terms.skill or 'the last Task'}.{refund}"
        play.say(again, "lashing", to="all", about=play.who)
        tasks.announce(play, moment.terms, redraw)
        if isinstance(redraw, Shifted):
            tasks.judge_shifting(play, redraw)
        else:
            tasks.judge_task(play, moment.terms, redraw, hidden=moment.hidden)

    def apply(self, play: Play, result: Lashed) -> None:
        moment, redraw = self._moment(play.began), result.redraw
        self.pay(play, result.final_stability)
        if moment is None or redraw is None or play.actor.deleted:
            return
        if moment.terms.kind == "link":
            tasks.settle_link(play, success=redraw.outcome == "success")
        loss = redraw.loss if isinstance(redraw, Shifted) else 0
        key = tasks.remember(play, moment.terms, loss, hidden=moment.hidden, lashes=moment.lashes + 1)
        if result.outcome == "failure":
            offer_lash(play, key)


def _redraw(moment: Moment) -> Redraw:
    terms = moment.terms
    return Redraw(
        speciality=terms.speciality,
        level=terms.total,
        difficulty=terms.difficulty,
        shifting=terms.kind == "shifting",
        loss=moment.loss,
    )


def offer_lash(play: Play, task: str) -> None:
    """After a failure, unless the offer would give away that a hidden Difficulty was missed."""
    if not play.world.moments[task].hidden and play.who in play.party:
        play.offer("Lash, and try again", Lash, play.who, {"task": task})
