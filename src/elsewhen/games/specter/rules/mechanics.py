"""An action, from the Means to the Disaster."""

from functools import cache, lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct

from elsewhen.chance import Chance, Question, Stood
from elsewhen.engine import Result
from elsewhen.games.specter.rules.arrow import (
    FLAT,
    GETTING_BY,
    SIDES,
    SIZE_UP,
    Block,
    Clamped,
    MinusDice,
    PlusDie,
    Step,
    boosted,
    lowered,
    spelled,
    step_reached,
)
from elsewhen.games.specter.rules.rulings import Rulings

Situation: TypeAlias = Literal["solid", "risky", "futile"]

SUCCESSES = ("success", "fouled-success")
FAILURES = ("failure", "disaster", "futile")

EXCEED = Question(
    "It is Futile. Spend a Clutch to Exceed?",
    {"stand": "Stand: it fails", "exceed": "Exceed: make it Risky"},
    stakes="Exceeding gets you a roll, against a Block. If that fails, it may be a Disaster.",
)
REACH_C = Question(
    "More than 9 stands. Pay a Clutch to reach step C?",
    {"stand": "Stand at IV", "pay": "Pay for C"},
    stakes="Step C is the best that an action can do. The Clutch is gone until the GM awards another.",
)


class Attempt(Struct, frozen=True, kw_only=True):
    """All that is settled before the dice."""

    die: PlusDie = "d6"
    situation: Situation = "solid"
    difficulty: int = GETTING_BY
    blocks: tuple[Block, ...] = ()
    sink: int = 0
    gold: tuple[int, ...] = ()
    boosts_on_die: int = 0
    boosts_on_block: int = 0
    clutches: int = 0


class Acted(Result, frozen=True):
    effort: int = 0
    block: int = 0
    net: int = 0
    """The Effort that stands."""
    foul: bool = False
    snags: int = 0
    clutches: int = 0
    """How many were spent."""
    step: Step | None = None


def situation_for(means: int, risky: bool) -> Situation:
    """With one Means, whether it is `risky` is the GM's call."""
    if means < 1:
        return "futile"
    return "risky" if risky and means == 1 else "solid"


@lru_cache(256)
def gold_bonus(gold: tuple[int, ...]) -> int:
    """The best Gold in full, and one more for each of 1, 4 and 6 that the others together reach."""
    highest = max(gold, default=0)
    rest = sum(gold) - highest
    return highest + sum(rest >= least for least in (1, 4, 6))


def blocks_faced(attempt: Attempt) -> tuple[Block, ...]:
    """The Blocks before Boosts. Risky always has one, and a Futile action is only ever rolled as Risky."""
    return attempt.blocks or (() if attempt.situation == "solid" else (FLAT,))


def act(chance: Chance, rulings: Rulings, attempt: Attempt) -> Acted:
    clutches = attempt.clutches
    if attempt.situation == "futile":
        if not clutches or chance.choose(EXCEED) == "stand":
            return Acted("futile")
        clutches -= 1
        chance.note("↻ Exceed: the Futile becomes Risky.", "clutch")

    die = boosted(attempt.die, attempt.boosts_on_die)
    if attempt.boosts_on_die:
        chance.note(f"↑ Boost the die: {attempt.die} → {die}.", "boost")
    face = chance.roll(SIDES[die], "Effort")
    block = roll_block(chance, rulings, attempt)
    return chance.push(Running(face, face, SIDES[die]), clutches, Ending(rulings, attempt, die, block))


def roll_block(chance: Chance, rulings: Rulings, attempt: Attempt) -> int:
    """Blocks add up. They may be hidden until the plus die is thrown, so nothing speaks of them sooner."""
    faced = blocks_faced(attempt)
    blocks = lowered(faced, attempt.boosts_on_block)
    if attempt.boosts_on_block:
        change = f"{spelled(faced)} → {spelled(blocks)}" if faced else "there is none to lower"
        chance.note(f"↑ Boost the Block: {change}.", "boost")
    rolled = chance.ask(MinusDice(tuple(SIDES[block] for block in blocks if block != FLAT)))
    flat = 2 * blocks.count(FLAT)
    sink = attempt.sink if rulings.sink_blocks == "on" else 0
    if flat or sink:
        shares = ((rolled, "rolled"), (flat, "flat"), (sink, "from the Sink"))
        chance.note("Block: " + " + ".join(f"{n} {what}" for n, what in shares if n), "block")
    return rolled + flat + sink


class Running(Struct, frozen=True, cache_hash=True):
    """A roll that Clutches can still change. Each move costs a Clutch, and its setback is a Snag."""

    result: int
    last: int
    """The last face that counted."""
    sides: int

    @property
    def standing(self) -> int:
        return self.result

    def question(self, clutches: int) -> Question:
        answers = {
            "stand": f"Stand on {self.result}",
            "exploit": f"Exploit: a d{SIZE_UP[self.sides]} replaces it if higher",
            "advance": f"Advance: a d{self.sides} adds to it if {self.last} or under",
        }
        stakes = (
            "Your result cannot fall. The Clutch is gone either way, and a lower Exploit is a Snag: trouble later. "
            f"If an Advance comes up higher, you may still add {self.last} for a Snag."
        )
        return Question(f"The result is {self.result}. Spend a Clutch? ({clutches} in hand)", answers, stakes=stakes)

    def move(self, chance: Chance, answer: str) -> tuple["Running", bool]:
        return exploit(chance, self) if answer == "exploit" else advance(chance, self)


def exploit(chance: Chance, roll: Running) -> tuple[Running, bool]:
    """Roll a size up. Higher replaces the result, lower is a Snag, and the die stays the larger size."""
    sides = SIZE_UP[roll.sides]
    face = chance.ask(Clamped(sides, "↻ Exploit", lowest=roll.result - 1))
    if face > roll.result:
        chance.note(f"Higher than {roll.result}: the result is now {face}.", "clutch")
        return Running(face, face, sides), False
    snag = face < roll.result
    chance.note(f"Lower than {roll.result}: a Snag." if snag else "The same: nothing changes.", "clutch")
    return Running(roll.result, roll.last, sides), snag


def advance(chance: Chance, roll: Running) -> tuple[Running, bool]:
    """Roll the same size. At or under the last face it is added; over it, the last face can count again for a Snag."""
    face = chance.ask(Clamped(roll.sides, "↻ Advance", highest=roll.last + 1))
    if face <= roll.last:
        chance.note(f"No higher than {roll.last}, so it adds: the result is now {roll.result + face}.", "clutch")
        return Running(roll.result + face, face, roll.sides), False
    if chance.choose(_double_question(roll.result, roll.last)) == "double":
        chance.note(f"The {roll.last} is doubled, for a Snag: the result is now {roll.result + roll.last}.", "clutch")
        return Running(roll.result + roll.last, roll.last, roll.sides), True
    chance.note(f"The Advance falls short: the result stays {roll.result}.", "clutch")
    return roll, False


class Ending(Struct, frozen=True, cache_hash=True):
    """All that comes after the Clutches: Gold, the Block, the Thresholds and any Disaster."""

    rulings: Rulings
    attempt: Attempt
    die: PlusDie
    block: int

    def __call__(self, chance: Chance, stood: Stood[int]) -> Acted:
        effort, clutches, snags = self._effort(chance, stood.standing), stood.tries, stood.setbacks
        foul = self.block > effort
        net = effort if foul else effort - self.block
        if foul:
            chance.note(f"Block {self.block} is over Effort {effort}: a Foul.", "block")
        elif self.block:
            chance.note(f"Effort {effort} − Block {self.block} = {net}.", "block")

        step, spent = step_reached(net), self.attempt.clutches - clutches
        if step and foul and (self.rulings.foul == "fails" or chance.choose(_foul_question(effort)) == "fail"):
            step = None
        if step == "IV" and clutches and chance.choose(REACH_C) == "pay":
            step, spent = "C", spent + 1

        if step is None:
            risky = self.attempt.situation != "solid"
            outcome = "disaster" if risky and chance.ask(Clamped(6, "GM", net, net + 1)) > net else "failure"
        elif net <= self.attempt.difficulty:
            outcome = "got-by"
        else:
            outcome = "fouled-success" if foul else "success"
        return Acted(outcome, effort, self.block, net, foul, snags, spent, step)

    def _effort(self, chance: Chance, result: int) -> int:
        """Gold can at most double the result. The +1 of d12+1 comes last."""
        bonus = gold_bonus(self.attempt.gold)
        effort = result + min(bonus, result)
        if bonus:
            adds = f"adds {bonus}" if bonus <= result else f"of {bonus} can only double the {result}"
            chance.note(f"Gold {adds}, making {effort}.", "gold")
        if self.die == "d12+1":
            effort += 1
            chance.note(f"The d12+1 adds its 1, making {effort}.", "arrow")
        return effort


def best_play(result: Acted) -> tuple[bool, ...]:
    """What a player wants, in order: success, clean success, no Disaster, no failure.

    After those come few Snags and then Clutches in hand, as the costs of `Chance.push`.
    """
    outcome = result.outcome
    return outcome in SUCCESSES, outcome == "success", outcome != "disaster", outcome != "failure"


@cache
def _double_question(result: int, last: int) -> Question:
    answers = {"keep": f"Keep {result}", "double": f"Double: {result + last}, and a Snag"}
    stakes = "The Clutch is spent already. A Snag is trouble later, usually a Block on another roll."
    return Question(f"The Advance came up higher than {last}. Double?", answers, stakes=stakes)


@cache
def _foul_question(effort: int) -> Question:
    answers = {"keep": f"Keep Effort {effort}, with a complication", "fail": "Fail instead"}
    stakes = "Keep it, and no Block comes off, but something goes wrong. A Risky failure can be a Disaster."
    return Question("A Foul. Keep the Effort?", answers, stakes=stakes)
