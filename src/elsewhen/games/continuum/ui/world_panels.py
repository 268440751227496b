"""What the table sees of the world, and the GM's buttons."""

from collections.abc import Iterator

from elsewhen.engine import Button, Fact, Item, Meter, Panel
from elsewhen.games.continuum.actions import (
    attacks,
    battles,
    evening,
    fate,
    growth,
    health,
    magic,
    secrets,
    stances,
    studies,
    timelines,
    upkeep,
)
from elsewhen.games.continuum.actions.spells import Spell
from elsewhen.games.continuum.rules import lasting, memory, rounds
from elsewhen.games.continuum.rules.fighting import Fighter
from elsewhen.games.continuum.rules.world import Play
from elsewhen.games.continuum.ui import drawings


def world_panels(play: Play) -> Iterator[Panel]:
    owed = play.world.owed.items()
    panels = [
        Panel("Battle", [*_battle(play)], rule="initiative"),
        Panel("Nasty things owed", [Button(str(n), fate.Nasty, {"owed": key}) for key, n in owed], rule="fate"),
        Panel("Timelines", [*_timelines(play)], rule="timelines"),
        Panel("Magic at work", [*_magic_at_work(play)], rule="lasting-spells"),
        Panel("Secrets", [*_secrets(play)]),
        Panel("Time and rewards", [*_time_and_rewards(play)] if play.gm else [], folded=True, rule="healing"),
        Panel("How would it go?", [*_studies(play)] if play.gm else [], folded=True),
    ]
    return (panel for panel in panels if panel.items)


def _battle(play: Play) -> Iterator[Item]:
    if battle := play.world.battle:
        yield drawings.battle_order(play, battle)
    if not play.gm:
        return
    standing = [who for who in play.on_stage if not play.condition(who)]
    if not battle:
        yield from [Button("Roll initiative", battles.Battle)] * (len(standing) > 1)
        return
    for who in rounds.waiting(play, battle)[:1]:
        fighter = Fighter.of(play, who)
        for foe in (foe for foe in standing if (foe in play.party) != (who in play.party)):
            label, dice = f"{play[who].name} attacks {play[foe].name}", fighter.attack_dice(fighter.weapon)
            yield Button(label, attacks.Attack, {"target": foe}, f"{dice}d6", who=who)
        if dice := play[who].best_for("magic").dice:
            yield Button(f"{play[who].name} casts a spell", Spell, detail=f"{dice}d6", who=who)
        yield Button(f"{play[who].name} passes", battles.Pass, who=who)
    if set(standing) - set(battle.initiative):
        yield Button("Bring in the newcomers", battles.Battle)
    yield Button("Give cover against guns", stances.Cover)
    yield Button("Next round", battles.NextRound)
    yield Button("End the battle", battles.EndBattle)


def _timelines(play: Play) -> Iterator[Item]:
    yield drawings.timelines(play)
    for key, prepared in play.world.prepared.items():
        text = f"Prepared in secret. {prepared.text}".strip()
        yield Button(f"Shift to {prepared.name}", timelines.Shift, {"prepared": key}, text=text)
        yield Button(f"Edit {prepared.name}", timelines.PrepareTimeline, {"editing": key}, depth=1)
        yield Button(f"Discard {prepared.name}", timelines.DiscardTimeline, {"prepared": key}, depth=1)
    if play.gm:
        for who in memory.strangers(play):
            yield Button(f"Let {play[who].name} learn this timeline", timelines.Orient, {"target": who})
        yield Button("Shift the timeline", timelines.Shift)
        yield Button("Prepare a timeline", timelines.PrepareTimeline)
        yield Button("Grant a blip", fate.Grant)


def _magic_at_work(play: Play) -> Iterator[Item]:
    for key, store in play.world.stores.items():
        detail = ", ".join(["secret"] * store.secret + ["refills daily"] * store.refills)
        yield Meter(store.name, store.left, max(1, store.health), detail=detail)
        if play.gm:
            yield Button(f"Edit {store.name}", magic.Store, {"editing": key}, depth=1)
    for key, spell in play.world.spells.items():
        name, terms = spell.name, lasting.terms(play, spell)
        secrecy = "secret" if spell.secret else "partly secret" if spell.known else ""
        yield Button(name, upkeep.EditSpell, {"editing": key}, secrecy, terms) if play.gm else Fact(name, terms)


def _secrets(play: Play) -> Iterator[Item]:
    for key, secret in secrets.secrets(play).items():
        yield Button(f"Unveil {secret.label}", secrets.Unveil, {"what": key}, text=secret.detail)


def _time_and_rewards(play: Play) -> Iterator[Item]:
    yield Button("An hour passes", evening.Rest, {"hours": "1"}, text="Soft damage heals")
    yield Button("A day passes", evening.Rest, {"days": "1"}, text="Wounds heal, Foci refill, upkeep is paid")
    yield Button("Award experience or Fate", growth.Award)
    yield Button("Deal damage", health.Hurt)
    yield Button("Heal damage", health.Heal)
    yield Button("Make a place or thing a Focus", magic.Store)


def _studies(play: Play) -> Iterator[Item]:
    peopled = {member.scene for member in play.state.characters.values() if not member.sheet.condition()}
    for key, scene in play.state.scenes.items():
        if key in peopled:
            yield Button(f"The party against {scene.name}", studies.Simulate, {"scene": key})
    yield Button("The party against anything", studies.Simulate)
    yield Button("A duel", studies.Duel)
    yield Button("The strength of a killing spell", studies.Strength)
