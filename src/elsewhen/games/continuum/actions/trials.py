"""What a weapon or an opponent would do in a fight, for the GM who is making it."""

from itertools import islice

from elsewhen.engine import Findings, glance
from elsewhen.games.continuum.actions.attacks import Attack
from elsewhen.games.continuum.rules.opponents import Opponent
from elsewhen.games.continuum.rules.world import Play

USUAL_DEFENCE = 3
MOST_FIGHTERS = 8


def try_content(play: Play, section: str, key: str) -> Findings | None:
    if section == "weapons":
        rows = [(f"{dice}d6", *_blow(play, weapon=key, attack=dice, defence=USUAL_DEFENCE)) for dice in (2, 3, 4, 5)]
        rating = play.pack.weapons[key].carried().rating
        return Findings(
            lines=[f"Rated {rating}. Against {USUAL_DEFENCE} defence dice and no armour:"],
            table=[("Attack", "Hits", "Damage a hit"), *rows],
        )
    return _opponent(play, play.pack.opponents[key]) if section == "opponents" else None


def _opponent(play: Play, opponent: Opponent) -> Findings:
    foe, party = play.add_opponent(opponent.character(play)), [*islice(play.party, MOST_FIGHTERS)]
    rows = [
        (play[who].name, *_blow(play.acting(foe), target=who), *_blow(play.acting(who), target=foe)) for who in party
    ] or [(f"{USUAL_DEFENCE} defence dice", *_blow(play.acting(foe), defence=USUAL_DEFENCE), None, None)]
    return Findings(
        lines=["Chance of a hit, and its mean damage:"], table=[("Against", "It hits", "for", "Is hit", "for"), *rows]
    )


def _blow(play: Play, **given: object) -> tuple[float | None, int | None]:
    """The chance of a hit, and its mean damage."""
    attack = Attack.fill(given, play)
    odds = glance(attack, attack.mechanic(play))
    return (odds.chance, round(odds.means["damage"] / odds.chance)) if odds and odds.chance else (None, None)
