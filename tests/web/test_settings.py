"""Looking after campaigns from the page."""

# ruff: noqa: F811

import pytest
from playwright.sync_api import expect

from elsewhen.table.requests.request import ActionRequest
from tests.sessions import snapshot
from tests.web.scripts import lamps, parsed, post, refusal, server, submit, use, words  # noqa: F401

PACK = 'game = "lantern"\nname = "Bells"\n'


def table_at(server, reply):
    return server.campaigns.open(reply.json()["go"].split("/")[2])


def start(host, route, game):
    [form] = parsed(host.get("")).xpath("//form[@action=$route][.//*[@value=$game]]", route=route, game=game)
    return submit(host, form)


def test_one_tap_starts_a_campaign_under_a_name_that_is_free(server, client):
    host = client(server.host_link)
    made = [table_at(server, start(host, "/campaigns", "specter")).campaign for _ in range(2)]
    assert [each.name for each in made] == ["Our Specter campaign", "Our Specter campaign 2"]
    assert "Invite players" in words(host.get(f"gm/{made[0].id}/"))
    assert "did you mean" in refusal(post(host, "campaigns", game="spectre"))[0]


def test_an_export_comes_back_whole_and_a_broken_one_makes_nothing(server, lamps, client):
    lamps.table.act(ActionRequest("note", {"subject": "The mayor", "text": "Is dead"}))
    host, exported = client(server.host_link), client(lamps.gm_link).get("export.json")
    before = server.campaigns.all()
    assert exported.headers["content-disposition"].startswith("attachment")
    for content, field in ((exported.content, "name"), (exported.content[:-40], "file"), (b"", "file")):
        assert refusal(use(host, "", "/import", {"file": ("lamps.json", content)}))[1] == field
    assert server.campaigns.all() == before
    copy = table_at(server, use(host, "", "/import", {"file": ("lamps.json", exported.content)}, name="Copy"))
    assert (snapshot(copy).stored, copy.log()) == (snapshot(lamps.table).stored, lamps.table.log())


@pytest.mark.parametrize("game", ["shifter", "continuum", "specter"])
def test_saving_the_rulings_as_they_stand_changes_nothing(server, client, game):
    served = server.demo(game)
    before = served.table.log()
    assert use(client(served.gm_link), "settings", "/rulings").status_code == 200
    assert served.table.log() == before


def test_a_ruling_is_changed_and_logged(lamps, client):
    gm = client(lamps.gm_link)
    assert refusal(use(gm, "settings", "/rulings", flame="13"))[1] == "flame"
    use(gm, "settings", "/rulings", flame="8")
    assert (lamps.table.view().play.rulings.flame, lamps.table.log()[-1].action) == (8, "rule")


def test_a_pack_is_laid_down_and_taken_up_again(lamps, client):
    gm, before = client(lamps.gm_link), snapshot(lamps.table).stored
    message, field = refusal(use(gm, "settings", "/packs", {"packs": ("bells.toml", "name = ")}))
    assert ("bells.toml" in message, field, snapshot(lamps.table).stored) == (True, "packs", before)
    use(gm, "settings", "/packs", {"packs": ("bells.toml", PACK.encode("utf-16"))})
    assert lamps.table.view().play.pack.name == "Bells"
    use(gm, "settings", "/packs", afresh="yes")
    assert snapshot(lamps.table).stored == before


def test_a_campaign_is_renamed(server, lamps, client):
    gm, taken = client(lamps.gm_link), server.demo("lantern", "Taken").table.campaign.name
    assert [refusal(use(gm, "settings", "/name", name=name))[1] for name in (" ", taken)] == ["name", "name"]
    use(gm, "settings", "/name", name='Søndag/"夜"')
    assert 'Søndag/"夜"' in words(client(lamps.players_link).get(""))
    assert gm.get("chronicle.md").headers["content-disposition"].endswith("''s%C3%B8ndag%2F%22%E5%A4%9C%22.md")


def test_an_archived_campaign_can_be_read_but_not_played_until_it_is_restored(lamps, client):
    gm = client(lamps.gm_link)
    use(gm, "settings", "/archive")
    assert "is archived" in refusal(post(gm, "actions/say", text="Hello"))[0]
    assert gm.get("").is_success and gm.get("export.json").is_success
    use(gm, "settings", "/archive")
    assert post(gm, "actions/say", text="Hello").is_success


def test_a_demo_is_among_the_real_campaigns_only_once_it_is_kept(server, client):
    host, before = client(server.host_link), server.campaigns.all()
    demo = start(host, "/demos", "lantern").json()["go"]
    post(host, f"{demo}actions/say", text="Keep this")
    assert server.campaigns.all() == before
    kept = use(host, f"{demo}settings", "/keep", name="Ours")
    assert table_at(server, kept).campaign.name == "Ours"
    assert "Keep this" in words(host.get(kept.json()["go"] + "log"))
    assert "real campaign already" in refusal(post(host, kept.json()["go"] + "keep", name="Again"))[0]


def test_players_come_along_when_a_demo_is_kept(server, client, visitor):
    host = client(server.host_link)
    demo = start(host, "/demos", "lantern").json()["go"]
    [link] = parsed(host.get(f"{demo}seats")).xpath("//a[contains(@href, '/join/')]/@href")
    player = visitor(link, phone=False)
    player.locator(".member button").first.click()
    player.get_by_label("Say something").fill("Half typed")
    kept = table_at(server, use(host, f"{demo}settings", "/keep", name="Kept with players"))
    post(host, f"{demo}actions/say", text="Welcome along")
    expect(player.locator("#log")).to_contain_text("Welcome along")
    expect(player.locator(".status")).to_contain_text("Kept with players")
    player.keyboard.press("Enter")
    expect(player.locator("#log")).to_contain_text("Half typed")
    assert kept.log()[-1].parts[-1].text == "Half typed"
    assert "Who will you be?" in words(client(link).get(""))


def test_a_downloads_name_cannot_be_shown_backwards(server, client):
    gm = client(server.demo("lantern", "Lamps \u202egpj.exe").gm_link)
    for name in ("export.json", "chronicle.md"):
        assert "%E2%80%AE" not in gm.get(name).headers["content-disposition"]
