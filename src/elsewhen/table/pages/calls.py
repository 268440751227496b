"""A call for a roll as inline code in a page, written as it would be typed: `call: check --difficulty hard`."""

import shlex
from itertools import pairwise

from elsewhen.refusal import Refusal, quote
from elsewhen.table.requests.request import ActionRequest

_SWITCHES = ("hidden", "secret")


def call_markdown(request: ActionRequest) -> str:
    """The Markdown of a button that makes this call. Give names for its values, since ids mean nothing in a vault."""
    given = {**request.values, "who": request.who, "about": request.about}
    words = [request.action]
    for name, value in given.items():
        typed = ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
        if typed not in (None, ""):
            words += [f"--{name.replace('_', '-')}", " ".join(str(typed).replace("`", "'").split())]
    return f"`call: {shlex.join([*words, *(f'--{name}' for name in _SWITCHES if getattr(request, name))])}`"


def call_request(text: str) -> ActionRequest:
    """The request behind a `call` button, for `session.act`, and for `view.chances_at_call` to put chances on it."""
    try:
        action, *words = shlex.split(text[:2000])
    except ValueError:
        raise Refusal(f"The call {quote(text)} cannot be read; insert it again from the form.") from None
    values = {}
    for word, following in pairwise([*words, "--"]):
        if word.startswith("--"):
            name, _, value = word[2:].partition("=")
            values[name] = value or ("yes" if following.startswith("--") else following)
    who, about = values.pop("who", None), values.pop("about", "")
    hidden, secret = (bool(values.pop(name, "")) for name in _SWITCHES)
    return ActionRequest(action, values, who, from_form=True, secret=secret, hidden=hidden, call=True, about=about)
