"""The Shifters in play: who is on the team, what their Specialities cover, and their Stability."""

from collections.abc import Collection, Iterable

from elsewhen.engine import Refusal, listing
from elsewhen.games.shifter.rules.matrix import NEXUS, Whereabouts
from elsewhen.games.shifter.rules.mechanics import FULL_STABILITY
from elsewhen.games.shifter.rules.tree import SHIFTING
from elsewhen.games.shifter.rules.world import Play
from elsewhen.report import Audience


def existing(play: Play) -> dict[str, str]:
    """The names of the party's Shifters who have not been deleted, by id."""
    return {who: shifter.name for who, shifter in play.party.items() if not shifter.deleted}


def in_variant(play: Play, variant: str) -> list[str]:
    return [who for who in existing(play) if play.world.whereabouts.of(who) == variant]


def away(play: Play) -> list[str]:
    """Those who are not at Nexus."""
    return [who for who in existing(play) if play.world.whereabouts.of(who) != NEXUS]


def on_mission(play: Play) -> list[str]:
    """Those whom the open mission pays: whoever has been out during it, or if nobody has, the whole team."""
    went = {*away(play), *(play.world.mission.returned if play.world.mission else ())}
    return [who for who in existing(play) if who in went] or [
        who for who in existing(play) if who not in play.world.left_behind
    ]


def groups(play: Play, whereabouts: Whereabouts) -> dict[str, str]:
    """`Pim is in`, with `Zama, 202 BC`, for each variant that anyone is in."""
    found: dict[str, list[str]] = {}
    for who in existing(play):
        found.setdefault(whereabouts.of(who), []).append(who)
    places = {key: f"{variant.name}, {variant.date}" for key, variant in play.world.variants.items()}
    if len(found) < 2:
        return {"The team is in": places[next(iter(found), whereabouts.at)]}
    return {f"{are(play, there)} in": places[key] for key, there in found.items()}


def are(play: Play, shifters: Collection[str]) -> str:
    """`Pim is`, or `Pim and Kettle are`."""
    return f"{names(play, shifters)} {'are' if len(shifters) > 1 else 'is'}"


def names(play: Play, shifters: Iterable[str]) -> str:
    return listing((play[who].name for who in shifters), "and")


def must_exist(play: Play) -> None:
    """A deleted Shifter acts only for a GM whom the table has asked in person, so never by a script's mistake."""
    if play.actor.deleted and not (play.gm and play.warnings):
        raise Refusal(f"{play.actor.name} has been deleted; the GM can undo that, or set their Stability.", "who")


def link_holder(play: Play) -> str | None:
    return play.world.link if play.world.link in existing(play) else None


def in_link(play: Play) -> bool:
    """Whether the actor is one of the party, and in the same variant as whoever holds the link."""
    holder, announced = link_holder(play), play.world.announced
    return holder is not None and play.who in play.party and announced.of(holder) == announced.of(play.actor_id)


def can_have_host(play: Play) -> bool:
    return play.who in existing(play) and play.world.announced.of(play.actor_id) != NEXUS


def awaits_approval(play: Play) -> bool:
    """Whether the actor has a custom Speciality that the GM has not agreed to as it stands."""
    custom = bool(play.actor.subfamilies) and play.who in play.party
    return custom and play.world.approved.get(play.actor_id) != play.actor.covered(play.pack)


def covered(play: Play) -> set[str]:
    """Where the actor's Speciality counts. Until a custom one is approved, that is Shifting at most."""
    nodes = set(play.actor.covered(play.pack))
    return nodes & {SHIFTING} if awaits_approval(play) else nodes


def covers(play: Play, skill: str | None) -> bool:
    return not covered(play).isdisjoint(play.pack.tree.lineage(skill))


def shifting_skill(play: Play, skill: str) -> str:
    """A Shifting skill that the rules call for, or the whole family where a pack's tree lacks it."""
    return skill if skill in play.pack.skills else SHIFTING


def set_stability(play: Play, stability: int) -> None:
    """Change the actor's Stability within its bounds, and say so. At 0 they are deleted."""
    shifter, before = play.actor, play.actor.stability
    shifter.stability = min(max(stability, 0), FULL_STABILITY)
    if shifter.stability == before:
        return
    to: Audience = "all" if play.state.on_stage(play.actor_id) else "gm"
    play.say(f"{shifter.name}: Stability {before} → {shifter.stability}.", "stability", to=to, about=play.who)
    if shifter.deleted:
        play.say(f"{shifter.name} is deleted, and never was.", "stability", to=to)
        drop_effects(play, play.actor_id)


def drop_effects(play: Play, who: str) -> None:
    """End the host, Focus and link of a Shifter who is no longer there."""
    play.world.hosts.pop(who, None)
    play.world.focus.pop(who, None)
    if play.world.link == who:
        end_link(play)


def end_link(play: Play) -> None:
    if play.world.link:
        play.world.link = None
        play.say("The telepathic link ends.", "link", to="all")


def move(play: Play, travellers: Collection[str], variant: str) -> None:
    """Put some Shifters in a variant. After a move in secret, the players go on seeing them where they were."""
    world, party = play.world, existing(play)
    if variant == NEXUS and (mission := world.mission):
        mission.returned += [who for who in away(play) if who in travellers and who not in mission.returned]
    announced = world.announced
    world.locate(world.whereabouts.after_move(party, travellers, variant), announced)
    if not play.secret:
        announce_move(play, announced.after_move(party, travellers, variant))


def announce_move(play: Play, now: Whereabouts) -> None:
    """Show the players new whereabouts. Whoever has moved leaves their host behind, and the link if they held it."""
    world, before = play.world, play.world.announced
    for who in play.party:
        if now.of(who) != before.of(who):
            world.hosts.pop(who, None)
            if world.link == who:
                end_link(play)
    for key in now.occupied:
        world.variants[key].known = True
    world.locate(world.whereabouts, now)


def go_home(play: Play, travellers: Collection[str]) -> None:
    """Going home is free."""
    moved = [who for who in away(play) if who in travellers]
    move(play, travellers, NEXUS)
    nexus = play.world.variants[NEXUS].name
    if moved and away(play):
        play.say(f"Back at {nexus}, and out of their hosts: {names(play, moved)}.", "travel")
    elif moved:
        play.say(f"The team is back at {nexus}, in its own bodies.", "travel")
