"""Programs that some tests need besides Python."""

import os
import socket

import pytest


def skip_unless_ci(why):
    if os.environ.get("CI"):
        pytest.fail(why)
    pytest.skip(why)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
