"""Specter's sheet. Contracts, Qualities and Upgrades are typed by name, and shown with their rules from the pack."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from elsewhen.documents import (
    Derived,
    Flag,
    Form,
    Heading,
    Items,
    Layout,
    Number,
    Row,
    Say,
    Text,
    Value,
    at_commas,
    content_by,
    one_of,
    plain,
    whole_number,
)
from elsewhen.engine import Content, fold, listing, quote
from elsewhen.games.specter.rules.character import AGES, HERITAGES, Character
from elsewhen.games.specter.rules.edge import own_edge
from elsewhen.games.specter.rules.pack import Contract, Pack
from elsewhen.games.specter.rules.verbs import MEANINGS, VERBS

T = TypeVar("T", bound=Content)

STATUSES = {
    "awake": "Awake",
    "drained": "Unconscious from Drain",
    "harmed": "Unconscious from Harm",
    "bottomed-out": "Bottomed Out",
    "dead": "Dead",
}
RULES = (
    ("The Arrow", "Exceed 3 for step I, to Get By; 5 for II; 7 for III; 9 for IV. Above 9, pay a Clutch for C."),
    ("Blocks", "Take the Block from your Effort. If it is higher, you Foul: keep it all with a complication, or fail."),
    ("Boost", "Before the roll, step your die up (d6, d8, d10, d12, d12+1) or the Block down (d10, d8, d6, 2, none)."),
    (
        "Clutch",
        "Exploit: try a bigger die; lower is a Snag. Advance: roll again, and add it if it is no higher than the last.",
    ),
    (
        "Gold",
        "Add your best Gold, and 1 more for each of 1, 4 and 6 that the others total. Never add more than you rolled.",
    ),
    ("Sinks", "Harm blocks physical verbs, and Drain Spark verbs. Past its dots, a Sink overflows and you drop."),
)


def layout(pack: Pack) -> Layout[Character]:
    verb = one_of({verb: verb.upper() for verb in VERBS}, "verb")
    fields = (
        Text("Name", "name", also=("Character", "Character Name", "PC Name")),
        Text("Player", "player", also=("Player Name",)),
        Value("Heritage", "heritage", one_of({name: name.title() for name in HERITAGES}, "Heritage")),
        Value("Age", "age", one_of({age: group.name for age, group in AGES.items()}, "Age")),
        Value("Status", "status", one_of(STATUSES, "status"), optional=True),
        Items(
            "Talents",
            "talents",
            Form(verb.show, verb.read, _at_commas_or_and),
            also=("Talent",),
            chart=partial(_verbs, pack),
            columns=("Verb", "Roll"),
        ),
        Items(
            "Contracts",
            "contracts",
            _named(pack.contracts, "Contract", _contract),
            also=("Contract",),
            rows=2,
            wide=True,
        ),
        Items(
            "Qualities",
            "qualities",
            _named(pack.qualities, "Quality", lambda quality: Row(quality.name, str(quality.points), quality.words)),
            rows=8,
            wide=True,
        ),
        Items(
            "Upgrades",
            "upgrades",
            _named(pack.upgrades, "Upgrade", lambda upgrade: Row(upgrade.name, notes=upgrade.words)),
            also=("Upgrade",),
            rows=1,
            wide=True,
        ),
        content_by(lambda human: pack.abilities_of(human).values()),
        Number("Drain", "drain", apart=True, out_of=lambda human: human.drain_dots),
        Number("Drain Dots", "drain_dots", printed=False),
        Number("Harm", "harm", out_of=lambda human: human.harm_dots),
        Number("Harm Dots", "harm_dots", printed=False),
        Number("Boosts", "boosts", also=("Boost",), apart=True),
        Number("Clutches", "clutches", also=("Clutch",)),
        Flag("Charged", "charged"),
        Number("Fires", "fires", optional=True),
        Derived("Quality Points", pack.quality_points),
        Items("Points", "points", _points(pack), also=("Cores and Cells",), pairs=True, optional=True, rows=0),
        Heading("Details", printed=False),
        Text("Look", "look"),
        Text("Spark", "spark"),
        Text("Keepsake", "keepsake"),
        Text("Longing", "longing"),
        Text("Awakening", "awakening", long=True),
        Text("Notes", "notes", long=True),
    )
    things = (*pack.qualities.values(), *pack.upgrades.values())
    sources = listing(sorted({thing.source for thing in things if thing.source}), "and")
    credit = f"Specter is from the Wishray wiki. This sheet is unofficial. Qualities and Upgrades: {sources}."
    return Layout(
        "Specter Character Sheet", Character, fields, mood="starlit", rules=RULES, credit=credit, hint="specter"
    )


def _verbs(pack: Pack, human: Character) -> Iterator[Row]:
    """The die and Gold that a human always has on each verb. A blank sheet leaves them empty."""
    for verb in VERBS:
        marks = own_edge(human, pack, verb).marks if human.talents else ""
        yield Row(verb.upper(), marks, MEANINGS[verb], depth=int(verb not in human.talents))


def _at_commas_or_and(line: str) -> list[str]:
    return at_commas(re.sub(r"(?i),? and | ?[&/] ?", ",", line))


def _contract(contract: Contract) -> Row:
    return Row(contract.name, notes=f"{contract.words}. Power: {contract.power_words} ({contract.source})")


def _named(things: Mapping[str, T], what: str, describe: Callable[[T], Row]) -> Form[str]:
    """`Name (points) - rules`, of which only the name counts."""
    name = one_of({key: thing.name for key, thing in things.items()}, what)

    def row(key: str) -> Row:
        if key not in things:
            return Row(key)
        described = describe(things[key])
        return described._replace(notes=f"{described.notes.rstrip('.')}.\n{things[key].text}")

    def rules(key: str) -> str:
        _, figure, notes, _ = describe(things[key]) if key in things else Row(key)
        return (f" ({figure})" if figure else "") + (f" - {notes}" if notes else "")

    def named(line: str) -> str:
        return re.split(r" \(\d| [-–—] |\t", line, maxsplit=1)[0]

    def doubt(line: str) -> str:
        key, typed = (
            name.read(named(line)),
            re.sub(r"(?i)(?<=\d) ?(pts?|points?)\)", ")", line.removeprefix(named(line))),
        )
        if re.sub(r"\W", "", fold(rules(key))).startswith(re.sub(r"\W", "", fold(typed))):
            return ""
        return f"{row(key).name} does what the pack says, not {quote(plain(typed))}; to change it, change the pack."

    return Form(
        lambda key, say: name.show(key, say) + rules(key),
        lambda line: name.read(named(line)),
        lambda line: at_commas(line) if named(line) == line else [line],
        doubt=doubt,
        row=row,
    )


def _points(pack: Pack) -> Form[tuple[str, int]]:
    """What is on a Core or Cell: `Thought Cell 3`."""
    contract = one_of({key: each.name for key, each in pack.contracts.items()}, "Contract")

    def show(pair: tuple[str, int], say: Say) -> str:
        return f"{contract.show(pair[0], say)} {pair[1]}"

    def read(line: str) -> tuple[str, int]:
        name, _, points = line.rpartition(" ")
        held = whole_number(points)
        return contract.read(name.rstrip(":")), held

    return Form(show, read)
