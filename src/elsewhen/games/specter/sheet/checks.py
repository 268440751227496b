"""Every rule that a sheet can break."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from elsewhen.documents import Problem
from elsewhen.engine import Content, listing, quote, unknown
from elsewhen.games.specter.rules import sinks
from elsewhen.games.specter.rules.character import AGES, HERITAGES, VESSEL_HOLDS, AgeGroup, Character
from elsewhen.games.specter.rules.pack import Pack
from elsewhen.games.specter.rules.rulings import Rulings


def check(human: Character, pack: Pack, rulings: Rulings) -> Iterator[Problem]:
    if not human.name.strip():
        yield Problem("error", "The human has no name; give them one.", "Name")
    if not human.threat:
        yield from _origin(human, pack)
        yield from _known("Contract", "Contracts", human.contracts, pack.contracts)
        yield from _known("Quality", "Qualities", human.qualities, pack.qualities)
        yield from _known("Upgrade", "Upgrades", human.upgrades, pack.upgrades)
        yield from _quality_points(human, pack, rulings)
    yield from _counters(human, pack, rulings)


def _origin(human: Character, pack: Pack) -> Iterator[Problem]:
    if human.heritage is None:
        yield Problem("error", f"There is no Heritage; choose {listing(map(str.title, HERITAGES))}.", "Heritage")
    else:
        own = [contract for contract in pack.contracts.values() if contract.heritage == human.heritage]
        held = pack.contracts_of(human).values()
        if held and not any(contract in own for contract in held):
            names = listing(contract.name for contract in own)
            yield Problem("error", f"One Contract must be {human.heritage.title()}; take {names}.", "Contracts")
    if human.fires and human.heritage != "hestian":
        yield Problem("error", f"Only a Hestian makes vestian fires; change {human.fires} to 0.", "Fires")
    if human.age is None:
        yield Problem("error", f"There is no Age; choose {listing(group.name for group in AGES.values())}.", "Age")
    else:
        yield from _age(human, AGES[human.age])


def _age(human: Character, group: AgeGroup) -> Iterator[Problem]:
    for what, has, due in (("Talents", human.talents, group.talents), ("Contracts", human.contracts, group.contracts)):
        if len(has) != due:
            mend = f"{'add' if len(has) < due else 'remove'} {abs(len(has) - due)}"
            yield Problem("error", f"{what} number {len(has)}, but at {group.name} they number {due}; {mend}.", what)
    if sorted((human.drain_dots + human.fires, human.harm_dots)) != sorted(group.dots):
        dots = f"{human.drain_dots} Drain dots and {human.harm_dots} Harm dots"
        legal = listing(dict.fromkeys(f"{a - human.fires} and {b}" for a, b in (group.dots, group.dots[::-1])))
        burnt = ", less those burnt by fires" if human.fires else ""
        yield Problem("error", f"There are {dots}; at {group.name}{burnt}, make them {legal}.", "Drain Dots")
    if len(set(human.talents)) < len(human.talents):
        yield Problem("note", "A second talent in one verb only adds a third Means; another verb does more.", "Talents")


def _known(kind: str, place: str, keys: Sequence[str], known: Mapping[str, Content]) -> Iterator[Problem]:
    for key, times in Counter(keys).items():
        if key not in known:
            yield Problem("error", str(unknown(key, (each.name for each in known.values()), kind)), place)
        elif times > 1:
            yield Problem("error", f"{known[key].name} is there {times} times; keep one.", known[key].name)


def _quality_points(human: Character, pack: Pack, rulings: Rulings) -> Iterator[Problem]:
    spent, due = pack.quality_points(human), rulings.quality_points
    if spent > due:
        yield Problem("error", f"Qualities come to {spent} points, over the {due}; drop {spent - due}.", "Qualities")
    elif spent < due:
        yield Problem("note", f"Qualities come to {spent} points of {due}; {due - spent} are left.", "Qualities")


def _counters(human: Character, pack: Pack, rulings: Rulings) -> Iterator[Problem]:
    counters = {"Drain": human.drain, "Harm": human.harm, "Boosts": human.boosts, "Clutches": human.clutches}
    for place, number in (counters | {"Fires": human.fires}).items():
        if number < 0:
            yield Problem("error", f"{place} cannot be {number}; make it 0 or more.", place)
    if human.status == "awake" and (sink := sinks.overflowing(human, rulings)):
        has, most = sinks.level(human, sink), sinks.holds(human, sink, rulings)
        yield Problem("error", f"Nobody is awake at {has} {sink.title()}; make it {most} or less.", sink.title())
    vessels = {key: contract for key, contract in pack.contracts_of(human).items() if contract.vessel}
    for key, points in human.points.items():
        if key not in vessels:
            yield Problem("error", f"{quote(key)} is no Core or Cell of theirs; remove its points.", "Points")
        elif not 0 <= points <= VESSEL_HOLDS:
            yield Problem("error", f"{vessels[key].name} cannot hold {points}; make it 0 to {VESSEL_HOLDS}.", "Points")
