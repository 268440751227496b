"""The shared screen: what it shows, what it never does, and how a television gets to it."""

import io
from itertools import count

import pytest
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

from elsewhen.chance.live import Script
from elsewhen.table import ActionRequest, find_game, key_in
from tests.sessions import playing
from tests.web import test_secrets as secrets
from tests.web.harness import Host
from tests.web.scripts import events, fix_the_dice, parsed, post, refusal, words

SIZES = [{"width": 1920, "height": 1080}, {"width": 1280, "height": 720}]
ROLLS = {
    "shifter": ("task", {"skill": "Forgery", "difficulty": 3}, Script(seed=1)),
    "continuum": ("check", {"pool": 5, "difficulty": 10}, Script(dice=(6, 6, 3, 2, 1, 4, 5))),
    "specter": ("act", {"verb": "run", "difficulty": 5, "block": "d6"}, Script(seed=4)),
}


def picture(colour="navy"):
    Image.new("RGB", (900, 600), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def act(table, action, who=None, **values):
    return table.act(ActionRequest(action, values, who))


def roll(served, **more):
    action, values, script = ROLLS[served.table.game.name]
    return served.table.act(ActionRequest(action, values, served.party[0], script, **more))


def call(served, about, **more):
    action, values, _ = ROLLS[served.table.game.name]
    return served.table.act(ActionRequest(action, values, served.party[0], call=True, about=about, **more))


def open_scene(table, title, text):
    act(table, "reveal", what=table.pages.create(title, text, kind="scene").id)


def part(script, name):
    [found] = parsed(script.get("screen/")).xpath("//*[@data-part=$name]", name=name)
    return " ".join(found.text_content().split())


def code_on(television):
    return parsed(television.get("/tv")).find_class("pairing-code")[0].text_content()


@pytest.mark.parametrize("hidden", [secrets.shifter, secrets.continuum, secrets.specter])
def test_the_gms_own_browser_is_sent_the_same_bytes_whatever_the_secrets_are(hidden, tmp_path, client, monkeypatch):
    sent, for_the_gm = [], []
    for n in (1, 4):
        with Host(str(tmp_path / f"{n}.db"), tmp_path) as server:
            ids = count()
            monkeypatch.setattr("secrets.token_hex", lambda _, ids=ids: f"{next(ids):016x}")
            server.campaigns._storage.now = lambda: "2001-02-03T04:05:06+00:00"
            served = server.demo(hidden.__name__)
            table, (me, friend, *_), gm = served.table, served.party, client(served.gm_link)
            fix_the_dice(monkeypatch)
            hush = table.pages.add_picture(picture((n, 0, 0)), "hush.png", request="picture")
            text = f"Fog. %%Hush {n}%%\n\n> [!secret] Hush\n> Hush {n} ![[hush.png]]"
            scene = table.pages.create("Quay", text, kind="scene", request="scene")
            counter = {"name": f"Hush {n}", "size": 2 * n}
            for at, request in enumerate(
                [ActionRequest("reveal", {"what": scene.id}), ActionRequest("counter", counter), *hidden(me, n)]
            ):
                table.act(replace(request, id=f"secret {at}"))
            with gm.stream("GET", "screen/events", params={"after": table.log()[0].id}) as stream:
                news = events(stream)
                seen = [next(news), next(news)]
                if n > 1:
                    for request in secrets.unseen(friend):
                        table.act(request)
                    table.pages.show(table.pages.create("Hush letter", "Hush").id, [me])
                    call(served, "Hush", secret=True)
                    table.act(ActionRequest("withdraw", {"offer": table.view().calls[0].id}, secret=True))
                table.act(ActionRequest("say", {"text": "Done"}, id="done"))
                seen.append(next(news))
            replies = [gm.get("screen/"), gm.get(f"screen/notebook/pictures/{hush.id}")]
            assert [each.status_code == 200 for each in replies] == [True, False]
            assert "Fog." in replies[0].text
            assert "Part of it is hidden" in replies[0].text
            sent.append([seen, *(each.content for each in replies)])
            for_the_gm.append(gm.get("").text)
    assert for_the_gm[1].count("Hush") > for_the_gm[0].count("Hush")
    assert sent[0] == sent[1]
    assert "Hush" not in str(sent)


def test_a_player_and_the_gm_open_the_same_screen_and_keep_their_places(server, client):
    served = server.demo("shifter")
    gm, player = client(served.gm_link), client(served.link_for(served.party[0]))
    act(served.table, "whisper", text="Hush", to=served.party[0])
    replies = [each.get("screen/") for each in (gm, player)]
    assert replies[0].text.replace("/gm/", "/play/") == replies[1].text
    assert not any("set-cookie" in each.headers or "Hush" in each.text for each in replies)
    assert "Hush" in player.get("").text
    assert post(gm, "actions/clock", hours="1").is_success


def test_the_screen_takes_a_place_at_the_table_and_nothing_can_be_done_through_it(server, client):
    served = server.demo("lantern")
    gm, guest, player = map(client, (served.gm_link, served.players_link, served.link_for(served.party[0])))
    for outsider in (guest, client(server.url)):
        for route in ("", "events", "notebook/pictures/x"):
            assert outsider.get(f"{guest.base_url}screen/{route}").status_code == 403
    assert post(gm, "screen/actions/say", text="Hm").status_code == 404
    assert post(player, "television", code="BCDFGH").status_code == 403
    assert post(player, "television/switch", to="scene").status_code == 403


def test_a_call_is_up_until_it_is_answered_and_a_roll_until_the_scene_ends(server, client):
    served = server.demo("shifter")
    table, gm = served.table, client(served.gm_link)
    open_scene(table, "Customs", "A long queue.")
    call(served, "Forge the visa")
    assert "Forge the visa" in part(gm, "calls")
    assert "To roll" in part(gm, "troupe")
    table.act(ActionRequest("task", {}, served.party[0], Script(seed=1)))
    assert (part(gm, "calls"), "Forge the visa" in part(gm, "roll")) == ("", True)
    table.undo()
    assert (part(gm, "roll"), "Forge the visa" in part(gm, "calls")) == ("", True)
    table.redo()
    act(table, "end-scene")
    assert part(gm, "roll") == ""
    assert "A long queue." not in part(gm, "exhibit")


def test_a_page_shown_to_everyone_stays_until_it_is_put_away_or_hidden_again(server, client):
    served = server.demo("shifter")
    table, gm = served.table, client(served.gm_link)
    open_scene(table, "Customs", "A long queue.")
    visa = table.pages.create("Visa", "Valid in 1922.").id
    for take_down in (
        lambda: post(gm, "television/switch", to="scene"),
        lambda: table.pages.share(visa, ()),
        lambda: open_scene(table, "Platform", "A long queue."),
    ):
        table.pages.show(visa)
        roll(served)
        assert "Valid in 1922." in part(gm, "exhibit")
        take_down()
        assert "A long queue." in part(gm, "exhibit")


def test_the_players_link_is_up_only_from_the_gms_word_until_the_next_roll(server, client):
    served = server.demo("shifter")
    gm, key = client(served.gm_link), key_in(served.players_link)
    assert key not in gm.get("screen/").text
    post(gm, "television/switch", to="invitation").raise_for_status()
    assert key in part(gm, "exhibit")
    roll(served)
    assert key not in gm.get("screen/").text


def test_in_a_battle_it_says_who_acts_now_and_who_is_next(server, client):
    served = server.demo("continuum")
    table, gm = served.table, client(served.gm_link)
    table.act(ActionRequest("battle", {"fighter": served.party[:3]}, script=Script(seed=1)))
    play = table.view().play
    names = [play[who].name for who in play.world.battle.order]
    for now, then in (names[:2], names[1:3]):
        assert f"{now} Acts now" in part(gm, "troupe")
        assert f"{then} Next" in part(gm, "troupe")
        act(table, "pass", now)


def test_a_code_lets_in_only_its_own_television_and_only_for_a_minute(server, client):
    served = server.demo("lantern")
    gm, television, other = client(served.gm_link), client(f"{server.url}/tv"), client(f"{server.url}/tv")
    assert refusal(post(gm, "television", code="HELLO"))[1] == "code"
    clock, code = server.campaigns._storage, code_on(television)
    clock.now = lambda: "2001-02-03T04:05:00+00:00"
    post(gm, "television", code=code).raise_for_status()
    clock.now = lambda: "2001-02-03T04:06:01+00:00"
    assert code_on(television) == code
    post(gm, "television", code=code.lower()).raise_for_status()
    assert code_on(other) != code
    assert served.table.campaign.name in words(television.get("/tv"))
    assert television.get(f"/play/{served.table.campaign.id}/").status_code == 403


def test_a_television_is_paired_by_its_code_and_can_be_signed_out(server, visitor, check_axe):
    served = server.demo("specter")
    television, gm = visitor(f"{server.url}/tv", phone=False), visitor(served.gm_link)
    check_axe(television)
    gm.get_by_role("button", name="More").tap()
    gm.get_by_role("button", name="Shared screen").tap()
    gm.get_by_label("The code that it shows").fill(television.locator(".pairing-code").inner_text())
    check_axe(gm)
    gm.get_by_role("button", name="Connect").tap()
    expect(television.get_by_role("heading", name=served.table.campaign.name)).to_be_visible()
    expect(television.locator("html")).to_have_attribute("data-live", "true")
    served.table.people.send_away("Shared screen")
    expect(television.locator(".shared")).to_have_count(0)
    television.goto(f"{server.url}/tv")
    expect(television.locator(".pairing-code")).to_be_visible()


@pytest.mark.parametrize("game", ROLLS)
def test_a_busy_table_fits_a_television_and_passes_axe(game, server, visitor, check_axe):
    served = server.demo(game)
    table, page = served.table, visitor(served.gm_link, phone=False)
    page.goto(f"{page.url}screen/")
    table.pages.add_picture(picture(), "quay.png")
    open_scene(table, "The quay", "![[quay.png]]\n\n" + "Fog lies on the water, and a bell is ringing. " * 9)
    table.act(ActionRequest("counter", {"name": "The tide", "size": 6, "shown": "yes"}))
    roll(served)
    call(served, "Cross the plank")
    playing(table, served.party[1]).act(ActionRequest("say", {"text": "After you."}))
    expect(page.get_by_text("After you.")).to_be_visible()
    for size, scheme in zip(SIZES, ("dark", "light"), strict=True):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        for each in ("[data-part=roll] .verdict", ".exhibit img", ".page-text", ".counter", ".summons h2", ".member"):
            expect(page.locator(each).last).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [*size.values()]
        check_axe(page)


def test_a_journey_of_five_leaves_its_working_to_the_log_and_the_next_roll_has_its_own(server, visitor):
    served = server.serving(server.campaigns.start_adventure(find_game("shifter")))
    table, page = served.table, visitor(served.gm_link, phone=False)
    table.add(table.game.character(name="Wren"))
    page.goto(f"{page.url}screen/")
    table.act(ActionRequest("travel", {"variant": "Sallow Bay", "difficulty": 2}, script=Script(seed=3)))
    shown = page.locator("[data-part=roll] .latest")
    for size in SIZES:
        page.set_viewport_size(size)
        expect(shown.locator(".throw")).to_have_count(5)
        for each in (*shown.locator(".throw").all(), shown.get_by_text("Now in Sallow Bay")):
            expect(each).to_be_in_viewport(ratio=0.99)
        assert shown.evaluate("box => box.scrollHeight <= box.clientHeight + 2")
    roll(served)
    expect(shown.locator(".line", has_text="Forgery")).to_be_visible()


def test_a_roll_arrives_with_its_games_motion(server, visitor):
    served = server.demo("shifter")
    page = visitor(served.gm_link, phone=False, reduced_motion="no-preference")
    page.goto(f"{page.url}screen/")
    page.evaluate("addEventListener('animationstart', (event) => (window.moved ||= event.target.closest('.latest')))")
    roll(served)
    page.wait_for_function("() => window.moved")


def test_a_long_page_turns_by_itself_and_follows_the_gms_edits(server, visitor):
    served = server.demo("lantern")
    pages, page = served.table.pages, visitor(served.gm_link, phone=False)
    page.clock.install()
    page.goto(f"{page.url}screen/")
    pages.show(diary := pages.create("Diary", "Rain again.\n\n" * 40).id)
    expect(page.get_by_role("heading", name="Diary")).to_be_in_viewport()
    pages.write(diary, "Rain again.\n\n" * 30 + "Sun at last.", base=None)
    expect(ending := page.get_by_text("Sun at last.")).to_be_attached()
    expect(ending).not_to_be_in_viewport()
    page.clock.fast_forward(14_000)
    expect(ending).to_be_in_viewport()


def test_it_catches_up_by_itself_after_the_server_was_away(server, visitor):
    served = server.demo("lantern")
    page = visitor(served.gm_link, phone=False)
    page.goto(f"{page.url}screen/")
    server.stop()
    expect(page.get_by_text("Connection lost")).to_be_visible()
    server.start()
    act(server.campaigns.open(served.table.campaign.id), "say", text="We are back.")
    expect(page.get_by_text("We are back.")).to_be_visible()
    expect(page.get_by_text("Connection lost")).to_be_hidden()


def test_it_asks_for_a_wake_lock_and_plays_a_video_where_there_is_none(server, visitor):
    link = server.demo("lantern").gm_link
    for script, awake in (
        ("WakeLock.prototype.request = async (kind) => (window.held = kind)", "window.held === 'screen'"),
        ("delete Navigator.prototype.wakeLock", "document.querySelector('video')?.currentTime > 0"),
    ):
        page = visitor(link, phone=False)
        page.add_init_script(script)
        page.goto(f"{page.url}screen/")
        page.wait_for_function(f"() => {awake}")
