"""The one module that owns joblib, Dask and progress bars."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from cribopt._support.errors import CribbageError, check_range, quoted

T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 256
_CONNECT_SECONDS = 3


def run_tasks(
    work: Callable[[T], R],
    tasks: Iterable[T],
    *,
    total: int,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: str | None = None,
) -> Iterator[R]:
    """Yield `work(task)` for each of `total` tasks, in order, whoever computed it.

    `jobs` defaults to every core. `progress` labels a bar, drawn only on a terminal.
    """
    if jobs is not None:
        check_range("jobs", jobs, 1, MOST_JOBS)
    if scheduler is not None:
        results = _on_cluster(work, tasks, scheduler)
    elif jobs == 1 or total <= 1:
        results = (work(task) for task in tasks)
    else:
        results = _on_cores(work, tasks, jobs)
    return with_progress(results, total, progress)


def with_progress(steps: Iterable[R], total: int, label: str | None) -> Iterator[R]:
    """Pass steps through, under a labelled bar if standard error is a terminal."""
    if label is None or not sys.stderr.isatty():
        return iter(steps)
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    return iter(tqdm(steps, total=total, desc=label, leave=False, bar_format=layout))


def _on_cores(work: Callable[[T], R], tasks: Iterable[T], jobs: int | None) -> Iterator[R]:
    import warnings

    from joblib import Parallel, delayed

    # Stopping early, on an error or Ctrl-C, is no news to whoever stopped.
    warnings.filterwarnings("ignore", message=r"\d+ tasks ", module="joblib")
    pool = Parallel(
        n_jobs=jobs or -1, return_as="generator", batch_size=1, initializer=_ignore_interrupts
    )
    yield from pool(delayed(work)(task) for task in tasks)


def _ignore_interrupts() -> None:
    # Ctrl-C reaches the whole process group. The parent ends the workers, without tracebacks.
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _on_cluster(work: Callable[[T], R], tasks: Iterable[T], address: str) -> Iterator[R]:
    from itertools import islice

    from joblib import Parallel, delayed, parallel_config

    waiting = iter(tasks)
    with _client(address) as client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise CribbageError(f"The cluster at {quoted(address)} has no workers. Start some.")
        # Joblib's Dask backend returns whole lists, so waves keep memory flat and a bar moving.
        while wave := list(islice(waiting, 8 * threads)):
            with parallel_config(backend="dask"):
                done = Parallel(n_jobs=-1, batch_size=1)(delayed(work)(task) for task in wave)
            yield from done


@contextmanager
def _client(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError as error:
        raise CribbageError(
            '--scheduler needs Dask. In the cribopt folder, run: pip install ".[cluster]"'
        ) from error
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, name=f"cribopt-{os.getpid()}")
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise CribbageError(
            f"No Dask scheduler answers at {quoted(address)}. "
            "Check the address, such as tcp://127.0.0.1:8786, or leave out --scheduler."
        ) from error
    with client:
        yield client
