"""Where the Health for a spell comes from."""

from collections.abc import Mapping

from elsewhen.engine import Option, Refusal, fold
from elsewhen.games.continuum.rules.character import Character
from elsewhen.games.continuum.rules.world import HealthStore, Play, side_of
from elsewhen.games.continuum.rules.wounds import change_damage, tell_condition

UNNAMED = "an unnamed source"


def payers(play: Play) -> dict[str, Option]:
    people = {
        who: Option(sheet.name, "" if play.veiled(who) else f"{health_to_give(play, who)} Health left")
        for who, sheet in (play.on_stage | ({play.who: play.actor} if play.who else {})).items()
    }
    stores = play.world.stores.items()
    return people | {key: Option(it.name, f"{it.left} Health stored", secret=it.secret) for key, it in stores}


def payer_name(play: Play, payer: str) -> str:
    """A name that anyone may read, so a secret store has none."""
    if store := play.world.stores.get(payer):
        return UNNAMED if store.secret else store.name
    return play[payer].name if payer in play.state.characters else UNNAMED


def gives_freely(play: Play, payer: str) -> bool:
    """Whether the caster can draw on them without asking. For a veiled payer the GM is always asked."""
    if payer == play.who or payer in play.world.stores:
        return True
    return not play.veiled(payer) and play[payer].archetype == "focus"


def foci(play: Play, mage: Character) -> list[str]:
    """The living Foci who are bound to a Mage."""
    bound = (who for who, sheet in play.on_stage.items() if sheet.mage and fold(sheet.mage) == fold(mage.name))
    return [who for who in bound if play.condition(who) != "dead"]


def free_health(play: Play, who: str) -> int:
    free = side_of(play, who).free.get(who)
    return free.points if free and not play.state.has_reached(free.until) else 0


def can_yield(play: Play, focus: str) -> bool:
    """Whether a Focus is awake to consent to a Way, and has not yielded to one in the last 24 hours."""
    free = side_of(play, focus).free.get(focus)
    return not (play.condition(focus) or (free and not play.state.has_reached(free.until)))


def health_to_give(play: Play, who: str, permanent: bool = False) -> int:
    """The most that someone can pay. Paying all of it kills them. Free Health cannot pay for a permanent spell."""
    return play[who].left("magic") + (0 if permanent else free_health(play, who))


def shares(cost: int, split: Mapping[str, int], payer: str) -> dict[str, int]:
    """The payer gives whatever the split leaves."""
    rest = cost - sum(split.values())
    if rest < 0:
        raise Refusal(f"The split comes to {sum(split.values())} Health; make it {cost} at most, the cost.", "split")
    return {**split, payer: split.get(payer, 0) + rest} if rest else dict(split)


def agreed(play: Play, payment: Mapping[str, int], permanent: bool) -> bool:
    """Refuse what cannot be paid, and then ask everyone whose consent is needed or who would die of it."""
    for payer, points in payment.items():
        if store := play.world.stores.get(payer):
            if points > store.left:
                raise Refusal(f"{store.name} holds {store.left} Health, not {points}; split the cost.", "payer")
        elif not play.gm and not play.veiled(payer) and points > (most := health_to_give(play, payer, permanent)):
            raise Refusal(f"{play[payer].name} has {most} Health to give, not {points}; split the cost.", "payer")
    people = {payer: points for payer, points in payment.items() if payer not in play.world.stores}
    return all(_agrees_to_pay(play, payer, points, permanent) for payer, points in people.items())


def _agrees_to_pay(play: Play, payer: str, points: int, permanent: bool) -> bool:
    name, price = play[payer].name, f"{points} Health{' for good' if permanent else ''}"
    if play[payer].condition() == "dead":
        raise Refusal(f"{name} is dead and has no Health to give; pick another payer.", "payer")
    left = health_to_give(play, payer, permanent) - points
    if left <= 0:
        play.say(f"Paying {price} would kill {name}.", "paying", to="all", about=payer)
    question = f"Does {name} give {price} to {play.actor.name}'s spell?"
    # The question about a veiled payer is always in the same words, so that it gives nothing away.
    if payer == play.who or not play.veiled(payer):
        if left <= 0:
            return play.confirm(f"Paying {price} would kill {name}. Go ahead?", "Pay, and die", payer)
        if payer == play.who or (gives_freely(play, payer) and not permanent):
            return True
        question += f" That leaves {left}."
    if not (given := play.confirm(question, "Give it", payer)):
        play.say(f"{name} has not agreed to pay.", "paying", to="all")
    return given


def pay(play: Play, payer: str, points: int, permanent: bool) -> None:
    if store := play.world.stores.get(payer):
        _draw(play, store, points, permanent)
        return
    if payer not in play.state.characters:
        play.say(f"A payer has gone, so {points} Health is not taken.", "paying", to="all")
        return
    sheet = play[payer]
    if permanent:
        was, before = sheet.condition(), sheet.health
        sheet.health = max(0, before - points)
        play.say(f"{sheet.name}: Health {before} → {sheet.health}, for good.", "lasting-spells", to="all", about=payer)
        tell_condition(play, payer, was)
        return
    if free := min(points, free_health(play, payer)):
        yielded = side_of(play, payer).free[payer]
        yielded.points -= free
        play.say(
            f"{sheet.name}: free Health {yielded.points + free} → {yielded.points}.", "ways", to="all", about=payer
        )
    if points > free:
        change_damage(play, payer, "magic", points - free)


def _draw(play: Play, store: HealthStore, points: int, permanent: bool) -> None:
    """A store may have been drained while the roll was waiting."""
    before, drawn = store.left, min(points, store.left)
    if permanent:
        store.health -= drawn
    else:
        store.spent += drawn
    notes = ", for good" * permanent + f", which is {points - drawn} short" * (drawn < points)
    play.say(f"{store.name}: {before} → {store.left} Health{notes}.", "paying", to="gm" if store.secret else "all")
