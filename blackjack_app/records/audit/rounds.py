"""Every round's commitment and deal, and each table's chain of shoes. No finding names a hidden card."""

from collections.abc import Iterator
from itertools import islice

from django.db.models import Exists, OuterRef

from blackjack_app.core.batches import BATCH_SIZE
from blackjack_app.domain.cards import parse_cards
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.proof import (
    Proof,
    check_next_shoe,
    check_shuffle,
    read_hex,
    read_shoe,
    require_format,
)
from blackjack_app.models import GameSession, Round, RoundSecret
from blackjack_app.records.queries.rounds import StoredRound, stored_rounds

from .finding import Finding, Progress, differences
from .wagers import Details, audit_wagers

_Link = tuple[Round, Proof | None]


def audit_rounds(progress: Progress) -> Iterator[Finding]:
    last: _Link | None = None
    for stored, details in _in_table_order(progress):
        round_row, proof = stored.round_row, None
        before = last if last and last[0].session_id == round_row.session_id else None
        try:
            proof = _checked_proof(stored, details.secrets.get(round_row.pk, ""))
            yield from audit_wagers(stored, proof, details)
            yield from _audit_link(before, round_row, proof)
        except RefusalError as refusal:
            yield Finding(f"Round {round_row.pk}", refusal)
        except (ValueError, KeyError) as error:
            yield Finding(f"Round {round_row.pk}", f"It cannot be read: {error}.")
        last = (round_row, proof)
    open_rounds = RoundSecret.objects.filter(session=OuterRef("pk"), round__session=OuterRef("pk"))
    closed = GameSession.objects.filter(~Exists(open_rounds.filter(round__finished_at=None)))
    for pk in closed.values_list("pk", flat=True).iterator(BATCH_SIZE):
        yield Finding(f"GameSession {pk}", "It has no open round with a secret.")


def _in_table_order(progress: Progress) -> Iterator[tuple[StoredRound, Details]]:
    keys = Round.objects.order_by("session_id", "number").values_list("pk", flat=True).iterator(BATCH_SIZE)
    while batch := list(islice(keys, BATCH_SIZE)):
        rounds = stored_rounds(batch)
        details = Details(rounds)
        yield from ((stored, details) for stored in rounds)
        progress(len(batch))


def _checked_proof(stored: StoredRound, hidden_secret: str) -> Proof:
    round_row, rules = stored.round_row, stored.table.rules
    require_format(round_row.format)
    proof = Proof(
        rules=rules,
        number=round_row.number,
        shoe=read_shoe(round_row.shoe, rules.decks),
        secret=read_hex(round_row.secret if round_row.finished_at else hidden_secret, "secret"),
        commitment=round_row.commitment,
        seeds=tuple(wager.seed for wager in stored.dealt_to),
        cards=parse_cards(round_row.cards),
        is_live=stored.table.kind.is_public,
    )
    check_shuffle(proof)
    return proof


def _audit_link(before: _Link | None, round_row: Round, proof: Proof) -> Iterator[Finding]:
    row, (earlier, earlier_proof) = f"Round {round_row.pk}", before or (None, None)
    yield from differences(row, number=(round_row.number, earlier.number + 1 if earlier else 1))
    if earlier is None or earlier.status == Round.Status.VOID:
        if not proof.shoe.is_full:
            yield Finding(row, "It should start from a new shoe.")
    elif earlier_proof and earlier.number + 1 == round_row.number:
        check_next_shoe(earlier_proof, proof.shoe)
    # A void round no longer says how many seats it was dealt to.
    if round_row.status != Round.Status.VOID:
        is_refilled = round_row.dealt_at is not None and proof.shoe.ready_for(len(proof.seeds)) != proof.shoe
        due = (earlier.shoe_number if earlier else 0) + (proof.shoe.is_full or is_refilled)
        yield from differences(row, shoe_number=(round_row.shoe_number, due))
