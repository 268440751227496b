"""The form of an action: which fields a person gets, what they hold, and which are tucked away."""

from collections.abc import Collection
from inspect import cleandoc
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.engine.actions import Action, Roll
from elsewhen.engine.edits import Edit
from elsewhen.engine.fields import Option, Pick, Who
from elsewhen.engine.forms import Parameter
from elsewhen.engine.limits import LONGEST_LINE
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Call
from elsewhen.engine.studies import Foreseeable, Study
from elsewhen.refusal import find, listing
from elsewhen.table.actions import COMMON, find_action, overrides, talk
from elsewhen.table.actions.calls import describe, title
from elsewhen.table.actions.evening import Clock, End
from elsewhen.table.forms.fields import FormField, form_field
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.requests.resolve import require_allowed

if TYPE_CHECKING:
    from elsewhen.table.access.views import View


class ActionForm(Struct, kw_only=True):
    action: str
    title: str
    summary: str
    help: str
    example: str
    kind: Literal["roll", "study", "action"]
    has_findings: bool
    """Whether its odds come from `study`. That holds for every study, and for some other actions."""
    gm_only: bool
    button: str
    """What the button that sends it says."""
    fields: list[FormField] = []
    """The action's own parameters."""
    options: dict[str, FormField] = {}
    """Those of `who`, `hidden`, `call`, `about`, `attempt`, `dice` (real dice or cards) and `secret` that apply."""
    actor: str = ""
    """The name of the acting character."""
    terms: str = ""
    """What the call that it answers has settled, in words."""
    stakes: str = ""
    """What it will cost the acting character, or may."""
    editable: dict[str, str] = {}
    """The names of the things that it could edit instead of adding one, by id."""
    request: ActionRequest
    """What is settled whatever the person fills in: who acts, the call or follow-up, and what is being edited."""


def command_form(action: type[Action]) -> ActionForm:
    """The form of a command, with everything that anybody could give. It needs no campaign."""
    form = _heading(action, ActionRequest(action.command()))
    form.fields = [form_field(each, None) for each in action.parameters().values()]
    if action.role != "gm" or issubclass(action, Study | overrides.Set):
        help = "The character who acts, with their sheet's numbers"
        form.options["who"] = FormField(name="who", label="Who", help=help, kind="choice", varying=True, character=True)
    form.options |= _options(action, gm=True)
    return form


def action_form(view: "View", request: ActionRequest, *, chosen: Collection[str] = ()) -> ActionForm:
    """The form that a viewer gets for a request that is not sent yet.

    `chosen` names what a button picked. That is in the button's label already, so it is tucked away.
    """
    seen = view.play
    action = find_action(seen.game, request.action)
    require_allowed(action, view.viewer)
    calling = request.call and view.viewer.gm and issubclass(action, Roll)
    play = seen.acting(_actor(view, action, request, calling))
    given = {name.replace("-", "_"): value for name, value in request.values.items()}
    accept = request.accept or view.button_request(request.action, given, play.who).accept
    call = None if calling else seen.state.calls.get(accept or "")
    request = replace(request, who=play.who, call=calling, accept=accept if call else None, values={}, from_form=True)
    form = _heading(action, replace(request, wait=True, warnings=True))
    form.actor = play.actor.name if play.who else ""
    if call:
        form.title, form.terms = title(call, seen), describe(call, seen)
    form.stakes = action.at_stake(play) if play.who and not calling else ""
    if issubclass(action, Edit):
        given = _being_edited(form, action, given, play)
    if who := _who_field(play, action, calling):
        form.options["who"] = replace(who, folded=bool(play.who and "who" in chosen and not calling))
    unsettled = (each for each in action.parameters().values() if not _is_settled(each, action, play, call, calling))
    fields = [_field(form, each, play, given.get(each.name), each.name in chosen) for each in unsettled]
    form.fields = _narrowed(fields, action, play)
    if action is overrides.Set:
        form.fields = _by_hand(form.fields, play)
    form.options |= _offered_options(form, action, gm=play.gm)
    if calling:
        form.button = "Call for it"
    if request.follow_up and (offer := view.follow_up_request(request.follow_up)).secret:
        _keep_secret(form, offer)
    return form


def _keep_secret(form: ActionForm, offer: ActionRequest) -> None:
    """The follow-up of a secret entry. What it names that the viewer's own pickers do not list is settled."""
    listed = {each.name for each in form.fields if each.value is not None}
    unlisted = {name: value for name, value in offer.values.items() if name not in listed}
    form.fields = [each for each in form.fields if each.name not in unlisted]
    form.request = replace(form.request, secret=True, values={**unlisted, **form.request.values})
    form.options.pop("secret", None)
    form.summary += " This is done in secret, like the entry that offered it."
    form.button += ", in secret"


def _heading(action: type[Action], request: ActionRequest) -> ActionForm:
    return ActionForm(
        action=action.command(),
        title=action.title() if issubclass(action, Roll) else action.button or action.title(),
        summary=action.summary(),
        help=cleandoc(action.__doc__ or action.summary()),
        example=action.example,
        kind="roll" if issubclass(action, Roll) else "study" if issubclass(action, Study) else "action",
        has_findings=issubclass(action, Foreseeable),
        gm_only=action.role == "gm",
        button=action.button or ("Work it out" if issubclass(action, Study) else action.title()),
        request=request,
    )


def _options(action: type[Action], *, gm: bool) -> dict[str, FormField]:
    """What can be said about how an action is done, whichever it is."""
    secrets = listing((each.label for each in action.parameters().values() if each.field.secret), "and")
    private = "Only you see the entry. You are asked first if a change would still show"
    shared = "Only the GM sees the entry. A change to a sheet or to the game's panels still shows"
    options = [
        (gm and secrets, "hidden", f"Hide {secrets}", "Players see neither this nor the odds"),
        (gm and issubclass(action, Roll), "call", "Call for it", "Call on a character, or on the party, to roll"),
        (gm and issubclass(action, Roll), "about", "What for", "What the call is for"),
        (
            not (action in COMMON or issubclass(action, Study)) or action in (talk.FreeRoll, talk.DrawRow, Clock, End),
            "dice",
            "Use real dice or cards",
            "You type in what comes up",
        ),
        (not issubclass(action, Study), "secret", "In secret", private if gm else shared),
    ]
    fields = {
        name: FormField(name=name, label=label, help=help, kind="text" if name == "about" else "flag", folded=True)
        for applies, name, label, help in options
        if applies
    }
    if issubclass(action, Roll) and "attempt" not in action.parameters():
        fields["attempt"] = FormField(name="attempt", label="What do you try?", high=LONGEST_LINE)
    return fields


def _offered_options(form: ActionForm, action: type[Action], *, gm: bool) -> dict[str, FormField]:
    """A form leaves out the options that are of no use there, although a command accepts them."""
    options = _options(action, gm=gm)
    if form.request.call:
        return {name: replace(options[name], folded=False) for name in ("hidden", "about") if name in options}
    if issubclass(action, Study) or (action in COMMON and action not in (talk.FreeRoll, talk.DrawRow)):
        return {}
    if "dice" in options:
        options["dice"].remembered = issubclass(action, Roll | talk.FreeRoll | talk.DrawRow)
    return {name: field for name, field in options.items() if name not in ("call", "about")}


def _actor(view: "View", action: type[Action], request: ActionRequest, calling: bool) -> str | None:
    """For the GM, a `who` that is empty and not `None` means nobody."""
    play = view.play
    if not play.gm:
        return request.who if request.who in view.viewer.characters else view.viewer.character
    if request.who:
        return Who("").read(request.who, play)
    needs_one = action.role == "character" and not calling and request.who is None
    return next(iter(play.party), None) if needs_one else None


def _being_edited(form: ActionForm, action: type[Edit], given: dict[str, Any], play: AnyPlay) -> dict[str, Any]:
    form.button = "Save"
    existing = action.existing(play)
    names = {key: str(values[action.named_by]) for key, values in existing.items()}
    if not given.get("editing"):
        form.editable = names
        return given
    key = find(given["editing"], names, "such thing to change as")
    form.title, form.request = f"Edit {names[key]}", replace(form.request, values={"editing": key})
    return {**existing[key], **given}


def _who_field(play: AnyPlay, action: type[Action], calling: bool) -> FormField | None:
    from_sheets = issubclass(action, Study) and any(each.field.sheet for each in action.parameters().values())
    if not play.gm or (action.role == "gm" and not from_sheets):
        return None
    choices = {who: Option(each.name) for who, each in play.party.items()} if calling else Who("").options(play)
    optional = action.role != "character" or issubclass(action, Roll)
    blank = "Everyone" if calling else "The GM" if action.role == "anyone" else "Nobody" if optional else None
    return FormField(name="who", label="Who", kind="choice", value=play.who, choices=choices, blank=blank, reloads=True)


def _is_settled(parameter: Parameter, action: type[Action], play: AnyPlay, call: Call | None, calling: bool) -> bool:
    if (parameter.field.gm and not play.gm) or (parameter.field.own and calling):
        return True
    editing = parameter.name == "editing" and issubclass(action, Edit)
    return editing or bool(call and parameter.name in (*call.values, *call.hidden))


def _field(form: ActionForm, parameter: Parameter, play: AnyPlay, given: Any, chosen: bool) -> FormField:
    field, calling = parameter.field, form.request.call
    picked = chosen and given is not None and isinstance(field, Pick)
    from_sheet = bool(field.sheet and field.gm and (play.who or calling))
    still_to_say = field.own or parameter.required or (isinstance(field, Pick) and not field.secret)
    if calling and field.sheet and not play.who:
        # A call on everyone leaves this to each sheet, so it must not show a default.
        play = play.acting(next(iter(play.party), None))
    folded = field.folded or from_sheet or picked or bool(form.terms and not still_to_say)
    return replace(form_field(parameter, play, given), folded=folded)


def _narrowed(fields: list[FormField], action: type[Action], play: AnyPlay) -> list[FormField]:
    """Without the choices that the other values rule out, and without fields that are left with nothing to choose."""
    fitting = action.narrow({each.name: each.value for each in fields if each.value is not None}, play)
    # Which value rules out which is the game's business, so any choice may change the form.
    reloads = action.narrow.__qualname__ != Action.narrow.__qualname__
    kept = []
    for field in fields:
        if field.name in fitting:
            field.choices = {key: option for key, option in field.choices.items() if key in fitting[field.name]}
        field.reloads = reloads and field.kind == "choice" and not field.open and field.name not in fitting
        pointless = field.kind in ("choice", "choices") and not (field.choices or field.required or field.open)
        if fitting.get(field.name, True) and not pointless:
            kept.append(field)
    return kept


def _by_hand(fields: list[FormField], play: AnyPlay) -> list[FormField]:
    """Setting a value by hand, with the values to pick from in place of a typed path."""
    named = {each.name: each for each in fields}
    whose = named.get("character") or FormField(name="character", label="", kind="choice")
    known = overrides.settable(play, whose.value)
    brief = {path: "empty" if text in ("{}", "[]", "null") else text[:24] for path, text in known.items()}
    choices = {path: Option(path.replace(".", " › ").replace("_", " "), text) for path, text in brief.items()}
    path = named["path"].text if named["path"].text in known else None
    return [
        replace(whose, label="Whose", help="", blank="The world", reloads=True),
        replace(named["path"], label="What", help="", kind="choice", choices=choices, value=path, reloads=True),
        replace(named["value"], text=known.get(path or "", "")),
    ]
