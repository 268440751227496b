import pytest

from elsewhen.chance import DECK
from elsewhen.chance.live import Script
from elsewhen.games.shifter.rules.character import Shifter
from elsewhen.refusal import Refusal
from elsewhen.table import ActionRequest


def test_the_sheet_gives_the_level_and_the_speciality(geneva):
    assert geneva("task --who Brisket --skill Sniper --cards 2H,KS")["facts"]["level"] == 7
    assert geneva("task --who Brisket --skill Wildfire --cards 2H,3H")["facts"]["level"] == 3
    assert geneva("task --who Brisket --skill Driving --cards JS")["facts"]["level"] == 3
    assert geneva("task --who Brisket --skill Sniper --level 1 --no-speciality --cards 2H")["facts"]["level"] == 1
    assert "which skill" in geneva.refusal("task --who Brisket")


def test_a_task_with_a_shifting_skill_is_a_shifting_task_and_so_is_a_call_for_one(geneva):
    assert geneva("task --who Pim --skill Splicing --difficulty 3 --cards 2H,3H")["facts"]["loss"] == 15
    geneva("task --who Kettle --skill Splicing --difficulty 3 --call")
    assert geneva("shift --who Kettle --skill Splicing --cards 2H,3H")["facts"]["loss"] == 10


def test_a_player_cannot_name_their_own_level(geneva):
    with pytest.raises(Refusal, match="Only the GM"):
        geneva.seat("pim").act(ActionRequest("task", {"skill": "Sniper", "level": 9}))


def test_a_shifting_task_takes_stability_from_the_sheet_until_it_deletes(geneva):
    geneva("shift --who Kettle --skill Splicing --modifier -6 --cards 6H,JS")
    assert geneva["kettle"].stability == 80
    assert geneva("shift --who Kettle --skill Splicing --modifier -17 --cards 2H,3H")["outcome"] == "deleted"
    assert geneva["kettle"].condition() == "deleted"
    assert "has been deleted" in geneva.refusal("task --who Kettle --skill Driving")
    geneva.common("undo")
    assert geneva["kettle"].stability == 80


def test_a_custom_speciality_counts_once_the_gm_approves(geneva):
    fixer = Shifter(name="Hob", speciality="Getaway", subfamilies=["vehicles", "people"], skills={"driving": 3})
    geneva.table.add(fixer)
    assert "until the GM approves" in geneva("task --who Hob --skill Driving --cards JH")["text"]
    geneva("approve Hob")
    assert geneva("task --who Hob --skill Driving --cards JH,QS")["facts"]["level"] == 5
    assert geneva("task --who Hob --skill Sabotage --cards QS")["facts"]["level"] == 2


def test_a_speciality_that_drops_shifting_draws_one_card_for_it(geneva):
    geneva.table.add(Shifter(name="Hob", speciality="Local", subfamilies=["vehicles", "people"], drops_shifting=True))
    assert geneva("shift --who Hob --skill Scanning --cards QS")["facts"]["stability"] == 95


def test_focusing_helps_the_next_task_only(geneva):
    assert geneva("focus --who Brisket --bonus 4 --cards 2H,3H")["facts"]["loss"] == 15
    assert geneva("task --who Brisket --skill Driving --odds")["means"]["level"] == 6
    assert geneva("task --who Brisket --skill 'Armed Combat' --cards 2H,JS")["facts"]["level"] == 9
    assert geneva("task --who Brisket --skill 'Armed Combat' --cards 2H,JS")["facts"]["level"] == 5


def test_a_second_focus_replaces_the_first_without_its_help(geneva):
    geneva("focus --who Brisket --bonus 2 --cards 2H,3H")
    assert geneva("focus --who Brisket --bonus 3 --cards 2H,3H")["facts"]["level"] == 0
    assert geneva.world.focus["brisket"].bonus == 3


def test_lashing_draws_the_last_task_again_and_gets_harder(geneva):
    assert "no Task to take back" in geneva.refusal("lash --who Pim")
    geneva("task --who Pim --skill Stealth --difficulty 4 --modifier 1 --cards 2H")
    lashes = [geneva(f"lash --who Pim --cards 2H,3H,{card}") for card in ("JH", "4C", "JS")]
    assert [lash["facts"]["level"] for lash in lashes] == [3, 2, 1]
    assert ["Success against Difficult (4)" in lash["text"] for lash in lashes] == [False, False, True]
    assert geneva["pim"].stability == 90
    geneva("task --who Pim --skill Stealth --cards 2H")
    assert geneva("lash --who Pim --cards 2H,3H,4H")["facts"]["level"] == 3


def test_lashing_a_shifting_task_gives_back_what_it_cost(geneva):
    geneva("shift --who Pim --skill Splicing --modifier -6 --cards 2H,3H")
    assert geneva["pim"].stability == 70
    geneva("lash --who Pim --cards 2H,3H,AS,4H")
    assert geneva["pim"].stability == 90


def test_an_earlier_task_can_be_undone_and_the_latest_still_lashed(geneva):
    mistake = geneva.table.act(ActionRequest("shift", {"modifier": -6}, "Pim", Script.parse(cards="2H,3H")))
    geneva("task --who Pim --skill Stealth --cards 2H")
    geneva.table.undo(mistake.id)
    assert geneva["pim"].stability == 100
    assert "again: Stealth" in geneva("lash --who Pim --cards 2H,3H,4H")["text"]


def test_undoing_a_task_leaves_the_one_before_to_lash_however_many_there_were(geneva):
    for skill in ["Stealth"] * 10 + ["Dodging", "Telepathy"]:
        geneva.table.act(ActionRequest("task", {"skill": skill}, "Pim"))
    geneva.common("undo")
    assert len(geneva.world.moments) == 8
    assert "again: Dodging" in geneva("lash --who Pim --cards 2H,3H,4H")["text"]


def test_a_task_cannot_be_lashed_once_the_team_has_left_its_variant(geneva):
    geneva("task --who Pim --skill Stealth")
    geneva("home")
    assert "no Task to take back" in geneva.refusal("lash --who Pim")


def test_a_lash_that_deletes_draws_nothing_again(geneva):
    geneva("task --who Kettle --skill Physics --cards 2H")
    assert geneva("lash --who Kettle --stability 5 --cards 2H,3H")["outcome"] == "deleted"


def test_a_link_lets_the_team_talk_until_it_leaves(geneva):
    assert geneva("link --who Pim --cards AH,KH")["outcome"] == "failure"
    assert "no telepathic link" in geneva.refusal("think Hello --who Kettle")
    geneva("lash --who Pim --cards 2H,3H,QH,QD")
    assert "Hello" in geneva("think Hello --who Kettle")["text"]
    with pytest.raises(Refusal, match="Pim holds the link"):
        geneva.seat("kettle").act(ActionRequest("unlink"))
    geneva("home")
    assert "no telepathic link" in geneva.refusal("think Hello --who Kettle")


def test_a_link_past_the_grey_epoch_comes_with_a_warning(geneva):
    geneva("chart Geneva --grey-epoch yes")
    assert "No link" in geneva("link --who Pim")["text"]
    assert geneva.world.link is None
    geneva("link --who Pim --choose yes --cards 2H,3H")
    assert geneva.world.link == "pim"


def test_a_running_deck_sets_the_odds_and_is_shuffled_when_short(geneva):
    assert "ruling deck" in geneva.refusal("shuffle")
    geneva.common("rule deck running")
    geneva("task --level 1 --speciality --cards AS,KS")
    assert geneva("task --level 1 --difficulty 2 --odds")["exact"]["success"] == "3/25"
    assert "drawn already" in geneva.refusal("task --level 1 --cards AS")
    geneva("shuffle")
    seen = [geneva.table.act(ActionRequest("task", {"level": 1})).facts["card"] for _ in range(51)]
    assert len(set(seen)) == 51
    (last,) = set(DECK) - set(seen)
    assert "shuffled first" in geneva(f"task --level 1 --speciality --cards {seen[0]},{last}")["text"]
    assert set(geneva.world.discards) == {seen[0], last}


def test_each_traveller_chooses_their_own_card(geneva):
    geneva.common("rule speciality-card choose")
    order = ActionRequest(
        "travel", {"variant": "Zama", "traveller": "Pim"}, script=Script.parse(cards="KS,QH"), wait=True
    )
    asked = geneva.table.act(order)
    geneva.seat("pim").answer(asked, Script(answers=("other",)))
    assert (asked.owner, geneva["pim"].stability) == ("pim", 90)
