"""What can be done at a table: bookkeeping and rolls."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct

from elsewhen.chance.odds import Policy
from elsewhen.engine.fields import Given, Number
from elsewhen.engine.forms import Form
from elsewhen.engine.mechanic import Mechanic, Result
from elsewhen.refusal import Give
from elsewhen.report import Tone

T = TypeVar("T", bound=Result)

FactorKind: TypeAlias = Literal["helps", "hinders", "possible"]


class Factor(Struct, frozen=True):
    """Something that bears on a roll's chance, or that could."""

    kind: FactorKind
    label: str
    values: Mapping[str, Any]
    """The parameters that would differ without it or, if it is only `possible`, with it."""
    instead: str = "without it"
    """Those values in words, to follow the chance that they give."""


class Action(Form):
    """A piece of bookkeeping. The class's name is its command, and its docstring is its help."""

    example: ClassVar[str] = ""
    """Arguments that show it in use, for `--help`."""
    role: ClassVar[Literal["character", "gm", "anyone"]] = "character"
    """Whose action it is. The GM can also act for any character."""
    button: ClassVar[str] = ""
    """What the button that does it says, where its name alone would not do: `Move the clock` for `clock`."""
    while_down: ClassVar[bool] = False
    """Whether a character with a `condition`, such as being unconscious, may do it without the GM's word."""
    gm_dice: ClassVar[Collection[str]] = ()
    """The labels of the dice that the opposition or the GM throws. A player with real dice is not asked for them."""
    brings_on: ClassVar[bool] = False
    """Whether the players hear of it although it names someone off stage. Its lines then say who may read them."""

    @classmethod
    def redirect(cls, given: Given, play: Any) -> "type[Action]":
        """The action to do instead, when the given values make it another that takes the same parameters."""
        return cls

    @classmethod
    def narrow(cls, given: Given, play: Any) -> Mapping[str, Collection[str]]:
        """For a form: the options of some parameters that still fit the given values. With none, the field goes."""
        return {}

    @classmethod
    def at_stake(cls, play: Any) -> str:
        """For the form of a character's action: what it will cost them, or may."""
        return ""

    def holds_secret(self, play: Any) -> bool:
        """Whether it depends on a secret that none of its parameters shows. Players then get no odds or outcome."""
        return False

    def listeners(self, play: Any) -> Collection[str] | None:
        """The characters whose players may read of it, besides the GM and whoever does it. None is everyone.

        Those who are named read it even if it is done in secret, as with a whisper.
        """
        return None

    def speaker(self, play: Any) -> str:
        """The name to log it under, if that is neither the acting character's nor that of whoever asked."""
        return ""

    def stale(self, play: Any) -> bool:
        """Whether a follow-up that offers this has lost its point, so that its button should go."""
        return False

    def perform(self, play: Any) -> None:
        """Change the draft and say what happened. Raise `Refusal` to change nothing.

        After a question this runs again from the top, with the same dice.
        """
        raise NotImplementedError


class Roll(Action, Generic[T]):
    """An action around a mechanic. It has odds, and works without a campaign too."""

    outcomes: ClassVar[Mapping[str, Tone]]
    """Every outcome, best first. A roll that can come out `plain` has nothing to beat, so no chance of success."""
    successes: ClassVar[Sequence[str]] = ("success",)
    success_first: ClassVar[bool] = False
    """Whether `best_play` wants success before all else. The chance alone is then much quicker to find."""
    no_best_play: ClassVar[Give | None] = None
    """How to ask for odds without best play, which a refusal suggests when best play takes too long."""
    button = "Roll"
    target_number: ClassVar[str | None] = None
    """The parameter that the GM tunes to make it harder, such as `difficulty`."""
    stakes: ClassVar[Mapping[str, str]] = {}
    """Numeric facts of the result, with labels, whose means help to choose between the answers to a question."""
    price_fact: ClassVar[str | None] = None
    """The numeric fact that a success costs, for a roll that seldom fails. Its odds are then shown by cost."""

    def mechanic(self, play: Any) -> Mechanic[T]:
        """The rule to run, made with `bind`. It changes nothing."""
        raise NotImplementedError

    def best_play(self) -> Policy[T] | None:
        """How odds play the choices in mid-roll. With none, each takes its default."""
        return None

    def factors(self, play: Any) -> Iterable[Factor]:
        """What explains its chance: by default, its `target_number` and the numbers that come from the sheet."""
        for name, parameter in self.parameters().items():
            field, value = parameter.field, getattr(self, name)
            if not isinstance(field, Number) or value is None:
                continue
            if name == self.target_number and value > field.low:
                yield Factor("hinders", f"{parameter.label} {value}", {name: value - 1}, f"at {value - 1}")
            elif field.sheet:
                if value > field.low:
                    yield Factor("helps", f"{parameter.label} {value}", {name: field.low}, f"at {field.low}")
                if value < field.high:
                    yield Factor("possible", f"One more {parameter.label}", {name: value + 1})

    def heading(self, play: Any) -> str:
        """What is being tried, in words that anyone may read."""
        return self.title()

    def prepare(self, play: Any) -> bool:
        """Warn or ask for consent before the dice, when a character rolls. Return whether to go on."""
        return True

    def tell(self, play: Any, result: T) -> None:
        """Show the working and the verdict. The dice and cards are in the report already.

        Unlike `apply` it runs for every roll, so it also keeps what is not a character's, such as a discard pile.
        """
        play.verdict(result.outcome.replace("-", " ").capitalize(), self.outcomes[result.outcome])

    def apply(self, play: Any, result: T) -> None:
        """Do the bookkeeping, when a character rolls."""

    def wave(self, play: Any, likeliest: T | None, *, success: bool) -> None:
        """Do the bookkeeping when the GM waves a called roll through, after `prepare`.

        `likeliest` is the most likely result that succeeds, or fails, as the GM said. There may be no such result.
        """
        if likeliest:
            self.apply(play, likeliest)
