"""Starting a game's adventure from the host's page."""

from playwright.sync_api import expect


def test_the_host_starts_an_adventure_that_is_kept_and_reads_its_first_page(server, visitor):
    gm = visitor(server.host_link, phone=False)
    expect(gm.get_by_role("button", name="Run the adventure: Lantern")).to_have_count(0)
    gm.get_by_role("button", name="Run the adventure: Specter").click()
    gm.wait_for_url("**/gm/**")
    assert [each.name for each in server.campaigns.all()] == ["Our Specter adventure"]
    gm.get_by_role("link", name="Notebook").or_(gm.get_by_role("button", name="Notebook")).first.click()
    gm.get_by_role("link", name="Start here").first.click()
    gm.get_by_role("link", name="The ice").first.click()
    expect(gm.get_by_text("Over the rings").first).to_be_visible()
