"""All that can be said about an action before it is rolled, and what a sheet fills in."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Flag, Given, Many, Number, Pick, Text, Who
from elsewhen.games.specter.actions.parameters import opponents, snags
from elsewhen.games.specter.rules.arrow import DIFFICULTIES, GETTING_BY, Block, PlusDie
from elsewhen.games.specter.rules.character import Threat
from elsewhen.games.specter.rules.edge import Edge, edge, sink_on
from elsewhen.games.specter.rules.lasting import continues
from elsewhen.games.specter.rules.mechanics import Attempt, Situation, situation_for
from elsewhen.games.specter.rules.snags import standing
from elsewhen.games.specter.rules.verbs import CONTEXTS, VERB_OPTIONS, Context, Verb
from elsewhen.games.specter.rules.world import Play

MOST_CLUTCHES = 10


def is_successive(play: Play, given: Given) -> bool:
    return not given.get("aside") and continues(play, given.get("goal", ""))


def edge_for(play: Play, given: Given) -> Edge:
    return edge(play, given.get("verb"), given.get("context"), successive=is_successive(play, given))


def _context(play: Play, given: Given) -> Context | None:
    """What kind of thing an opponent is can be seen, and decides which die is picked up, so it is no secret."""
    threat = play[given["target"]].threat if "target" in given else None
    return threat.context if threat else None


def _situation(play: Play, given: Given) -> Situation:
    return situation_for(edge_for(play, given).means + given.get("means", 0), given.get("risky", False))


def _die(play: Play, given: Given) -> PlusDie:
    return edge_for(play, given).die


def _sink(play: Play, given: Given) -> int:
    return sink_on(play.actor, given.get("verb"))


def _gold(play: Play, given: Given) -> tuple[int, ...]:
    return edge_for(play, given).gold


def _clutches(play: Play, given: Given) -> int:
    return min(MOST_CLUTCHES, max(0, play.actor.clutches) + edge_for(play, given).clutches)


class Circumstances(engine.Action):
    verb: Annotated[Verb | None, Pick("What the action is", VERB_OPTIONS)] = None
    difficulty: Annotated[int, Number("The Threshold to exceed: usually 5, 7 or 9", names=DIFFICULTIES)] = GETTING_BY
    risky: Annotated[bool, Flag("The GM calls it Risky, which a second Means makes Solid")] = False
    block: Annotated[
        tuple[Block, ...], Many(Pick("A Block: a flat 2 or a minus die"), most=20, secret="until-rolled")
    ] = ()
    target: Annotated[
        str | None, Who("An opponent, whose Block and context apply", opponents, secret="until-rolled", campaign=True)
    ] = None
    snag: Annotated[
        tuple[str, ...],
        Many(Pick("A Snag that becomes a Block", snags), most=10, secret="until-rolled", gm=True, campaign=True),
    ] = ()

    context: Annotated[
        Context | None,
        Pick("What it is aimed at, if not an opponent", CONTEXTS, sheet=_context, campaign=True, folded=True),
    ] = None
    goal: Annotated[str, Text("A new goal for Successive Actions; else the open one", campaign=True, folded=True)] = ""
    aside: Annotated[bool, Flag("It is not toward the open goal", campaign=True, folded=True)] = False
    means: Annotated[int, Number("Means that the GM adds, or below zero removes", -10, 10, gm=True, folded=True)] = 0
    situation: Annotated[
        Situation | None, Pick("Settles it outright, whatever the Means", sheet=_situation, gm=True, folded=True)
    ] = None

    die: Annotated[PlusDie, Pick("The plus die, before Boosts", sheet=_die, gm=True)] = "d6"
    sink: Annotated[int, Number("The flat Block from Harm or Drain", sheet=_sink, gm=True, folded=True)] = 0
    gold: Annotated[tuple[int, ...], Many(Number("Gold, as 3 for g3"), sheet=_gold, gm=True, folded=True)] = ()
    clutch: Annotated[int, Number("Clutches in hand", 0, MOST_CLUTCHES, sheet=_clutches, gm=True)] = 0

    @property
    def given(self) -> Given:
        return {name: getattr(self, name) for name in self.__struct_fields__}

    def opponent(self, play: Play) -> str | None:
        """The target, or else the first opponent of the action's context that is in play and not down.

        A page's call is written before its opponent is in play, so it gives a Block and a context, and no target.
        """
        if self.target:
            return self.target if self.target in play.state.characters else None
        alike = (who for who, each in play.on_stage.items() if each.threat and each.threat.context == self.context)
        return next((who for who in alike if not play.condition(who)), None)

    def struck(self, play: Play) -> str | None:
        """The opponent that a success would harm."""
        return self.opponent(play) if self.verb in ("fight", "shoot") else None

    def threat(self, play: Play) -> Threat:
        """What the target brings to the action: nothing, if it has left since the roll began."""
        return (play[self.target].threat if self.target and self.target in play.state.characters else None) or Threat()

    def snag_blocks(self, play: Play) -> list[Block]:
        snagged = standing(play)
        return [snagged[key].block for key in dict.fromkeys(self.snag) if key in snagged]

    def attempt(self, play: Play, boosts_on_die: int, boosts_on_block: int) -> Attempt:
        """Minus dice come in this order: those named, the opponent's, the Snags'."""
        return Attempt(
            die=self.die,
            situation=self.situation or situation_for(1 + self.means, self.risky),
            difficulty=self.difficulty,
            blocks=(*self.block, *self.threat(play).blocks, *self.snag_blocks(play)),
            sink=self.sink,
            gold=self.gold,
            boosts_on_die=boosts_on_die,
            boosts_on_block=boosts_on_block,
            clutches=self.clutch,
        )
