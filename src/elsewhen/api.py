"""The Python front end."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from elsewhen import report
from elsewhen.campaign.records import Prompt
from elsewhen.chance.live import Live, Script
from elsewhen.engine.game import find_game, game_names
from elsewhen.engine.probability import Odds
from elsewhen.notation import RolledExpression, parse
from elsewhen.refusal import Refusal
from elsewhen.table.standalone import StandaloneTable
from elsewhen.table.turns.request import ActionRequest

if TYPE_CHECKING:
    from elsewhen.notation.distribution import Distribution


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
        self.total = roll.total

    @property
    def text(self) -> str:
        return report.text(self._roll.parts)

    def __repr__(self) -> str:
        return f"Total({self.total})"


class Rules:
    """A game's rolls under some rulings. Get one from `game`.

    Parameters are those of the command line, with underscores for hyphens, and lists for repeated flags.
    """

    def __init__(self, table: StandaloneTable) -> None:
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
        script = Script.parse(_typed(dice), _typed(cards), None if callable(choose) else _typed(choose), seed)
        told = self._table.act(ActionRequest(action, parameters, script=script, wait=callable(choose)))
        while isinstance(told, Prompt):
            if told.wants != "choose" or not callable(choose):
                raise Refusal(f"There are too few {told.wants}. {told.question.text}.", told.wants)
            answer = choose(told.question.text, {each: told.chances.get(each) for each in told.question.answers})
            told = self._table.answer(told, told.spare.then(Script(answers=(answer,))))
        return Rolled(outcome=told.outcome or "", facts=told.facts, chance=told.chance, text=report.text(told.parts))

    def odds(self, action: str, /, **parameters: Any) -> Odds:
        """The exact odds of a roll."""
        return self._table.odds(ActionRequest(action, parameters))


def games() -> list[str]:
    """The names of the installed games."""
    return game_names()


def game(name: str, /, **rulings: Any) -> Rules:
    """An installed game, with any rulings switched: `game("continuum", ties="defender")`."""
    return Rules(StandaloneTable(find_game(name), rulings))


def roll(expression: str, *, dice: Iterable[int] | str | None = None, seed: int | None = None) -> Total:
    """Roll an expression such as `4d6kh3`, or use the given `dice`."""
    live = Live(Script(seed=seed) if dice is None else Script.parse(_typed(dice), seed=seed))
    rolled = parse(expression).roll(live)
    live.finish()
    return Total(rolled)


def odds(expression: str) -> "Distribution":
    """The chance of every total of an expression."""
    return parse(expression).odds()


def _typed(values: Iterable[object] | str | None) -> str | None:
    return values if values is None or isinstance(values, str) else ",".join(map(str, values))
