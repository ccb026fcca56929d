"""Why signing up, logging in or closing an account is refused."""

from django.utils.translation import gettext_lazy as _

from blackjack_app.core.errors import ServiceError


class AccountError(ServiceError):
    USER_NAME_TAKEN = _("That user name is taken.")
    ALREADY_SIGNED_UP = _("You have already signed up. Log in instead.")
    STAFF_CANNOT_CLOSE = _("An admin’s account cannot be closed. Have its staff status removed first.")
    TOO_MANY_RESETS = _("Too many links have been asked for. Try again in %(minutes)s min.")
    TOO_MANY_LOGINS = _("Too many failed logins. Try again in %(minutes)s min.")
    TOO_MANY_SIGNUPS = _(
        "Too many sign-ups have come from your address. Try again in %(minutes)s min, or play as a guest."
    )
