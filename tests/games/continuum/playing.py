"""The demo, played through the forms of the GM's page and the players'."""

import msgspec

from elsewhen.engine import Button
from elsewhen.games.continuum import GAME
from elsewhen.table import ActionRequest, Prompt, Script
from tests.sessions import playing

IMRE, TAM, DILYS = ("imre-voss", "tam-okonkwo", "dilys-pym")


def send(session, action, who=None, dice=None, /, **values):
    """Send a form. `secret`, `call` and `follow_up` are the request's own."""
    options = {name: values.pop(name) for name in ("secret", "call", "follow_up") if name in values}
    script = Script.parse(dice)
    return session.act(ActionRequest(action, values, who, script, wait=True, warnings=True, from_form=True, **options))


def answer(session, prompt, *answers, dice=None):
    for each in answers:
        assert isinstance(prompt, Prompt), words(prompt)
        prompt = session.answer(prompt, Script(answers=(each,)))
    return session.answer(prompt, Script.parse(dice)) if dice else prompt


def words(report):
    return "\n".join(map(str, report.parts))


def panels(session):
    play = session.view().play
    return [*(GAME.sheet_panels(play) if play.who else ()), *GAME.world_panels(play)]


def items(session, kind=Button):
    return [item for panel in panels(session) for item in panel.items if isinstance(item, kind)]


def button(session, label):
    return next(each for each in items(session) if each.label == label)


def sheet(table, who):
    return table.view().play[who]


def world(table):
    return table.view().play.world


def known(table, who=DILYS):
    """All that a player can see, as text."""
    player = playing(table, who)
    return msgspec.json.encode([player.view().play.state, player.log(), repr(panels(player))]).decode()
