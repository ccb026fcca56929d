"""The chart that bots play, stored so that no move of theirs has to solve a game."""

from datetime import datetime

from blackjack_app.domain.rules import Rules
from blackjack_app.models import BotChart, RoundValue
from blackjack_app.selectors.bot_chart import has_stored_chart, ranked_moves

from ._transaction import write_transaction
from .calculations import solve_chart


def store_bot_chart(*, rules: Rules, address: str, now: datetime) -> None:
    """Call before seating a bot, and outside any lock. It is the only step of a bot's that can be refused."""
    if has_stored_chart(rules):
        return
    row = BotChart(RoundValue.key_of(rules), ranked_moves(solve_chart(rules=rules, address=address, now=now)))
    with write_transaction():
        BotChart.objects.bulk_create(
            [row], update_conflicts=True, update_fields=["moves"], unique_fields=["rules"]
        )
