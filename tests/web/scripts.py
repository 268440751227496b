"""Using the pages without a browser: reading their forms, sending them, and listening to the stream."""

import json
import time
from random import Random

import lxml.html
import pytest

from tests.web.harness import Host

AS_THE_PAGE = {"accept": "application/json, text/html"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for a whole module, in the place of one for each test."""
    folder = tmp_path_factory.mktemp("server")
    with Host(str(folder / "campaigns.db"), folder) as host:
        yield host


@pytest.fixture
def lamps(server, request):
    """The example game's demo."""
    return server.demo("lantern", f"{request.node.name} {request.node.execution_count}")


def fix_the_dice(monkeypatch):
    monkeypatch.setattr("elsewhen.chance.live._SYSTEM", Random(1))


def routes(server, side=None):
    """Each method and path that the server has under a side of the table, or else outside any."""
    found = next(each.routes for each in server._server.config.app.routes if not each.path)
    if side:
        found = next(each.routes for each in found if each.path == f"/{side}/{{campaign}}")
    return [(m, each.path_format) for each in found for m in sorted(getattr(each, "methods", ())) if m != "HEAD"]


def post(script, route, files=None, **values):
    return script.post(script.base_url.join(route), data=values, files=files, headers=AS_THE_PAGE)


def refusal(reply, status=422):
    """The message, and the field that it goes beside."""
    assert reply.status_code == status, reply.text
    return reply.json()["message"], reply.json()["field"]


def parsed(reply):
    assert reply.status_code == 200, reply.text
    return lxml.html.document_fromstring(reply.text)


def words(reply):
    return " ".join(parsed(reply).text_content().split())


def submit(script, form, files=None, **typed):
    """Send a form as a browser would. A button goes by the start of its label."""
    pressed = typed.pop("press", None)
    for name, text in typed.items():
        _fill(form, name, text)
    sent = {}
    for each in form.inputs:
        if each.name and each.get("type") != "file" and (not getattr(each, "checkable", False) or each.checked):
            sent.setdefault(each.name, []).append(each.get("value", "") if each.tag == "input" else each.value)
    if pressed is not None:
        button = _labelled(form.xpath(".//button[@name]"), pressed)
        sent[button.get("name")] = button.get("value")
    return post(script, form.action, files, **sent)


def use(script, page, route, files=None, **typed):
    """Send the first form on a page that goes to `route`."""
    form = next(each for each in parsed(script.get(page)).forms if (each.action or "").endswith(route))
    return submit(script, form, files, **typed)


def _fill(form, name, text):
    [field] = form.xpath(".//*[@name=$name][not(@type='hidden')]", name=name)
    if field.get("type") == "checkbox":
        field.checked = text == "yes"
    else:
        field.value = text


def _labelled(elements, label):
    labels = [each.text_content().strip() for each in elements]
    found = [each for each, its in zip(elements, labels, strict=True) if its.lower().startswith(label.lower())]
    assert found, f"{label} is not among {labels}"
    return found[0]


def events(stream):
    """The news on an open stream, without its signs of life. It ends when the page is told to reload."""
    deadline = time.monotonic() + 15
    for line in stream.iter_lines():
        assert time.monotonic() < deadline, "nothing more came"
        if line == "event: reload":
            return
        if line.startswith("data: {"):
            yield json.loads(line.removeprefix("data: "))
