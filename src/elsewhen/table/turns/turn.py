"""Carrying out a resolved action on a draft of the state, up to an entry or a prompt."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.records import GM, Entry, Prompt, Recording
from elsewhen.chance.live import Live, Script, Waiting
from elsewhen.engine.actions import Roll
from elsewhen.engine.attempt import Asked, Finished, attempt
from elsewhen.engine.play import AnyPlay, Play
from elsewhen.engine.state import Rulings
from elsewhen.refusal import Refusal, listing
from elsewhen.report import Cards, Dice
from elsewhen.table.access.secrecy import public_facts, what_shows
from elsewhen.table.actions import find_action
from elsewhen.table.actions.belongings import settle_things
from elsewhen.table.actions.counters import announce_due, due_counters
from elsewhen.table.actions.entrances import settle_people
from elsewhen.table.requests.request import ActionRequest, entry_id
from elsewhen.table.requests.resolve import ResolvedAction
from elsewhen.table.turns import words
from elsewhen.table.viewer import Viewer

CANNOT_BE_SECRET = "This cannot be kept secret"


class Turn(Struct, frozen=True, kw_only=True):
    id: str
    by: str
    name: str
    """What to call whoever acts, if no character does."""
    resolved: ResolvedAction
    script: Script
    wait: bool = False
    warnings: bool = False
    in_secret: bool = False
    given: dict[str, Any] | None = None
    """The values as they were typed, if it is one of the game's own actions."""
    follow_up: str | None = None
    rulings: Rulings | None = None
    """Those that it is played under, where they may not be the campaign's."""
    fixed_seed: int | None = None
    """Makes the dice repeatable when a turn has to be run twice. Unlike a script's seed, it is not logged."""
    earlier: Prompt | None = None
    """The prompt that it goes on from."""
    said: str = ""
    """What is being attempted, or for a turn that goes on from a prompt, how the answer looks in the story."""

    @classmethod
    def begin(cls, request: ActionRequest, viewer: Viewer, resolved: ResolvedAction, play: AnyPlay) -> "Turn":
        own = type(resolved.action) in play.game.actions
        return cls(
            id=entry_id(viewer.id, request.id),
            by=viewer.id,
            name="GM" if viewer.gm else viewer.name,
            resolved=resolved,
            script=request.script,
            wait=request.wait,
            warnings=request.warnings and request.wait,
            in_secret=request.secret,
            given=msgspec.to_builtins(dict(request.values), enc_hook=str) if own else None,
            follow_up=request.follow_up,
            said=words.read_words(request.attempt, "attempt"),
            rulings=play.game.ruled(request.rulings, play.rulings) if request.rulings else None,
        )

    @classmethod
    def resume(cls, prompt: Prompt, reply: Script, play: AnyPlay, *, wait: bool, said: str = "") -> "Turn":
        """Go on from a prompt. A reply without the dice or cards that it wants leaves the rest to chance."""
        kept = prompt.spare
        if prompt.wants == "choose":
            kept = replace(kept, dice=kept.dice and (), cards=kept.cards and ())
        elif getattr(reply, prompt.wants) is None:
            kept = replace(kept, **{prompt.wants: None})
        action = msgspec.convert(prompt.values, find_action(play.game, prompt.action))
        return cls(
            **{
                name: getattr(prompt, name)
                for name in ("id", "by", "name", "warnings", "in_secret", "given", "follow_up")
            },
            resolved=ResolvedAction(action, prompt.who, prompt.hidden, prompt.call),
            script=kept.then(reply),
            wait=wait,
            rulings=msgspec.convert(prompt.rulings, play.game.rulings),
            earlier=prompt,
            said=words.read_words(said, "say"),
        )

    def run(self, draft: AnyPlay, viewer: Viewer, began: AnyPlay | None = None) -> Entry | Prompt:
        """With an entry, the draft is the new state. With a prompt, it is to be thrown away.

        `began` is the state in which a waiting roll began, if that has changed since.
        """
        self._require_answers_in_turn(viewer)
        resolved, play = self.resolved, self._play(draft, viewer)
        # Who is known, and what is secret, are settled before the action can reveal or remove anyone.
        cast, report = resolved.cast(play), self._report(play)
        secret = {rolled: resolved.holds_secret(play, rolled=rolled) for rolled in (False, True)}
        rulings = self.rulings or play.rulings
        try:
            step = self._attempt(play, began)
        except Waiting as waiting:
            step = Asked(waiting.wants, waiting.question)
        live = play.chance
        rolled = any(isinstance(part, Dice | Cards) for part in live.parts)
        report["holds_secret"] = secret[rolled] or play.hidden > frozenset(resolved.hidden)
        report["typed"] = live.typed or bool(self.earlier and self.earlier.typed)
        said = words.so_far(self.earlier, self.said, withheld=viewer.gm and self.by == GM and bool(resolved.hidden))
        report["parts"] = words.among(live.parts, said)
        if isinstance(step, Asked):
            return self._prompt(step, play, rulings, report | {"words": said})
        live.finish()
        return self._entry(step, play, cast, report)

    def _attempt(self, play: AnyPlay, began: AnyPlay | None) -> Finished | Asked:
        own_rulings, shown = play.rulings, public_facts(play) if self.in_secret and self.by == GM else None
        for each in filter(None, (play, began)) if self.rulings else ():
            each.state.rulings = self.rulings
        if began:
            play.began = began
        self._require_able(play)
        due = due_counters(play)
        step = attempt(self.resolved.action, play)
        if isinstance(step, Finished):
            announce_due(play, due)
            settle_people(play)
            settle_things(play)
            if self.rulings:
                _restore(own_rulings, play)
            play.state.calls.pop(self.resolved.call or "", None)
            if shown and (showing := listing(what_shows(shown, public_facts(play)), "and")):
                play.warn(f"{CANNOT_BE_SECRET}: the players will see a change to {showing}. Go ahead?")
                play.say(f"The players can see the change to {showing}.", to="gm")
        return step

    def _play(self, draft: AnyPlay, viewer: Viewer) -> AnyPlay:
        resolved, earlier = self.resolved, self.earlier
        live = Live(
            self.script if self.script.seed is not None else replace(self.script, seed=self.fixed_seed),
            earlier.steps if earlier else (),
            wait=self.wait,
            may_answer=lambda question: viewer.speaks_for(self._owner(question.owner or resolved.who, draft)),
            shown=earlier.question if earlier and earlier.wants == "choose" else None,
            by_chance=() if self.by == GM else resolved.action.gm_dice,
        )
        play: AnyPlay = Play(
            draft.game, draft.state, lambda: draft.pack, who=resolved.who, gm=self.by == GM, chance=live, entry=self.id
        )
        play.hidden, play.warnings = frozenset(resolved.hidden), self.warnings
        unseen = not resolved.action.brings_on and not all(map(play.state.on_stage, resolved.cast(play)))
        play.secret = self.in_secret or unseen
        return play

    def _report(self, play: AnyPlay) -> dict[str, Any]:
        action, call = self.resolved.action, play.state.calls.get(self.resolved.call or "")
        heading = action.heading(play) if isinstance(action, Roll) else ""
        return {
            "id": self.id,
            "by": self.by,
            "name": action.speaker(play) or (play.actor.name if play.who else self.name),
            "who": play.who,
            "action": action.command(),
            "heading": f"{heading} ({call.about})" if call and call.about else heading,
            "audience": (() if self.by == GM else (self.by,)) if play.secret else None,
            "hidden": self.resolved.hidden,
            "forgone": self._forgone(),
        }

    def _require_able(self, play: AnyPlay) -> None:
        """The dead and the unconscious act only at the GM's word, which a call is."""
        action, who, began = self.resolved.action, self.resolved.who, play.began
        if (
            who
            and action.role == "character"
            and not (action.while_down or self.resolved.call)
            and began.condition(who)
        ):
            down = f"{began[who].name} is {began.condition(who)}"
            if self.by != GM:
                raise Refusal(f"{down}, and so acts only at the GM's word.")
            play.warn(f"{down}. Let them act all the same?")

    def _require_answers_in_turn(self, viewer: Viewer) -> None:
        """An answer that does not fit refuses the whole roll, so answering ahead could pick among unseen dice."""
        asked = 1 if self.earlier and self.earlier.wants == "choose" else 0
        action, script = self.resolved.action, self.script
        unseen = script.dice is None and script.cards is None
        if not viewer.gm and unseen and isinstance(action, Roll) and len(script.answers) > asked:
            raise Refusal("Only the GM can answer a roll's questions ahead; answer each as it comes.", "choose")

    def _owner(self, asked: str | None, play: AnyPlay) -> str:
        """Who answers for a character. It is the GM for an opponent or for a bystander who is dead or unconscious."""
        if asked is None or asked not in play.party or (asked != self.resolved.who and play.condition(asked)):
            return GM
        return asked

    def _forgone(self) -> float:
        """Adds up what each answer to a prompt gave away against the best one."""
        earlier = self.earlier
        if earlier is None or not earlier.chances:
            return (earlier and earlier.forgone) or 0
        best, answer = max(earlier.chances.values()), (*self.script.answers, earlier.question.default)[0]
        return (earlier.forgone or 0) + best - earlier.chances.get(answer, best)

    def _entry(self, done: Finished, play: AnyPlay, cast: tuple[str, ...], report: dict[str, Any]) -> Entry:
        action, result, steps = self.resolved.action, done.result, tuple(play.chance.steps)
        if done.answers > (self.earlier.turn + 1 if self.earlier else 0):
            report["forgone"] = None
        elif not done.answers:
            report["forgone"] = 0
        successes = action.successes if isinstance(action, Roll) else ()
        return Entry(
            **report,
            seeded=self.script.seed is not None,
            facts=msgspec.to_builtins(play.facts | (result.facts if result else {})),
            outcome=result.outcome if result else None,
            chance=done.chance,
            success=result.outcome in successes if result and done.chance is not None else None,
            cast=cast,
            uses=tuple(name for name in self.resolved.names() if name not in cast),
            takes=self.follow_up,
            recording=None
            if self.given is None
            else Recording(self.given, steps, self.resolved.call, self.in_secret, self.warnings),
        )

    def _prompt(self, asked: Asked, play: AnyPlay, rulings: Rulings, report: dict[str, Any]) -> Prompt:
        who = self.resolved.who
        if asked.wants != "choose":
            owner = GM if self.by == GM else who or f"player:{self.by}"
        else:
            owner = self._owner(asked.question.owner or who, play)
            owner = GM if play.secret and (self.by == GM or owner != who) else owner
        return Prompt(
            **report,
            **{name: getattr(asked, name) for name in asked.__struct_fields__},
            **{name: getattr(self, name) for name in ("warnings", "in_secret", "given", "follow_up")},
            owner=owner,
            turn=self.earlier.turn + 1 if self.earlier else 0,
            values=msgspec.to_builtins(self.resolved.action),
            rulings=msgspec.to_builtins(rulings),
            call=self.resolved.call,
            steps=tuple(play.chance.steps),
            spare=replace(play.chance.rest, seed=self.script.seed),
        )


def _restore(rulings: Rulings, play: AnyPlay) -> None:
    """Put the campaign's own rulings back, and say in the report which were others."""
    for name, parameter in rulings.parameters().items():
        if (used := getattr(play.rulings, name)) != getattr(rulings, name):
            play.say(f"Played with the ruling {parameter.flag}={used}.")
    play.state.rulings = rulings
