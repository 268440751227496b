"""A character in the making, as a page carries it from step to step. The server keeps nothing."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from elsewhen.table import AnyPlay, Budget, Builder, Parameter, Refusal, form_field

Raw: TypeAlias = dict[str, str | list[str] | dict[str, str]]

LAST_LOOK = "-"
"""Where a draft is once every step is answered. No step can have this name."""
MOST_TRIES = 30


class SavedDraft(Struct):
    typed: dict[str, Raw] = {}
    """By step, for the steps ahead too, so that going back loses nothing."""
    rolled: dict[str, Raw] = {}
    """What was last rolled at each step, to tell the player's own words from ours."""
    touched: dict[str, set[str]] = {}
    """The fields that the player tapped at each step. Only this tells a chosen default from one that was left."""


class Draft:
    """A builder that stands at one step. Moving on goes as far as the answers hold, and then says why in `fault`."""

    def __init__(self, play: AnyPlay, carried: str, at: str) -> None:
        try:
            self.saved = msgspec.json.decode(carried, type=SavedDraft) if carried else SavedDraft()
        except (msgspec.DecodeError, UnicodeError):
            raise Refusal("The answers so far cannot be read; start again.") from None
        self._play = play
        self.go(at)

    @property
    def carried(self) -> str:
        return msgspec.json.encode(self.saved).decode()

    @property
    def at(self) -> str:
        return self.builder.step.command() if self.builder.step else LAST_LOOK

    @property
    def raw(self) -> Raw:
        """What is typed at this step."""
        return self.saved.typed.get(self.at, {})

    def enter(self, raw: Raw, touched: Iterable[str] = ()) -> None:
        """Take what the page sent for this step."""
        self.saved.typed[self.at] = raw
        self.saved.touched.setdefault(self.at, set()).update(name for name in touched if name in raw)

    def go(self, to: str) -> None:
        self._answers: dict[str, Raw] = {}
        self.builder = self._replay()
        self.fault: Refusal | None = None
        try:
            while self.builder.step and self.at != to and self.at in self.saved.typed:
                self.answer(self.raw)
        except Refusal as refusal:
            self.fault = refusal

    def answer(self, raw: Raw) -> None:
        """Move on a step, or stay and raise the `Refusal`."""
        at = self.at
        try:
            self.builder.answer(raw)
        except Refusal:
            self.builder = self._replay()
            raise
        self._answers[at] = self.saved.typed[at] = raw

    def roll(self, random: Random) -> None:
        """Roll this step, and stay to look at it. Words that the player wrote are kept."""
        ours = self.saved.rolled.get(self.at, {})
        words = {name for name, each in self._parameters().items() if "text" in form_field(each, None).kind}
        own = {name: text for name, text in self._chosen().items() if name in words and not _same(text, ours.get(name))}
        self.saved.typed[self.at] = self._rolled(random) | own
        self.saved.touched.pop(self.at, None)

    def roll_the_rest(self, random: Random) -> None:
        """Fill in around whatever the player has chosen."""
        try:
            while self.builder.step:
                own = self._chosen()
                rolled = self._rolled_to_suit(own, random)
                try:
                    self.answer(rolled | own)
                except Refusal:
                    self.answer(own)
        except Refusal as refusal:
            self.fault = refusal

    def tally(self) -> tuple[Budget | None, Refusal | None]:
        """Where the budget would stand with what is typed, and what is wrong with that."""
        step, trial = self.builder.step, self._replay()
        if step is None or (before := step.budget(trial.play)) is None:
            return None, None
        try:
            trial.answer(self.raw)
        except Refusal as refusal:
            if not self.raw:
                return before, None
            after = step.budget(trial.play)
            return None if after == before else after, refusal
        return step.budget(trial.play), None

    def _rolled(self, random: Random) -> Raw:
        self.saved.rolled[self.at] = {**self.builder.roll(random)}
        return self.saved.rolled[self.at]

    def _rolled_to_suit(self, own: Raw, random: Random) -> Raw:
        """If possible, a roll that made the player's own picks, so that a Mage is not given a Servant's story."""
        parameters, play = self._parameters(), self.builder.play
        fields = (form_field(parameters[name], play, raw) for name, raw in own.items())
        picks = {field.name: field.text for field in fields if field.kind == "choice"}
        for _ in range(MOST_TRIES):
            if picks.items() <= (rolled := self._rolled(random)).items():
                break
        return rolled

    def _replay(self) -> Builder:
        return Builder(self._play.game, lambda: self._play.pack, self._play.rulings, self._answers)

    def _parameters(self) -> dict[str, Parameter]:
        return {**self.builder.step.parameters()} if self.builder.step else {}

    def _chosen(self) -> Raw:
        """What is typed here, without untouched defaults, or what an earlier answer has since ruled out."""
        chosen, play = {}, self.builder.play
        for name, parameter in self._parameters().items():
            with suppress(Refusal, KeyError):
                text = parameter.write(parameter.read(self.raw[name], play), play)
                if text != offered(parameter, play) or name in self.saved.touched.get(self.at, ()):
                    chosen[name] = self.raw[name]
        return chosen


def offered(parameter: Parameter, play: AnyPlay) -> str:
    """What a step's control holds at first."""
    known = parameter.field.sheet(play, {}) if parameter.field.sheet else None
    return parameter.write(parameter.default if known is None else known, play)


def _same(text: Any, other: Any) -> bool:
    """A browser sends line ends of its own."""
    return str(text).split() == str(other).split()
