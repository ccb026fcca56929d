"""Which of the server's threads a view runs on. A view that can be slow declares a pool."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

View = TypeVar("View")


@dataclass(frozen=True, slots=True)
class Pool:
    name: str
    """Pools of one name share their threads."""
    threads: int
    """More would only fight over the interpreter's lock."""
    takes_turns: bool = True
    """A visitor has one request in it at a time, so that nobody can take all its threads."""
    turns_by: str = ""
    """An argument in the URL. Requests with the same value take turns too."""
    streams: bool = False
    """An answer holds its thread, and its visitor's turn, until it has been read."""


PAGES = Pool("pages", 3, takes_turns=False)
PASSWORDS = Pool("passwords", 2)
EXPORTS = Pool("exports", 3, streams=True)
REPORTS = Pool("reports", 2)
ODDS = Pool("odds", 3)
TABLE_READS = Pool("tables", 3, takes_turns=False)
# A table's writes wait for one another in any case. Here they do so without a thread.
TABLE_WRITES = Pool("tables", 3, turns_by="code")


def request_pool(pool: Pool = PAGES, *, post: Pool | None = None) -> Callable[[View], View]:
    """For a view function or class. `post` takes its POSTs."""

    def declare(view: Any) -> Any:
        view.request_pools = (pool, post or pool)
        return view

    return declare


def pool_of(view: object, method: str) -> Pool:
    pools: tuple[Pool, Pool] = getattr(getattr(view, "view_class", view), "request_pools", (PAGES, PAGES))
    return pools[method == "POST"]
