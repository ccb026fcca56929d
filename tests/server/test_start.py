import re
import socket
import stat
import sys

import httpx
import pytest

from tests.support.processes import casino, plain_get, serving

AS_ON_EXFAT = """
import sys

def refuse(event, _arguments):
    if event in ("os.link", "os.symlink", "os.chmod"):
        raise PermissionError(1, "Operation not permitted")

sys.addaudithook(refuse)
from casino.cli import main
main()
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site") / "new" / "data"


@pytest.fixture(scope="module")
def server(folder):
    with serving(folder, from_scratch=True, cold=True) as running:
        yield running


@pytest.fixture
def web(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30, verify=False) as client:
        yield client


def test_a_first_start_makes_the_folder_and_a_private_key_and_says_what_next(server, folder):
    for name in ("secret_key", "casino.sqlite3"):
        assert stat.S_IMODE((folder / name).stat().st_mode) == 0o600
    assert "casino createsuperuser" in server.banner


@pytest.mark.slow
def test_a_first_start_needs_no_links_or_modes_which_exfat_lacks(tmp_path):
    with serving(
        tmp_path, from_scratch=True, command=[sys.executable, "-c", AS_ON_EXFAT], cold=True
    ) as server:
        assert plain_get(server.url).status_code == 200


def test_debug_is_off_and_styles_are_compressed_and_cached(web):
    styles = web.get(re.search(r'href="(/static/css/base\.\w+\.css)"', web.get("/").text)[1])

    assert "Nothing here" in web.get("/nowhere/").text
    assert styles.headers["Content-Encoding"] == "gzip"
    assert "immutable" in styles.headers["Cache-Control"]
    assert "ETag" not in styles.headers
    assert "ETag" in web.get("/static/css/site.css").headers


def test_a_chunked_body_is_read_and_one_that_is_too_large_is_refused(web):
    token = web.get("/").cookies["csrftoken"]
    form = {"Content-Type": "application/x-www-form-urlencoded"}

    chunked = web.post(
        "/", content=iter([b"game=duel&", f"csrfmiddlewaretoken={token}".encode()]), headers=form
    )
    large = web.post("/", content=b"game=" + b"x" * 70_000, headers=form)

    assert chunked.headers["Location"].startswith("/tables/")
    assert (large.status_code, "too large" in large.text) == (413, True)


def test_slow_uploads_do_not_hold_up_other_players(server, web):
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(30)]
    for upload in stalled:
        upload.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\ngame=")

    assert web.get("/healthz").status_code == 200
    for upload in stalled:
        upload.close()


def assert_one_line(result, advice):
    status, _, errors = result
    assert status == 1
    assert advice in errors
    assert len(errors.splitlines()) == 1


def test_a_port_in_use_gives_one_line(server, tmp_path):
    assert_one_line(casino(tmp_path, "--port", server.port), "choose another with --port")


def test_an_unwritable_data_folder_gives_one_line(tmp_path):
    (tmp_path / "file").touch()

    assert_one_line(casino(tmp_path / "file" / "data", "--port", 0), "Set CASINO_DATA_DIR")


@pytest.mark.parametrize(
    "url",
    [
        "nonsense",
        "mysql://localhost/x",
        "postgres://localhost:port/x",
        "sqlite://",
        "sqlite:///{}/no/such.db",
    ],
)
def test_a_bad_database_url_gives_one_line(tmp_path, url):
    assert_one_line(casino(tmp_path, "--port", 0, DATABASE_URL=url.format(tmp_path)), "DATABASE_URL")


def test_a_database_that_does_not_answer_gives_one_line_without_the_password(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"postgres://casino:hunter2@127.0.0.1:{unused.getsockname()[1]}/casino"
        result = casino(tmp_path, "--port", 0, DATABASE_URL=url)

    assert_one_line(result, "DATABASE_URL")
    assert "hunter2" not in result[2]


@pytest.mark.parametrize("flags", [["--port", "x"], ["--port", "70000"], ["--workers", "0"], ["--prot", "1"]])
def test_a_bad_flag_gives_one_line(tmp_path, flags):
    assert_one_line(casino(tmp_path, *flags), flags[0])


@pytest.mark.slow
def test_an_admin_can_be_made_on_a_new_data_folder(tmp_path):
    command = ["createsuperuser", "--no-input", "--username", "boss", "--email", ""]

    status, output, _ = casino(tmp_path / "new", *command, DJANGO_SUPERUSER_PASSWORD="a long phrase")

    assert (status, output.strip()) == (0, "Superuser created successfully.")


def test_an_unknown_command_gives_one_line(tmp_path):
    assert_one_line(casino(tmp_path, "replya"), "Did you mean replay?")
