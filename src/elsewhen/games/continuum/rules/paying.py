"""Where the Health for a spell comes from."""

from collections.abc import Mapping

from elsewhen.engine import Option, Refusal, fold
from elsewhen.games.continuum.rules.character import Character
from elsewhen.games.continuum.rules.world import HealthStore, Play, side_of
from elsewhen.games.continuum.rules.wounds import change_damage, tell_condition


def payers(play: Play) -> dict[str, Option]:
    people = {
        who: Option(sheet.name, "" if play.veiled(who) else f"{health_to_give(play, who)} Health left")
        for who, sheet in (play.on_stage | ({play.who: play.actor} if play.who else {})).items()
    }
    return people | {key: Option(store.name, f"{store.left} Health stored") for key, store in play.world.stores.items()}


def foci(play: Play, mage: Character) -> list[str]:
    """The living Foci who are bound to a Mage."""
    bound = (who for who, sheet in play.on_stage.items() if sheet.mage and fold(sheet.mage) == fold(mage.name))
    return [who for who in bound if play.condition(who) != "dead"]


def free_health(play: Play, who: str) -> int:
    free = side_of(play, who).free.get(who)
    return free.points if free and play.state.clock < free.until else 0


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
    return all(_consents(play, payer, points, permanent) for payer, points in people.items())


def _consents(play: Play, payer: str, points: int, permanent: bool) -> bool:
    name, price = play[payer].name, f"{points} Health{' for good' if permanent else ''}"
    if play[payer].condition() == "dead":
        raise Refusal(f"{name} is dead and has no Health to give; pick another payer.", "payer")
    warning = f"Paying {price} would kill {name}." * (points >= health_to_give(play, payer, permanent))
    question = f"Does {name} give {price} to {play.actor.name}'s spell?"
    if warning:
        play.say(warning, "paying", to="all", about=payer)
    # For a veiled payer the GM is always asked, and in the same words, so that the question gives nothing away.
    if payer == play.who or not play.veiled(payer):
        if warning:
            return play.confirm(f"{warning} Go ahead?", "Pay, and die", payer)
        if payer == play.who or (play[payer].archetype == "focus" and not permanent):
            return True
    if not (given := play.confirm(question, "Give it", payer)):
        play.say(f"{name} has not agreed to pay.", "paying", to="all")
    return given


def pay(play: Play, payer: str, points: int, permanent: bool) -> None:
    if store := play.world.stores.get(payer):
        _draw(play, store, points, permanent)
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
    before = store.left
    if permanent:
        store.health -= points
    else:
        store.spent += points
    play.say(f"{store.name}: {before} → {store.left} Health{', for good' if permanent else ''}.", "paying", to="all")
