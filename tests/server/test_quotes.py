"""Docker's env files keep the quotes that a shell would remove."""

import runpy

import pytest

from casino import environment, hosts, settings
from casino.environment import SetupError
from tests.releases.test_interface import SETTINGS


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def read_every_setting():
    runpy.run_path(settings.__file__)
    hosts.trusted_proxies()


@pytest.mark.parametrize("quoted", ['"hunter2"', "'hunter2'", "“hunter2”", " ‘hunter2’ ", '""'])
@pytest.mark.parametrize("name", sorted(SETTINGS))
def test_a_quoted_setting_is_refused_in_one_line_without_its_value(tmp_path, monkeypatch, name, quoted):
    monkeypatch.setenv(name, quoted)

    with pytest.raises(SetupError, match=rf"\A{name} has quotes.*\Z") as refusal:
        read_every_setting()

    assert "hunter2" not in str(refusal.value)
    assert not any(path.is_dir() for path in tmp_path.iterdir())


@pytest.mark.parametrize("value", ['"/srv/casino" # ours', '/srv/casino"'])
def test_a_folder_with_one_quoted_end_is_refused(monkeypatch, value):
    monkeypatch.setenv("CASINO_DATA_DIR", value)

    with pytest.raises(SetupError, match="quotes"):
        environment.data_dir()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CASINO_EMAIL_FROM", '"Casino Night" <casino@example.com>'),
        ("CASINO_SECRET_KEY", "'starts with one"),
        ("CASINO_DATA_DIR", "/srv/ara's casino"),
    ],
)
def test_a_quote_that_belongs_to_the_value_stays(monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    assert environment.text(name) == value


@pytest.mark.parametrize(
    "url", ["", "https://a.example.com/", "HTTP://10.0.0.2:8000", "http://[fd00::1]:80", "https://카지노.kr"]
)
def test_a_public_url_is_a_scheme_a_host_and_any_port(monkeypatch, url):
    monkeypatch.setenv("CASINO_PUBLIC_URL", url)

    assert hosts.public_url() == url.rstrip("/")


@pytest.mark.parametrize(
    "url",
    [
        *("a.test", "a.test:8000", "ftp://a.test", "https://", "https://*.a.test", "https://a .test"),
        *(f"https://a.test{rest}" for rest in ("/casino", "?a", "#a", ":0", ":70000", ":port", ",b.test")),
        "https://ara@a.test",
    ],
)
def test_any_other_public_url_is_refused(monkeypatch, url):
    monkeypatch.setenv("CASINO_PUBLIC_URL", url)

    with pytest.raises(SetupError, match="CASINO_PUBLIC_URL"):
        hosts.public_url()
