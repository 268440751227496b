"""Keys and the seats that they reach."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from lantern import Lamplighter

from elsewhen.refusal import Refusal
from elsewhen.table.access.keys import MOST_ASKING, Seats, key_in, link_path, new_key, viewer_of
from elsewhen.table.turns.request import THE_GM, ActionRequest


@pytest.fixture
def seats(campaigns):
    return Seats(campaigns)


def test_a_key_opens_its_own_seat_and_is_neither_stored_nor_exported(seats, gm, wren):
    campaign = gm.campaign.id
    keys = {viewer: seats.key(campaign, viewer) for viewer in (THE_GM, wren.viewer)}
    invitation = seats.invitation(campaign)
    assert {viewer_of(seats.holding(key)): key for key in keys.values()} == keys
    assert not viewer_of(seats.holding(invitation)).id
    assert [key for key in keys.values() if key in repr(seats.roster(campaign))] == []
    assert [key for key in (*keys.values(), invitation) if key.encode() in gm.export()] == []
    assert [seats.holding(held.id) for held in seats.roster(campaign)] == [None] * 3


@pytest.mark.parametrize("link", ["{}", " https://play.example{path}/ ", "http://localhost:8642{path}?campaign=a/b"])
def test_a_key_is_found_in_its_link(link):
    key = new_key()
    assert key_in(link.format(key, path=link_path(key))) == key


def test_of_those_who_claim_at_once_one_is_seated_and_the_rest_ask(seats, gm, wren):
    with ThreadPoolExecutor(4) as together:
        claims = together.map(lambda _: seats.claim(gm.campaign.id, wren.viewer.id, new_key(), or_ask=True), range(4))
    assert sorted(held.role for held in claims) == ["asking", "asking", "asking", "player"]


def test_claiming_again_changes_nothing_and_claiming_another_leaves_the_first(seats, gm, wren, moth):
    campaign, key = gm.campaign.id, new_key()
    assert seats.claim(campaign, wren.viewer.id, key) == seats.claim(campaign, wren.viewer.id, key)
    seats.claim(campaign, moth.viewer.id, key)
    assert [viewer_of(held) for held in seats.roster(campaign)] == [moth.viewer]


def test_tapping_a_played_character_does_not_cost_a_player_their_seat(seats, gm, wren, moth):
    campaign = gm.campaign.id
    key, _ = seats.key(campaign, wren.viewer), seats.key(campaign, moth.viewer)
    with pytest.raises(Refusal, match="Somebody plays Moth already"):
        seats.claim(campaign, moth.viewer.id, key, or_ask=True)
    assert viewer_of(seats.holding(key)) == wren.viewer
    gm.act(ActionRequest("remove", {"character": "Wren"}))
    assert seats.claim(campaign, moth.viewer.id, key, or_ask=True).role == "asking"


def test_only_so_many_can_wait_and_only_their_own_gm_lets_them_in(seats, campaigns, gm, wren):
    campaign, other = gm.campaign.id, campaigns.create("Other", "lantern").campaign.id
    seats.key(campaign, wren.viewer)
    keys = [new_key() for _ in range(MOST_ASKING)]
    first, second, *_ = (seats.claim(campaign, wren.viewer.id, key, or_ask=True) for key in keys)
    with pytest.raises(Refusal, match="20 people are waiting"):
        seats.claim(campaign, wren.viewer.id, new_key(), or_ask=True)
    seats.withdraw(campaign, second.id)
    for table, asking in ((other, first.id), (campaign, second.id)):
        with pytest.raises(Refusal, match="no longer waiting"):
            seats.approve(table, asking)
    seats.withdraw(other, first.id)
    assert seats.holding(keys[0]) == first
    seats.approve(campaign, first.id)
    assert viewer_of(seats.holding(keys[0])) == wren.viewer


def test_a_claim_takes_no_opponent_and_no_key_that_opens_something_else(seats, gm, wren):
    campaign, refusals = gm.campaign.id, set()
    for who in (gm.add(Lamplighter(name="Shade"), opponent=True).made[0], "nobody"):
        with pytest.raises(Refusal) as refusal:
            seats.claim(campaign, who, new_key())
        refusals.add(str(refusal.value))
    assert refusals == {"That character is not in the party; pick another."}
    for key in (seats.host_key(), seats.key(campaign, THE_GM), seats.invitation(campaign)):
        with pytest.raises(Refusal, match="opens something else"):
            seats.claim(campaign, wren.viewer.id, key)


def test_replacing_a_link_or_freeing_a_seat_shuts_out_only_its_own_keys(seats, gm, wren, moth):
    campaign = gm.campaign.id
    keys = {"host": seats.host_key(), "players": seats.invitation(campaign), "asking": new_key()}
    keys |= {"gm": seats.key(campaign, THE_GM), "moth": seats.key(campaign, moth.viewer)}
    keys |= {device: seats.key(campaign, wren.viewer) for device in ("phone", "tablet")}
    seats.claim(campaign, moth.viewer.id, keys["asking"], or_ask=True)
    assert seats.invitation(campaign) == keys["players"]
    for change, shut_out in (
        (lambda: seats.invitation(campaign, afresh=True), {"players", "asking"}),
        (lambda: seats.key(campaign, THE_GM, alone=True), {"gm"}),
        (lambda: seats.free(campaign, wren.viewer.id), {"phone", "tablet"}),
        (lambda: seats.host_key(alone=True), {"host"}),
        (lambda: seats.key(campaign, moth.viewer, alone=True), {"moth"}),
    ):
        change()
        assert {name for name, key in keys.items() if not seats.holding(key)} == shut_out
        keys = {name: key for name, key in keys.items() if name not in shut_out}
