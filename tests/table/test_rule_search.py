import pytest

from elsewhen.table import find_game, search_rules


@pytest.mark.parametrize(
    ("game", "query", "word"),
    [
        ("specter", "got by", "getting"),
        ("specter", "healing", "heal"),
        ("specter", "dead", "dies"),
        ("continuum", "death", "dead"),
        ("continuum", "dodging", "dodge"),
        ("continuum", "Dodged.", "dodge"),
        ("continuum", "armor", "armour"),
        ("continuum", "defense", "defence"),
        ("continuum", "uncons", "unconscious"),
        ("shifter", "specialty", "speciality"),
        ("shifter", "specialties", "speciality"),
        ("shifter", "drew", "draw"),
    ],
)
def test_a_rule_is_found_by_any_form_or_spelling_of_its_words(game, query, word):
    assert word in {each for match in search_rules(find_game(game).reference(), query) for each in match.words}


def test_every_word_must_be_there():
    assert search_rules(find_game("continuum").reference(), "armor xylophone") == []
