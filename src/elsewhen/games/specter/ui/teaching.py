"""A human and their numbers, in sentences for a new player."""

from collections.abc import Iterator

from elsewhen.engine import Fact, Introduction, glance, in_mid_sentence, listing
from elsewhen.games.specter.actions.factors import counted
from elsewhen.games.specter.actions.rolls import Act
from elsewhen.games.specter.rules import sinks
from elsewhen.games.specter.rules.arrow import THRESHOLDS
from elsewhen.games.specter.rules.character import AGES, HERITAGES, VESSEL_HOLDS
from elsewhen.games.specter.rules.edge import edge, sink_on
from elsewhen.games.specter.rules.mechanics import gold_bonus
from elsewhen.games.specter.rules.verbs import MEANINGS, VERBS, Verb
from elsewhen.games.specter.rules.world import Play
from elsewhen.report import percent

PEOPLES = {"hyperion": "A Hyperion scientist", "asterian": "An Asterian architect", "hestian": "A Hestian inventor"}


def introduce(play: Play) -> Introduction:
    human, goal = play.actor, play.world.goals.get(play.actor_id)
    talents = listing((f"{verb.upper()} ({MEANINGS[verb].lower()})" for verb in human.talents), "and")
    return Introduction(
        who=[
            PEOPLES.get(human.heritage or "", "A human") + (talents and f", best at {talents}"),
            human.look,
            human.spark and f"Your Spark shows as {in_mid_sentence(human.spark)}",
        ],
        where=[human.awakening] if play.state.evening <= 1 else [],
        wants=[
            human.longing,
            f"Your goal just now: {goal.text}" if goal and goal.text else "",
            human.keepsake and f"You hold on to {in_mid_sentence(human.keepsake)}",
        ],
    )


def figures(play: Play) -> Iterator[Fact]:
    yield from _rolling(play)
    yield from _chances(play)
    yield from _sinks(play)
    yield from _abilities(play)


def _rolling(play: Play) -> Iterator[Fact]:
    human, edges = play.actor, {verb: edge(play, verb) for verb in VERBS}

    def verbs(found: dict[Verb, str], otherwise: str) -> str:
        listed = listing((f"{what} on {verb.upper()}" for verb, what in found.items()), "and")
        return f"You have {listed}." if listed else otherwise

    for verb, has in edges.items():
        gold = f", add up to {gold_bonus(has.gold)} Gold" if has.gold else ""
        yield Fact(verb.upper(), f"You roll a {has.die}{gold}, and have {has.means} Means.")
        yield Fact(verb.upper(), f"Helped by: {has}." if has.grants else "")
        if (sink := sink_on(human, verb)) and play.rulings.sink_blocks == "on":
            yield Fact(verb.upper(), f"Your Sink is a Block of {sink} on it.")
    better = verbs({verb: f"a {has.die}" for verb, has in edges.items() if has.die != "d6"}, "")
    for term in ("Effort", "plus die", "Arrow", "verb"):
        yield Fact(term, f"{better} On the other verbs you roll a d6." if better else "You roll a d6 on every verb.")
    means = {verb: f"{has.means} Means" for verb, has in edges.items() if has.means > 1}
    for term in ("Means", "Solid", "Risky", "Futile"):
        yield Fact(term, verbs(means, "You have one Means on every verb.") + " Those are Solid." * bool(means))
    golds = {verb: f"g{gold_bonus(has.gold)}" for verb, has in edges.items() if has.gold}
    yield Fact("Gold", verbs(golds, "You have no Gold that counts on every target."))
    yield Fact("Boost", f"You hold {counted(human.boosts, 'Boost')}.")
    for term in ("Clutch", "Exploit", "Advance", "Exceed"):
        yield Fact(term, f"You hold {counted(human.clutches, 'Clutch')}.")
    yield Fact("talent", f"Yours: {listing(map(str.upper, human.talents), 'and') or 'none'}.")
    snags = [str(snag) for snag in play.world.snags.values() if snag.who == play.who]
    yield Fact("Snag", f"Waiting for you: {'; '.join(snags)}." if snags else "You know of none waiting for you.")
    goal = play.world.goals.get(play.actor_id)
    yield Fact("Successive Action", f"Your open goal: {goal}." if goal else "You have no open goal.")


def _chances(play: Play) -> Iterator[Fact]:
    """Of each talent's die and Gold, against the three Thresholds that most actions meet."""
    for verb in play.actor.talents:
        has, chances = edge(play, verb), []
        for threshold in [*THRESHOLDS.values()][:3]:
            act = Act(die=has.die, gold=has.gold, difficulty=threshold)
            if odds := glance(act, act.mechanic(play)):
                chances.append(f"{threshold} in {percent(odds.chance or 0)}")
        told = f"With no Block or Clutch, your {verb.upper()} exceeds {listing(chances, 'and')} of rolls."
        yield from (Fact(term, told) for term in ("Difficulty", "Threshold", "Getting By"))


def _sinks(play: Play) -> Iterator[Fact]:
    for sink in sinks.SINKS:
        level, most = sinks.level(play.actor, sink), sinks.holds(play.actor, sink, play.rulings)
        told = f"Your {sink.title()} is {level} of {most}: {max(1, most - level + 1)} more would overflow it."
        for term in (sink.title(), "Sink", "overflow", "Rest" if sink == "harm" else "Blossom"):
            yield Fact(term, told)
    if play.rulings.sink_blocks == "off":
        yield from (Fact(term, "At this table, Sinks are not Blocks.") for term in ("Harm", "Drain", "Sink"))


def _abilities(play: Play) -> Iterator[Fact]:
    human, pack = play.actor, play.pack
    if human.heritage:
        yield Fact("Heritage", f"{human.heritage.title()}. {HERITAGES[human.heritage]}")
    if human.age:
        yield Fact("Age", f"{AGES[human.age].name}.")
    if human.spark:
        yield Fact("Spark", f"Yours shows as {in_mid_sentence(human.spark).rstrip('.')}.")
    for term in ("Stardive", "Power"):
        yield Fact(term, "You are charged." if human.charged else "You are not charged.")
    for key, contract in pack.contracts_of(human).items():
        yield Fact("Contract", f"{contract.name}. {contract.words}.")
        yield Fact("Power", f"{contract.name}: {contract.power_words}.")
        yield Fact(contract.name, f"Your Contract. {contract.words}. Its Power: {contract.power_words}.")
        if contract.vessel:
            yield Fact("Core", f"Your {contract.name} holds {human.points.get(key, 0)} of {VESSEL_HOLDS}.")
    for term, held in (("Quality", pack.qualities_of(human)), ("Upgrade", pack.upgrades_of(human))):
        yield Fact(term, f"Yours: {listing((each.name for each in held.values()), 'and') or 'none'}.")
        yield from (Fact(each.name, f"Your {term}. {each.words}. {each.text}") for each in held.values())
