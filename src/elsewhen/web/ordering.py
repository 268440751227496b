"""An action's form: which controls this viewer gets, which are folded away, and the order that comes back."""

from typing import Any

import msgspec
from msgspec import Struct

from elsewhen.campaign.changes import plain
from elsewhen.chance.live import Script
from elsewhen.engine.actions import Action, Roll, Study
from elsewhen.engine.fields import Flag, Option, Pick, Who
from elsewhen.engine.forms import Parameter
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Call
from elsewhen.refusal import Refusal, listing
from elsewhen.table.actions import COMMON, overrides
from elsewhen.table.actions.calls import describe
from elsewhen.table.actions.talk import Draw
from elsewhen.table.actions.talk import Roll as FreeRoll
from elsewhen.table.turns.request import ActionRequest
from elsewhen.web.controls import Control, control, typed
from elsewhen.web.visit import Visit


class OrderForm(Struct, kw_only=True):
    title: str
    action: type[Action]
    calling: bool
    """Whether the GM calls for the roll instead of making it."""
    actor: str
    terms: str
    """What the call that it answers has settled."""
    fixed: dict[str, str]
    shown: list[Control] = []
    folded: list[Control] = []


def order_of(visit: Visit, action: type[Action]) -> ActionRequest:
    def flag(name: str) -> bool:
        return Flag("").read(visit.text(name) or "no")

    # With nothing typed yet, the table asks for each throw or draw as the rule comes to it.
    by_hand = " " if flag("_by_hand") else None
    script = Script.parse(visit.text("dice") or by_hand, visit.text("cards") or by_hand, visit.text("choose"))
    values = typed(action, visit.form)
    order = ActionRequest(
        action.command(),
        _settling(action, values, visit.view.play) if flag("call") else values,
        who=visit.text("who") or None,
        script=script,
        wait=True,
        secret=flag("secret"),
        hidden=flag("hidden"),
        call=flag("call"),
        about=visit.text("about"),
        accept=visit.text("_accept") or None,
    )
    return msgspec.structs.replace(order, id=visit.text("_id") or order.id)


def _settling(action: type[Action], values: dict[str, Any], play: AnyPlay) -> dict[str, Any]:
    """A form sends its defaults too. A call must not bind the roller to those, but for the number to beat."""

    def untouched(parameter: Parameter, raw: Any) -> bool:
        if parameter.field.sheet or parameter.name == getattr(action, "target_number", None):
            return False
        return bool(raw in (parameter.default, parameter.write(parameter.default, play)))

    return {name: raw for name, raw in values.items() if not untouched(action.parameters()[name], raw)}


def form_for(visit: Visit, action: type[Action]) -> OrderForm:
    """The query holds what a button or an earlier state of the form gave, and as `kept.NAME`, last time's values."""
    seen, calling = visit.view.play, visit.viewer.gm and visit.text("call") == "yes" and issubclass(action, Roll)
    play = seen.acting(_actor(visit, action, calling))
    given = _written(seen, visit.text("_from")) | typed(action, visit.query)
    accepted = "" if calling else visit.text("_accept") or _would_accept(visit, action, given, play.who)
    call = seen.state.calls.get(accepted)
    fixed = {"call": "yes"} if calling else {"_accept": accepted} if call else {}
    form = OrderForm(
        title=(visit.text("_title") if not calling else "") or action.title(),
        action=action,
        calling=calling,
        actor=play.actor.name if play.who else "",
        terms=describe(call, seen) if call else "",
        fixed=fixed,
    )
    if who := _who_control(play, action, calling):
        (form.folded if play.who and _by_button(visit, "who") and not calling else form.shown).append(who)
    elif play.who:
        form.fixed["who"] = play.who
    for parameter in action.parameters().values():
        if not (_settled(parameter, play, call) or (calling and parameter.field.own)):
            _place(form, parameter, visit, play, given.get(parameter.name))
    _add_manners(form, visit)
    if action is overrides.Set:
        form.shown = _by_hand(form, play)
        form.folded = []
    return form


def _actor(visit: Visit, action: type[Action], calling: bool) -> str | None:
    play = visit.view.play
    if not play.gm:
        return visit.viewer.character
    if visit.text("who"):
        return Who("").read(visit.text("who"), play)
    needs_one = action.role == "character" and not calling and "who" not in visit.query
    return next(iter(play.party), None) if needs_one else None


def _would_accept(visit: Visit, action: type[Action], given: dict[str, Any], who: str | None) -> str:
    """The call that a button's roll answers, so that its form does not ask for what the GM has settled."""
    try:
        return (given and who and visit.view.intent(ActionRequest(action.command(), given, who)).call) or ""
    except Refusal:
        return ""


def _written(play: AnyPlay, key: str) -> dict[str, Any]:
    """A note or a scene to rewrite, whose text would be too long for an address."""
    if note := play.state.notes.get(key):
        return {"subject": note.title, "text": note.text, "shared": "no" if note.secret else "yes"}
    scene = play.state.scenes.get(key)
    return msgspec.structs.asdict(scene) if scene else {}


def _who_control(play: AnyPlay, action: type[Action], calling: bool) -> Control | None:
    from_sheets = issubclass(action, Study) and any(each.field.sheet for each in action.parameters().values())
    if not play.gm or (action.role == "gm" and not from_sheets):
        return None
    options = {who: Option(each.name) for who, each in play.party.items()} if calling else Who("").options(play)
    optional = action.role != "character" or issubclass(action, Roll)
    blank = "Everyone" if calling else "The GM" if action.role == "anyone" else "Nobody" if optional else None
    widget: Any = "chips" if calling else "menu"
    return Control(
        name="who", label="Who", widget=widget, value=play.who or "", options=options, blank=blank, reloads=True
    )


def _settled(parameter: Parameter, play: AnyPlay, call: Call | None) -> bool:
    return (not play.gm and parameter.field.gm) or bool(call and parameter.name in (*call.values, *call.hidden))


def _place(form: OrderForm, parameter: Parameter, visit: Visit, play: AnyPlay, given: Any) -> None:
    field, action = parameter.field, form.action
    chosen_by_button = given is not None and isinstance(field, Pick) and _by_button(visit, parameter.name)
    from_sheet = bool(field.sheet and field.gm and (play.who or form.calling))
    still_to_say = field.own or parameter.required or (isinstance(field, Pick) and not field.secret)
    tucked = field.folded or from_sheet or chosen_by_button or bool(form.terms and not still_to_say)
    # A target or a circumstance belongs to one roll, and would do harm if it came back unnoticed.
    habit = isinstance(field, Pick) and not isinstance(field, Who)
    lasting = habit or parameter.name == getattr(action, "target_number", None)
    sticks = issubclass(action, Roll) and lasting and not (tucked or field.sheet or form.terms)
    if form.calling and field.sheet and not play.who:
        # A call on everyone leaves this to each sheet, so it must not show a default.
        play = play.acting(next(iter(play.party), None))
    made = control(parameter, play, _kept(parameter, visit, play) if sticks and given is None else given)
    made.sticks = sticks
    if made.widget not in ("chips", "menu", "ticks") or made.options or parameter.required:
        (form.folded if tucked else form.shown).append(made)


def _by_button(visit: Visit, name: str) -> bool:
    """What a button chose is in its title already. What was in sight before the form reloaded stays in sight."""
    return bool(visit.text("_title")) and name not in visit.query.getlist("_shown")


def _kept(parameter: Parameter, visit: Visit, play: AnyPlay) -> str | None:
    kept = visit.text(f"kept.{parameter.name}")
    try:
        parameter.read(kept, play)
    except Refusal:
        return None
    return kept


def _add_manners(form: OrderForm, visit: Visit) -> None:
    """The controls that belong to no one action: how it is rolled, and who may know."""
    action = form.action

    def switch(name: str, label: str, help: str, *, sticks: bool = False) -> Control:
        value = visit.text(name) or (visit.text(f"kept.{name}") if sticks else "")
        return Control(name=name, label=label, help=help, widget="switch", value=value, sticks=sticks)

    if issubclass(action, Study):
        return
    secrets = [each.label for each in action.parameters().values() if each.field.secret]
    if secrets and visit.viewer.gm:
        hidden = switch("hidden", f"Hide {listing(secrets, 'and')}", "Players see neither this nor the odds")
        (form.shown if form.calling else form.folded).append(hidden)
    if form.calling:
        form.shown.append(Control(name="about", label="What for", value=visit.text("about")))
        return
    if issubclass(action, FreeRoll | Draw) or action not in COMMON:
        rolls = issubclass(action, Roll | FreeRoll | Draw)
        form.folded.append(switch("_by_hand", "Use real dice or cards", "You type in what comes up", sticks=rolls))
        form.folded.append(
            switch("secret", "In secret", "Only you see it" if visit.viewer.gm else "Only the GM sees it")
        )


def _by_hand(form: OrderForm, play: AnyPlay) -> list[Control]:
    """Setting a value by hand, with the values to pick from in place of a typed path."""
    named = {each.name: each for each in (*form.shown, *form.folded)}
    path, value, character = named["path"], named["value"], named["character"]
    character.widget, character.blank, character.label, character.help = "menu", "The world", "Whose", ""
    subject = play[character.value] if character.value else play.world
    values = overrides.values(plain(subject))
    known = {key: each if isinstance(each, str) else msgspec.json.encode(each).decode() for key, each in values}
    path.options = {key: Option(key.replace(".", " › ").replace("_", " "), each[:24]) for key, each in known.items()}
    path.widget, path.label, path.help = "menu", "What", ""
    path.value = path.value if path.value in known else ""
    value.value = known.get(path.value, "")
    character.reloads = path.reloads = True
    return [character, path, value]
