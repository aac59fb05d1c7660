"""Work on a Dask cluster. The one module that owns Dask."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from pickle import PicklingError
from typing import Any, TypeVar

from cribopt._support.errors import CribbageError, quoted

T = TypeVar("T")
R = TypeVar("R")

_CONNECT_SECONDS = 2
_WATCH_SECONDS = 1
# How long a cluster may be without workers: enough for Dask to restart one that has died.
_RESTART_SECONDS = 10
# Tasks sent ahead for each thread of a cluster: enough to keep it busy while memory stays flat.
_TASKS_AHEAD = 4


def on_cluster(
    work: Callable[[T], R], tasks: Iterable[T], address: str
) -> Generator[R, None, None]:
    # Joblib's Dask backend returns only whole lists, so this keeps its own window of futures.
    with _dask_hushed(), _client(address) as client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise CribbageError(f"The cluster at {quoted(address)} has no workers. Start some.")
        sent: deque[Any] = deque()
        for task in tasks:
            sent.append(_submit(client, work, task))
            if len(sent) > _TASKS_AHEAD * threads:
                yield _result(client, sent.popleft(), address)
        while sent:
            yield _result(client, sent.popleft(), address)


def _submit(client: Any, work: Callable[[T], R], task: T) -> Any:
    import cloudpickle  # type: ignore[import-untyped]  # Dask brings it.

    # As bytes, the scheduler passes the task on unopened, and needs neither cribopt nor a bot.
    try:
        sealed = cloudpickle.dumps((work, task))
    except TypeError as error:
        raise PicklingError from error

    def cribopt_task(sealed: bytes) -> Any:
        import pickle

        work, task = pickle.loads(sealed)
        return work(task)

    return client.submit(cribopt_task, sealed, pure=False)


def _result(client: Any, future: Any, address: str) -> Any:
    """Wait for a task while there is a worker to do it. Dask itself would wait for ever."""
    last_worker, wait = time.monotonic(), _WATCH_SECONDS
    while True:
        with suppress(TimeoutError):
            return future.result(timeout=wait)
        if future.status == "error":
            return future.result()  # The task's own error, which may be a TimeoutError.
        if future.status == "finished":
            wait *= 2  # A large result needs longer to arrive.
        if client.nthreads():
            last_worker = time.monotonic()
        elif time.monotonic() - last_worker > _RESTART_SECONDS:
            raise CribbageError(
                f"The cluster at {quoted(address)} lost all its workers. "
                "Check their logs, start some, and try again."
            )


@contextmanager
def _dask_hushed() -> Iterator[None]:
    """Dask logs tracebacks when it loses its scheduler, which `_client` reports in one line."""
    import logging

    log = logging.getLogger("distributed.client")
    before, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = before


@contextmanager
def _client(address: str) -> Iterator[Any]:
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError
    except ImportError as error:
        absent = isinstance(error, ModuleNotFoundError) and error.name == "distributed"
        fault = "--scheduler needs Dask" if absent else f"Dask fails to load: {error}"
        raise CribbageError(
            f'{fault}. In the cribopt folder, run: pip install ".[cluster]"'
        ) from error
    unreachable = CribbageError(
        f"No Dask scheduler answers at {quoted(address)}. "
        "Check the address, such as tcp://127.0.0.1:8786, or leave out --scheduler."
    )
    if not _is_address(address):
        raise unreachable
    try:
        client = Client(
            address, timeout=_CONNECT_SECONDS, name=f"cribopt-{os.getpid()}", set_as_default=False
        )
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise unreachable from error
    try:
        yield client
    except ModuleNotFoundError as error:
        raise CribbageError(
            f"The workers at {quoted(address)} cannot import {quoted(error.name)}. "
            "Install it on each of them."
        ) from error
    except Exception as error:
        # What a client raises once it has lost its scheduler differs between releases of Dask.
        lost = client.status != "running"
        if not (lost or isinstance(error, KilledWorker | CancelledError | CommClosedError)):
            raise
        raise CribbageError(
            f"The cluster at {quoted(address)} stopped working. Check its logs, and try again."
        ) from error
    finally:
        client.close()


def _is_address(address: str) -> bool:
    # A client that is given a malformed address hangs, and then prints a traceback as it goes.
    from distributed.comm import get_address_host_port

    try:
        if address.startswith("inproc://"):
            return True
        host, port = get_address_host_port(address)
    except (ValueError, TypeError, AttributeError):
        return False
    return bool(host) and 0 < port < 2**16
