import pytest

from elsewhen.engine.game import find_game
from elsewhen.refusal import Refusal
from elsewhen.table.demo import start_demo
from elsewhen.table.orders import THE_GM, Viewer
from elsewhen.table.seats import Seats, key_in, link_path, viewer_of


@pytest.fixture
def table(campaigns):
    return start_demo(campaigns, find_game("lantern"))


@pytest.fixture
def seats(campaigns):
    return Seats(campaigns)


@pytest.fixture
def who(table):
    return next(iter(table.view().play.party))


def test_a_private_key_is_neither_stored_nor_exported(table, seats):
    key, invitation = seats.key(table.campaign.id, THE_GM), seats.invitation(table.campaign.id)
    assert viewer_of(seats.holding(key_in(f"https://play.example{link_path(key)}"))) == THE_GM
    assert key not in repr(seats.roster(table.campaign.id))
    assert invitation.encode() not in table.export()


def test_claiming_twice_is_claiming_once(table, seats, who):
    assert seats.claim(table.campaign.id, who, "phone") == seats.claim(table.campaign.id, who, "phone", or_ask=True)


def test_a_character_who_is_played_needs_the_gms_approval(table, seats, who):
    seats.claim(table.campaign.id, who, "old phone")
    with pytest.raises(Refusal, match="already"):
        seats.claim(table.campaign.id, who, "new phone")
    asking = seats.claim(table.campaign.id, who, "new phone", or_ask=True)
    assert viewer_of(asking) == Viewer()
    seats.approve(table.campaign.id, asking.id)
    assert viewer_of(seats.holding("new phone")) == Viewer(character=who)


def test_freeing_a_seat_withdraws_every_key_to_it(table, seats, who):
    keys = [seats.key(table.campaign.id, Viewer(character=who)) for _ in range(2)]
    seats.free(table.campaign.id, who)
    assert [*map(seats.holding, keys)] == [None, None]


def test_an_invitation_lasts_until_it_is_replaced(table, seats):
    first = seats.invitation(table.campaign.id)
    assert seats.invitation(table.campaign.id) == first
    assert seats.invitation(table.campaign.id, afresh=True) != first
    assert seats.holding(first) is None


def test_a_claim_cannot_take_over_another_pass(table, seats, who):
    with pytest.raises(Refusal, match="something else"):
        seats.claim(table.campaign.id, who, seats.invitation(table.campaign.id))
