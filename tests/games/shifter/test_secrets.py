"""Two campaigns that differ only in a secret give a player the same bytes."""

import msgspec
import pytest

from elsewhen.chance.live import Script
from elsewhen.games.shifter import GAME
from elsewhen.table import ActionRequest
from tests.sessions import playing, watching


def order(action, cards=None, answers=None, values=None, **how):
    return ActionRequest(action, values or {}, script=Script.parse(cards=cards, answers=answers), **how)


def forgery(difficulty):
    values = {"skill": "Forgery", "difficulty": difficulty}
    return [
        order("task", "2H", values=values, who="Pim", hidden=True),
        order("lash", "2H,3H,KS", who="Pim"),
        order("task", values=values, who="Pim", hidden=True, call=True),
    ]


def charted(name):
    return [
        order("chart", values={"name": name, "year": len(name), "known": "no", "gm_notes": name}),
        order("chart", values={"name": "Zama", "gm_notes": name, "collapses_into": name}),
        order("destabilise", answers="yes", values={"variant": name, "amount": len(name)}),
    ]


def drawn_in_secret(card):
    running = order("rule", values={"ruling": "deck", "value": "running"})
    return [running, order("task", card, values={"skill": "Stealth"}, who="Pim", secret=True)]


def opposed(level):
    return [
        order("task", "2H", values={"level": level, "difficulty": 3}, who="Inspector"),
        order("focus", "2H", values={"level": level}, who="Inspector"),
    ]


def known_to_pim(campaigns, name, orders):
    table = campaigns.start_demo(GAME, name)
    for at, each in enumerate(orders):
        table.act(msgspec.structs.replace(each, id=str(at)))
    seat = playing(table, "pim")
    play = seat.view().play
    panels = [*GAME.glance(play), *GAME.sheet_panels(play), *GAME.world_panels(play)]
    odds = seat.odds(ActionRequest("task", {"skill": "Forgery"}))
    return msgspec.json.encode([play.state, seat.log()[1:], repr(panels), repr(odds)])


@pytest.mark.parametrize(
    ("secret", "one", "other"),
    [(forgery, 1, 8), (forgery, 2, None), (charted, "Mu", "Lemuria"), (drawn_in_secret, "AS", "2H"), (opposed, 1, 5)],
)
def test_a_secret_leaves_no_trace_on_a_players_side(campaigns, secret, one, other):
    assert known_to_pim(campaigns, "One", secret(one)) == known_to_pim(campaigns, "Other", secret(other))


def test_a_hidden_difficulty_leaves_the_player_colour_level_and_performance(geneva):
    told = geneva("task --who Ottoline --skill Forgery --difficulty 5 --hidden --cards 2H,3H")
    seen = geneva.seat("ottoline-vex").log()[-1]
    assert told["outcome"] == "failure"
    assert (str(seen.parts[-1]), seen.outcome, seen.chance) == ("Red 4: Expert.", None, None)


def test_a_players_own_secret_task_has_a_lash_button_that_is_secret_too(campaigns):
    gm = campaigns.start_demo(GAME)
    pim, watcher = playing(gm, "Pim"), watching(gm)
    before = watcher.log()
    pim.act(order("task", "2H", values={"skill": "Forgery", "difficulty": "9"}, secret=True))
    [offer] = pim.view().follow_ups
    assert pim.act(pim.view().follow_up_request(offer)).heading == "Lashing"
    assert (watcher.log(), watcher.view().follow_ups) == (before, {})
