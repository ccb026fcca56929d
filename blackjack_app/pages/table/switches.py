"""The side column's rows of choices."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from blackjack_app.models import Player
from blackjack_app.models.tables import MAX_BOTS, MAX_OWN_HANDS
from blackjack_app.selectors.state import TableState


@dataclass(frozen=True, slots=True)
class Switch:
    route: str
    name: str
    title: str
    choices: tuple[tuple[str, str], ...]
    chosen: str


def company_switches(state: TableState, player: Player | None) -> list[Switch]:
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
    if player is None or state.table.kind.plays_set_hands:
        return []
    coach = Switch("table-coach", "coach", _("Coach"), _texts(Player.Coach.choices), player.coach)
    title = _("%(system)s count") % {"system": player.counts_by.title}
    count = Switch("table-coach", "count", title, _texts(Player.Count.choices), player.count)
    return [coach, count] if state.table.rules.is_countable else [coach]


def _numbers(numbers: range) -> tuple[tuple[str, str], ...]:
    return _texts((number, number) for number in numbers)


def _texts(choices: Iterable[tuple[object, object]]) -> tuple[tuple[str, str], ...]:
    return tuple((str(value), str(label)) for value, label in choices)
