"""A Shifter's live sheet, and the table's view of the mission, the Matrix and the deck."""

from collections.abc import Iterator

from elsewhen.engine import Button, Fact, Item, Meter, Panel, listing
from elsewhen.games.shifter.actions.career import Approve, Promote, Rebuy, Train
from elsewhen.games.shifter.actions.deck import Shuffle
from elsewhen.games.shifter.actions.matrix import Chart, Destabilise, Strengthen
from elsewhen.games.shifter.actions.missions import Award, Brief, Debrief, promise
from elsewhen.games.shifter.actions.privileges import Buy, Keep, Lose, Price, wares
from elsewhen.games.shifter.actions.studies import Risk
from elsewhen.games.shifter.actions.travel import Home, Host, Travel
from elsewhen.games.shifter.rules import tasks, team
from elsewhen.games.shifter.rules.character import FULL_STABILITY
from elsewhen.games.shifter.rules.tree import SHIFTING
from elsewhen.games.shifter.rules.world import NEXUS, Play
from elsewhen.games.shifter.ui import drawings
from elsewhen.games.shifter.ui.skills import SkillPanels


def glance(play: Play) -> Iterator[Meter | Fact]:
    shifter = play.actor
    if play.who in play.party or shifter.speciality or shifter.stability < FULL_STABILITY:
        yield Meter("Stability", shifter.stability, FULL_STABILITY)
    if shifter.speciality:
        yield Fact(f"{shifter.rank_name(play.pack)} {shifter.speciality}", shifter.species)
    if play.who not in play.party:
        yield Fact("Levels", _levels(play))
    if host := play.world.hosts.get(play.actor_id):
        yield Fact("Host", host)
    if bonus := tasks.focus(play):
        yield Fact("Focus", f"+{bonus} on the next Task")


def _levels(play: Play) -> str:
    """An opponent in a line: `Investigation 4, Empathy 3, otherwise 2`."""
    tree, bought = play.pack.tree, play.actor.skills
    general = min((bought.get(family, 0) for family in tree.families if family != SHIFTING), default=0)
    levels = {node: tree.level(bought, node) for node in bought}
    better = tree.listed({node: level for node, level in levels.items() if level > general or tree.is_shifting(node)})
    return f"{better}, otherwise {general}" if better else f"{general} in everything"


def sheet_panels(play: Play) -> Iterator[Panel]:
    if not play.actor.deleted:
        yield from SkillPanels(play).panels()
    yield Panel("Personnel file", [*_personnel_file(play)], folded=not play.actor.deleted, rule="pay")
    if play.actor.privileges and not play.actor.deleted:
        yield Panel(f"Privileges to spend: {play.actor.privileges}", [*_wares(play)], folded=True, rule="pay")


def _wares(play: Play) -> Iterator[Item]:
    for key, ware in sorted(wares(play).items(), key=lambda each: each[1].price):
        if ware.price <= play.actor.privileges:
            yield Button(ware.name, Buy, {"ware": key}, str(ware.price), f"{ware.text} ({ware.source})".strip())
        else:
            yield Fact(ware.name, f"costs {ware.price}", ware.source)
    if play.gm:
        yield Button("Set a price", Price)


def _personnel_file(play: Play) -> Iterator[Item]:
    shifter, pack = play.actor, play.pack
    rank, covered = pack.ranks.get(shifter.rank), listing(map(pack.tree.name, shifter.covered(pack)), "and")
    waits = ", once the GM approves" * team.awaits_approval(play)
    facts = [
        Fact("Species", shifter.species),
        Fact("Home variant", shifter.home),
        Fact("Speciality", covered and f"{shifter.speciality}: two cards for {covered}{waits}"),
        Fact("Rank", shifter.rank_name(pack), rank.source if rank else ""),
        Fact("Privileges", str(shifter.privileges)),
        Fact("Possessions", "; ".join(shifter.possessions)),
        Fact("Temporal real estate", "; ".join(shifter.real_estate)),
        Fact("Notes", shifter.notes),
    ]
    yield from (fact for fact in facts if fact.text)
    if not shifter.deleted and play.who in play.party:
        yield from _career_buttons(play)


def _career_buttons(play: Play) -> Iterator[Button]:
    shifter = play.actor
    if shifter.points_unspent:
        yield Button("Train", Train, detail=f"{shifter.points_unspent} points")
    if saving := shifter.overpaid(play.pack):
        yield Button("Buy the same levels for less", Rebuy, detail=f"saves {saving}")
    if play.actor_id in play.world.hosts:
        yield Button("Change host", Host)
    yield Button("Keep something", Keep)
    if shifter.possessions or shifter.real_estate:
        yield Button("Part with something", Lose)
    if play.gm:
        yield Button("Promote", Promote, {"shifter": play.actor_id})


def world_panels(play: Play) -> Iterator[Panel]:
    yield Panel("The mission", [*_mission(play)], rule="missions")
    yield Panel("The Matrix", [*_matrix(play)], rule="matrix")
    yield Panel("Variants", [*_variants(play)], folded=True, rule="matrix")
    if play.rulings.deck == "running":
        shuffle = [Button("Shuffle", Shuffle)] if play.gm and play.world.discards else []
        yield Panel("The deck", [drawings.deck(tasks.cards_left(play)), *shuffle], rule="deck")
    if past := [mission for mission in play.world.missions.values() if mission.outcome != "open"]:
        yield Panel("Past missions", [Fact(mission.name, mission.outcome) for mission in past], folded=True)


def _mission(play: Play) -> Iterator[Item]:
    world, mission = play.world, play.world.mission
    if mission:
        yield Fact(mission.name, mission.goal)
        if promise(mission):
            yield Fact("On success", f"{promise(mission)} each")
    yield Fact("The team is in", f"{world.here.name}, {world.here.date}")
    if holder := team.link_holder(play):
        yield Fact("Telepathic link", f"held by {play[holder].name}")
    if not play.gm:
        return
    for who, name in team.existing(play).items():
        if team.awaits_approval(play.acting(who)):
            yield Button(f"Approve {name}'s Speciality", Approve, {"shifter": who}, text=play[who].speciality)
    if mission and mission.variant and mission.variant != world.at and mission.variant in world.variants:
        yield Button(f"Travel to {world.variants[mission.variant].name}", Travel, {"variant": mission.variant})
    yield Button("Debrief", Debrief) if mission else Button("Brief a mission", Brief)
    yield Button("Award", Award)


def _matrix(play: Play) -> Iterator[Item]:
    world = play.world
    yield drawings.matrix(world)
    if not play.gm:
        return
    if len(world.variants) > 1:
        yield Button("Travel", Travel)
        yield Button("Weigh the risk", Risk)
    if world.at != NEXUS:
        yield Button("Go home", Home)
    yield Button("Destabilise", Destabilise)
    yield Button("Strengthen", Strengthen)
    yield Button("Chart a variant", Chart)


def _variants(play: Play) -> Iterator[Item]:
    variants = play.world.variants
    for key, variant in sorted(variants.items(), key=lambda each: (each[1].year, each[1].name)):
        yield Fact(variant.name, drawings.describe(play.world, key))
        natives = [who for who in team.existing(play) if variant.is_home_of(play[who])]
        details = {"Notes": variant.notes, "Home of": team.names(play, natives), "GM's notes": variant.gm_notes}
        yield from (Fact(label, text, depth=1) for label, text in details.items() if text)
        if play.gm:
            written = {"name": variant.name, "year": str(variant.year), "notes": variant.notes}
            yield Button("Edit", Chart, written | {"gm_notes": variant.gm_notes}, depth=1)
            if not variant.known:
                yield Button("Tell the players of it", Chart, {"name": variant.name, "known": "yes"}, depth=1)
    uncharted = (each.home for each in play.party.values() if not any(v.is_home_of(each) for v in variants.values()))
    yield from (Button(f"Chart {home}", Chart, {"name": home}) for home in dict.fromkeys(uncharted) if home and play.gm)
