"""What the page after a login says about the guest."""

from django.utils.translation import gettext as _

from blackjack_app.models import Player
from blackjack_app.selectors.merges import amount_moved, net_result
from blackjack_app.wording.money import won


def report_on(guest: Player, *, sat_together: bool) -> str:
    if guest.merged_into is None:
        return _left_behind(guest)
    sentences = [
        _("Your play as the guest %(name)s is now part of this account.") % {"name": guest.name},
        _money(guest),
        _stake(guest),
        _seats(guest.merged_into, sat_together),
    ]
    return " ".join(filter(None, sentences))


def _left_behind(guest: Player) -> str:
    if guest.is_suspended:
        said = _("The guest %(name)s is suspended, and so was left behind. This account is as it was.")
    else:
        said = _("The guest %(name)s was left behind, with all that it had. This account is as it was.")
    return said % {"name": guest.name}


def _money(guest: Player) -> str:
    if guest.merge_status == Player.MergeStatus.MOVING:
        return _("It played at many tables, so its history and its result will follow in a moment.")
    if guest.merge_status != Player.MergeStatus.DONE:
        return _("Its result joins your bankroll once its open hand is over.")
    result, moved = net_result(guest), amount_moved(guest)
    if moved != result:
        return _("It had lost %(loss)s, which leaves your bankroll empty. You can refill it for free.") % {
            "loss": won(-result)
        }
    if not moved:
        return _("Your bankroll is unchanged.")
    said = _("Your bankroll is up by %(amount)s.") if moved > 0 else _("Your bankroll is down by %(amount)s.")
    return said % {"amount": won(abs(moved))}


def _stake(guest: Player) -> str:
    in_play = guest.bankroll.transfers.filter(wager__isnull=False, wager__profit=None)
    is_paid = guest.merge_status == Player.MergeStatus.DONE and in_play.exists()
    return _("That counts the stake on the table.") if is_paid else ""


def _seats(account: Player, sat_together: bool) -> str:
    if account.is_suspended:
        return _("This account is suspended, so the guest has left its tables and tournaments.")
    if sat_together:
        return _("Where both had a seat, the account keeps its own and the guest has left.")
    return ""
