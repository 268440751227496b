import pytest

TWO, FOUR, SIX, EIGHT = (",".join(["AS,KS"] * travellers) for travellers in range(1, 5))
PARTY = ("brisket", "ottoline-vex", "pim", "kettle")


def places(geneva):
    return [geneva.world.whereabouts.of(who) for who in PARTY]


def privileges(geneva):
    return [geneva[who].privileges for who in PARTY]


def test_those_who_do_not_travel_keep_their_place_their_hosts_and_their_link(geneva):
    geneva("link --who Brisket --cards AS")
    geneva(f"travel Zama --traveller Pim --cards {TWO}")
    assert places(geneva) == ["geneva", "geneva", "zama", "geneva"]
    assert set(geneva.world.hosts) == {"brisket", "ottoline-vex", "kettle"}
    assert "Hello" in geneva("think Hello --who Kettle")["text"]
    assert "no telepathic link" in geneva.refusal("think Hello --who Pim")
    geneva.common("end")
    recalled = geneva.common("begin")["text"]
    assert "Brisket, Ottoline Vex and Kettle are in Geneva, AD 1924.\nPim is in Zama, 202 BC." in recalled


def test_the_others_can_rejoin_the_team_which_pays_nothing_and_keeps_its_hosts(geneva):
    geneva(f"travel Zama --traveller Pim --cards {TWO}")
    geneva("host 'An elephant' --who Pim")
    geneva(f"travel Zama --cards {SIX}")
    assert (places(geneva), geneva.world.hosts) == (["zama"] * 4, {"pim": "An elephant"})


def test_each_traveller_goes_sideways_or_back_from_their_own_variant(geneva):
    geneva(f"travel Zama --traveller Pim --cards {TWO}")
    assert "forward of Zama" in geneva.refusal("travel Carthage --traveller Kettle --traveller Pim")
    geneva(f"travel Carthage --traveller Kettle --cards {TWO}")
    geneva("home --traveller Pim")
    geneva(f"travel Geneva --traveller Pim --cards {TWO}")
    assert places(geneva) == ["geneva", "geneva", "geneva", "long-carthage"]


def test_destroying_a_variant_sends_home_only_those_who_are_in_it(geneva):
    geneva(f"travel Zama --traveller Pim --cards {TWO}")
    assert "must stay" in geneva.refusal("unchart Geneva")
    geneva("destabilise Zama --amount 0 --destroy --choose yes")
    assert (places(geneva), geneva.world.at) == (["geneva", "geneva", "nexus", "geneva"], "geneva")


def test_a_debriefing_pays_everyone_who_went_on_any_trip_of_the_mission(geneva):
    geneva("debrief --outcome failure")
    geneva("brief Errands --goal Both --privileges 2")
    geneva(f"travel Zama --traveller Pim --traveller Brisket --cards {FOUR}")
    geneva("home")
    geneva(f"travel Geneva --traveller Kettle --cards {TWO}")
    assert "Not paid: Ottoline Vex." in geneva("debrief")["text"]
    assert (privileges(geneva), places(geneva)) == ([2, 0, 2, 2], ["nexus"] * 4)


def test_those_left_behind_with_no_place_of_their_own_wait_at_nexus(geneva):
    geneva.common("set left_behind kettle")
    assert places(geneva) == ["geneva", "geneva", "geneva", "nexus"]
    geneva("debrief")
    assert privileges(geneva) == [3, 3, 3, 0]


@pytest.mark.parametrize(("flags", "lost"), [("--difficulty 3", 15), ("--modifier -3", 15), ("--modifier 3", 0)])
def test_a_difficulty_comes_off_the_level_and_a_modifier_is_added(geneva, flags, lost):
    assert geneva(f"shift --who Pim {flags} --cards 2H,3H")["facts"]["loss"] == lost
    geneva(f"travel Zama --traveller Kettle {flags} --cards 2H,3H")
    assert geneva["kettle"].stability == 100 - lost


@pytest.mark.parametrize(
    ("deed", "secret", "told"),
    [
        (f"travel 'Long Glow' --forward --cards {EIGHT}", "journey", "Nothing here has worn out"),
        ("chart Lemuria --year 5 --notes Sunken", "Lemuria", "Sunken"),
        ("brief Burglary --goal 'Take the bulb' --variant 'Long Glow'", "Burglary", "Destination: The Long Glow"),
    ],
)
def test_what_is_done_in_secret_reaches_the_players_only_when_it_is_declassified(geneva, deed, secret, told):
    if "brief" in deed:
        geneva("debrief")
    geneva("task --who Pim --skill Stealth")
    before = geneva.common("show --as Pim")
    geneva(f"{deed} --secret")
    assert geneva.common("show --as Pim") == before
    geneva.common("end")
    geneva.common("begin")
    for word in ("Glow", "Lemuria", "Burglary"):
        assert word not in geneva.cli.text("log --as Pim -c Geneva")
    geneva(f"declassify {secret}")
    assert told in geneva.cli.text("log --as Pim -c Geneva")
    assert geneva.common("show --as Pim")["world"] != before["world"]


def test_a_public_journey_tells_only_of_those_who_make_it(geneva):
    geneva(f"travel 'Long Glow' --forward --traveller Pim --cards {TWO} --secret")
    geneva(f"travel Zama --traveller Kettle --cards {TWO}")
    known = geneva.world.public()
    assert places(geneva) == ["geneva", "geneva", "the-long-glow", "zama"]
    assert [known.whereabouts.of(who) for who in PARTY] == ["geneva", "geneva", "geneva", "zama"]
    assert "the-long-glow" not in known.variants
