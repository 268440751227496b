"""What the table sees of a human and of the world."""

from collections.abc import Iterator

from elsewhen.engine import Button, Fact, Item, Meter, Panel, listing
from elsewhen.games.specter.actions.blossom import Blossom, Notice, may_blossom
from elsewhen.games.specter.actions.contracts import Power, Stardive, Use
from elsewhen.games.specter.actions.counters import Award, Raise, raising
from elsewhen.games.specter.actions.goals import Done, Goal, open_goal
from elsewhen.games.specter.actions.heritage import Death, Kindle, Realise, Shadow
from elsewhen.games.specter.actions.recovery import Hurt, Rest, Revive, wait_for_rest
from elsewhen.games.specter.actions.rolls import Act
from elsewhen.games.specter.actions.secrets import Divulge
from elsewhen.games.specter.actions.snags import Snag, Unsnag
from elsewhen.games.specter.rules import recent, sinks
from elsewhen.games.specter.rules.arrow import spelled
from elsewhen.games.specter.rules.character import AGES, HERITAGES, VESSEL_HOLDS, Threat
from elsewhen.games.specter.rules.edge import edge, favoured_contexts, sink_on
from elsewhen.games.specter.rules.pack import Contract, Upgrade
from elsewhen.games.specter.rules.verbs import CONTEXTS, MEANINGS, VERBS, Verb
from elsewhen.games.specter.rules.world import Active, OpenSnag, Play, duration, is_human
from elsewhen.games.specter.ui import drawings


def glance(play: Play) -> Iterator[Meter | Fact]:
    human = play.actor
    if play.veiled(play.actor_id) and not play.gm:
        return
    for sink in sinks.SINKS:
        if is_human(play) or sink == "harm":
            yield Meter(sink.title(), sinks.level(human, sink), sinks.holds(human, sink, play.rulings), harmful=True)
    if human.threat:
        yield Fact("Block", spelled(human.threat.blocks))
    else:
        yield Fact("Boost ↑", str(human.boosts))
        yield Fact("Clutch ↻", str(human.clutches))
    if human.charged:
        yield Fact("Stardive", "charged")


def sheet_panels(play: Play) -> Iterator[Panel]:
    if play.actor.threat:
        yield Panel("Opponent", [*_threat(play, play.actor.threat)], rule="opponents")
    elif play.gm or not play.veiled(play.actor_id):
        panels = (
            Panel("GM's tools", [*_gm_buttons(play, target=play.actor_id)]),
            Panel("Now", [*_now(play)]),
            Panel("Act", [*_verbs(play)], rule="basics"),
            Panel("The Arrow", [drawings.arrow(play)], rule="arrow"),
            Panel("Contracts and abilities", [*_contracts(play)], rule="effects"),
            Panel("Sinks", [*_sinks(play)], rule="sinks"),
            Panel("Qualities", [*_qualities(play)], folded=True, rule="effects"),
            Panel("Heritage and details", [*_details(play)], folded=True, rule="heritage"),
        )
        yield from (panel for panel in panels if panel.items)


def world_panels(play: Play) -> Iterator[Panel]:
    panels = (
        Panel("GM's tools", [*_gm_buttons(play)]),
        Panel("Snags", [*_snags(play)], rule="snags"),
        Panel("Seeds, shadows and fires", [*_offspring(play)], folded=True, rule="heritage"),
    )
    yield from (panel for panel in panels if panel.items)


def _now(play: Play) -> Iterator[Item]:
    """The condition, goal, effects and Snags that bear on the next action."""
    human, who, world = play.actor, play.actor_id, play.world
    if condition := human.condition():
        sleep = world.sleeps.get(who) if condition == "unconscious" else None
        until = f"Wakes in {duration(sleep.end - play.state.clock)}" if sleep else "Only Specter can help"
        yield Fact(condition[0].upper() + condition[1:], until)
        if play.gm:
            yield Button("Revive", Revive, {"target": who})
        return
    if goal := world.goals.get(who):
        another = "the next try" if goal.text or not goal.verb else f"another {goal.verb.upper()}"
        yield Fact("Goal", f"{goal} ({another} costs a Snag)" if goal.failed else str(goal))
    yield from (Fact(active.name, active.gift) for active in world.active_on(who).values())
    yield from (Fact("Snag", _snag(snag)) for snag in world.snags.values() if snag.who == who)


def _verbs(play: Play) -> Iterator[Item]:
    """The talents first, and then the rest in the book's order."""
    if not play.actor.condition():
        yield from (_verb(play, verb) for verb in sorted(VERBS, key=lambda verb: verb not in play.actor.talents))
        if contexts := [context.title() for context in favoured_contexts(play)]:
            yield Fact("Context", f"You do better against anything {listing(contexts)}.")
        yield Button("Name a goal", Goal)
        yield from (Button("End the goal", Done, {"goal": goal}) for goal in open_goal(play))
        if raised := raising(play, recent.latest(play, rolls=True)):
            yield Button(f"↑ Raise to step {raised[0]}", Raise, raised[1])


def _verb(play: Play, verb: Verb) -> Button:
    has = edge(play, verb)
    sink = sink_on(play.actor, verb) if play.rulings.sink_blocks == "on" else 0
    means = f"; {has.means}\u00a0Means" if has.means > 1 else ""
    return Button(verb.upper(), Act, {"verb": verb}, has.marks + f" −{sink}" * bool(sink), MEANINGS[verb] + means)


def _worth_using(play: Play, source: Contract | Upgrade) -> bool:
    """An effect that is in force needs no button, unless using it again would give something more."""
    effect = source.effect
    in_force = Active(who=play.actor_id, name=source.name, effect=effect) in play.world.active.values()
    return not effect.passive and bool(not in_force or effect.shared or effect.grant.instant)


def _contracts(play: Play) -> Iterator[Item]:
    human, able = play.actor, not play.actor.condition()
    for key, contract in play.pack.contracts_of(human).items():
        yield Fact(contract.name, contract.text, contract.source)
        if contract.vessel:
            yield Meter(contract.vessel, human.points.get(key, 0), VESSEL_HOLDS, harmful=True)
        if able and _worth_using(play, contract):
            yield Button(f"Use {contract.name}", Use, {"ability": key}, text=contract.words)
        else:
            yield Fact("Ability", contract.words, depth=1)
        if able and human.charged:
            yield Button("Use its Power", Power, {"contract": key}, text=contract.power_words)
        else:
            yield Fact("Power, after a Stardive", contract.power_words, depth=1)
    for key, each in (play.pack.qualities_of(human) | play.pack.upgrades_of(human)).items():
        if able and _worth_using(play, each):
            yield Button(f"Use {each.name}", Use, {"ability": key}, text=each.words)


def _sinks(play: Play) -> Iterator[Item]:
    yield drawings.sinks(play)
    if may_blossom(play, pulse := recent.latest(play)):
        yield Button("Blossom", Blossom, {"pulse": pulse}, text="Turn up to 3 Drain into Harm")
    if wait := wait_for_rest(play):
        yield Fact("Rest", f"Again in {duration(wait)}")
    elif not play.actor.condition():
        yield Button("Rest", Rest, text="1d8 × 5 minutes; removes 1 Harm")


def _qualities(play: Play) -> Iterator[Item]:
    for each in play.pack.upgrades_of(play.actor).values():
        yield Fact(f"{each.name} (Upgrade)", f"{each.words}. {each.text}", each.source)
    for quality in play.pack.qualities_of(play.actor).values():
        yield Fact(f"{quality.name} ({quality.points})", f"{quality.words}. {quality.text}", quality.source)


def _details(play: Play) -> Iterator[Item]:
    human = play.actor
    if human.heritage:
        yield Fact(human.heritage.title(), HERITAGES[human.heritage])
    if human.age:
        yield Fact("Age", AGES[human.age].name)
    for detail in ("awakening", "look", "spark", "keepsake", "longing", "notes"):
        if text := getattr(human, detail):
            yield Fact(detail.title(), text)
    if human.heritage == "asterian" and not human.condition():
        yield Button("Cast a shadow copy", Shadow, text="It fades unless realised within a century")
    if human.heritage == "hestian" and human.drain_dots and not human.condition():
        yield Button("Kindle a vestian fire", Kindle, text="Burns one Drain dot for good")
    if play.gm and human.status != "dead":
        yield Button("Record their death", Death, {"target": play.actor_id})


def _threat(play: Play, threat: Threat) -> Iterator[Item]:
    numbers = play.state.characters[play.actor_id].numbers or {}
    yield Fact(CONTEXTS[threat.context], play.actor.look, numbers.get("source", ""))
    blow = " and ".join(f"{n} {sink}" for sink, n in (("Harm", threat.harm), ("Drain", threat.drain)) if n)
    yield Fact("Deals", blow or "nothing")
    if play.gm:
        yield Button("Deal it Harm", Hurt, {"target": play.actor_id})
        if play.actor.condition():
            yield Button("Revive", Revive, {"target": play.actor_id})


def _gm_buttons(play: Play, **whom: str) -> Iterator[Item]:
    if play.gm:
        yield Button("↑ Award a Boost", Award, {"boost": "1", **whom})
        yield Button("↻ Award a Clutch", Award, {"clutch": "1", **whom})
        yield Button("Deal Harm or Drain", Hurt, whom)
        yield Button("Give a Snag", Snag, whom)
        yield Button("Stardive", Stardive, whom)
        yield Button("What notices a Blossom", Notice)


def _snag(snag: OpenSnag) -> str:
    if snag.struck_off:
        return f"{snag} (struck off in secret)"
    known = f"; the players know it as “{snag.known}”" if snag.known else ""
    return f"{snag} (Block {snag.block}{'; secret' * snag.secret}{known})"


def _snags(play: Play) -> Iterator[Item]:
    for key, snag in play.world.snags.items():
        yield Fact(play[snag.who].name, _snag(snag))
        if play.gm and not snag.struck_off:
            yield Button("Roll against it", Act, {"snag": key}, depth=1, who=snag.who)
            yield Button("Describe", Snag, {"which": key, "text": snag.text, "block": snag.block}, depth=1)
            yield Button("Strike off", Unsnag, {"which": key}, depth=1)
        if snag.secret:
            yield Button("Tell the players", Divulge, {"which": key}, depth=1)


def _offspring(play: Play) -> Iterator[Item]:
    for key, each in play.world.offspring.items():
        notes = [each.origin, "secret" * each.secret, "realised in secret" * each.realised_in_secret]
        if each.fades and each.unrealised:
            notes.append(f"fades in {duration(each.fades - play.state.clock)}")
        yield Fact(each.name, "; ".join(filter(None, notes)))
        if play.gm and each.unrealised:
            yield Button("Realise", Realise, {"shadow": key}, depth=1)
        if each.secret or each.realised_in_secret:
            yield Button("Tell the players", Divulge, {"which": key}, depth=1)
