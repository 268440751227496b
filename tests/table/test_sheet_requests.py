"""Sending a sheet to the GM."""

import pytest
from lantern import Lamplighter

from elsewhen.table import Campaigns, Forbidden, Refusal, new_key

WICK = Lamplighter(name="Wick", nerve=9)


def newcomer(campaigns, gm):
    key = new_key()
    return campaigns.enter_as_newcomer(gm.people.invitation(), key, "iPhone"), key


def test_a_newcomers_sheet_outlasts_a_restart_and_accepting_it_seats_them(campaigns, database, gm):
    sender, key = newcomer(campaigns, gm)
    sender.sheet_requests.send(WICK, "Ann")
    restarted = Campaigns(database)
    people = restarted.open("Lamps").people
    [request] = people.requests()
    assert request.text == "Ann (iPhone) asks you to accept a sheet for Wick."
    assert people.approve(request.id).name == "Ann"
    restarted.close()
    seated = campaigns.enter(key)
    assert (seated.view().play.actor, seated.sheet_requests.own(), gm.people.requests()) == (WICK, None, [])
    assert "although it breaks the rules" in gm.chronicle()


def test_only_the_gm_reads_or_settles_a_sheet_and_the_sender_learns_that_it_was_turned_down(gm, wren, moth):
    sent = wren.sheet_requests.send(WICK)
    for deed in (moth.sheet_requests.read, wren.people.approve, moth.people.decline):
        with pytest.raises(Forbidden):
            deed(sent.id)
    assert (moth.people.requests(), moth.sheet_requests.own()) == ([], None)
    gm.people.decline(sent.id)
    assert wren.sheet_requests.own().declined
    assert (gm.people.requests(), len(gm.view().play.party)) == ([], 2)


def test_a_sheet_that_is_sent_again_replaces_the_first_which_can_no_longer_be_accepted(gm, wren):
    first, second = wren.sheet_requests.send(WICK), wren.sheet_requests.send(Lamplighter(name="Wick", nerve=8))
    with pytest.raises(Refusal, match="no longer waiting"):
        gm.people.approve(first.id)
    assert len(gm.people.approve(second.id).characters) == 2
    assert wren.view().play.actor.nerve == 8


def test_a_newcomer_who_took_a_character_meanwhile_gets_the_accepted_one_too(campaigns, gm):
    sender, _ = newcomer(campaigns, gm)
    sent = sender.sheet_requests.send(WICK)
    sender.joining.claim("Moth")
    assert len(gm.people.approve(sent.id).characters) == 2


def test_accepting_a_sheet_does_not_bring_back_a_player_who_was_sent_away(gm, wren):
    sent = wren.sheet_requests.send(WICK)
    gm.people.send_away("Wren")
    with pytest.raises(Refusal, match="not a player"):
        gm.people.approve(sent.id)
    assert len(gm.view().play.party) == 2


@pytest.mark.parametrize(("name", "says"), [("Moth", "already"), ("a" * 201, "201 characters")])
def test_a_sheet_that_the_gm_could_not_accept_is_not_sent(wren, name, says):
    with pytest.raises(Refusal, match=says):
        wren.sheet_requests.send(Lamplighter(name=name))
