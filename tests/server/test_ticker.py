"""A real server moves things on by itself, and an outage costs no turn."""

import re
import signal

import pytest

from tests.support.processes import casino, serving
from tests.support.wire import Wire, run

AN_HOUR_PASSES = """
from datetime import timedelta
from django.db.models import F
hour = timedelta(hours=1)
GameSession.objects.update(deadline=F("deadline") - hour, changed_at=F("changed_at") - hour)
Heartbeat.objects.update(beat_at=F("beat_at") - hour, resumed_at=F("resumed_at") - hour)
"""


async def owe_a_move(player):
    await player.open_table(game="party", mode="live", turn_seconds=120)
    while "deal" in player.controls.moves:
        await player.move("deal", bet=1000)
    player.close()


async def look(player):
    try:
        return await player.look()
    finally:
        player.close()


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_turn_goes_on_where_it_stopped(tmp_path, stop):
    with serving(tmp_path) as server:
        run(owe_a_move(player := Wire(server.port)))
        server.process.send_signal(stop)
        server.process.wait()
    step = player.controls.field("number"), player.controls.field("step")
    assert casino(tmp_path, "shell", "-c", AN_HOUR_PASSES)[0] == 0

    with serving(tmp_path) as server:
        player.port = server.port
        page = run(look(player))

    assert ((page.field("number"), page.field("step")), "hit" in page.moves) == (step, True)
    assert int(page.find(r'role="timer"><b>(\d+)')) > 60


async def skip_unwatched_bots(host):
    await host.request("/tournaments/new/")
    terms = {"bots": 2, "hands": 3, "max_bet": 1000, "host_plays": "false"}
    path = (await host.request("/tournaments/new/", terms)).headers["location"]
    await host.request(path, {"move": "start"})
    host.table = re.search(r"/tables/[a-z0-9]{16}/", (await host.request(path)).text)[0]
    await host.request(path, {"move": "skip"})
    # A stream only reads, so it is the ticker that deals the three hands.
    async for version in host.versions():
        if version >= 4:
            return await look(host)
    raise AssertionError("The stream ended.")


def test_skipped_hands_are_dealt_without_any_request(tmp_path, site_url):
    with serving(tmp_path, DATABASE_URL=site_url) as server:
        page = run(skip_unwatched_bots(Wire(server.port)))

    assert "All hands played" in page.text
