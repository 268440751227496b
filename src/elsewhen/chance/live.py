"""The driver for a real roll: system randomness, a seed, or the dice and cards on the table."""

import random
from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.chance.asking import Chance, Question, Request
from elsewhen.chance.cards import DECK
from elsewhen.refusal import Refusal, find, listing, quote
from elsewhen.report import SUIT_SIGNS, Cards, Dice, Line, Part

T = TypeVar("T")

_SUIT_LETTERS = str.maketrans({sign: letter for letter, sign in SUIT_SIGNS.items()})
_SYSTEM = random.SystemRandom()


class Script(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a roller brings along. Dice and cards that are `None` are left to chance."""

    dice: tuple[int, ...] | None = None
    cards: tuple[str, ...] | None = None
    answers: tuple[str, ...] = ()
    seed: int | None = None

    @classmethod
    def parse(
        cls, dice: str | None = None, cards: str | None = None, answers: str | None = None, seed: int | None = None
    ) -> "Script":
        """From lists as people type them: `6,3,2`, `ks 10h`, `advance,double`."""
        return cls(
            dice=None if dice is None else tuple(map(_face, _words(dice))),
            cards=None if cards is None else tuple(map(_card, _words(cards))),
            answers=tuple(_words(answers or "")),
            seed=seed,
        )

    def then(self, more: "Script") -> "Script":
        return Script(
            dice=self.dice if more.dice is None else (self.dice or ()) + more.dice,
            cards=self.cards if more.cards is None else (self.cards or ()) + more.cards,
            answers=self.answers + more.answers,
            seed=self.seed,
        )


class PastStep(Struct, frozen=True, array_like=True):
    """One throw, draw or answer that has happened, with what was asked for."""

    asked: str
    values: tuple[int | str, ...]
    question: str = ""
    """The text that was answered. An answer is never taken for that of another question."""


class Waiting(Exception):
    """The roll needs an answer (`choose`), or more typed-in `dice` or `cards`."""

    def __init__(self, wants: str, question: Question, sides: int = 0) -> None:
        self.wants, self.question, self.sides = wants, question, sides


class Live(Chance):
    """Answers a mechanic once, going through the `past` steps of an unfinished roll first.

    Where the script runs out, a roll that may `wait` raises `Waiting`. Otherwise a question takes its default
    and missing dice are refused. `shown` is the question that the script's first answer is meant for, and throws with
    a label in `by_chance` are never typed in.
    """

    def __init__(
        self,
        script: Script,
        past: Sequence[PastStep] = (),
        *,
        wait: bool = False,
        may_answer: Callable[[Question], bool] = lambda question: True,
        shown: Question | None = None,
        by_chance: Collection[str] = (),
    ) -> None:
        self._shown, self._by_chance = shown, by_chance
        self.parts: list[Part] = []
        self.steps: list[PastStep] = []
        self.path: list[Any] = []
        """The results of whole requests and questions, from which odds can go on."""
        self.seen: list[Any] = []
        """The steps of a request that is not finished."""
        self.typed = False
        """Whether any typed-in die or card has been used."""
        self._script, self._past, self._wait, self._may_answer = script, deque(past), wait, may_answer
        self._dice, self._cards, self._answers = deque(script.dice or ()), deque(script.cards or ()), [*script.answers]
        self._random = _SYSTEM if script.seed is None else random.Random(script.seed)

    def ask(self, request: Request[T]) -> T:
        return self._finished(request.throw(self))

    def choose(self, question: Question) -> str:
        return self._finished(self.answer(question))

    def note(self, text: str, rule: str | None = None) -> None:
        self.parts.append(Line(text, rule, to="all"))

    def set_aside(self, card: str) -> None:
        at, draw = [(at, part) for at, part in enumerate(self.parts) if isinstance(part, Cards)][-1]
        self.parts[at] = replace(draw, dropped=(*draw.dropped, str(card)))

    def dice(self, count: int, sides: int, label: str, *, low: int = 1, extra: bool = False) -> tuple[int, ...]:
        if not count:
            return ()
        die, legal = "dF" if low < 1 else f"d{sides}", range(low, low + sides)
        # Drawn even when unused, so that a seed gives the same roll however often it was interrupted.
        drawn = tuple(self._random.choices(legal, k=count))
        faces: tuple[int, ...] = self._recall(f"{count}{die}") or (
            drawn
            if self._script.dice is None or label in self._by_chance
            else self._typed_dice(count, die, legal, label, extra)
        )
        self._record(f"{count}{die}", faces)
        if extra:
            at, first = [(at, part) for at, part in enumerate(self.parts) if isinstance(part, Dice)][-1]
            self.parts[at] = replace(first, extra=first.extra + faces)
        else:
            self.parts.append(Dice(label, die, faces, to="all"))
        return faces

    def cards(self, count: int, deck: Sequence[str], label: str) -> tuple[str, ...]:
        drawn = tuple(map(str, self._random.sample(deck, count)))
        cards: tuple[str, ...] = self._recall(f"{count} cards") or (
            drawn if self._script.cards is None else self._typed_cards(count, deck, label)
        )
        self._record(f"{count} cards", cards)
        self.parts.append(Cards(label, cards, to="all"))
        return cards

    def answer(self, question: Question) -> str:
        asked = "/".join(question.answers)
        answer: str
        self._forget_outdated(question)
        if recalled := self._recall(asked):
            answer = recalled[0]
        elif self._answers and self._may_answer(question) and self._was_shown(question):
            answer, self._shown = _answer(self._answers.pop(0), question), None
        elif self._wait or (self._answers and self._shown):
            self._answers.clear()
            raise Waiting("choose", question)
        else:
            answer = question.default
        self.steps.append(PastStep(asked, (answer,), question.text))
        self.seen.append(answer)
        return answer

    @property
    def rest(self) -> Script:
        """What has not been used of the script."""
        return Script(
            dice=None if self._script.dice is None else tuple(self._dice),
            cards=None if self._script.cards is None else tuple(self._cards),
            answers=tuple(self._answers),
            seed=self._script.seed,
        )

    def finish(self) -> None:
        """Refuse whatever was brought along and not used."""
        if self._past:
            raise _changed()
        for name, spare in (("dice", self._dice), ("cards", self._cards), ("choose", self._answers)):
            if spare:
                what = "answers" if name == "choose" else name
                raise Refusal(
                    f"There are too many {what}: leave out the last {listing(map(quote, spare), 'and')}.", name
                )

    def _finished(self, value: T) -> T:
        self.path.append(value)
        self.seen.clear()
        return value

    def _was_shown(self, question: Question) -> bool:
        """Its stakes do not count, since a stored question may have none."""
        return self._shown is None or replace(self._shown, stakes=question.stakes) == question

    def _forget_outdated(self, question: Question) -> None:
        """If an earlier question now reads differently, start asking again. Once dice are thrown it is too late."""
        if self._past and self._past[0].question not in ("", question.text):
            if not all(step.question for step in (*self.steps, *self._past)):
                raise _changed()
            self._past.clear()
            self._answers.clear()

    def _recall(self, asked: str) -> tuple[Any, ...]:
        if not self._past:
            return ()
        step = self._past.popleft()
        if step.asked != asked:
            raise _changed()
        return step.values

    def _record(self, asked: str, values: tuple[int, ...] | tuple[str, ...]) -> None:
        self.steps.append(PastStep(asked, values))
        self.seen.append(values)

    def _typed_dice(self, count: int, die: str, legal: range, label: str, extra: bool) -> tuple[int, ...]:
        purpose = f"{label}{' (extra)' if extra else ''}".strip()
        for face, _ in zip(self._dice, range(count), strict=False):
            if face not in legal:
                raise Refusal(f"The {die} for {purpose} has no {quote(face)}; give {legal[0]} to {legal[-1]}.", "dice")
        return self._take(
            self._dice, count, "dice", f"{count - len(self._dice)}{die} for {purpose}", len(legal) * (legal[0] == 1)
        )

    def _typed_cards(self, count: int, deck: Sequence[str], label: str) -> tuple[str, ...]:
        left = set(deck)
        for card, _ in zip(self._cards, range(count), strict=False):
            if card not in left:
                raise Refusal(f"The card {quote(card)} has been drawn already; give one that is in the deck.", "cards")
            left.remove(card)
        short = count - len(self._cards)
        return self._take(self._cards, count, "cards", f"{short} card{'s' * (short > 1)} for {label}")

    def _take(self, typed: deque[T], count: int, wants: str, missing: str, sides: int = 0) -> tuple[T, ...]:
        if len(typed) >= count:
            self.typed = True
            return tuple(typed.popleft() for _ in range(count))
        if self._wait:
            raise Waiting(wants, Question(f"{'Roll' if wants == 'dice' else 'Draw'} {missing}", {}), sides)
        raise Refusal(f"There are too few {wants}.", wants, f"add {missing}")


def seeded(seed: int) -> Chance:
    """Repeatable dice for running a rule outside an action, as a builder's step does. Questions take their default."""
    return Live(Script(seed=seed))


def _changed() -> Refusal:
    return Refusal("Things have changed since this roll began, and it needs other dice; the GM can drop it.")


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _face(word: str) -> int:
    try:
        return int(word.replace("−", "-"))
    except ValueError:
        raise Refusal(f"{quote(word)} is not a face of a die; give numbers, such as 6,3,2.", "dice") from None


def _card(word: str) -> str:
    card = word.upper().translate(_SUIT_LETTERS)
    if card not in DECK:
        hint = "give a rank (A, 2 to 10, J, Q, K) and a suit (S, H, D, C), such as KS or 10H"
        raise Refusal(f"There is no card {quote(word)}; {hint}.", "cards")
    return card


def _answer(word: str, question: Question) -> str:
    try:
        return find(word, {answer: answer for answer in question.answers}, "answer")
    except Refusal as refusal:
        raise refusal.about(field="choose") from None
