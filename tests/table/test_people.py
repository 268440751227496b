"""Players as people: their characters, devices and roles, and what each may do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from lantern import Lamplighter

from elsewhen.report import text
from elsewhen.table import ActionRequest, Campaigns, Forbidden, LockedOut, Refusal, Script, key_in, link_path, new_key
from elsewhen.table.access.joining import MOST_ASKING
from tests.databases import on_sqlite
from tests.sessions import selects


@pytest.fixture
def arrive(campaigns, gm):
    """A new device that has opened the players' link. Its key is its `name`."""
    return lambda name: campaigns.enter_as_newcomer(gm.people.invitation(), name, "Phone")


@pytest.fixture
def join(campaigns, arrive):
    def joined(name, character):
        assert arrive(name).joining.claim(character, name)
        return campaigns.enter(name)

    return joined


def whisper(gm, to, words):
    gm.act(ActionRequest("whisper", {"text": words, "to": to}))


def heard(session):
    return [entry.parts[-1].text for entry in session.log() if entry.action == "whisper"]


def venture(session, **more):
    asked = session.act(ActionRequest("venture", script=Script(dice=(3,)), wait=True, **more))
    return session.answer(asked, Script(answers=("no",)))


def test_a_key_is_neither_stored_nor_exported(gm, join):
    join("Ada", "Wren")
    keys = [gm.people.link(), gm.people.link("Ada")]
    assert [key for key in keys if key in repr(gm.people.devices())] == []
    assert [key for key in (*keys, gm.people.invitation()) if key.encode() in gm.export()] == []


@pytest.mark.parametrize("link", ["{}", " https://play.example{path}/ ", "http://localhost:8642{path}?campaign=a/b"])
def test_a_key_is_found_in_its_link(link):
    key = new_key()
    assert key_in(link.format(key, path=link_path(key))) == key


@on_sqlite
def test_checking_a_key_is_one_statement_that_reads_no_state(campaigns, join):
    join("Ada", "Wren")
    with selects(campaigns) as statements:
        assert campaigns.enter("Ada").viewer.name == "Ada"
    [select] = statements
    assert "campaigns.state" not in select


def test_a_player_takes_a_second_character_and_switches_between_them(join):
    ada = join("Ada", "Wren")
    assert ada.joining.claim("Moth")
    assert venture(ada).name == "Moth"
    ada.joining.switch("Wren")
    assert (venture(ada).name, venture(ada, who="Moth").name) == ("Wren", "Moth")


def test_a_player_outlives_their_character_with_their_whispers_and_luck(gm, join):
    ada = join("Ada", "Wren")
    whisper(gm, "Wren", "Run.")
    venture(ada)
    gm.act(ActionRequest("remove", {"character": "Wren"}))
    assert ada.act(ActionRequest("say", {"text": "Oh."})).name == "Ada"
    with pytest.raises(Refusal, match="needs a character"):
        venture(ada)
    assert ada.add(Lamplighter(name="Ash")).name == "Ada"
    assert venture(ada).name == "Ash"
    assert heard(ada) == ["Run."]
    assert [(each.name, len(each.run.attempts)) for each in ada.luck()[0]] == [("Ada", 2)]


def test_a_newcomer_who_brings_a_character_twice_is_one_player(campaigns, gm, arrive):
    arrive("key").add(Lamplighter(name="Ash"), "tap", player_name="Ada")
    campaigns.enter("key").add(Lamplighter(name="Ash"), "tap")
    assert [(each.name, len(each.characters)) for each in gm.view().players] == [("GM", 0), ("Ada", 1)]


def test_only_the_gm_brings_in_a_sheet_that_breaks_the_rules(gm, arrive):
    with pytest.raises(Refusal, match="Nerve is 9"):
        arrive("key").add(Lamplighter(name="Ash", nerve=9))
    assert [player.name for player in gm.view().players] == ["GM"]


def test_whispers_stay_with_the_person_when_a_character_changes_hands(gm, join):
    whisper(gm, "Wren", "Before anyone came.")
    ada, ben = join("Ada", "Wren"), join("Ben", "Moth")
    whisper(gm, "Wren", "For Ada.")
    ada.people.release("Wren")
    whisper(gm, "Wren", "For whoever is next.")
    gm.people.give("Wren", "Ben")
    assert (heard(ada), heard(ben)) == (["Before anyone came.", "For Ada."], ["For whoever is next."])
    with pytest.raises(Refusal, match="their own player"):
        venture(ada, who="Wren")


def test_a_character_is_lent_until_the_evening_ends_without_its_old_whispers(gm, join):
    ada, ben = join("Ada", "Wren"), join("Ben", "Moth")
    whisper(gm, "Wren", "For Ada.")
    gm.people.give("Wren", "Ben", lend=True)
    whisper(gm, "Wren", "For Ben.")
    assert venture(ben, who="Wren").name == "Wren"
    assert (heard(ada), heard(ben)) == (["For Ada."], ["For Ben."])
    gm.act(ActionRequest("end"))
    with pytest.raises(Refusal, match="their own player"):
        venture(ben, who="Wren")


def test_a_second_gm_runs_the_game_but_cannot_unseat_the_first(gm, join):
    ada, _ = join("Ada", "Wren"), join("Ben", "Moth")
    gm.people.set_role("Ada", "gm")
    assert "day 2" in text(ada.act(ActionRequest("clock", {"days": 1})).parts)
    for deed in (
        lambda: ada.people.link("GM"),
        lambda: ada.people.send_away("GM"),
        lambda: ada.people.set_role("Ben", "gm"),
    ):
        with pytest.raises(Forbidden, match="first GM"):
            deed()
    gm.people.set_role("Ada", "player")
    with pytest.raises(Forbidden):
        ada.export()
    assert venture(ada).name == "Wren"


def test_a_watcher_needs_the_gms_leave_and_then_only_reads(campaigns, gm, arrive):
    whisper(gm, "Wren", "Not for watchers.")
    arrive("key").joining.ask_to_watch("Cy")
    with pytest.raises(Forbidden):
        campaigns.enter("key").log()
    [request] = gm.people.requests()
    assert request.text == "Cy (Phone) asks to watch."
    gm.people.approve(request.id)
    cy = campaigns.enter("key")
    assert [entry.action for entry in cy.log()] == ["add", "add"]
    for deed in (lambda: cy.act(ActionRequest("say", {"text": "Hi"})), lambda: cy.joining.claim("Wren")):
        with pytest.raises(Forbidden, match="here to watch"):
            deed()


def test_a_player_who_is_sent_away_sees_nothing_and_their_character_needs_the_gms_leave(campaigns, gm, join, arrive):
    ada = join("Ada", "Wren")
    gm.people.send_away("Ada")
    assert ada.changes_since(0) is None
    for session in (ada, campaigns.enter("Ada")):
        for deed in (session.view, session.log, lambda session=session: session.joining.claim("Moth")):
            with pytest.raises(LockedOut):
                deed()
    assert not arrive("another").joining.claim("Wren")
    gm.people.decline(gm.people.requests()[0].id)
    assert campaigns.enter("another").key.status == "declined"
    campaigns.enter("Ada").joining.ask_to_return()
    gm.people.approve(gm.people.requests()[0].id)
    assert venture(campaigns.enter("Ada")).name == "Wren"


def test_a_new_phone_can_be_let_in_alone_and_any_device_signed_out(campaigns, gm, join, arrive):
    old = join("Ada", "Wren")
    assert not arrive("new").joining.claim("Wren")
    [request] = gm.people.requests()
    assert request.as_player == "Ada"
    gm.people.approve(request.id, alone=True)
    assert (old.changes_since(0), campaigns.enter("Ada").viewer.role) == (None, "outsider")
    new, tablet = campaigns.enter("new"), gm.people.link("Ada")
    new.people.sign_out(campaigns.enter(tablet).key.id)
    assert (campaigns.enter(tablet).viewer.role, venture(new).name) == ("outsider", "Wren")


def test_a_player_can_do_nothing_to_another_or_to_the_campaign(gm, join):
    ada, ben = join("Ada", "Wren"), join("Ben", "Moth")
    deeds = [
        lambda: ada.people.link("Ben"),
        lambda: ada.people.link("GM"),
        lambda: ada.people.sign_out(ben.key.id),
        lambda: ada.people.release("Moth"),
        lambda: ada.people.give("Moth", "Ada"),
        lambda: ada.people.set_role("Ada", "gm"),
        lambda: ada.people.send_away("Ben"),
        lambda: ada.people.rename("Ben", "Bun"),
        lambda: ada.joining.switch("Moth"),
        lambda: ada.seen_as("Moth"),
        lambda: ada.rename("Mine"),
        lambda: ada.use_packs({}),
        lambda: ada.add(Lamplighter(name="Shade"), opponent=True),
        *(ada.people.invitation, ada.archive, ada.export),
    ]
    before = gm.export(), gm.people.devices()
    for deed in deeds:
        with pytest.raises(Forbidden):
            deed()
    assert (gm.export(), gm.people.devices()) == before
    assert [*ada.people.devices()] == [ada.viewer.player]


def test_the_gm_sees_what_a_player_sees_and_changes_nothing_there(gm, join):
    ada = join("Ada", "Wren")
    whisper(gm, "Wren", "For Ada.")
    assert gm.seen_as("Wren").log() == gm.seen_as("Ada").log() == ada.log()
    with pytest.raises(Forbidden, match="only looking"):
        venture(gm.seen_as("Wren"))


def test_of_those_who_claim_at_once_one_plays_and_the_rest_ask(gm, arrive):
    newcomers = [arrive(f"key {n}") for n in range(4)]
    with ThreadPoolExecutor(4) as together:
        assert sorted(together.map(lambda each: each.joining.claim("Wren"), newcomers)) == [False, False, False, True]
    assert len(gm.people.requests()) == 3


def test_only_so_many_can_wait_and_only_their_own_gm_lets_them_in(campaigns, gm, join, arrive):
    join("Ada", "Wren")
    for n in range(MOST_ASKING):
        arrive(f"key {n}").joining.claim("Wren")
    with pytest.raises(Refusal, match="20 people are waiting"):
        arrive("one more").joining.claim("Wren")
    with pytest.raises(Refusal, match="no longer waiting"):
        campaigns.create("Other", "lantern").people.approve(gm.people.requests()[0].id)


def test_a_claim_takes_no_opponent_and_no_key_that_opens_something_else(campaigns, gm, arrive):
    gm.add(Lamplighter(name="Shade"), opponent=True)
    with pytest.raises(Refusal, match=r"no player's character 'Shade'; use Wren or Moth"):
        arrive("key").joining.claim("Shade")
    for key in (campaigns.host_key(), gm.people.link(), gm.people.invitation()):
        with pytest.raises(Refusal, match="in use already"):
            arrive(key).joining.claim("Wren")


def test_a_new_players_link_shuts_out_the_old_one_and_signs_nobody_out(campaigns, gm, join):
    old, ada = gm.people.invitation(), join("Ada", "Wren")
    gm.people.invitation(afresh=True)
    assert (campaigns.enter(old), campaigns.enter("Ada").viewer) == (None, ada.viewer)


def test_players_come_along_with_an_export_and_their_keys_with_a_kept_demo(campaigns, gm, join, tmp_path):
    join("Ada", "Wren")
    whisper(gm, "Wren", "For Ada.")
    assert heard(campaigns.import_(gm.export(), "Copy").seen_as("Ada")) == ["For Ada."]
    with closing(Campaigns(str(tmp_path / "real.db"))) as real:
        assert real.take_over(gm, "Kept").campaign.id == gm.campaign.id
        assert (heard(real.enter("Ada")), campaigns.enter("Ada")) == (["For Ada."], None)
