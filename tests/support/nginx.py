"""A throwaway nginx on loopback."""

import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import free_port, skip_unless_ci

_ROUND_ROBIN = """
upstream casino { %s }
server {
    listen 127.0.0.1:%d;
    location / {
        proxy_pass http://casino;
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_next_upstream %s;
    }
}"""


@contextmanager
def running_nginx(folder, block, *, log="stderr"):
    if not (program := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        skip_unless_ci("Needs nginx.")
    scratch = "".join(
        f"{kind}_temp_path tmp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    frame = "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; %s %s }"
    (folder / "nginx.conf").write_text(frame % (scratch, block))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", log]) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


@contextmanager
def balancing(ports, *, retries):
    """The port of a round-robin balancer. Without `retries`, a dead server's requests get a 502."""
    servers, port = "".join(f"server 127.0.0.1:{each} max_fails=0;" for each in ports), free_port()
    block = _ROUND_ROBIN % (servers, port, "error non_idempotent" if retries else "off")
    with (
        tempfile.TemporaryDirectory() as folder,
        running_nginx(Path(folder), block, log="error.log"),
    ):
        yield port
