from elsewhen.games.specter import GAME
from elsewhen.games.specter.character import Character, Threat
from elsewhen.table.sheets import read_sheet, write_sheet

PACK = GAME.starter()
ADA = Character(
    name="Ada",
    heritage="hyperion",
    age="triple",
    talents=["run", "move"],
    contracts=["star-wings", "thought-cell"],
    qualities=[*PACK.qualities],
    upgrades=[*PACK.upgrades],
    drain=2,
    status="harmed",
    charged=True,
    points={"thought-cell": 6},
    threat=Threat(harm=2),
)


def edited(old, new):
    text = write_sheet(GAME, ADA, "txt").content.decode()
    assert old in text
    return read_sheet(text.replace(old, new).encode())


def test_everything_in_the_pack_and_the_state_of_play_come_back_equal():
    assert edited("Ada", "Ada").character == ADA


def test_editing_what_a_contract_does_changes_nothing_and_says_so():
    sheet = edited("Star Wings - 1 Drain", "Star Wings - 0 Drain")
    assert sheet.character == ADA
    assert any("Star Wings does what the pack says" in problem.message for problem in sheet.problems)


def test_a_name_alone_is_enough():
    human = read_sheet(
        b"Name: Ada\nHeritage: hyperion\nTalents: run, Move\nContracts: star wings, Thought Cell"
    ).character
    assert (human.talents, human.contracts) == (ADA.talents, ADA.contracts)
