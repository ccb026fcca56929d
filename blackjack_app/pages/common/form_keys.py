"""Tells that a POST repeats an earlier one, where there is no session to tell it by."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from blackjack_app.networks import address_of


def form_key(request: HttpRequest) -> str:
    """The same only for one copy of a page, sent from one browser and IP address. Empty if there is no page.

    The CSRF cookie alone would not do: it stays for the next person at a shared computer.
    A form's token is masked afresh each time that a page is drawn.
    """
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    token = request.POST.get("csrfmiddlewaretoken")
    # A script may send the cookie as its token, and use one value for all its visitors.
    if not cookie or not token or token == cookie:
        return ""
    return salted_hmac(
        "form key", ascii((cookie, token, address_of(request))), algorithm="sha256"
    ).hexdigest()
