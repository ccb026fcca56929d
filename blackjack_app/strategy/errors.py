"""Why odds, or a count that was typed, are refused."""

from django.utils.translation import gettext_lazy as _

from blackjack_app.core.errors import ServiceError


class StrategyError(ServiceError):
    COUNT_NOT_HALVES = _("Write the count as a whole number or with a half, such as −2, 2.5 or 2½.")
    TOO_MANY_RULE_SETS = _(
        "Too many new rule sets were asked for from your address. Try again in %(minutes)s min. "
        "The standard games and the presets still work."
    )
    TOO_MANY_HANDS = _(
        "Too many hands with custom rules or counts were asked for from your address. "
        "Try again in %(minutes)s min. The standard games and the presets still work."
    )
    SOLVER_BUSY = _("The server is working out other rules. Try again in a few seconds.")
    STILL_SOLVING = _("The index plays for these rules are being worked out. It takes a few seconds, once.")
    COUNT_NOT_WHOLE = _("Write the count as a whole number from −999 to 999, such as −2 or 3.")
