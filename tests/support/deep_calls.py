"""A plugin: avoids a fault of CPython's (gh-142183), which costs a test of pages a fifth of its time.

Frames lie in chunks of 16 kB, and every call across a chunk's end maps a new chunk and unmaps it again.
Under pytest, Django's inner loops are that deep. One huge frame gets a chunk with room for all that it calls.
"""

import threading

import pytest


def with_room(function, *arguments):
    return function(*arguments)


# A chunk's size is a power of two, so a frame of just over 512 kB leaves nearly as much again.
with_room.__code__ = with_room.__code__.replace(co_stacksize=2**16)


def pytest_configure():
    run = threading.Thread.run
    threading.Thread.run = lambda thread: with_room(run, thread)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    return with_room(item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol, item, nextitem)
