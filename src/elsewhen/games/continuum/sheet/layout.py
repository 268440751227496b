"""Continuum's sheet: the fields that its author asks for, in order, with a few lines of our own (rule 36)."""

from elsewhen.documents import Flag, Form, Heading, Items, Layout, Number, Text, Value, content_by, one_of
from elsewhen.engine import listing
from elsewhen.games.continuum.rules.character import ARCHETYPES, Character, Role
from elsewhen.games.continuum.rules.pack import Pack
from elsewhen.games.continuum.sheet import typed, typed_gear

RULES = (
    ("Rolls", "Add up a trait's d6s; each 6 earns another die. Meet the Difficulty or the other roll. All 1s botch."),
    ("Difficulty", "Average 5, Difficult 10, Hard 20, Very Hard 30, Exceptional 40, Insane 50. No trait: one die."),
    (
        "Fate",
        "Spend a point and name a coincidence. It happens if your d6 is at least the GM's. Your 1 invites trouble.",
    ),
    (
        "Combat",
        "Attack, less worn armour, against defence. Damage is the margin with the weapon, less armour: 1 at least.",
    ),
    ("Damage", "Soft that reaches Health knocks you out. Hard and Magic together kill. Experience soaks 6 a battle."),
    (
        "Magic",
        "Pay the Difficulty in Health, then roll against it. An attack spell does twice its cost, less Resistance.",
    ),
)


def sheet(pack: Pack) -> Layout[Character]:
    archetype: Form[str] = one_of({name: name.title() for name in ARCHETYPES}, "archetype")
    stock = {each.text: each for each in (*pack.traits.values(), *pack.flaws.values()) if each.text}
    fields = (
        Text("PC Name", "name", also=("Name", "Character", "Character Name", "Character's Name", "PC")),
        Text("Player Name", "player", also=("Player", "Player's Name", "Played by")),
        Text("Summary", "summary", also=("Concept",)),
        Text("Description", "description", long=True, also=("Appearance",)),
        Value("Archetype", "archetype", archetype, hint="^(?:none|n/a|[-–—?])$"),
        Flag("Ordinary Person", "ordinary", optional=True),
        Flag("Stays Themselves", "awakened", optional=True),
        Text("Bound To", "mage", optional=True, shy=True),
        Text("Pact", "pact", optional=True, shy=True),
        Items(
            "Traits",
            "traits",
            typed.TRAIT,
            also=("Trait",),
            noted=True,
            subheads=r"\W*(normal|bland|exceptional)(?: traits?)?\W*",
            hint=r"Trait \d \(dice\)|[-–—] any notes|(?:^|(?<=notes ))etc\.$|^Trait \d[:.] ",
            columns=("Trait", "Dice", "Kind, good for, notes"),
            rows=6,
            wide=True,
        ),
        Items(
            "Flaws",
            "flaws",
            typed.FLAW,
            also=("Flaw", "Weaknesses", "Disadvantages"),
            noted=True,
            hint=r"Flaw \(penalty dice\)|[-–—] notes$",
            columns=("Flaw", "Dice", "Notes"),
            rows=2,
            wide=True,
        ),
        content_by(lambda one: (stock[it.notes] for it in (*one.traits, *one.flaws) if it.notes in stock)),
        Number("Health", "health", apart=True, also=("HP", "Hit Points", "Health Points", "Max Health")),
        Number("Heal Rate", "heal_rate", also=("Healing Rate",), in_force=lambda character: character.heals),
        Heading("Damage", also=("Damage Taken",)),
        *(
            Number(kind, f"damage.{kind.lower()}", also=(f"{kind} Damage",), shy=True)
            for kind in ("Soft", "Hard", "Magic")
        ),
        Number("Fate Points", "fate", also=("Fate",), apart=True),
        Number("Experience", "experience", also=("XP", "Exp", "Experience Points")),
        Heading("Combat"),
        _dice("initiative", also=("Initiative", "Init")),
        _dice("attack", also=("Attack",), hint=r"\([-–—] ?armou?r penalty to roll\)"),
        _dice("defence", also=("Defence", "Defense", "Defense Dice")),
        Value("Armour", "armour", typed_gear.armour(pack), also=("Armor",), hint=r"\(list armou?r type\)"),
        Number("Resistance", "resistance", also=("Resistance Dice",), in_force=lambda one: one.resistance_dice),
        Items(
            "Weapons",
            "weapons",
            typed_gear.weapon(pack),
            also=("Weapon",),
            noted=True,
            hint=r"Weapon \(bonus\)",
            columns=("Weapon", "Bonus"),
            rows=2,
        ),
        Text(
            "Possessions",
            "possessions",
            long=True,
            also=("Equipment", "Gear", "Inventory", "Items"),
            hint=r"^List ['‘’]em\.?$",
        ),
        Text("Background", "background", long=True, also=("Backstory", "History"), hint=r"^s\.e\.$"),
    )
    sources = listing(sorted({each.source for each in stock.values()}), "and")
    return Layout(
        "Continuum PC Sheet",
        Character,
        fields,
        mood="storybook",
        rules=RULES,
        credit=f"Continuum is by Alcar. This sheet is unofficial. Stock traits and flaws: {sources or 'none'}.",
        hint="(?:continuum[-–—: ]*)?(?:(?:pc|character) sheet)?",
        unsaid=lambda one: "marks" if one.traits and not any(trait.roles for trait in one.traits) else None,
    )


def _dice(role: Role, also: tuple[str, ...], hint: str = "") -> Number:
    return Number(f"{role.title()} Dice", f"{role}_dice", also=also, hint=hint, in_force=lambda one: one.use(role).dice)
