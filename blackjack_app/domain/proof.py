"""Checks a finished round against its commitment. `docs/reference/fairness.md` describes each check."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import auto

from .cards import DECK, Card, parse_cards
from .errors import Reason, RefusalError, RuleViolation
from .round import RoundState
from .rules import Rules, read_option, rules_for
from .script import field_of, items_of, played_round
from .settlement import settle
from .shoe import Shoe
from .shuffle import FORMAT, ShuffledShoe, commitment

# Those at which a seat can sit a round out.
_LIVE_MODES = ("live", "tournament")


class Unproven(Reason):
    """Why a round's record does not hold."""

    FORMAT_UNKNOWN = auto()
    NOT_HEX = auto()
    SHOE_UNREADABLE = auto()
    RULE_IMPOSSIBLE = auto()
    SEAL_BROKEN = auto()
    SECRET_DIFFERS = auto()
    COMMITMENT_DIFFERS = auto()
    SEEDS_DIFFER = auto()
    CARD_DIFFERS = auto()
    CARDS_LEFT_OVER = auto()
    PROFIT_DIFFERS = auto()
    RULES_CHANGED = auto()
    SHOE_CHANGED = auto()
    SHOE_REPLACED = auto()


@dataclass(frozen=True, slots=True)
class Proof:
    """What a round's record claims about its shuffle."""

    rules: Rules
    number: int
    shoe: Shoe
    secret: bytes
    commitment: str
    seeds: tuple[str, ...]
    cards: tuple[Card, ...]
    is_live: bool = False

    @property
    def shuffled(self) -> ShuffledShoe:
        return ShuffledShoe(self.shoe, secret=self.secret, number=self.number, seeds=self.seeds)

    @property
    def remainder(self) -> Shoe:
        return self.shoe.ready_for(len(self.seeds)).after_round(self.cards, self.rules.penetration)


def verify_script(script: object) -> Proof:
    """Check one exported round: its shuffle, then that the moves use its cards and give its profits."""
    if not isinstance(script, dict):
        raise RefusalError(RuleViolation.SCRIPT_NOT_OBJECT)
    proof = _read_proof(script)
    check_shuffle(proof)
    finished = played_round(script)
    if finished.drawn != len(proof.cards):
        raise RefusalError(Unproven.CARDS_LEFT_OVER, count=len(proof.cards) - finished.drawn)
    _check_profits(finished, items_of(script, "seats", dict))
    return proof


def check_shuffle(proof: Proof) -> None:
    """A hash cannot say which of its inputs changed, but how much of the deal still fits narrows it down."""
    dealt = proof.shuffled[: len(proof.cards)]
    wrong = [place for place, (due, card) in enumerate(zip(dealt, proof.cards, strict=False)) if due != card]
    is_another_deal = len(wrong) * 2 > len(dealt)
    if commitment(proof.secret, proof.rules, proof.shoe) != proof.commitment:
        if not dealt:
            raise RefusalError(Unproven.SEAL_BROKEN)
        raise RefusalError(Unproven.SECRET_DIFFERS if is_another_deal else Unproven.COMMITMENT_DIFFERS)
    if wrong:
        reason, first = Unproven.SEEDS_DIFFER if is_another_deal else Unproven.CARD_DIFFERS, wrong[0]
        raise RefusalError(reason, place=first + 1, card=str(proof.cards[first]), due=str(dealt[first]))


def check_next_shoe(earlier: Proof, shoe: Shoe) -> None:
    """The next round's shoe must lack only the cards that were dealt, or be new because it was too thin."""
    remainder = earlier.remainder
    # A live table keeps cards for the seats that sit a round out too, and no record counts those.
    most_seats = earlier.rules.max_seats if earlier.is_live else len(earlier.seeds)
    if shoe in (remainder, remainder.ready_for(most_seats)):
        return
    if shoe.is_full:
        raise RefusalError(Unproven.SHOE_REPLACED, number=earlier.number, count=remainder.size)
    card, due, count = next(
        each for each in zip(DECK, remainder.counts, shoe.counts, strict=True) if each[1] != each[2]
    )
    raise RefusalError(Unproven.SHOE_CHANGED, number=earlier.number, card=str(card), due=due, count=count)


class Chains:
    """Follows each table's shoe through a run of rounds, oldest or newest first."""

    def __init__(self) -> None:
        self._last: dict[int, Proof] = {}
        self.links = 0
        """The pairs of consecutive rounds that have held."""

    def add(self, table: int, proof: Proof) -> None:
        last, self._last[table] = self._last.get(table), proof
        if last is None or abs(last.number - proof.number) != 1:
            return
        earlier, later = sorted((last, proof), key=lambda each: each.number)
        if earlier.rules != later.rules:
            raise RefusalError(Unproven.RULES_CHANGED, number=earlier.number)
        check_next_shoe(earlier, later.shoe)
        self.links += 1


def require_format(number: int) -> None:
    if number != FORMAT:
        raise RefusalError(Unproven.FORMAT_UNKNOWN, format=number, known=FORMAT)


def read_hex(text: str, field: str) -> bytes:
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise RefusalError(Unproven.NOT_HEX, field=field)
    return bytes.fromhex(text)


def read_shoe(digits: str, decks: int) -> Shoe:
    if not re.fullmatch(f"[0-{decks}]{{{len(DECK)}}}", digits):
        raise RefusalError(Unproven.SHOE_UNREADABLE, decks=decks)
    return Shoe.from_digits(decks, digits)


def _read_proof(script: Mapping[str, object]) -> Proof:
    fields = field_of(script, "proof", dict)
    require_format(field_of(fields, "format", int))
    rules = _read_rules(script)
    return Proof(
        rules=rules,
        number=field_of(fields, "number", int),
        shoe=read_shoe(field_of(fields, "shoe", str), rules.decks),
        secret=read_hex(field_of(fields, "secret", str), "secret"),
        commitment=read_hex(field_of(fields, "commitment", str), "commitment").hex(),
        # JSON can spell half a surrogate pair, which has no UTF-8. No round was dealt from one.
        seeds=tuple(
            field_of(seat, "seed", str).encode(errors="backslashreplace").decode()
            for seat in items_of(script, "seats", dict)
        ),
        cards=parse_cards(field_of(script, "cards", str)),
        is_live=field_of(script, "mode", str, "") in _LIVE_MODES,
    )


def _read_rules(script: Mapping[str, object]) -> Rules:
    stated = field_of(script, "rules", dict, {})
    rules = rules_for(field_of(script, "game", str), stated)
    # `rules_for` drops an option that the others rule out, which would hide a change to it.
    for name, value in stated.items():
        if read_option(name, value) != rules.all_options[name]:
            raise RefusalError(Unproven.RULE_IMPOSSIBLE, option=name)
    return rules


def _check_profits(finished: RoundState, seats: Sequence[Mapping[str, object]]) -> None:
    for place, (seat, result) in enumerate(zip(seats, settle(finished), strict=True), 1):
        if (profit := field_of(seat, "profit", int, result.profit)) != result.profit:
            raise RefusalError(Unproven.PROFIT_DIFFERS, seat=place, profit=profit, due=result.profit)
