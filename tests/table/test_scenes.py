"""People, cues, counters and things."""

import msgspec
import pytest

from elsewhen.engine.game import find_game
from elsewhen.refusal import Refusal
from elsewhen.report import text
from elsewhen.table import ActionRequest, Script
from tests.sessions import playing
from tests.table.test_secrets import everything_seen


def do(session, action, who=None, **values):
    return text(session.act(ActionRequest(action, values, who)).parts)


def heard(player):
    return text(player.log()[-1].parts)


def present(session):
    return [person.name for person in session.view().play.state.people.values() if person.present]


def carried(session):
    state = session.view().play.state
    return {thing.name: state.name_of(thing.holder) for thing in state.things.values()}


@pytest.fixture
def continuum(campaigns):
    table = campaigns.create("City", "continuum")
    for name in ("Bill", "Jo"):
        table.add(find_game("continuum").character(name=name, archetype="awakened" if name == "Jo" else None), name)
    return table


def weapons(session, name):
    view = session.view()
    return [(weapon.name, weapon.rating) for weapon in view.play[view.find_character(name)].weapons]


def test_room_31_does_not_announce_the_rogue_who_is_hiding(shifter, pim):
    assert "The assistant waits for a cue: Someone opens the bathroom" in do(shifter, "reveal", what="Room 31")
    assert not any(word in everything_seen(pim) for word in (b"Rogue", b"Sabine", b"The assistant"))
    do(shifter, "enter", person="Sabine")
    assert heard(pim) == "Enter The assistant."
    do(shifter, "fight", person="Sabine")
    assert not any(word in everything_seen(pim) for word in (b"Rogue", b"Sabine"))
    do(shifter, "unmask", person="The assistant")
    assert heard(pim) == "The assistant is Sabine."
    assert [each["name"] for each in pim.view().surroundings()["opponents"]] == ["Inspector", "Sabine"]


def test_a_scene_brings_on_its_opponents_but_for_one_with_a_cue(shifter, pim):
    do(shifter, "cue", person="Watchman 2", scene="The demonstration", when="A shout")
    do(shifter, "reveal", what="The demonstration")
    assert heard(pim).endswith("Enter Dr Marrow and Watchman 1.")
    assert b"Watchman 2" not in everything_seen(pim)
    do(shifter, "enter", person="Watchman 2")
    assert heard(pim) == "Enter Watchman 2."


def test_people_leave_with_their_scene_unless_the_next_one_opens_with_them(shifter, pim):
    do(shifter, "reveal", what="Room 31")
    do(shifter, "enter", person="Dr Marrow")
    do(shifter, "enter", person="The assistant")
    do(shifter, "reveal", what="The demonstration")
    assert present(pim) == ["Dr Marrow"]
    do(shifter, "end-scene")
    assert (present(pim), pim.view().surroundings()["opponents"]) == ([], [])


def test_a_person_who_leaves_keeps_their_wounds_and_hides_their_sheet(continuum):
    do(continuum, "person", name="Ray")
    do(continuum, "enter", person="Ray")
    do(continuum, "fight", person="Ray", opponent="proofreader")
    do(continuum, "set", path="damage.hard", value="3", character="Ray")
    do(continuum, "reveal", what="Ray")
    do(continuum, "exit", person="Ray")
    bill = playing(continuum, "Bill")
    assert [sheet["name"] for sheet in bill.view().sheets()] == ["Bill", "Jo"]
    do(continuum, "enter", person="Ray")
    assert bill.view().sheets()[-1]["damage"]["hard"] == 3


def test_a_person_needs_numbers_from_somewhere(shifter):
    do(shifter, "person", name="A porter")
    with pytest.raises(Refusal, match="No numbers are prepared for A porter; give --opponent"):
        do(shifter, "fight", person="porter")


@pytest.mark.parametrize("game", ["lantern", "shifter", "continuum", "specter"])
def test_any_game_makes_up_people_with_names_of_their_own(campaigns, game):
    gm = campaigns.create("Crowd", game)
    made = [gm.act(ActionRequest("make-up")).facts for _ in range(32)]
    assert len({each["name"] for each in made}) == 32
    assert all(each["want"] and each["manner"] for each in made)
    if table := find_game(game).starter().tables.get("wants"):
        assert ({each["want"] for each in made}, table.source) == (set(table.rows), "Elsewhen's own")


def test_the_gm_speaks_under_the_name_of_someone_in_the_scene(gm, wren):
    do(gm, "person", name="The keeper", true_name="Death")
    with pytest.raises(Refusal):
        do(gm, "speak", person="The keeper", text="Come in.")
    do(gm, "enter", person="Death")
    do(gm, "speak", person="Death", text="Come in.")
    assert (wren.log()[-1].name, heard(wren)) == ("The keeper", "“Come in.”")


def test_a_counter_tells_the_gm_once_when_it_fills(gm, wren):
    do(gm, "counter", name="Alarm", size=3, then="Guards.")
    assert do(gm, "tick", counter="Alarm", by=2) == "Alarm: 2 of 3."
    assert do(gm, "tick", counter="Alarm", by=5) == "Alarm falls due.\nGuards."
    assert "Alarm" not in do(gm, "clock", hours=1)
    assert do(gm, "tick", counter="Alarm", by=-1) == "Alarm: 2 of 3."
    assert b"Alarm" not in everything_seen(wren)


def test_the_clock_and_the_hand_tick_the_same_counter(gm, wren):
    do(gm, "clock", minutes=10)
    do(gm, "counter", name="Tide", size=4, every="30m", shown=True, then="The cellar floods.")
    do(gm, "clock", minutes=45)
    assert do(gm, "tick", counter="Tide") == "Tide: 2 of 4, due in 45 minutes."
    assert "due" not in do(gm, "clock", minutes=44)
    assert do(gm, "clock", minutes=1).endswith("Tide falls due.\nThe cellar floods.")
    assert heard(wren).endswith("Tide falls due.")
    gm.undo()
    assert do(gm, "clock", days=9).endswith("The cellar floods.")


def test_a_deadline_can_wait_for_its_scene(gm, wren):
    do(gm, "scene", name="Vault")
    do(gm, "deadline", name="Air", after="1 hour and 30 minutes", scene="Vault", shown=True)
    assert "Air" not in do(gm, "clock", days=1)
    assert b"Air" not in everything_seen(wren)
    do(gm, "reveal", what="Vault")
    assert "Air" not in do(gm, "clock", minutes=89)
    assert "Air falls due." in do(gm, "clock", minutes=1)


@pytest.mark.parametrize("typed", ["3", "soon", "0 hours", "1.5 hours", "2 months", "-1 hour"])
def test_a_length_of_time_is_never_guessed(gm, typed):
    with pytest.raises(Refusal, match="give days, hours or minutes"):
        do(gm, "deadline", name="Air", after=typed)


def test_a_thing_is_given_dropped_and_picked_up(gm, wren, moth):
    assert do(gm, "give", thing="A brass key", to="Wren") == "Wren gets: A brass key."
    with pytest.raises(Refusal):
        do(moth, "put-down", thing="A brass key")
    assert do(wren, "give", thing="a brass key", to="Moth") == "Wren gives Moth: A brass key."
    do(moth, "put-down", thing="A brass key", place="Under the mat")
    assert carried(wren) == {"A brass key": ""}
    do(wren, "give", thing="A brass key", to="Wren")
    assert carried(moth) == {"A brass key": "Wren"}


def test_players_edit_their_own_things_and_nobody_elses(gm, wren, moth):
    do(gm, "thing", name="Lamp", holder="Wren", page="Secrets/Genie")
    do(wren, "thing", editing="Lamp", name="Old lamp", text="Dented.")
    (lamp,) = gm.view().play.state.things.values()
    assert (lamp.name, lamp.text, lamp.page) == ("Old lamp", "Dented.", "Secrets/Genie")
    with pytest.raises(Refusal):
        do(moth, "thing", editing="Old lamp", name="Mine")
    with pytest.raises(Refusal, match="Only the GM"):
        do(moth, "thing", name="A curse", holder="Wren")


def test_two_things_of_one_name_are_told_apart_by_who_has_them(gm):
    do(gm, "give", thing="Rope", to="Wren")
    do(gm, "give", thing="Rope", to="Moth", another=True)
    with pytest.raises(Refusal, match=r"Rope \(Wren\) or Rope \(Moth\)"):
        do(gm, "give", thing="Rope", to="Moth")
    assert do(gm, "give", thing="Rope (Wren)", to="Moth") == "Wren gives Moth: Rope."


def test_the_gm_is_asked_whether_a_name_means_the_thing_that_a_character_has(gm):
    do(gm, "give", thing="A key", to="Wren")
    asked = gm.act(ActionRequest("give", {"thing": "A key", "to": "Moth"}, wait=True, warnings=True))
    gm.answer(asked, Script(answers=("another",)))
    state = gm.view().play.state
    assert [state.name_of(thing.holder) for thing in state.things.values()] == ["Wren", "Moth"]


def test_a_new_weapon_is_not_taken_from_an_opponent_in_a_hidden_scene(continuum):
    do(continuum, "opponent", name="Mugger", weapon="Knife", bonus=5)
    do(continuum, "scene", name="Alley")
    do(continuum, "summon", opponent="Mugger", scene="Alley")
    do(continuum, "give", thing="Knife", to="Bill")
    assert (weapons(continuum, "Bill"), weapons(continuum, "Mugger")) == ([("Knife", "+2")], [("Knife", "+5")])


def test_a_weapon_moves_with_its_numbers(continuum):
    do(continuum, "arm", "Bill", weapon="Parking meter", bonus=4)
    do(playing(continuum, "Bill"), "give", thing="Parking meter", to="Jo")
    assert (weapons(continuum, "Bill"), weapons(continuum, "Jo")) == ([], [("Parking meter", "+4")])
    do(continuum, "person", name="Ray")
    do(continuum, "steal", thing="Parking meter", by="Ray")
    assert (weapons(continuum, "Jo"), heard(playing(continuum, "Jo"))) == ([], "Jo is missing: Parking meter.")
    do(continuum, "fight", person="Ray", opponent="proofreader")
    assert weapons(continuum, "Ray")[-1] == ("Parking meter", "+4")
    for _ in range(2):
        continuum.undo()
    assert weapons(continuum, "Jo") == [("Parking meter", "+4")]


def test_a_weapon_that_is_lost_by_the_games_own_command_can_be_picked_up(continuum):
    do(continuum, "give", thing="shotgun", to="Bill")
    do(continuum, "disarm", "Bill", weapon="shotgun")
    assert carried(continuum) == {"Shotgun": ""}
    do(playing(continuum, "Jo"), "give", thing="shotgun", to="Jo")
    assert weapons(continuum, "Jo") == [("Shotgun", "x3")]


def test_a_shifters_possessions_are_things(shifter, pim):
    do(pim, "give", thing="A jar of sea from home", to="Kettle")
    sheets = {sheet["name"]: sheet["possessions"] for sheet in pim.view().sheets()}
    assert (sheets["Pim"], sheets["Kettle"]) == ([], ["Its original guarantee", "A jar of sea from home"])


def step(action, **values):
    return ActionRequest(action, values)


SECRETS = {
    "a made-up person": ([], [step("make-up")], []),
    "a true name, a want and a page": (
        [],
        [step("person", name="Dr Marrow", true_name="Eve", want="Out", page="Eve")],
        [step("enter", person="Dr Marrow")],
    ),
    "numbers for someone off stage": (
        [
            step("enter", person="Dr Marrow"),
            step("give", thing="A hat", to="Dr Marrow"),
            step("exit", person="Dr Marrow"),
        ],
        [step("fight", person="Dr Marrow")],
        [],
    ),
    "a cue": ([], [step("cue", person="Sabine", scene="The lobby", when="A bell")], []),
    "a deadline that falls due": ([], [step("deadline", name="Bomb", after="1 hour")], [step("clock", hours=2)]),
    "what a shown counter brings": (
        [step("counter", name="Heat", size=1, shown=True)],
        [step("counter", name="Heat", then="A raid.")],
        [step("tick", counter="Heat")],
    ),
    "a known thing's page": (
        [step("give", thing="A hat", to="Pim")],
        [step("thing", name="A hat", page="The cursed hat")],
        [],
    ),
    "a planted thing": ([], [step("thing", name="A bug", holder="Pim", unnoticed=True)], []),
    "an opponent's thing": ([], [step("thing", name="A warrant", holder="Inspector")], []),
    "who the thief is": (
        [step("steal", thing="A jar of sea from home")],
        [step("steal", thing="A jar of sea from home", by="Sabine")],
        [],
    ),
}


@pytest.mark.parametrize(("before", "secret", "after"), SECRETS.values(), ids=SECRETS)
def test_a_player_cannot_tell(campaigns, before, secret, after):
    seen, states = [], []
    for name, kept in (("One", []), ("Other", secret)):
        gm = campaigns.start_demo(find_game("shifter"), name)
        for part, requests in (("before", before), ("secret", kept), ("after", after)):
            for at, request in enumerate(requests):
                gm.act(msgspec.structs.replace(request, id=f"{part} {at}"))
        seen.append(everything_seen(playing(gm, "pim")))
        states.append(gm.view().play.state)
    assert states[0] != states[1]
    assert seen[0] == seen[1]


def test_the_terminal_shows_each_viewer_their_own_stage(cli):
    for line in ("new Hotel --game shifter --demo", "reveal 'Room 31'", "enter Sabine", "give 'A pass key' --to Pim"):
        cli(line)
    gm, pim = cli.text("show"), cli.text("show --as Pim")
    assert ("really: Sabine" in gm, "cue: The hatbox" in gm, "The everlasting bulb" in gm) == (True, True, True)
    assert ("The assistant" in pim, "due in 3 hours" in pim, "Sabine" in pim) == (True, True, False)
    assert "A pass key" in cli.text("show Pim --as Pim")
