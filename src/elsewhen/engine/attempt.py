"""Running an action until it is done or has to wait."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from elsewhen.chance import Question
from elsewhen.chance.live import Waiting
from elsewhen.chance.odds import Midway
from elsewhen.engine.actions import Action, Roll
from elsewhen.engine.mechanic import Mechanic, Result
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.probability import Odds, chance_of, chances_by_answer, odds_by_answer, only_costs
from elsewhen.report import Prospect, percent


class Finished(Struct, frozen=True):
    result: Result | None = None
    chance: float | None = None
    """The chance of success that the roll had."""
    answers: int = 0
    """How many questions were answered during a roll whose chance assumes best play."""


class Asked(Struct, frozen=True):
    wants: str
    """`choose`, `dice` or `cards`."""
    question: Question
    sides: int = 0
    chances: dict[str, float] = {}
    """The chance of success that each answer leaves."""
    details: dict[str, str] = {}
    """What else differs between the answers, in words."""


def attempt(action: Action, play: AnyPlay) -> Finished | Asked:
    """The report so far is in `play.chance.parts`. After `Asked`, the draft is half done and must be thrown away."""
    try:
        if not isinstance(action, Roll):
            action.perform(play)
        elif play.who is None or action.prepare(play):
            return _roll(action, play)
    except Waiting as waiting:
        return Asked(waiting.wants, waiting.question, waiting.sides)
    return Finished()


def _roll(roll: Roll[Any], play: AnyPlay) -> Finished | Asked:
    live, mechanic = play.chance, roll.mechanic(play.began)
    start, first_step, chance = len(live.path), len(live.steps), chance_of(roll, mechanic)
    if chance is not None and not only_costs(roll, chance):
        live.parts.insert(0, Prospect(chance))
    try:
        result = mechanic(live)
    except Waiting as waiting:
        advice = _advice(roll, mechanic, waiting.question, (live.path[start:], live.seen))
        return Asked(waiting.wants, waiting.question, waiting.sides, *advice)
    assumes_best_play = chance is not None and roll.best_play()
    answers = sum("/" in step.asked for step in live.steps[first_step:]) if assumes_best_play else 0
    roll.tell(play, result)
    if play.who:
        roll.apply(play, result)
    return Finished(result, chance, answers)


def _advice(
    roll: Roll[Any], mechanic: Mechanic[Any], question: Question, so_far: Midway
) -> tuple[dict[str, float], dict[str, str]]:
    """The chance of success that each answer leaves, and what else differs between them."""
    if not question.answers:
        return {}, {}
    path, seen = so_far
    answers = {answer: (path, [*seen, answer]) if seen else ([*path, answer], []) for answer in question.answers}
    if not (onward := odds_by_answer(roll, mechanic, answers)):
        return chances_by_answer(roll, mechanic, answers), {}
    chances = {answer: odds.chance for answer, odds in onward.items() if odds.chance is not None}
    return (chances, _details(roll, onward)) if len(chances) == len(answers) else ({}, {})


def _details(roll: Roll[Any], onward: Mapping[str, Odds]) -> dict[str, str]:
    """For each answer, the outcomes and stakes in which it differs from another, beyond its chance of success."""
    rows: dict[str, list[str]] = {}
    for outcome in roll.outcomes:
        # Only one outcome on its side of success says no more than the chance does.
        side = {
            o for odds in onward.values() for o in odds.odds if (o in roll.successes) == (outcome in roll.successes)
        }
        if len(side) > 1 and outcome != next(iter(roll.outcomes)):
            chances = [odds.odds.get(outcome, 0) for odds in onward.values()]
            rows[outcome.replace("-", " ").capitalize()] = [percent(chance) if chance else "" for chance in chances]
    for fact, label in roll.stakes.items():
        means = [round(odds.means.get(fact, 0), 1) for odds in onward.values()]
        rows[label] = [f"{'about ' * (mean % 1 > 0)}{mean:g}" if mean else "" for mean in means]
    differing = {label: row for label, row in rows.items() if len(set(row)) > 1}
    details = {
        answer: ", ".join(f"{label} {row[at]}" for label, row in differing.items() if row[at])
        for at, answer in enumerate(onward)
    }
    return {answer: text for answer, text in details.items() if text}
