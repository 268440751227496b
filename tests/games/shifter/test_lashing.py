"""A Lash's odds cover both of its draws. The expected figures are counted here, card by card, from the rules."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from elsewhen.chance import DECK, spread
from elsewhen.games.shifter.rules.cards import Hand
from elsewhen.games.shifter.rules.mechanics import Redraw, lash


def step(card):
    return {"J": 1, "Q": 2, "K": 3, "A": 4}.get(card[:-1], 0) * (1 if card[-1] in "SC" else -1)


def loss(level):
    return 0 if level >= 3 else 5 if level >= 1 else 10 - 5 * level


def draws(deck, size):
    """The chance of each step that the best of `size` cards gives."""
    counts = Counter(max(map(step, cards)) for cards in combinations(deck, size))
    return {best: Fraction(count, counts.total()) for best, count in counts.items()}


def counted(level, stability, again, deck=None):
    """With a `deck`, the Lash's cards stay out of it, and it is shuffled if too few are left."""
    size, found, firsts = 1 + again.speciality, Counter(), [*combinations(deck or DECK, 2)]
    full = draws(DECK, size)
    for cards in firsts:
        left = stability - loss(level + max(map(step, cards)))
        rest = [card for card in deck or () if card not in cards]
        for best, chance in (draws(rest, size) if len(rest) >= size else full).items():
            if left <= 0 or (again.shifting and min(left + again.loss, 100) <= loss(again.level + best)):
                outcome = "deleted"
            else:
                outcome = "failure" if again.difficulty and again.level + best < again.difficulty else "success"
            found[outcome] += chance / len(firsts)
    return found


def fractions(odds):
    return {outcome: Fraction(chance) for outcome, chance in odds["exact"].items()}


@pytest.mark.parametrize("deck", [None, DECK[8:20], DECK[10:14], DECK[11:14], DECK[12:14]])
@pytest.mark.parametrize(
    ("stability", "again"),
    [
        (10, Redraw(speciality=True, level=-3, shifting=True, loss=20)),
        (100, Redraw(speciality=False, level=-16, shifting=True, loss=30)),
        (5, Redraw(speciality=False, level=2, difficulty=3)),
        (10, Redraw(speciality=True, level=2, difficulty=4)),
        (10, Redraw(speciality=False, level=2)),
    ],
)
def test_a_lashs_odds_equal_a_count_of_both_draws(deck, stability, again):
    hand = Hand(speciality=True, left=deck or DECK, running=bool(deck))
    results, found = spread(lambda chance: lash(chance, hand, 2, stability, again)), Counter()
    for result, ways in results.weights:
        found[result.outcome] += Fraction(ways, results.total)
    assert found == counted(2, stability, again, deck)


def test_lashing_a_splicing_shows_the_risk_of_drawing_it_again(geneva):
    geneva("award --stability -70 --to Kettle")
    geneva("shift --who Kettle --skill Splicing --difficulty 6 --cards 6H,JS")
    expected = counted(2, 10, Redraw(speciality=True, level=-3, shifting=True, loss=20))
    assert fractions(geneva("lash --who Kettle --odds")) == expected
    assert round(100 * expected["deleted"]) == 52
    lashed = geneva("lash --who Kettle --cards 2H,3H,4H,5H")
    assert (lashed["outcome"], lashed["facts"]["loss"], geneva["kettle"].stability) == ("deleted", 5, 0)


def test_lashing_a_missed_task_succeeds_only_if_the_second_try_does(geneva):
    geneva("task --who Pim --skill Stealth --difficulty 3 --cards 2H")
    assert fractions(geneva("lash --who Pim --odds")) == {"success": Fraction(8, 52), "failure": Fraction(44, 52)}
    assert [geneva(f"lash --who Pim --cards 2H,3H,{card}")["outcome"] for card in ("4H", "JS")] == [
        "failure",
        "success",
    ]


def test_a_lash_and_its_second_try_come_out_of_one_running_deck(geneva):
    geneva.common("rule deck running")
    geneva("task --who Pim --skill Stealth --difficulty 3 --cards 2H")
    assert fractions(geneva("lash --who Pim --odds"))["success"] == Fraction(8, 51)
    assert "drawn already" in geneva.refusal("lash --who Pim --cards 3H,4H,3H")
    geneva("lash --who Pim --cards 3H,4H,5H")
    assert set(geneva.world.discards) == {"2H", "3H", "4H", "5H"}


def test_a_task_drawn_in_secret_is_lashed_in_secret_and_not_the_one_before(geneva):
    geneva("task --who Pim --skill Stealth --cards 2H")
    geneva("task --who Pim --skill Dodging --cards 2H --secret")
    assert "drawn in secret" in geneva.refusal("lash --who Pim")
    assert "again: Dodging" in geneva("lash --who Pim --secret")["text"]


def test_a_lash_names_its_task_and_acts_on_no_later_one(geneva):
    geneva("task --who Pim --skill Stealth --difficulty 3 --cards 2H")
    (missed,) = geneva.world.moments
    geneva("task --who Pim --skill Dodging --cards 2H")
    assert missed in geneva.refusal(f"lash --who Pim --task {missed}")
