"""Accounts, and guests that log in to them."""

from blackjack_app.accounts.services import merging
from blackjack_app.core import players
from blackjack_app.models import Player, User
from tests.support.tables import NOON


def new_account(name="ara"):
    return players.player_of_user(user=User.objects.create_user(name), now=NOON)


def fresh(player):
    return Player.objects.get(pk=player.pk)


def merge(guest, account):
    merging.merge_guest(guest=fresh(guest), user=account.user, now=NOON)
