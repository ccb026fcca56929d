"""The rules that a player keeps."""

from blackjack_app.core.policies import Lock, Policy, delete, keep_the_accounts
from blackjack_app.models import MyCasino

POLICIES = (Policy(model=MyCasino, lock=Lock.PLAYER, merge=keep_the_accounts, erase=delete, prune=None),)
