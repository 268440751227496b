"""Keeping track of the follow-ups that entries offer, so that each works once and none outlives its subject."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from elsewhen.campaign.records import Entry, OfferedFollowUp
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import Refusal
from elsewhen.report import FollowUp
from elsewhen.table.actions import find_action

MOST_KEPT = 12
"""For each character and audience, so that secret offers never push out those that a player can see."""


def is_open(offer: OfferedFollowUp, truth: AnyPlay) -> bool:
    part = offer.part
    if offer.taken_by or offer.undone or offer.evening != truth.state.evening:
        return False
    if part.who and part.who not in truth.state.characters:
        return False
    play = truth.acting(part.who)
    try:
        kind = find_action(truth.game, part.action)
        given = kind.read(part.values, play)
        # An action that still needs a value from the person cannot be asked whether it is stale.
        whole = all(name in given or each.field.sheet or not each.required for name, each in kind.parameters().items())
        return not (whole and kind.fill(given, play).stale(play))
    except Refusal:
        return False


def offered_alike(offers: Sequence[OfferedFollowUp], action: object, who: str | None, truth: AnyPlay) -> str | None:
    """The latest follow-up that offers just what a command does, so that its button goes too."""
    for offer in reversed(offers):
        part = offer.part
        if (
            part.who == who
            and isinstance(action, kind := find_action(truth.game, part.action))
            and is_open(offer, truth)
        ):
            given = kind.read(part.values, truth.acting(who))
            if all(getattr(action, name) == value for name, value in given.items()):
                return part.id
    return None


def after(offers: Sequence[OfferedFollowUp], entry: Entry, evening: int) -> list[OfferedFollowUp]:
    """With the follow-ups of a new entry, and the one that it takes marked as spent."""
    new = [OfferedFollowUp(p, entry.id, evening, entry.audience) for p in entry.parts if isinstance(p, FollowUp)]
    marked = [replace(each, taken_by=entry.id) if each.part.id == entry.takes else each for each in offers]
    counts: Counter[object] = Counter()
    kept = []
    for each in reversed([*marked, *new]):
        counts[group := (each.part.who, each.audience)] += 1
        if counts[group] <= MOST_KEPT and each.evening >= evening - 1:
            kept.append(each)
    return kept[::-1]


def after_reversing(offers: Sequence[OfferedFollowUp], entry: Entry, *, undo: bool) -> list[OfferedFollowUp]:
    """Undoing an entry withdraws what it offered and reopens what it took. Redoing it does the opposite."""
    return [
        replace(
            each,
            undone=undo if each.entry == entry.id else each.undone,
            taken_by=(None if undo else entry.id) if each.part.id == entry.takes else each.taken_by,
        )
        for each in offers
    ]
