"""A table's settings."""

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


@dataclass(frozen=True, slots=True)
class Settings:
    code: str
    switches: tuple[Switch, ...]
    offers_counting: bool
    """To someone who has not chosen to count, and so is spared its words."""
    face: str
    """The viewer's, where others can see it."""
    seats_to_free: tuple[tuple[int, str], ...]
    is_listed: bool | None
    """For the host of a live table."""


def settings_of(state: TableState, player: Player | None) -> Settings:
    table, own_seats = state.table, state.seats_of(player)
    is_host = table.kind.has_open_seats and any(seat.player_id == table.host_id for seat in own_seats)
    shows_faces = own_seats and (table.kind.is_public or state.bots)
    others = [seat for seat in state.people if seat not in own_seats] if is_host else []
    return Settings(
        code=table.code,
        switches=(*_seat_switches(state, player), *_coaching_switches(state, player)),
        offers_counting=player is not None and not player.is_counter and _has_a_count(table),
        face=own_seats[0].shown_face if shows_faces else "",
        seats_to_free=tuple((seat.pk, seat.name) for seat in others),
        is_listed=table.is_listed if is_host else None,
    )


def _has_a_count(table: GameSession) -> bool:
    return table.rules.is_countable and table.kind.has_coach


def _seat_switches(state: TableState, player: Player | None) -> list[Switch]:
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


def _coaching_switches(state: TableState, player: Player | None) -> list[Switch]:
    if player is None or not state.table.kind.has_coach:
        return []
    coach = Switch("table-coach", "coach", _("Coach"), _texts(Player.Coach.choices), player.coach)
    title = _("%(system)s count") % {"system": player.counts_by.title}
    count = Switch("table-coach", "count", title, _texts(Player.Count.choices), player.count)
    return [coach, count] if player.is_counter and _has_a_count(state.table) else [coach]


def counting_links(table: GameSession, player: Player | None) -> dict[str, object]:
    """A player who is held to their plays needs the whole set, and no request at a table solves one."""
    if player is None or not player.is_counter or not _has_a_count(table):
        return {}
    lacks_indices = player.is_held_to_plays and not has_stored_indices(table.rules, player.counts_by)
    return {"counting_query": rules_query(table.rules), "lacks_indices": lacks_indices}


def _numbers(numbers: range) -> tuple[tuple[str, str], ...]:
    return _texts((number, number) for number in numbers)


def _texts(choices: Iterable[tuple[object, object]]) -> tuple[tuple[str, str], ...]:
    return tuple((str(value), str(label)) for value, label in choices)
