"""Carrying out an intent on a draft of the state, up to an entry or a prompt."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.records import GM, Entry, Prompt
from elsewhen.chance.live import Live, Script
from elsewhen.engine.actions import Roll
from elsewhen.engine.attempt import Asked, attempt
from elsewhen.engine.play import AnyPlay, Play
from elsewhen.engine.state import Rulings
from elsewhen.refusal import Refusal
from elsewhen.report import Cards, Dice
from elsewhen.table.turns.request import ActionRequest, Viewer, entry_id
from elsewhen.table.turns.resolve import ResolvedAction, find_action


class Turn(Struct, frozen=True, kw_only=True):
    id: str
    by: str
    intent: ResolvedAction
    script: Script
    wait: bool
    in_secret: bool
    rulings: Rulings | None = None
    """Those that it is played under, where they may not be the campaign's."""
    earlier: Prompt | None = None

    @classmethod
    def begin(cls, request: ActionRequest, viewer: Viewer, intent: ResolvedAction, play: AnyPlay) -> "Turn":
        return cls(
            id=entry_id(viewer, request.id),
            by=viewer.id,
            intent=intent,
            script=request.script,
            wait=request.wait,
            in_secret=request.secret,
            rulings=play.game.ruled(request.rulings, play.rulings) if request.rulings else None,
        )

    @classmethod
    def resume(cls, prompt: Prompt, reply: Script, play: AnyPlay, *, wait: bool) -> "Turn":
        """Go on from a prompt. A reply without the dice or cards that it wants leaves the rest to chance."""
        kept = prompt.spare
        if prompt.wants == "choose":
            kept = replace(kept, dice=kept.dice and (), cards=kept.cards and ())
        elif getattr(reply, prompt.wants) is None:
            kept = replace(kept, **{prompt.wants: None})
        action = msgspec.convert(prompt.values, find_action(play.game, prompt.action))
        return cls(
            id=prompt.id,
            by=prompt.by,
            intent=ResolvedAction(action, prompt.who, prompt.hidden, prompt.call),
            script=kept.then(reply),
            wait=wait,
            in_secret=prompt.in_secret,
            rulings=msgspec.convert(prompt.rulings, play.game.rulings),
            earlier=prompt,
        )

    def run(self, draft: AnyPlay, viewer: Viewer) -> Entry | Prompt:
        """With an entry, the draft is the new state. With a prompt, it is to be thrown away."""
        intent, action = self.intent, self.intent.action
        self._check_answers(viewer)
        live = Live(
            self.script,
            self.earlier.steps if self.earlier else (),
            wait=self.wait,
            may_answer=lambda question: viewer.speaks_for(question.owner or intent.who),
        )
        play: AnyPlay = Play(
            draft.game, draft.state, lambda: draft.pack, who=intent.who, gm=self.by == GM, chance=live, entry=self.id
        )
        # Who is known, and what is secret, are settled before the action can reveal or remove anyone.
        cast, rulings = intent.cast(play), play.rulings
        secret = {rolled: intent.holds_secret(play, rolled=rolled) for rolled in (False, True)}
        private = self.in_secret or not all(map(play.state.on_stage, cast))
        play.hidden, play.secret = frozenset(intent.hidden), private
        told: dict[str, Any] = {
            "id": self.id,
            "by": self.by,
            "name": play.actor.name if intent.who else "GM",
            "who": intent.who,
            "action": action.command(),
            "heading": action.heading(play) if isinstance(action, Roll) else "",
            "audience": (() if self.by == GM else (self.by,)) if private else None,
        }
        if self.rulings:
            play.state.rulings = self.rulings
        step = attempt(action, play)
        told["holds_secret"] = secret[any(isinstance(part, Dice | Cards) for part in live.parts)]
        told["typed"] = live.typed or bool(self.earlier and self.earlier.typed)
        if isinstance(step, Asked):
            return self._prompt(step, play, told)
        live.finish()
        if self.rulings:
            _restore(rulings, play)
        play.state.calls.pop(intent.call or "", None)
        entry = Entry(
            **told,
            parts=tuple(live.parts),
            seeded=self.script.seed is not None,
            facts=msgspec.to_builtins(play.facts | (step.result.facts if step.result else {})),
            outcome=step.result.outcome if step.result else None,
            cast=cast,
            uses=tuple(name for name in intent.names() if name not in cast),
        )
        if isinstance(action, Roll) and step.chance is not None:
            entry = replace(entry, chance=step.chance, success=entry.outcome in action.successes)
        return entry

    def _check_answers(self, viewer: Viewer) -> None:
        """An answer that does not fit refuses the whole roll, so answering ahead could pick among unseen dice."""
        asked = 1 if self.earlier and self.earlier.wants == "choose" else 0
        unseen = self.script.dice is None and self.script.cards is None
        if not viewer.gm and unseen and isinstance(self.intent.action, Roll) and len(self.script.answers) > asked:
            raise Refusal("Only the GM can answer a roll's questions ahead; answer each as it comes.", "choose")

    def _prompt(self, asked: Asked, play: AnyPlay, told: dict[str, Any]) -> Prompt:
        roller = self.by if asked.wants != "choose" else self.intent.who
        owner = asked.question.owner or roller or GM
        return Prompt(
            **told,
            parts=tuple(play.chance.parts),
            wants=asked.wants,
            question=asked.question,
            owner=owner if owner in play.party and (told["audience"] is None or owner == self.by) else GM,
            chances=asked.chances,
            turn=self.earlier.turn + 1 if self.earlier else 0,
            values=msgspec.to_builtins(self.intent.action),
            rulings=msgspec.to_builtins(play.rulings),
            hidden=self.intent.hidden,
            call=self.intent.call,
            in_secret=self.in_secret,
            steps=tuple(play.chance.steps),
            spare=play.chance.rest,
        )


def _restore(rulings: Rulings, play: AnyPlay) -> None:
    """Put the campaign's own rulings back, and say in the report which were others."""
    for name, parameter in rulings.parameters().items():
        if (used := getattr(play.rulings, name)) != getattr(rulings, name):
            play.say(f"Played with the ruling {parameter.flag}={used}.")
    play.state.rulings = rulings


def check_free(intent: ResolvedAction, prompts: dict[str, Prompt]) -> None:
    """Nobody gets a second roll by walking away from the first."""
    for prompt in prompts.values():
        if intent.who and prompt.who == intent.who and intent.action.role == "character":
            raise Refusal(f"{prompt.name} is in the middle of {prompt.action}; answer its question first, or drop it.")
