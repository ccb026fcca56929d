"""New players."""

from blackjack_app.core.players import generated_name
from blackjack_app.models import Player
from tests.support.tables import NOON


def test_a_guest_is_not_given_the_name_of_one_who_came_just_before(db):
    names = {f"Guest{number}" for number in range(1_000, 1_200)}
    Player.objects.bulk_create(Player(name=name, created_at=NOON, last_seen_at=NOON) for name in names)

    assert not names & {generated_name() for _ in range(400)}
