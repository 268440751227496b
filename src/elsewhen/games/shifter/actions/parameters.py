"""The parameters that actions share, and how a sheet fills them in."""

from msgspec.structs import replace

from elsewhen.engine import Flag, Give, Given, Number, Option, Refusal
from elsewhen.games.shifter.rules.mechanics import DIFFICULTIES
from elsewhen.games.shifter.rules.team import covers, existing
from elsewhen.games.shifter.rules.world import Play

LIMIT = 1000

MODIFIER = Number("What the GM adds to the level", -LIMIT, LIMIT, folded=True)
SHIFTING_DIFFICULTY = Number(
    "What comes off the level, by number or name", 0, LIMIT, DIFFICULTIES, secret="until-rolled"
)
SHIFTING_MODIFIER = Number(
    "What the GM adds to the level; a minus makes it harder",
    -LIMIT,
    LIMIT,
    {name: -level for name, level in DIFFICULTIES.items()},
    folded=True,
)
JOURNEY_DIFFICULTY = replace(SHIFTING_DIFFICULTY, secret=None)


def variants(play: Play) -> dict[str, Option]:
    return {
        key: Option(variant.name, ", ".join(variant.traits), secret=not variant.known)
        for key, variant in play.world.variants.items()
    }


def located(play: Play) -> dict[str, Option]:
    """The party's Shifters, each with the variant that they are in."""
    world = play.world
    return {
        who: Option(name, f"in {world.variants[world.whereabouts.of(who)].name}")
        for who, name in existing(play).items()
    }


def skills(play: Play) -> dict[str, Option]:
    """The whole tree with the actor's levels, and Shifting last."""
    tree, bought = play.pack.tree, play.actor.skills if play.who else None
    return {
        node: Option(tree.name(node), "" if bought is None else str(tree.level(bought, node)), tree.depth[node])
        for node in sorted(tree.depth, key=tree.is_shifting)
    }


def shifting_skills(play: Play) -> dict[str, Option]:
    return {node: option for node, option in skills(play).items() if play.pack.tree.is_shifting(node)}


def level_in(*usual: str) -> Number:
    """The actor's level in the skill given, or else in the first of the `usual` ones that the tree has."""

    def from_sheet(play: Play, given: Given) -> int:
        if (skill := _skill(play, given, usual)) is None:
            raise Refusal("Say which skill is used.", "skill", Give(("skill", "level") if play.gm else "skill"))
        return play.pack.tree.level(play.actor.skills, skill)

    return Number("The skill's level", 0, LIMIT, gm=True, sheet=from_sheet)


def speciality_in(*usual: str) -> Flag:
    return Flag(
        "The Speciality covers it: draw two cards and keep one",
        gm=True,
        sheet=lambda play, given: covers(play, _skill(play, given, usual)),
    )


def _skill(play: Play, given: Given, usual: tuple[str, ...]) -> str | None:
    return given.get("skill") or next((skill for skill in usual if skill in play.pack.skills), None)
