"""Making a human: Heritage, Age, talents, Contracts, the Reactor and the Detailer."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Annotated, Literal, Self

from elsewhen import engine
from elsewhen.engine import Budget, Many, Option, Pick, Refusal, Text
from elsewhen.games.specter.rules import character
from elsewhen.games.specter.rules.character import AGES, HERITAGES, AgeGroup
from elsewhen.games.specter.rules.pack import FACES, Quality
from elsewhen.games.specter.rules.verbs import VERB_OPTIONS, VERBS, Verb
from elsewhen.games.specter.rules.world import Play


def _age_group(play: Play) -> AgeGroup:
    return AGES[play.actor.age or "single"]


def _heritages(play: Play) -> dict[str, Option]:
    return {key: Option(key.title(), text) for key, text in HERITAGES.items()}


def _ages(play: Play) -> dict[str, Option]:
    options = {}
    for key, group in AGES.items():
        talents = "one talent" if group.talents == 1 else "two talents"
        second = ", a second Contract" if group.contracts > 1 else ""
        options[str(key)] = Option(group.name, f"{group.dots[0]} and {group.dots[1]} dots, {talents}{second}")
    return options


def _contracts(play: Play) -> dict[str, Option]:
    """The first is of one's own Heritage, and a second of any."""
    human = play.actor
    return {
        key: Option(each.name, f"{each.words}. Power: {each.power_words}. ({each.rarity.title()}; {each.source})")
        for key, each in play.pack.contracts.items()
        if (key not in human.contracts if human.contracts else each.heritage == human.heritage)
    }


def _qualities(play: Play) -> dict[str, Option]:
    return {
        key: Option(each.name, f"{each.points} pt. {each.words}. {each.text} ({each.source})")
        for key, each in _affordable(play).items()
    }


def _affordable(play: Play) -> dict[str, Quality]:
    left, has = _points_left(play), play.actor.qualities
    return {key: each for key, each in play.pack.qualities.items() if key not in has and each.points <= left}


def _points_left(play: Play) -> int:
    return play.rulings.quality_points - play.pack.quality_points(play.actor)


def react(qualities: Mapping[str, Quality], points: int, random: Random) -> list[str]:
    """The Reactor: draw Qualities by their weights, passing over any that would leave points that cannot be spent."""
    weighted = [key for key, quality in qualities.items() if quality.weight]
    drawn = sorted(weighted, key=lambda key: random.expovariate(qualities[key].weight))
    # totals[n] is every number of points that the Qualities from the nth on can make.
    totals = [{0}]
    for key in reversed(drawn):
        cost = qualities[key].points
        totals.insert(0, totals[0] | {total + cost for total in totals[0] if total + cost <= points})
    left, made = max(totals[0]), []
    for key, later in zip(drawn, totals[1:], strict=True):
        if left - qualities[key].points in later:
            left -= qualities[key].points
            made.append(key)
    return made


class Heritage(engine.Step):
    """Who is this human, and which of the three cultures made them?"""

    name: Annotated[str, Text("What they are called")]
    heritage: Annotated[character.Heritage, Pick("Their culture", _heritages)]

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        heritage = random.choice(list(HERITAGES))
        name = f"{play.pack.random_row('names', random)} {play.pack.random_row(f'{heritage}-names', random)}"
        return cls(name=name.strip() or f"The {heritage.title()}", heritage=heritage)

    def apply(self, play: Play) -> None:
        play.actor.name, play.actor.heritage = self.name, self.heritage


class Age(engine.Step):
    """The old can do more, and have fewer dots: room for the Drain on their Spark and the Harm to their body."""

    age: Annotated[character.Age, Pick("How many digits their years run to", _ages)]

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls(age=random.choice(list(AGES)))

    def apply(self, play: Play) -> None:
        play.actor.age = self.age
        play.actor.drain_dots, play.actor.harm_dots = AGES[self.age].dots


class Dots(engine.Step):
    """One Sink has 9 dots and the other 8. Drain is what the Spark costs; Harm is what the body suffers."""

    deeper: Annotated[Literal["drain", "harm"], Pick("The Sink with 9 dots", {"drain": "Drain", "harm": "Harm"})] = (
        "harm"
    )

    @classmethod
    def applies(cls, play: Play) -> bool:
        return len(set(_age_group(play).dots)) > 1

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls(deeper=random.choice(("drain", "harm")))

    def apply(self, play: Play) -> None:
        play.actor.drain_dots, play.actor.harm_dots = sorted(_age_group(play).dots, reverse=self.deeper == "drain")


class Talents(engine.Step):
    """In a talent they roll a d8, not a d6, and a Risky action becomes Solid. The young have one, others two."""

    talents: Annotated[tuple[Verb, ...], Many(Pick("A verb that they are good at", VERB_OPTIONS), most=2)]

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls(talents=tuple(random.sample(VERBS, _age_group(play).talents)))

    def apply(self, play: Play) -> None:
        group, play.actor.talents = _age_group(play), list(self.talents)
        if len(self.talents) != group.talents:
            raise Refusal(f"{group.name} gives {group.talents}, not {len(self.talents)}; pick that many.", "talents")

    @classmethod
    def budget(cls, play: Play) -> Budget:
        return Budget(len(play.actor.talents), _age_group(play).talents, "talents")


class Contract(engine.Step):
    """Their bond with their Spark: one ability that is always to hand, and a Power for after a Stardive."""

    contract: Annotated[str, Pick("The Contract", _contracts)]

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        keys = list(_contracts(play))
        return cls(contract=random.choices(keys, [FACES[play.pack.contracts[key].rarity] for key in keys])[0])

    def apply(self, play: Play) -> None:
        play.actor.contracts.append(self.contract)
        play.say(play.pack.contracts[self.contract].text)


class SecondContract(Contract):
    """Centuries leave time for a second Contract, from any Heritage."""

    @classmethod
    def applies(cls, play: Play) -> bool:
        return _age_group(play).contracts > 1


class Qualities(engine.Step):
    """If the GM allows, choose some yourself, or leave them all to the Reactor. Gold, such as g2, adds to a roll."""

    qualities: Annotated[tuple[str, ...], Many(Pick("A Quality", _qualities))] = ()

    @classmethod
    def applies(cls, play: Play) -> bool:
        return bool(_affordable(play))

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        """One that suits a talent, so that a rolled human is good at something."""
        talents = play.actor.talents
        suited = [key for key, each in _affordable(play).items() if each.weight and _sharpens(each, talents)]
        return cls(qualities=tuple(random.sample(suited, min(1, len(suited)))))

    def apply(self, play: Play) -> None:
        play.actor.qualities += dict.fromkeys(self.qualities)
        if (over := -_points_left(play)) > 0:
            raise Refusal(f"That makes {self.budget(play)}; drop {over}.", "qualities")

    @classmethod
    def budget(cls, play: Play) -> Budget:
        return Budget(play.pack.quality_points(play.actor), play.rulings.quality_points, "points")


def _sharpens(quality: Quality, talents: Iterable[Verb]) -> bool:
    effect = quality.effect
    adds = effect.grant.gold or effect.grant.boost or effect.grant.clutch or effect.grant.die not in (None, "d6", "d8")
    return bool(adds and effect.passive and any(effect.covers(talent, None) for talent in talents))


class Reactor(Qualities):
    """The Reactor makes Qualities for the points that are left. Have this step rolled, and see who comes out."""

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        open_to = {key: play.pack.qualities[key] for key in _qualities(play)}
        return cls(qualities=tuple(react(open_to, _points_left(play), random)))

    def apply(self, play: Play) -> None:
        if not self.qualities and any(play.pack.qualities[key].weight for key in _qualities(play)):
            raise Refusal(f"{_points_left(play)} points are left; have this step rolled, or choose some.", "qualities")
        super().apply(play)


class Detailer(engine.Step):
    """The last touches, and the scene in which they wake. The starter tables are Elsewhen's own."""

    look: Annotated[str, Text("What people notice first")] = ""
    spark: Annotated[str, Text("How their Spark shows itself")] = ""
    keepsake: Annotated[str, Text("What they will not be parted from")] = ""
    longing: Annotated[str, Text("What they want")] = ""
    awakening: Annotated[str, Text("The scene in which they wake", long=True)] = ""

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        details = {detail: play.pack.random_row(f"{detail}s", random) for detail in cls.parameters()}
        details["awakening"] = f"{details['awakening']} {play.pack.random_row('alarms', random)}".strip()
        return cls(**details)

    def apply(self, play: Play) -> None:
        for detail in self.parameters():
            setattr(play.actor, detail, getattr(self, detail))


STEPS = (Heritage, Age, Dots, Talents, Contract, SecondContract, Qualities, Reactor, Detailer)
