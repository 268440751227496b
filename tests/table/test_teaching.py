"""Terms, the welcome and the reasons for a chance, in every game."""

import re
from random import Random

import pytest

from elsewhen.table import (
    ActionRequest,
    Builder,
    Refusal,
    Script,
    action_form,
    explain,
    find_game,
    first_roll_steps,
    sketches,
    spellings,
    welcome,
)
from tests.sessions import playing

GAMES = ["continuum", "shifter", "specter"]
# The words that each game's own text gives a meaning to.
TERMS = {
    "continuum": "trait, Difficulty, Average, Insane, botch, stunt, flaw, archetype, Awakened, Focus, Mage, Other, "
    "Refuge, Servant, Resistance, Health, Heal Rate, Fate, blip, initiative, attack, defence, margin, armour, cover, "
    "Soft, Hard, Magic damage, soak, spell, illusion, Sight, Way of Pain, pact, Wishcraft, experience, timeline, bland",
    "shifter": "Task, level, Difficulty, Near Impossible, Grand Master, Speciality, Gaunt, Seer, Psyker, Teknic, "
    "Shifting, COMBAT, KNOW, PSI, TECH, Stability, deleted, Rank, Neo, Privilege, variant, Matrix, Nexus, Grey Epoch, "
    "natural, deviant, entropy, host body, telepathic link, Focusing, Lashing, Splicing, Telepathy, Wildfire, "
    "mission, debriefing",
    "specter": "Arrow, Effort, Block, Threshold, Getting By, Difficulty, COAX, DETECT, FIGHT, MOVE, PROWL, SHOOT, RUN, "
    "LINK, DEBUG, FORM, Means, Solid, Risky, Futile, Boost, Clutch, Exploit, Advance, Exceed, Gold, Foul, Disaster, "
    "Snag, Successive Action, Heritage, Hyperion, Asterian, Hestian, talent, Contract, Power, Quality, Upgrade, Core, "
    "Cell, Sink, Harm, Drain, Bottom Out, Rest, Blossom, Stardive, Spark, Specter, Reactor, Detailer, context",
    "lantern": "Light, Dark, Nerve, Oil",
}
NOT_TERMS = {"Elsewhen", "Earth", "Academy", "Transit", "Other", "Ant", "Crystal", "Spirit", "Unknown"}


def first_player(gm):
    return playing(gm, next(iter(gm.view().play.party)))


def reasons_of(session, action, **values):
    return {reason.label: reason for reason in session.reasons(ActionRequest(action, values))}


@pytest.mark.parametrize("game", TERMS)
def test_every_term_has_an_explanation_for_a_player_and_for_the_gm(campaigns, game):
    gm = campaigns.start_demo(find_game(game))
    for play in (first_player(gm).view().play, gm.view().play):
        for term in {*TERMS[game].split(", "), *spellings(play).values()}:
            told = explain(play, term)
            assert len(" ".join((told.meaning, *told.figures))) > 20, term


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_capitalise_no_word_that_they_do_not_explain(campaigns, game):
    play = first_player(campaigns.start_demo(find_game(game))).view().play
    known = {word for spelling in spellings(play) for word in spelling.split()} | NOT_TERMS
    texts = (text for each in play.game.reference() for text in (each.text, each.reading, *each.terms.values()))
    used = {word for text in texts for word in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", text)}
    assert {word for word in used if known.isdisjoint({word, word[:-1], word[:-2]})} == set()


@pytest.mark.parametrize("game", GAMES)
def test_the_guide_and_the_figures_name_only_what_the_game_has(campaigns, game):
    play = first_player(campaigns.start_demo(find_game(game))).view().play
    steps = {f"{each.command()}.{name}" for each in play.game.actions for name in each.parameters()}
    assert {step for step in first_roll_steps(play.game) if "." in step} <= steps
    labels = {fact.label for fact in play.game.figures(play)}
    assert {label for label in labels if spellings(play)[label] != label} == set()


def test_a_term_from_another_sheet_is_explained_for_whoever_has_it(campaigns):
    dilys = first_player(campaigns.start_demo(find_game("continuum"))).view().play
    told = explain(dilys, "Patter")
    assert told.whose == "Imre Voss"
    assert "4d6" in told.figures[0]
    assert explain(dilys, "Resistance").figures == ("You roll 2d6.",)


def test_a_game_with_no_code_for_it_gives_the_numbers_at_the_top_of_its_sheet(wren):
    oil = wren.view().play.actor.oil
    assert explain(wren.view().play, "Oil").figures == (f"Oil {oil}/3",)
    with pytest.raises(Refusal, match="no term 'Wax'"):
        explain(wren.view().play, "Wax")


@pytest.mark.parametrize("game", GAMES)
def test_every_ready_or_rolled_character_is_told_who_they_are_and_what_they_want(campaigns, game):
    game = find_game(game)
    for gm in (campaigns.start_demo(game), campaigns.start_adventure(game)):
        gm.add(Builder(game, game.starter, game.rulings(), {}).finish(Random(1)))
        for who in gm.view().play.party:
            told = welcome(playing(gm, who))
            assert all(part.endswith((".", "!", "?", "”")) for part in (told.who, told.wants)), told


def test_a_welcome_tells_nothing_of_a_hidden_scene(campaigns):
    gm = campaigns.start_demo(find_game("continuum"))
    assert "Fog on black water" not in str(welcome(first_player(gm)))
    gm.act(ActionRequest("reveal", {"what": "The towpath"}))
    told = welcome(first_player(gm))
    assert "Fog on black water" in told.where
    assert "claim ticket" not in str(told)


def test_each_reason_is_the_chance_with_one_thing_changed(campaigns):
    gm = campaigns.start_demo(find_game("specter"))
    found = reasons_of(gm, "act", die="d8", difficulty="5", block="2")
    # A d8 less 2 exceeds 5 on an 8 alone.
    assert {label: (reason.heading, reason.chance) for label, reason in found.items() if "Clutch" not in label} == {
        "A d8": ("What helps", 0),
        "Difficulty 5": ("What hinders", 3 / 8),
        "Block 2": ("What hinders", 3 / 8),
        "One more Boost on the die (d10)": ("What if", 3 / 10),
        "One more Boost on the Block (leaving none)": ("What if", 3 / 8),
    }


def test_a_block_that_raises_the_chance_through_fouls_is_listed_as_helping(campaigns):
    gm = campaigns.create("Fouls", "specter")
    # Against Harm 4 a d6 never Gets By. With 4 more Block every face is a Foul, and half of them do.
    reason = reasons_of(gm, "act", sink="4", block="2, 2")["Block 2 + 2"]
    assert (reason.heading, reason.text) == ("What helps", "0% without it")


def test_where_the_chance_is_the_same_a_reason_gives_what_it_costs(campaigns):
    found = reasons_of(campaigns.create("Shifts", "shifter"), "shift", level="7", stability="100", speciality="no")
    assert found["Shifting at level 7"].text.startswith("Stability lost averages")
    assert found["Shifting at level 7"].text.endswith("at level 0 (now 0)")


def test_a_game_with_no_code_for_it_has_reasons_from_its_numbers(gm):
    found = reasons_of(gm, "venture", dark="6", nerve="1")
    assert {label: reason.chance * 6 for label, reason in found.items() if "Oil" not in label} == pytest.approx(
        {"Nerve 1": 1, "Dark 6": 3, "One more Nerve": 3}
    )


@pytest.mark.parametrize(
    ("game", "action", "hidden", "own"),
    [
        ("specter", "act", {"block": "d10"}, {"verb": "move"}),
        ("shifter", "task", {"difficulty": "6"}, {"skill": "Sniper"}),
        ("continuum", "check", {"difficulty": "20"}, {"trait": "familiar"}),
    ],
)
def test_a_player_gets_no_reasons_for_a_roll_with_a_hidden_number(campaigns, game, action, hidden, own):
    gm = campaigns.start_demo(find_game(game))
    player = first_player(gm)
    assert player.reasons(ActionRequest(action, own))
    gm.act(ActionRequest(action, hidden, player.viewer.character, call=True, hidden=True))
    assert player.reasons(ActionRequest(action, own)) is None


def test_a_player_learns_nothing_of_an_opponent_from_reasons_or_terms(campaigns):
    gm = campaigns.start_demo(find_game("specter"))
    player = first_player(gm)
    play = player.view().play
    drone = next(who for who in play.on_stage if who not in play.party)
    assert player.reasons(ActionRequest("act", {"verb": "fight", "target": drone})) is None
    assert explain(play.acting(drone), "Harm").figures == ()


def test_a_question_says_what_is_at_stake(campaigns):
    gm = campaigns.create("Stakes", "specter")
    asked = gm.act(ActionRequest("act", {"clutch": "1"}, script=Script.parse("2"), wait=True))
    assert "Snag" in asked.question.stakes


def test_a_form_says_what_its_roll_will_cost(campaigns):
    view = first_player(campaigns.start_demo(find_game("continuum"))).view()
    assert action_form(view, ActionRequest("fate")).stakes.startswith("A Fate point of your 5, win or lose.")


def test_the_terminal_gives_the_same_reasons(cli):
    [one_more] = cli("continuum check --pool 1 --difficulty 5 --why")["reasons"]
    assert (one_more["label"], one_more["text"]) == ("One more die", "83.3%")


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_is_told_who_each_free_character_is_and_nothing_of_one_that_is_taken(campaigns, game):
    gm = campaigns.start_demo(find_game(game))
    taken, *free = gm.view().play.party
    gm.people.player_for(taken)
    told = sketches(gm.view())
    assert [*told] == free
    for who, sketch in told.items():
        assert sketch
        assert welcome(playing(gm, who)).who.startswith(sketch.removesuffix("…"))
