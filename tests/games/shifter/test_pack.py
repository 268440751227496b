import pytest

from elsewhen.games.shifter import GAME
from elsewhen.refusal import Refusal


def test_the_starter_tree_has_five_families_and_the_skills_that_the_game_names():
    pack = GAME.starter()
    tree = pack.tree
    assert [*pack.problems()] == []
    assert [*map(tree.name, tree.families)] == ["Shifting", "COMBAT", "KNOW", "PSI", "TECH"]
    named = {
        "combat": {"wildfire", "sniper", "artillery", "armed-combat"},
        "psi": {"psychometry", "telepathy"},
        "shifting": {"focusing", "lashing", "splicing"},
    }
    assert all(skills <= {*tree.under(family)} for family, skills in named.items())
    assert [bool(pack.skills[node].text and pack.skills[node].samples) for node in tree.children["shifting"]] == [
        True
    ] * 8
    assert (len(pack.ladder), len(pack.opponents)) == (4, 10)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('[skills.guns]\nparent = "sniper"', r"\[skills.guns\] is in a cycle"),
        ("[skills.guns]\ncost = 40", r"\[skills.guns\] costs 40, and its children 40"),
        ('[skills.sniper]\nparent = "gnus"', "did you mean guns"),
        ("[skills.sniper]\ncost = 0", "make it 1 or more"),
        ('[skills.sniper]\nname = "wildfire"', "rename one"),
        ('[skills.splicing]\nsamples = { "A tank" = -6 }', "write 6"),
        ('[specialities.gaunt]\nfamily = "guns"', "no family 'guns'"),
        ('remove = ["ranks.neo"]', "starts as a Neo"),
        ('replace = ["skills"]', "need the Shifting family"),
        ("[opponents.soldier]\nskills = { gnus = 2 }", "'gnus'"),
    ],
)
def test_a_broken_pack_is_refused_with_its_cause_and_place(text, says):
    with pytest.raises(Refusal, match=says):
        GAME.content({"ours.toml": f'game = "shifter"\n{text}'})
