"""The interface through which a mechanic (a rule written as a function) gets dice, cards and players' answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Generic, Protocol, Self, TypeAlias, TypeVar

from msgspec import Struct

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
S = TypeVar("S", bound=Hashable)
E = TypeVar("E", bound=Hashable)

Seen: TypeAlias = Sequence[tuple[int, ...] | tuple[str, ...] | str]
"""The throws and answers that an unfinished request has had so far."""


class Question(Struct, frozen=True, omit_defaults=True):
    """A choice in the middle of an action. `answers` maps each answer to its label, the default first."""

    text: str
    answers: Mapping[str, str]
    owner: str | None = None
    """The id of the character whose player decides, `"gm"`, or nothing for whoever is acting."""
    stakes: str = ""
    """What can be won or lost by the answer, where the text does not say."""

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def default(self) -> str:
        return next(iter(self.answers))


class Spread(Struct, Generic[T_co], frozen=True):
    """Every value that something can have, each with a whole weight out of `total`."""

    weights: Sequence[tuple[T_co, int]]
    total: int
    error: float = 0
    """A bound on what was cut off from any chance. Zero means exact."""


class Source(Protocol):
    """Where real faces, cards and answers come from."""

    def dice(self, count: int, sides: int, label: str, *, low: int = 1, extra: bool = False) -> tuple[int, ...]: ...
    def cards(self, count: int, deck: Sequence[str], label: str) -> tuple[str, ...]: ...
    def answer(self, question: Question) -> str: ...


class Request(Protocol[T_co]):
    """Something random, which can both be thrown and list its possibilities. It is a frozen value."""

    def throw(self, source: Source) -> T_co: ...
    def spread(self, seen: Seen) -> Spread[T_co]: ...


class Die(Struct, frozen=True):
    sides: int
    label: str

    def throw(self, source: Source) -> int:
        return source.dice(1, self.sides, self.label)[0]

    def spread(self, seen: Seen) -> Spread[int]:
        return Spread([(face, 1) for face in range(1, self.sides + 1)], self.sides)


class Stop(Struct, Generic[E], frozen=True):
    """Returned by a repeating step that is done, with only what the rest of the mechanic needs."""

    value: E


class Gamble(Hashable, Protocol[T_co]):
    """A roll that a player can try to improve, in `Chance.push`. It is a small, frozen value."""

    @property
    def standing(self) -> T_co:
        """What the rest of the mechanic needs, if the player stands now."""

    def question(self, tries: int) -> Question:
        """The default answer stands, and any other names a move. Only the wording may depend on the tries left."""

    def move(self, chance: "Chance", answer: str) -> tuple[Self, int]:
        """The roll after a move, and how many setbacks the move brought."""


class Stood(Struct, Generic[E], frozen=True):
    """How a `Chance.push` ended."""

    standing: E
    tries: int
    """How many are left."""
    setbacks: int


class Pushing(Struct, Generic[E], frozen=True):
    """The state of a `Chance.push`."""

    gamble: Gamble[E]
    tries: int
    spent: int = 0
    setbacks: int = 0


def push_once(chance: "Chance", state: Pushing[E]) -> Pushing[E] | Stop[Stood[E]]:
    """Spend one try on a move, or stand."""
    if state.tries:
        question = state.gamble.question(state.tries)
        if (answer := chance.choose(question)) != question.default:
            gamble, setbacks = state.gamble.move(chance, answer)
            return Pushing(gamble, state.tries - 1, state.spent + 1, state.setbacks + setbacks)
    return Stop(Stood(state.gamble.standing, state.tries, state.setbacks))


class Chance(ABC):
    """A mechanic's only source of randomness and of players' choices."""

    @abstractmethod
    def ask(self, request: Request[T]) -> T:
        """A pool, a contest or a draw of cards."""

    @abstractmethod
    def choose(self, question: Question) -> str:
        """A player's answer."""

    def roll(self, sides: int, label: str) -> int:
        """One plain die."""
        return self.ask(Die(sides, label))

    def repeat(self, step: Callable[["Chance", S], S | Stop[E]], state: S, then: Callable[["Chance", E], T]) -> T:
        """Take `step` until it stops, and finish with `then`. A mechanic must return this call's result as it is.

        Odds merge the paths that reach the same state, so states are small and frozen, and `then` is a function or
        a frozen value that compares equal whenever it would finish alike.
        """
        after = step(self, state)
        while not isinstance(after, Stop):
            after = step(self, after)
        return then(self, after.value)

    def push(self, gamble: Gamble[E], tries: int, then: Callable[["Chance", Stood[E]], T]) -> T:
        """A `repeat` in which the player pushes their luck, with one move for each try, until they stand.

        Tries and setbacks are only costs: `then` may report them, but they must not change how a policy scores its
        result. Among moves that score alike, best play takes the fewest setbacks, and then spends the fewest tries.
        """
        return self.repeat(push_once, Pushing(gamble, tries), then)

    def note(self, text: str, rule: str | None = None) -> None:  # noqa: B027
        """Add a line to the roll's report. Ignored when working out odds."""

    def set_aside(self, card: str) -> None:  # noqa: B027
        """Show a card of the last draw as not counting. Ignored when working out odds."""
