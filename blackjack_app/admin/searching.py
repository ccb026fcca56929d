"""Finding people by name."""

import re
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.text import smart_split, unescape_string_literal
from django.utils.translation import gettext_lazy as _

from blackjack_app.domain.rules import MAX_SEATS
from blackjack_app.domain.text import normalized
from blackjack_app.models import Seat, Wager

from .base import M, RecordAdmin

WAGER_NAMES = ("name", "player__name", "player__user__username", "player__left_behind_by__username")
_JOINERS = ("+", "&", "and")


class FindsSeatNames(RecordAdmin[M]):
    """Also finds a row by the names of its seats. A join to them would repeat the row for every visit."""

    search_help_text = _("A player’s name, user name or name at a table.")
    seat_link: tuple[str, str]
    """The column of this model and the column of a seat that hold the same id."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        ours, theirs = self.seat_link
        for word in search_words(search_term):
            seated = Q((f"{ours}__in", Seat.objects.people().filter(name__icontains=word).values(theirs)))
            queryset = queryset.filter(_in_any(tuple(self.search_fields), word) | seated)
        return queryset, False


def search_words(term: str) -> list[str]:
    """The words as Django's own search splits them, composed as names are stored."""
    words = smart_split(normalized("NFC", term.replace("\0", "")))
    return [unescape_string_literal(word) if _is_quoted(word) else word for word in words]


@dataclass(frozen=True, slots=True)
class Named:
    """One person in a search of the rounds. An exact name wins over those that contain it."""

    word: str
    is_exact: bool

    @property
    def wagers(self) -> QuerySet[Wager]:
        lookup = "iexact" if self.is_exact else "icontains"
        by_seat = Q((f"name__{lookup}", self.word))
        # At pass-and-play every seat belongs to the host. If one has the name, the others are their friends.
        own_seat = Wager.objects.filter(by_seat, round=OuterRef("round"), player=OuterRef("player"))
        wagers = Wager.objects.all() if self.is_exact else Wager.objects.of_people()
        return wagers.filter(by_seat | (_in_any(WAGER_NAMES, self.word, lookup) & ~Exists(own_seat)))

    def __str__(self) -> str:
        return self.word if self.is_exact else _("anyone with “%(text)s” in their name") % {"text": self.word}


def people_named(term: str) -> list[Named]:
    """One for each word, unless the words together are someone's name."""
    words = [word for word in search_words(term.replace(",", " ")) if word][:MAX_SEATS]
    if len(words) > 1 and (whole := Named(" ".join(words), is_exact=True)).wagers.exists():
        return [whole]
    people = [Named(word, Named(word, is_exact=True).wagers.exists()) for word in words]
    return [each for each in people if each.is_exact or each.word.lower() not in _JOINERS] or people


def codes_in(term: str) -> list[str]:
    """What may be a code in something that was typed, or in a pasted URL."""
    return re.findall(r"[\w-]+", normalized("NFKC", term))


def has_code_in(term: str) -> Q:
    """For a table or a tournament. A short code may be typed in any case, and in two halves."""
    codes = codes_in(term)
    short_codes = [each.replace("-", "").upper() for each in (*codes, "".join(codes))]
    return Q(code__in=codes) | (Q(short_code__in=short_codes) & ~Q(short_code=""))


def _is_quoted(word: str) -> bool:
    return word.startswith(('"', "'")) and word[0] == word[-1]


def _in_any(fields: tuple[str, ...], word: str, lookup: str = "icontains") -> Q:
    return Q(*((f"{field}__{lookup}", word) for field in fields), _connector=Q.OR)
