"""The one roll of Specter, its report and its bookkeeping."""

from typing import Annotated, Literal

from elsewhen import engine
from elsewhen.engine import Flag, Give, Given, Number, Pick, Refusal, TooCostly, listing
from elsewhen.games.specter.actions.blossom import offer_blossom
from elsewhen.games.specter.actions.circumstances import Circumstances, edge_for, is_successive
from elsewhen.games.specter.actions.counters import offer_raise
from elsewhen.games.specter.actions.goals import Done, Snag
from elsewhen.games.specter.actions.recovery import Hurt
from elsewhen.games.specter.rules import lasting, mechanics
from elsewhen.games.specter.rules.arrow import FLAT, GETTING_BY, STEPS, Step, boosted, steps_left
from elsewhen.games.specter.rules.mechanics import SUCCESSES, Acted, situation_for
from elsewhen.games.specter.rules.sinks import require_awake
from elsewhen.games.specter.rules.verbs import SPARK
from elsewhen.games.specter.rules.world import Play, Reached, is_human

FAILURES = ("failure", "disaster", "futile")


def _lasting_boosts(play: Play, given: Given) -> int:
    """A Boost that comes with the action goes on the die, unless the player puts it on the Block."""
    on_block: int = given.get("boost_block", 0)
    return max(0, min(edge_for(play, given).boosts - on_block, steps_left(given["die"])))


def _is_retry(play: Play, given: Given) -> bool:
    goal = play.world.goals.get(play.actor_id)
    return goal is not None and goal.failed and is_successive(play, given)


class Act(Circumstances, engine.Roll[Acted]):
    """Try something: a die of Effort, less any Block, against the Thresholds."""

    example = "--die d8 --difficulty 5 --situation risky --block d6 --clutch 1"
    outcomes = {
        "success": "good",
        "fouled-success": "mixed",
        "got-by": "mixed",
        "failure": "bad",
        "disaster": "bad",
        "futile": "bad",
    }
    successes = SUCCESSES
    target_number = "difficulty"

    boost: Annotated[
        int, Number("Boosts that step the die up", 0, 100, label="Boost die", sheet=_lasting_boosts, own=True)
    ] = 0
    boost_block: Annotated[
        int, Number("Boosts that step the highest Block down", 0, 100, label="Boost Block", own=True)
    ] = 0
    retry: Annotated[bool, Flag("It repeats a failed try, for a Snag", sheet=_is_retry, campaign=True, folded=True)] = (
        False
    )
    policy: Annotated[Literal["best", "none"], Pick("For odds: best play, or no Clutch ever spent", folded=True)] = (
        "best"
    )

    def mechanic(self, play: Play) -> engine.Mechanic[Acted]:
        return engine.bind(mechanics.act, play.rulings, self.attempt(play, self.boost, self.boost_block))

    def best_play(self) -> engine.Policy[Acted] | None:
        if self.policy == "none":
            return None
        minus_dice = sum(block != FLAT for block in self.block)
        if self.clutch > 5 or (minus_dice > 3 and self.clutch > 2):
            beyond = f"{self.clutch} Clutches" + (f" and {minus_dice} minus dice" if minus_dice > 3 else "")
            slow = f"Best play with {beyond} takes too long to work out."
            raise TooCostly(slow, None, "give fewer", Give("policy", "none"))
        return mechanics.best_play

    def heading(self, play: Play) -> str:
        situation = self.attempt(play, 0, 0).situation.title()
        target = f" against {play[self.target].name}" if self.target and "target" not in play.hidden else ""
        target += f" ({self.context.title()})" if self.context else ""
        difficulty = f", Difficulty {self.difficulty}" if self.difficulty > GETTING_BY else ""
        return f"{(self.verb or '').upper() or 'Action'}{target}: {situation}{difficulty}"

    def prepare(self, play: Play) -> bool:
        require_awake(play)
        edge = edge_for(play, self.given)
        held, wanted = play.actor.boosts + edge.boosts, self.boost + self.boost_block
        if wanted > held:
            raise Refusal(f"{play.actor.name} has {held} ↑ for this, not {wanted}; the GM can award more.", "boost")
        if self.verb is None:
            play.say("No verb is named, so no talent or Sink applies.", "verbs", to="all")
        if edge.grants:
            play.say(f"With {edge}.", "effects", to="all", about=play.who)
        if (means := edge.means + self.means) > 1 and (self.risky or self.situation == "risky"):
            call = "make it Solid" if self.situation == "solid" else "would make it Solid, but the GM says otherwise"
            play.say(f"{means} Means {call}.", "means", to="all", about=play.who)
        return True

    def tell(self, play: Play, result: Acted) -> None:
        rule = {"futile": "means", "disaster": "disaster", "fouled-success": "block"}.get(result.outcome, "thresholds")
        play.verdict(self._verdict(result), self.outcomes[result.outcome], rule, to="all")
        if play.who and result.step and result.outcome in SUCCESSES and (achieved := play.pack.achieved(result.step)):
            play.say(achieved, "arrow", to="all")
        if result.foul and result.step:
            play.say("The GM adds a complication for the Foul.", "block", to="all")
        if result.snags:
            play.say(f"{result.snags} Snag{'s' * (result.snags > 1)} for the GM to describe.", "snags", to="all")

    def _verdict(self, result: Acted) -> str:
        net, step = result.net, result.step
        threshold = f"Difficulty {self.difficulty}" if self.difficulty > GETTING_BY else f"Getting By ({GETTING_BY})"
        short = "the Foul is not kept" if net > GETTING_BY else f"{net} does not exceed Getting By ({GETTING_BY})"
        return {
            "success": f"Success at step {step}: {net} exceeds {threshold}.",
            "fouled-success": f"Fouled success at step {step}: {net} exceeds {threshold}.",
            "got-by": f"Got By, at step {step}: {net} does not exceed {threshold}.",
            "failure": f"Failure: {short}.",
            "disaster": f"Disaster: {short}, and the GM's die beats the {net}.",
            "futile": "Futile: it fails without a roll.",
        }[result.outcome]

    def apply(self, play: Play, result: Acted) -> None:
        edge, rolled = edge_for(play, self.given), result.outcome != "futile"
        boosts = (self.boost + self.boost_block) * rolled
        lasting.spend(play, boosts=max(0, boosts - edge.boosts), clutches=max(0, result.clutches - edge.clutches))
        if not is_human(play):
            return
        self._follow_goal(play, result)
        if not rolled:
            return
        self._remember(play, result, spare_boosts=max(0, edge.boosts - boosts))
        self._settle_snags(play, result)
        for key, active in play.world.active_on(play.actor_id).items():
            if active.effect.until == "action" and active.effect.covers(self.verb, self.context):
                lasting.end_effect(play, key)
        if result.step and result.outcome in SUCCESSES:
            self._offer_after_success(play, result.step)
        elif result.outcome in FAILURES:
            self._offer_after_failure(play, result)
        if result.foul and result.step:
            play.offer("Make the complication a Snag", Snag, None, {"target": play.actor_id})
        if self.verb in SPARK:
            offer_blossom(play)

    @property
    def _struck(self) -> str | None:
        return self.target if self.verb in ("fight", "shoot") else None

    def _remember(self, play: Play, result: Acted, spare_boosts: int) -> None:
        """The players can see the world, so a secret roll leaves no mark of how it went."""
        pulse, success = self.verb in SPARK, result.outcome in SUCCESSES
        if not play.secret:
            die = boosted(self.die, self.boost)
            reached = Reached(die=die, step=result.step, success=success, boosts=spare_boosts, struck=self._struck)
            lasting.remember(play, reached, pulse=pulse)
        elif pulse:
            lasting.remember(play, pulse=True)

    def _follow_goal(self, play: Play, result: Acted) -> None:
        if not self.aside and (self.goal or play.actor_id in play.world.goals):
            lasting.pursue(play, self.goal)
            play.world.goals[play.actor_id].failed = result.outcome in FAILURES and not play.secret

    def _settle_snags(self, play: Play, result: Acted) -> None:
        if spent := [play.world.snags.pop(key) for key in self.snag if key in play.world.snags]:
            play.say(f"Met as a Block, and off the list: {listing(spent, 'and')}.", "snags", to="all")
        doing = f" at {self.verb.upper()}" if self.verb else ""
        causes = [f"A Clutch{doing}"] * result.snags
        if self.retry:
            play.say("It is a second try, and that is a Snag.", "goals", to="all")
            causes.append(f"A second try{doing}")
        for cause in causes:
            play.offer("Describe the Snag", Snag, None, {"which": lasting.add_snag(play, cause)})

    def _toward_goal(self, play: Play) -> bool:
        return not self.aside and play.actor_id in play.world.goals

    def _offer_after_success(self, play: Play, step: Step) -> None:
        if not play.secret:
            offer_raise(play)
        if self._toward_goal(play):
            play.offer("The goal is reached", Done, play.who)
        if struck := self._struck:
            harm = STEPS.index(step) + 1
            play.offer(f"{harm} Harm to {play[struck].name}", Hurt, None, {"target": struck, "harm": str(harm)})

    def _offer_after_failure(self, play: Play, result: Acted) -> None:
        who, threat = play.actor_id, self.threat(play)
        if threat.harm or threat.drain:
            values = {"target": who, "harm": str(threat.harm), "drain": str(threat.drain)}
            play.offer(f"It strikes back at {play.actor.name}", Hurt, None, values)
        elif result.outcome == "disaster":
            play.offer(f"Deal {play.actor.name} Harm or Drain", Hurt, None, {"target": who})
        if not self._toward_goal(play) and (again := self._again(play)):
            play.offer("Try again, for a Snag", Act, who, again)

    def _again(self, play: Play) -> dict[str, str] | None:
        """The same action once more, if a player can order it: only the GM can make it Futile or overrule Means.

        Its Blocks have been rolled, so they are no secret now.
        """
        risky = self.situation == "risky"
        if situation_for(edge_for(play, self.given).means, risky) != self.situation:
            return None
        parameters, given = self.parameters(), {**self.given, "risky": risky, "retry": True}
        kept = ("verb", "target", "context", "difficulty", "risky", "block", "aside", "retry")
        return {name: parameters[name].write(given[name], play) for name in kept if given[name]}
