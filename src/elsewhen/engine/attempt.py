"""Running an action until it is done or has to wait."""

from typing import Any

from msgspec import Struct

from elsewhen.chance import Question
from elsewhen.chance.live import Waiting
from elsewhen.engine.actions import Action, Result, Roll
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.probability import chance_from, glance
from elsewhen.report import Prospect


class Done(Struct, frozen=True):
    result: Result | None = None
    chance: float | None = None
    """The chance of success that the roll had."""


class Asked(Struct, frozen=True):
    wants: str
    """`choose`, `dice` or `cards`."""
    question: Question
    chances: dict[str, float] = {}
    """The chance of success that each answer leaves."""


def attempt(action: Action, play: AnyPlay) -> Done | Asked:
    """The report so far is in `play.chance.parts`. After `Asked`, the draft is half done and must be thrown away."""
    try:
        if not isinstance(action, Roll):
            action.perform(play)
        elif play.who is None or action.prepare(play):
            return _roll(action, play)
    except Waiting as waiting:
        return Asked(waiting.wants, waiting.question)
    return Done()


def _roll(roll: Roll[Any], play: AnyPlay) -> Done | Asked:
    live, mechanic = play.chance, roll.mechanic(play)
    start, odds = len(live.path), glance(roll, mechanic)
    if odds and odds.chance is not None:
        live.parts.insert(0, Prospect(odds.chance))
    try:
        result = mechanic(live)
    except Waiting as waiting:
        path, chances = live.path[start:], {}
        for answer in waiting.question.answers:
            onward = (path, [*live.seen, answer]) if live.seen else ([*path, answer], [])
            if (chance := chance_from(roll, mechanic, *onward)) is None:
                return Asked(waiting.wants, waiting.question)
            chances[answer] = chance
        return Asked(waiting.wants, waiting.question, chances)
    roll.tell(play, result)
    if play.who:
        roll.apply(play, result)
    return Done(result, odds.chance if odds else None)
