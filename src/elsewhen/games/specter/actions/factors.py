"""What helps and hinders an action, and what one more Boost or Clutch would do."""

from collections.abc import Iterator

from elsewhen.engine import Factor, listing
from elsewhen.games.specter.actions.circumstances import MOST_CLUTCHES, Circumstances, edge_for
from elsewhen.games.specter.rules.arrow import GETTING_BY, boosted, lowered, spelled, steps_left
from elsewhen.games.specter.rules.mechanics import blocks_faced, gold_bonus
from elsewhen.games.specter.rules.verbs import PHYSICAL, SPARK
from elsewhen.games.specter.rules.world import Play


def counted(number: int, name: str) -> str:
    return f"{number or 'no'} {name}{'' if number == 1 else 'es' if name.endswith('ch') else 's'}"


def factors(act: Circumstances, play: Play, on_die: int, on_block: int) -> Iterator[Factor]:
    """`on_die` and `on_block` are the Boosts that are being spent."""
    yield from _helps(act, play)
    yield from _hindrances(act, play)
    die, blocks = boosted(act.die, on_die), blocks_faced(act.attempt(play, 0, 0))
    left = lowered(blocks, on_block)
    if on_die:
        yield Factor("helps", f"{counted(on_die, 'Boost')} on the die", {"boost": 0}, f"with a {act.die}")
    if on_block:
        yield Factor("helps", f"{counted(on_block, 'Boost')} on the Block", {"boost_block": 0})
    if steps_left(die):
        yield Factor("possible", f"One more Boost on the die ({boosted(die, 1)})", {"boost": on_die + 1})
    if left:
        label = f"One more Boost on the Block (leaving {spelled(lowered(left, 1))})"
        yield Factor("possible", label, {"boost_block": on_block + 1})
    if act.clutch < MOST_CLUTCHES:
        yield Factor("possible", "One more Clutch", {"clutch": act.clutch + 1})


def _helps(act: Circumstances, play: Play) -> Iterator[Factor]:
    grants = edge_for(play, act.given).grants if play.who else ()

    def credited(what: str, names: list[str]) -> str:
        return f"{what}, from {listing(names, 'and')}" if names else what

    if act.die != "d6":
        label = credited(f"A {act.die}", [name for name, grant in grants if grant.die == act.die][:1])
        yield Factor("helps", label, {"die": "d6"}, "with a d6")
    if act.gold:
        label = credited(f"Gold +{gold_bonus(act.gold)}", [name for name, grant in grants if grant.gold])
        yield Factor("helps", label, {"gold": ()})
    if act.risky and act.situation == "solid":
        yield Factor("helps", "A second Means makes it Solid", {"situation": "risky"}, "if Risky")
    if act.clutch:
        yield Factor("helps", f"{counted(act.clutch, 'Clutch')} in hand", {"clutch": 0}, "with none")


def _hindrances(act: Circumstances, play: Play) -> Iterator[Factor]:
    situation = act.attempt(play, 0, 0).situation
    if act.difficulty > GETTING_BY:
        yield Factor("hinders", f"Difficulty {act.difficulty}", {"difficulty": GETTING_BY}, "just to Get By")
    if situation != "solid":
        yield Factor("hinders", f"It is {situation.title()}", {"situation": "solid"}, "if Solid")
    if act.block:
        yield Factor("hinders", f"Block {spelled(act.block)}", {"block": ()})
    if act.target and (blocks := act.threat(play).blocks):
        yield Factor("hinders", f"{play[act.target].name}: Block {spelled(blocks)}", {"target": None})
    if snagged := act.snag_blocks(play):
        yield Factor("hinders", f"Snags: Block {spelled(snagged)}", {"snag": ()}, "without them")
    if act.sink and play.rulings.sink_blocks == "on":
        sink = "Harm" if act.verb in PHYSICAL else "Drain" if act.verb in SPARK else "Sink"
        yield Factor("hinders", f"{sink} {act.sink}", {"sink": 0})
