"""A throwaway PgBouncer in transaction mode, in front of a throwaway PostgreSQL."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import free_port, skip_unless_ci

# In turn, so that whatever relies on keeping its backend fails at once.
_SETTINGS = """
[databases]
* = host=127.0.0.1 port={postgres} user=casino
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
min_pool_size = 3
server_round_robin = 1
"""


@contextmanager
def behind_pgbouncer(postgres, url):
    """The URL of the same database."""
    if not (program := shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")):
        skip_unless_ci("Needs PgBouncer.")
    settings, port = Path(postgres.home, "pgbouncer.ini"), free_port()
    settings.write_text(_SETTINGS.format(postgres=postgres.port, port=port))
    with subprocess.Popen([program, "--quiet", settings], user=postgres.owner) as process:
        try:
            while not _is_listening(port):
                assert process.poll() is None
                time.sleep(0.05)
            yield url.replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
