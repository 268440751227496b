"""Weapons and armour as players type them, and as the sheet writes them."""

import re

from elsewhen.documents import Form, Row, Say, Stray, at_commas, means_nothing, plain
from elsewhen.engine import Refusal, fold, quote
from elsewhen.games.continuum.rules.character import Armour, Weapon
from elsewhen.games.continuum.rules.pack import Pack
from elsewhen.games.continuum.sheet.typed import SENTENCE, misspelling_of, split_list

WORDS = {"double": 2, "triple": 3}
TIMES, BONUS = r"(?:[xX×*] ?\d{1,9}|\d{1,9} ?[xX×]|(?i:double|triple))", r"[-−–+] ?\d{1,9}"
SIGNED = rf"(?:{TIMES}(?:,? ?{BONUS})?|{BONUS}(?:,? ?{TIMES})?)"
RATING = rf"(?:{SIGNED}|\d{{1,9}})(?: damage| dmg)?"
MOST_BONUS = 5
GUN = "(?i)gun|pistol|rifle|revolver"
POINTS = r"^\+?(\d{1,9})(?![.,/-]?\w)|[(\[]\+?(\d{1,9})(?:[)\]]|, ?(?=\D))|(?<=\s)\+?(\d{1,9})(?=$| [(\[])"


def _rating(line: str) -> re.Match[str] | None:
    """Outside brackets, a number with no sign may be part of the name, as in `Colt 45`."""
    rest = r"(?:(?:[,;]| (?=[a-z])) ?(?P<aside>[^()\[\]]*))?"
    bracketed = re.search(rf"[(\[] ?(?P<rating>{SIGNED}(?: damage| dmg)?|{RATING}(?! \w)){rest} ?[)\]]", line)
    bare = rf"(?<=\s)(?P<rating>(?:{SIGNED}|[0-{MOST_BONUS}])(?: damage| dmg)?)(?P<aside>)(?=\.?$|\t| - | \()"
    return bracketed or re.search(bare, line)


def weapon(pack: Pack) -> Form[Weapon]:
    stock = {fold(each.name): each for each in pack.weapons.values()} | pack.weapons

    def read(line: str) -> Weapon:
        if not (found := _rating(line)):
            if ": " in line or len(line.split()) >= SENTENCE:
                raise Stray
            known = stock[fold(line)].carried() if fold(line) in stock else Weapon(name="")
            return Weapon(name=plain(line), bonus=known.bonus, multiplier=known.multiplier)
        times = re.search(TIMES, found["rating"])
        bonus = re.search(r"([-−–]?) ?(\d+)", re.sub(TIMES, "", found["rating"]))
        name, after = line[: found.start()].rstrip(":-–— \t"), re.sub(r"^[-–—:,;\s]+|^\.$", "", line[found.end() :])
        name, after = (name, after) if name else (after, "")
        return Weapon(
            name=plain(name),
            bonus=int(bonus[2]) * (-1 if bonus[1] else 1) if bonus else 0,
            multiplier=(WORDS.get(times[0].lower()) or int(times[0].strip("xX×* "))) if times else 1,
            notes="; ".join(map(plain, filter(None, [found["aside"], *after.split("\t")]))),
        )

    def split(line: str) -> list[str]:
        pieces = [piece.strip() for piece in at_commas(line)]
        listed = all(_rating(piece) or fold(piece) in stock for piece in pieces)
        return pieces if listed else split_list(line, RATING)

    def doubt(line: str) -> str:
        found, taken = _rating(line), read(line)
        if not found:
            return f"{quote(plain(line))} has no bonus in brackets, so it is taken as {taken.rating}."
        if found["rating"].isdigit() and (taken.bonus > MOST_BONUS or re.search(GUN, line)):
            return f"{quote(plain(line))} is taken as {taken.rating}; a gun multiplies instead, as in (x2)."
        if re.match(r"[,;] ", after := line[found.end() :]) or _rating(after):
            return f"{quote(taken.notes)} was read as notes; if it names something more, give that its own line."
        return ""

    def show(weapon: Weapon, say: Say) -> str:
        return f"{say(weapon.name)} ({weapon.rating})" + (f" - {say(weapon.notes)}" if weapon.notes else "")

    return Form(show, read, split, doubt=doubt, row=lambda weapon: Row(weapon.name, weapon.rating, weapon.notes))


def armour(pack: Pack) -> Form[list[Armour]]:
    stock = {fold(each.name): each for each in pack.armour.values()} | pack.armour

    def piece(text: str) -> Armour:
        if not (points := re.search(POINTS, text)):
            if fold(text) not in stock:
                raise Refusal(f"{quote(plain(text))} has no number; write it as in '1 (leather jacket)'.")
            return stock[fold(text)].put_on()
        after = ("(" if points[0].rstrip().endswith(",") else "") + text[points.end() :].lstrip()
        kind = f"{text[: points.start()].rstrip()} {after}".strip("-–—:,; \t")
        kind = kind[1:-1] if re.fullmatch(r"\(.*\)|\[.*\]", kind) else kind
        natural = re.search(r"(?i)(?<!not )(?<!non[- ])\bnatural\b", kind)
        kind = re.sub(r"(?i)^natural(?:$|[,;:] ?)|(?:[,;] ?| \()natural\)?$", "", kind)
        return Armour(points=int(points[points.lastindex or 0]), name=plain(kind), natural=bool(natural))

    def read(line: str) -> list[Armour]:
        texts = [
            text.strip() for text in at_commas(re.sub(r"(?<=[\d)]) (?:\+|and|&|plus) (?![^(]{0,80}\))", ", ", line))
        ]
        if len(texts) < 2 or not all(re.search(POINTS, text) or fold(text) in stock for text in texts):
            texts = [] if means_nothing(line) else [line]
        return [each for each in map(piece, texts) if each != Armour()]

    def doubt(line: str) -> str:
        if word := next((word for word in re.findall(r"[^\W\d]+", line) if misspelling_of(word, ("natural",))), ""):
            return f"{quote(word)} was read as a name, so that armour is worn; if it means natural, spell it so."
        if any(re.search(r"\d", each.name) for each in read(line)) and "\ud800" not in line:
            return "Armour has more numbers than were counted; list its pieces as in '1 (jacket), 2 (natural, scales)'."
        return ""

    def kind(armour: Armour, say: Say = str) -> str:
        return ", ".join(filter(None, ["natural" * armour.natural, armour.name and say(armour.name)]))

    def show(pieces: list[Armour], say: Say) -> str:
        return ", ".join(f"{each.points} ({kind(each, say)})".removesuffix(" ()") for each in pieces) or "0"

    def row(pieces: list[Armour]) -> Row:
        notes = kind(pieces[0]) if len(pieces) == 1 else show(pieces, str) if pieces else ""
        return Row("Armour", str(sum(each.points for each in pieces)), notes)

    return Form(show, read, doubt=doubt, row=row)
