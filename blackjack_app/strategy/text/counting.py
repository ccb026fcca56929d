"""The words for counts, index plays and spreads."""

from itertools import pairwise

from django.utils.translation import gettext as _

from blackjack_app import odds
from blackjack_app.domain.counting import System
from blackjack_app.domain.moves import Move
from blackjack_app.domain.spread import Spread
from blackjack_app.models.labels import MOVE_LABELS

from .chart import INSURANCE_KEYS, MOVE_KEYS
from .coach import signed_count

_TAGGED_CARDS = (
    ("2",),
    ("3",),
    ("4",),
    ("5",),
    ("6",),
    ("7",),
    ("8",),
    ("9",),
    ("10", "J", "Q", "K"),
    ("A",),
)


def count_name(system: System) -> str:
    """The count that this system's indices and bets go by."""
    return _("True count") if system.is_balanced else _("Running count")


def tags_ace_last(system: System) -> tuple[float, ...]:
    return (*system.tags[1:], system.tags[0])


def cards_by_tag(system: System) -> list[tuple[str, str]]:
    """Such as "+1" with "2 3 4 5 6", the highest tag first."""
    tagged = list(zip(tags_ace_last(system), _TAGGED_CARDS, strict=True))
    return [
        (signed_count(tag), " ".join(card for each, cards in tagged if each == tag for card in cards))
        for tag in sorted(set(system.tags), reverse=True)
    ]


def index_code(play: odds.IndexPlay) -> str:
    """For a chart's cell: `S≥4`, `H<0`. As in the cell's own code, a small letter is for second best."""
    key = {**MOVE_KEYS, **INSURANCE_KEYS}[play.departure]
    key = key.lower() if play.hidden_by else key
    return f"{key}{'≥' if play.is_upward else '<'}{signed_count(play.index).removeprefix('+')}"


def index_text(play: odds.IndexPlay) -> str:
    sentence = _("%(move)s at %(index)s or more") if play.is_upward else _("%(move)s below %(index)s")
    text = sentence % {"move": MOVE_LABELS[play.departure], "index": signed_count(play.index)}
    if play.hidden_by is None:
        return text
    unless = (
        _("If you cannot surrender: %(play)s")
        if play.hidden_by is Move.SURRENDER
        else _("If you cannot double: %(play)s")
    )
    return unless % {"play": text}


def index_rule(play: odds.IndexPlay) -> str:
    facts = {"play": index_text(play), "usual": MOVE_LABELS[play.usual].lower()}
    return _("%(play)s; otherwise %(usual)s.") % facts


def call_verdict(call: odds.IndexCall, chosen: Move) -> str:
    """Short enough for the table's one line, and it names the count and the index."""
    if chosen is call.play.departure:
        sentence = _("%(move)s follows the index: count %(count)s, index %(index)s.")
    else:
        sentence = _("Missed index play: %(move)s at count %(count)s, index %(index)s.")
    figures = {"count": signed_count(call.count), "index": signed_count(call.play.index)}
    return sentence % {"move": MOVE_LABELS[call.play.departure], **figures}


def call_rule(call: odds.IndexCall, *, names_count: bool) -> str:
    rule = f"{call.system.title}: {index_rule(call.play)}"
    if not names_count:
        return rule
    return _("The count was %(count)s. %(rule)s") % {"count": signed_count(call.count), "rule": rule}


def spread_rows(spread: Spread) -> list[tuple[str, int]]:
    """Each bet with the counts that call for it."""
    starts = [count for count, _units in spread.steps]
    if len(starts) == 1:
        return [(_("Any count"), spread.top)]
    middle = (_span(first, following - 1) for first, following in pairwise(starts[1:]))
    spans = [f"≤{signed_count(starts[1] - 1)}", *middle, f"≥{signed_count(starts[-1])}"]
    return [(span, units) for span, (_count, units) in zip(spans, spread.steps, strict=True)]


def _span(first: int, last: int) -> str:
    return signed_count(first) if first == last else f"{signed_count(first)}…{signed_count(last)}"
