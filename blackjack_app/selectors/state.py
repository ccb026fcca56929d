"""A table as the server knows it, hole card and all. Never hand this to a template."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from blackjack_app import odds
from blackjack_app.domain import round as domain
from blackjack_app.domain.moves import Move
from blackjack_app.domain.shoe import Shoe
from blackjack_app.domain.shuffle import ShuffledShoe
from blackjack_app.models import GameSession, Player, Round, RoundSecret, Seat, Wager


@dataclass(slots=True)
class TableState:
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
    afterwards: list[Callable[[], None]] = field(default_factory=list)
    """Work that is too slow for the transaction, to run once it has committed."""

    @property
    def committed_shoe(self) -> Shoe:
        return Shoe.from_digits(self.table.decks, self.record.shoe)

    @property
    def shoe(self) -> Shoe:
        """The shoe that the round is dealt from."""
        return self.committed_shoe.ready_for(len(self.wagers))

    def deal(self) -> domain.Round:
        seeds = [wager.seed for wager in self.wagers]
        cards = ShuffledShoe(self.committed_shoe, secret=self.secret, number=self.record.number, seeds=seeds)
        return domain.deal(self.table.rules, [wager.bet for wager in self.wagers], cards)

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

    def situation_of(self, index: int) -> odds.Situation:
        assert self.play is not None
        return odds.situation_of(self.play, index, self.shoe)

    def offered_to(self, index: int) -> tuple[Move, ...]:
        return self.play.offered_moves(index, self.funds_of(index)) if self.play else ()

    def funds_of(self, index: int) -> int | None:
        bankroll = self.wagers[index].seat.bankroll
        return bankroll.balance if bankroll else None


def load_state(code: str) -> TableState | None:
    # One query, so that the table, its round and the secret belong together even without a lock.
    hidden = RoundSecret.objects.select_related("session", "round").filter(session__code=code).first()
    if hidden is None:
        return None
    table, record = hidden.session, hidden.round
    seats = list(
        Seat.objects.filter(session=table, left_at=None).select_related("bankroll").order_by("position")
    )
    state = TableState(table, seats, record, bytes.fromhex(hidden.secret), _wagers_of(record, seats))
    if record.status == Round.Status.PLAYING:
        state.play = domain.resume(state.deal(), record.move_list)
    return state


def _wagers_of(record: Round, seats: list[Seat]) -> list[Wager]:
    present = {seat.pk: seat for seat in seats}
    wagers = list(Wager.objects.filter(round=record).exclude(status=Wager.Status.REFUNDED))
    for wager in wagers:
        # A reader without the lock can meet a seat that has just left; that one loads itself.
        wager.seat = present.get(wager.seat_id) or wager.seat
    return sorted(wagers, key=lambda wager: wager.seat.position)
