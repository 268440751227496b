"""What an action is, and what it is aimed at."""

from typing import Literal, TypeAlias, get_args

from elsewhen.engine import Option

Verb: TypeAlias = Literal["coax", "detect", "fight", "move", "prowl", "shoot", "run", "link", "debug", "form"]
Context: TypeAlias = Literal["humanoid", "machine", "alien", "ancient", "other"]

VERBS: tuple[Verb, ...] = get_args(Verb)
PHYSICAL: tuple[Verb, ...] = ("fight", "move", "prowl", "shoot")
SPARK: tuple[Verb, ...] = ("run", "link", "debug", "form")

MEANINGS: dict[Verb, str] = {
    "coax": "Win someone over",
    "detect": "Notice, find out",
    "fight": "Strike or guard",
    "move": "Sprint, fly, balance",
    "prowl": "Go unseen",
    "shoot": "Hit from afar",
    "run": "Work a system",
    "link": "Hack a system",
    "debug": "Mend or protect",
    "form": "Make a thing",
}
VERB_OPTIONS = {str(verb): Option(verb.upper(), meaning) for verb, meaning in MEANINGS.items()}

CONTEXTS: dict[str, str] = {
    "humanoid": "Humanoid (Spark)",
    "machine": "Machine (Ant)",
    "alien": "Alien (Crystal)",
    "ancient": "Ancient (Spirit)",
    "other": "Other (Unknown)",
}
