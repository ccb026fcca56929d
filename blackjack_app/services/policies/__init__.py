"""What becomes of a player's rows when a guest is merged, an account is closed, or a guest is pruned."""

from . import _learning, _money, _sums, _tables, _tournaments
from ._batches import batches
from ._policy import Lock, Merge, Policy, stand_in

POLICIES = (*_learning.POLICIES, *_tournaments.POLICIES, *_tables.POLICIES, *_sums.POLICIES, *_money.POLICIES)
"""One for each foreign key to `Player`. Those that share a lock run in this order, in one transaction."""

__all__ = ["POLICIES", "Lock", "Merge", "Policy", "batches", "stand_in"]
