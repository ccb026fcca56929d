from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from blackjack_app.models import ChipTransfer, Player, Round, Transfer, Wager
from blackjack_app.selectors.felt import with_results
from blackjack_app.selectors.history import felt_of
from blackjack_app.selectors.tournaments import tables_hiding_grades
from blackjack_app.wording.bots import bot_name
from blackjack_app.wording.money import amount_text, signed_amount_text

from .base import link_to, link_to_list
from .exports import ExportsRounds
from .filters import PLAYER_LOOKUP, DaysFilter, OutcomeFilter
from .searching import WAGER_NAMES, people_named


def _wagers(record: Round) -> list[Wager]:
    return [wager for wager in record.wagers.all() if wager.status != Wager.Status.REFUNDED]


def _lines(items: Iterable[object]) -> str:
    """One line for each seat, so that the columns read across."""
    return format_html_join("", '<div class="nowrap">{}</div>', ((item,) for item in items))


def _who(record: Round, wager: Wager) -> str:
    """The name at the time, and who that is now if the name no longer says so."""
    if wager.player is None:
        return _marked_name(wager)
    link, name = (
        link_to(wager.player, Truncator(wager.name).chars(12)),
        _name_now(record, wager, wager.player),
    )
    if name == wager.name:
        return link
    # At pass-and-play the seat may be a friend's, on the player's device.
    note = _("host: %(name)s") if record.session.kind.shares_a_device else _("now %(name)s")
    return format_html("{} ({})", link, note % {"name": Truncator(name).chars(12)})


def _marked_name(wager: Wager) -> str:
    return bot_name(wager.name) if wager.is_bot else wager.name


def _name_now(record: Round, wager: Wager, player: Player) -> str:
    if player.left_behind_by:
        return player.left_behind_by.username
    user = player.user
    if user is None:
        return player.name
    was_guest = record.dealt_at is not None and record.dealt_at < user.date_joined
    return user.username if was_guest or wager.name == user.username else player.name


@admin.register(Round)
class RoundAdmin(ExportsRounds):
    list_display = ("time", "game", "players", "bets", "outcomes", "profits")
    list_filter = ("dealt_at", DaysFilter, "session__game", OutcomeFilter, "session__mode", "status")
    ordering = ("-dealt_at", "-id")
    search_fields = tuple(f"wagers__{field}" for field in WAGER_NAMES)
    search_help_text = _(
        "A player’s name at the time, present name or user name. Two names find the rounds that they shared."
    )
    linked_by = (PLAYER_LOOKUP,)
    fieldsets = (
        (
            None,
            {"fields": ("session", "number", "status", "players", "dealt_at", "finished_at", "transfers")},
        ),
        (
            _("Shuffle"),
            {"fields": ("commitment", "secret", "seeds", "cards", "shoe_number", "shoe", "format")},
        ),
    )

    class Media:
        css = {"all": ("css/cards.css", "css/review.css")}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        # Every table has a round that waits for its bets. It is no history yet.
        dealt = super().get_queryset(request).filter(dealt_at__isnull=False)
        return with_results(dealt.select_related("session")).prefetch_related(
            "wagers__player__user", "wagers__player__left_behind_by"
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Round], search_term: str
    ) -> tuple[QuerySet[Round], bool]:
        for person in people_named(search_term):
            queryset = queryset.filter(pk__in=person.wagers.values("round"))
        return queryset, False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        people = [str(person) for person in people_named(request.GET.get(SEARCH_VAR, ""))]
        return super().changelist_view(request, {"people": people, **(extra_context or {})})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        record: Round = context["original"]
        context["felt"] = felt_of(record)
        context["in_chips"] = record.session.kind.in_chips
        context["shows_grades"] = not tables_hiding_grades([record.session])
        context["decisions"] = record.decisions.select_related("wager").order_by("step")
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("time"), ordering="dealt_at")
    def time(self, record: Round) -> str:
        return _lines(timezone.localtime(record.dealt_at).strftime("%Y-%m-%d %H:%M:%S %Z").split(maxsplit=1))

    @admin.display(description=_("game"))
    def game(self, record: Round) -> str:
        table = record.session
        mode = [] if table.kind.is_for_one else [table.get_mode_display()]
        return _lines([link_to(table, table.get_game_display()), *mode])

    @admin.display(description=_("players"))
    def players(self, record: Round) -> str:
        return _lines(_who(record, wager) for wager in _wagers(record))

    @admin.display(description=_("bets"))
    def bets(self, record: Round) -> str:
        in_chips = record.session.kind.in_chips
        return _lines(amount_text(wager.bet, in_chips) if wager.bet else "-" for wager in _wagers(record))

    @admin.display(description=_("outcome"))
    def outcomes(self, record: Round) -> str:
        if record.status != Round.Status.FINISHED:
            return record.get_status_display()
        hands = (sorted(wager.hands.all(), key=lambda hand: hand.index) for wager in _wagers(record))
        return _lines(", ".join(hand.get_outcome_display() for hand in held) for held in hands)

    @admin.display(description=_("profit"))
    def profits(self, record: Round) -> str:
        wagers, in_chips = _wagers(record), record.session.kind.in_chips
        return _lines(
            signed_amount_text(wager.profit, in_chips) if wager.bet and wager.profit is not None else "-"
            for wager in wagers
        )

    @admin.display(description=_("seeds"))
    def seeds(self, record: Round) -> str:
        return _lines(f"{_marked_name(wager)}: {wager.seed or '-'}" for wager in _wagers(record))

    @admin.display(description=_("records"))
    def transfers(self, record: Round) -> str:
        return link_to_list(
            ChipTransfer if record.session.kind.in_chips else Transfer, wager__round=record.pk
        )
