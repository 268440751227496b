"""What goes into the pictures of the Arrow and the Sinks."""

from itertools import zip_longest

from elsewhen.engine import Picture
from elsewhen.games.specter.rules.arrow import BLOCKS, PLUS_DICE, STEPS, THRESHOLDS
from elsewhen.games.specter.rules.edge import edge
from elsewhen.games.specter.rules.sinks import SINKS, holds, level
from elsewhen.games.specter.rules.verbs import VERBS
from elsewhen.games.specter.rules.world import Play, Reached

BLOCKED = {"drain": "Spark verbs", "harm": "physical verbs"}


def arrow(play: Play) -> Picture:
    """It marks the die and the step of the last action, or before any, the human's best die."""
    reached = play.world.reached(play.actor_id)
    if reached is None:
        reached = Reached(die=max((edge(play, verb).die for verb in VERBS), key=PLUS_DICE.index))
        caption = f"Best die: {reached.die}. Nothing rolled yet."
    else:
        came = f"reached step {reached.step}" if reached.step else "did not Get By"
        caption = f"The last action, on a {reached.die}, {came}."
    columns = [
        {"step": step, "threshold": THRESHOLDS.get(step), "plus": plus, "minus": minus}
        for step, plus, minus in zip_longest(STEPS, PLUS_DICE, BLOCKS)
    ]
    context = {"columns": columns, "die": reached.die, "step": reached.step, "caption": caption}
    return Picture("arrow.html", context, f"Steps I to IV need more than 3, 5, 7 and 9. {caption}")


def sinks(play: Play) -> Picture:
    rows, words = [], []
    for sink in SINKS:
        filled, dots = level(play.actor, sink), holds(play.actor, sink, play.rulings)
        note = f"Block {filled} on {BLOCKED[sink]}" if filled and play.rulings.sink_blocks == "on" else ""
        note = "Overflowed" if filled > dots else note
        burnt = play.actor.fires if sink == "drain" and play.rulings.overflow == "dots" else 0
        rows.append({"sink": sink, "filled": filled, "dots": dots, "burnt": burnt, "note": note})
        words.append(f"{sink.title()} {filled} of {dots}{f' ({note})' if note else ''}.")
    return Picture("sinks.html", {"rows": rows}, " ".join(words))
