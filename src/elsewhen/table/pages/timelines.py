"""Which timeline passages a viewer reads, and which of a page's passages name no timeline."""

from collections.abc import Iterable, Iterator

from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.engine import packs
from elsewhen.engine.game import find_game, game_names
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.timelines import Timelines, known_timelines
from elsewhen.notebook.filtering import Reader, Standing
from elsewhen.notebook.passages import Passage
from elsewhen.refusal import fold, listing, quote
from elsewhen.table.access.secrecy import seen_timelines
from elsewhen.table.viewer import Viewer

AUDIENCE_PREFIX = "timeline:"


def truth_of(transaction: CampaignTransaction) -> AnyPlay | None:
    """The state as the transaction now holds it, or None if the campaign's game is not installed."""
    if transaction.campaign.game not in game_names():
        return None
    game, digest = find_game(transaction.campaign.game), transaction.state["pack"]
    state = game.state(transaction.state)
    return game.play(state, lambda: packs.load(game.pack, transaction.packs(digest)[digest], "The campaign's pack"))


def timelines_of(transaction: CampaignTransaction, viewer: Viewer) -> Timelines:
    return seen_timelines(truth, viewer) if (truth := truth_of(transaction)) else {}


def audience_of(key: str) -> str:
    """The id by which a page is shared with whoever knows a timeline, from that timeline's folded name."""
    return AUDIENCE_PREFIX + key


def learners(transaction: CampaignTransaction, name: str) -> dict[str, bool]:
    """For each character's player, by id, whether they are in a timeline that they have not learnt."""
    found: dict[str, bool] = {}
    if truth := truth_of(transaction):
        for who in truth.party:
            known = known_timelines(truth, who).get(fold(name))
            for player in transaction.roster.listeners(who):
                found[player] = found.get(player) or bool(known and not known.learnt)
    return found


def reader_of(viewer: Viewer, known: Timelines) -> Reader:
    learnt: dict[str, Standing] = {}
    unlearnt: dict[str, Standing] = {}
    for key, timeline in known.items():
        if timeline.standing != "prepared":
            (learnt if timeline.learnt else unlearnt)[key] = timeline.standing
    return Reader(viewer.audiences, learnt, unlearnt)


def unknown_timelines(passages: Iterable[Passage], timelines: Timelines) -> Iterator[str]:
    """A warning for the GM about each name that no timeline has."""
    names = {fold(passage.title): passage.title for passage in passages if passage.kind == "timeline"}
    choices = listing([quote(timeline.name) for timeline in timelines.values()], "and")
    for key, name in names.items():
        if key not in timelines:
            problem = f"There is no timeline {quote(name)}" if name else "A timeline passage names no timeline"
            yield f"{problem}, so no player can read that passage." + (f" The campaign has {choices}." * bool(choices))
