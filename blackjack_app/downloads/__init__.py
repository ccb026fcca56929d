"""Exports as files that stream, for the site and for admin."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from blackjack_app.models import Round, Wager
from blackjack_app.selectors.export import WagerRow, row_batches, row_batches_of_rounds, script_batches

from ._formats import csv_chunks, jsonl_chunks
from ._streaming import download

__all__ = ["csv_of_rounds", "csv_of_wagers", "jsonl_of_wagers"]


def csv_of_wagers(request: HttpRequest, wagers: QuerySet[Wager]) -> HttpResponseBase:
    return _csv(request, row_batches(wagers), "blackjack-history.csv")


def jsonl_of_wagers(request: HttpRequest, wagers: QuerySet[Wager]) -> HttpResponseBase:
    chunks = jsonl_chunks(script_batches(wagers))
    return download(request, chunks, "blackjack-history.jsonl", "application/jsonl; charset=utf-8")


def csv_of_rounds(request: HttpRequest, rounds: QuerySet[Round]) -> HttpResponseBase:
    return _csv(request, row_batches_of_rounds(rounds), "blackjack-rounds.csv")


def _csv(request: HttpRequest, batches: Iterable[list[WagerRow]], name: str) -> HttpResponseBase:
    # The rows are made after the view has returned, when the viewer's time zone is no longer active.
    chunks = csv_chunks(batches, timezone.get_current_timezone())
    return download(request, chunks, name, "text/csv; charset=utf-8")
