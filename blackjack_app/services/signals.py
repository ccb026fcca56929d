"""The two things that a table announces. Both are sent under its lock, so a listener's writes join them."""

from django.dispatch import Signal

round_settled = Signal()
"""Once for each finished round, when it is paid and the next is open.

It comes with `state`, `record`, `wagers`, `decisions` and `now`.
"""

table_changed = Signal()
"""When all of a change is stored, and `state` is about to be remembered."""
