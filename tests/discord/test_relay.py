"""The log reaches the channel once and in order, wherever its entries are made."""

import re

from elsewhen.discord.client import relay
from elsewhen.refusal import Unavailable
from elsewhen.table import ActionRequest
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.chat import outbox
from tests.databases import database, on_postgresql, on_sqlite, postgres  # noqa: F401


def heard(service):
    return [
        int(n)
        for message in service.stand_in.messages
        if not message.reader
        for n in re.findall(r"line (\d+)", message.text)
    ]


def say(table, *numbers):
    for number in numbers:
        table.act(ActionRequest("say", {"text": f"line {number}"}))


def test_entries_from_anywhere_are_posted_once_in_order_across_a_restart(service, monkeypatch, table, ann):
    monkeypatch.setattr(outbox, "BATCH", 2)
    server = Campaigns()
    page = server.open(table.campaign.id)
    say(page, 1, 2)
    service.until(lambda: len(heard(service)) == 2)
    say(page, 3)
    [question] = ann("/lantern venture", secret=True).private
    ann("/say", text="line 4")
    service.stop()
    say(page, 5, 6, 7, 8, 9)
    service.stand_in.forget_nonces()
    service.start()
    service.restart()
    assert heard(service) == [1, 2, 3, 4, 5, 6, 7, 8, 9]
    assert [entry.name for entry in page.log() if "line 4" in str(entry.parts)] == ["Wren"]
    assert "The Dark of 6" in ann.press(question, "Save it").said
    server.close()


@on_sqlite
def test_a_post_whose_cursor_was_not_stored_is_not_repeated(service, monkeypatch, table):
    failures = [Unavailable("The database is away.")]

    note = outbox.Outbox.note_posted

    def note_posted(*arguments):
        if failures:
            raise failures.pop()
        note(*arguments)

    monkeypatch.setattr(relay, "RETRY_SECONDS", 0)
    monkeypatch.setattr(outbox.Outbox, "note_posted", note_posted)
    say(table, 1, 2)
    service.settle()
    assert heard(service) == [1, 2] and not failures


@on_sqlite
def test_entries_wait_while_the_bot_may_not_post_and_their_author_still_sees_them(service, table, ann):
    service.stand_in.failures[10] = 403, 50013
    assert "line 1" in ann.elsewhere(bot_permissions=0)("/say", text="line 1").said
    service.stand_in.failures.clear()
    ann("/say", text="line 2")
    assert heard(service) == [1, 2]


@on_sqlite
def test_a_message_that_discord_will_never_take_holds_up_no_other(service, table, ann):
    service.stand_in.failures[10] = 400, 200000
    ann("/say", text="line 1")
    service.stand_in.failures.clear()
    ann("/say", text="line 2")
    assert heard(service) == [2]


@on_sqlite
def test_a_deleted_channel_is_unbound(service, table, ann):
    service.stand_in.failures[10] = 404, 10003
    ann("/say", text="line 1")
    assert "has none" in ann("/party").said


@on_sqlite
def test_a_server_that_sends_the_bot_away_is_unbound(service, campaigns, table, ann):
    for event in ("GUILD_CREATE", "GUILD_DELETE"):
        service.run(service.stand_in.dispatch(event, {"id": "1", "name": "Home"}))
    service.until(lambda: outbox.Outbox(campaigns).unposted(table.campaign.id) is None)
    assert "has none" in ann("/party").said


@on_sqlite
def test_a_long_speech_takes_several_messages(service, table):
    table.act(ActionRequest("say", {"text": " ".join(f"w{n} *" for n in range(900))}))
    text = " ".join(message.text for message in service.channel())
    assert re.findall(r"w(\d+)", text) == [str(n) for n in range(900)]


@on_postgresql
def test_while_the_database_is_away_people_are_told_to_try_again(service, postgres, monkeypatch, table, ann):  # noqa: F811
    monkeypatch.setattr(relay, "RETRY_SECONDS", 0.05)
    postgres.stop()
    try:
        assert "try again" in ann("/say", text="line 1").said
    finally:
        postgres.start()
    ann("/say", text="line 2")
    assert heard(service) == [2]


def test_a_retracted_entrys_messages_leave_the_channel_even_after_a_restart(service, table, gm):
    say(table, 1, 2)
    gm("/undo")
    say(table, 3)
    service.restart()
    assert heard(service) == [1, 2, 2, 3]
    gm("/gm retract", entry=next(entry.number for entry in table.log() if "line 2" in str(entry.parts)))
    assert heard(service) == [1, 3]


def test_an_archived_thread_is_reopened_so_that_a_message_in_it_can_be_deleted(service, table):
    say(table, 1, 2)
    service.until(lambda: heard(service) == [1, 2])
    service.settle()
    service.stand_in.archived.add(10)
    table.act(ActionRequest("retract", {"entry": table.log()[-1].id}))
    service.until(lambda: heard(service) == [1])
    assert "PATCH /api/channels/10" in service.stand_in.requests
