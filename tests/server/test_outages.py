"""A real server whose database stops, or whose files cannot grow."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.support.caps import limit
from tests.support.processes import casino, serving
from tests.support.wire import Wire, run

PAGES = ["/", "/history/", "/history/export.csv", "/stats/", "/accounts/login/", "/admin/", "/healthz"]
WAL_FRAME_BYTES = 4096 + 24
# Python would keep a cached module that the limit had cut short, and fail on it ever after.
NO_BYTECODE = {"PYTHONDONTWRITEBYTECODE": "1"}


@contextmanager
def room_left(server, folder, room_bytes):
    """The kernel refuses the server's writes past this much more of SQLite's log."""
    size = (folder / "casino.sqlite3-wal").stat().st_size
    usual = limit(server.process.pid, "RLIMIT_FSIZE", size + room_bytes)
    try:
        yield
    finally:
        limit(server.process.pid, "RLIMIT_FSIZE", usual)


def stored_rows(folder):
    with closing(sqlite3.connect(folder / "casino.sqlite3")) as database:
        return list(database.iterdump())


async def title_of(wire, path, data=None, *, language="en"):
    answer = await wire.request(path, data, headers={"Accept-Language": language})
    return answer.status, answer.headers.get("retry-after"), answer.find("<h1>(.*)</h1>")


async def dealt_duel(port):
    """A duel always waits for a move."""
    player = Wire(port)
    await player.open_table(game="duel")
    await player.move("deal")
    return player


@pytest.mark.postgres
def test_while_postgresql_is_away_all_get_a_503_and_the_first_move_after_it_works(tmp_path, postgres, capfd):
    async def play(port):
        player = await dealt_duel(port)
        with postgres.away():
            assert (await player.move("stand")).status == 503
            assert [(await player.request(path)).status for path in PAGES] == [503] * len(PAGES)
            assert await title_of(player, player.table) == (503, "5", "The site is unavailable")
            assert await title_of(player, "/", language="ko") == (503, "5", "지금은 이용할 수 없습니다")
        return await player.move("stand")

    url = postgres.new_site()
    with serving(tmp_path, DATABASE_URL=url) as server:
        assert run(play(server.port)).find(r'data-outcome="(\w+)"') in ("win", "lose", "bust")

    log = capfd.readouterr().err
    assert ("The database is unavailable" in log, "Traceback" in log) == (True, False)
    assert casino(tmp_path, "audit", DATABASE_URL=url)[0] == 0


@pytest.mark.postgres
def test_a_stream_outlasts_postgresql_and_one_that_was_refused_can_be_opened_again(tmp_path, postgres):
    async def play(port):
        host = Wire(port)
        await host.open_table(mode="live")
        early, late = host.versions(), host.versions()
        assert await anext(early) == 0
        with postgres.away():
            assert (await host.request(f"{host.table}events/")).status == 503
        assert await anext(late) == 0
        await Wire(port).join(host.table, "bom")
        for stream in (early, late):
            assert await anext(version async for version in stream if version > 0) == 1

    with serving(tmp_path, DATABASE_URL=postgres.new_site()) as server:
        run(play(server.port))


def test_a_move_is_stored_whole_or_not_at_all_wherever_the_disk_fills(tmp_path):
    async def play(server):
        player = await dealt_duel(server.port)
        before = stored_rows(tmp_path)
        # A refused write leaves its frames in the log, so each try gets one frame further.
        for frames in range(200):
            with room_left(server, tmp_path, WAL_FRAME_BYTES):
                answer = await player.move("stand")
            if answer.status == 200:
                return frames, answer
            assert (answer.status, stored_rows(tmp_path) == before) == (503, True)
        raise AssertionError("The move was never stored.")

    with serving(tmp_path, **NO_BYTECODE) as server:
        refusals, answer = run(play(server))

    assert refusals > 5
    assert answer.find(r'data-outcome="(\w+)"')
    assert casino(tmp_path, "audit")[0] == 0


def test_on_a_full_disk_pages_are_read_and_writes_wait_and_the_stream_goes_on(tmp_path):
    async def play(server):
        host, friend = Wire(server.port), Wire(server.port)
        await host.open_table(mode="live")
        stream = host.versions()
        assert await anext(stream) == 0
        with closing(sqlite3.connect(tmp_path / "casino.sqlite3")) as database, database:
            # The host's next request will try to note their visit.
            database.execute("UPDATE blackjack_app_player SET last_seen_at = '2020-01-01 00:00:00'")
        with room_left(server, tmp_path, 0):
            assert (await friend.join(host.table, "bom")).status == 503
            assert await title_of(friend, "/", {"game": "duel"}) == (503, "5", "The site is unavailable")
            assert (await host.look()).moves == {"deal", "leave"}
        assert (await friend.move("sit", name="bom")).moves == {"deal", "leave"}
        assert await anext(version async for version in stream if version > 0) == 1

    with serving(tmp_path, **NO_BYTECODE) as server:
        run(play(server))


async def final_status(player, path):
    while (status := (await player.request(path)).status) == 202:
        await asyncio.sleep(0.2)
    return status


@pytest.mark.slow
def test_on_a_full_disk_the_pages_that_would_keep_what_they_compute_can_be_read(tmp_path):
    pages = [
        "/stats/",
        "/daily/",
        "/counting/",
        "/lab/?game=casino",
        "/strategy/?decks=3&system=ko",
        "/odds/?decks=3&hand=T6&up=T",
    ]

    async def read(server):
        player = Wire(server.port)
        await player.open_table(game="party")
        if "stand" in (await player.move("deal", bet=1000)).moves:
            await player.move("stand")
        before = stored_rows(tmp_path)
        with room_left(server, tmp_path, 0):
            statuses = [await final_status(player, path) for path in pages]
        return statuses, stored_rows(tmp_path) == before

    with serving(tmp_path, **NO_BYTECODE) as server:
        assert run(read(server)) == ([200] * len(pages), True)
