"""A campaign's content in its layers: the packs, and over them the GM's own edits.

The state holds only digests. `pack` is that of the starter pack and the others, merged. `edits` has one for each thing
that the GM made or changed, and nothing in place of one for a thing that they removed. Each edit is stored whole, so
that it does not depend on the pack that was under it. Saved opponents are the GM's own too, and are in the state.
"""

from typing import Any

from msgspec import Struct

from elsewhen.campaign.changes import Stored
from elsewhen.campaign.db.transaction import CampaignTransaction, digest
from elsewhen.engine import packs
from elsewhen.engine.game import AnyGame
from elsewhen.engine.packs import Raw

OPPONENTS = "opponents"


class Layers(Struct, frozen=True):
    packs: Raw
    edits: dict[str, Raw | None]
    """By `section.id`."""
    bestiary: dict[str, Raw]

    @classmethod
    def of(cls, state: Stored, transaction: CampaignTransaction) -> "Layers":
        digests = state.get("edits", {})
        stored = transaction.packs(state["pack"], *filter(None, digests.values()))
        edits = {place: _thing_in(stored[key], place) if key else None for place, key in digests.items()}
        return cls(stored[state["pack"]], edits, state.get("bestiary", {}))

    @property
    def rows(self) -> list[Raw]:
        """What has to be stored for `state` to be loaded."""
        return [self.packs, *(_as_pack(place, thing) for place, thing in self.edits.items() if thing is not None)]

    @property
    def state(self) -> Stored:
        digests = {place: "" if each is None else digest(_as_pack(place, each)) for place, each in self.edits.items()}
        return {"pack": digest(self.packs), "edits": digests, "bestiary": self.bestiary}

    @property
    def merged(self) -> Raw:
        """The pack that the rules get."""
        return packs.edited(self.packs, self.edits)

    def own(self, game: AnyGame) -> dict[str, Raw | None]:
        """The edits, and the saved opponents if the game's packs can hold any."""
        saved = self.bestiary.items() if OPPONENTS in packs.sections(game.pack) else ()
        return self.edits | {
            f"{OPPONENTS}.{key}": {k: v for k, v in each.items() if v is not None} for key, each in saved
        }

    def whole(self, game: AnyGame) -> Raw:
        return packs.edited(self.packs, self.own(game))

    def typed(self, game: AnyGame) -> Any:
        return packs.load(game.pack, self.whole(game), "The campaign's content")

    def new_problems(self, game: AnyGame, before: "Layers") -> list[str]:
        """What is wrong with the content that was not wrong before."""
        known = {*before.typed(game).problems()}
        return [problem for problem in self.typed(game).problems() if problem not in known]


def _as_pack(place: str, thing: Raw) -> Raw:
    return packs.edited({}, {place: thing})


def _thing_in(pack: Raw, place: str) -> Raw | None:
    section, _, key = place.partition(".")
    return things.get(key) if isinstance(things := pack.get(section), dict) else None
