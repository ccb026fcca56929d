"""A situation as someone types it into the calculator."""

import re
from dataclasses import replace

from blackjack_app.domain.errors import RefusalError, excerpt
from blackjack_app.domain.hand import BEST_TOTAL
from blackjack_app.domain.legality import is_natural
from blackjack_app.domain.rules import Rules
from blackjack_app.domain.text import normalized

from ._cells import Cell, chart_rows
from ._errors import Unanswerable
from ._notation import Written, read_cards, read_written
from ._situation import Situation
from ._thin_shoes import has_only_naturals, pips_to_play
from ._values import VALUES, Counts, full_counts, pips_of, rank_of, without

MAX_INPUT_LENGTH = 120


def ask(rules: Rules, hand: str, up: str | None = None, unseen: str | None = None) -> Situation:
    """Read a first, unsplit hand. Suits are ignored, and without `unseen` the shoe is full."""
    written = read_written(_tidy("hand", hand))
    # A number by itself may as well be a mistyped card, and is refused as one.
    if written.total and not (written.hand.isdigit() and written.up is None):
        raise RefusalError(Unanswerable.HAND_IS_TOTAL, text=written.hand)
    values = written.cards()
    if len(values) < 2:
        raise RefusalError(Unanswerable.HAND_TOO_SHORT, count=len(values))
    up_card = _read_up(rules, _up_text(written, up))
    situation = Situation(rules, values, up_card, _off_the_top(rules, (*values, up_card)))
    _check_has_move(situation)
    if counts := _tidy("unseen", unseen):
        situation = replace(situation, unseen=_read_counts(counts, situation.unseen))
    _check_playable(situation)
    return situation


def ask_total(rules: Rules, hand: str, up: str | None = None) -> Cell | None:
    """The chart's cell for a hand that is written as a total, such as "soft 18"; `None` for any other."""
    written = read_written(_tidy("hand", hand))
    if written.total is None:
        return None
    kind, total = written.total
    if total == BEST_TOTAL and rules.stands_on_21:
        raise RefusalError(Unanswerable.HAND_STANDS_ON_21)
    if (kind, total) not in chart_rows(rules):
        raise RefusalError(Unanswerable.TOTAL_UNKNOWN, text=written.hand)
    return Cell(kind, total, _read_up(rules, _up_text(written, up)))


def _tidy(field: str, text: str | None) -> str:
    if len(text or "") > MAX_INPUT_LENGTH:
        raise RefusalError(Unanswerable.INPUT_TOO_LONG, field=field, limit=MAX_INPUT_LENGTH)
    return normalized("NFKC", text or "").strip()


def _up_text(written: Written, up: str | None) -> str:
    """The up card follows the hand's "vs" or has its own field. Given in both, it must be the same."""
    first, second = written.up or "", _tidy("up", up)
    if first and second and read_cards(first) != read_cards(second):
        raise RefusalError(Unanswerable.UP_GIVEN_TWICE, first=excerpt(first), second=excerpt(second))
    return first or second


def _read_up(rules: Rules, text: str) -> int | None:
    if not rules.shows_up_card:
        if text:
            raise RefusalError(Unanswerable.UP_NOT_SHOWN, game=str(rules.game))
        return None
    values = read_cards(text)
    if not values:
        raise RefusalError(Unanswerable.UP_MISSING)
    if len(values) > 1:
        raise RefusalError(Unanswerable.UP_TOO_MANY, count=len(values))
    return values[0]


def _off_the_top(rules: Rules, shown: tuple[int | None, ...]) -> Counts:
    full = full_counts(rules.decks)
    for value, maximum in zip(VALUES, full, strict=True):
        if (count := shown.count(value)) > maximum:
            card = rank_of(value)
            raise RefusalError(
                Unanswerable.CARD_TOO_OFTEN, card=card, count=count, limit=maximum, decks=rules.decks
            )
    return without(full, *shown)


def _check_has_move(situation: Situation) -> None:
    held = situation.held
    if held.hand.is_bust:
        raise RefusalError(Unanswerable.HAND_BUST, total=held.hand.total)
    if is_natural(situation.rules, held):
        raise RefusalError(Unanswerable.HAND_NATURAL)
    if situation.rules.is_charlie(held.hand):
        raise RefusalError(Unanswerable.HAND_CHARLIE, count=situation.rules.charlie)
    if not situation.legal_moves:
        raise RefusalError(Unanswerable.HAND_STANDS_ON_21)


def _read_counts(text: str, most: Counts) -> Counts:
    words = text.split(",") if "," in text else text.split()
    if len(words) != len(VALUES):
        raise RefusalError(Unanswerable.COUNTS_NOT_TEN, count=len(words))
    return tuple(map(_read_count, map(str.strip, words), map(rank_of, VALUES), most))


def _read_count(word: str, card: str, maximum: int) -> int:
    if not word:
        raise RefusalError(Unanswerable.COUNT_MISSING, card=card)
    if re.fullmatch(r"[-−][0-9]+", word):
        raise RefusalError(Unanswerable.COUNT_NEGATIVE, card=card)
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise RefusalError(Unanswerable.COUNT_UNREADABLE, card=card, text=excerpt(word))
    if int(word) > maximum:
        raise RefusalError(Unanswerable.COUNT_TOO_LARGE, card=card, count=int(word), limit=maximum)
    return int(word)


def _check_playable(situation: Situation) -> None:
    pips, minimum = pips_of(situation.unseen), pips_to_play(situation, situation.legal_moves)
    if pips < minimum:
        raise RefusalError(Unanswerable.UNSEEN_TOO_FEW, pips=pips, needed=minimum)
    if has_only_naturals(situation):
        raise RefusalError(Unanswerable.UNSEEN_ONLY_NATURAL)
