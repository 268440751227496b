"""Starting a game's adventure from a channel."""


def test_a_campaign_starts_with_the_adventures_party_and_pages(campaigns, gm):
    assert "not both" in gm("/campaign start", name="Trial", game="specter", demo=True, adventure=True).said
    assert "Varre" in gm("/campaign start", name="Trial", game="specter", adventure=True).shown
    assert campaigns.open("Trial").pages.lookup("Start here")
