"""Shifter's sheet. Skills are typed as the levels bought, `Sniper +2`, and printed as the whole tree."""

import re
from collections.abc import Iterator

from elsewhen.documents import (
    Derived,
    Flag,
    Form,
    Items,
    Layout,
    Number,
    Row,
    Text,
    Value,
    at_commas,
    content_by,
    one_of,
    plain,
)
from elsewhen.engine import Refusal, listing, quote
from elsewhen.games.shifter.rules.character import Shifter
from elsewhen.games.shifter.rules.pack import Pack

LEVELS = re.compile(r"(?i)[\s:=(\[](?:level |[x×])?([-+]?\d{1,9})[)\]]?\.?$")

RULES = (
    (
        "Tasks",
        "Draw a card. A black J, Q, K or A adds 1 to 4 to your level; a red one takes as much. Meet the Difficulty.",
    ),
    (
        "Difficulty",
        "Trivial 1, Average 2, Challenging 3, Difficult 4, Very 5, Extremely 6, Near Impossible 7, Impossible 8.",
    ),
    (
        "Speciality",
        "Where it covers the skill, draw two cards and keep the better. Say its colour and your final level.",
    ),
    (
        "Shifting",
        "Difficulty comes off your level. At 3 or more lose no Stability; at 1 or 2, 5; at 0, 10; then 5 more a level.",
    ),
    ("Stability", "How likely you still are to exist, out of 100. Reach 0 and you are deleted."),
    ("Skills", "A level bought on a branch raises all below it. Levels above 3, with those inherited, cost double."),
)


def sheet(pack: Pack) -> Layout[Shifter]:
    tree = pack.tree
    skill = one_of({node: each.name for node, each in pack.skills.items()}, "skill")

    def read_bought(line: str) -> tuple[str, int]:
        levels = LEVELS.search(line)
        if not levels:
            raise Refusal(f"{quote(plain(line))} ends in no number; give the levels bought, as in 'Sniper +2'.")
        return skill.read(line[: levels.start()].rstrip("-–—:=( \t")), int(levels[1])

    def doubt(line: str) -> str:
        """Under a family, a bare number could as well be the level reached."""
        node, levels = read_bought(line)
        if not tree.depth.get(node) or f"{levels:+}" in line:
            return ""
        return f"{quote(plain(line))} is taken as {levels:+}, on top of any levels bought above it in the tree."

    bought: Form[tuple[str, int]] = Form(
        lambda pair, say: f"{skill.show(pair[0], say)} {pair[1]:+}",
        read_bought,
        at_commas,
        doubt=doubt,
        row=lambda pair: Row(tree.name(pair[0])),
    )

    def chart(shifter: Shifter) -> Iterator[Row]:
        for node, level in tree.levels(shifter.skills).items():
            figure = f"{level} ({shifter.skills[node]:+})" if shifter.skills.get(node) else str(level or "")
            yield Row(tree.name(node), figure, str(pack.skills[node].cost), tree.depth[node])

    def covers(shifter: Shifter) -> str:
        return ", ".join(map(tree.name, shifter.covered(pack)))

    fields = (
        Text("Name", "name", also=("Character", "Character Name", "PC Name")),
        Text("Player", "player", also=("Player Name",)),
        Text("Species", "species"),
        Text("Home Variant", "home", also=("Home",)),
        Value("Rank", "rank", one_of({key: rank.name for key, rank in pack.ranks.items()}, "Rank")),
        Text("Speciality", "speciality", also=("Specialty",)),
        Items("Subfamilies", "subfamilies", Form(skill.show, skill.read, at_commas), optional=True, printed=False),
        Flag("Drops Shifting", "drops_shifting", optional=True, printed=False),
        Derived("Covers", covers),
        Number("Stability", "stability", hint=r"(?:/|out of) ?100$"),
        Number("Privileges", "privileges"),
        Derived("Points Spent", lambda shifter: tree.spent(shifter.skills)),
        Number("Points Awarded", "points_awarded", optional=True),
        Number("Points Unspent", "points_unspent", optional=True),
        Items("Skills", "skills", bought, pairs=True, chart=chart, columns=("Skill", "Level", "Cost")),
        Derived(
            "Skill Levels", lambda one: tree.listed({n: tree.level(one.skills, n) for n in one.skills}), printed=False
        ),
        content_by(lambda one: pack.skills.values() if one.skills else ()),
        Items("Possessions", "possessions", also=("Equipment",), rows=2),
        Items("Real Estate", "real_estate", optional=True, rows=2),
        Text("Notes", "notes", long=True),
    )
    sources = listing(sorted({each.source for each in pack.skills.values() if each.source}), "and")
    credit = "Shifter is by Chris Bateman. This sheet is unofficial." + (f" Skill tree: {sources}." if sources else "")
    return Layout(
        "Shifter Character Sheet",
        Shifter,
        fields,
        mood="dossier",
        rules=RULES,
        credit=credit,
        hint="shifter",
        unsaid=lambda shifter: "bargain" if shifter.overpaid(pack) else None,
    )
