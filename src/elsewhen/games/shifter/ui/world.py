"""The table's panels: the mission, the Matrix, the deck and the price list."""

from collections.abc import Iterator

from elsewhen.engine import Button, Fact, Item, Panel
from elsewhen.games.shifter.actions.career import Approve
from elsewhen.games.shifter.actions.chart import Chart
from elsewhen.games.shifter.actions.deck import Shuffle
from elsewhen.games.shifter.actions.entropy import Deliver, Entropy, Plunder
from elsewhen.games.shifter.actions.matrix import Destabilise, Strengthen
from elsewhen.games.shifter.actions.missions import Award, Brief, Debrief
from elsewhen.games.shifter.actions.privileges import Price, wares
from elsewhen.games.shifter.actions.secrets import JOURNEY, Declassify
from elsewhen.games.shifter.actions.studies import Risk
from elsewhen.games.shifter.actions.travel import Home, Travel
from elsewhen.games.shifter.rules import tasks, team
from elsewhen.games.shifter.rules.matrix import NEXUS
from elsewhen.games.shifter.rules.world import Play
from elsewhen.games.shifter.ui import drawings


def world_panels(play: Play) -> Iterator[Panel]:
    yield Panel("The mission", [*_mission(play)], rule="missions")
    yield Panel("The Matrix", [*_matrix(play)], rule="matrix")
    yield Panel("Variants", [*_variants(play)], folded=True, rule="matrix")
    if play.rulings.tracks_entropy and (plunder := [*_plunder(play)]):
        yield Panel("Plunder", plunder, rule="entropy")
    if play.rulings.deck == "running":
        shuffle = [Button("Shuffle", Shuffle)] if play.gm and play.world.discards else []
        yield Panel("The deck", [drawings.deck(tasks.cards_left(play)), *shuffle], rule="deck")
    if past := [mission for mission in play.world.missions.values() if mission.outcome != "open"]:
        yield Panel("Past missions", [Fact(mission.name, mission.outcome) for mission in past], folded=True)
    if play.gm:
        prices = [Button(ware.name, Price, {"editing": key}, str(ware.price)) for key, ware in wares(play).items()]
        yield Panel("Prices", [*prices, Button("Put something on sale", Price)], folded=True, rule="pay")


def _mission(play: Play) -> Iterator[Item]:
    world, mission = play.world, play.world.mission
    if mission:
        yield Fact(mission.name + " (secret)" * (not mission.known), mission.goal)
        if mission.pay:
            yield Fact("On success", f"{mission.pay} each")
    yield from (Fact(who, place) for who, place in team.groups(play, world.whereabouts).items())
    if holder := team.link_holder(play):
        yield Fact("Telepathic link", f"held by {play[holder].name}")
    if play.gm:
        yield from _mission_buttons(play)


def _mission_buttons(play: Play) -> Iterator[Button]:
    world = play.world
    for who, name in team.existing(play).items():
        if team.awaits_approval(play.acting(who)):
            yield Button(f"Approve {name}'s Speciality", Approve, {"shifter": who}, text=play[who].speciality)
    if world.last_announced:
        yield Button("Tell the players of the journey", Declassify, {"subject": JOURNEY})
    if apart := [who for who in team.existing(play) if world.whereabouts.of(who) != world.at]:
        values = {"variant": world.at, "traveller": ", ".join(apart)}
        yield Button(f"Regroup in {world.here.name}", Travel, values, text=f"Moves {team.names(play, apart)}")
    for key, mission in world.missions.items():
        if mission.outcome != "open":
            continue
        if not mission.known:
            yield Button("Tell the players of the mission", Declassify, {"subject": key})
        if mission.variant in world.variants and mission.variant not in world.whereabouts.occupied:
            yield Button(f"Travel to {world.variants[mission.variant].name}", Travel, {"variant": mission.variant})
        paid = team.on_mission(play)
        values = {"mission": key, "to": ", ".join(paid)}
        yield Button("Debrief", Debrief, values, text=f"Pays {team.names(play, paid) or 'nobody'}")
    if world.mission is None:
        yield Button("Brief a mission", Brief)
    yield Button("Give an award", Award)


def _matrix(play: Play) -> Iterator[Item]:
    world = play.world
    yield drawings.matrix(world, entropy=play.rulings.tracks_entropy)
    if not play.gm:
        return
    if len(world.variants) > 1:
        yield Button("Travel", Travel)
        yield Button("Weigh the risk", Risk)
    if team.away(play):
        yield Button("Go home", Home)
    yield Button("Destabilise", Destabilise)
    yield Button("Strengthen", Strengthen)
    if play.rulings.tracks_entropy:
        yield Button("Set entropy", Entropy)
    yield Button("Chart a variant", Chart)


def _plunder(play: Play) -> Iterator[Item]:
    world = play.world
    for key, technology in sorted(world.plunder.items(), key=lambda each: each[1].delivered):
        origin = f", from {found.name}" if (found := world.variants.get(technology.variant or "")) else ""
        text = f"{'Delivered' if technology.delivered else 'With the team'}{origin}. Worth {technology.worth}."
        if play.gm and not technology.delivered and team.in_variant(play, NEXUS):
            yield Button(f"Deliver {technology.name}", Deliver, {"technology": key}, text=text)
        else:
            yield Fact(technology.name, text)
    if play.gm and world.at != NEXUS:
        yield Button(f"Plunder {world.here.name}", Plunder)


def _variants(play: Play) -> Iterator[Item]:
    variants = play.world.variants
    for key, variant in sorted(variants.items(), key=lambda each: (each[1].year, each[1].name)):
        yield Fact(variant.name, drawings.describe(play.world, key))
        natives = [who for who in team.existing(play) if variant.is_home_of(play[who])]
        details = {"Notes": variant.notes, "Home of": team.names(play, natives), "GM's notes": variant.gm_notes}
        yield from (Fact(label, text, depth=1) for label, text in details.items() if text)
        if play.gm:
            yield Button(f"Edit {variant.name}", Chart, {"editing": key}, depth=1)
            if not variant.known:
                yield Button("Tell the players of it", Declassify, {"subject": key}, depth=1)
    uncharted = (each.home for each in play.party.values() if not any(v.is_home_of(each) for v in variants.values()))
    yield from (Button(f"Chart {home}", Chart, {"name": home}) for home in dict.fromkeys(uncharted) if home and play.gm)
