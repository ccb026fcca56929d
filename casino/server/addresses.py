"""The addresses at which other machines can reach this one."""

import ipaddress
import socket

import ifaddr

# Bridges that containers and virtual machines make, which a friend's phone cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")


def is_wildcard(host: str) -> bool:
    return host in ("", "0.0.0.0", "::")


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def own_names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"]


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on a home network first."""
    found = {
        address: (adapter.name.startswith(_VIRTUAL), not address.startswith("192.168."))
        for adapter in ifaddr.get_adapters()
        for address in (entry.ip for entry in adapter.ips)
        if isinstance(address, str) and _is_reachable(ipaddress.IPv4Address(address))
    }
    return sorted(found, key=found.__getitem__)


def _is_reachable(address: ipaddress.IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)
