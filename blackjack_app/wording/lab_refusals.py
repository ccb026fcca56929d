"""The messages for a bet spread or a simulation that is refused."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from blackjack_app.domain.errors import Broken, Reason
from blackjack_app.services.reasons import Denied

LAB_MESSAGES: dict[Reason, StrOrPromise] = {
    Broken.SPREAD_TOO_LONG: _("That is too long for a spread: use at most %(limit)s characters."),
    Broken.SPREAD_UNREADABLE: _(
        "“%(text)s” is not a spread. Write it like 1-12, or as counts with their bets: 1:1,2:4,3:8."
    ),
    Broken.SPREAD_OR_RATIO: _(
        "“%(first)s:%(second)s” may be a ramp or one bet. Write %(first)s-%(second)s for the ramp, "
        "or %(second)s for the same bet at every count."
    ),
    Broken.SPREAD_LACKS_LEAST_BET: _(
        "What do you bet below %(count)s? Add that bet, as in “%(below)s:1, %(start)s:%(bet)s”, "
        "or 0 to sit out."
    ),
    Broken.SPREAD_SEVERAL_HANDS: _(
        "“%(text)s” is a bet on several hands, but the lab plays one hand, as the test-out does. "
        "Write one bet for each count."
    ),
    Broken.SPREAD_MIXES_MEASURES: _("That spread has both units and money. Write all its bets one way."),
    Broken.SPREAD_UNITS_OR_MONEY: _(
        "Is “%(text)s” money or units? As money it bets %(money)s, and as units %(units)s."
    ),
    Broken.SPREAD_FALLS: _("A ramp rises from its least bet to its top bet. Write %(top)s-%(bottom)s."),
    Broken.SPREAD_NEVER_BETS: _("That spread sits out at every count. Bet at least 1 unit at some count."),
    Broken.SPREAD_COUNT_REPEATED: _("The count %(count)s is given two different bets. Keep one."),
    Broken.SPREAD_COUNT_TOO_FAR: _("The counts of a spread run from −%(limit)s to %(limit)s."),
    Broken.SPREAD_BET_NEGATIVE: _("A bet cannot be negative. Write 0 to sit a count out."),
    Broken.SPREAD_BET_NOT_WHOLE: _("“%(text)s” is not a whole number of units, such as 4."),
    Broken.SPREAD_BET_TOO_LARGE: _(
        "A bet is at most %(limit)s units. A unit is your least bet, so write 4 for four times that."
    ),
    Denied.TOO_MANY_SIMULATIONS: _(
        "Too many new games were simulated from your address. Try again in %(minutes)s min."
    ),
    Denied.SIMULATION_FAILED: _(
        "The simulation stopped with an error on the server. Reload the page to carry on."
    ),
    Denied.LAB_NEEDS_BETS: _("A duel has no bets, so there is no spread to try. Choose another game."),
    Denied.NUMBER_OUT_OF_RANGE: _("%(field)s must be from %(least)s to %(most)s, not “%(text)s”."),
    Denied.NUMBER_UNREADABLE: _("%(field)s must be a whole number such as %(example)s, not “%(text)s”."),
    Denied.BANKROLL_TOO_SMALL: _("The bankroll must at least cover the top bet, which is %(top)s."),
    Denied.RISK_UNREADABLE: _("Write the risk in percent, from 0.01 to 50, such as 5."),
}
