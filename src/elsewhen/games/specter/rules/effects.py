"""The one vocabulary of Contracts, Qualities and Upgrades: what it costs, what it grants, on what, and until when."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from elsewhen.engine import Many, Option, Pick, Record, listing
from elsewhen.games.specter.rules.arrow import PlusDie
from elsewhen.games.specter.rules.verbs import CONTEXTS, PHYSICAL, SPARK, VERBS, Context, Verb

Amount: TypeAlias = Annotated[int, Meta(ge=0, le=10)]
Until: TypeAlias = Literal["always", "action", "goal", "harm-or-rest", "rest"]

FAMILIES = {"physical": PHYSICAL, "spark": SPARK}
ENDINGS: dict[Until, str] = {
    "always": "",
    "action": "for one action",
    "goal": "for Successive Actions",
    "harm-or-rest": "until Harm or Rest",
    "rest": "until Rest",
}
DURATIONS = {until: words[:1].upper() + words[1:] or "Always, or at once" for until, words in ENDINGS.items()}
SCOPES = {"physical": Option("All physical"), "spark": Option("All Spark")} | {v: Option(v.upper()) for v in VERBS}


class Cost(Record, forbid_unknown_fields=True, omit_defaults=True):
    drain: Amount = 0
    harm: Amount = 0
    points: Annotated[Amount, Meta(description="Put on a Contract's own Core or Cell")] = 0

    def words(self, vessel: str | None = None) -> str:
        named = {"Harm": self.harm, "Drain": self.drain, f"on the {vessel}": self.points}
        return listing((f"{amount} {name}" for name, amount in named.items() if amount), "and")


class Grant(Record, forbid_unknown_fields=True, omit_defaults=True):
    # For every action that the effect covers.
    die: Annotated[PlusDie | None, Pick("Rolled in place of a smaller one", label="Plus die")] = None
    means: Annotated[Amount, Meta(description="A second Means makes a Risky action Solid")] = 0
    gold: Annotated[Amount, Meta(description="2 for g2")] = 0
    boost: Annotated[Amount, Meta(title="Boosts", description="For each action that it covers")] = 0
    clutch: Annotated[Amount, Meta(title="Clutches", description="For each action that it covers")] = 0
    # At once.
    remove_drain: Annotated[Amount, Meta(title="Drain removed", description="At once")] = 0
    remove_harm: Annotated[Amount, Meta(title="Harm removed", description="At once")] = 0
    empty: Annotated[Amount, Meta(title="Cores or Cells emptied", description="At once")] = 0
    upgrade: Annotated[bool, Meta(title="A random Upgrade")] = False
    feat: Annotated[str, Meta(description="Something that happens in the story alone")] = ""

    @property
    def lasting(self) -> list[str]:
        counted = {"Means": self.means, "Boost": self.boost, "Clutch": self.clutch}
        words = [self.die or "", f"g{self.gold}" if self.gold else ""]
        words += [name if amount == 1 else f"{name} ×{amount}" for name, amount in counted.items() if amount]
        return [word for word in words if word]

    @property
    def instant(self) -> list[str]:
        words = {
            f"remove {self.remove_drain} Drain": self.remove_drain,
            f"remove {self.remove_harm} Harm": self.remove_harm,
            "empty a Core or Cell" if self.empty == 1 else f"empty up to {self.empty} Cores or Cells": self.empty,
            "a random Upgrade": self.upgrade,
            self.feat: bool(self.feat),
        }
        return [word for word, granted in words.items() if granted]


class Effect(Record, forbid_unknown_fields=True, omit_defaults=True):
    cost: Annotated[Cost, Meta(title="What it costs")] = field(default_factory=Cost)
    grant: Annotated[Grant, Meta(title="What it grants")] = field(default_factory=Grant)
    verbs: Annotated[
        tuple[Verb | Literal["physical", "spark"], ...], Many(Pick("With none, every verb", SCOPES), label="On")
    ] = ()
    contexts: Annotated[tuple[Context, ...], Many(Pick("With none, anything", CONTEXTS), label="Aimed at")] = ()
    pick: Annotated[bool, Meta(title="One verb at a time", description="Picked each time that it is used")] = False
    shared: Annotated[bool, Meta(title="Can be given", description="Its user may give it to somebody else")] = False
    until: Annotated[Until, Pick("", DURATIONS, label="Lasts")] = "always"

    @property
    def passive(self) -> bool:
        """Whether it is in force without being used."""
        return self.until == "always" and bool(self.grant.lasting)

    @property
    def every_verb(self) -> tuple[Verb, ...]:
        named = {verb for word in self.verbs for verb in FAMILIES.get(word, (word,))}
        return tuple(verb for verb in VERBS if verb in named or not named)

    def covers(self, verb: Verb | None, context: Context | None) -> bool:
        return (not self.verbs or verb in self.every_verb) and (not self.contexts or context in self.contexts)

    def words(self, vessel: str | None = None) -> str:
        """As a sheet says it: `1 Drain: Clutch on MOVE until Harm or Rest`."""
        cost = self.cost.words(vessel)
        return f"{cost}: {self.gift}" if cost else self.gift

    @property
    def gift(self) -> str:
        gifts = "; ".join(filter(None, [*self.grant.instant, self.lasting_gift]))
        return gifts + (", for you or another" if self.shared else "")

    @property
    def lasting_gift(self) -> str:
        if not self.grant.lasting:
            return ""
        return f"{listing(self.grant.lasting, 'and')} {self._scope} {ENDINGS[self.until]}".rstrip()

    @property
    def _scope(self) -> str:
        families = {"physical": "physical", "spark": "Spark"}
        kind = "one {} verb" if self.pick else "{} verbs"
        verbs = [kind.format(families[word]) if word in families else word.upper() for word in self.verbs]
        scope = listing(verbs, "or" if self.pick else "and") or ("one verb" if self.pick else "any verb")
        contexts = listing(context.capitalize() for context in self.contexts)
        return f"on {scope} ({contexts})" if contexts else f"on {scope}"

    def problems(self) -> Iterator[str]:
        if not (self.grant.lasting or self.grant.instant):
            yield "grants nothing; give it a grant"
        if self.passive and (self.cost != Cost() or self.grant.instant or self.pick or self.shared):
            yield "has to be used but never ends; make it last until an action, a goal, Harm or Rest"
        if not self.grant.lasting and (self.verbs or self.contexts or self.pick or self.until != "always"):
            yield "grants nothing that lasts; give it no verbs, contexts or duration"
