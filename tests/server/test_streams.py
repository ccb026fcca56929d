"""Live tables through real server processes."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from casino.server.addresses import lan_addresses
from casino.server.streams import STREAMS_FOR_A_VIEWER
from tests.support.processes import serving
from tests.support.wire import Wire, run


async def watched_table(port):
    host = Wire(port)
    await host.open_table(mode="live")
    stream = host.versions()
    assert await anext(stream) == 0
    return host, stream


async def hear(stream, version):
    while await anext(stream) < version:
        pass


@pytest.mark.slow
def test_servers_start_and_migrate_at_once_and_tell_each_other_of_changes(tmp_path, database_url):
    def start(number):
        # On PostgreSQL they share nothing but the database and the key.
        folder = tmp_path / (str(number) if database_url else "shared")
        settings = {"DATABASE_URL": database_url, "CASINO_SECRET_KEY": "shared"}
        return servers.enter_context(serving(folder, from_scratch=True, **settings))

    async def play(first, second, third):
        host, stream = await watched_table(first.port)
        await hear(stream, (await Wire(second.port).join(host.table, "bom")).version)
        host.close()
        host.port = third.port
        await hear(stream, (await host.move("deal", bet="1000")).version)
        return (await host.look()).find(r'data-balance="(\d+)"')

    with ExitStack() as servers, ThreadPoolExecutor() as pool:
        assert run(play(*pool.map(start, range(3)))) == "999000"


def test_a_change_reaches_the_streams_that_ask_for_it_in_their_own_languages(tmp_path, site_url):
    async def heard_until(stream, version):
        heard = [await anext(stream)]
        while heard[-1] != version:
            heard.append(await anext(stream))
        return [each for each in heard if isinstance(each, dict)]

    async def play(first, second):
        host, plain = await watched_table(first.port)
        streams = [plain, *(host.events("?changes", {"Accept-Language": each}) for each in ("en", "ko"))]
        await asyncio.gather(*map(anext, streams[1:]))
        seated = (await (friend := Wire(second.port)).join(host.table, "bom")).version
        assert [bool(await heard_until(stream, seated)) for stream in streams] == [False, True, True]
        version = (await friend.move("deal", bet="1000")).version
        return version, [await heard_until(stream, version) for stream in streams]

    settings = {"DATABASE_URL": site_url}
    with serving(tmp_path, **settings) as first, serving(tmp_path, **settings) as second:
        version, (plain, (english,), (korean,)) = run(play(first, second))

    assert (plain, english["version"], korean["version"]) == ([], version, version)
    assert ["has bet" in each["html"] for each in (english, korean)] == [True, False]
    assert all("bom" in each["html"] for each in (english, korean))


def test_a_closed_accounts_name_leaves_the_pages_that_are_open(tmp_path, site_url):
    async def play(port):
        host, stream = await watched_table(port)
        await (friend := Wire(port)).join(host.table, "bom")
        await friend.move("leave")
        await hear(stream, before := (await host.look()).version)
        assert (await friend.request("/accounts/close/", {})).status == 302
        # One version erases the name, and one more follows once the player is gone.
        await hear(stream, before + 2)
        return (await host.look()).version - before

    with serving(tmp_path, DATABASE_URL=site_url) as server:
        assert run(play(server.port), 30) == 2


@pytest.mark.slow
def test_workers_share_the_tables(tmp_path, site_url):
    async def play(port):
        host, stream = await watched_table(port)
        streams = [stream, *(host.versions() for _ in range(9))]
        await asyncio.gather(*map(anext, streams[1:]))
        joined = await asyncio.gather(*(Wire(port).join(host.table, f"p{index}") for index in range(6)))
        await asyncio.gather(*(hear(each, 6) for each in streams))
        return [answer.moves for answer in joined]

    with serving(tmp_path, "--workers", 2, DATABASE_URL=site_url) as server:
        assert run(play(server.port)) == [{"deal", "leave"}] * 6


@pytest.mark.postgres
def test_streams_go_on_after_postgresql_restarts(tmp_path, postgres):
    async def play(port):
        host, stream = await watched_table(port)
        postgres.crash()
        postgres.start()
        while (await host.request("/healthz")).status != 200:
            await asyncio.sleep(0.2)
        await hear(stream, (await Wire(port).join(host.table, "bom")).version)
        return (await host.look()).version

    with serving(tmp_path, DATABASE_URL=postgres.new_site()) as server:
        assert run(play(server.port)) == 1


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_ctrl_c_ends_the_open_streams_without_a_forced_stop(tmp_path, capfd, workers):
    async def interrupt(server):
        _host, stream = await watched_table(server.port)
        server.process.send_signal(signal.SIGINT)
        async for _version in stream:
            pass

    with serving(tmp_path, "--workers", workers) as server:
        run(interrupt(server))
        server.process.wait(30)

    # uvicorn logs an error when it has to cancel a response.
    assert capfd.readouterr().err == ""


def test_a_viewer_past_the_limit_of_streams_falls_back_to_polling(tmp_path):
    async def overdo(port):
        host, first = await watched_table(port)
        held = [host.versions() for _ in range(STREAMS_FOR_A_VIEWER - 1)]
        await asyncio.gather(*map(anext, held))
        extra = [version async for version in host.versions()]
        await hear(first, (await Wire(port).join(host.table, "bom")).version)
        return extra

    with serving(tmp_path) as server:
        assert run(overdo(server.port)) == [0]


def test_listening_everywhere_admits_the_lan_address_and_invites_with_it(tmp_path):
    async def invite(port, name):
        host = Wire(port)
        page = await host.open_table(mode="live")
        as_friend = await Wire(port).request(host.table, headers={"Host": name})
        return page.find(r'readonly value="([^"]+)/tables/'), as_friend.moves

    with serving(tmp_path, "--host", "0.0.0.0") as server:
        name = f"{next(iter(lan_addresses()), '127.0.0.1')}:{server.port}"
        assert f"http://{name}/" in server.banner
        assert run(invite(server.port, name)) == (f"http://{name}", {"sit"})
