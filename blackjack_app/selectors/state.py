"""A table as the server knows it, hole card and all. Never hand this to a template.

Each process remembers the tables that it saw last. Every change gives a table a new version, so one small
query tells whether what is remembered still holds.
"""

import threading
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from blackjack_app import odds
from blackjack_app.domain import round as domain
from blackjack_app.domain.moves import Move
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe
from blackjack_app.models import Bankroll, Decision, GameSession, Player, Round, RoundSecret, Seat, Wager

from .past import Past, decisions_of, load_past

TABLES_REMEMBERED = 128


@dataclass(slots=True)
class TableState:
    """Threads share it, so only `services._locking` may change one, and then a copy.

    It holds no bankroll, since play at another table changes those without a new version here.
    """

    table: GameSession
    seats: list[Seat]
    """The present seats, by position."""
    record: Round
    """The one unfinished round."""
    secret: bytes
    wagers: list[Wager]
    """In dealing order: a wager's index is its seat's number in `play`."""
    play: domain.Round | None = None
    """`None` while bets are taken."""
    decisions: list[Decision] = field(default_factory=list)
    known_past: Past | None = None

    @property
    def past(self) -> Past:
        """Read when it is first needed, which a move in mid-round seldom is."""
        with _memory_of(self.table.code).reading:
            if self.known_past is None:
                self.known_past = load_past(self.table, before=self.record.number, present=self.seats)
            return self.known_past

    @property
    def committed_shoe(self) -> Shoe:
        return Shoe.from_digits(self.table.decks, self.record.shoe)

    @property
    def shoe(self) -> Shoe:
        """The shoe that the round is dealt from."""
        return self.committed_shoe.ready_for(len(self.wagers))

    def shuffled_shoe(self) -> ShuffledShoe:
        seeds = [wager.seed for wager in self.wagers]
        return ShuffledShoe(self.committed_shoe, secret=self.secret, number=self.record.number, seeds=seeds)

    def deal(self) -> domain.Round:
        return domain.deal(self.table.rules, [wager.bet for wager in self.wagers], self.shuffled_shoe())

    def is_overdue(self, now: datetime) -> bool:
        return self.table.deadline is not None and self.table.deadline <= now

    def seats_of(self, player: Player | None) -> list[Seat]:
        return [seat for seat in self.seats if player and seat.player_id == player.pk]

    def has_bet(self, seat: Seat) -> bool:
        return any(wager.seat_id == seat.pk for wager in self.wagers)

    def turn_of(self, player: Player | None) -> int | None:
        """The index of the wager that this player must act for now."""
        waiting = self.play.waiting_seats if self.play and player else ()
        return next(
            (index for index in waiting if player and self.wagers[index].player_id == player.pk), None
        )

    def last_decision_of(self, player: Player | None, *sources: Decision.Source) -> Decision | None:
        """The player's latest decision from these sources, in the round on the felt."""
        if self.play:
            decisions = self.decisions
            own = {wager.pk for wager in self.wagers if player and wager.player_id == player.pk}
        else:
            decisions = list(self.past.last_decisions)
            wagers = (wager for felt in self.past.recent[:1] for wager in felt.wagers)
            own = {wager.wager_id for wager in wagers if player and wager.player_id == player.pk}
        return next(
            (each for each in reversed(decisions) if each.wager_id in own and each.source in sources), None
        )

    def situation_of(self, index: int) -> odds.Situation:
        assert self.play is not None
        return odds.situation_of(self.play, index, self.shoe)

    def offered_to(self, index: int, bankroll: Bankroll | None) -> tuple[Move, ...]:
        """The moves that this wager's player can cover. A seat that only keeps a score can cover all."""
        funds = bankroll.balance if bankroll and self.wagers[index].seat.bankroll_id else None
        return self.play.offered_moves(index, funds) if self.play else ()


@dataclass(slots=True)
class _Memory:
    state: TableState | None = None
    reading: threading.Lock = field(default_factory=threading.Lock)
    """All seats ask for a new version at once, and one read serves them all."""


@lru_cache(maxsize=TABLES_REMEMBERED)
def _memory_of(code: str) -> _Memory:
    return _Memory()


def load_state(code: str, *, locks: bool = False) -> TableState | None:
    tables = GameSession.objects.filter(code=code)
    if locks:
        tables = tables.select_for_update(no_key=True)
    # With the time, because a restored backup counts through the same versions again.
    stamp = next(iter(tables.values_list("version", "changed_at")), None)
    if stamp is None:
        return None
    memory = _memory_of(code)
    with memory.reading:
        known = memory.state
        if not known or (known.table.version, known.table.changed_at) != stamp:
            known = memory.state = read_state(code)
        return known


def remember(state: TableState) -> None:
    _memory_of(state.table.code).state = state


def read_state(code: str) -> TableState | None:
    """From the database alone. If a change lands meanwhile, the version read here is never matched again."""
    # One query, so that the table, its round and the secret belong together even without a lock.
    hidden = RoundSecret.objects.select_related("session", "round").filter(session__code=code).first()
    if hidden is None:
        return None
    table, record = hidden.session, hidden.round
    seats = list(Seat.objects.filter(session=table, left_at=None).order_by("position"))
    state = TableState(table, seats, record, bytes.fromhex(hidden.secret), _wagers_of(record, seats))
    if record.status == Round.Status.PLAYING:
        state.play = domain.resume(state.deal(), record.move_list)
    if record.moves:
        state.decisions = decisions_of(record.pk)
    return state


def _wagers_of(record: Round, seats: list[Seat]) -> list[Wager]:
    present = {seat.pk: seat for seat in seats}
    wagers = list(Wager.objects.filter(round=record).exclude(status=Wager.Status.REFUNDED))
    for wager in wagers:
        # A reader without the lock can meet a seat that has just left; that one loads itself.
        wager.seat = present.get(wager.seat_id) or wager.seat
    return sorted(wagers, key=lambda wager: wager.seat.position)
