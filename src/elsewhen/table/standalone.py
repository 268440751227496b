"""A table with no campaign: rolls and odds, and nothing is kept."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from elsewhen.campaign.records import Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.engine.actions import Findings, Roll, Study
from elsewhen.engine.game import AnyGame
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.probability import Odds, odds
from elsewhen.engine.state import Character, Member
from elsewhen.refusal import Refusal
from elsewhen.table.turns.request import THE_GM, ActionRequest
from elsewhen.table.turns.resolve import ResolvedAction, find_action, intend
from elsewhen.table.turns.turn import Turn


class StandaloneTable:
    def __init__(
        self, game: AnyGame, rulings: Mapping[str, Any] | None = None, pack_files: Mapping[str, str] | None = None
    ) -> None:
        """`pack_files` is the text of each pack by its name."""
        self.game = game
        state = game.new_state(game.ruled(rulings or {}))
        pack = game.packed(pack_files) if pack_files else None
        self.play: AnyPlay = game.play(state, None if pack is None else lambda: pack)

    def seat(self, who: str, character: Character) -> None:
        """Make a character known under an id, for a study to name."""
        self.play.state.characters[who] = Member(sheet=character)

    def act(self, request: ActionRequest) -> Entry | Prompt:
        return Turn.begin(request, THE_GM, self.intent(request), self.play).run(self._draft(), THE_GM)

    def answer(self, prompt: Prompt, reply: Script, *, wait: bool = True) -> Entry | Prompt:
        return Turn.resume(prompt, reply, self.play, wait=wait).run(self._draft(), THE_GM)

    def odds(self, request: ActionRequest) -> Odds:
        return odds(as_roll(self.intent(request)), self.play)

    def study(self, request: ActionRequest) -> Findings:
        intent = self.intent(request)
        return as_study(intent).study(self.play.acting(intent.who))

    def intent(self, request: ActionRequest) -> ResolvedAction:
        kind = find_action(self.game, request.action)
        if request.call or not issubclass(kind, Roll | Study):
            raise Refusal(
                f"{'A call' if request.call else kind.title()} needs a campaign; start one with elsewhen new."
            )
        for name, parameter in kind.parameters().items():
            if parameter.field.campaign and request.values.get(name, request.values.get(parameter.flag)):
                raise Refusal(f"{parameter.label} needs a character in a campaign; add --who.", name)
        return intend(request, THE_GM, self.play, self.play)

    def _draft(self) -> AnyPlay:
        return self.game.play(deepcopy(self.play.state), lambda: self.play.pack)


def as_roll(intent: ResolvedAction) -> Roll[Any]:
    if not isinstance(intent.action, Roll):
        raise Refusal(f"{intent.action.title()} is not a roll, so it has no odds.")
    return intent.action


def as_study(intent: ResolvedAction) -> Study:
    if not isinstance(intent.action, Study):
        raise Refusal(f"{intent.action.title()} is not a study.")
    return intent.action
