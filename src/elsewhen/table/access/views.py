"""A campaign at one moment, as one person may know it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.changes import plain
from elsewhen.campaign.records import Prompt
from elsewhen.campaign.roster import Player
from elsewhen.engine.actions import Action, Roll
from elsewhen.engine.fields import Who
from elsewhen.engine.game import game_names
from elsewhen.engine.mechanic import Mechanic
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.probability import Odds, chance_label, chance_of, glance, odds
from elsewhen.engine.reasons import Reason, reasons
from elsewhen.engine.state import Call, outline
from elsewhen.engine.studies import Findings
from elsewhen.engine.timelines import Timelines, known_timelines
from elsewhen.refusal import Refusal
from elsewhen.report import FollowUp
from elsewhen.table.access.secrecy import seen_play, seen_prompt, seen_timelines, sees_follow_up
from elsewhen.table.access.snapshot import Snapshot
from elsewhen.table.access.tracing import ALWAYS_READ, Reading, traced
from elsewhen.table.actions import actions, find_action
from elsewhen.table.actions.calls import describe, terms, title
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.requests.resolve import ResolvedAction, call_named_by, called_on, resolve
from elsewhen.table.viewer import Viewer

T = TypeVar("T")


class OpenCall(Struct, frozen=True):
    """A call for a roll that a viewer can answer."""

    id: str
    call: Call
    name: str
    """Of the character who is called on."""
    title: str
    terms: str
    """The values that it settles, in words."""
    description: str

    @classmethod
    def of(cls, key: str, call: Call, play: AnyPlay) -> "OpenCall":
        words = title(call, play), terms(call, call.values, play), describe(call, play)
        return cls(key, call, play[call.who].name, *words)

    @property
    def request(self) -> ActionRequest:
        return ActionRequest(self.call.action, who=self.call.who, accept=self.id, from_form=True)


class View:
    def __init__(self, snapshot: Snapshot, viewer: Viewer) -> None:
        self._snapshot, self.campaign = snapshot, snapshot.campaign
        self.viewer = viewer.among(snapshot.party) if viewer.characters else viewer

    @classmethod
    def of(cls, snapshot: Snapshot, viewer: Viewer) -> "View":
        """The same view as before while someone holds it, as open pages do, so that nothing is filtered twice."""
        if (view := snapshot.views.get(viewer)) is None:
            view = snapshot.views[viewer] = cls(snapshot, viewer)
        return view

    @cached_property
    def play(self) -> AnyPlay:
        """The state as this viewer knows it, for panels and options."""
        return seen_play(self._snapshot.truth, self.viewer)

    @cached_property
    def timelines(self) -> Timelines:
        """Those that this viewer knows, and how. When they change, so may every page."""
        return seen_timelines(self._snapshot.truth, self.viewer)

    @cached_property
    def unlearnt_timelines(self) -> set[str]:
        """For the GM, the folded names of those that some character has not learnt. Their passages can be revealed."""
        party = self._snapshot.party if self.viewer.gm else ()
        known = (known_timelines(self._snapshot.truth, who) for who in party)
        return {key for each in known for key, timeline in each.items() if not timeline.learnt}

    @property
    def prompts(self) -> list[Prompt]:
        return [seen for prompt in self._snapshot.prompts.values() if (seen := seen_prompt(prompt, self.viewer))]

    @property
    def calls(self) -> list[OpenCall]:
        return [OpenCall.of(key, call, self.play) for key, call in self.play.state.calls.items()]

    @property
    def follow_ups(self) -> dict[str, FollowUp]:
        """The follow-ups in the log that can still be taken, by id. Any other's button is spent or stale."""
        heard = (each.part for each in self._snapshot.follow_ups if self.viewer.hears(each.audience))
        return {part.id: part for part in heard if sees_follow_up(part, self.viewer)}

    @property
    def players(self) -> list[Player]:
        """The people at the table, each with only those characters who are still in the party."""
        return [*self._snapshot.players]

    @property
    def free_characters(self) -> dict[str, str]:
        """The names of the characters that anyone may take without asking the GM, by id."""
        roster, party = self._snapshot.roster, self._snapshot.party
        return {who: name for who, name in party.items() if not (roster.owner(who) or roster.reserved(who))}

    @property
    def actions(self) -> list[type[Action]]:
        """What this viewer may do."""
        allowed = (each for each in actions(self._snapshot.game).values() if self.viewer.gm or each.role != "gm")
        return [*allowed] if self.viewer.may_act else []

    def find_character(self, name: str) -> str:
        """The id of a character that the viewer knows of, from their id or name."""
        return Who("").read(name, self.play)

    def same_state_as(self, other: "View") -> bool:
        """Whether sheets and panels would look the same. Most rolls, and all talk, leave them so."""

        def shown(view: View) -> tuple[object, ...]:
            snapshot = view._snapshot
            return view.campaign, view.viewer, snapshot.encoded, [*snapshot.prompts], snapshot.roster

        return self is other or shown(self) == shown(other)

    def trace(self, work: Callable[["View"], T]) -> tuple[T, dict[Reading, object]]:
        """What `work` makes of this view's `play` and odds, with marks of the parts of the state that it read.

        It would make the same of any later view of this viewer's that `matches` them.
        """
        read: set[Reading] = {*ALWAYS_READ}
        snapshot = replace(self._snapshot)
        vars(snapshot).update(vars(self._snapshot), truth=traced(self._snapshot.truth, read.add))
        view = View(snapshot, self.viewer)
        view.play = traced(self.play, read.add)
        return work(view), self._marks(read)

    def matches(self, marks: Mapping[Reading, object]) -> bool:
        return self._marks(marks) == marks

    def _marks(self, read: Iterable[Reading]) -> dict[Reading, object]:
        """Odds read the truth, and all else reads the viewer's copy. JSON, unlike `==`, tells a dict's order."""
        hashes, state = self._snapshot.hashes, self.play.state
        return {
            each: (hashes.get(each), getattr(state, each)) if isinstance(each, str) else state.has_reached(each)
            for each in read
        }

    def sheets(self) -> list[dict[str, Any]]:
        """The sheets that the viewer may read, as JSON. This works without the campaign's game."""
        stored, installed = self._snapshot.stored, self.campaign.game in game_names()
        sheets, state = [], outline(stored)
        for who, member in stored["characters"].items():
            if self.viewer.gm or not member["opponent"] or (member["revealed"] and state.on_stage(who)):
                derived = self.play.game.derived(self.play[who], self.play.pack) if installed else {}
                sheets.append(member["sheet"] | plain(dict(derived)) | {"id": who, "opponent": member["opponent"]})
        return sheets

    def surroundings(self) -> dict[str, Any]:
        """The rest of the state that the viewer may know, as JSON."""
        state, play = plain(self.play.state), self.play
        opponents = (who for who in state.pop("characters") if who not in play.party)
        seen = [{"id": who, "name": play[who].name, "condition": play.condition(who)} for who in opponents]
        return {key: value for key, value in state.items() if key not in ("pack", "edits", "bookmark")} | {
            "opponents": seen
        }

    def button_request(self, action: str, values: Mapping[str, Any], who: str | None) -> ActionRequest:
        """What a button on a panel asks for. It answers an open call only if the call names what the button does."""
        call = call_named_by(find_action(self.play.game, action), values, self.play.acting(who))
        return ActionRequest(action, values, who, accept=call, from_form=True)

    def follow_up_request(self, key: str) -> ActionRequest:
        """What a follow-up's button asks for. One that a secret entry offered is done in secret too."""
        part = self.follow_ups.get(key)
        if part is None or not self.viewer.speaks_for(part.who):
            raise Refusal("That is for someone else, or is no longer open.")
        secret = any(each.part.id == key and each.audience is not None for each in self._snapshot.follow_ups)
        return ActionRequest(part.action, part.values, part.who, secret=secret, follow_up=key, from_form=True)

    def odds(self, request: ActionRequest, *, quick: bool = False) -> Odds | None:
        """A roll's odds. There are none if they depend on a secret, or if they are wanted `quick` and are not."""
        if not (known := self._known_roll(request)):
            return None
        roll, play = known
        return glance(roll, roll.mechanic(play)) if quick else odds(roll, play)

    def chance(self, request: ActionRequest) -> float | None:
        """The chance of success, if there is one that is quick to find and may be known."""
        return self._ask_of_roll(chance_of, request)

    def chance_label(self, request: ActionRequest) -> str | None:
        """That chance as a button shows it. A roll that cannot fail shows its usual price instead."""
        return self._ask_of_roll(chance_label, request)

    def reasons(self, request: ActionRequest) -> list[Reason] | None:
        """Why a roll has its chance. There are none if it depends on a secret."""
        truth = self._snapshot.ruled(request.rulings)
        resolved = self._resolve(request, truth)
        if not self.viewer.gm and resolved.holds_secret(truth):
            return None
        seen = truth if self.viewer.gm else self.play
        return reasons(resolved.roll, truth.acting(resolved.who), seen.acting(resolved.who))

    def chances_at_call(self, request: ActionRequest) -> dict[str, float]:
        """The chance that a call would give each character that it is made on, where that is settled."""
        return self._ask_of_call(self.chance, request)

    def chance_labels_at_call(self, request: ActionRequest) -> dict[str, str]:
        return self._ask_of_call(self.chance_label, request)

    def study(self, request: ActionRequest) -> Findings:
        draft = self._snapshot.draft(request.rulings)
        resolved, draft.secret = self._resolve(request, draft), request.secret
        if not self.viewer.gm and resolved.holds_secret(draft):
            raise Refusal("Those odds depend on something that the GM keeps secret.")
        return resolved.study.study(draft.acting(resolved.who))

    def portable(self) -> "View":
        """The same view in a form that can be sent to another process."""
        return View(replace(self._snapshot, pack=partial(_itself, self._snapshot.pack())), self.viewer)

    def _ask_of_roll(self, ask: Callable[[Roll[Any], Mechanic[Any]], T], request: ActionRequest) -> T | None:
        try:
            if not (known := self._known_roll(request)):
                return None
            roll, play = known
            return ask(roll, roll.mechanic(play))
        except Refusal:
            return None

    def _ask_of_call(self, ask: Callable[[ActionRequest], T | None], request: ActionRequest) -> dict[str, T]:
        self._resolve(request, self._snapshot.truth)
        named = self.find_character(request.who) if request.who else None
        called = called_on(request, self.play.acting(named), self._snapshot.roster)
        roll = replace(request, call=False, from_form=True)
        answers = {who: ask(replace(roll, who=who)) for who in called}
        return {who: answer for who, answer in answers.items() if answer is not None}

    def _known_roll(self, request: ActionRequest) -> tuple[Roll[Any], AnyPlay] | None:
        """A roll and the state that it would be made in, unless its odds would give away a secret."""
        truth = self._snapshot.ruled(request.rulings)
        resolved = self._resolve(request, truth)
        if not self.viewer.gm and resolved.holds_secret(truth):
            return None
        return resolved.roll, truth.acting(resolved.who)

    def _resolve(self, request: ActionRequest, truth: AnyPlay) -> ResolvedAction:
        offered = self.follow_up_request(request.follow_up).values if request.follow_up else {}
        return resolve(request, self.viewer, truth, self.play, offered)


def _itself(value: object) -> object:
    return value
