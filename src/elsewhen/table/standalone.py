"""Rolls and odds without a campaign. Nothing is stored."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from elsewhen.campaign.records import Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.engine.actions import Roll
from elsewhen.engine.game import AnyGame
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.probability import Odds, glance, odds
from elsewhen.engine.reasons import Reason, reasons
from elsewhen.engine.state import Character, Member
from elsewhen.engine.studies import Findings, Study
from elsewhen.refusal import DoFirst, Give, Refusal
from elsewhen.table.actions import find_action
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.requests.resolve import ResolvedAction, resolve
from elsewhen.table.turns.turn import Turn
from elsewhen.table.viewer import THE_GM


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
        turn = Turn.begin(replace(request, warnings=False), THE_GM, self.resolve(request), self.play)
        return turn.run(self._draft(), THE_GM)

    def answer(self, prompt: Prompt, reply: Script, *, wait: bool = True, said: str = "") -> Entry | Prompt:
        return Turn.resume(prompt, reply, self.play, wait=wait, said=said).run(self._draft(), THE_GM)

    def odds(self, request: ActionRequest) -> Odds:
        return odds(self.resolve(request).roll, self.play)

    def quick_odds(self, request: ActionRequest) -> Odds | None:
        """The same odds, if they can be had without a wait."""
        roll = self.resolve(request).roll
        return glance(roll, roll.mechanic(self.play))

    def reasons(self, request: ActionRequest) -> list[Reason]:
        return reasons(self.resolve(request).roll, self.play, self.play)

    def study(self, request: ActionRequest) -> Findings:
        resolved = self.resolve(request)
        return resolved.study.study(self.play.acting(resolved.who))

    def resolve(self, request: ActionRequest) -> ResolvedAction:
        kind = find_action(self.game, request.action)
        if request.call or not issubclass(kind, Roll | Study):
            what = "A call" if request.call else kind.title()
            raise Refusal(f"{what} needs a campaign.", None, DoFirst("start-campaign"))
        for name, parameter in kind.parameters().items():
            if parameter.field.campaign and request.values.get(name, request.values.get(parameter.flag)):
                raise Refusal(f"{parameter.label} needs a character in a campaign.", name, Give("who"))
        return resolve(request, THE_GM, self.play, self.play)

    def _draft(self) -> AnyPlay:
        return self.game.play(deepcopy(self.play.state), lambda: self.play.pack)
