"""Characters and opponents coming and going."""

import re
from typing import Annotated, Any

import msgspec

from elsewhen.engine import Action, Flag, Number, Option, Pick, Refusal, Who, scene_options
from elsewhen.engine.fields import Text
from elsewhen.engine.limits import oversized, refuse_any
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Member
from elsewhen.refusal import fold, listing, quote

MOST_IN_PARTY = 50
MOST_OPPONENTS = 500


def scenes(play: AnyPlay) -> dict[str, str]:
    return {key: scene.name for key, scene in play.state.scenes.items()}


def opponent_options(play: AnyPlay) -> dict[str, Option]:
    return {key: Option(each.name, f"{each.text} {each.source}".strip()) for key, each in play.bestiary.items()}


def distinct(name: str, taken: set[str], *, numbered: bool = False) -> str:
    """A name that is not `taken`, which it then is: `Thug`, or else the next number, as in `Thug 4`."""
    stem = re.sub(r" \d+$", "", name) if fold(name) in taken and not numbered else name
    numbers = [
        int(found[1]) for each in taken if (found := re.fullmatch(rf"{re.escape(fold(stem))}-(\d{{1,9}})", each))
    ]
    last = max([*numbers, int(fold(stem) in taken)])
    free = f"{stem} {last + 1}" if last or numbered else name
    taken.add(fold(free))
    return free


def place(play: AnyPlay, member: Member[Any], who: str | None = None) -> bool:
    """Put a member in the campaign, and say whether the players can know."""
    most = MOST_OPPONENTS if member.opponent else MOST_IN_PARTY
    if sum(other.opponent == member.opponent for other in play.state.characters.values()) >= most:
        raise Refusal(f"A campaign holds {most} {'opponents' if member.opponent else 'characters'}; remove some first.")
    who = who or play.new_id()
    play.state.characters[who] = member
    return play.state.on_stage(who)


def _names_beside(play: AnyPlay, scene: str | None) -> set[str]:
    """The names that a newcomer must not have. Hidden scenes are left out, or a number would give them away."""
    if scene and not play.state.scenes[scene].revealed:
        return {fold(member.sheet.name) for member in play.state.characters.values() if member.scene == scene}
    return {fold(character.name) for character in play.on_stage.values()}


def free_name(play: AnyPlay, typed: str, scene: str | None = None, who: str | None = None) -> str:
    """A name for a newcomer to a scene, or a new one for `who`."""
    name, own = Text("").read(typed), {fold(play[who].name)} if who else set()
    if not name:
        raise Refusal("A character needs a name; give them one.", "name")
    if fold(name) in _names_beside(play, play.state.characters[who].scene if who else scene) - own:
        raise Refusal(f"There is a character called {quote(name)} already; give another name.", "name")
    return name


class Add(Action):
    """Bring in a whole sheet, as one of the party or as an opponent."""

    role = "anyone"
    sheet: dict[str, Any]
    opponent: bool = False
    scene: str | None = None
    waived: bool = False
    """Whether the GM takes it although it breaks the rules."""

    def perform(self, play: AnyPlay) -> None:
        sheet = msgspec.convert(self.sheet, play.game.character)
        refuse_any(oversized(sheet, play.game.sheet(play.pack)))
        scene = self.scene and Pick("", scenes).read(self.scene, play)
        sheet.name = free_name(play, sheet.name, scene)
        for problem in () if play.gm else play.game.check(sheet, play.pack, play.rulings):
            if problem.severity == "error":
                raise Refusal(f"Only the GM can accept a sheet that breaks the rules: {problem}")
        member = Member(sheet=sheet, opponent=self.opponent or bool(scene), scene=scene)
        known = place(play, member)
        play.say(f"{sheet.name} {'appears' if member.opponent else 'joins the party'}.", to="all" if known else "gm")
        if self.waived and not member.opponent:
            play.say("The GM accepts the sheet although it breaks the rules.")


class Summon(Action):
    """Add opponents by count, to play at once or to a prepared scene."""

    button = "Add opponents"
    example = 'thug --count 3 --scene "The docks"'
    role = "gm"
    opponent: Annotated[str, Pick("One of the pack's, or one that you saved", opponent_options, positional=True)]
    count: Annotated[int, Number("How many", 1, 50)] = 1
    scene: Annotated[str | None, Pick("The scene that they wait in", scene_options)] = None

    def perform(self, play: AnyPlay) -> None:
        opponent, taken = play.bestiary[self.opponent], _names_beside(play, self.scene)
        names = [distinct(opponent.name, taken, numbered=self.count > 1) for _ in range(self.count)]
        for name in names:
            sheet = msgspec.structs.replace(opponent.character(play), name=name)
            numbers = msgspec.to_builtins(opponent)
            known = place(play, Member(sheet=sheet, opponent=True, numbers=numbers, scene=self.scene))
        if known:
            play.say(f"Enter {listing(names, 'and')}.")
        else:
            play.say(f"Waiting in {scenes(play)[self.scene or '']}: {listing(names, 'and')}.", to="gm")


def remove(play: AnyPlay, who: str) -> None:
    step_out(play, who)
    del play.state.characters[who]


def step_out(play: AnyPlay, who: str) -> None:
    """Take a character or a person out of the scene, and out of whatever is going on in it."""
    if who in play.state.characters:
        play.game.leaves(play, who)
    if who in play.state.people:
        play.state.people[who].present = False
    play.state.calls = {
        key: call for key, call in play.state.calls.items() if who not in (call.who, *call.values.values())
    }


class Remove(Action):
    """Take a character out of the campaign, or every opponent in play."""

    example = '"Thug 2"'
    role = "gm"
    character: Annotated[str | None, Who("Who leaves", positional=True)] = None
    opponents: Annotated[bool, Flag("Every opponent in play")] = False

    def perform(self, play: AnyPlay) -> None:
        leaving = [self.character] if self.character else []
        leaving += [who for who in play.on_stage if self.opponents and who not in play.party and who not in leaving]
        if not leaving:
            raise Refusal("There is nobody to remove; name a character.", "character")
        play.say(f"Exit {listing((play[who].name for who in leaving), 'and')}.", to="all")
        for who in leaving:
            remove(play, who)
