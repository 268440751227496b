"""What one viewer may know of a campaign. Whatever is not copied here stays on the server."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.changes import Stored, plain
from elsewhen.campaign.records import GM, Campaign, Entry, Prompt
from elsewhen.chance import Question
from elsewhen.engine.actions import Findings
from elsewhen.engine.game import AnyGame, find_game, game_names
from elsewhen.engine.play import AnyPlay, Play
from elsewhen.engine.probability import Odds, glance, odds
from elsewhen.engine.state import Member, Scene, State
from elsewhen.report import FollowUp, Part
from elsewhen.table.standalone import as_roll, as_study
from elsewhen.table.turns.request import ActionRequest, Viewer
from elsewhen.table.turns.resolve import ResolvedAction, intend


class Snapshot(Struct, frozen=True, dict=True, weakref=True):
    """A campaign at one moment, secrets and all. Views are made from it. It is shared, so only to be read."""

    campaign: Campaign
    stored: Stored
    prompts: dict[str, Prompt]
    pack: Callable[[], Any]

    @property
    def game(self) -> AnyGame:
        return find_game(self.campaign.game)

    def draft(self, rulings: Mapping[str, Any] = {}) -> AnyPlay:
        """A copy that an action may change, with any `rulings` switched."""
        play = self.game.play(self.game.state(self.stored), self.pack)
        if rulings:
            play.state.rulings = self.game.ruled(rulings, play.rulings)
        return play

    def ruled(self, rulings: Mapping[str, Any]) -> AnyPlay:
        """The truth under some switched rulings, only to be read."""
        return self.draft(rulings) if rulings else self.truth

    def uncalled(self) -> "Snapshot":
        """For weighing a roll that might be made or called for, of which no open call settles anything."""
        return replace(self, stored={**self.stored, "calls": {}})

    @cached_property
    def truth(self) -> AnyPlay:
        """A copy that all views share, so only to be read."""
        return self.draft()


class View:
    def __init__(self, snapshot: Snapshot, viewer: Viewer) -> None:
        self._snapshot, self.viewer, self.campaign = snapshot, viewer, snapshot.campaign

    @cached_property
    def play(self) -> AnyPlay:
        """The state as this viewer knows it, for panels and options."""
        truth = self._snapshot.truth
        if self.viewer.gm:
            return truth
        state = _public(truth, self.viewer)
        who = self.viewer.character if self.viewer.character in state.characters else None
        conditions = {who: truth.condition(who) for who in state.characters}
        return Play(truth.game, state, self._snapshot.pack, who=who, gm=False, conditions=conditions)

    @property
    def prompts(self) -> list[Prompt]:
        return [seen for prompt in self._snapshot.prompts.values() if (seen := seen_prompt(prompt, self.viewer))]

    def sheets(self) -> list[dict[str, Any]]:
        """The sheets that the viewer may read, as JSON. This works without the campaign's game."""
        stored, installed = self._snapshot.stored, self.campaign.game in game_names()
        sheets = []
        for who, member in stored["characters"].items():
            on_stage = member["scene"] is None or stored["scenes"][member["scene"]]["revealed"]
            if self.viewer.gm or not member["opponent"] or (member["revealed"] and on_stage):
                derived = self.play.game.derived(self.play[who], self.play.pack) if installed else {}
                sheets.append(member["sheet"] | plain(dict(derived)) | {"id": who, "opponent": member["opponent"]})
        return sheets

    def surroundings(self) -> dict[str, Any]:
        """The rest of the state that the viewer may know, as JSON."""
        state, play = plain(self.play.state), self.play
        opponents = (who for who in state.pop("characters") if who not in play.party)
        seen = [{"id": who, "name": play[who].name, "condition": play.condition(who)} for who in opponents]
        return {key: value for key, value in state.items() if key != "pack"} | {"opponents": seen}

    def intent(self, request: ActionRequest) -> ResolvedAction:
        """The action that an request would make. It can hold secrets, so it is not for a player's eyes."""
        return intend(request, self.viewer, self._snapshot.ruled(request.rulings), self.play)

    def odds(self, request: ActionRequest, *, quick: bool = False) -> Odds | None:
        """A roll's odds. There are none if they depend on a secret, or if they are wanted `quick` and are not."""
        intent, truth = self.intent(request), self._snapshot.ruled(request.rulings)
        if not self.viewer.gm and intent.holds_secret(truth):
            return None
        roll, play = as_roll(intent), truth.acting(intent.who)
        return glance(roll, roll.mechanic(play)) if quick else odds(roll, play)

    def study(self, request: ActionRequest) -> Findings:
        intent = self.intent(request)
        return as_study(intent).study(self._snapshot.draft(request.rulings).acting(intent.who))


def _public(truth: AnyPlay, viewer: Viewer) -> State[Any, Any, Any]:
    state = truth.state
    return State(
        world=state.world.public(),
        rulings=state.rulings,
        clock=state.clock,
        evening=state.evening,
        playing=state.playing,
        characters={
            who: Member(sheet=truth.game.character(name=member.sheet.name), opponent=True) if member.veiled else member
            for who, member in state.characters.items()
            if state.on_stage(who)
        },
        scenes={key: Scene(name=s.name, text=s.text, revealed=True) for key, s in state.scenes.items() if s.revealed},
        notes={key: note for key, note in state.notes.items() if not note.secret},
        calls={
            key: replace(call, values={name: value for name, value in call.values.items() if name not in call.hidden})
            for key, call in state.calls.items()
            if call.who == viewer.character
        },
    )


def seen_entry(entry: Entry, viewer: Viewer) -> Entry | None:
    """An entry as a viewer may read it. Players get no number, which would betray the entries that they miss."""
    if viewer.gm:
        return entry
    parts = tuple(_seen_parts(entry, viewer))
    if not _knows_of(entry, viewer) or not (parts or entry.heading):
        return None
    seen = Entry(**_told(entry), parts=parts, at=entry.at, seeded=entry.seeded, reverses=entry.reverses)
    if entry.holds_secret:
        return replace(seen, undone=entry.undone)
    return replace(
        seen, undone=entry.undone, outcome=entry.outcome, facts=entry.facts, chance=entry.chance, success=entry.success
    )


def seen_prompt(prompt: Prompt, viewer: Viewer) -> Prompt | None:
    """A prompt as a viewer may see it. Only whoever is asked gets the question."""
    if viewer.gm:
        return prompt
    if not _knows_of(prompt, viewer) or prompt.by == prompt.owner == GM:
        return None
    asked = viewer.speaks_for(prompt.owner)
    return Prompt(
        **_told(prompt),
        parts=tuple(_seen_parts(prompt, viewer)),
        wants=prompt.wants,
        owner=prompt.owner,
        turn=prompt.turn,
        question=prompt.question if asked else Question("", {}),
        chances=prompt.chances if asked and not prompt.holds_secret else {},
    )


def _told(told: Entry | Prompt) -> dict[str, Any]:
    names = ("id", "by", "name", "who", "action", "heading", "audience", "holds_secret", "typed")
    return {name: getattr(told, name) for name in names}


def _knows_of(told: Entry | Prompt, viewer: Viewer) -> bool:
    return told.audience is None or viewer.character in told.audience


def _seen_parts(told: Entry | Prompt, viewer: Viewer) -> Iterator[Part]:
    for part in told.parts:
        public = part.to == "all" or (part.to == "table" and not told.holds_secret)
        # Someone with no character stands for the whole room, and so sees everyone's follow-ups.
        if public and (not isinstance(part, FollowUp) or viewer.character in (None, part.who)):
            yield part
