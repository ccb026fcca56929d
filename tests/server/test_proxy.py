"""The nginx configuration in the manual, run as it is written."""

import re
import shutil
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support.nginx import running_nginx
from tests.support.processes import serving
from tests.support.programs import free_port, skip_unless_ci

MANUAL = Path(__file__).parents[2] / "docs/operating/deployment.md"


@contextmanager
def nginx(folder, upstream_port):
    port = free_port()
    if not shutil.which("openssl"):
        skip_unless_ci("Needs openssl.")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=casino -keyout casino.key -out casino.pem"
    subprocess.run(
        [*certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    block = (
        block.replace(" 443 ", f" 127.0.0.1:{port} ")
        .replace(":8000", f":{upstream_port}")
        .replace("/etc/ssl", str(folder))
    )
    with running_nginx(folder, block):
        yield f"https://127.0.0.1:{port}"


def test_forms_cookies_and_streams_work_behind_tls(tmp_path):
    with serving(tmp_path / "data", CASINO_HTTPS="true") as server, nginx(tmp_path, server.port) as site:
        trust = ssl.create_default_context(cafile=tmp_path / "casino.pem")
        with httpx.Client(base_url=site, verify=trust, trust_env=False, timeout=30) as web:
            lobby = web.get("/")
            web.headers.update({"Origin": site, "X-CSRFToken": web.cookies["csrftoken"]})
            table = web.post("/tables/new/", data={"mode": "live"}).headers["Location"]

            with web.stream("GET", f"{table}events/") as stream:
                events = (line for line in stream.iter_lines() if line.startswith("data"))
                assert next(events) == "data: 0"
                web.post(table, data={"move": "deal", "number": 1, "bet": "1000"})
                assert "data: 1" in events

            assert "max-age" in lobby.headers["Strict-Transport-Security"]
            assert all(cookie.secure for cookie in web.cookies.jar)
            assert f'value="{site}{table}"' in web.get(table).text
