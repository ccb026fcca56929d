"""Why the lab refuses a question."""

from django.utils.translation import gettext_lazy as _

from blackjack_app.core.errors import ServiceError


class LabError(ServiceError):
    TOO_MANY_SIMULATIONS = _(
        "Too many new games were simulated from your address. Try again in %(minutes)s min."
    )
    SIMULATION_FAILED = _("The simulation stopped with an error on the server. Reload the page to carry on.")
    LAB_NEEDS_BETS = _("A duel has no bets, so there is no spread to try. Choose another game.")
    NUMBER_OUT_OF_RANGE = _("%(field)s must be from %(least)s to %(most)s, not “%(text)s”.")
    NUMBER_UNREADABLE = _("%(field)s must be a whole number such as %(example)s, not “%(text)s”.")
    BANKROLL_TOO_SMALL = _("The bankroll must at least cover the top bet, which is %(top)s.")
    RISK_UNREADABLE = _("Write the risk in percent, from 0.01 to 50, such as 5.")
