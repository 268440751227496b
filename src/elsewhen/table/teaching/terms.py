"""A game's terms, and what each means for one character. All of it comes from the state as the viewer knows it."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.engine.game import AnyGame, Section
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import unknown


class Explanation(Struct, frozen=True):
    term: str
    meaning: str = ""
    """A term that comes from a sheet, such as the name of a trait, has only its `figures`."""
    section: Section | None = None
    """The passage of the rules that has the term."""
    whose: str = ""
    figures: tuple[str, ...] = ()
    """What the term comes to for the character called `whose`."""


def spellings(play: AnyPlay) -> dict[str, str]:
    """The term for each way of writing one. Those in lower case can also begin a sentence."""
    on_sheets = {fact.label: fact.label for who in play.party for fact in play.game.figures(play.acting(who))}
    written = on_sheets | {word: each.term for word, each in _glossary(play.game).items()}
    return {word[:1].upper() + word[1:]: term for word, term in written.items()} | written


def explain(play: AnyPlay, word: str) -> Explanation:
    """For the acting character, if that is one of the party. A term from another's sheet is explained for them."""
    known = spellings(play)
    if word not in known:
        raise unknown(word, known, "term")
    term, reader = known[word], [play.who] if play.who in play.party else []
    general = _glossary(play.game).get(term)
    for who in reader if general else (*reader, *play.party):
        if figures := _figures(play.acting(who), term):
            return replace(general or Explanation(term), whose=play.acting(who).actor.name, figures=figures)
    return general or Explanation(term)


def _figures(play: AnyPlay, term: str) -> tuple[str, ...]:
    told = tuple(fact.text for fact in play.game.figures(play) if fact.label == term and fact.text)
    return told or tuple(str(each) for each in play.game.glance(play) if each.label == term)


@cache
def _glossary(game: AnyGame) -> dict[str, Explanation]:
    return {
        word: Explanation(words.split(", ")[0], meaning, section)
        for section in game.reference()
        for words, meaning in section.terms.items()
        for word in words.split(", ")
    }
