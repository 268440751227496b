"""A shift on Discord, where Ann's character is awakened and Bob's is not."""

import pytest

STREET = "It rains.\n\n> [!timeline] The world as it was\n> Trams pass.\n\n> [!timeline] Canals\n> Barges pass.\n"


@pytest.fixture
def city(campaigns, gm, ann, bob):
    gm("/campaign start", name="City", game="continuum")
    for person, name, archetype in ((ann, "Imre", "Mage"), (bob, "Tam", "Refuge")):
        sheet = f"PC Name: {name}\nArchetype: {archetype}\nTraits:\nHardy (2)\nHealth: 12\n"
        person("/character upload", sheet=(f"{name}.txt", sheet.encode()))
    return campaigns.open("City")


def test_each_player_reads_their_own_world_and_the_channel_hears_of_no_shift(service, city, gm, ann, bob):
    city.pages.share(city.pages.create("Street", STREET).id)
    gm("/continuum-gm shift", name="Canals")
    awake, asleep = (person("/page", title="Street").said for person in (ann, bob))
    assert "The timeline shifts" in awake and "Trams pass" in awake.partition("⟦memory:")[2] and "Barges" not in awake
    assert "Barges pass" in asleep and not any(word in asleep for word in ("Trams", "Canals", "shifts"))
    assert not any(b"Canals" in body for body in service.stand_in.broadcast)


def test_the_sight_is_asked_and_answered_off_the_channel(service, city, gm, ann, bob):
    ann("/continuum sight", at="The keeper")
    gm("/continuum-gm-2 impression", text="Two shadows", target="Imre")
    assert "Two shadows" in ann("/waiting").said and "shadows" not in bob("/waiting").said
    assert not any(b"keeper" in body or b"shadows" in body for body in service.stand_in.broadcast)
