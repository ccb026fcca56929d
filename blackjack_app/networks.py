"""Where a request comes from, as the limits count it."""

import ipaddress

from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    """What counts as one address. An IPv6 customer is given a whole /64, and can use any part of it."""
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
