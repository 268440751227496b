"""A process remembers the campaigns that it follows. That saves readings, and changes nothing that anyone is told."""

from contextlib import ExitStack, closing, suppress
from random import Random

import pytest
from msgspec.structs import asdict, replace

from elsewhen.table import ActionRequest, Campaigns, Forbidden, LockedOut, Refusal, Script, Session, find_game
from elsewhen.table.access.following import MOST_KEPT
from tests.sessions import any_request, selects, snapshot


class Pages:
    """The GM's page and those of two players, in a process that watches the database."""

    def __init__(self, campaigns, game):
        self.campaigns, self.gm = campaigns, campaigns.start_demo(find_game(game))
        people, self.party = self.gm.people, [*self.gm.view().play.party][:2]
        self.keys = [people.link(), *(people.link(people.player_for(who).id) for who in self.party)]
        self.sessions, self.cursors = [*map(campaigns.enter, self.keys)], [0, 0, 0]
        self.look()

    def look(self):
        self.seen = Session.changes_for([*zip(self.sessions, self.cursors, strict=True)])
        self.cursors = [each.cursor if each else 0 for each in self.seen]
        return self.seen


@pytest.fixture
def place(tmp_path):
    return str(tmp_path / "campaigns.db")


@pytest.fixture
def opened(monkeypatch):
    """Opens pages in a process that never hears of other processes' writes, as if each had only just happened."""

    def deaf(backend, stop):
        yield {}
        stop.wait()

    def open_pages(place, game="lantern"):
        campaigns = stack.enter_context(closing(Campaigns(place)))
        monkeypatch.setattr(type(campaigns._store.database.backend), "listen", deaf)
        stack.enter_context(campaigns.watching(lambda _: None))
        return Pages(campaigns, game), stack.enter_context(closing(Campaigns(place)))

    with ExitStack() as stack:
        yield open_pages


def say(session, text="Hello", **more):
    return session.act(ActionRequest("say", {"text": text}, **more))


def told(changes):
    view = changes.view
    return asdict(changes) | {"view": (view.viewer, view.play.state, view.prompts, view.follow_ups, view.players)}


@pytest.mark.parametrize("game", ["continuum", "lantern", "shifter", "specter"])
def test_followers_are_told_what_another_process_would_read(opened, place, game):
    (pages, other), random = opened(place, game), Random(2)
    gm, who = pages.gm, pages.party[0]
    deeds = [
        *[lambda: gm.act(replace(any_request(gm.view().play, random), wait=True, secret=random.random() < 0.2))] * 6,
        lambda: [gm.answer(prompt, Script(), wait=False) for prompt in gm.view().prompts],
        lambda: gm.act(ActionRequest("whisper", {"to": who, "text": "Psst"})),
        lambda: gm.act(ActionRequest("retract", {"entry": say(gm).id})),
        lambda: pages.sessions[1].attendance.report(looking=random.random() < 0.5),
        lambda: say(other.open(gm.campaign.id)) and say(gm),
        gm.undo,
    ]
    for _ in range(40):
        for deed in random.choices(deeds, k=random.choice([1, 1, 2])):
            with suppress(Refusal):
                deed()
        read = [other.enter(key).changes_since(cursor) for key, cursor in zip(pages.keys, pages.cursors, strict=True)]
        assert [*map(told, pages.look())] == [*map(told, read)]


def test_a_tap_is_run_and_sent_out_with_no_reading_but_that_under_its_lock(opened, place):
    pages, _ = opened(place)
    with selects(pages.campaigns) as statements:
        said = say(pages.campaigns.enter_to_act(pages.keys[1], pages.gm.campaign.id))
        assert [[entry.id for entry in each.entries.values()] for each in pages.look()] == [[said.id]] * 3
    assert [statement.split("FROM")[1].split()[0] for statement in statements] == ["campaigns", "entries"]


def test_followers_who_are_far_behind_miss_nothing(opened, place):
    pages, _ = opened(place)
    said = [say(pages.gm).id for _ in range(MOST_KEPT + 1)]
    assert [entry.id for entry in pages.look()[1].entries.values()] == said


@pytest.mark.parametrize("here", [True, False])
def test_a_device_that_was_signed_out_is_told_nothing_more(opened, database, here):
    pages, other = opened(database)
    (pages.gm if here else other.open(pages.gm.campaign.id)).people.sign_out(pages.sessions[1].key.id)
    say(pages.gm)
    assert [each is not None for each in pages.look()] == [True, False, True]


@pytest.mark.parametrize("here", [True, False])
def test_a_device_that_was_signed_out_can_neither_act_nor_read_on_its_remembered_key(opened, database, here):
    pages, other = opened(database)
    (pages.gm if here else other.open(pages.gm.campaign.id)).people.sign_out(pages.sessions[1].key.id)
    log, session = pages.gm.log(), pages.campaigns.enter_to_act(pages.keys[1], pages.gm.campaign.id)
    for deed in (lambda: say(session), lambda: session.act(ActionRequest("nonsense")), session.view):
        with pytest.raises(LockedOut):
            deed()
    assert pages.gm.log() == log


def test_a_key_opens_the_same_seat_whether_or_not_it_is_remembered(opened, place):
    pages, other = opened(place)
    elsewhere = other.open(pages.gm.campaign.id)
    keys = [*pages.keys, elsewhere.people.link(pages.sessions[1].viewer.player)]
    sessions = [pages.campaigns.enter_to_act(key, pages.gm.campaign.id) for key in keys]
    assert [say(each).by for each in sessions] == ["gm", *pages.party, pages.party[0]]
    assert pages.campaigns.enter_to_act("no such key", pages.gm.campaign.id) is None


def test_a_turn_counts_what_another_process_has_just_done(opened, database):
    pages, other = opened(database)
    for gm in (other.open(pages.gm.campaign.id), pages.gm):
        gm.act(ActionRequest("clock", {"minutes": "5"}))
    assert snapshot(pages.gm).stored["clock"] == pages.seen[0].view.play.state.clock + 10


def test_who_may_act_is_for_the_database_to_say(opened, place):
    pages, other = opened(place)
    people, player = other.open(pages.gm.campaign.id).people, pages.sessions[1]
    people.set_role(player.viewer.player, "watcher")
    with pytest.raises(Forbidden):
        player.act(ActionRequest("venture"))
    pages.look()
    people.set_role(player.viewer.player, "gm")
    assert player.act(ActionRequest("clock", {"minutes": "5"})).action == "clock"


def test_someone_who_has_just_been_made_a_player_no_longer_acts_as_the_gm(opened, place):
    pages, _ = opened(place)
    helper = pages.sessions[1].viewer.player
    pages.gm.people.set_role(helper, "gm")
    session = pages.campaigns.enter(pages.keys[1])
    pages.gm.people.set_role(helper, "player")
    pages.look()
    with pytest.raises(Forbidden):
        session.act(ActionRequest("clock", {"minutes": "5"}))


def test_a_request_that_is_sent_again_is_done_once(opened, place):
    pages, _ = opened(place)
    first = say(pages.gm, id="once")
    pages.look()
    assert say(pages.gm, id="once") == first
    assert not pages.look()[0].entries
