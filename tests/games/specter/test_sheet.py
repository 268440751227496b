from elsewhen.games.specter import GAME
from elsewhen.games.specter.rules.character import Character, Threat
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


def test_labels_in_the_singular_and_lists_with_and_are_read():
    typed = "Name: Ada\nHeritage: hyperion\nTalent: Run and Move\nContract: Star Wings\nBoost: 2\nClutch: 3\n"
    sheet = read_sheet(f"{typed}Qualities:\n- Telescope eyes (3 pts)".encode())
    human = sheet.character
    assert (human.talents, human.contracts, human.boosts, human.clutches) == (["run", "move"], ["star-wings"], 2, 3)
    assert (human.qualities, human.unplaced) == (["telescope-eyes"], [])
    assert not any("Telescope" in problem.message for problem in sheet.problems)


def test_the_printed_chart_shows_all_that_is_always_in_force_on_a_verb():
    qualities = ["telescope-eyes", "counts-the-exits", "specters-favourite", "asks-one-more-thing", "ant-manners"]
    talents = next(field for field in GAME.sheet(PACK).fields if field.label == "Talents")
    chart = {row.name: row.figure for row in talents.chart(Character(name="Ada", talents=["run"], qualities=qualities))}
    assert (chart["DETECT"], chart["RUN"], chart["COAX"]) == ("d10 g2 ↻", "d8 g1", "d6 g1")
