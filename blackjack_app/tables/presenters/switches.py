"""The side column's rows of choices."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from blackjack_app.models import GameSession, Player
from blackjack_app.models.tables import MAX_BOTS, MAX_OWN_HANDS
from blackjack_app.strategy.queries.solved import has_stored_indices
from blackjack_app.strategy.text.rules import rules_query
from blackjack_app.tables.queries.state import TableState


@dataclass(frozen=True, slots=True)
class Switch:
    route: str
    name: str
    title: str
    choices: tuple[tuple[str, str], ...]
    chosen: str


def seat_setup_switches(state: TableState, player: Player | None) -> list[Switch]:
    table, own = state.table, len(state.seats_of(player))
    is_host = player is not None and own and table.host_id == player.pk
    if not is_host or not table.kind.takes_bots or table.rules.max_seats == 1:
        return []
    people = len(state.people)
    room = min(MAX_BOTS, table.rules.max_seats - people)
    bots = Switch(
        "table-bots",
        "bots",
        _("Bots"),
        _numbers(range(room + 1)),
        str(sum(not seat.is_leaving for seat in state.bots)),
    )
    hands = Switch(
        "table-hands", "own_hands", _("Your hands"), _numbers(range(1, MAX_OWN_HANDS + 1)), str(own)
    )
    return [hands, bots] if table.kind.is_for_one else [bots]


def coaching_switches(state: TableState, player: Player | None) -> list[Switch]:
    if player is None or not state.table.kind.has_coach:
        return []
    coach = Switch("table-coach", "coach", _("Coach"), _texts(Player.Coach.choices), player.coach)
    title = _("%(system)s count") % {"system": player.counts_by.title}
    count = Switch("table-coach", "count", title, _texts(Player.Count.choices), player.count)
    return [coach, count] if state.table.rules.is_countable else [coach]


def counting_links(table: GameSession, player: Player | None) -> dict[str, object]:
    """A player who is held to their plays needs the whole set, and no request at a table solves one."""
    if player is None or not table.rules.is_countable or not table.kind.has_coach:
        return {}
    lacks_indices = player.is_held_to_plays and not has_stored_indices(table.rules, player.counts_by)
    return {"counting_query": rules_query(table.rules), "lacks_indices": lacks_indices}


def _numbers(numbers: range) -> tuple[tuple[str, str], ...]:
    return _texts((number, number) for number in numbers)


def _texts(choices: Iterable[tuple[object, object]]) -> tuple[tuple[str, str], ...]:
    return tuple((str(value), str(label)) for value, label in choices)
