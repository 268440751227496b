"""The demo at a table with real seats: who is asked, what a player may know, and a whole evening."""

import msgspec
import pytest
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from elsewhen.campaign.records import GM
from elsewhen.chance.live import Script
from elsewhen.engine import Button, Picture, Refusal
from elsewhen.games.continuum import GAME
from elsewhen.report import Verdict
from elsewhen.table import ActionRequest
from tests.games.continuum.playing import DILYS, IMRE, TAM, items, panels
from tests.sessions import playing


def order(action, who=None, dice=None, answers=None, *, hidden=False, **values):
    return ActionRequest(action, values, who, Script.parse(dice, answers=answers), hidden=hidden)


def hidden_difficulty(difficulty):
    return [order("check", "Imre", "4,4,4,4", hidden=True, trait="Patter", difficulty=difficulty)]


def stranger(**numbers):
    return [order("opponent", name="Stranger", **numbers), order("summon", opponent="Stranger")]


def fought(health):
    return [
        *stranger(health=health, weapon=f"Knife {health}"),
        order("battle", dice="3,3,3,2,2", fighter=["Imre", "Stranger"]),
        order("attack", "Imre", "5,5,2,2", target="Stranger"),
        order("stance", "Stranger", weapon="bare-hands" if health > 20 else f"Knife {health}"),
        order("attack", "Stranger", "2,2,5,5,5", target="Imre"),
        order("rest", hours=1),
    ]


def drawn_on(archetype):
    return [
        *stranger(archetype=archetype, health=len(archetype)),
        order("spell", "Imre", difficulty=5, payer="Stranger"),
    ]


def kept_up(upkeep):
    return [
        *stranger(magic=1),
        order("spell", "Stranger", "3", difficulty=1, target="Stranger", effect="Disguise"),
        order("upkeep", spell="Disguise", health=upkeep, side_effect=upkeep),
        order("rest", days=3),
        order("end"),
        order("begin"),
    ]


def known_to_imre(campaigns, name, orders):
    table = campaigns.start_demo(GAME, name)
    for at, each in enumerate(orders):
        table.act(msgspec.structs.replace(each, id=str(at)))
    seat = playing(table, IMRE)
    return msgspec.json.encode([seat.view().play.state, seat.log()[1:], repr(panels(seat))])


@pytest.mark.parametrize(
    ("secret", "one", "other"),
    [
        (hidden_difficulty, 5, 50),
        (fought, 12, 40),
        (drawn_on, "mage", "focus"),
        (drawn_on, "focus", "refuge"),
        (kept_up, 1, 9),
    ],
)
def test_a_secret_leaves_no_trace_on_a_players_side(campaigns, secret, one, other):
    assert known_to_imre(campaigns, "One", secret(one)) == known_to_imre(campaigns, "Other", secret(other))


def test_a_player_sees_the_damage_and_the_fall_but_no_odds_against_a_veiled_foe(table):
    table.act(order("reveal", what="The towpath"))
    table.act(ActionRequest("battle", script=Script(seed=1)))
    seat = playing(table, DILYS)
    assert seat.odds(order("attack", target="Proofreader 1")) is None
    table.act(order("attack", "Dilys", "5,5,5,5,2,2,2", target="Proofreader 1"))
    seen = [str(part) for part in seat.log()[-1].parts]
    assert seen[2:4] == ["20 against 6. Hit, for 16 Hard.", "Proofreader 1 is dead."]
    assert [b.label for b in items(seat, Button) if b.label.startswith("Attack")] == ["Attack Proofreader 2"]
    assert "dead)" in items(seat, Picture)[0].text


@pytest.mark.parametrize(
    ("asking", "owner"),
    [
        (ActionRequest("spell", {"difficulty": 5, "payer": "Dilys"}, wait=True), "dilys-pym"),
        (ActionRequest("spell", {"difficulty": 30, "payer": "Tam"}, wait=True), "tam-okonkwo"),
        (
            ActionRequest("way", {"way": "pain", "focus": "Tam"}, script=Script(answers=("yes",)), wait=True),
            "tam-okonkwo",
        ),
        (ActionRequest("learn", {"trait": "Flight", "kind": "exceptional"}, wait=True), GM),
    ],
)
def test_consent_is_asked_of_whoever_can_give_it(table, asking, owner):
    table.act(order("award", experience=3))
    assert playing(table, IMRE).act(asking).owner == owner


def test_a_player_cannot_spend_health_or_wield_a_weapon_that_they_lack(table):
    with pytest.raises(Refusal, match="12 Health to give"):
        playing(table, IMRE).act(order("spell", difficulty=50))
    with pytest.raises(Refusal, match="Bare hands"):
        playing(table, IMRE).act(order("attack", target="Tam", weapon="chainsaw"))


def test_a_trait_shows_its_chances_before_any_difficulty_is_named(table):
    # Two dice: 6 throws in 36 fall short of 5.
    button = next(button for button in items(playing(table, IMRE), Button) if button.label == "Forbidden Reading")
    assert button.text.startswith("Average 83% · Difficult ")


def test_a_mage_can_aim_a_spell_from_the_sheet_and_their_focus_pays(table):
    table.act(order("reveal", what="The towpath"))
    button = next(button for button in items(playing(table, IMRE), Button) if button.label == "Spell at Proofreader 2")
    told = table.act(order("spell", "Imre", "2,2,2,2,2,3", **button.values))
    assert "Tam Okonkwo: Magic 0 → 5 of 30." in map(str, told.parts)
    assert "strikes for 7 Magic" in repr(told.parts)


def test_a_foes_hit_is_bad_news(table):
    table.act(order("reveal", what="The towpath"))
    told = table.act(order("attack", "Proofreader 1", "5,5,5,2,2,2,2", target="Tam"))
    assert [part.tone for part in told.parts if isinstance(part, Verdict)] == ["bad"]


def test_the_pictures_draw_and_keep_names_as_text(table):
    table.act(order("shift", name="<b>Bold</b>"))
    table.act(order("grant", target="Tam", blip="<i>Rain</i>"))
    table.act(order("reveal", what="The towpath"))
    table.act(ActionRequest("battle", script=Script(seed=1)))
    jinja = Environment(loader=FileSystemLoader(GAME.folder / "pictures"), autoescape=True, undefined=StrictUndefined)
    battle, timelines = (jinja.get_template(p.template).render(p.context) for p in items(playing(table, TAM), Picture))
    assert (battle.count("<li"), battle.count("Health left"), battle.count("acts now")) == (6, 4, 1)
    assert "&lt;b&gt;Bold" in timelines
    assert "&lt;i&gt;Rain" in timelines


def test_a_pack_is_told_of_each_fault():
    broken = """game = "continuum"
    traits.knitting = { name = "Knitting", kind = "bland", roles = ["attack"], weapon = "needles" }
    opponents.ghost = { name = "Ghost", health = 0 }"""
    with pytest.raises(Refusal, match=r"(?s)'needles'.*is bland.*health = 0"):
        GAME.content({"mine.toml": broken})


EVENING = [
    ("new Lost --game continuum --demo", "Lost"),
    ("show", "The one with the canals"),
    ("continuum check --difficulty difficult --hidden --call --who Tam", "calls on Tam"),
    ("continuum check --who Tam --trait 'Nose for Power' --dice 3,3,3,2", "11 against Difficult (10). Success."),
    ("reveal 'The towpath'", "Enter Proofreader 1 and Proofreader 2"),
    ("continuum simulate", "fights of 4 against 2"),
    ("continuum battle --seed 1", "Round 1"),
    ("continuum attack --who 'Proofreader 1' --target Imre --dice 5,5,5,1,1,2", "Imre Voss is dead"),
    ("continuum soak --who Imre --points 2", "Hard 12 → 10"),
    ("continuum way pain --who Imre --focus Tam --choose yes", "15 free Health"),
    ("continuum spell --who Imre --target 'Proofreader 1' --payer Tam --difficulty 10 --dice 2,2,2,2,2,4", "is dead"),
    ("undo", "Undid"),
    ("continuum attack --who Tam --target 'Proofreader 1' --dice 5,5,5,5,2,2,2", "14 Hard"),
    ("continuum fate --who Dilys --blip 'A barge goes by' --dice 1,1", "nasty"),
    ("continuum end-battle", "Proofreader 1 (dead)"),
    ("continuum rest --days 1", "Imre Voss: Hard 10 → 8"),
    ("continuum shift --name 'Trams again'", "Will know the new history by day 9: Dilys Pym"),
    ("continuum award --reason 'finishing the plot' --experience 2", "3 → 5"),
    ("end", "5 → 6, for turning up"),
    ("continuum learn --who Tam --trait Bargework", "Experience 6 → 0"),
    ("begin", "nasty is owed to Dilys Pym"),
]


def test_an_evening_runs_through_real_commands(cli):
    for line, words in EVENING:
        assert words in cli.text(line), line
