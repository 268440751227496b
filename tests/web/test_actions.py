"""Every action of every game is done in a real browser, on a phone, from the form that the page draws for it."""

# ruff: noqa: F811

import re
import shlex
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from elsewhen.engine.game import find_game, game_names
from elsewhen.engine.studies import Study
from elsewhen.table.actions import actions
from tests.sessions import watching
from tests.web.scripts import fix_the_dice, server  # noqa: F401

# Each line is who sits at the screen, the action, and what they fill in. ONE is the first of the party.
# An empty choice is the first that is offered, and `dice` are thrown on the real table and typed in when asked for.
ANY_TABLE = """
    GM clock hours=8
    GM end recap=Done
    GM begin
"""
EVENINGS = {
    "lantern": """
        ONE say text=Hello
        ONE whisper text=Psst
        GM disclose entry=6
        ONE roll expression=2d6+1
        GM scene name=Roof text=Wind notes=Bait
        GM note subject=Mayor text=Dead
        GM reveal what=Roof
        GM discard what=Mayor
        ONE venture dark=5
        GM narrate text=Creak
        GM set character=ONE path=oil value=1
        ONE refill
        GM venture call=yes
        ONE decline
        GM venture call=yes
        GM wave character=ONE
        GM venture call=yes
        GM withdraw
        GM retract entry=5
        GM rule ruling=flame value=8
        GM person name=Porter true_name=Nine
        GM make-up
        GM scene name=Cellar
        GM cue person=Porter scene=Cellar when=Later
        GM enter person=Porter
        GM speak person=Porter text=Evening
        GM unmask person=Porter
        GM thing name=Key
        GM give thing=Key to=ONE
        ONE put-down thing=Key
        GM steal thing=Key
        GM exit person=Nine
        GM counter name=Alarm size=4
        GM tick counter=Alarm
        GM deadline name=Dawn after="3 hours"
        GM forget what=Dawn
        GM end-scene
        GM remove character=ONE
    """,
    "shifter": """
        Pim task skill=Forgery difficulty=3
        Pim focus
        Pim link
        Pim think words=Hm
        Pim unlink
        Pim shift
        Pim lash
        GM rule ruling=deck value=running
        GM shuffle
        GM risk
        GM chart name=Mu year=-900
        GM unchart variant=Mu
        GM chart name=Hush year=1 known=no
        GM declassify subject=Hush
        GM rule ruling=entropy value=tracked
        GM entropy variant=Zama level=7
        GM destabilise variant=Nexus amount=5
        GM strengthen variant=Nexus amount=5 by=Pim
        GM travel variant=Zama traveller="Pim, Kettle"
        Pim host
        GM plunder technology=Piano
        GM home
        GM deliver technology=""
        GM debrief
        GM brief name=Cup goal=Paper
        GM award points=500 to=Pim
        Pim train skill=Artillery
        Pim train skill=Demolitions
        GM set character=Pim path=subfamilies value=Sidearms
        GM approve shifter=Pim
        GM promote shifter=Pim
        Pim rebuy
        Pim describe editing="" text=Tall
        GM price ware=Atlantis price=1
        Pim buy ware=Atlantis
        Pim keep thing=Receipt
        Pim lose thing=Receipt
        GM opponent name=Guard skills="Athletics 2"
        GM summon opponent=Guard count=2
        GM person name=Usher
        GM fight person=Usher opponent=Guard
        GM draw table=""
    """,
    "continuum": """
        Imre check trait=Patter difficulty=10
        Imre fate dice="1 6"
        Imre spell difficulty=1 effect=Disguise target=Imre helpful=yes
        GM opponent name=Bouncer attack=3 defence=2 health=90
        GM summon opponent=Bouncer
        GM duel a=Dilys b=Bouncer
        GM simulate opponents="Thug 1"
        GM strength pool=2
        GM battle fighter="Dilys, Bouncer"
        Dilys stance weapon=Bare
        GM cover target=Dilys
        GM attack who=Dilys target=Bouncer
        GM next-round
        Dilys pass
        GM end-battle
        GM hurt target=Dilys points=4
        GM heal target=Dilys points=1
        Dilys soak
        Dilys pace pace=exertion
        GM rest days=1
        Imre way way=pain focus=Tam
        Tam bind mage=Imre
        Imre sight
        Tam track
        GM impression text=Smoke target=Imre
        GM store name=Clock health=20 secret=yes
        GM unveil what=""
        GM edit-spell editing="" name=Mask
        GM upkeep spell="" health=1
        Imre release spell=""
        GM grant target=Dilys blip=Keys
        GM nasty owed=""
        GM prepare-timeline name=Spare
        GM discard-timeline prepared=Spare
        GM shift name=Armistice
        GM orient target=""
        GM awaken target=Bouncer
        GM award target=Dilys experience=90
        Dilys raise trait=""
        Dilys learn trait=Boxing
        Dilys mark combat=Boxing
        GM count target=Dilys trait=Boxing good_for=defence worth=1
        GM roll-health target=Dilys
        GM veto target=Dilys trait=Boxing instead=Darts
        GM replace-flaw target=Dilys flaw="Well, Actually" instead=Late
        Dilys arm weapon=Meter bonus=2
        Dilys disarm weapon=Meter
        Dilys wear armour=Quilt points=1
        GM draw table=""
    """,
    "specter": """
        Ilse act verb=link
        GM boosts
        GM award target=Ilse boost=1 clutch=1
        Ilse raise
        Ilse use ability="" verb=link
        Ilse blossom harm=1
        GM stardive target=Ilse
        Ilse power contract="" verb=link
        Ilse goal text=Light
        Ilse done
        GM snag target=Ilse text=Visor block=d6 secret=yes
        GM divulge which=""
        GM unsnag which=Visor
        GM hurt target=Ilse harm=1
        Ilse rest
        GM notice
        GM death target=Ilse
        GM revive target=Ilse
        Oru shadow name=Patient
        GM realise shadow=Patient
        Tamsin kindle name=Kettle
        GM opponent name=Tick block="d6, 2"
        GM summon opponent=Tick
        GM draw table=""
    """,
}


def lines(game, first="ONE"):
    for line in (ANY_TABLE + EVENINGS[game]).replace("ONE", shlex.quote(first)).splitlines():
        if line.strip():
            seat, command, *typed = shlex.split(line)
            yield seat, command, dict(each.split("=") for each in typed)


def test_no_action_is_left_out():
    """The actions that all games share need only come once."""
    played = {game: {command for _, command, _ in lines(game)} for game in game_names()}
    own = {game: {each.command() for each in find_game(game).actions} for game in played}
    assert {game: own[game] - played[game] for game in played} == {game: set() for game in played}
    assert {command for game in played for command in actions(find_game(game))} == set().union(*played.values())


def open_form(page, command):
    page.locator("[data-show=more]").click()
    button = f"[data-open$='/actions/{command}']"
    group = page.locator("#pane-more details", has=page.locator(button))
    if group.get_attribute("open") is None:
        group.locator("summary").click()
    group.locator(button).click()


def starting(label):
    return re.compile(rf"^\s*{re.escape(label)}", re.IGNORECASE)


def fill(page, name, text):
    """As a person would: choices go by the start of their labels, and what is folded away is opened first."""
    if name == "editing":
        page.get_by_text("Edit one that is there").click()
        page.locator("dialog [data-editable] button", has_text=starting(text)).first.click()
        expect(page.locator("dialog [data-editable]")).to_have_count(0)
        return
    field = page.locator(f"dialog [data-field={name}]")
    widget = field.get_attribute("class").split()[1]
    if not field.is_visible():
        page.get_by_text("More options").click()
    drawn, reloads = field.element_handle(), field.get_attribute("data-reloads") is not None
    match widget:
        case "menu":
            option = field.locator("option:not([value=''])", has_text=starting(text)).first
            field.locator("select").select_option(option.get_attribute("value"))
        case "chips" | "ticks":
            for label in text.split(", "):
                field.locator("label:has(input:not([value='']))", has_text=starting(label)).first.check()
        case "levels":
            for label, level in (each.rsplit(" ", 1) for each in text.split(", ")):
                field.locator(".level", has_text=starting(label)).first.locator("input").fill(level)
        case "switch":
            field.get_by_role("switch").set_checked(text == "yes")
        case _:
            field.get_by_role("textbox").fill(text)
    if reloads:
        drawn.wait_for_element_state("hidden")


def answer_all(gm, table, dice):
    """Give each question the next of the real dice, or else its first answer, or leave it to chance."""
    while prompts := table.view().prompts:
        question = gm.locator(f"[data-key='{prompts[0].id}-{prompts[0].turn}']")
        if "waiting" in question.get_attribute("class"):
            question.locator("summary").click()
        if dice:
            question.get_by_role("textbox").fill(dice.pop(0))
            question.get_by_role("button", name="Enter").click()
        else:
            question.locator(".answers button, [name=_by_chance]").first.click()
        expect(question).to_have_count(0)


@pytest.mark.parametrize("game", EVENINGS)
def test_every_action_is_done_on_the_page(server, visitor, monkeypatch, game):
    fix_the_dice(monkeypatch)
    served = server.demo(game)
    table, gm = served.table, visitor(served.gm_link)
    seats, first = {"GM": gm}, table.view().play[served.party[0]].name
    for seat, command, typed in lines(game, first):
        page = seats[seat] = seats.get(seat) or visitor(served.link_for(seat))
        action, [before], dice = actions(table.game)[command], table.log(most=1), typed.pop("dice", "").split()
        if calling := typed.pop("call", None):
            page.locator("[data-show=table]").click()
            page.get_by_role("button", name="Call for a roll").click()
        else:
            open_form(page, command)
        for name, text in (typed | ({"_by_hand": "yes"} if dice else {})).items():
            fill(page, name, text)
        page.locator("dialog footer button").click()
        if issubclass(action, Study):
            expect(page.locator("dialog form [data-result]")).to_contain_text("%", timeout=60_000)
            assert table.log(most=1) == [before]
            page.keyboard.press("Escape")
            continue
        expect(page.get_by_role("dialog"), command).to_be_hidden()
        answer_all(gm, table, dice)
        [entry] = table.log(after=before.id)
        assert calling or entry.action == command
        expect(gm.locator(f"#log [data-entry='{entry.id}']")).to_have_count(1)


@pytest.mark.parametrize("game", EVENINGS)
def test_a_player_gets_only_their_own_forms(server, client, game):
    served = server.demo(game, f"Forms of {game}")
    player = client(served.link_for(served.party[0]))
    for command, action in actions(served.table.game).items():
        assert player.get(f"actions/{command}").status_code == (403 if action.role == "gm" else 200)


def test_each_kind_of_field_works_in_a_browser(server, visitor):
    served = server.demo("shifter", "Every kind")
    page = visitor(served.gm_link)
    dialog = page.get_by_role("dialog")

    @contextmanager
    def form(command):
        open_form(page, command)
        dialog.locator("form.order").wait_for()
        for folded in dialog.get_by_text("More options").all():
            folded.click()
        yield
        dialog.locator("footer button").click()
        expect(dialog).to_be_hidden()

    def field(widget, name):
        return dialog.locator(f".field.{widget}[data-field={name}]")

    with form("opponent"):
        field("line", "name").get_by_role("textbox").fill("Usher")
        field("stepper", "level").get_by_role("textbox").fill("2")
        field("stepper", "level").get_by_label("More").click()
        field("chips", "speciality").get_by_label("Seer").check()
        field("levels", "skills").get_by_label("More: Athletics").click()
    with form("summon"):
        menu = field("menu", "opponent").get_by_role("combobox")
        menu.select_option(menu.get_by_text("Usher").get_attribute("value"))
    with form("whisper"):
        field("paragraphs", "text").get_by_role("textbox").fill("One\nTwo")
        for name in ("Pim", "Kettle"):
            field("ticks", "to").get_by_label(name).check()
    with form("note"):
        field("line", "subject").get_by_role("textbox").fill("Mayor")
        field("paragraphs", "text").get_by_role("textbox").fill("Alive")
        field("switch", "shared").get_by_role("switch").check()
    state, whisper = served.table.view().play.state, served.table.log()[-2]
    usher = [*state.characters.values()][-1].numbers
    assert (usher["name"], usher["level"], usher["speciality"], usher["skills"]) == (
        "Usher",
        3,
        "seer",
        {"athletics": 1},
    )
    assert (whisper.parts[-1].text, {*whisper.audience}) == ("One\nTwo", {"pim", "kettle"})
    assert watching(served.table).log()[-1].parts[0].text == "Mayor: Alive"

    served = server.demo("specter", "A list")
    page.goto(served.gm_link)
    with form("opponent"):
        field("line", "name").get_by_role("textbox").fill("Usher")
        field("list", "block").get_by_role("textbox").fill("d8")
        for _ in range(2):
            field("list", "block").get_by_role("button", name="+ d6").click()
    [usher] = served.table.view().play.state.bestiary.values()
    assert [*usher["block"]] == ["d8", "d6", "d6"]
