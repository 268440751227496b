"""A Shifter's live sheet."""

from collections.abc import Iterator

from elsewhen.engine import Button, Fact, Item, Meter, Panel, listing
from elsewhen.games.shifter.actions.career import Promote, Rebuy, Train
from elsewhen.games.shifter.actions.privileges import Buy, Keep, Lose, wares
from elsewhen.games.shifter.actions.travel import Host
from elsewhen.games.shifter.rules import tasks, team
from elsewhen.games.shifter.rules.mechanics import FULL_STABILITY
from elsewhen.games.shifter.rules.tree import SHIFTING
from elsewhen.games.shifter.rules.world import Play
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
        yield Button(
            "Promote", Promote, {"shifter": play.actor_id, "rank": shifter.next_rank(play.pack) or shifter.rank}
        )
