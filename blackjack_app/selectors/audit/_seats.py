"""Every seat's score, from its wagers and hands."""

from collections.abc import Iterator

from django.db.models import Count, Q, Sum

from blackjack_app.domain.moves import Outcome
from blackjack_app.models import Hand, Seat, Wager
from blackjack_app.selectors.records import key_batches

from ._finding import Finding, Progress, differences

_WON, _PUSHED = Q(outcome__in=[Outcome.WIN, Outcome.BLACKJACK]), Q(outcome=Outcome.PUSH)
_COUNTS = {"wins": _WON, "pushes": _PUSHED, "losses": ~_WON & ~_PUSHED}
_SUMS = ("profit", "counted_moves", "mistakes")


def audit_seats(progress: Progress) -> Iterator[Finding]:
    for keys in key_batches(Seat.objects.all()):
        due = scores_of(keys)
        for seat in Seat.objects.filter(pk__in=keys).order_by("pk"):
            columns = {name: (getattr(seat, name), score) for name, score in due[seat.pk].items()}
            yield from differences(f"Seat {seat.pk}", **columns)
        progress(len(keys))


def scores_of(keys: list[int]) -> dict[int, dict[str, int]]:
    wagers = Wager.objects.filter(seat__in=keys, status=Wager.Status.SETTLED).values_list("seat")
    hands = Hand.objects.filter(wager__seat__in=keys).values_list("wager__seat")
    scores: dict[int, dict[str, int]] = {key: dict.fromkeys((*_SUMS, *_COUNTS), 0) for key in keys}
    for seat, *sums in wagers.annotate(*map(Sum, _SUMS)):
        scores[seat].update(zip(_SUMS, sums, strict=True))
    for seat, *counts in hands.annotate(**{name: Count("pk", filter=test) for name, test in _COUNTS.items()}):
        scores[seat].update(zip(_COUNTS, counts, strict=True))
    return scores
