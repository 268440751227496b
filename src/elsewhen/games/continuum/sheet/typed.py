"""Traits and flaws as players type them, and as the sheet writes them."""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from elsewhen.documents import Form, Problem, Row, Say, Stray, at_commas, plain
from elsewhen.engine import Refusal, quote
from elsewhen.games.continuum.rules.character import ROLES, Flaw, Trait

DICE = r"(?P<dice>[-−–+]?\d{1,9}) ?(?i:d6?|(?:penalty )?(?:dice|die))?"
BRACKETS = r"[(\[]([^()\[\]]*)[)\]]"
DASH = r"(?:^| )[-–—]+ |[–—\t]|: "
KINDS = "bland|exceptional"
SPELLINGS = {"defense": "defence", "martial art": "martial", "martial arts": "martial", "init": "initiative"}
REAL_WORDS = {"blind", "blend", "brand", "blond", "band", "exceptionally", "nature", "neutral", "marital", "heals"}
"""Words that are near a kind or a role, and are not slips for it."""
TOTAL = r"(?i)(?:total|(?:dice|points) (?:spent|left))(?: \w+)? ?[:=\t]"
SENTENCE = 8
"""With this many words and no dice, a line is somebody talking."""

Cut: TypeAlias = tuple[str, re.Match[str] | None, list[str], str]
"""A name, its dice, the rest of their brackets, and the rest of the line."""


class Parts(NamedTuple):
    """`Name (3, aside) - notes`, still sealed."""

    name: str
    dice: int
    asides: list[str]
    notes: str


def _rated(line: str, figure: str) -> list[re.Match[str]]:
    """The brackets that hold dice, or a weapon's rating."""
    pattern = rf"(?:^|[,;] ?|(?i:{KINDS})\s){figure}(?:$| ?[,;]| (?i:{KINDS})| [-–—] )"
    return [found for found in re.finditer(BRACKETS, line) if re.search(pattern, found[1].strip())]


@lru_cache(4)
def _parts(line: str) -> Parts:
    """Reading a line and checking it for slips each ask for this, so the result is shared and never changed."""
    line = re.sub(r"(?<![.\s]) ?\.{3,} ?(?=\d)|(?<=\d)  +(?=[\w(])", "\t", line)
    name, figure, asides, rest = _dice_first(line) or _bracketed(line) or _bare(line)
    if more := re.match(rf"\s?{BRACKETS}", rest):
        asides, rest = [*asides, *re.split("[,;]", more[1])], rest[more.end() :]
    if not name.strip():
        raise Refusal(f"{quote(plain(line))} has no name; write it as in 'Parkour (3)'.")
    dice = int(re.sub("[−–]", "-", figure["dice"])) if figure else 0
    notes = re.sub(r"^[-–—:,;\s]+|^\.$", "", rest).replace("\t", "; ")
    return Parts(name.strip(), dice, [aside.strip() for aside in asides if aside.strip()], notes)


def _dice_first(line: str) -> Cut | None:
    """`3d6 Parkour` and `3 - Parkour`, but not `3D Modelling (2)` or `9 Lives`."""
    figure = re.match(r"(?P<dice>\d)(?:d6| dice| die|(?= [-–—] ))(?: [-–—]| in| of)? (?=[^\W\d])", line)
    if not figure or _rated(line, DICE):
        return None
    name, *notes = re.split(rf"{DASH}| (?=[(\[])", line[figure.end() :], maxsplit=1)
    return name, figure, [], "".join(notes)


def _bracketed(line: str) -> Cut | None:
    """`Parkour (3)`, with whatever else the brackets hold."""
    for brackets in _rated(line, DICE)[:1]:
        asides = re.split(rf"(?i)[,;]| [-–—] |(?<=[\dde]) (?={KINDS})|(?<=nd|al) (?=\d+(?:d6?| dice)?$)", brackets[1])
        for at, aside in enumerate(asides):
            if figure := re.fullmatch(DICE, aside.strip()):
                name = re.sub(r"(?::| [-–—]) ?$", "", line[: brackets.start()])
                return name, figure, asides[:at] + asides[at + 1 :], line[brackets.end() :]
    return None


def _bare(line: str) -> Cut:
    """`Parkour: 3`, `Parkour 3D`, or no dice at all. A number among the notes is not the dice."""
    dash = re.search(DASH, line)
    cell = re.match(rf"[^\t]*\t{DICE}(?=\t| [(\[]|$)", line)
    if cell:
        return line.partition("\t")[0].rstrip(": "), cell, [], line[cell.end() :]
    figure = re.search(rf"(?<=[\s:=]){DICE}(?=\.?$| ?[(\[]|\t|[,;:]\s| [-–—] )", line)
    if figure and not (dash and line[dash.end() : figure.start()].strip()):
        return line[: figure.start()].rstrip("-–—:=. \t"), figure, [], line[figure.end() :]
    end = next(re.finditer(rf"{DASH}| (?=[(\[])|$", line))
    if len(line[: end.start()].split()) >= SENTENCE:
        raise Stray
    return line[: end.start()], None, [], line[end.end() :]


def _mark(trait: Trait, words: str) -> bool:
    """Gives the trait its kind or a role, if that is all that `words` say."""
    words = re.sub(r"^(?:good |used )?for | trait$|\.$", "", words.strip().lower())
    word, _, figure = words.rpartition(" ") if re.search(r" \d{1,9}$", words) else (words, "", "")
    word = SPELLINGS.get(word, word)
    role = next((role for role in ROLES if role == word), None)
    if role and figure:
        trait.fewer[role] = int(figure)
    elif role:
        trait.roles = tuple(dict.fromkeys((*trait.roles, role)))
    elif word == "raised" and figure:
        trait.raised = int(figure)
    elif words == "bland" or words == "exceptional":
        trait.kind = "bland" if words == "bland" else "exceptional"
    else:
        return words == "normal"
    return True


def _read_trait(line: str) -> Trait:
    if re.match(TOTAL, line):
        raise Stray
    sort = re.match(rf"(?i)(normal|{KINDS})(?: traits?)?(?::| [-–—]) (?=[^\W\d]|\ud800)", line)
    name, dice, asides, notes = _parts(line[sort.end() :] if sort else line)
    asides = [*asides, sort[1]] if sort else asides
    if early := re.search(rf"(?i) ?[(\[]({KINDS})[)\]]$", name):
        name, asides = name[: early.start()], [early[1], *asides]
    trait = Trait(name=plain(name), dice=dice)
    asides = [aside for aside in asides if not _mark(trait, aside)]
    start = 0
    for clause in re.finditer(r"(.{1,40}?)(?:[,;:/] *(?:and )?| and | & |\. | [-–—] |$)", notes):
        if clause.start() != start or not _mark(trait, clause[1]):
            break
        start = clause.end()
    said = re.search(rf"(?i)\b(?:{KINDS})\b", " ".join(asides)) or re.match(rf"(?i)(?:{KINDS})\b", notes)
    if said and trait.kind == "normal":
        _mark(trait, said[0])
    trait.notes = "; ".join(map(plain, filter(None, [*asides, notes[start:]])))
    return trait


def _marks(trait: Trait) -> str:
    kind = [trait.kind] * (trait.kind != "normal")
    fewer = (f"{role} {dice}" for role, dice in trait.fewer.items())
    return ", ".join([*kind, *trait.roles, *fewer, *[f"raised {trait.raised}"] * bool(trait.raised)])


def _line(name: str, dice: int, marks: str, notes: str, say: Say) -> str:
    after = "; ".join(filter(None, [marks, notes and say(notes)]))
    return say(name) + (f" ({dice})" if dice else "") + (f" - {after}" if after else "")


def _read_flaw(line: str) -> Flaw:
    name, dice, asides, notes = _parts(line)
    if not dice and line.startswith(f"{name}: "):
        raise Stray
    return Flaw(name=plain(name), dice=abs(dice), notes="; ".join(map(plain, filter(None, [*asides, notes]))))


def split_list(line: str, figure: str = DICE) -> list[str]:
    """`Accounting (3), Parkour (3) and Chess (2).` Once notes begin, they run to the end of the line."""
    pieces, start = [], 0
    for this, following in pairwise(_rated(line, figure)):
        gap = line[this.end() : following.start()]
        if re.search(DASH, gap) or not re.search(r"[\w\ud800]", gap):
            break
        pieces.append(line[start : this.end()])
        start = following.start() - len(re.sub(r"^(?:[\s,;/]|\.(?!\d))*(?:and |& )?", "", gap))
    bare = [re.sub("^ ?and ", "", piece) for piece in at_commas(line)]
    if not pieces and all(
        re.search(rf"[^\W\d]:? {figure}(?: {BRACKETS})?\.?$", piece) and " - " not in piece for piece in bare
    ):
        return bare
    return [*pieces, line[start:]]


def _unravel(line: str) -> list[str]:
    """Where notes run into the next name, the name is taken to be the capitalised words before its dice."""
    starts = [0]
    for this, following in pairwise(_rated(line, DICE)):
        gap = line[this.end() : following.start()]
        name = re.search(r"(?<!\S)[^\Wa-z][\w'’-]*(?: (?:(?:of|the|a|to|in|on) )*[^\Wa-z][\w'’-]*){0,6} ?$", gap[-200:])
        if name and re.search(DASH, gap):
            starts.append(following.start() - len(name[0]))
    return [line[start:end].strip(",; ") for start, end in pairwise([*starts, len(line)])]


def _trait_doubt(line: str) -> str | Problem:
    """Points out a misspelt kind or role. A kind is an error, since it changes what the trait costs."""
    trait = _read_trait(line)
    for clause in re.split(r"[,;:/()\[\]\t]| [-–—] | and ", line):
        words = re.findall(r"[^\W\d]+", re.sub(r"(?i)\b(?:\d*d6?|dice|die|traits?)\b", "", clause))
        if not words or (clause.strip().startswith(trait.name)):
            continue
        if (meant := misspelling_of(words[0], (*KINDS.split("|"), *ROLES))) and meant not in (trait.kind, *trait.roles):
            message = f"{quote(words[0])} is not a kind or a role; if it means {meant}, spell it so"
            if meant not in ROLES and len(words) == 1:
                return Problem("error", f"{message}, and if not, put the notes between ‹ and ›.")
            return f"{message}."
    return _doubt(line)


@lru_cache(256)
def misspelling_of(word: str, known: tuple[str, ...]) -> str | None:
    """The known word that `word` is a slip for: one with its letters swapped, or with one too many or too few."""
    word = word[:20].lower()
    if word in known or word in SPELLINGS or word in REAL_WORDS:
        return None
    alike = [each for each in known if each[0] == word[0]]
    swapped = [each for each in alike if sorted(each) == sorted(word)]
    return next(iter(swapped or get_close_matches(word, alike, 1, 0.8)), None)


def _doubt(line: str) -> str:
    """Points out notes that may hold another item."""
    notes = _parts(line).notes
    rated = _rated(line, DICE)
    after = line[rated[0].end() :] if rated else ""
    named = re.match(r"[,;]? [A-Z]", after) and not _mark(Trait(name=""), after.strip(",; "))
    if len(rated) > 1 or named or (not rated and re.search(r", [A-Z][^,]{1,40} \d(?:d6?)?(?:,|\.?$)", line)):
        return f"{quote(plain(notes))} was read as notes; if it names something more, give that its own line."
    return ""


TRAIT: Form[Trait] = Form(
    lambda trait, say: _line(trait.name, trait.dice, _marks(trait), trait.notes, say),
    _read_trait,
    split_list,
    _unravel,
    _trait_doubt,
    lambda trait: Row(trait.name, str(trait.dice or ""), f"{_marks(trait).capitalize()}\n{trait.notes}"),
)
FLAW: Form[Flaw] = Form(
    lambda flaw, say: _line(flaw.name, flaw.dice, "", flaw.notes, say),
    _read_flaw,
    split_list,
    _unravel,
    _doubt,
    lambda flaw: Row(flaw.name, str(flaw.dice or ""), f"\n{flaw.notes}"),
)
