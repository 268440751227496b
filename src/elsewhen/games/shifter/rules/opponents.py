"""Opponents from a few numbers. Packs hold these too, so this module does not import the pack."""

from typing import Annotated, Any

from elsewhen import engine
from elsewhen.engine import Levels, Number, Option, Pick, Text
from elsewhen.games.shifter.rules.character import Shifter
from elsewhen.games.shifter.rules.mechanics import FULL_STABILITY
from elsewhen.games.shifter.rules.tree import SHIFTING, Tree, priced_skills

MOST_LEVELS = 20


def specialities(play: Any) -> dict[str, Option]:
    return {key: Option(each.name, each.text) for key, each in play.pack.specialities.items()}


class Opponent(engine.Opponent):
    example = '--name "Palace guard" --level 1 --skills "Armed Combat 3, Athletics 2"'

    level: Annotated[int, Number("Their level in everything but Shifting", 0, MOST_LEVELS)] = 1
    skills: Annotated[dict[str, int], Levels(Pick("What they are better at", priced_skills), MOST_LEVELS)] = {}
    speciality: Annotated[str, Pick("For a trained Shifter, who draws two cards", specialities)] = ""
    stability: Annotated[int, Number("Their Stability", 1, FULL_STABILITY, folded=True)] = FULL_STABILITY
    home: Annotated[str, Text("The variant that they depend on", folded=True)] = ""

    def character(self, play: Any) -> Shifter:
        tree: Tree = play.pack.tree
        general = {family: self.level for family in tree.families if family != SHIFTING}
        trained = play.pack.specialities.get(self.speciality)
        return Shifter(
            name=self.name,
            home=self.home,
            speciality=trained.name if trained else "",
            drops_shifting=not trained,
            stability=self.stability,
            skills=tree.cheapest(general | self.skills),
            notes=self.text,
        )
