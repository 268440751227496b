"""How each Heritage goes on: Hyperion seeds, Asterian shadow copies and Hestian fires."""

from typing import Annotated, Literal

from elsewhen import engine
from elsewhen.engine import Option, Pick, Refusal, Text, Who
from elsewhen.games.specter.actions.parameters import party
from elsewhen.games.specter.rules import lasting, sinks
from elsewhen.games.specter.rules.character import Heritage
from elsewhen.games.specter.rules.world import YEAR, Offspring, Play, audience, require_human

CENTURY = 100 * YEAR


def shadows(play: Play) -> dict[str, Option]:
    unrealised = {key: each for key, each in play.world.offspring.items() if each.unrealised}
    return {key: Option(each.name, each.origin, secret=each.secret) for key, each in unrealised.items()}


def _beget(play: Play, kind: Literal["seed", "shadow", "fire"], name: str) -> None:
    fades = play.state.clock + CENTURY if kind == "shadow" else None
    child = Offspring(kind=kind, name=name, parent=play.actor.name, fades=fades, secret=play.secret)
    play.world.offspring[play.new_id()] = child


def _require(play: Play, heritage: Heritage, what: str) -> None:
    require_human(play)
    sinks.require_awake(play)
    if play.actor.heritage != heritage:
        raise Refusal(f"{play.actor.name} is not {heritage.title()}, and only they make {what}.", "who")


class Death(engine.Action):
    """Record a human's death. A Hyperion's Spark drops a seed."""

    role = "gm"
    example = "--target Ilse"

    target: Annotated[str, Who("Who dies", party, label="Human")]

    @classmethod
    def title(cls) -> str:
        return "Record the death"

    def perform(self, play: Play) -> None:
        play = play.acting(self.target)
        human = play.actor
        if human.status == "dead":
            raise Refusal(f"{human.name} is dead already.", "target")
        human.status = "dead"
        play.verdict(f"{human.name} dies.", "bad", "heritage")
        lasting.end_effects(play, "action", "goal", "harm-or-rest", "rest")
        play.world.sleeps.pop(play.actor_id, None)
        play.world.goals.pop(play.actor_id, None)
        if human.heritage == "hyperion":
            _beget(play, "seed", f"The seed of {human.name}")
            play.say("Their Spark drops a seed. Its player can build the new Hyperion who grows from it.", "heritage")


class Shadow(engine.Action):
    """As an Asterian, cast a shadow copy. It fades in a century unless Specter realises it."""

    example = '--who Oru "Oru the Patient"'

    name: Annotated[str, Text("What the copy is called", positional=True)]

    @classmethod
    def title(cls) -> str:
        return "Cast a shadow copy"

    def perform(self, play: Play) -> None:
        _require(play, "asterian", "shadow copies")
        _beget(play, "shadow", self.name)
        play.say(f"{play.actor.name} casts a shadow copy, {self.name}, who has a century to be realised.", "heritage")


class Realise(engine.Action):
    """Have Specter realise a shadow copy, so that it never fades."""

    role = "gm"
    example = '"Oru the Patient"'

    shadow: Annotated[str, Pick("The shadow copy", shadows, positional=True)]

    def perform(self, play: Play) -> None:
        shadow = play.world.offspring[self.shadow]
        if play.secret and not shadow.secret:
            shadow.realised_in_secret = True
        else:
            shadow.fades = None
        play.verdict(f"Specter realises {shadow.name}.", "good", "heritage", to=audience(play, shadow.secret))


class Kindle(engine.Action):
    """As a Hestian, make a vestian fire. It burns one Drain dot for good."""

    example = '--who Tamsin "Little Kettle"'

    name: Annotated[str, Text("What the living machine is called", positional=True)]

    def perform(self, play: Play) -> None:
        _require(play, "hestian", "vestian fire")
        human = play.actor
        if human.drain_dots < 1:
            raise Refusal(f"{human.name} has no Drain dot left to burn.")
        human.drain_dots, human.fires = human.drain_dots - 1, human.fires + 1
        if warning := sinks.overflow_warning(play):
            play.warn(warning)
        _beget(play, "fire", self.name)
        play.verdict(f"{human.name} kindles a vestian fire: {self.name}.", "good", "heritage")
        play.say(f"{human.name}: Drain dots {human.drain_dots + 1} → {human.drain_dots}, for good.", "sinks")
        sinks.settle(play, play.state.clock)
