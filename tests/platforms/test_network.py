"""A phone and the GM's laptop on a network of the test's own: a namespace each, and a third for the router's bridge."""

import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.platforms.programs import PATIENCE, installed, missing
from tests.web.conftest import DESKTOP, PHONE, WELCOMED

WAIT = 1000 * PATIENCE / 5


class Machine:
    """No machine has a route to anywhere but the bridge."""

    def __init__(self, name):
        self._ip, self.name = installed("ip", "iproute2"), f"elsewhen-{name}-{secrets.token_hex(4)}"
        self.inside = [self._ip, "netns", "exec", self.name]

    def __enter__(self):
        subprocess.run([self._ip, "netns", "add", self.name], check=True)
        self.ip("link set lo up")
        return self

    def __exit__(self, *_):
        subprocess.run([self._ip, "netns", "delete", self.name], check=True)

    def ip(self, *commands):
        for command in commands:
            subprocess.run([self._ip, "-n", self.name, *command.split()], check=True)

    def take_address(self, address):
        self.ip("address flush dev wlan0", f"address add {address}/24 dev wlan0")

    def browser(self, playwright, folder, screen):
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        program = os.environ.get("ELSEWHEN_CHROMIUM") or chromium or playwright.chromium.executable_path
        (launcher := folder / self.name).write_text(f'#!/bin/sh\nexec {" ".join(self.inside)} "{program}" "$@"\n')
        launcher.chmod(0o755)
        context = playwright.chromium.launch(executable_path=launcher).new_context(**screen, reduced_motion="reduce")
        context.set_default_timeout(WAIT)
        context.add_init_script(WELCOMED)
        return context.new_page()


@pytest.fixture
def machines():
    if sys.platform != "linux" or os.geteuid():
        missing("to be run by root on Linux, to make network namespaces")
    with ExitStack() as made:
        router, laptop, phone = (made.enter_context(Machine(name)) for name in ("router", "laptop", "phone"))
        router.ip("link add lan type bridge", "link set lan up")
        for port, machine in (("port1", laptop), ("port2", phone)):
            router.ip(f"link add {port} type veth peer wlan0 netns {machine.name}", f"link set {port} master lan up")
            machine.ip("link set wlan0 up")
        yield laptop, phone


@contextmanager
def serving(laptop, campaign):
    command = [*laptop.inside, sys.executable, "-m", "elsewhen", "serve", "-c", campaign, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield dict(server.stdout.readline().strip().split(": ") for _ in range(3))
        finally:
            server.terminate()


def open_invitation(gm):
    gm.locator("html[data-live=true]").wait_for()
    gm.get_by_role("button", name="Invite players").click()


def speak(player, gm, text):
    player.locator("html[data-live=true]").wait_for()
    player.locator("[data-show=log]").click()
    player.get_by_label("Say something").fill(text)
    player.keyboard.press("Enter")
    expect(gm.locator("#log")).to_contain_text(text, timeout=WAIT)


def test_a_phone_joins_when_it_is_let_in_and_again_after_the_laptop_changes_networks(machines, cli, tmp_path):
    laptop, phone = machines
    laptop.take_address("192.168.77.10")
    phone.take_address("192.168.77.20")
    laptop.ip("link add vboxnet0 type bridge", "address add 192.168.56.1/24 dev vboxnet0", "link set vboxnet0 up")
    cli.run("new Lamps --game lantern --demo")
    with serving(laptop, "Lamps") as links, sync_playwright() as playwright:
        gm, player = laptop.browser(playwright, tmp_path, DESKTOP), phone.browser(playwright, tmp_path, PHONE)
        with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
            player.context.new_page().goto(links["Players"].replace("127.0.0.1", "192.168.77.10"))

        gm.goto(links["GM"])
        open_invitation(gm)
        gm.get_by_role("button", name="Let phones join").click()
        link = gm.get_by_role("textbox", name="The players' link").input_value()
        assert link.startswith("http://192.168.77.10:8642/join/")
        player.goto(link)
        player.get_by_role("button", name="Wren", exact=True).click()
        speak(player, gm, "On the home network")

        laptop.take_address("10.77.0.10")
        phone.take_address("10.77.0.20")
        gm.reload()
        open_invitation(gm)
        link = gm.get_by_role("textbox", name="The players' link").input_value()
        assert link.startswith("http://10.77.0.10:8642/join/")
        player.goto(link)
        player.get_by_role("button", name="Tallow", exact=True).click()
        speak(player, gm, "On the hotspot")
