"""Paying for an effect and granting it: what the abilities and the Powers of Contracts have in common."""

from collections.abc import Collection, Mapping
from typing import Annotated

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Give, LeaveOut, Many, Option, Pick, Refusal, Text, Who, listing, quote
from elsewhen.games.specter.actions.parameters import party
from elsewhen.games.specter.actions.recovery import accepts_overflow
from elsewhen.games.specter.rules import lasting, sinks
from elsewhen.games.specter.rules.character import VESSEL_HOLDS
from elsewhen.games.specter.rules.effects import Cost, Effect, Grant
from elsewhen.games.specter.rules.pack import Contract, Upgrade
from elsewhen.games.specter.rules.verbs import VERB_OPTIONS, Verb
from elsewhen.games.specter.rules.world import Active, Play, require_human


def vessels(play: Play) -> dict[str, Option]:
    """The party's Cores and Cells that hold points, the acting human's first, as `human/contract`."""
    return {
        f"{who}/{key}": Option(f"{human.name}'s {contract.name}", f"{human.points[key]} of {VESSEL_HOLDS}")
        for who, human in sorted(play.party.items(), key=lambda each: each[0] != play.who)
        for key, contract in play.pack.contracts_of(human).items()
        if human.points.get(key)
    }


def _effects(play: Play) -> list[Effect]:
    if not play.who:
        return []
    powers = [each.power for each in play.pack.contracts_of(play.actor).values()]
    return [*powers, *(each.effect for each in play.pack.abilities_of(play.actor).values())]


def _verbs_to_pick(play: Play) -> dict[str, Option]:
    """A form leaves out a choice with no options, so only those with a use for a verb are asked for one."""
    return VERB_OPTIONS if any(effect.pick for effect in _effects(play)) else {}


def _others(play: Play) -> dict[str, str]:
    shares = any(effect.shared for effect in _effects(play))
    return {who: name for who, name in party(play).items() if shares and who != play.who}


def _open_choices(effect: Effect) -> dict[str, bool]:
    """For each parameter of an `Invocation`, whether this effect leaves it to its user."""
    return {
        "verb": effect.pick,
        "goal": effect.until == "goal",
        "target": effect.shared,
        "empty": effect.grant.empty > 0,
    }


def form_for(effect: Effect) -> Mapping[str, Collection[str]]:
    """The verbs that a form should offer for an effect, and the choices that it should leave out."""
    closed = {choice: () for choice, is_open in _open_choices(effect).items() if not is_open}
    return {"verb": effect.every_verb} | closed


class Invocation(engine.Action):
    """The choices that an effect may leave to its user."""

    verb: Annotated[Verb | None, Pick("The verb that it covers, where that is your choice", _verbs_to_pick)] = None
    goal: Annotated[str, Text("The goal, if it lasts for Successive Actions; else the open one", folded=True)] = ""
    target: Annotated[str | None, Who("Someone else to give it to, if it can be given", _others, label="For")] = None
    empty: Annotated[
        tuple[str, ...], Many(Pick("A Core or Cell, if it empties any; else your own first", vessels), folded=True)
    ] = ()

    def invoke(self, play: Play, key: str, source: Contract | Upgrade, name: str, effect: Effect) -> bool:
        """Pay for an effect and grant it. Return whether its user went through with it."""
        require_human(play)
        sinks.require_awake(play)
        effect, taker = self._narrowed(name, effect), play.acting(self.target or play.who)
        self._refuse_waste(taker, name, effect)
        cost, points = effect.cost, play.actor.points.get(key, 0) + effect.cost.points
        spill = source.overflow if isinstance(source, Contract) and points > VESSEL_HOLDS else Cost()
        drain, harm = cost.drain + spill.drain, cost.harm + spill.harm
        relief = effect.grant if taker.who == play.who else Grant()
        if spill.words():
            play.warn(f"{source.name} would overflow, at {points} of {VESSEL_HOLDS}, which costs {spill.words()}.")
        if harm:
            lasting.warn_of_ending(play, "Taking Harm", "harm-or-rest")
        if not accepts_overflow(play, drain - relief.remove_drain, harm - relief.remove_harm):
            return False
        if not self._goal_agreed(play, taker, name):
            return False

        for_another = f" for {taker.actor.name}" if taker.who != play.who else ""
        play.say(f"{play.actor.name} uses {name}{for_another}: {replace(effect, shared=False).gift}.", "effects")
        if cost.points:
            _fill(play, key, source.name, points)
        sinks.change(play, "drain", drain)
        sinks.change(play, "harm", harm)
        self._grant(taker, name, effect)
        sinks.settle(play, play.state.clock)
        return True

    def _goal_agreed(self, play: Play, taker: Play, name: str) -> bool:
        """A new goal ends the open one. Dropping another human's takes their consent."""
        if taker.who == play.who:
            lasting.warn_of_new_goal(play, self.goal)
        elif not lasting.continues(taker, self.goal):
            other, old = taker.actor, play.world.goals[taker.actor_id]
            lost = listing([f"“{old}”", *lasting.lasting_until(taker, "goal").values()], "and")
            question = f"{play.actor.name} offers {other.name} {name} for the goal “{self.goal}”. That ends {lost}."
            if not play.confirm(question, "Change the goal", taker.who):
                play.say(f"{other.name} keeps to the goal “{old}”, so {name} is not used.", "goals")
                return False
        return True

    def _narrowed(self, name: str, effect: Effect) -> Effect:
        """The effect with its verb picked. Choices that it does not leave open are refused."""
        for choice, is_open in _open_choices(effect).items():
            if getattr(self, choice) and not is_open:
                raise Refusal(f"{name} gives {effect.gift}.", choice, LeaveOut(choice))
        if len(self.empty) > effect.grant.empty:
            raise Refusal(f"{name} empties {effect.grant.empty} at most, not {len(self.empty)}; name fewer.", "empty")
        if not effect.pick:
            return effect
        if self.verb is None or self.verb not in effect.every_verb:
            fault = f"does not cover {quote(self.verb)}" if self.verb else "needs a verb"
            raise Refusal(f"{name} {fault}.", "verb", Give("verb", listing(effect.every_verb)))
        return replace(effect, verbs=(self.verb,), pick=False)

    def _refuse_waste(self, play: Play, name: str, effect: Effect) -> None:
        human, grant = play.actor, effect.grant
        in_force = Active(who=play.actor_id, name=name, effect=effect) in play.world.active.values()
        gains = (
            grant.lasting and not (in_force and lasting.continues(play, self.goal)),
            grant.remove_drain and human.drain,
            grant.remove_harm and human.harm,
            grant.empty and vessels(play),
            grant.upgrade and _upgrades_left(play),
            grant.feat and not in_force,
        )
        if not any(gains):
            why = "is in force already" if in_force else f"would do nothing now ({effect.gift})"
            raise Refusal(f"{name} {why} for {human.name}; keep it for later.")

    def _grant(self, play: Play, name: str, effect: Effect) -> None:
        human, grant = play.actor, effect.grant
        sinks.change(play, "drain", -grant.remove_drain)
        sinks.change(play, "harm", -grant.remove_harm)
        for vessel in dict.fromkeys(self.empty or [*vessels(play)][: grant.empty]):
            play.say(f"{vessels(play)[vessel].label} is emptied.", "effects")
            who, _, key = vessel.partition("/")
            del play[who].points[key]
        if grant.upgrade and (left := _upgrades_left(play)):
            human.upgrades.append(left[play.chance.roll(len(left), "Upgrade") - 1])
            upgrade = play.pack.upgrades[human.upgrades[-1]]
            play.verdict(f"{human.name} gains {upgrade.name}: {upgrade.words}.", "good", "effects")
            play.say(f"{upgrade.text} ({upgrade.source})")
        if grant.lasting:
            if effect.until == "goal":
                lasting.pursue(play, self.goal)
            if (active := Active(who=play.actor_id, name=name, effect=effect)) not in play.world.active.values():
                play.world.active[play.new_id()] = active


def _upgrades_left(play: Play) -> list[str]:
    return [key for key in play.pack.upgrades if key not in play.actor.upgrades]


def _fill(play: Play, key: str, name: str, points: int) -> None:
    """A Core or Cell empties when it overflows."""
    before = play.actor.points.pop(key, 0)
    if points > VESSEL_HOLDS:
        play.verdict(f"{name} overflows at {points}, and empties.", "bad", "effects")
    else:
        play.actor.points[key] = points
        play.say(f"{name}: {before} → {points} of {VESSEL_HOLDS}.", "effects")
