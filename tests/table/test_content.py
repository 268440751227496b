"""The GM's own content: it is used at once, kept apart from the packs, undone, refused and saved."""

import json
from typing import Annotated, Literal

import msgspec
import pytest

from elsewhen import engine
from elsewhen.chance.live import Script
from elsewhen.engine import packs
from elsewhen.engine.content_fields import content_part
from elsewhen.engine.game import find_game
from elsewhen.refusal import Forbidden, Refusal
from elsewhen.table import ActionRequest, ContentDraft, report_text
from tests.sessions import playing

GAMES = ["continuum", "shifter", "specter"]
WHIP = 'game = "continuum"\n[weapons.whip]\nname = "Whip"\nbonus = 4\n'
CONTRACT = {
    "name": "Ember Core",
    "heritage": "hestian",
    "ability.grant.gold": "2",
    "ability.verbs": ["form"],
    "power.cost.drain": "1",
    "power.grant.clutch": "1",
    "power.until": "rest",
}


@pytest.fixture
def demo(campaigns):
    return lambda game: campaigns.start_demo(find_game(game))


def make(gm, section, editing=None, **values):
    return gm.content.save(ContentDraft(section, editing, values))


def pack(gm):
    return gm.view().play.pack


def test_a_new_table_can_be_drawn_from_at_once_and_its_making_is_for_the_gm_alone(gm, wren):
    before = wren.log()
    make(gm, "tables", name="Weather", rows="Fog\r\n\r\nRain, and more rain\r\n")
    assert wren.log() == before
    drawn = wren.act(ActionRequest("draw", {"table": "weather"}, script=Script.parse("2")))
    assert report_text(drawn.parts).endswith("Rain, and more rain")


def test_a_player_can_neither_see_nor_change_the_content(wren):
    for deed in (wren.content.sections, wren.content.as_pack, lambda: make(wren, "tables", name="A", rows="B")):
        with pytest.raises(Forbidden):
            deed()


@pytest.mark.parametrize("game", GAMES)
def test_every_starter_thing_comes_back_unchanged_from_its_form(game):
    game = find_game(game)
    play = game.play(game.new_state())
    for section, kind in packs.sections(game.pack).items():
        for key, thing in game.content()[section].items():
            part = content_part(kind, thing)
            typed = {each.name: f"{each.write(each.default, play)} " for each in part.every_parameter()}
            assert part.fixed == []
            assert msgspec.convert(part.read(typed, play), kind) == getattr(play.pack, section)[key]


def test_edits_survive_a_change_of_packs(demo):
    gm = demo("continuum")
    gm.use_packs({"whip.toml": WHIP})
    make(gm, "weapons", "Whip", bonus="5")
    make(gm, "weapons", name="Boat hook", bonus="2")
    gm.content.remove("weapons", "Chainsaw")
    for change in ({"whip.toml": WHIP}, {}):
        gm.use_packs(change, afresh=True)
        weapons = pack(gm).weapons
        assert (weapons["whip"].bonus, weapons["boat-hook"].bonus, "chainsaw" in weapons) == (5, 2, False)
    gm.content.restore("weapons", "Chainsaw")
    assert "chainsaw" in pack(gm).weapons


def test_each_edit_is_undone_by_itself_even_after_an_export_with_sorted_keys(gm, campaigns):
    first = make(gm, "tables", name="Weather", rows="Fog")
    make(gm, "tables", name="Rumours", rows="The mayor lives")
    copy = campaigns.import_(json.dumps(json.loads(gm.export()), sort_keys=True).encode(), "Copy")
    copy.undo(first.id)
    assert [*pack(copy).tables] == ["rumours"]
    copy.redo(first.id)
    assert pack(copy).tables["weather"].rows == ("Fog",)


def test_a_save_that_is_sent_again_is_done_once(gm):
    draft = ContentDraft("tables", None, {"name": "Weather", "rows": "Fog"})
    assert gm.content.save(draft, "once").id == gm.content.save(draft, "once").id
    with pytest.raises(Refusal, match="in use"):
        gm.content.save(draft)


def test_content_that_a_sheet_uses_can_be_neither_removed_nor_undone(demo):
    gm = demo("specter")
    made = make(gm, "upgrades", name="Long arms", **{"effect.grant.gold": "1"})
    gm.act(ActionRequest("set", {"character": "Ilse", "path": "upgrades", "value": "Long arms"}))
    with pytest.raises(Refusal, match="Ilse Parallax uses Long arms"):
        gm.content.remove("upgrades", "Long arms")
    with pytest.raises(Refusal, match="Ilse Parallax uses Long arms"):
        gm.undo(made.id)


def test_content_under_which_a_sheet_breaks_a_rule_is_refused_by_that_sheets_name(demo):
    gm = demo("specter")
    human = next(iter(gm.view().play.party.values()))
    dearer = ContentDraft("qualities", human.qualities[0], {"points": "5"})
    for deed in (gm.content.try_out, gm.content.save):
        with pytest.raises(Refusal, match=f"break {human.name}'s sheet"):
            deed(dearer)


def test_a_pack_cannot_go_while_an_edit_hangs_from_it(demo):
    gm = demo("continuum")
    gm.use_packs({"whip.toml": WHIP})
    make(gm, "traits", name="Lion tamer", weapon="Whip")
    with pytest.raises(Refusal, match="lion-tamer"):
        gm.use_packs({}, afresh=True)
    assert gm.game.packed({"ours": gm.content.as_pack().decode()}).weapons["whip"].bonus == 4


def test_a_saved_pack_gives_the_campaigns_content(demo):
    gm = demo("specter")
    make(gm, "contracts", **CONTRACT)
    make(gm, "opponents", name='The "Maw"', text="Ünder\\the deck", block="d6, d8")
    gm.act(ActionRequest("opponent", {"name": "Hull tick 2", "dots": "1"}))
    gm.content.remove("tables", "alarms")
    saved = gm.game.packed({"ours": gm.content.as_pack().decode()})
    assert saved.contracts == pack(gm).contracts | {
        "ember-core": msgspec.structs.replace(pack(gm).contracts["ember-core"], source=gm.campaign.name)
    }
    assert (saved.opponents['the-"maw"'].block, saved.opponents["hull-tick-2"].dots) == (("d6", "d8"), 1)
    assert "alarms" not in saved.tables


def test_a_saved_pack_can_empty_a_value_of_the_starter_pack(demo):
    gm = demo("shifter")
    key = next(key for key, each in pack(gm).skills.items() if each.samples)
    make(gm, "skills", key, samples="")
    contract = demo("specter")
    key_of_core = next(key for key, each in pack(contract).contracts.items() if each.vessel)
    make(contract, "contracts", key_of_core, vessel="", **{"ability.cost.points": "0", "power.cost.points": "0"})
    assert gm.game.packed({"ours": gm.content.as_pack().decode()}).skills[key].samples == {}
    assert contract.game.packed({"ours": contract.content.as_pack().decode()}).contracts[key_of_core].vessel is None


def test_a_new_skill_and_a_new_opponent_are_used_at_once(demo):
    gm = demo("shifter")
    make(gm, "skills", name="Falconry", cost="2", parent="KNOW")
    make(gm, "opponents", name="Falconer", skills={"falconry": "3"})
    gm.act(ActionRequest("summon", {"opponent": "Falconer"}))
    assert playing(gm, "Pim").act(ActionRequest("task", {"skill": "Falconry"})).heading == "Falconry Task"


def test_a_contract_is_tried_in_words_and_nothing_is_stored(demo):
    gm = demo("specter")
    before = gm.export()
    assert gm.content.try_out(ContentDraft("contracts", None, CONTRACT)).lines == [
        "Ability: g2 on FORM.",
        "Power: 1 Drain: Clutch on any verb until Rest.",
    ]
    assert json.loads(gm.export())["packs"] == json.loads(before)["packs"]


def test_an_opponent_is_tried_by_the_odds_of_the_real_roll(campaigns):
    """A d6 less a flat 2 exceeds 3 only on a 6."""
    gm = campaigns.create("Void", "specter")
    found = gm.content.try_out(ContentDraft("opponents", None, {"name": "Door", "block": "2"}))
    assert found.table[1] == ("A plain d6", *[pytest.approx(1 / 6)] * 3)


@pytest.mark.parametrize("game", GAMES)
def test_everything_in_the_starter_pack_can_be_tried(demo, game):
    gm = demo(game)
    for section in gm.content.sections():
        found = gm.content.try_out(ContentDraft(section.name, section.items[-1].id, {}))
        assert found.lines or found.table


@pytest.mark.parametrize(
    ("section", "values", "says", "field"),
    [
        ("tables", {"name": "Weather"}, "Rows is missing", "rows"),
        ("tables", {"name": " ", "rows": "Fog"}, "Name is missing", "name"),
        ("tables", {"name": "Weather", "row": "Fog"}, "did you mean rows", None),
        ("tables", {"name": "Weather", "rows": "Fog\n" * 1001}, "1,000 at most", "rows"),
        ("contracts", CONTRACT | {"power.cost.drain": "11"}, "from 0 to 10", "power.cost.drain"),
        ("contracts", CONTRACT | {"power.cost.points": "1"}, "^Ember Core: its power costs points", None),
        ("spells", {}, "no kind of content", None),
    ],
)
def test_a_faulty_thing_is_refused_beside_its_field(campaigns, section, values, says, field):
    with pytest.raises(Refusal, match=says) as refused:
        make(campaigns.create("Void", "specter"), section, **values)
    assert refused.value.field == field


class Ingredient(engine.Record):
    herb: str
    grams: float = 1


class Potion(engine.Content):
    colour: Literal["red", "deep-blue"] = "red"
    strength: Annotated[int, msgspec.Meta(ge=1, le=3, title="Potency")] = 1
    ingredients: list[Ingredient] = []
    antidote: Ingredient | None = None
    grid: list[list[int]] = []


def test_a_plug_ins_lists_of_records_are_added_to_and_taken_from():
    part = content_part(Potion, {"name": "Tonic", "ingredients": [{"herb": "Rue"}, {"herb": "Sage"}], "grid": [[1]]})
    typed = {
        "colour": "Deep blue",
        "ingredients.1.remove-this": "yes",
        "ingredients.3.herb": "Mint",
        "ingredients.3.grams": "2.5",
        "antidote.herb": "",
        "antidote.grams": "1",
    }
    assert msgspec.convert(part.read(typed, None), Potion) == Potion(
        name="Tonic",
        colour="deep-blue",
        ingredients=[Ingredient(herb="Sage"), Ingredient(herb="Mint", grams=2.5)],
        grid=[[1]],
    )
    assert (part.fields["strength"].parameter.label, part.fixed) == ("Potency", ["Grid"])
