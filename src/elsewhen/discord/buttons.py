"""What buttons and forms do. Anyone can press one at any time, so each looks afresh at the presser's own View."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from elsewhen.campaign.records import Prompt
from elsewhen.chance.live import Script
from elsewhen.discord import looking, playing, telling
from elsewhen.discord.commands import Values
from elsewhen.discord.messages import MOST_BOXES, Box, Button, Form, Message, refused
from elsewhen.discord.visits import Reply, Visit
from elsewhen.engine import Flag, Levels, Many, Pick, Text
from elsewhen.engine.forms import Parameter
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import Refusal, find, listing
from elsewhen.report import FollowUp
from elsewhen.table.chat.outbox import calls_made, entry_at
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.requests.resolve import find_action


def ask(visit: Visit, typed: Values, key: str) -> Reply:
    return playing.in_private(visit.bound.viewer, _question(visit, key))


def answer(visit: Visit, typed: Values, where: str, key: str, turn: str, choice: str = "") -> Reply:
    loose = where == telling.LOOSE
    prompt = visit.passer.question(key) if loose else _question(visit, key)
    if prompt.turn != int(turn):
        raise Refusal("That question has been answered already.")
    reply = _reply(prompt, choice, typed.get("reply", ""))
    if loose:
        return _in_its_place(playing.loosely(visit.passer.answer(prompt, reply)))
    return _in_its_place(playing.in_private(visit.bound.viewer, visit.bound.answer(prompt, reply)))


def type_in(visit: Visit, typed: Values, where: str, key: str, turn: str) -> Reply:
    prompt = visit.passer.question(key) if where == telling.LOOSE else _question(visit, key)
    label, hint = {"dice": ("Your dice", "6 3 2"), "cards": ("Your cards", "KS 10H")}.get(prompt.wants, ("Answer", ""))
    box = Box("reply", label, f"{prompt.question.text}{hint and ', as in '}{hint}")
    return Form(prompt.heading or label, [box], ("answer", where, key, turn))


def drop(visit: Visit, typed: Values, key: str) -> Reply:
    return _in_its_place(telling.entry_messages(visit.seated.drop(key)))


def show(visit: Visit, typed: Values, key: str) -> Reply:
    return telling.entry_messages(entry_at(visit.bound, key))


def called(visit: Visit, typed: Values, verb: str, key: str) -> Reply:
    """A button under the GM's call, which may have gone to the whole party."""
    calls = calls_made(visit.seated, key)
    if not calls:
        raise Refusal("That call is for someone else, or is no longer open.")
    if len(calls) > 1:
        return looking.call_messages(visit.view.play, calls)
    return PRESSES[verb](visit, typed, "call", *calls)


def take(visit: Visit, typed: Values, *source: str) -> Reply:
    """Do what a button stands for. If the table wants more, offer a form for it."""
    order = _order(visit, *source)
    try:
        return playing.act(visit, replace(order, values={**order.values, **typed}))
    except Refusal as refusal:
        if refusal.field not in [each.name for each in _open(visit, order)]:
            raise
        return [refused(refusal, [Button("Fill it in", ("form", str(refusal.field), *source), "primary")])]


def form(visit: Visit, typed: Values, wanted: str, *source: str) -> Reply:
    order = _order(visit, *source)
    given = {name.replace("-", "_"): value for name, value in order.values.items()}
    ranked = sorted(
        _open(visit, order),
        key=lambda each: (each.name != wanted, not each.required or bool(each.field.sheet), each.field.folded),
    )
    play = visit.view.play.acting(order.who)
    boxes = [_box(each, given.get(each.name, ""), play) for each in ranked[:MOST_BOXES]]
    if not boxes:
        return take(visit, typed, *source)
    return Form(find_action(play.game, order.action).title(), boxes, ("take", *source))


def weigh(visit: Visit, typed: Values, *source: str) -> Reply:
    return playing.weigh(visit, _order(visit, *source))


def decline(visit: Visit, typed: Values, *source: str) -> Reply:
    order = _order(visit, *source)
    return playing.act(visit, ActionRequest("decline", {"offer": order.accept}, who=order.who, id=visit.id))


PRESSES: Mapping[str, Callable[..., Reply]] = {
    press.__name__: press for press in (ask, answer, type_in, drop, show, called, take, form, weigh, decline)
}
"""Old messages hold these names and their arguments for good."""


def _question(visit: Visit, key: str) -> Prompt:
    prompt = next((each for each in visit.view.prompts if each.id == key), None)
    if prompt is None:
        raise Refusal("That question is no longer open.")
    if not visit.view.viewer.speaks_for(prompt.owner):
        raise Refusal("That question is for someone else.")
    return prompt


def _reply(prompt: Prompt, choice: str, typed: str) -> Script:
    answers = prompt.question.answers
    if prompt.wants == "choose":
        return Script(answers=([*answers][int(choice)] if choice else find(typed, answers, "answer"),))
    return Script.parse(dice=typed or None) if prompt.wants == "dice" else Script.parse(cards=typed or None)


def _in_its_place(messages: list[Message]) -> list[Message]:
    return [replace(messages[0], replaces=True), *messages[1:]]


def _order(visit: Visit, kind: str, key: str, which: str = "") -> ActionRequest:
    """The order that a call, a follow-up or a button on a sheet stands for."""
    table, play = visit.seated, visit.view.play
    if kind == "call" and (call := play.state.calls.get(key)):
        return ActionRequest(call.action, who=call.who, accept=key, wait=True, id=visit.id)
    entry = entry_at(table, key) if kind == "offer" else None
    for part in entry.parts if entry and not entry.undone else ():
        if isinstance(part, FollowUp) and telling.fingerprint(part) == which and table.viewer.speaks_for(part.who):
            return ActionRequest(part.action, part.values, who=part.who, wait=True, id=visit.pressed)
    for who in (who for who in looking.open_sheets(play) if kind == "sheet" and telling.fingerprint(who) == key):
        if button := looking.sheet_buttons(play.game.sheet_panels(play.acting(who))).get(which):
            return ActionRequest(button.action.command(), button.values, who=button.who or who, wait=True, id=visit.id)
    raise Refusal("That is for someone else, or is no longer open.")


def _open(visit: Visit, order: ActionRequest) -> Iterable[Parameter]:
    """The parameters that this person may give, and that no call has settled."""
    play = visit.view.play
    call = play.state.calls.get(order.accept or "")
    settled = (*call.values, *call.hidden) if call else ()
    parameters = find_action(play.game, order.action).parameters().values()
    return [each for each in parameters if each.name not in settled and (play.gm or not each.field.gm)]


def _box(parameter: Parameter, value: str, play: AnyPlay) -> Box:
    field = parameter.field
    each = field.each if isinstance(field, Many | Levels) else field
    labels = {key: option.label for key, option in each.options(play).items()} if isinstance(each, Pick) else {}
    choices = "yes or no" if isinstance(field, Flag) else listing(labels.values())
    hint = ": ".join(filter(None, (field.help, choices)))
    return Box(parameter.name, parameter.label, hint, labels.get(value, value), isinstance(field, Text) and field.long)
