"""Improvising takes few taps from the main screen. Putting the cursor in a box counts as one."""

import pytest
from playwright.sync_api import expect

from elsewhen.table import ActionRequest


class Finger:
    """Taps and types on a page, and counts the taps that the page itself saw."""

    def __init__(self, page):
        self.page = page
        page.evaluate("() => { window.taps = 0; addEventListener('pointerdown', () => window.taps++, true); }")

    def tap(self, name):
        self.page.get_by_role("button", name=name).click()

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).click()
        self.page.keyboard.type(text)

    @property
    def taps(self):
        return self.page.evaluate("window.taps")


@pytest.fixture
def hotel(server):
    return server.demo("shifter")


def do(served, action, **values):
    return served.table.act(ActionRequest(action, values))


def test_a_person_is_made_up_and_brought_on_in_two_taps(hotel, visitor, check_axe):
    gm, pim = Finger(visitor(hotel.gm_link)), visitor(hotel.link_for("pim"))
    gm.tap("Make up a person")
    name = gm.page.locator(".wings b").inner_text()
    assert name not in pim.content()
    gm.tap(f"Bring on: {name}")
    expect(pim.locator(".company")).to_have_text(name)
    assert gm.taps == 2
    check_axe(gm.page)


def test_the_gm_speaks_as_someone_in_two_taps(hotel, visitor):
    do(hotel, "enter", person="Sabine")
    gm, pim = Finger(visitor(hotel.gm_link)), visitor(hotel.link_for("pim"))
    gm.type("Speak as The assistant", "The doctor is <b>out</b>.")
    gm.tap("Speak: The assistant")
    expect(pim.locator("#log .entry").first).to_contain_text("The doctor is <b>out</b>.")
    expect(pim.locator("#log .teller").first).to_contain_text("The assistant")
    assert (gm.taps, "Sabine" in pim.content()) == (2, False)


def test_the_gm_speaks_as_an_opponent_in_two_taps(hotel, visitor):
    gm = Finger(visitor(hotel.gm_link, phone=False))
    gm.type("Speak as Inspector", "Papers.")
    gm.tap("As Inspector")
    expect(gm.page.locator("#log .teller").first).to_contain_text("Inspector")
    assert gm.taps == 2


def test_a_thing_is_given_in_two_taps_and_is_then_the_players_to_edit_and_pass_on(hotel, visitor):
    gm, pim = Finger(visitor(hotel.gm_link)), Finger(visitor(hotel.link_for("pim")))
    gm.type("Give a thing", "A pass key\n")
    gm.tap("To Pim")
    expect(pim.page.locator("[data-key=carried]")).to_contain_text("A pass key")
    assert gm.taps == 2
    pim.tap("Dismiss")
    pim.tap("Edit: A pass key")
    pim.page.locator("dialog textarea").fill("Opens the third floor.")
    pim.page.locator("dialog footer .primary").tap()
    expect(pim.page.locator("[data-key=carried]")).to_contain_text("Opens the third floor.")
    pim.tap("Give: A pass key")
    pim.page.locator("dialog label", has_text="Kettle").tap()
    pim.page.locator("dialog footer .primary").tap()
    expect(gm.page.locator("#log .entry").first).to_contain_text("Pim gives Kettle: A pass key.")


def test_a_counter_that_falls_due_tells_the_gm_what_happens(hotel, visitor):
    do(hotel, "counter", name="Suspicion", size=1, then="The police come.")
    gm, pim = Finger(visitor(hotel.gm_link, phone=False)), visitor(hotel.link_for("pim"))
    gm.tap("Tick: Suspicion")
    expect(gm.page.locator(".counter.due")).to_contain_text("The police come.")
    do(hotel, "clock", minutes=30)
    expect(pim.locator(".counter")).to_have_text("The pact must be signed Due in 2 hours 30 minutes")
