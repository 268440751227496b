"""Words for search, blind to case and accents. They are cut here, so that every database finds the same things."""

import re
import unicodedata

MOST_TERMS = 8
LONGEST_WORD = 40
EXCERPT = 160

_ACCENT = re.compile("[\u0300-\u036f]")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
"""Letters that Unicode does not take apart."""
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(rf"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]{{1,{LONGEST_WORD}}}")


def words_of(text: str) -> str:
    """The text's words, each after a space."""
    return " ".join(["", *_WORD.findall(_folded(text))])


def terms_of(query: str) -> list[str]:
    """The words of a query. Each matches any word that begins with it. No punctuation has a meaning."""
    return [*dict.fromkeys(words_of(query[:1000]).split())][:MOST_TERMS]


def hits(terms: list[str], words: str) -> int:
    """How often the terms occur in what `words_of` gave, or 0 unless they all do."""
    counts = [words.count(f" {term}") for term in terms]
    return sum(counts) if all(counts) else 0


def excerpt(text: str, terms: list[str]) -> str:
    """One line of plain text from around the first term that occurs."""
    folded, start = _folded(text), 0
    # The check for the start of a word comes after each term, so that the search can skip ahead to it.
    if found := re.search("|".join(rf"{term}(?<![a-z0-9]{term})" for term in terms), folded):
        # Folding can change a line's length, but not the number of lines.
        line = folded.count("\n", 0, found.start())
        column = found.start() - folded.rfind("\n", 0, found.start()) - 1
        start = len(text) - len(text.split("\n", line)[-1]) + max(0, column - EXCERPT // 3)
    words = text[start : start + EXCERPT].split()
    before, after = start > 0 and not text[start - 1].isspace(), start + EXCERPT < len(text)
    whole = words[before : len(words) - after] or words
    return "…" * before + " ".join(whole) + "…" * after


def _folded(text: str) -> str:
    return text.lower() if text.isascii() else _NOT_ASCII.sub(lambda run: _folded_run(run[0]), text).lower()


def _folded_run(letters: str) -> str:
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", letters)).casefold()
    return unicodedata.normalize("NFC", bare.translate(_UNACCENTED))
