"""The GM looking through a player's eyes: now, or as things would be once a prepared timeline has come about."""

from msgspec.structs import replace

from elsewhen.campaign.changes import Stored, plain
from elsewhen.campaign.roster import Player
from elsewhen.engine.timelines import all_timelines
from elsewhen.refusal import Refusal, find
from elsewhen.table.access.snapshot import Snapshot
from elsewhen.table.actions.belongings import settle_things
from elsewhen.table.actions.entrances import settle_people
from elsewhen.table.viewer import Viewer


def viewer_named(name: str, snapshot: Snapshot) -> Viewer:
    """A player, by their own name or playing the named character. One who has no player yet gets a stand-in."""
    roster, party = snapshot.roster, snapshot.party
    people = {f"player:{each.id}": each for each in roster.present if each.role != "gm"}
    others = {key: each.name for key, each in people.items() if each.name not in party.values()}
    who = name if name in people else find(name, party | others, "player's character", partly=True)
    player = people.get(who) or roster.owner(who)
    if player is None or (who in party and player.role != "player"):
        player = Player(id=roster.stand_in(who), name=party[who], characters=(who,))
    return Viewer.of(replace(player, playing=who) if who in party else player, roster)


def state_after(timeline: str, snapshot: Snapshot) -> Stored:
    """The state as it would be if a prepared timeline came about now."""
    draft = snapshot.draft()
    prepared = {key: each for key, each in all_timelines(draft).items() if each.arrival}
    if not prepared:
        raise Refusal("No timeline is prepared, so there is nothing to preview.", "after")
    names = {key: each.name for key, each in prepared.items()}
    if arrival := prepared[find(timeline, names, "prepared timeline", partly=True)].arrival:
        arrival.perform(draft)
        settle_people(draft)
        settle_things(draft)
    state: Stored = plain(draft.state)
    return state
