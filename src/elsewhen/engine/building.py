"""Building a character from the answers to a game's steps."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeAlias

from elsewhen.documents import Problem
from elsewhen.engine.game import AnyGame
from elsewhen.engine.limits import oversized, refuse_any
from elsewhen.engine.packs import Pack
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Character, Member, Rulings
from elsewhen.engine.steps import Step

Answers: TypeAlias = Mapping[str, Mapping[str, Any]]
"""What was typed at each step so far, by the step's command. Going back is leaving the last one out."""


class Builder:
    """A character in the making. It is made afresh from the answers each time, so a server keeps nothing."""

    def __init__(self, game: AnyGame, pack: Callable[[], Pack], rulings: Rulings, answers: Answers) -> None:
        state = game.new_state(rulings)
        state.characters["draft"] = Member(sheet=game.character())
        self.play: AnyPlay = game.play(state, pack).acting("draft")
        self.done: list[type[Step]] = []
        self._ahead, self._layout = list(game.steps), game.sheet(self.play.pack)
        while self.step and self.step.command() in answers:
            self.answer(answers[self.step.command()])

    @property
    def character(self) -> Character:
        character: Character = self.play.actor
        return character

    @property
    def step(self) -> type[Step] | None:
        """The step to answer next, or `None` when the character is whole."""
        return next((step for step in self._ahead if step.applies(self.play)), None)

    @property
    def advice(self) -> list[str]:
        """What the last step had to say."""
        return [str(part) for part in self.play.chance.parts]

    @property
    def problems(self) -> list[Problem]:
        return [*self.play.game.check(self.character, self.play.pack, self.play.rulings)]

    def answer(self, raw: Mapping[str, Any]) -> None:
        """Answer the next step. After a `Refusal`, make a new builder."""
        step = self._next()
        self._take(step.fill(step.read(raw, self.play), self.play))

    def roll(self, random: Random) -> dict[str, str]:
        """Answers for the next step, as text to show and to give to `answer`."""
        rolled = self._next().roll(self.play, random)
        return {name: each.write(getattr(rolled, name), self.play) for name, each in rolled.parameters().items()}

    def finish(self, random: Random) -> Character:
        """Roll every step that is left."""
        while self.step:
            self._take(self.step.roll(self.play, random))
        return self.character

    def _next(self) -> type[Step]:
        assert self.step, "the character is whole"
        return self.step

    def _take(self, answered: Step) -> None:
        self.play.chance.parts.clear()
        answered.apply(self.play)
        refuse_any(oversized(self.character, self._layout))
        self.done.append(type(answered))
        del self._ahead[: self._ahead.index(type(answered)) + 1]
