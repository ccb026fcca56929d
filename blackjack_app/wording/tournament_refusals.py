"""Why something was refused in a tournament."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from blackjack_app.domain.errors import Reason
from blackjack_app.domain.tournament import Unplayable
from blackjack_app.services.reasons import Denied

TOURNAMENT_MESSAGES: dict[Reason, StrOrPromise] = {
    Unplayable.HAND_COUNT: _("A tournament has 1 to %(limit)s hands, not %(count)s."),
    Unplayable.STACK_SIZE: _("The starting stack must be from %(least)s to %(most)s."),
    Unplayable.MINIMUM_TOO_SMALL: _("The minimum bet must be at least %(least)s."),
    Unplayable.MAXIMUM_TOO_LARGE: _("The maximum bet can be at most %(most)s."),
    Unplayable.MINIMUM_OVER_MAXIMUM: _("The minimum bet of %(minimum)s is over the maximum of %(maximum)s."),
    Unplayable.MINIMUM_OVER_STACK: _(
        "The minimum bet of %(minimum)s is over the starting stack of %(stack)s."
    ),
    Denied.TOURNAMENT_NEEDS_BETS: _("A duel has no bets. Choose casino or party for a tournament."),
    Denied.TURN_SECONDS: _("A turn lasts from %(least)s to %(most)s seconds."),
    Denied.TOURNAMENT_BOT_COUNT: _("A tournament can have 0 to %(limit)s bots, not %(count)s."),
    Denied.TOO_MANY_TOURNAMENTS: _(
        "You already host %(limit)s open tournaments. Finish one or call it off first."
    ),
    Denied.TOURNAMENT_UNKNOWN: _("There is no such tournament."),
    Denied.TOURNAMENT_FULL: _("This tournament is full, with %(limit)s entrants. You can still watch."),
    Denied.TOURNAMENT_OVER: _("This tournament is over."),
    Denied.TOURNAMENT_CALLED_OFF: _("This tournament was called off."),
    Denied.ALREADY_STARTED: _("The tournament has already started."),
    Denied.WAS_REMOVED: _("You were removed from this tournament. You can still watch."),
    Denied.JOINED_TOO_LATE: _("Its first hands are over or its seats are full, so you cannot join now."),
    Denied.WITHDREW_TOO_LATE: _(
        "The tournament has started, so you can no longer withdraw. If you go, it plays on without you."
    ),
    Denied.TOO_FEW_ENTRANTS: _("A tournament needs at least %(least)s entrants to start."),
    Denied.ENTRANT_NAME_TAKEN: _("The name “%(name)s” is taken in this tournament. Choose another."),
    Denied.ENTRANT_UNKNOWN: _("That entrant is no longer in this tournament."),
    Denied.NOT_ENTERED: _("You are not playing in this tournament."),
    Denied.HOST_MAY_STILL_START: _("The host is still around. If they stay away, you can start it."),
    Denied.REMATCH_TOO_SOON: _("A rematch can be opened once this tournament is over."),
    Denied.SHORT_CODE_LENGTH: _("A code has %(length)s letters and digits."),
    Denied.SHORT_CODE_UNKNOWN: _(
        "No tournament has that code. Check it: a code lasts until its tournament is over."
    ),
    Denied.TOO_MANY_CODES: _(
        "Too many codes were tried from your address. Try again in %(minutes)s min, or use the link."
    ),
    Denied.SEATS_ARE_GIVEN: _("At a tournament’s table, the tournament decides who sits."),
    Denied.TABLE_ENDED: _("This table has played its last hand."),
    Denied.OUT_OF_CHIPS: _("Your chips no longer cover the minimum bet, so you are out."),
    Denied.BET_OVER_STACK: _("You have only %(stack)s to bet."),
    Denied.MOVE_OVER_STACK: _("“%(move)s” costs %(price)s, and you have %(stack)s left."),
}
