"""The one module that owns joblib, Dask and progress bars."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from pickle import PicklingError
from typing import Any, TypeVar

from cribopt._support.errors import CribbageError, check_range, quoted

T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 256
_CONNECT_SECONDS = 2
# Tasks sent ahead for each thread of a cluster: enough to keep it busy while memory stays flat.
_TASKS_AHEAD = 4
_CANNOT_SEND = "The work cannot be copied to other processes. Run it in this one, with jobs=1."


def run_tasks(
    work: Callable[[T], R],
    tasks: Iterable[T],
    *,
    total: int,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: str | None = None,
) -> Generator[R, None, None]:
    """Yield `work(task)` for each of `total` tasks, in order, whoever computed it.

    `jobs` defaults to every core. `progress` labels a bar, drawn only on a terminal. To stop
    early, close the generator.
    """
    if jobs is not None:
        check_range("jobs", jobs, 1, MOST_JOBS)
    if scheduler is not None:
        results = _on_cluster(work, tasks, scheduler)
    elif jobs == 1 or total <= 1:
        results = (work(task) for task in tasks)
    else:
        results = _on_cores(work, tasks, jobs, total)
    return _closed_after(results, total, progress)


def _closed_after(
    results: Generator[R, None, None], total: int, label: str | None
) -> Generator[R, None, None]:
    with closing(results):
        yield from with_progress(results, total, label)


def with_progress(steps: Iterable[R], total: int, label: str | None) -> Iterator[R]:
    """Pass steps through, under a labelled bar if standard error is a terminal."""
    if label is None or not sys.stderr.isatty():
        return iter(steps)
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    return iter(tqdm(steps, total=total, desc=label, leave=False, bar_format=layout))


def _on_cores(
    work: Callable[[T], R], tasks: Iterable[T], jobs: int | None, total: int
) -> Generator[R, None, None]:
    import warnings
    from concurrent.futures import BrokenExecutor

    from joblib import Parallel, cpu_count, delayed

    # Stopping early, on an error or Ctrl-C, is no news to whoever stopped.
    warnings.filterwarnings("ignore", message=r"\d+ tasks ", module="joblib")
    pool = Parallel(
        n_jobs=min(jobs or cpu_count(), total),
        return_as="generator",
        batch_size=1,
        initializer=_prepare_worker,
    )
    try:
        with _interrupts_held():
            results = pool(delayed(work)(task) for task in tasks)
        yield from results
    except PicklingError as error:
        raise CribbageError(_CANNOT_SEND) from error
    except BrokenExecutor as error:
        raise CribbageError(
            "A worker process stopped, perhaps for want of memory. Try again with --jobs 1."
        ) from error


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C. Workers started meanwhile inherit that, and so stay quiet as they load."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    from joblib.externals.loky.backend import resource_tracker as loky_tracker

    # Each tracker lets the signal through again as it starts, so they go first.
    resource_tracker.ensure_running()
    loky_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    # Ctrl-C reaches the whole process group. The parent ends the workers, without tracebacks.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Standard output is for the result, which is the parent's to print.
    sys.stdout = sys.stderr


def _on_cluster(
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
                yield sent.popleft().result()
        while sent:
            yield sent.popleft().result()


def _submit(client: Any, work: Callable[[T], R], task: T) -> Any:
    import cloudpickle  # type: ignore[import-untyped]  # Dask brings it.

    # As bytes, the scheduler passes the task on unopened, and needs neither cribopt nor a bot.
    try:
        sealed = cloudpickle.dumps((work, task))
    except (PicklingError, TypeError) as error:
        raise CribbageError(_CANNOT_SEND) from error

    def cribopt_task(sealed: bytes) -> Any:
        import pickle

        work, task = pickle.loads(sealed)
        return work(task)

    return client.submit(cribopt_task, sealed, pure=False)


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
        from distributed.client import ClosedClientError
        from distributed.comm import CommClosedError
    except ImportError as error:
        raise CribbageError(
            '--scheduler needs Dask. In the cribopt folder, run: pip install ".[cluster]"'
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
    except (KilledWorker, CancelledError, ClosedClientError, CommClosedError) as error:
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
