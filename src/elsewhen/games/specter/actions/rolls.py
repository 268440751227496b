"""The one roll of Specter, its report and its bookkeeping."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from elsewhen import engine
from elsewhen.engine import Factor, Flag, Give, Given, Number, Option, Pick, Refusal
from elsewhen.games.specter.actions.circumstances import Circumstances, edge_for, is_successive
from elsewhen.games.specter.actions.factors import counted, factors
from elsewhen.games.specter.actions.follow_ups import offer_follow_ups
from elsewhen.games.specter.actions.parameters import called_snags
from elsewhen.games.specter.actions.snags import Snag
from elsewhen.games.specter.rules import lasting, mechanics, recent
from elsewhen.games.specter.rules.arrow import GETTING_BY, boosted, step_reached, steps_left
from elsewhen.games.specter.rules.mechanics import FAILURES, SUCCESSES, Acted, situation_for
from elsewhen.games.specter.rules.sinks import require_awake
from elsewhen.games.specter.rules.snags import add_snag, standing, strike_off
from elsewhen.games.specter.rules.verbs import SPARK
from elsewhen.games.specter.rules.world import Play, Reached, is_human

POLICIES = {"best": "With best play", "none": "With no Clutch spent"}


def _lasting_boosts(play: Play, given: Given) -> int:
    """A Boost that comes with the action goes on the die, unless the player puts it on the Block."""
    on_block: int = given.get("boost_block", 0)
    return max(0, min(edge_for(play, given).boosts - on_block, steps_left(given["die"])))


def _is_retry(play: Play, given: Given) -> bool:
    goal = play.world.goals.get(play.actor_id)
    return bool(goal and goal.is_retry(given.get("verb")) and is_successive(play, given))


def _failures(play: Play) -> dict[str, Option]:
    """The failure that the acting human can still try again."""
    return {
        key: Option(f"The last {'secret ' * action.secret}failure", secret=action.secret)
        for key, action in recent.current(play, rolls=True).items()
        if action.reached and not action.reached.step
    }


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
    success_first = True
    no_best_play = Give("policy", "none", to="spend no Clutch")
    target_number = "difficulty"
    stakes = {"net": "Net Effort", "snags": "Snags", "clutches": "Clutches spent"}

    boost: Annotated[
        int, Number("Boosts that step the die up", 0, 100, label="Boost die", sheet=_lasting_boosts, own=True)
    ] = 0
    boost_block: Annotated[
        int, Number("Boosts that step the highest Block down", 0, 100, label="Boost Block", own=True)
    ] = 0
    after: Annotated[
        str | None, Pick("The failure that it repeats", _failures, label="Repeats", campaign=True, folded=True)
    ] = None
    retry: Annotated[
        bool,
        Flag("It repeats a failed try, for a Snag", label="Second try", sheet=_is_retry, campaign=True, folded=True),
    ] = False
    policy: Annotated[
        Literal["best", "none"], Pick("How the odds expect Clutches to be spent", POLICIES, label="Odds", folded=True)
    ] = "best"

    @property
    def gm_dice(self) -> tuple[str, ...]:  # type: ignore[override]
        """A player throws the minus dice with their plus die, unless they are an opponent's."""
        return ("Block", "GM") if self.target else ("GM",)

    def stale(self, play: Play) -> bool:
        return self.after not in _failures(play) or bool(play.actor.condition())

    def mechanic(self, play: Play) -> engine.Mechanic[Acted]:
        return engine.bind(mechanics.act, play.rulings, self.attempt(play, self.boost, self.boost_block))

    def best_play(self) -> engine.Policy[Acted] | None:
        return None if self.policy == "none" else mechanics.best_play

    def factors(self, play: Play) -> Iterator[Factor]:
        return factors(self, play, self.boost, self.boost_block)

    def heading(self, play: Play) -> str:
        situation = self.attempt(play, 0, 0).situation.title()
        target = f" against {play[self.target].name}" if self.target and "target" not in play.hidden else ""
        target += f" ({self.context.title()})" if self.context else ""
        difficulty = f", Difficulty {self.difficulty}" if self.difficulty > GETTING_BY else ""
        return f"{(self.verb or '').upper() or 'Action'}{target}: {situation}{difficulty}{', second try' * self.retry}"

    def prepare(self, play: Play) -> bool:
        require_awake(play)
        edge = edge_for(play.began, self.given)
        held, wanted = play.began.actor.boosts + edge.boosts, self.boost + self.boost_block
        if wanted > held:
            raise Refusal(
                f"{play.actor.name} has {counted(held, 'Boost')} for this, and cannot spend {wanted}.", "boost"
            )
        if self.retry and not self.after:
            play.warn(
                f"{play.actor.name}'s last try failed, so this one costs a Snag, unless it is marked as an aside."
            )
        if not self.aside:
            lasting.warn_of_new_goal(play, self.goal)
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

    def wave(self, play: Play, likeliest: Acted | None, *, success: bool) -> None:
        """A waved action spends no Clutch and throws no Foul. It succeeds at the lowest step that would do."""
        step = step_reached(max(self.difficulty, GETTING_BY) + 1)
        self.apply(play, Acted("success", step=step) if success else Acted("failure"))

    def apply(self, play: Play, result: Acted) -> None:
        edge, rolled = edge_for(play.began, self.given), result.outcome != "futile"
        boosts = (self.boost + self.boost_block) * rolled
        lasting.spend(play, boosts=max(0, boosts - edge.boosts), clutches=max(0, result.clutches - edge.clutches))
        if not is_human(play):
            return
        self._follow_goal(play, result)
        if not rolled:
            return
        reached = Reached(
            die=boosted(self.die, self.boost),
            step=result.step,
            success=result.outcome in SUCCESSES,
            boosts=max(0, edge.boosts - boosts),
            struck=self.struck(play),
        )
        key, again = recent.remember(play, reached, pulse=self.verb in SPARK), self._again(play.began)
        self._settle_snags(play, result)
        for effect, active in play.world.active_on(play.actor_id).items():
            if active.effect.until == "action" and active.effect.covers(self.verb, self.context):
                lasting.end_effect(play, effect)
        offer_follow_ups(play, self, result, key)
        if again and result.outcome in FAILURES:
            play.offer("Try again, for a Snag", Act, play.who, again | {"after": key, "retry": "yes"})

    def _follow_goal(self, play: Play, result: Acted) -> None:
        """The players can see the goal, so it does not record how a secret roll went."""
        if not self.aside and (self.goal or play.actor_id in play.world.goals):
            lasting.pursue(play, self.goal)
            if not play.secret:
                goal, failed = play.world.goals[play.actor_id], result.outcome in FAILURES
                goal.failed, goal.verb = failed, self.verb if failed else None

    def _settle_snags(self, play: Play, result: Acted) -> None:
        awaited = Counter(key for call in play.state.calls.values() for key in call.values.get("snag", ()))
        for key in dict.fromkeys(self.snag):
            # A Snag that was put in the way of several rolls stays until the last of them is made.
            if key in standing(play) and awaited[key] <= (key in called_snags(play)):
                strike_off(play, key, "Met as a Block, and off the list")
        doing = f" at {self.verb.upper()}" if self.verb else ""
        causes = [f"Trouble from a Clutch{doing}"] * result.snags
        if self.retry:
            play.say("It is a second try, and that is a Snag.", "goals", to="all")
            causes.append(f"Trouble from a second try{doing}")
        for cause in causes:
            play.offer("Describe the Snag", Snag, None, {"which": add_snag(play, cause)})

    def _again(self, play: Play) -> dict[str, str] | None:
        """The same action once more, if a player can order it: only the GM can make it Futile or overrule Means.

        Its Blocks have been rolled, so they are no secret now. Those of its Snags stay, though the Snags are used up.
        """
        risky = self.situation == "risky"
        if situation_for(edge_for(play, self.given).means, risky) != self.situation:
            return None
        given = {**self.given, "risky": risky, "block": ", ".join((*self.block, *self.snag_blocks(play)))}
        kept = ("verb", "target", "context", "difficulty", "risky", "block", "aside")
        return {name: str(given[name]) for name in kept if given[name]}
