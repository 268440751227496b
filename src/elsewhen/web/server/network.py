"""This computer's own addresses, from the list of its interfaces. No other host is contacted."""

import os
import socket
from ipaddress import ip_address

import ifaddr

from elsewhen.table import Refusal, quote

THIS_COMPUTER = "127.0.0.1"
LOOPBACK = (THIS_COMPUTER, "localhost", "::1")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")


def own_addresses() -> dict[str, str]:
    """Each address with its interface's name."""
    adapters = ifaddr.get_adapters()
    return {ip.ip if isinstance(ip.ip, str) else ip.ip[0]: each.nice_name for each in adapters for ip in each.ips}


def lan_addresses() -> list[str]:
    """Those that a phone might reach, with a home network's before a container's or a tunnel's."""
    names = {ip_address(address): name for address, name in own_addresses().items()}
    usable = (ip for ip in names if ip.version == 4 and not (ip.is_loopback or ip.is_link_local))
    ranked = sorted(usable, key=lambda ip: (names[ip].lower().startswith(_VIRTUAL), not str(ip).startswith("192.168.")))
    return [*map(str, ranked)]


def listen(host: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise Refusal(f"Port {port} of {quote(host)} cannot be used ({why}); give another --port or --host.") from None
    # Connections inherit this. Without it, a small reply can wait 40 ms for the one before to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
