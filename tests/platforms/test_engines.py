"""The table in Firefox and in WebKit, which is Safari's engine. Playwright cannot drive Debian's builds of them."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from elsewhen.table import ActionRequest
from tests.platforms.programs import PATIENCE, from_conda_forge, installed


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox-esr")
    options.add_argument("-headless")
    # It has no need of any host but 127.0.0.1.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(from_conda_forge("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    program = installed("WebKitWebDriver", "webkit2gtk-driver")
    command = [installed("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(program, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Page:
    """Each step is tried until it works, since news from the server can redraw what was about to be tapped."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, holds):
        return WebDriverWait(self.driver, PATIENCE / 5, 0.2, [WebDriverException]).until(lambda _: holds())

    def _shown(self, selector, text):
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return next((each for each in found if each.is_displayed() and text in each.get_property("textContent")), None)

    def find(self, selector, text=""):
        return self.until(lambda: self._shown(selector, text))

    def tap(self, selector, text=""):
        self.until(lambda: (found := self._shown(selector, text)) and (found.click() or True))

    def type(self, selector, text):
        self.find(selector).send_keys(text)


@pytest.fixture(params=[firefox, webkit])
def page(request, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param() as driver:
        driver.set_window_size(500, 900)
        yield Page(driver)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKit driver warns of its own call.
def test_a_player_rolls_answers_a_question_and_edits_a_page(page, server):
    served = server.demo("lantern")
    table = served.table
    table.act(ActionRequest("set", {"character": "Wren", "path": "oil", "value": "2"}))
    page.driver.get(served.players_link)
    page.tap("button", "Wren")
    page.find("html[data-live=true]")
    page.find("dialog", "You are Wren")
    page.tap("dialog button", "Skip")

    page.tap("#pane-sheet button", "Venture")
    page.find("dialog [data-chance]", "%")
    assert page.find("dialog").value_of_css_property("background-color") != "rgba(0, 0, 0, 0)"
    page.tap("dialog footer button")
    page.tap(".question .answers button[value=burn]")
    page.find("#latest .verdict")
    assert table.log()[-1].action == "venture"
    assert table.view().play[table.log()[-1].who].oil == 1

    page.tap("[data-show=notebook]")
    page.tap("#new-page")
    page.type(".editor:not([inert]) [name=title]", "Diary")
    page.type(".editor textarea", "Fog.")
    page.tap(".editor button", "Save")
    page.find("#leaf .page-text", "Fog.")
    page.tap("#leaf a", "Edit")
    page.type(".editor:not([inert]) textarea", " Then **rain**.")
    page.tap(".editor button", "Save")
    page.find("#leaf .page-text strong", "rain")
    assert "Then **rain**." in table.pages.read(table.pages.find("Diary").id).text
