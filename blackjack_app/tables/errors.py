"""Why something is refused at a table."""

from django.utils.translation import gettext_lazy as _

from blackjack_app.core.errors import ServiceError


class TableError(ServiceError):
    SEATS_ARE_GIVEN = _("At a tournament’s table, the tournament decides who sits.")
    MOVE_OVER_STACK = _("“%(move)s” costs %(price)s, and you have %(balance)s left.")
    STALE = _("The table had already moved on, so that click changed nothing.")
    NOT_SEATED = _("You have no seat at this table.")
    NOT_YOUR_TURN = _("It is not your turn.")
    BET_COUNT = _("Each of your seats needs one bet: %(count)s in all.")
    BET_NOT_COVERED = _("%(price)s is more than your bankroll of %(balance)s.")
    BETS_NOT_COVERED = _("Your bets add up to %(total)s, which is more than your bankroll of %(balance)s.")
    OWN_HAND_COUNT = _("You can play 1 to %(limit)s hands, not %(count)s.")
    BOT_COUNT = _("A table can have 0 to %(limit)s bots, not %(count)s.")
    HANDS_ARE_SOLO_ONLY = _("You can play several hands only at a solo table.")
    BOTS_NOT_TAKEN = _("Bots sit only at solo and live tables.")
    GAME_HAS_ONE_SEAT = _("A duel is one hand against the dealer, without bots or further hands.")
    TOO_FEW_SEATS = _("That would take %(count)s seats, and the table has %(limit)s. Choose fewer bots.")
    SETUP_IN_MID_ROUND = _("Hands and bots can be changed only between rounds.")
    MOVE_NOT_COVERED = _("“%(move)s” costs %(price)s, and your bankroll has %(balance)s.")
    REFILL_NOT_NEEDED = _("You can refill once your bankroll is under %(minimum)s.")
    REFILL_WITH_OPEN_WAGER = _("Finish your open hands before you refill.")
    ADJUSTMENT_OVERDRAWS = _("That would take the balance of %(balance)s below zero.")
    ADJUSTMENT_STALE = _("This bankroll was adjusted after you opened the form, so nothing more was done.")
    GAME_IS_SOLO_ONLY = _("A duel is for one player. Choose Solo, or another game.")
    HINTS_ARE_OFF = _("The host opened this table without hints.")
    TABLE_FULL = _("All seats are taken. You can watch until one is free.")
    NOT_HOST = _("Only the host can do that.")
    ONLY_BETWEEN_ROUNDS = _("A seat can be freed only between rounds.")
    NO_SUCH_CHOICE = _("There is no such choice.")
    REACTION_TOO_SOON = _("Wait a moment before you react again.")
    TOO_MANY_TABLES = _("You already sit at %(limit)s tables. Leave one first: they are listed under You.")
