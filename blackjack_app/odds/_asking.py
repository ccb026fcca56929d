"""A situation as someone types it into the calculator."""

import re
from dataclasses import replace

from blackjack_app.domain.errors import RefusalError, excerpt
from blackjack_app.domain.legality import is_natural
from blackjack_app.domain.rules import Rules
from blackjack_app.domain.text import normalized

from ._errors import Unanswerable
from ._situation import Situation
from ._thin_shoes import has_only_naturals, pips_to_play
from ._values import ACE, TEN, VALUES, Counts, full_counts, pips_of, rank_of, without

MAX_INPUT_LENGTH = 120

# No "1" for an ace: "16" would then pass for A 6.
_CARD = re.compile(r"(10|[2-9TJQKA])(?:[CDHS♣♦♥♠]\ufe0f?)?")
_CARDS = re.compile(f"(?:{_CARD.pattern})+")
_VALUE_OF = {"A": ACE, "10": TEN} | dict.fromkeys("TJQK", TEN) | {str(value): value for value in range(2, 10)}


def ask(rules: Rules, hand: str, up: str | None = None, unseen: str | None = None) -> Situation:
    """Read a first, unsplit hand. Suits are ignored, and without `unseen` the shoe is full."""
    values = _read_cards(_tidy("hand", hand))
    if len(values) < 2:
        raise RefusalError(Unanswerable.HAND_TOO_SHORT, count=len(values))
    up_card = _read_up(rules, _tidy("up", up))
    situation = Situation(rules, values, up_card, _off_the_top(rules, (*values, up_card)))
    _check_has_move(situation)
    if counts := _tidy("unseen", unseen):
        situation = replace(situation, unseen=_read_counts(counts, situation.unseen))
    _check_playable(situation)
    return situation


def _tidy(field: str, text: str | None) -> str:
    if len(text or "") > MAX_INPUT_LENGTH:
        raise RefusalError(Unanswerable.INPUT_TOO_LONG, field=field, limit=MAX_INPUT_LENGTH)
    return normalized("NFKC", text or "").strip()


def _read_cards(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    for word in words:
        if not _CARDS.fullmatch(word.upper()):
            raise RefusalError(Unanswerable.CARD_UNKNOWN, card=excerpt(word))
    return tuple(_VALUE_OF[rank] for word in words for rank in _CARD.findall(word.upper()))


def _read_up(rules: Rules, text: str) -> int | None:
    if not rules.shows_up_card:
        if text:
            raise RefusalError(Unanswerable.UP_NOT_SHOWN, game=str(rules.game))
        return None
    values = _read_cards(text)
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
