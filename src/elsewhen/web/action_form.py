"""An action's form on the page, and the request that comes back from it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.table import ActionForm, ActionRequest, Flag, Script, action_form, find_action
from elsewhen.web.auth import Visit
from elsewhen.web.render.controls import Control, control, typed
from elsewhen.web.render.templates import blank_form

BY_HAND = "_by_hand"
"""The page's name for the option of using real dice, since `dice` holds the dice that were typed."""


class DrawnForm(Struct):
    form: ActionForm
    title: str
    """The label of the button that opened it, if that says more than the form's own title."""
    hidden: dict[str, Any]
    """The inputs that carry `form.request` back to `request_of`."""
    shown: list[Control]
    folded: list[Control]


def request_of(visit: Visit) -> ActionRequest:
    """What was sent. The page's own forms send `_form`; without it, a request means what a command would."""
    action = find_action(visit.session.game, visit.request.path_params["action"])
    sent = visit.form if visit.request.method == "POST" else visit.query
    # With nothing typed yet, the table asks for each throw or draw as the rule comes to it.
    by_hand = " " if _flag(visit, BY_HAND) else None
    from_form = _flag(visit, "_form")
    request = ActionRequest(
        action.command(),
        typed(action, sent, blanks=from_form and "editing" in sent),
        who=visit.text("who") or None,
        script=Script.parse(visit.text("dice") or by_hand, visit.text("cards") or by_hand, visit.text("choose")),
        wait=True,
        warnings=from_form,
        from_form=from_form,
        secret=_flag(visit, "secret"),
        hidden=_flag(visit, "hidden"),
        call=_flag(visit, "call"),
        about=visit.text("about"),
        attempt=visit.text("attempt") if "attempt" in blank_form(action).options else "",
        accept=visit.text("_accept") or None,
        follow_up=visit.text("_follow_up") or None,
    )
    return replace(request, id=visit.text("_id") or request.id)


def drawn_form(visit: Visit) -> DrawnForm:
    """The query holds what a button gave, or all that the form held before a choice made it load again."""
    request = replace(request_of(visit), who=visit.query.get("who"))
    if request.follow_up and "_form" not in visit.query:
        request = visit.view.follow_up_request(request.follow_up)
    title = "" if request.call else visit.text("_title")
    # What a button chose is in its title already. What was in sight before the form loaded again stays in sight.
    chosen = {"who", *request.values} - {*visit.query.getlist("_shown")} if title else set()
    form = action_form(visit.view, request, chosen=chosen)
    who = [form.options["who"]] if "who" in form.options else []
    drawn = DrawnForm(form, title, _hidden(form), [], [])
    for field in (*who, *form.fields):
        (drawn.folded if field.folded else drawn.shown).append(control(field))
    for name, field in form.options.items():
        if name != "who":
            name = BY_HAND if name == "dice" else name
            text = visit.text(name) or (visit.text(f"kept.{name}") if field.remembered else "")
            made = control(replace(field, name=name, text=text, value=False))
            (drawn.folded if field.folded else drawn.shown).append(made)
    return drawn


def _flag(visit: Visit, name: str) -> bool:
    return bool(text := visit.text(name)) and Flag("").read(text)


def _hidden(form: ActionForm) -> dict[str, Any]:
    request = form.request
    known = {
        "_form": "yes",
        "call": request.call and "yes",
        "_accept": request.accept,
        "_follow_up": request.follow_up,
        "who": "who" not in form.options and request.who,
        **request.values,
    }
    return {name: value for name, value in known.items() if value}
