"""Polling in the place of a stream, and playing by post."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from elsewhen.table import ActionRequest
from elsewhen.web.routes import screen
from tests.web.scripts import lamps, server  # noqa: F401

# ruff: noqa: F811

LOOK_AWAY = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
RECORD_ALERTS = """
    window.alerts = [];
    window.Notification = class { static permission = "granted"; static requestPermission() {}
        constructor(title, { body }) { alerts.push(body); } };
    OscillatorNode.prototype.start = () => alerts.push("sound");
    OscillatorNode.prototype.stop = () => {};
"""


def act(served, action, **values):
    return served.table.act(ActionRequest(action, values))


def test_what_a_player_may_not_see_neither_ends_their_poll_nor_adds_to_it(lamps, client, monkeypatch):
    monkeypatch.setitem(screen.POLL_SECONDS, "long", 3)
    player = client(lamps.link_for(lamps.party[0]))
    lamps.link_for(lamps.party[1])
    query = {"after": act(lamps, "say", text="Hello").id, "has": [], "poll": "long"}

    def poll():
        began, text = time.monotonic(), player.get("events", params=query).text
        assert text.endswith("event: again\ndata:\n\n")
        return [
            json.loads(line[6:]) for line in text.splitlines() if line.startswith("data: {")
        ], time.monotonic() - began

    while news := poll()[0]:
        query["has"] += [f"{name}:{version}" for each in news for name, (version, _) in each["regions"].items()]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(poll)
        time.sleep(0.5)
        act(lamps, "whisper", to=lamps.party[1], text="Not for the first")
        news, seconds = waiting.result()
    assert news == [] and seconds > 2.99
    said = act(lamps, "say", text="For everyone")
    assert [[*each["entries"]] for each in poll()[0]] == [[said.id]]


def test_a_page_whose_streams_are_cut_polls_and_comes_to_rest_after_a_retraction_or_a_narration(lamps, visitor):
    page, polls = visitor(), []
    page.route("**/events?*", lambda route: route.continue_() if "poll=" in route.request.url else route.abort())
    page.on("request", lambda request: "poll=" in request.url and polls.append(request))
    page.goto(lamps.link_for(lamps.party[0]))
    act(lamps, "roll", expression="d6")
    regretted = act(lamps, "say", text="Regretted")
    act(lamps, "narrate", text="It goes well")
    expect(page.locator("#log")).to_contain_text("It goes well")
    act(lamps, "retract", entry=regretted.id)
    expect(page.locator("#log")).not_to_contain_text("Regretted")
    polls.clear()
    page.wait_for_timeout(2000)
    assert len(polls) <= 2


def test_a_player_finds_where_they_stopped_reading_on_another_device_and_the_gm_sees_them(lamps, visitor, check_axe):
    who, last = lamps.party[0], act(lamps, "say", text="The last that was read")
    phone = visitor()
    with phone.expect_response("**/attendance"):
        phone.goto(lamps.link_for(who))
    gm = visitor(lamps.gm_link)
    expect(gm.locator(".attendance summary")).to_contain_text("Here now")
    phone.evaluate(LOOK_AWAY, True)
    expect(gm.locator(".attendance summary")).to_have_text("Nobody else is here")
    for number in range(35):
        act(lamps, "say", text=f"Line {number}")
    act(lamps, "whisper", to=lamps.party[1], text="Not counted")
    lamps.table.act(ActionRequest("venture", {}, who, wait=True))

    other = visitor(lamps.link_for(who), timezone_id="Asia/Tokyo", locale="en-GB")
    expect(other.locator("#catch-up")).to_contain_text("35 new entries, and 1 thing waits for you")
    check_axe(other)
    with other.expect_response(lambda reply: "attendance" in reply.url and last.id not in reply.request.post_data):
        other.get_by_role("button", name="Read on").click()
    expect(other.locator(".stopped")).to_contain_text("The last that was read")
    expect(other.locator(".stopped")).to_be_in_viewport()
    expect(other.locator(".stopped time")).to_contain_text(f"{(int(last.at[11:13]) + 9) % 24}:{last.at[14:16]}")
    phone.reload()
    expect(phone.locator("html")).to_have_attribute("data-live", "true")
    expect(phone.locator("#catch-up")).to_be_hidden()


@pytest.mark.parametrize("asked", [True, False])
def test_a_page_that_is_out_of_sight_tells_of_news_only_if_asked(lamps, visitor, asked):
    page = visitor()
    page.add_init_script(RECORD_ALERTS)
    page.goto(lamps.link_for(lamps.party[0]))
    title = page.title()
    page.get_by_role("button", name="More").click()
    page.get_by_text("Tell me of news").click()
    for switch in page.locator("#alerts").get_by_role("switch").all() if asked else ():
        switch.check()
    page.evaluate("alerts.length = 0")
    page.evaluate(LOOK_AWAY, True)
    act(lamps, "say", text="While you were away")
    if asked:
        expect(page).to_have_title(f"(1) {title}")
        assert page.evaluate("alerts") == ["sound", "There is something new in the log."]
        lamps.table.act(ActionRequest("venture", {}, lamps.party[0], wait=True))
        expect(page).to_have_title(f"(1) Waiting for you · {title}")
    else:
        page.wait_for_timeout(1000)
        assert (page.title(), page.evaluate("alerts")) == (title, [])
    page.evaluate(LOOK_AWAY, False)
    expect(page).to_have_title(title)
    expect(page.locator("#catch-up")).to_contain_text("1 new entry")
