"""Runs several server processes, and replaces one that is killed. They end with their terminal and parent."""

import logging
import multiprocessing
import signal
import socket
import sys
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from time import sleep

from uvicorn import Config, Server

from casino.signals import STOPS, StoppedError, treat_hangup_as_sigterm, unwinding_when_stopped

_RESTART_AFTER_SECONDS = 0.5

logger = logging.getLogger(__name__)


def run_server(config: Config, listener: socket.socket) -> None:
    treat_hangup_as_sigterm()
    Server(config).run(sockets=[listener])


def run_workers(config: Config, listener: socket.socket) -> None:
    config.callback_notify, config.timeout_notify = _stop_if_orphaned, 1
    workers: list[BaseProcess] = []
    try:
        with suppress(KeyboardInterrupt, StoppedError), unwinding_when_stopped():
            _keep_running(workers, config, listener)
            sys.exit(1)
    finally:
        for number in (signal.SIGINT, *STOPS):
            signal.signal(number, signal.SIG_IGN)
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _keep_running(workers: list[BaseProcess], config: Config, listener: socket.socket) -> None:
    """Until one fails by itself, as its replacement would. One that a signal ended has a negative status."""
    while not any((worker.exitcode or 0) > 0 for worker in workers):
        for ended in [worker for worker in workers if not worker.is_alive()]:
            logger.warning("Worker %s %s. Another takes its place.", ended.pid, _how_it_ended(ended))
            workers.remove(ended)
        while len(workers) < config.workers:
            worker = multiprocessing.get_context("spawn").Process(target=_work, args=(config, listener))
            worker.start()
            workers.append(worker)
        wait([worker.sentinel for worker in workers])
        sleep(_RESTART_AFTER_SECONDS)


def _how_it_ended(worker: BaseProcess) -> str:
    status = worker.exitcode or 0
    return f"was ended by signal {-status} ({signal.strsignal(-status)})" if status < 0 else "has stopped"


def _work(config: Config, listener: socket.socket) -> None:
    with suppress(KeyboardInterrupt):
        run_server(config, listener)


async def _stop_if_orphaned() -> None:
    """A parent that is killed cannot stop its workers, and they would keep its port."""
    parent = multiprocessing.parent_process()
    if parent and not parent.is_alive():
        signal.raise_signal(signal.SIGTERM)
