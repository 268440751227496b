"""A real server in this process, and real browsers and scripts to visit it."""

import os
import shutil
from contextlib import ExitStack

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.web.harness import Host

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
WELCOMED = "if (location.host) localStorage.setItem(`welcomed:${location.pathname}`, 'yes')"

expect.set_options(timeout=45_000)


@pytest.fixture
def server(database, tmp_path):
    with Host(database, tmp_path) as host:
        yield host


@pytest.fixture
def client():
    """Opens a link as a script with a cookie jar would. Its requests are relative to where the link led."""
    with ExitStack() as opened:

        def open_link(link):
            script = opened.enter_context(
                httpx.Client(follow_redirects=True, trust_env=False, verify=False, timeout=30)
            )
            script.base_url = script.get(link).raise_for_status().url.join(".")
            return script

        yield open_link


@pytest.fixture(scope="module")
def browser():
    """For no longer than a module, since Playwright keeps an event loop running, which stops `asyncio.run`."""
    with sync_playwright() as playwright:
        found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=os.environ.get("ELSEWHEN_CHROMIUM") or found)


@pytest.fixture
def visitor(browser, server):
    """Gives pages that share no cookies. A script error or a breach of the security policy fails the test.

    Only a `newcomer` has yet to read the welcome.
    """
    faults = []
    with ExitStack() as opened:

        def arrive(link=None, phone=True, *, newcomer=False, **options):
            context = browser.new_context(**(PHONE if phone else DESKTOP) | {"reduced_motion": "reduce"} | options)
            opened.callback(context.close)
            if not newcomer:
                context.add_init_script(WELCOMED)
            context.set_default_timeout(45_000)
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
            if link:
                page.goto(link)
            return page

        yield arrive
    assert faults == []


@pytest.fixture
def check_axe():
    def check(page):
        found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], node["html"], node["failureSummary"]) for each in grave for node in each["nodes"]] == []

    return check
