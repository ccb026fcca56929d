"""What one bet or move changes for the other seats. It is rendered once, as a stranger may see it.

A page that shows the version before takes it from its stream. `live.js` says which pages must fetch instead.
"""

from dataclasses import dataclass, replace
from datetime import datetime

from django.template.loader import render_to_string

from blackjack_app.tables.queries.state import TableState

from .seats import Place
from .table import TableView, table_view


@dataclass(frozen=True, slots=True)
class Snapshot:
    view: TableView
    steps: int
    """The round's bets and moves so far."""
    shared_state: tuple[object, ...]
    """All that a bet or a move can alter on another's page, other than the parts that a change carries."""

    @property
    def version(self) -> int:
        return self.view.session.version


def snapshot_of(state: TableState, *, now: datetime) -> Snapshot:
    view, play = table_view(state, None, now=now, needs_scoreboard=False), state.round
    shared_state = (
        view.commitment,
        play and play.phase,
        view.felt and view.felt.dealer_view,
        view.shoe.tray_level,
        view.seating.columns,
        view.panel and view.panel.shared_state,
        state.table.host_id,
        [(seat.pk, seat.is_leaving, seat.missed_rounds) for seat in state.seats],
    )
    return Snapshot(view, len(state.wagers) + (len(play.moves) if play else 0), shared_state)


def change_between(before: Snapshot, after: Snapshot) -> str | None:
    """The parts to replace, in the active language. `None` unless one bet or move is all that happened."""
    is_next_step = after.version == before.version + 1 and after.steps > before.steps
    if not is_next_step or after.shared_state != before.shared_state:
        return None
    old, new = _lines_of(before), _lines_of(after)
    context = {
        "table": after.view,
        "places": [place for place in new if place not in old],
        "has_drawn": after.view.rules.penetration and after.view.shoe != before.view.shoe,
    }
    return render_to_string("table/_change_for_others.html", context)


def _lines_of(snapshot: Snapshot) -> list[Place]:
    """A seated player sees every other seat as a line."""
    return [replace(place, is_featured=False) for place in snapshot.view.seating.places]
