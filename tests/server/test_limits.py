"""Input far past a limit, sent to real processes whose memory and processor time are capped."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from itertools import repeat

import httpx
import pytest

from tests.support.caps import cap
from tests.support.processes import COMMAND, environment, serving
from tests.support.wire import Wire, run

CAPS = {"megabytes": 100, "cpu_seconds": 10}
FLOOD_MEGABYTES = 200
# In the order that is slowest to normalise, and just within a request's body.
ACCENTS = "a" + "\u0301" * 16_000 + "\u0316" * 16_000
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
IMPATIENT = (
    "import casino.server.connections as c; c.ARRIVAL_SECONDS = c.STALL_SECONDS = 1;"
    "from casino.cli import main; main()"
)


def flood(sign=b"x"):
    return repeat(sign * 1_000_000, FLOOD_MEGABYTES)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def web(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=120, verify=False) as web:
        web.get("/strategy/")  # It waits for the solving that a server starts with.
        web.headers["X-CSRFToken"] = web.get("/").cookies["csrftoken"]
        cap(server.process.pid, **CAPS)
        yield web
        assert web.get("/healthz").status_code == 200


def answer_to(port, *parts):
    with socket.create_connection(("127.0.0.1", port), timeout=25) as connection:
        for part in parts:
            connection.sendall(part)
        return connection.makefile("rb").read().decode()


@pytest.mark.parametrize("length", [{}, {"Content-Length": f"{FLOOD_MEGABYTES}000000"}])
def test_a_huge_body_is_refused_in_the_players_language(web, length):
    answer = web.post("/", content=flood(), headers={**FORM, **length, "Accept-Language": "ko"})

    assert (answer.status_code, "보낸 내용이 너무 큽니다" in answer.text) == (413, True)


@pytest.mark.parametrize("start", [b"GET /odds/?hand=", b"GET / HTTP/1.1\r\nCookie: "])
def test_a_huge_address_or_header_is_refused_in_both_languages(server, web, start):
    answer = answer_to(server.port, start, *flood())

    assert answer.startswith("HTTP/1.1 431 ")
    assert ("are over 32 kB" in answer, "32kB를 넘습니다" in answer) == (True, True)


def test_huge_trailers_end_the_connection(server, web):
    start = b"POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nTrailer: "

    with pytest.raises(ConnectionError):
        answer_to(server.port, start, *flood())


def test_requests_just_within_the_limits_do_not_add_up_on_one_connection(web):
    body, headers = b"game=duel&rest=".ljust(64 * 1024, b"x"), {**FORM, "X-Padding": "x" * 31 * 1024}

    assert [web.post("/", content=body, headers=headers).status_code for _ in range(3)] == [302] * 3


@pytest.mark.slow_after_first
@pytest.mark.parametrize(
    ("path", "fields", "message", "times"),
    [
        ("/accounts/", "name", "is too long", 10),
        ("/accounts/signup/", "username", "is too long", 10),
        ("/accounts/login/", "password=x&username", "do not match", 3),  # Each hashes a password.
        ("/tables/new/", "mode=local&names", "is too long", 10),
    ],
)
def test_a_name_made_of_accents_does_not_stall_the_server(web, path, fields, message, times):
    for _ in range(times):
        assert message in web.post(path, content=f"{fields}={ACCENTS}", headers=FORM).text


def test_a_request_that_never_arrives_whole_is_dropped_and_a_stream_is_not(tmp_path, capfd):
    unfinished = [
        b"",
        b"GET / HTTP/1.1\r\nHost: local",
        b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\ngame",
        b"GET /tables/a/events/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n",
    ]

    async def play(port):
        host = Wire(port)
        await host.open_table(mode="live")
        stream = host.versions()
        assert await anext(stream) == 0
        answers = await asyncio.gather(*(asyncio.to_thread(answer_to, port, each) for each in unfinished))
        assert answers == [""] * len(unfinished)
        await host.move("deal", bet="1000")
        return await anext(version async for version in stream if version > 0)

    with serving(tmp_path, command=[sys.executable, "-c", IMPATIENT]) as server:
        assert run(play(server.port)) == 1

    assert capfd.readouterr().err == ""


def is_reset(connection, request):
    """Only a write tells, since reading would be progress."""
    time.sleep(0.25)
    try:
        connection.sendall(request)
    except ConnectionError:
        return True
    return False


def test_a_reader_who_takes_nothing_is_dropped(tmp_path):
    large = b"GET /static/admin/js/vendor/jquery/jquery.js HTTP/1.1\r\nHost: localhost\r\n\r\n"

    with (
        serving(tmp_path, command=[sys.executable, "-c", IMPATIENT]) as server,
        socket.create_connection(("127.0.0.1", server.port)) as connection,
    ):
        connection.sendall(large * 200)

        assert any(is_reset(connection, large) for _ in range(100))


@pytest.mark.slow
def test_a_class_of_50_behind_one_address_all_get_a_stream(tmp_path):
    async def lesson(port):
        teacher = Wire(port)
        await teacher.open_table(mode="live")
        pupil = Wire(port)  # It keeps no cookie from a stream, so all count by their address.
        pupil.table = teacher.table
        streams = [pupil.versions() for _ in range(50)]
        await asyncio.gather(*map(anext, streams))
        await teacher.move("deal", bet="1000")
        return [await anext(version async for version in stream if version > 0) for stream in streams]

    with serving(tmp_path) as server:
        assert run(lesson(server.port)) == [1] * 50


@pytest.mark.slow
def test_huge_and_deep_scripts_are_refused_and_the_next_is_played(tmp_path):
    good = {"game": "duel", "seats": [{"name": "ara"}], "cards": "KD 9H 7S 9C 2D", "moves": ["stand"]}
    accented = [{**good, "cards": ACCENTS}, {**good, "seats": [{"name": ACCENTS}]}] * 5
    lines = ["", "[" * 30_000 + "]" * 30_000, *(json.dumps(each, ensure_ascii=False) for each in accented)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}

    with subprocess.Popen([*COMMAND, "replay", "-"], env=environment(tmp_path), **pipes) as process:
        process.stdin.write(next(flood()))  # More than a pipe holds, so the command is now reading.
        cap(process.pid, **CAPS)
        process.stdin.writelines(flood())
        output, _ = process.communicate("\n".join([*lines, json.dumps(good)]).encode())

    huge, deep, *others, last = map(json.loads, output.splitlines())
    assert all("65536 characters or nested more than 8" in each["error"] for each in (huge, deep))
    assert [set(each) for each in others] == [{"error"}] * len(accented)
    assert (last["seats"][0]["hands"][0]["outcome"], process.returncode) == ("win", 1)
