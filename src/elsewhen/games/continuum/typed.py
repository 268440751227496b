"""Traits, flaws, weapons and armour as players type them, and as the sheet writes them."""

import re
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from elsewhen.documents import Form, Row, Say, Stray, at_commas, means_nothing, plain
from elsewhen.games.continuum.character import ROLES, Armour, Flaw, Trait, Weapon
from elsewhen.games.continuum.pack import Pack
from elsewhen.refusal import Refusal, fold, quote

DICE = r"(?P<dice>[-−–+]?\d{1,9}) ?(?i:d6?|dice|die)?"
TIMES, BONUS = r"(?:[xX×*] ?\d{1,9}|\d{1,9} ?[xX×])", r"[-−–+] ?\d{1,9}"
RATING = rf"(?:{TIMES}(?:,? ?{BONUS})?|{BONUS}(?:,? ?{TIMES})?|\d{{1,9}})(?: damage| dmg)?"
BRACKETS = r"[(\[]([^()\[\]]*)[)\]]"
DASH = r"(?:^| )[-–—]+ |[–—\t]|: "
KINDS = "bland|exceptional"
SPELLINGS = {"defense": "defence", "martial art": "martial", "martial arts": "martial", "init": "initiative"}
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


def _parts(line: str) -> Parts:
    name, figure, asides, rest = _bracketed(line) or _bare(line)
    if more := re.match(rf" ?{BRACKETS}", rest):
        asides, rest = [*asides, *re.split("[,;]", more[1])], rest[more.end() :]
    if not name.strip():
        raise Refusal(f"{quote(plain(line))} has no name; write it as in 'Parkour (3)'.")
    dice = int(re.sub("[−–]", "-", figure["dice"])) if figure else 0
    notes = re.sub(r"^[-–—:,;\s]+|^\.$", "", rest).replace("\t", "; ")
    return Parts(name.strip(), dice, [aside.strip() for aside in asides if aside.strip()], notes)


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
    name, dice, asides, notes = _parts(line)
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


def _split(line: str, figure: str = DICE) -> list[str]:
    """`Accounting (3), Parkour (3) and Chess (2).` Once notes begin, they run to the end of the line."""
    pieces, start = [], 0
    for this, following in pairwise(_rated(line, figure)):
        gap = line[this.end() : following.start()]
        if re.search(DASH, gap) or not re.search(r"[\w\ud800]", gap):
            break
        pieces.append(line[start : this.end()])
        start = following.start() - len(re.sub(r"^[\s,;./]*(?:and |& )?", "", gap))
    bare = [re.sub("^ ?and ", "", piece) for piece in at_commas(line)]
    if not pieces and all(re.search(rf"[^\W\d]:? {figure}\.?$", piece) and " - " not in piece for piece in bare):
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


def _doubt(line: str) -> str:
    rated = _rated(line, DICE)
    rest = line[rated[0].end() :] if rated else ""
    if len(rated) < 2 and not re.match(" [A-Z]", rest):
        return ""
    return f"{quote(plain(rest.lstrip('-–— ')))} was read as notes; if it names something more, give that its own line."


TRAIT: Form[Trait] = Form(
    lambda trait, say: _line(trait.name, trait.dice, _marks(trait), trait.notes, say),
    _read_trait,
    _split,
    _unravel,
    _doubt,
    lambda trait: Row(trait.name, str(trait.dice or ""), f"{_marks(trait).capitalize()}\n{trait.notes}"),
)
FLAW: Form[Flaw] = Form(
    lambda flaw, say: _line(flaw.name, flaw.dice, "", flaw.notes, say),
    _read_flaw,
    _split,
    _unravel,
    _doubt,
    lambda flaw: Row(flaw.name, str(flaw.dice or ""), f"\n{flaw.notes}"),
)


def weapon(pack: Pack) -> Form[Weapon]:
    stock = {fold(each.name): each for each in pack.weapons.values()} | pack.weapons

    def rating(line: str) -> re.Match[str] | None:
        return re.search(rf"[(\[] ?(?:{RATING}) ?[)\]]", line) or re.search(
            rf"(?<=\s)(?:{RATING})(?=\.?$|\t| - )", line
        )

    def read(line: str) -> Weapon:
        if not (found := rating(line)):
            if ": " in line or len(line.split()) >= SENTENCE:
                raise Stray
            known = stock.get(fold(line))
            return (
                Weapon(name=plain(line), bonus=known.bonus, multiplier=known.multiplier)
                if known
                else Weapon(name=plain(line))
            )
        times = re.search(TIMES, found[0])
        bonus = re.search(r"([-−–]?) ?(\d+)", re.sub(TIMES, "", found[0]))
        name = line[: found.start()].rstrip(":-–— \t") + re.sub(r"^\.$", "", line[found.end() :]).replace("\t", " - ")
        return Weapon(
            name=plain(name),
            bonus=int(bonus[2]) * (-1 if bonus[1] else 1) if bonus else 0,
            multiplier=int(times[0].strip("xX×* ")) if times else 1,
        )

    def split(line: str) -> list[str]:
        pieces = [piece.strip() for piece in at_commas(line)]
        return pieces if all(rating(piece) or fold(piece) in stock for piece in pieces) else _split(line, RATING)

    def doubt(line: str) -> str:
        return (
            ""
            if rating(line)
            else f"{quote(plain(line))} has no bonus in brackets, so it is taken as {read(line).rating}."
        )

    return Form(
        lambda weapon, say: f"{say(weapon.name)} ({weapon.rating})",
        read,
        split,
        doubt=doubt,
        row=lambda weapon: Row(weapon.name, weapon.rating),
    )


def armour(pack: Pack) -> Form[Armour]:
    stock = {fold(each.name): each for each in pack.armour.values()} | pack.armour

    def row(armour: Armour, say: Say = str) -> Row:
        kind = filter(None, ["natural" * armour.natural, armour.name and say(armour.name)])
        return Row("Armour", str(armour.points), ", ".join(kind))

    def show(armour: Armour, say: Say) -> str:
        _, points, kind, _ = row(armour, say)
        return f"{points} ({kind})" if kind else points

    def read(line: str) -> Armour:
        points = re.search(r"^\+?(\d{1,9})(?![.,/-]?\w)|[(\[]\+?(\d{1,9})[)\]]|(?<=\s)\+?(\d{1,9})$", line)
        if not points:
            if known := stock.get(fold(line)):
                return known.put_on()
            if means_nothing(line):
                return Armour()
            raise Refusal(f"{quote(plain(line))} has no number; write it as in '1 (leather jacket)'.")
        kind = (line[: points.start()] + line[points.end() :]).strip("-–—:,; \t")
        kind = kind[1:-1] if re.fullmatch(r"\(.*\)|\[.*\]", kind) else kind
        natural = re.search(r"(?i)\bnatural\b", kind)
        kind = re.sub(r"(?i)^natural(?:$|[,;:] ?)|(?:[,;] ?| \()natural\)?$", "", kind)
        return Armour(points=int(points[points.lastindex or 0]), name=plain(kind), natural=bool(natural))

    return Form(show, read, row=row)
