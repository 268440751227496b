"""What helps and hinders a Task. All that moves the level before the card is tried as another level."""

from collections.abc import Iterator

from elsewhen.engine import Factor
from elsewhen.games.shifter.rules.world import Terms


def factors(terms: Terms) -> Iterator[Factor]:
    level = terms.level
    if level:
        yield Factor("helps", f"{terms.skill or 'Skill'} at level {level}", {"level": 0}, "at level 0")
    if terms.speciality:
        yield Factor("helps", "Speciality: two cards", {"speciality": False}, "with one card")
    for name, amount in terms.adjustments.items():
        if amount:
            label = f"{name.capitalize()} {amount:+}".replace("-", "−")
            yield Factor("helps" if amount > 0 else "hinders", label, {"level": level - amount})
    if terms.kind != "shifting" and (difficulty := terms.difficulty or 0) > 1:
        yield Factor("hinders", f"Difficulty {difficulty}", {"level": level + difficulty - 1}, "if it were Trivial")
    yield Factor("possible", "One more level", {"level": level + 1})
    if not terms.speciality:
        yield Factor("possible", "A second card, as from a Speciality", {"speciality": True})
