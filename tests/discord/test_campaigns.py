"""Who may bind a channel, and how characters come and go."""

import json

import discord

from elsewhen.table import ActionRequest, link_path
from tests.discord.conftest import SITE, lamplighter, link_of


def test_one_server_can_neither_see_nor_bind_the_campaigns_of_another(table, gm, ann):
    abroad, upstairs = gm.elsewhere(server=2, channel=20), gm.elsewhere(channel=11)
    assert abroad.suggestions("/campaign resume", "name") == {}
    for name in ("Dusk", table.campaign.id):
        assert "none to choose from" in abroad("/campaign resume", name=name).said
    assert abroad("/campaign bind", link=link_of(gm)).said == abroad("/campaign bind", link="nonsense").said
    assert "has none" in abroad("/party").said
    assert "now plays **Dusk**" in abroad("/campaign start", name="Dusk", game="shifter").shown
    assert "none to choose from" in ann.elsewhere(channel=11)("/campaign resume", name="Dusk").said
    assert upstairs.suggestions("/campaign resume", "name") == {"Dusk": table.campaign.id}
    upstairs("/campaign resume", name="dusk")
    assert "Wren" in ann.elsewhere(channel=11)("/sheet").said
    assert "has none" in ann("/sheet").said


def test_a_campaign_of_the_hosts_is_bound_by_proof_and_never_by_name(service, campaigns, cli, gm):
    table = campaigns.create("Home", "lantern")
    table.act(ActionRequest("say", {"text": "Before"}))
    for wrong in ("Home", table.campaign.id, table.people.invitation(), campaigns.host_key()):
        assert "opens no campaign" in gm("/campaign bind", link=wrong).said
    assert "none to choose from" in gm("/campaign resume", name="Home").said
    assert "now plays **Home**" in gm("/campaign bind", link=cli("discord code -c Home")["code"]).shown
    link = SITE + link_path(table.people.link())
    assert "You are the GM" in service.person(9)("/campaign bind", link=link).said
    assert not any("Before" in message.text or link in message.text for message in service.channel())


def test_only_the_gm_or_a_moderator_unbinds_and_nobody_takes_a_bound_channel(table, gm, ann):
    assert "plays Dusk already" in ann("/campaign start", name="Mine", game="lantern").said
    assert "Only the GM" in ann("/campaign unbind").said
    moderator = ann.elsewhere(permissions=discord.Permissions(manage_channels=True).value)
    assert "no longer plays" in moderator("/campaign unbind").shown
    assert "cannot post here" in gm.elsewhere(bot_permissions=0)("/campaign resume", name="Dusk").said


def test_a_sheet_that_breaks_the_rules_needs_the_gm(service, table, gm, ann):
    cy, broken = service.person(4), lamplighter("Moth", oil=9)
    assert "Oil is 9" in cy("/character upload", sheet=broken).said
    assert "Only the GM" in cy("/character upload", sheet=broken, accept=True).said
    assert "not a character sheet" in cy("/character upload", sheet=("list.txt", b"eggs\nmilk")).said
    assert "too large" in cy("/character upload", sheet=("huge.txt", bytes(6 * 2**20))).said
    assert [sheet["name"] for sheet in table.view().sheets()] == ["Wren", "Tallow"]
    assert "Moth joins the party" in gm("/character upload", sheet=broken, accept=True).shown
    assert r"\*Ash\* joins the party" in cy("/character random", name="*Ash*").shown


def test_sheets_and_the_campaign_can_be_taken_away(table, gm, ann):
    [sheet] = ann("/character download", format="txt").private
    assert b"Wren" in sheet.body["files"]["wren.txt"]
    assert "Only the GM" in ann("/campaign export").said
    [export] = gm("/campaign export").private
    assert json.loads(export.body["files"]["campaign.json"])["name"] == "Dusk"
