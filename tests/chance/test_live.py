import pytest

from elsewhen.chance import DECK, Draw, Pool, Question
from elsewhen.chance.live import Live, Script, Waiting
from elsewhen.refusal import Refusal

AGAIN = Question("Roll again?", {"stay": "Stay", "again": "Again"})


def mechanic(chance):
    return chance.ask(Pool(2, "Agile")).total, chance.choose(AGAIN), chance.roll(8, "Luck")


def test_typed_dice_are_used_in_order_and_shown_with_their_extras():
    live = Live(Script.parse("6, 3 6,1 8"))
    assert mechanic(live) == (16, "stay", 8)
    assert [str(part) for part in live.parts] == ["Agile 2d6: 6 3, +6 +1 = 16", "Luck d8: 8"]


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ({"dice": "6,2"}, "add 1d6 for Agile (extra)"),
        ({"dice": "7,2,1"}, "d6 for Agile has no '7'"),
        ({"dice": "1,2,9"}, "d8 for Luck has no '9'"),
        ({"dice": "1,2,3,4"}, "too many dice: leave out the last '4'"),
        ({"dice": "1,two"}, "'two' is not a face"),
        ({"answers": "agin"}, "did you mean again?"),
        ({"answers": "stay,stay"}, "too many answers"),
        ({"cards": "KS"}, "too many cards"),
        ({"cards": "1S"}, "no card '1S'"),
    ],
)
def test_a_script_that_does_not_fit_is_refused(script, says):
    with pytest.raises(Refusal) as refusal:
        live = Live(Script.parse(**script))
        mechanic(live)
        live.finish()
    assert says in str(refusal.value)


def test_cards_can_be_typed_in_either_case_or_with_signs_but_only_once():
    assert Live(Script.parse(cards="k♠,10h")).ask(Draw(2, "Task")) == ("KS", "10H")
    with pytest.raises(Refusal, match="'KS' has been drawn"):
        Live(Script.parse(cards="KS,ks")).ask(Draw(2, "Task"))
    with pytest.raises(Refusal, match="'AS' has been drawn"):
        Live(Script.parse(cards="AS")).ask(Draw(1, "Task", DECK[1:]))


@pytest.mark.parametrize("seed", range(5))
def test_a_seed_gives_the_same_roll_whether_or_not_it_was_interrupted(seed):
    first = Live(Script(seed=seed), wait=True)
    with pytest.raises(Waiting):
        mechanic(first)
    resumed = Live(Script(seed=seed, answers=("again",)), first.steps)
    assert mechanic(resumed) == mechanic(Live(Script(seed=seed, answers=("again",))))


def test_a_mechanic_that_now_asks_for_other_dice_is_left_to_the_gm():
    first = Live(Script())
    first.roll(6, "")
    with pytest.raises(Refusal, match="the GM can drop it"):
        Live(Script(), first.steps).roll(8, "")
