"""The pictures: the Matrix as a branching map, and the running deck."""

from msgspec import Struct

from elsewhen.chance import DECK, Card
from elsewhen.engine import Picture
from elsewhen.games.shifter.rules.cards import step
from elsewhen.games.shifter.rules.matrix import MOST_ENTROPY, NEXUS, Variant
from elsewhen.games.shifter.rules.world import World
from elsewhen.report import SUIT_SIGNS

WIDTH, ROW, MARGIN, LANE, MOST_FOR_LANES, LETTER = 320, 50, 16, 24, 110, 8
GAUGE = 14
"""The height that a variant's entropy adds to its row."""


class MapNode(Struct, frozen=True):
    """A variant's place on the map."""

    variant: Variant
    x: int
    y: int
    label: str
    here: bool


def matrix(world: World, *, entropy: bool = False) -> Picture:
    """Time runs down the page. Natural variants lie on the trunk to Nexus, and deviant ones in lanes beside it."""
    order = sorted(
        world.variants, key=lambda key: (world.variants[key].year, len(world.ancestry(key)), world.variants[key].name)
    )
    rows = {key: row for row, key in enumerate(order)}
    lanes = _lanes(world, rows)
    widest = max(lanes.values())
    gap = min(LANE, MOST_FOR_LANES // max(widest, 1))
    margin = MARGIN + gap * widest + 20
    room = (WIDTH - margin) // LETTER
    stops, occupied, height = {}, world.whereabouts.occupied, ROW + GAUGE * entropy
    for key in order:
        variant = world.variants[key]
        label = variant.name if len(variant.name) <= room else variant.name[: room - 1] + "…"
        stops[key] = MapNode(variant, MARGIN + gap * lanes[key], height * rows[key] + ROW // 2, label, key in occupied)
    trunk = [stop.y for key, stop in stops.items() if not lanes[key]]
    context = {
        "width": WIDTH,
        "height": height * len(stops),
        "gauge": range(MOST_ENTROPY * entropy),
        "margin": margin,
        "trunk": (MARGIN, min(trunk), max(trunk)),
        "stops": [*stops.values()],
        "branches": [(stops[at], stop) for stop in stops.values() if (at := stop.variant.branches_from or "") in stops],
        "collapses": [
            (stop, stops[at]) for stop in stops.values() if (at := stop.variant.collapses_into or "") in stops
        ],
    }
    words = []
    for key in order:
        variant = world.variants[key]
        vitality = f"; {variant.vitality}" if entropy and not variant.destroyed else ""
        words.append(f"{variant.name}: {describe(world, key)}{vitality}.")
    return Picture("matrix.html", context, " ".join(words))


def describe(world: World, key: str) -> str:
    variant = world.variants[key]
    links = {"branches from": variant.branches_from, "collapses into": variant.collapses_into}
    joined = [f"{link} {world.variants[other].name}" for link, other in links.items() if other in world.variants]
    return ", ".join([*variant.traits, *joined, *[_presence(world)] * (key in world.whereabouts.occupied)])


def _presence(world: World) -> str:
    return "part of the team is here" if len(world.whereabouts.occupied) > 1 else "the team is here"


def _lanes(world: World, rows: dict[str, int]) -> dict[str, int]:
    """Each deviant variant takes the first lane beyond its parent's that is free for the rows that its lines cross."""
    lanes: dict[str, int] = {}
    taken: set[tuple[int, int]] = set()
    for key, row in rows.items():
        variant = world.variants[key]
        if variant.natural or key == NEXUS:
            lanes[key] = 0
            continue
        ends = [row, *(rows[other] for other in (variant.branches_from, variant.collapses_into) if other in rows)]
        crossed = range(min(ends), max(ends) + 1)
        lane = lanes.get(variant.branches_from or "", 0) + 1
        while any((lane, each) in taken for each in crossed):
            lane += 1
        lanes[key] = lane
        taken.update((lane, each) for each in crossed)
    return lanes


def deck(left: tuple[Card, ...]) -> Picture:
    suits = {sign: [card for card in DECK if card.endswith(suit)] for suit, sign in SUIT_SIGNS.items()}
    up, down = sum(step(card) > 0 for card in left), sum(step(card) < 0 for card in left)
    summary = f"{len(left)} cards left: {up} raise the level, {down} lower it."
    out = " ".join(card.rank + SUIT_SIGNS[card[-1]] for card in DECK if card not in left)
    return Picture("deck.html", {"suits": suits, "left": left, "summary": summary}, f"{summary} Out: {out or 'none'}.")
