"""What depends on the host's computer and on the age of a player's browser."""

import socket
import sys
from pathlib import Path

import ifaddr
import pytest
from playwright.sync_api import expect

import elsewhen
from elsewhen.table import Refusal
from elsewhen.web.server import network
from tests.web.harness import Host
from tests.web.scripts import post, refusal, words

PACKAGE = Path(elsewhen.__file__).parent


def test_no_stylesheet_is_sent_with_a_function_that_older_phones_lack(server, client):
    browser, sheets = client(server.url), sorted(PACKAGE.rglob("*.css"))
    assert any("light-dark(" in sheet.read_text("utf-8") for sheet in sheets)
    for sheet in sheets:
        top, game, *_ = (path := sheet.relative_to(PACKAGE)).parts
        url = f"games/{game}/style.css" if top == "games" else "static/" + path.as_posix().partition("/static/")[2]
        sent = browser.get(url).raise_for_status()
        assert "light-dark(" not in sent.text, path
        assert browser.get(url, headers={"if-none-match": sent.headers["etag"]}).status_code == 304


def test_a_player_rolls_without_the_functions_that_safari_16_lacks(server, visitor):
    demo, page = server.demo("lantern"), visitor(phone=False)
    page.add_init_script("delete AbortSignal.any; delete Element.prototype.checkVisibility; delete CSS.highlights")
    page.goto(demo.link_for(demo.party[0]))
    page.get_by_role("button", name="Roll any dice").click()
    page.locator("dialog [name=expression]").fill("3d6")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("3d6")


@pytest.mark.parametrize(("scheme", "paper"), [("light", "rgb(242, 240, 245)"), ("dark", "rgb(17, 16, 23)")])
def test_colours_follow_the_device_on_the_screen_and_are_light_on_paper(server, visitor, scheme, paper):
    page = visitor(server.host_link, color_scheme=scheme)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == paper
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(30, 27, 41)"


@pytest.mark.parametrize(
    ("real", "virtual"),
    [
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "VirtualBox Host-Only Ethernet Adapter"),
        ("Realtek PCIe GbE Family Controller", "Hyper-V Virtual Ethernet Adapter"),
        ("MediaTek Wi-Fi 6 MT7921 Wireless LAN Card", "VMware Virtual Ethernet Adapter for VMnet8"),
        ("Qualcomm Atheros QCA9377", "TAP-Windows Adapter V9"),
        ("en0", "bridge100"),
        ("wlp2s0", "virbr0"),
    ],
)
def test_a_real_adapter_comes_before_a_virtual_one_with_a_likelier_address(real, virtual, monkeypatch):
    named = {virtual: "192.168.56.1", real: "10.0.0.7"}
    adapters = [ifaddr.Adapter("id", name, [ifaddr.IP(address, 24, name)]) for name, address in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["10.0.0.7", "192.168.56.1"]


def test_where_ports_can_be_shared_one_that_another_server_has_is_still_refused(monkeypatch):
    """Linux allows 127.0.0.1 beside 127.0.0.2, as Windows and macOS allow it beside every address."""
    with socket.create_server(("127.0.0.2", 0)) as other, monkeypatch.context() as patch:
        network.listen(network.THIS_COMPUTER, port := other.getsockname()[1]).close()
        patch.setattr(sys, "platform", "darwin")
        with pytest.raises(Refusal, match="another program has it"):
            network.listen(network.THIS_COMPUTER, port)


def test_a_server_that_cannot_open_to_phones_says_so_and_still_serves_the_host(server, client, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.2"])
    with socket.create_server(("127.0.0.2", server.port)):
        assert "another program has it" in refusal(post(client(server.host_link), "lan"))[0]
    assert "Let phones join" in words(client(server.host_link).get(""))


def test_the_host_alone_sees_where_campaigns_are_kept_and_stops_the_server(database, tmp_path, client, visitor):
    with Host(database, tmp_path, visitors=True) as own:
        for other in (client(own.url), client(own.demo("lantern").gm_link)):
            assert database not in other.get(own.url).text
            assert other.post(f"{own.url}/host/stop").status_code == 403
        page = visitor(own.host_link)
        page.get_by_text("Storage and stopping").click()
        assert page.get_by_text(database).is_visible()
        page.get_by_role("button", name="Stop Elsewhen").click()
        page.get_by_role("heading", name="Elsewhen has stopped").wait_for()
        own._thread.join(30)
        assert not own._thread.is_alive()


def test_a_server_behind_a_proxy_is_not_stopped_from_its_page(database, tmp_path, client):
    with Host(database, tmp_path, base_url="http://play.example") as own:
        assert "where it was started" in refusal(post(client(own.host_link), "host/stop"))[0]
