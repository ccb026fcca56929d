"""Cards, pairs and totals as people write them, in English and Korean."""

import re
from dataclasses import dataclass

from blackjack_app.domain.errors import RefusalError, excerpt
from blackjack_app.domain.text import with_plain_dashes

from ._cells import Kind
from ._errors import Unanswerable
from ._values import ACE, TEN

# No "1" for an ace: "16" would then pass for A 6.
_CARD = re.compile(r"(10|[2-9TJQKA])(?:[CDHS♣♦♥♠]\ufe0f?)?")
_CARDS = re.compile(f"(?:{_CARD.pattern})+")
_VALUE_OF = {"A": ACE, "10": TEN} | dict.fromkeys("TJQK", TEN) | {str(value): value for value in range(2, 10)}
_NAMES = {
    "A": ("ace", "에이스"),
    "2": ("two", "deuce"),
    "3": ("three", "trey"),
    "4": ("four",),
    "5": ("five",),
    "6": ("six",),
    "7": ("seven",),
    "8": ("eight",),
    "9": ("nine",),
    "T": ("ten", "텐"),
    "J": ("jack", "잭"),
    "Q": ("queen", "퀸"),
    "K": ("king", "킹"),
}
_RANK_NAMED = {name: rank for rank, names in _NAMES.items() for name in names}
_ANY_NAME = "|".join(_RANK_NAMED)
_RANK = f"(?:10|[2-9tjqka]|{_ANY_NAME})"


def _pattern(text: str) -> re.Pattern[str]:
    # ASCII, or a Turkish dotless i would match the i of a name, and then be found in no table.
    return re.compile(text, re.IGNORECASE | re.ASCII)


def _word(text: str) -> str:
    """Not inside an English word. A digit may touch it, as in `16v10`."""
    return f"(?<![a-z])(?:{text})(?![a-z])"


_NAME = _pattern(_word(_ANY_NAME))
_FILLER = _pattern(
    _word("and|an|of (?:club|diamond|heart|spade)s")
    + "|스페이드|하트|다이아몬드|다이아|클로버|클럽|이랑|하고|[와과랑]"
)
_SEPARATOR = re.compile(r"[-,、/+&·\s]+")
_ARTICLE = _pattern(_word("a") + r" (?!and )\w")
_VERSUS = _pattern(_word("versus|against") + r"|(?:vs\.?|v\.?)(?=[^a-z]|[tjqka]|$)|(?<!상)대|(?=딜러|dealer)")
_DEALER = _pattern(r"^(?:(?:the |a )?dealer(?:['’]?s)?|딜러[의가는]?):? ?(?:(?:showing|shows|has) )?")
_UP_ARTICLE = _pattern(r"^(?:an?|the) (?=\w)")
_TOTAL = _pattern(r"(?:(?:a )?(?:(?P<soft>soft|s|소프트)|(?P<hard>hard|h|하드))[ -]?)?(?P<total>[0-9]{1,2})")
_PAIRS = (
    _pattern(rf"(?:(?:a )?pair(?: of)?|페어) ?({_RANK})(?:['’]?s|es|[-, ]?\1)?"),
    _pattern(rf"({_RANK})(?:['’]?s|es)? ?(?:pair|원? ?페어|한 ?쌍|두 ?장)"),
    _pattern(rf"(?:two )?({_RANK})['’]s"),
    _pattern(rf"(?:two )?({_ANY_NAME})e?s"),
    _pattern(rf"two ({_RANK})s"),
)
_SPADE_OR_PAIR = _pattern(r"(10|[2-9tjqka])s")


@dataclass(frozen=True, slots=True)
class Written:
    """What was typed for a hand, which may go on to name the dealer's card."""

    hand: str
    up: str | None
    """What follows a "vs"; `None` without one."""

    @property
    def total(self) -> tuple[Kind, int] | None:
        match = _TOTAL.fullmatch(self.hand)
        if match is None:
            return None
        total = int(match["total"])
        if match["soft"] or match["hard"]:
            return Kind.SOFT if match["soft"] else Kind.HARD, total
        # "88" is two cards. "9" is the first card of a hand, unless a "vs" has ended the hand.
        is_cards = _CARDS.fullmatch(match["total"]) and (total > TEN or self.up is None)
        return None if is_cards else (Kind.HARD, total)

    def cards(self) -> tuple[int, ...]:
        for pattern in _PAIRS:
            if match := pattern.fullmatch(self.hand):
                return read_cards(match[1]) * 2
        if match := _SPADE_OR_PAIR.fullmatch(self.hand):
            return self._pair_if_whole(match[1])
        # Among signs, "a" is an ace. Among words, "a king" may be one card or two.
        if _ARTICLE.search(self.hand) and (_NAME.search(self.hand) or _FILLER.search(self.hand)):
            raise RefusalError(Unanswerable.ACE_OR_ARTICLE, text=excerpt(self.hand))
        return read_cards(self.hand)

    def _pair_if_whole(self, rank: str) -> tuple[int, ...]:
        if self.up is None:
            raise RefusalError(Unanswerable.SPADE_OR_PAIR, text=self.hand, rank=rank.upper())
        return read_cards(rank) * 2


def read_written(text: str) -> Written:
    text = " ".join(text.split())
    versus = next((match for match in _VERSUS.finditer(text) if not _is_in_name(text, match.start())), None)
    if versus is None:
        return Written(text, None)
    up = _DEALER.sub("", text[versus.end() :].strip(" ?."))
    return Written(text[: versus.start()].strip(" ,"), _UP_ARTICLE.sub("", up))


def _is_in_name(text: str, place: int) -> bool:
    return any(name.start() < place < name.end() for name in _NAME.finditer(text))


def read_cards(text: str) -> tuple[int, ...]:
    signs = _NAME.sub(lambda name: f" {_RANK_NAMED[name[0].lower()]} ", _FILLER.sub(" ", text))
    words = [word for word in _SEPARATOR.split(with_plain_dashes(signs)) if word]
    for word in words:
        if not _CARDS.fullmatch(word.upper()):
            raise RefusalError(Unanswerable.CARD_UNKNOWN, card=excerpt(word))
    return tuple(_VALUE_OF[rank] for word in words for rank in _CARD.findall(word.upper()))
