"""What buttons and modals do. Anyone can press one at any time, so each handler starts from the presser's own view.

A button's id is a handler's name and its arguments, joined by colons. For a button that starts an action, the last of
those are its source: `call:ID`, `offer:ENTRY:ID` for a follow-up, or `sheet:CHARACTER:BUTTON`.
"""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from elsewhen.discord import turns
from elsewhen.discord.commands import pages, players, queries
from elsewhen.discord.context import CommandContext, Reply
from elsewhen.discord.render.entries import GUEST, call_messages, entry_messages, follow_up_key
from elsewhen.discord.render.messages import (
    LONGEST_BOX,
    MOST_BOXES,
    Message,
    MessageButton,
    Modal,
    TextBox,
    fingerprint,
    length,
)
from elsewhen.discord.render.refusals import refusal_message
from elsewhen.discord.slash import Values
from elsewhen.table import ActionRequest, FollowUp, FormField, Prompt, Refusal, Script, action_form, find, listing

CLOSED_CALL = "That call is for someone else, or is no longer open."


def _show_question(context: CommandContext, typed: Values, key: str) -> Reply:
    return turns.in_private(context.view.viewer, _question(context, key))


def _answer(context: CommandContext, typed: Values, where: str, key: str, turn: str, choice: str = "") -> Reply:
    prompt = _question(context, key, where)
    if prompt.turn != int(turn):
        raise Refusal("That question has been answered already.")
    reply, said = _script(prompt, choice, typed.get("reply", "")), typed.get("say", "")
    if where == GUEST:
        return _replacing(turns.guest_messages(context.guest.answer(prompt, reply)))
    return _replacing(turns.in_private(context.view.viewer, context.session.answer(prompt, reply, said=said)))


def _type_answer(context: CommandContext, typed: Values, where: str, key: str, turn: str) -> Reply:
    prompt = _question(context, key, where)
    label, hint = {"dice": ("Your dice", "6 3 2"), "cards": ("Your cards", "KS 10H")}.get(prompt.wants, ("Answer", ""))
    box = TextBox("reply", label, f"{prompt.question.text}{hint and ', as in '}{hint}")
    return Modal(prompt.heading or label, [box], ("answer", where, key, turn))


def _describe_answer(context: CommandContext, typed: Values, where: str, key: str, turn: str) -> Reply:
    prompt = _question(context, key, where)
    numbered = ", ".join(f"{number} {label}" for number, label in enumerate(prompt.question.answers.values(), 1))
    boxes = [TextBox("reply", "Your answer, or its number", numbered), TextBox("say", "What does it look like?")]
    return Modal(prompt.heading or "Answer", boxes, ("answer", where, key, turn))


def _drop(context: CommandContext, typed: Values, key: str) -> Reply:
    return _replacing(entry_messages(context.session.drop(key)))


def _show_entry(context: CommandContext, typed: Values, key: str) -> Reply:
    return entry_messages(context.session.entry(key))


def _pick_call(context: CommandContext, typed: Values, handler: str, entry: str) -> Reply:
    """A button under the GM's call, which may have gone to several of the presser's characters."""
    made = context.session.entry(entry).made
    calls = [call for call in context.view.calls if call.id in made]
    if not calls:
        raise Refusal(CLOSED_CALL)
    if len(calls) > 1:
        return call_messages(calls, gm=context.view.viewer.gm)
    return HANDLERS[handler](context, typed, "call", calls[0].id)


def _act(context: CommandContext, typed: Values, *source: str) -> Reply:
    """If the table wants another value, the refusal has a button that opens the action's form."""
    request = _request(context, *source)
    form = action_form(context.view, request)
    # An untouched box shows a label, and the button's own value is an id, which cannot be ambiguous.
    changed = {each.name: typed[each.name] for each in form.fields if typed.get(each.name, each.text) != each.text}
    given = {name.replace("-", "_"): value for name, value in request.values.items()}
    try:
        return turns.act(context, replace(form.request, values={**given, **form.request.values, **changed}))
    except Refusal as refusal:
        if not any(field.name == refusal.field for field in form.fields):
            raise
        fill_in = MessageButton("Fill it in", ("form", str(refusal.field), *source), "primary")
        return [refusal_message(refusal, [fill_in])]


def _open_form(context: CommandContext, typed: Values, wanted: str, *source: str) -> Reply:
    """A modal holds few boxes, so it gets the `wanted` field and then those that matter most."""
    request = _request(context, *source)
    form = action_form(context.view, request, chosen=request.values)
    fields = [field for field in form.fields if length(field.text) <= LONGEST_BOX]
    fields.sort(key=lambda field: (field.name != wanted, field.folded, not field.required))
    if not fields:
        return _act(context, typed, *source)
    return Modal(form.title, [*map(_box, fields[:MOST_BOXES])], ("take", *source))


def _odds(context: CommandContext, typed: Values, *source: str) -> Reply:
    return turns.odds(context, _request(context, *source))


def _close_call(context: CommandContext, typed: Values, *source: str) -> Reply:
    """A player declines a call, and the GM withdraws it."""
    call = _request(context, *source)
    action, who = ("withdraw", None) if context.view.viewer.gm else ("decline", call.who)
    return turns.act(context, ActionRequest(action, {"offer": call.accept}, who, id=context.id))


HANDLERS: Mapping[str, Callable[..., Reply]] = {
    "ask": _show_question,
    "answer": _answer,
    "type_in": _type_answer,
    "describe": _describe_answer,
    "drop": _drop,
    "show": _show_entry,
    "called": _pick_call,
    "take": _act,
    "form": _open_form,
    "weigh": _odds,
    "decline": _close_call,
    "page": pages.open_page,
    "requests": players.show_requests,
    "settle": players.settle_request,
    "ask_to_return": players.ask_to_return,
}
"""Messages that were posted long ago hold these names and their arguments, so neither may ever change."""


def _question(context: CommandContext, key: str, where: str = "") -> Prompt:
    if where == GUEST:
        return context.guest.question(key)
    prompt = next((each for each in context.view.prompts if each.id == key), None)
    if prompt is None:
        raise Refusal("That question is no longer open.")
    if not context.view.viewer.speaks_for(prompt.owner):
        raise Refusal("That question is for someone else.")
    return prompt


def _script(prompt: Prompt, choice: str, typed: str) -> Script:
    answers = prompt.question.answers
    if prompt.wants == "choose":
        numbered = {str(number): answer for number, answer in enumerate(answers, 1) if str(number) not in answers}
        meant = [*answers][int(choice)] if choice else numbered.get(typed.strip()) or find(typed, answers, "answer")
        return Script(answers=(meant,))
    return Script.parse(dice=typed or None) if prompt.wants == "dice" else Script.parse(cards=typed or None)


def _replacing(messages: list[Message]) -> list[Message]:
    return [replace(messages[0], replaces=True), *messages[1:]]


def _request(context: CommandContext, kind: str, key: str, which: str = "") -> ActionRequest:
    """The request that a button's source stands for."""
    view = context.view
    if kind == "offer":
        return _follow_up_request(context, key, which)
    if kind == "call":
        for call in (call for call in view.calls if call.id == key):
            return replace(call.request, id=context.id)
        raise Refusal(CLOSED_CALL)
    for who in (who for who in queries.readable_sheets(view) if fingerprint(who) == key):
        button = queries.sheet_buttons(view.play.game.sheet_panels(view.play.acting(who))).get(which)
        if button and view.viewer.speaks_for(actor := button.who or who):
            return replace(view.button_request(button.action.command(), button.values, actor), id=context.id)
    raise Refusal("That button no longer applies; ask for the sheet again.")


def _follow_up_request(context: CommandContext, entry_id: str, key: str) -> ActionRequest:
    entry, view = context.session.entry(entry_id), context.view
    part = next((p for p in entry.parts if isinstance(p, FollowUp) and follow_up_key(p) == key), None)
    if part is None or not view.viewer.speaks_for(part.who):
        raise Refusal("That button is for someone else.")
    if part.id in view.follow_ups:
        return replace(view.follow_up_request(part.id), id=context.id)
    if part.id or entry.undone:
        raise Refusal("That button has been used, or no longer applies.")
    # Follow-ups from release 0.1 have no id. The same request id for every press makes them work once.
    return ActionRequest(part.action, part.values, part.who, id=context.pressed)


def _box(field: FormField) -> TextBox:
    labels = "yes or no" if field.kind == "flag" else listing(option.label for option in field.choices.values())
    hint = field.chosen_detail or ": ".join(filter(None, (field.help, labels)))
    return TextBox(field.name, field.label, hint, field.text, field.kind == "long-text")
