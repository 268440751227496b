"""Promises that hold for every action of every game, checked by seeded random play."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from elsewhen.campaign.records import Prompt
from elsewhen.chance.live import Script
from elsewhen.engine import Button, Refusal, Roll
from elsewhen.engine.game import AnyGame
from elsewhen.table.actions.characters import Remove
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.session import Session
from elsewhen.table.turns.turn import CANNOT_BE_SECRET
from elsewhen.testing.random_play import RandomPlay, demo

ROUNDS = 2


def what_is_done_in_secret_does_not_show(game: AnyGame) -> None:
    """After an action done in secret a player's view is the same bytes, unless the GM was warned and went ahead."""
    with demo(game) as (gm, players):
        play, checked = RandomPlay(gm, seed=1), 0
        for action in play.actions(ROUNDS):
            player = play.random.choice([*players.values()])
            before = _everything_seen(player)
            for request in play.requests(action):
                with suppress(Refusal):
                    report = gm.act(replace(request, secret=True, warnings=True))
                    while isinstance(report, Prompt):
                        warned = report.question.text.startswith(CANNOT_BE_SECRET)
                        report = gm.answer(report, Script(answers=("no",)) if warned else play.reply(report))
                    if report.audience and player.viewer.hears(report.audience):
                        break  # It was addressed to them, as a whisper is.
                    checked += 1
                    assert _everything_seen(player) == before, f"a secret {request.action} shows: {request.values}"
                    break
                for prompt in gm.view().prompts:
                    gm.drop(prompt.id)
            if action is not Remove:
                play.do(action)
        assert checked, "no action can be done"


def undoing_everything_restores_the_campaign(game: AnyGame) -> None:
    """Undo brings back each earlier state exactly, with everything in its order, and redo each later one."""
    with demo(game) as (gm, _):
        play, first = RandomPlay(gm, seed=2), len(gm.log())
        states = {}
        for action in play.actions(ROUNDS):
            before = _state(gm)
            if entry := play.do(action):
                states[entry.id] = before, _state(gm)
        done = [entry for entry in gm.log()[first:] if entry.id in states]
        assert done, "no action can be done"
        for entry in reversed(done):
            gm.undo(entry.id)
            assert _state(gm) == states[entry.id][0], f"undoing {entry.action} leaves something changed"
        for entry in done:
            gm.redo(entry.id)
            assert _state(gm) == states[entry.id][1], f"redoing {entry.action} comes to something else"


def a_waiting_roll_can_always_be_finished(game: AnyGame) -> None:
    """Whatever the GM does while a roll waits for a die or an answer, it can be finished, and every screen drawn."""
    with demo(game) as (gm, _):
        play = RandomPlay(gm, seed=3)
        rolls = [action for action in game.actions if issubclass(action, Roll)]
        for meanwhile in play.actions(1) if rolls else ():
            first, waiting = gm.log(most=1)[0].id, None
            for request in play.requests(play.random.choice(rolls)):
                with suppress(Refusal):
                    waiting = gm.act(replace(request, script=Script(dice=(), cards=())))
                    break
            while isinstance(waiting, Prompt) and waiting.wants == "choose":
                waiting = gm.answer(waiting, play.reply(waiting))
            if not isinstance(waiting, Prompt):
                continue
            play.do(meanwhile)
            with suppress(Refusal):
                gm.act(ActionRequest("remove", {"character": play.random.choice([*gm.view().play.on_stage])}))
            try:
                entry = play.finish(waiting)
            except Refusal as refusal:
                raise AssertionError(f"{waiting.action} is stuck after {meanwhile.command()}: {refusal}") from None
            assert entry.action in (waiting.action, "drop")
            _everything_seen(gm)
            for each in reversed(gm.log(after=first)):
                gm.undo(each.id)


def _state(gm: Session) -> bytes:
    return msgspec.json.encode(gm.view().play.state)


def _everything_seen(session: Session) -> bytes:
    view = session.view()
    play, game = view.play, view.play.game
    open_sheets = [who for who in play.state.characters if play.gm or not play.veiled(who)]
    panels = {who: [*game.sheet_panels(play.acting(who))] for who in open_sheets} | {"": [*game.world_panels(play)]}
    own = (item for panel in panels.get(play.who or "", ()) if not panel.folded for item in panel.items)
    rolls = [item for item in own if isinstance(item, Button) and issubclass(item.action, Roll)]
    chances = [view.chance(view.button_request(each.action.command(), each.values, play.who)) for each in rolls[:2]]
    seen = [session.log(most=20), view.sheets(), view.surroundings(), view.prompts, view.follow_ups, panels, chances]
    return msgspec.json.encode(seen, enc_hook=str)
