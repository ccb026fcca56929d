"""What any template may use."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest
from django.template import Context, defaulttags
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from blackjack_app.domain.currency import Currency
from blackjack_app.models.faces import Face
from blackjack_app.models.labels import (
    CURRENCY_LABELS,
    GAME_LABELS,
    MOVE_LABELS,
    OUTCOME_LABELS,
    SIDE_BET_LABELS,
)

from . import amounts, cards
from .currencies import shown_currency
from .fragments import fragment
from .http import is_htmx
from .places import PLACES, place_of

_LONGEST_SHORT_AMOUNT = len("+₩100,000")


def by_name(*functions: Callable[..., object], **others: object) -> dict[str, object]:
    return {function.__name__: function for function in functions} | others


def url_for(route: str, *arguments: object) -> str:
    return reverse(route, args=arguments)


def querystring(request: HttpRequest, **changes: object) -> str:
    """The request's query with these values. None takes one out."""
    return defaulttags.querystring(Context(), request.GET, **changes)


def tone(amount: int | None) -> str:
    """The class that colours a profit. Its sign says the same."""
    if not amount:
        return "even"
    return "up" if amount > 0 else "down"


def length_class(text: str) -> str:
    """Large type has to be smaller for a long amount."""
    return " long" if len(text) > _LONGEST_SHORT_AMOUNT else ""


def styles(bundle: str) -> SafeString:
    """One link where the server has joined a bundle's style sheets, and otherwise one for each."""
    names = [bundle] if settings.JOINS_STYLES else settings.STYLE_BUNDLES[bundle]
    return format_html_join(
        "", '<link rel="stylesheet" href="{}">', ((static(f"css/{name}.css"),) for name in names)
    )


def face(name: str) -> SafeString:
    return format_html(
        '<svg class="face" aria-hidden="true"><use href="{}#{}" /></svg>', static("faces.svg"), name
    )


FILTERS = by_name(
    amounts.money,
    amounts.estimate,
    amounts.signed_money,
    amounts.amount_text,
    amounts.signed_amount_text,
    amounts.chips,
    amounts.signed_chips,
    amounts.chips_text,
    amounts.figure,
    amounts.signed_figure,
    amounts.chips_for,
    cards.faces,
    cards.cover_faces,
    cards.signs,
    cards.total_text,
    cards.score_text,
    tone,
    length_class,
    game_label=GAME_LABELS.__getitem__,
    move_label=MOVE_LABELS.__getitem__,
    side_bet_label=SIDE_BET_LABELS.__getitem__,
    currency_label=CURRENCY_LABELS.__getitem__,
)
GLOBALS = by_name(
    url_for,
    querystring,
    fragment,
    is_htmx,
    styles,
    face,
    shown_currency,
    place_of,
    OUTCOME_LABELS=OUTCOME_LABELS,
    PLACES=PLACES,
    FACES=Face.choices,
    CURRENCIES=list(Currency),
)
