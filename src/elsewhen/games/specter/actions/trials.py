"""What a Contract, a Quality, an Upgrade or an opponent would do in play, for the GM who is making it."""

from itertools import islice

from elsewhen.engine import Findings, glance
from elsewhen.games.specter.actions.rolls import Act
from elsewhen.games.specter.rules.opponents import Opponent
from elsewhen.games.specter.rules.world import Play

SAMPLED = ("fight", "shoot", "coax")
MOST_HUMANS = 8


def try_content(play: Play, section: str, key: str) -> Findings | None:
    match section:
        case "contracts":
            contract = play.pack.contracts[key]
            return Findings(lines=[f"Ability: {contract.words}.", f"Power: {contract.power_words}."])
        case "qualities" | "upgrades":
            return Findings(lines=[f"{getattr(play.pack, section)[key].words}."])
        case "opponents":
            return _opponent(play, play.pack.opponents[key])
    return None


def _opponent(play: Play, opponent: Opponent) -> Findings:
    foe = play.add_opponent(opponent.character(play))
    humans = {play[who].name: play.acting(who) for who in islice(play.party, MOST_HUMANS)} or {"A plain d6": play}
    rows = [(name, *(_chance(human, verb, foe) for verb in SAMPLED)) for name, human in humans.items()]
    return Findings(
        lines=["The chance to Get By against it, with no Clutch spent:"],
        table=[("Who", *map(str.upper, SAMPLED)), *rows],
    )


def _chance(play: Play, verb: str, foe: str) -> float | None:
    act = Act.fill({"verb": verb, "target": foe, "clutch": 0}, play)
    odds = glance(act, act.mechanic(play))
    return odds.chance if odds else None
