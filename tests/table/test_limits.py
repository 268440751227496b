"""The limits of docs/formats.md, by every way that a character or a table of odds comes in."""

import asyncio
import json
import random

import pytest
from lantern import Lamplighter

from elsewhen.engine.state import Member
from elsewhen.refusal import Unavailable
from elsewhen.table import (
    ActionRequest,
    Builder,
    Refusal,
    StandaloneTable,
    TooCostly,
    WorkerPool,
    aim,
    find_game,
    read_sheet,
    sweep,
)
from elsewhen.table.actions import find_action
from tests.databases import on_sqlite

pytestmark = on_sqlite


def as_json(game, **character):
    return json.dumps(
        {"format": "elsewhen-sheet", "version": 1, "game": game, "character": {"name": "Ada"} | character}
    )


@pytest.mark.parametrize(
    ("game", "values", "most", "says"),
    [
        ("lantern", lambda n: {"name": "a" * n}, 200, "Name has 201 characters"),
        ("continuum", lambda n: {"description": "a" * n}, 10_000, "Description has 10,001 characters"),
        ("continuum", lambda n: {"weapons": [{"name": "Axe"}] * n}, 200, "Weapons has 201 items"),
        ("continuum", lambda n: {"weapons": [{"name": "a" * n}]}, 200, "Weapons has 201 characters"),
        ("continuum", lambda n: {"health": n}, 10**6, "Health has a number that is too large"),
        ("shifter", lambda n: {"stability": -n}, 10**6, "Stability has a number that is too large"),
        ("shifter", lambda n: {"skills": {"a" * n: 1}}, 200, "Skills has 201 characters"),
        ("specter", lambda n: {"unplaced": ["a" * n]}, 10_000, "Unplaced has 10,001 characters"),
    ],
)
def test_one_past_a_limit_fails_the_check_and_not_even_the_gm_can_add_it(campaigns, game, values, most, says):
    assert not read_sheet(as_json(game, **values(most)).encode()).too_large
    sheet = read_sheet(as_json(game, **values(most + 1)).encode())
    assert (sheet.valid, sheet.too_large) == (False, True)
    assert says in sheet.problems[0].message
    with pytest.raises(Refusal, match=says):
        campaigns.create("Dusk", game).add(sheet.character, waived=True)


def test_a_typed_sheet_is_told_the_line_or_if_it_is_far_too_long_the_field():
    top = "Name: Ada\nHealth: 20\nTraits:\nBoxing 3\n"
    sheet = read_sheet(f"{top}Summary: {'a' * 201}".encode())
    assert str(sheet.problems[0]).startswith("line 5: Summary has 201 characters")
    with pytest.raises(Refusal, match="shorten Weapons"):
        read_sheet((f"{top}Weapons:\n" + "Knife +2\n" * 50_000).encode())


def test_the_builder_refuses_a_step_that_makes_too_long_a_list():
    game = find_game("shifter")
    builder = Builder(game, game.starter, game.rulings(), {})
    while "possessions" not in builder.step.parameters():
        builder.answer(builder.roll(random.Random(1)))
    with pytest.raises(Refusal, match=r"Possessions has 20\d items"):
        builder.answer(builder.roll(random.Random(1)) | {"possessions": "\n".join(f"Hat {n}" for n in range(201))})


def test_a_packs_opponent_is_held_to_the_limits():
    pack = 'game = "continuum"\n[opponents.titan]\nname = "Titan"\nhealth = 1000001\n'
    with pytest.raises(Refusal, match=r"opponents.titan\] 'health' has a number that is too large"):
        find_game("continuum").packed({"titan.toml": pack})


def test_a_stored_character_past_a_limit_plays_on_but_set_cannot_pass_another(campaigns):
    game = find_game("lantern")
    state = game.new_state()
    state.characters["old"] = Member(sheet=Lamplighter(name="Wren", unplaced=["a"] * 300))
    gm = campaigns.start("Dusk", game, state, game.content())
    gm.act(ActionRequest("set", {"path": "nerve", "value": "2", "character": "Wren"}))
    assert gm.view().play["old"].nerve == 2
    for path, value in (("nerve", "1000001"), ("unplaced", "a, " * 400)):
        with pytest.raises(Refusal, match=f"{path.title()} has") as refused:
            gm.act(ActionRequest("set", {"path": path, "value": value, "character": "Wren"}))
        assert refused.value.field == "value"


def test_only_a_pdf_waits_for_a_worker_process():
    game = find_game("specter")

    def write(format, room):
        workers = WorkerPool(workers=1, most_waiting=room)
        try:
            return asyncio.run(workers.write_sheet(game, game.character(name="Ada"), format, game.starter()))
        finally:
            workers.close()

    assert write("pdf", room=1).content.startswith(b"%PDF")
    assert b"Ada" in write("txt", room=0).content
    with pytest.raises(Unavailable, match="Too many odds and PDFs"):
        write("pdf", room=0)


@pytest.mark.parametrize(
    ("ask", "most_asked"),
    [
        (lambda *given: sweep(*given, {"pool": "1..20", "difficulty": "1..20"}), 3),
        (lambda *given: aim(*given, "60%"), 3),
    ],
)
def test_odds_that_would_take_too_long_in_all_are_refused_after_a_sample(monkeypatch, ask, most_asked):
    game, asked = find_game("continuum"), []
    for module in ("elsewhen.chance.cost", "elsewhen.table.odds.sweeps"):
        monkeypatch.setattr(f"{module}.thread_time", lambda: len(asked) * 0.9)

    def odds(request):
        asked.append(request)
        return StandaloneTable(game).odds(request)

    with pytest.raises(TooCostly, match="too long"):
        ask(find_action(game, "check"), odds, ActionRequest("check", {"pool": 3}))
    assert len(asked) <= most_asked
