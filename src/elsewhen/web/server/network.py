"""This computer's own addresses, from the list of its interfaces. No other host is contacted."""

import errno
import socket
import sys
from ipaddress import ip_address

import ifaddr

from elsewhen.table import Refusal, quote

THIS_COMPUTER = "127.0.0.1"
LOOPBACK = (THIS_COMPUTER, "localhost", "::1")
EVERY_ADDRESS = "0.0.0.0"
# Linux and macOS give an adapter a short name. Windows gives its maker's description.
_VIRTUAL_NAMES = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "vnic", "tun", "utun", "tap", "wg", "zt")
_VIRTUAL_WORDS = ("virtual", "vmware", "vpn", "tunnel", "wintun", "tailscale", "zerotier", "loopback")
_TROUBLES: dict[int | None, str] = {
    errno.EADDRINUSE: "another program has it",
    errno.EADDRNOTAVAIL: "this computer has no such address",
    errno.EACCES: "the system does not allow it",
}


def own_addresses() -> dict[str, str]:
    """Each address with its interface's name."""
    adapters = ifaddr.get_adapters()
    return {ip.ip if isinstance(ip.ip, str) else ip.ip[0]: each.nice_name for each in adapters for ip in each.ips}


def lan_addresses() -> list[str]:
    """Those that a phone might reach, with a home network's before a container's or a tunnel's."""
    names = {ip_address(address): name for address, name in own_addresses().items()}
    usable = (ip for ip in names if ip.version == 4 and not (ip.is_loopback or ip.is_link_local))
    ranked = sorted(usable, key=lambda ip: (_is_virtual(names[ip]), not str(ip).startswith("192.168.")))
    return [*map(str, ranked)]


def _is_virtual(adapter: str) -> bool:
    name = adapter.lower()
    return name.startswith(_VIRTUAL_NAMES) or any(word in name for word in _VIRTUAL_WORDS)


def listen(host: str, port: int) -> socket.socket:
    try:
        if port and host in (THIS_COMPUTER, EVERY_ADDRESS) and sys.platform != "linux":
            _require_unshared(port)
        listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        why = "no such address" if isinstance(error, socket.gaierror) else _TROUBLES.get(error.errno, error.strerror)
        raise Refusal(f"Port {port} of {quote(host)} cannot be used ({why}); give another --port or --host.") from None
    # Connections inherit this. Without it, a small reply can wait 40 ms for the one before to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def _require_unshared(port: int) -> None:
    """Windows and macOS let one server have 127.0.0.1 while another has every address, so both are tried.

    Windows' SO_EXCLUSIVEADDRUSE is no cure: it keeps the port from a restart while a phone's old connection lingers.
    """
    for host in (THIS_COMPUTER, EVERY_ADDRESS):
        with socket.socket() as probe:
            # On Windows this option would mean taking the port from whoever has it.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((host, port))
