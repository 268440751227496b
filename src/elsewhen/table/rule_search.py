"""Searching a game's rules by any form of a word, in British or American spelling."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

from elsewhen.engine.game import Section
from elsewhen.notebook.words import terms_of, words_of

_AMERICAN = {r"(?<=...)our": "or", "fence": "fense", "ialit": "ialt", r"(?<=...)is(?=e|ing|ation)": "iz"}
_IRREGULAR = {"got": "get", "drew": "draw", "drawn": "draw", "lost": "lose", "spent": "spend", "hid": "hide"}
_IRREGULAR |= {"hidden": "hide"} | dict.fromkeys(("death", "dies", "died", "dying", "kills", "killed"), "dead")


class RuleMatch(NamedTuple):
    section: Section
    words: list[str]
    """The section's own words that matched, in lower case."""


def search_rules(sections: Iterable[Section], query: str) -> list[RuleMatch]:
    """The sections that have every word of the query, or a word that begins with it. Matching titles come first."""
    terms, found = terms_of(query), []
    for section in sections:
        words = _stems_in(f"{section.title} {section.text} {section.reading}").items()
        matches = [[word for word, stem in words if word.startswith(term) or stem == _stem(term)] for term in terms]
        if all(matches):
            found.append(RuleMatch(section, [word for each in matches for word in each]))
    return sorted(found, key=lambda each: set(each.words).isdisjoint(words_of(each.section.title).split()))


@lru_cache(512)
def _stems_in(text: str) -> dict[str, str]:
    return {word: _stem(word) for word in words_of(text).split()}


@lru_cache(8192)
def _stem(word: str) -> str:
    for british, american in _AMERICAN.items():
        word = re.sub(british, american, word)
    # A stemmer keeps state while it works, so threads cannot share one.
    stem: str = snowballstemmer.stemmer("english").stemWord(_IRREGULAR.get(word, word))
    return stem
