"""A campaign at one moment, secrets and all."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.changes import FIELDS, Fields, Stored
from elsewhen.campaign.records import Campaign, OfferedFollowUp, Prompt
from elsewhen.campaign.roster import Player, Roster
from elsewhen.engine.game import AnyGame, find_game
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import State
from elsewhen.table.requests import follow_ups
from elsewhen.table.viewer import Viewer

_OPTIONAL = [field.name for field in msgspec.structs.fields(State) if not field.required]


class Snapshot(Struct, frozen=True, dict=True, weakref=True):
    """Views are made from it, and no front end gets it. It is shared between threads, so it is only to be read."""

    campaign: Campaign
    stored: Stored
    pack: Callable[[], Any]
    prompts: Mapping[str, Prompt]
    roster: Roster
    offered: Sequence[OfferedFollowUp]

    @property
    def game(self) -> AnyGame:
        return find_game(self.campaign.game)

    @cached_property
    def party(self) -> dict[str, str]:
        """The names of the players' characters by id. This works without the campaign's game."""
        members = self.stored["characters"].items()
        return {who: member["sheet"]["name"] for who, member in members if not member["opponent"]}

    @cached_property
    def players(self) -> list[Player]:
        return [
            replace(
                player,
                characters=tuple(who for who in player.characters if who in self.party),
                borrowed=tuple(who for who in player.borrowed if who in self.party),
            )
            for player in self.roster.present
        ]

    @cached_property
    def encoded(self) -> bytes:
        return msgspec.json.encode(self.stored)

    @cached_property
    def fields(self) -> Fields:
        return FIELDS.decode(self.encoded)

    @cached_property
    def hashes(self) -> dict[str, int]:
        return {name: hash(bytes(text)) for name, text in self.fields.items()}

    def state_of(self, fields: Fields) -> Stored:
        """Another state. Only the fields that differ are decoded, and it shares the others with this one."""
        return {
            name: self.stored[name] if self.fields.get(name) == text else msgspec.json.decode(text)
            for name, text in fields.items()
        }

    def inherit(self, earlier: "Snapshot") -> None:
        """Share the unchanged fields of an earlier `truth`. They then need neither decoding nor comparing."""
        if "truth" in vars(earlier):
            same = {name for name in _OPTIONAL if self.fields.get(name) == earlier.fields.get(name)}
            changed = msgspec.json.encode({name: text for name, text in self.fields.items() if name not in same})
            kept = {name: getattr(earlier.truth.state, name) for name in same}
            vars(self)["truth"] = self.game.play(replace(self.game.decoder.decode(changed), **kept), self.pack)

    def draft(self, rulings: Mapping[str, Any] = {}) -> AnyPlay:
        """A copy of the state that an action may change, with any `rulings` switched."""
        play = self.game.play(self.game.decoder.decode(self.encoded), self.pack)
        if rulings:
            play.state.rulings = self.game.ruled(rulings, play.rulings)
        return play

    @cached_property
    def truth(self) -> AnyPlay:
        """A copy that all views share, so it is only to be read."""
        return self.draft()

    def ruled(self, rulings: Mapping[str, Any]) -> AnyPlay:
        """The truth under some switched rulings."""
        return self.draft(rulings) if rulings else self.truth

    @cached_property
    def follow_ups(self) -> list[OfferedFollowUp]:
        """Those that can still be taken."""
        return [each for each in self.offered if follow_ups.is_open(each, self.truth)]

    @cached_property
    def views(self) -> WeakValueDictionary[Viewer, Any]:
        """Those of its views that are still in use."""
        return WeakValueDictionary()

    def with_state(self, stored: Stored) -> "Snapshot":
        return replace(self, stored=stored)
