"""Exports as files that stream, for the site and for admin."""

from collections.abc import Iterable, Iterator
from threading import BoundedSemaphore

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header

from blackjack_app.models import Round, Wager
from blackjack_app.records.presenters.exports import csv_chunks, jsonl_chunks
from blackjack_app.records.queries.exports import WagerRow, row_batches, row_batches_of_rounds, script_batches

# A download holds one of the process's few threads for as long as its reader takes.
MAX_DOWNLOADS = 3
RETRY_SECONDS = 30

_SLOTS = BoundedSemaphore(MAX_DOWNLOADS)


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


class _Body:
    """Holds a slot until Django closes the response. A generator that never started would not be told."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks, self._is_open = chunks, True

    def __iter__(self) -> Iterator[bytes]:
        return (chunk.encode() for chunk in self._chunks)

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            _SLOTS.release()

    # Middleware that fails after the view drops the response without closing it.
    __del__ = close


def download(request: HttpRequest, chunks: Iterator[str], name: str, content_type: str) -> HttpResponseBase:
    response: HttpResponseBase
    if _SLOTS.acquire(blocking=False):
        response = StreamingHttpResponse(_Body(chunks), content_type=content_type)
        response["Content-Disposition"] = str(content_disposition_header(True, name))
    else:
        response = render(request, "history/busy.html", status=429)
        response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response
