"""Checks of a game's commands, odds, content, sheets and buttons."""

import shlex
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import isclose, sqrt
from random import Random
from typing import Any

import msgspec

from elsewhen.campaign.changes import plain
from elsewhen.campaign.records import Entry
from elsewhen.chance.live import Live, Script
from elsewhen.cli.actions import ActionCommand
from elsewhen.engine import Action, Button, Number, Refusal, Roll, Study
from elsewhen.engine.building import Builder
from elsewhen.engine.game import AnyGame
from elsewhen.engine.play import AnyPlay
from elsewhen.report import Line, Verdict
from elsewhen.table.actions import COMMON
from elsewhen.table.odds.sweeps import sweep
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.session import Session
from elsewhen.table.sheets import read_sheet, write_sheet
from elsewhen.table.standalone import StandaloneTable
from elsewhen.testing.random_play import demo

ROLLS = 2000
CHARACTERS = 30
SIGMAS = 5


def commands_are_described(game: AnyGame) -> None:
    """Every action has help, a name and flags of its own, and an example that its command accepts."""
    names = [action.command() for action in (*game.actions, *COMMON)]
    assert len(set(names)) == len(names), f"two actions share a name among {sorted(names)}"
    for action in game.actions:
        assert action.summary(), f"{action.__name__} has no docstring"
        flags = [parameter.name for parameter in ActionCommand(action, game).params]
        assert len(set(flags)) == len(flags), f"{action.__name__} uses the name of a shared flag"
        _example(game, action)


def odds_agree_with_rolling(game: AnyGame) -> None:
    """The odds of each roll's example sum to one, and seeded rolls fall as they say."""
    table = StandaloneTable(game)
    for each in game.odds_tables:
        sweep(each.roll, table.odds, ActionRequest(each.roll.command(), each.values), each.axes)
    for action in game.actions:
        if not issubclass(action, Roll) or "--who" in action.example:
            continue
        request = ActionRequest(action.command(), _example(game, action))
        odds, roll = table.odds(request), table.resolve(request).roll
        assert isclose(sum(odds.odds.values()), 1, abs_tol=1e-9), f"the odds of {request.action} do not sum to one"
        if roll.best_play() is None:
            mechanic, live = roll.mechanic(table.play), Live(Script(seed=1))
            rolled = Counter(mechanic(live).outcome for _ in range(ROLLS))
            for outcome in roll.outcomes:
                chance = odds.odds.get(outcome, 0)
                slack = SIGMAS * sqrt(ROLLS * chance * (1 - chance)) + (0 < chance < 1)
                assert abs(rolled[outcome] - ROLLS * chance) <= slack, (
                    f"{request.action} rolls {outcome} against its odds"
                )


def content_is_whole(game: AnyGame) -> None:
    """The starter pack has no faults, and the demo's characters are legal."""
    assert [*game.starter().problems()] == []
    with demo(game) as (table, _):
        play = table.view().play
        for character in play.party.values():
            errors = [each for each in game.check(character, play.pack, play.rulings) if each.severity == "error"]
            assert errors == [], f"{character.name} breaks the rules: {errors}"


def rolled_characters_are_legal_and_survive_their_sheets(game: AnyGame) -> None:
    """Rolling every step of the builder gives a legal character, which every format reads back equal."""
    for seed in range(CHARACTERS):
        random, answers = Random(seed), {}
        builder = Builder(game, game.starter, game.rulings(), {})
        while builder.step:
            answers[builder.step.command()] = typed = builder.roll(random)
            builder.answer(typed)
        character = builder.character
        assert [each for each in builder.problems if each.severity == "error"] == [], character
        assert Builder(game, game.starter, game.rulings(), answers).character == character, "a step is not repeatable"
        format = ("txt", "md", "rtf", "json")[seed % 4]
        document = write_sheet(game, character, format)
        assert read_sheet(document.content, document.filename).character == character, f"{format} changed {character}"


def buttons_work_and_can_be_undone(game: AnyGame) -> None:
    """Every button of the demo names an action and its values rightly, links to real rules, and undoes exactly."""
    sections = {None} | {section.id for section in game.reference()}
    with demo(game) as (table, _):
        play, pressed = table.view().play, 0
        for who, button in _buttons(play):
            assert button.action in (*game.actions, *COMMON), f"{button.label} is not one of the game's actions"
            button.action.read(button.values, play.acting(who))
            before = plain(table.view().play.state)
            if entry := _press(table, who, button):
                rules = {part.rule for part in entry.parts if isinstance(part, Line | Verdict)}
                assert rules <= sections, f"{button.label} links to {rules - sections}, which the reference lacks"
                table.undo()
                pressed += 1
            assert plain(table.view().play.state) == before, f"{button.label} was not undone"
        assert pressed, "no button can be pressed"


def hidden_numbers_stay_hidden(game: AnyGame) -> None:
    """A player learns the same from a called roll, whatever number the GM has hidden in it."""
    with demo(game) as (table, _):
        buttons = {button.action: (who, button) for who, button in reversed([*_buttons(table.view().play)]) if who}
    for who, button in buttons.values():
        for name, parameter in button.action.parameters().items():
            field = parameter.field
            if isinstance(field, Number) and field.secret == "always":
                seen = [_seen_of_hidden(game, who, button, {name: n}) for n in (max(field.low, 1), field.high)]
                assert seen[0] == seen[1], f"{button.action.command()} gives its hidden {name} away"


def _example(game: AnyGame, action: type[Action]) -> dict[str, Any]:
    flags = ActionCommand(action, game).make_context(action.command(), shlex.split(action.example)).params
    return {name: flags[name] for name in action.parameters() if flags[name] not in (None, ())}


def _buttons(play: AnyPlay) -> Iterator[tuple[str | None, Button]]:
    """One button for each action on the first character's sheet and in the world."""
    first = next(iter(play.party))
    for who, panels in ((first, play.game.sheet_panels(play.acting(first))), (None, play.game.world_panels(play))):
        buttons = [item for panel in panels for item in panel.items if isinstance(item, Button)]
        yield from ((each.who or who, each) for each in {each.action: each for each in reversed(buttons)}.values())


def _press(table: Session, who: str | None, button: Button) -> Entry | None:
    """A button may need more filled in than it brings, so a refusal is no fault."""
    with suppress(Refusal):
        if not issubclass(button.action, Study):
            told = table.act(ActionRequest(button.action.command(), button.values, who, Script(seed=1)))
            return told if isinstance(told, Entry) else None
    return None


def _seen_of_hidden(game: AnyGame, who: str, button: Button, secret: dict[str, int]) -> bytes:
    with demo(game) as (table, players):
        action, player = button.action.command(), players[who]
        table.act(ActionRequest(action, {**button.values, **secret}, who, hidden=True, call=True, id="call"))
        seen: list[object] = [player.view().surroundings(), player.odds(ActionRequest(action, button.values))]
        table.act(ActionRequest(action, button.values, who, Script(seed=1), id="roll"))
        seen += [player.log()[1:], player.view().sheets(), player.view().surroundings()]
    return msgspec.json.encode(seen, enc_hook=str)
