"""The Python front end."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from elsewhen.table import (
    ActionRequest,
    Live,
    Odds,
    Prompt,
    Refusal,
    RolledExpression,
    Script,
    find_game,
    game_names,
    parse,
    quote,
    report_text,
)

if TYPE_CHECKING:
    from elsewhen.table import Distribution, StandaloneTable

SEED_TYPES: tuple[type, ...] = (int, float, str, bytes, bytearray, type(None))
"""What `random.Random` accepts."""


class Rolled(Struct, frozen=True, kw_only=True):
    """How a game's roll turned out."""

    outcome: str
    facts: Mapping[str, Any]
    chance: float | None
    """The chance of success that it had, if it had something to beat."""
    text: str


class Total:
    """How an expression's dice fell."""

    def __init__(self, roll: RolledExpression) -> None:
        self._roll = roll
        self.totals = roll.totals
        """One for each roll, as `6x4d6kh3` has six."""
        self.total = roll.total

    @property
    def text(self) -> str:
        return report_text(self._roll.parts)

    def __repr__(self) -> str:
        return f"Total({self.total})"


class Rules:
    """A game's rolls under some rulings. Get one from `game`.

    Parameters are those of the command line, with underscores for hyphens, and lists for repeated flags.
    """

    def __init__(self, table: "StandaloneTable") -> None:
        self._table = table

    def roll(
        self,
        action: str,
        /,
        *,
        dice: Iterable[int] | str | None = None,
        cards: Iterable[str] | str | None = None,
        choose: Iterable[str] | str | Callable[[str, Mapping[str, float | None]], str] = (),
        seed: int | None = None,
        **parameters: Any,
    ) -> Rolled:
        """Roll, or use the given `dice` or `cards`.

        `choose` holds the answers to any questions, after which defaults stand. Or it is a function that is given
        each question, and its answers with the chance of success that each leaves.
        """
        script = _script(dice, cards, None if callable(choose) else choose, seed)
        step = self._table.act(
            ActionRequest(_text(action, "action"), _plain(parameters), script=script, wait=callable(choose))
        )
        while isinstance(step, Prompt):
            if step.wants != "choose" or not callable(choose):
                raise Refusal(f"There are too few {step.wants}. {step.question.text}.", step.wants)
            answer = choose(step.question.text, {each: step.chances.get(each) for each in step.question.answers})
            step = self._table.answer(step, step.spare.then(Script(answers=(_text(answer, "choose"),))))
        return Rolled(outcome=step.outcome or "", facts=step.facts, chance=step.chance, text=report_text(step.parts))

    def odds(self, action: str, /, **parameters: Any) -> Odds:
        """The exact odds of a roll."""
        return self._table.odds(ActionRequest(_text(action, "action"), _plain(parameters)))


def games() -> list[str]:
    """The names of the installed games."""
    return game_names()


def game(name: str, /, **rulings: Any) -> Rules:
    """An installed game, with any rulings switched: `game("continuum", ties="defender")`."""
    from elsewhen.table import StandaloneTable

    return Rules(StandaloneTable(find_game(_text(name, "name")), _plain(rulings)))


def roll(expression: str, *, dice: Iterable[int] | str | None = None, seed: int | None = None) -> Total:
    """Roll an expression such as `4d6kh3`, or use the given `dice`."""
    live = Live(_script(dice, None, None, seed))
    rolled = parse(_text(expression, "expression")).roll(live)
    live.finish()
    return Total(rolled)


def odds(expression: str) -> "Distribution":
    """The chance of every total of an expression."""
    return parse(_text(expression, "expression")).odds()


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise _wrong_type(value, name, "a string")
    return value


def _script(dice: object, cards: object, choose: object, seed: int | None) -> Script:
    if not isinstance(seed, SEED_TYPES):
        raise _wrong_type(seed, "seed", "an int")
    return Script.parse(_joined(dice, "dice"), _joined(cards, "cards"), _joined(choose, "choose"), seed)


def _joined(values: object, name: str) -> str | None:
    """A list as it would be typed on the command line."""
    if values is None or isinstance(values, str):
        return values
    if not isinstance(values, Iterable):
        raise _wrong_type(values, name, "a list, or a string with commas")
    return ",".join(map(str, values))


def _plain(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters with every kind of collection, such as a range or an array, made a list."""
    return {
        name: list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping) else value
        for name, value in parameters.items()
    }


def _wrong_type(value: object, name: str, wanted: str) -> Refusal:
    return Refusal(f"{name} cannot be the {type(value).__name__} {quote(value)}.", name, f"give {wanted}")
