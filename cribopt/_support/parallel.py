"""Work shared among cores or a cluster. The one module that owns joblib and progress bars."""

import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pickle import PicklingError
from typing import TypeVar

from cribopt._support.cluster import on_cluster
from cribopt._support.errors import CribbageError, check_range
from cribopt._support.signals import STOP_SIGNALS

T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 256
# Loky takes a worker that grows by 300 MB after its first task to be leaking, and replaces it with
# a warning. The solver's grow by about that much just once, when a task loads a large table.
_LEAK_BYTES = 2 * 10**9
_WATCH_SECONDS = 0.5
# More than this would mostly wait for Python's lock.
_USUAL_THREADS = 4


def check_jobs(jobs: int | None) -> None:
    if jobs is not None:
        check_range("jobs", jobs, 1, MOST_JOBS)


def run_tasks(
    work: Callable[[T], R],
    tasks: Iterable[T],
    *,
    total: int,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: str | None = None,
    threads: bool = False,
) -> Generator[R, None, None]:
    """Yield `work(task)` for each of `total` tasks, in order, whoever computed it.

    `jobs` defaults to every core. `progress` labels a bar, drawn only on a terminal. To stop
    early, close the generator. `threads` is for short tasks that spend their time in numpy: they
    start at once, and share their tables.
    """
    check_jobs(jobs)
    if scheduler is not None:
        results = on_cluster(work, tasks, scheduler)
    elif threads:
        results = _on_threads(work, tasks, jobs or min(os.cpu_count() or 1, _USUAL_THREADS))
    # Loky cannot start workers from a program with no standard streams, as under pythonw.
    elif jobs == 1 or total <= 1 or None in (sys.stdout, sys.stderr):
        results = (work(task) for task in tasks)
    else:
        results = _on_cores(work, tasks, jobs, total)
    return _closed_after(results, total, progress)


def _closed_after(
    results: Generator[R, None, None], total: int, label: str | None
) -> Generator[R, None, None]:
    try:
        with closing(results):
            yield from with_progress(results, total, label)
    except PicklingError as error:
        raise CribbageError(
            "The work cannot be copied to other processes. Run it in this one, with jobs=1."
        ) from error


def with_progress(steps: Iterable[R], total: int, label: str | None) -> Iterator[R]:
    """Pass steps through, under a labelled bar if standard error is a terminal."""
    if label is None or sys.stderr is None or not sys.stderr.isatty():
        return iter(steps)
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    return iter(tqdm(steps, total=total, desc=label, leave=False, bar_format=layout))


def _on_threads(work: Callable[[T], R], tasks: Iterable[T], jobs: int) -> Generator[R, None, None]:
    """Few tasks run ahead of the reader, so results never pile up, as they would under joblib."""
    from concurrent.futures import Future, ThreadPoolExecutor

    from threadpoolctl import threadpool_limits

    sent: deque[Future[R]] = deque()
    with threadpool_limits(1), ThreadPoolExecutor(jobs) as pool:
        for task in tasks:
            sent.append(pool.submit(work, task))
            if len(sent) > 2 * jobs:
                yield sent.popleft().result()
        while sent:
            yield sent.popleft().result()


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
        initargs=(os.getpid(),),
    )
    try:
        with _signals_held():
            results = pool(delayed(work)(task) for task in tasks)
        yield from results
    except BrokenExecutor as error:
        raise CribbageError(
            "A worker process stopped, perhaps for want of memory. Try again with --jobs 1."
        ) from error


@contextmanager
def _signals_held() -> Iterator[None]:
    """Put off stop signals. Processes started meanwhile inherit that, and so load quietly."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    from joblib.externals.loky.backend import resource_tracker as loky_tracker

    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        # The trackers must outlive a SIGHUP. Starting one lets the other signals through again.
        resource_tracker.ensure_running()
        loky_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker(parent: int) -> None:
    from threading import Thread

    from joblib.externals.loky import process_executor

    # Ctrl-C reaches the whole process group. The parent ends the workers, without tracebacks.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    Thread(target=_exit_with, args=(parent,), daemon=True).start()
    # Standard output is for the result, which is the parent's to print.
    sys.stdout = sys.stderr
    process_executor._MAX_MEMORY_LEAK_SIZE = _LEAK_BYTES  # Loky has no setting for it.


def _exit_with(parent: int) -> None:
    """End this worker when its parent has gone, since one that is killed cannot do so."""
    with suppress(OSError):  # There is no such process.
        if sys.platform == "win32":
            import _winapi

            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
            _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
        else:
            # An orphan is adopted, perhaps even before it has looked, and a dead parent answers
            # signals until it is reaped. Unlike an adopter, a launcher in between is in our group.
            first = os.getppid()
            is_adopted = first != parent and os.getpgid(first) != os.getpgrp()
            while not is_adopted and os.getppid() == first:
                os.kill(parent, 0)  # Signal 0 only asks.
                time.sleep(_WATCH_SECONDS)
    os._exit(1)
