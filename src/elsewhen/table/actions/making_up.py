"""Making up a person from the pack's tables."""

from elsewhen.engine import Action
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.story import Person
from elsewhen.refusal import fold
from elsewhen.table.actions.characters import distinct
from elsewhen.table.actions.elements import new_element_id

PLAIN_TABLES = {
    "person-names": (
        *("Ada Quill", "Bram Okafor", "Cleo Marsh", "Davit Rook", "Edda Lin", "Farid Ash", "Greta Sol", "Hob Tanaka"),
        *(
            "Ines Varga",
            "Jory Flint",
            "Kavya Reed",
            "Lorcan Diaz",
            "Mina Thorn",
            "Nico Abara",
            "Orla Voss",
            "Piet Amin",
        ),
    ),
    "wants": (
        *("To be paid what is owed", "To get someone safely home", "To be somewhere else by nightfall"),
        *("To be believed", "To keep one mistake hidden", "To learn who informed on them", "To be asked for help"),
        *("To see a rival fail", "To get back something that was lent", "To be left alone"),
    ),
    "manners": (
        *("Answers a question with another", "Whispers, and watches the door", "Laughs a moment too late"),
        *("Never stops working while they talk", "Is formal with everyone", "Gets every name slightly wrong"),
        *("Agrees at once, then bargains", "Leaves long silences", "Stands too close", "Apologises for everything"),
    ),
}
"""For a game whose pack lacks these tables."""


def _draw(play: AnyPlay, table: str, used: set[str]) -> str:
    """A row that nobody has yet, while there is one. A campaign's copy of its pack may be older than the table."""
    found = play.pack.tables.get(table) or play.game.starter().tables.get(table)
    rows = found.rows if found else PLAIN_TABLES[table]
    rows = [row for row in rows if fold(row) not in used] or rows
    return str(rows[play.chance.roll(len(rows), table.replace("-", " ").capitalize()) - 1])


class MakeUp(Action):
    """Make up a person, in private, with a want and a manner from the pack's tables."""

    button = "Make up a person"
    role = "gm"

    def perform(self, play: AnyPlay) -> None:
        people, sheets = play.state.people, (member.sheet for member in play.state.characters.values())
        taken = {fold(each.name) for each in (*people.values(), *sheets)}
        person = Person(
            name=distinct(_draw(play, "person-names", taken), taken),
            want=_draw(play, "wants", {fold(each.want) for each in people.values()}),
            manner=_draw(play, "manners", {fold(each.manner) for each in people.values()}),
            cues={play.state.scene or "": "When you like"},
        )
        people[new_element_id(play, people, "people")] = person
        play.chance.parts.clear()  # The dice mean nothing to anyone.
        play.say(f"{person.name}. Wants: {person.want}. Manner: {person.manner}.", to="gm")
        play.facts |= {"name": person.name, "want": person.want, "manner": person.manner}

    def holds_secret(self, play: AnyPlay) -> bool:
        return True
