"""The IP addresses at which other machines can reach this one."""

import ipaddress
import socket
import sys
from collections.abc import Iterable

import ifaddr

# What containers, virtual machines and VPNs make, which a friend's phone cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "lxdbr", "podman", "tun", "utun", "wg")
# Reserved for documentation, so that only the default route leads to it.
_BEYOND_THE_LAN = "203.0.113.1"
_DISCARD_PORT = 9


def is_wildcard(host: str) -> bool:
    return host in ("", "0.0.0.0", "::")


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def own_names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"]


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on a home network first."""
    # On Linux an adapter's name tells whether it is virtual. On Windows and macOS it need not.
    routed = None if sys.platform == "linux" else source_address(_BEYOND_THE_LAN)
    return ranked_addresses(ifaddr.get_adapters(), routed=routed)


def source_address(target: str) -> str | None:
    """The IP address from which the target would be reached. Connecting a UDP socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((target, _DISCARD_PORT))
        except OSError:
            return None
        return str(probe.getsockname()[0])


def ranked_addresses(adapters: Iterable[ifaddr.Adapter], *, routed: str | None) -> list[str]:
    found = {
        address: (adapter.name.startswith(_VIRTUAL), address != routed, not address.startswith("192.168."))
        for adapter in adapters
        for address in (entry.ip for entry in adapter.ips)
        if isinstance(address, str) and _is_reachable(ipaddress.IPv4Address(address))
    }
    return sorted(found, key=found.__getitem__)


def _is_reachable(address: ipaddress.IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)
