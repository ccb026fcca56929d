"""Times a second start, until it has served the lobby, beside `manage.py check`.

python -m tests.benchmarks.start
"""

import http.client
import subprocess
import sys
import time
from statistics import median

from tests.benchmarks.harness import ENGINES, empty_site
from tests.support.processes import COMMAND, environment

RUNS = 7


def check(env):
    started = time.perf_counter()
    subprocess.run([sys.executable, "manage.py", "check"], env=env, check=True, capture_output=True)
    return time.perf_counter() - started


def start(env):
    started = time.perf_counter()
    with subprocess.Popen([*COMMAND, "--port", "0"], env=env, stdout=subprocess.PIPE, text=True) as server:
        # The socket is open by the time its address is printed, so this request waits for the server.
        connection = http.client.HTTPConnection(server.stdout.readline().split("/")[2])
        connection.request("GET", "/")
        status, seconds = connection.getresponse().status, time.perf_counter() - started
        server.kill()
    assert status == 200
    return seconds


if __name__ == "__main__":
    for engine in ENGINES:
        with empty_site(engine) as (folder, url):
            env = environment(folder, DATABASE_URL=url)
            first = start(env)
            checks, starts = map(median, zip(*((check(env), start(env)) for _ in range(RUNS)), strict=True))
            print(f"{engine}: {starts:.2f} s against {checks:.2f} s, {starts / checks:.2f} times")
            print(f"{engine}: the first start took {first:.1f} s")
