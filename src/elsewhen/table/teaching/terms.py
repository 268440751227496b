"""A game's terms, and what each means for one character. All of it comes from the state as the viewer knows it."""

from functools import cache

from msgspec import Struct

from elsewhen.engine.game import AnyGame, Section
from elsewhen.engine.panels import Fact
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import unknown


class Explanation(Struct, frozen=True):
    term: str
    meaning: str
    section: Section | None = None
    """The passage of the rules that has the term."""
    whose: str = ""
    figures: tuple[str, ...] = ()
    """What the term comes to for the character called `whose`."""


def spellings(play: AnyPlay) -> dict[str, str]:
    """The term for each way of writing one. Those in lower case can also begin a sentence."""
    own = {fact.label: fact.label for fact in _figures(play)}
    written = own | {word: each.term for word, each in _glossary(play.game).items()}
    return {word[0].upper() + word[1:]: term for word, term in written.items() if word} | written


def explain(play: AnyPlay, word: str) -> Explanation:
    """For the acting character, if that is one of the party."""
    known = spellings(play)
    if word not in known:
        raise unknown(word, known, "term")
    term, glossary = known[word], _glossary(play.game)
    figures = tuple(fact.text for fact in _figures(play) if fact.label == term and fact.text)
    if term not in glossary:
        return Explanation(term, " ".join(figures))
    whose = play.actor.name if play.who in play.party else ""
    vitals = (str(each) for each in (play.game.glance(play) if whose else ()) if each.label == term)
    return Explanation(term, glossary[term].meaning, glossary[term].section, whose, figures or tuple(vitals))


def _figures(play: AnyPlay) -> list[Fact]:
    return [*play.game.figures(play)] if play.who in play.party else []


@cache
def _glossary(game: AnyGame) -> dict[str, Explanation]:
    return {
        word: Explanation(words.split(", ")[0], meaning, section)
        for section in game.reference()
        for words, meaning in section.terms.items()
        for word in words.split(", ")
    }
