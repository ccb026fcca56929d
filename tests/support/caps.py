"""Has the kernel hold a running process to a little more memory and processor time than it has used."""

import math
import os
import re
from pathlib import Path

import pytest


def limit(pid, name, soft):
    """Set a soft limit, such as `RLIMIT_CPU`, and return the one before."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Needs Linux.")
    usual, hard = resource.prlimit(pid, getattr(resource, name))
    resource.prlimit(pid, getattr(resource, name), (soft, hard))
    return usual


def cap(pid, *, megabytes, cpu_seconds):
    """Past the first its allocations fail, and past the second it is killed."""
    limit(pid, "RLIMIT_CORE", 0)
    data_kb = int(re.search(r"VmData:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
    ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]))
    limit(pid, "RLIMIT_DATA", (data_kb + megabytes * 1024) * 1024)
    limit(pid, "RLIMIT_CPU", math.ceil(ticks / os.sysconf("SC_CLK_TCK")) + cpu_seconds)
