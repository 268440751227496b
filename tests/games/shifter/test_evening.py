EVENING = """
new Lamps --game shifter
add barry.txt
add legion.txt
begin
shifter chart Florence --year 1506 --nature natural --known no
shifter brief "The Smile" --goal "Replace the portrait" --variant Florence --privileges 2 --stability 5 --field-trip
shifter travel Florence --modifier -1 --cards 2H,3H,JS,4H
shifter host "An apprentice" --who Barry
shifter link --who Barry --cards 2S,3S
shifter task --who Barry --skill Psychometry --cards QS,2H
shifter task --skill Forgery --difficulty challenging --hidden --call --who Barry
shifter task --who Barry --cards JH
shifter focus --who Legionnaire --bonus 4 --cards 5H,6H
shifter task --who Legionnaire --skill "Armed Combat" --cards 4D,JC
shifter destabilise Florence --amount 10 --by Legionnaire --choose yes
shifter shift --who Barry --skill Splicing --modifier -30 --cards 2H,3H
undo
end --choose success
"""


def test_an_evening_runs_from_briefing_to_debriefing(cli, tmp_path):
    (tmp_path / "barry.txt").write_text(
        "Shifter Character Sheet\nName: Barry\nSpeciality: Psyker\nSkills:\nShifting +2\nPSI +3\nForgery +3\n"
    )
    (tmp_path / "legion.txt").write_text(
        "Shifter Character Sheet\nName: Legionnaire\nSpeciality: Gaunt\nSkills:\nShifting +1\nCOMBAT +4\n"
    )
    said = "".join(cli.text(line) for line in EVENING.strip().splitlines())
    for words in (
        "Black 5: Master.",
        "Failure against Challenging (3).",
        "Black 9: Off the scale.",
        "Barry is deleted",
    ):
        assert words in said
    barry, legionnaire = cli("show")["characters"]
    assert (barry["stability"], barry["privileges"]) == (100 - 5 + 5, 2)
    assert (legionnaire["stability"], legionnaire["privileges"]) == (100 - 5 - 25 - 10 + 5, 2)
    assert "Failure" not in cli.text("log --as Barry")


def test_the_end_of_an_evening_pays_those_present(geneva):
    geneva.common("end --absent Kettle --choose success")
    assert (geneva["pim"].privileges, geneva["kettle"].privileges) == (3, 0)


def test_a_mission_that_is_not_over_is_recalled_next_time(geneva):
    geneva("focus --who Pim --bonus 2")
    assert "stays open" in geneva.common("end")["text"]
    assert geneva["pim"].privileges == 0
    recalled = geneva.common("begin")["text"]
    assert "Mission still open: A Thousand Hours" in recalled
    assert "Pim has +2" in recalled


def test_a_shifter_who_leaves_takes_the_link_with_them(geneva):
    geneva("link --who Pim --cards 2H,3H")
    geneva.common("remove Pim")
    assert (geneva.world.link, "pim" in geneva.world.hosts) == (None, False)
