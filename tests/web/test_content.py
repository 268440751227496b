"""The GM makes content in a form, tries it, and uses it at once."""

from playwright.sync_api import expect


def content_page(server, visitor, game, **how):
    served = server.demo(game)
    page = visitor(served.gm_link, **how)
    page.get_by_role("button", name="More", exact=True).click()
    page.get_by_role("link", name="Content").click()
    return served, page


def test_a_contract_is_made_on_a_phone_and_said_in_words(server, visitor, check_axe):
    served, page = content_page(server, visitor, "specter")
    page.get_by_role("link", name="New contract").tap()
    page.get_by_label("Name", exact=True).fill("Ember <Core>")
    page.get_by_label("Hestian").tap()
    ability, power = (
        page.locator("details.card", has=page.get_by_role("heading", name=n)) for n in ("Ability", "Power")
    )
    ability.get_by_text("What it grants").tap()
    ability.get_by_role("button", name="More: Gold").tap()
    ability.get_by_label("FORM").tap()
    expect(page.locator(".trial")).to_contain_text("its power grants nothing")
    power.get_by_text("What it grants").tap()
    power.get_by_label("Drain removed", exact=True).fill("2")
    expect(page.locator(".trial p")).to_have_text(["Ability: g1 on FORM.", "Power: remove 2 Drain."])
    check_axe(page)
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_role("link", name="Ember <Core> yours")).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save yours as a pack").tap()
    contracts = served.table.game.packed({"ours": saved.value.path().read_text("utf-8")}).contracts
    assert contracts["ember-<core>"].words == "g1 on FORM"


def test_a_weapon_is_changed_with_its_odds_in_sight_and_put_back(server, visitor):
    served, page = content_page(server, visitor, "continuum", phone=False)
    weapons, was = page.get_by_role("region", name="Weapons"), served.table.view().play.pack.weapons["sword"].bonus
    weapons.get_by_text("from the packs").click()
    weapons.locator("a", has=page.get_by_text("Sword", exact=True)).click()
    page.get_by_label("Damage bonus", exact=True).fill("9")
    expect(page.locator(".trial")).to_contain_text("Rated +9")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Sword changed").click()
    assert served.table.view().play.pack.weapons["sword"].bonus == 9
    page.get_by_role("button", name="Go back to the pack's version").click()
    expect(page.get_by_role("heading", name="Content")).to_be_visible()
    assert served.table.view().play.pack.weapons["sword"].bonus == was


def test_the_example_game_gets_tables_with_a_refusal_beside_the_field(server, visitor):
    _, page = content_page(server, visitor, "lantern")
    page.get_by_role("link", name="New table").tap()
    page.get_by_label("Name", exact=True).fill("Weather")
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("[data-field=rows] .refusal")).to_have_text("Rows is missing.")
    page.get_by_label("Rows").fill("Fog\nFog")
    page.get_by_role("button", name="Draw again").tap()
    expect(page.locator(".trial")).to_contain_text("of 2: Fog")


def test_players_get_none_of_the_content_pages(server, client):
    served = server.demo("specter")
    player = client(served.link_for(served.party[0]))
    assert {player.get(path).status_code for path in ("content", "content.toml", "content/opponents")} == {403}
    assert {player.post(f"content/tables{end}").status_code for end in ("", "/try", "/remove", "/restore")} == {403}
