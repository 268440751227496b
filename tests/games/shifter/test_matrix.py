import pytest

EIGHT_NUMBERS = "2H,3H,4H,5H,6H,7H,8H,9H"


def test_the_matrix_keeps_each_variant_and_always_has_nexus(geneva):
    geneva("chart Atlantis --year -9000 --branches-from Zama --collapses-into Geneva --grey-epoch yes --notes Damp")
    geneva("chart atlantis --nature natural --collapses-into none")
    (atlantis,) = [variant for variant in geneva.world.variants.values() if variant.name == "Atlantis"]
    assert atlantis.traits == ["9000 BC", "natural", "past the Grey Epoch"]
    assert (atlantis.branches_from, atlantis.collapses_into, atlantis.notes) == ("zama", None, "Damp")
    geneva("unchart Zama")
    assert geneva.world.variants["long-carthage"].branches_from is None


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("chart Atlantis", "--year"),
        ("chart Zama --branches-from Carthage", "branch from itself"),
        ("chart Zama --rename Geneva", "already"),
        ("chart Geneva --known no", "GM's notes"),
        ("unchart Nexus", "must stay"),
        ("destabilise Nexus --amount 5 --destroy", "always there"),
        ("travel 'Paper Age'", "only sideways or back"),
        ("travel Geneva", "already"),
    ],
)
def test_the_matrix_refuses_what_cannot_be(geneva, line, says):
    assert says in geneva.refusal(line)


def test_a_move_is_a_shifting_task_for_each_traveller_and_going_home_is_free(geneva):
    geneva("travel Zama --modifier -1 --cards AS,2H,3H,4H,JH,QH,AH,AD")
    assert (geneva.world.at, geneva.stabilities, geneva.world.hosts) == ("zama", [100, 95, 90, 75], {})
    geneva("host 'An elephant' --who Pim")
    geneva("host --who Kettle --dice 1")
    assert geneva.world.hosts == {"pim": "An elephant", "kettle": "A bishop with gout"}
    geneva("travel Nexus")
    assert (geneva.world.at, geneva.stabilities, geneva.world.hosts) == ("nexus", [100, 95, 90, 75], {})


def test_travel_goes_sideways_and_the_gm_can_overrule_the_ban_on_forward(geneva):
    geneva("chart Lausanne --year 1924")
    geneva(f"travel Lausanne --cards {EIGHT_NUMBERS}")
    assert "by leave of the GM" in geneva(f"travel 'Long Glow' --forward --cards {EIGHT_NUMBERS}")["text"]
    assert geneva.seat("pim").view().play.world.here.name == "The Long Glow"


def test_a_move_that_could_delete_waits_for_the_gm(geneva):
    geneva("award --stability -90 --to Pim")
    assert "could delete Pim (1.1%)" in geneva("travel Zama")["text"]
    assert geneva.world.at == "geneva"
    assert (
        "Now in Zama: Kettle."
        in geneva("travel Zama --traveller Pim --traveller Kettle --choose yes --cards QH,QD,2H,3H")["text"]
    )
    assert geneva.stabilities == [100, 100, 0, 95]


def test_the_gm_can_weigh_the_risk_of_a_move(geneva):
    geneva("award --stability -85 --to Pim")
    rows = {name: rest for name, *rest in geneva("risk --modifier -3")["table"]}
    assert rows["Pim"] == [15, pytest.approx(1 - 50 * 49 / (52 * 51)), "12.3", 35, pytest.approx(473 / 663)]


def test_destabilising_shows_whom_it_hits_before_anything_changes(geneva):
    geneva("award --stability -80 --to Kettle")
    preview = geneva("destabilise Nexus --amount 20")["text"]
    assert "Brisket (home) 100 → 80" in preview
    assert "Kettle (home) 20 → 0, DELETED" in preview
    assert geneva.stabilities == [100, 100, 100, 20]
    geneva("destabilise Nexus --amount 20 --choose yes")
    assert geneva.stabilities == [80, 80, 100, 0]


@pytest.mark.parametrize(
    ("deed", "stabilities"),
    [
        ("Geneva --by Brisket", [90, 100, 100, 100]),
        ("'Paper Age' --by Brisket", [100, 100, 100, 100]),
        ("'Paper Age' --own-past Kettle", [100, 100, 100, 90]),
        ("Nexus --by Brisket --by Pim", [90, 90, 90, 90]),
        ("Carthage --by Brisket", [100, 100, 90, 100]),
    ],
)
def test_harm_to_a_natural_timeline_or_ones_own_past_costs_stability_once(geneva, deed, stabilities):
    geneva(f"destabilise {deed} --amount 10 --choose yes")
    assert geneva.stabilities == stabilities


def test_ones_own_past_is_what_ones_home_branches_from(geneva):
    geneva("chart Carthage --year 1210")
    geneva("chart 'Long Carthage' --branches-from Carthage --rename 'Longer Carthage'")
    geneva("destabilise Carthage --amount 10 --by Pim --by Kettle --choose yes")
    assert geneva.stabilities == [100, 100, 90, 100]


def test_a_variant_is_the_same_with_or_without_its_article(geneva):
    geneva.common("set home 'Long Glow' --character Pim")
    geneva("chart 'Long Glow' --known yes")
    geneva("destabilise 'Long Glow' --amount 10 --choose yes")
    assert geneva.stabilities == [100, 100, 90, 100]


def test_a_destroyed_variant_sends_the_team_home_and_cannot_be_visited(geneva):
    geneva("destabilise Geneva --amount 50 --destroy --choose yes")
    assert geneva.world.at == "nexus"
    assert "destroyed" in geneva.refusal("travel Geneva")


def test_strengthening_gives_stability_back_up_to_100(geneva):
    geneva("award --stability -30")
    geneva("strengthen Carthage --amount 20 --by Kettle --choose yes")
    geneva("strengthen Carthage --amount 20 --choose yes")
    assert geneva.stabilities == [70, 70, 100, 90]
