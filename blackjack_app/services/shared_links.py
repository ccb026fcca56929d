"""Taking back the link to a round."""

from datetime import datetime

from blackjack_app.models import Player, Round

from ._locking import touching_table


def take_back_link(*, record: Round, player: Player, now: datetime) -> None:
    """The time is signed into the player's next link, so every earlier one stops working."""
    with touching_table(record.session_id):
        record.wagers.filter(player=player).update(link_taken_back_at=now)
