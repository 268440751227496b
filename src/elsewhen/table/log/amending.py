"""The few actions that are about the log or its readers, and so need more than the state to finish their entries."""

from itertools import islice

from msgspec.structs import replace

from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import GM, Entry
from elsewhen.engine.actions import Action
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import Refusal, quote
from elsewhen.report import FollowUp, Line
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.actions.disclosure import Disclose, Retract
from elsewhen.table.actions.talk import Narrate
from elsewhen.table.log.entries import gist, is_roll, may_disclose, may_retract
from elsewhen.table.viewer import THE_GM, Viewer

LATEST_ROLL_WITHIN = 200
"""How many entries back the latest roll is looked for."""


def find_entry(transaction: CampaignTransaction, reference: str, viewer: Viewer) -> Entry:
    """An entry that the viewer may read, by its id, or for the GM, by its number."""
    number = reference.removeprefix("#")
    entry = transaction.entry(int(number) if viewer.gm and number.isdecimal() and len(number) < 10 else reference)
    if entry is None or not seen_entry(entry, viewer):
        raise Refusal(f"There is no entry {quote(reference)}; the log shows their numbers.", "entry")
    return entry


def amend(action: Action, entry: Entry, transaction: CampaignTransaction, before: AnyPlay) -> Entry:
    if (characters := action.listeners(before.acting(entry.who))) is not None:
        players = (player for who in characters for player in transaction.roster.listeners(who))
        entry = replace(entry, audience=tuple(sorted({entry.by, *players} - {GM})))
    match action:
        case Narrate():
            roll = find_entry(transaction, action.entry, THE_GM) if action.entry else _latest_roll(transaction)
            return _narrating(entry, roll)
        case Disclose():
            return _disclosing(entry, find_entry(transaction, action.entry, THE_GM))
        case Retract():
            return _retracting(entry, find_entry(transaction, action.entry, THE_GM), transaction)
    return entry


def mark_targets(transaction: CampaignTransaction, entry: Entry, *, standing: bool) -> None:
    """Mark the entries that this one discloses or retracts, or unmark them when it is undone."""
    for mark, keys in (("disclosed", entry.discloses), ("retracted", entry.retracts)):
        for target in filter(None, map(transaction.entry, keys)):
            transaction.rewrite(replace(target, **{mark: standing}))


def _latest_roll(transaction: CampaignTransaction) -> Entry:
    for entry in islice(transaction.before(), LATEST_ROLL_WITHIN):
        if is_roll(entry) and not entry.undone:
            return entry
    raise Refusal("There is no recent roll to narrate; give one's number in the log.", "entry")


def _narrating(entry: Entry, roll: Entry) -> Entry:
    """Narration is at least as private as its roll. Of the GM's own hidden roll, the players read none."""
    if not is_roll(roll):
        raise Refusal("That entry is not a roll; say it to the table instead.", "entry")
    withheld = not may_retract(roll) or (roll.by == GM and roll.hidden)
    audience = None if roll.disclosed and not roll.retracted else () if withheld else roll.audience
    audience = audience if entry.audience is None else entry.audience
    heading = f"on {roll.name}'s {roll.heading or 'roll'}"
    return replace(entry, name="GM", who=None, heading=heading, narrates=roll.id, audience=audience)


def _disclosing(entry: Entry, secret: Entry) -> Entry:
    if not may_disclose(secret):
        raise Refusal("The players have seen all of that entry already.", "entry")
    parts = tuple(replace(part, to="all") for part in secret.parts if not isinstance(part, FollowUp))
    what = " · ".join(filter(None, (secret.who and secret.name, secret.heading or secret.action)))
    return replace(entry, heading=f"Now it can be told: {what}", parts=parts, discloses=(secret.id,))


def _retracting(entry: Entry, shown: Entry, transaction: CampaignTransaction) -> Entry:
    if not may_retract(shown):
        raise Refusal("No player can read that entry.", "entry")
    # An undo quotes the entry that it undoes, and narration names its roll.
    quoting = (later.id for later in transaction.after(shown.number) if shown.id in (later.reverses, later.narrates))
    said = Line(f"Took #{shown.number} out of the players' logs: {gist(shown)}", to="gm")
    return replace(entry, parts=(said,), audience=shown.audience, retracts=(shown.id, *quoting))
