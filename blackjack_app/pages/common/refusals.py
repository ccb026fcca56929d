"""The status of a page that says to try again later."""

from django.http import HttpResponse

from blackjack_app.domain.errors import RefusalError
from blackjack_app.services.indices import StillSolvingError
from blackjack_app.services.reasons import BusyError, LimitReachedError, TryLaterError

_STATUSES: dict[type[TryLaterError], int] = {StillSolvingError: 202, LimitReachedError: 429, BusyError: 503}


def with_status(response: HttpResponse, refusal: RefusalError | None) -> HttpResponse:
    """Any other refusal is the visitor's to put right on the page, which stays a 200."""
    if isinstance(refusal, TryLaterError):
        response.status_code = _STATUSES[type(refusal)]
        response["Retry-After"] = refusal.wait_seconds
    return response
