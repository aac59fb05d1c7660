"""The solver's working folder: finished tables with their manifest, and checkpoints."""

import io
import json
import lzma
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from zipfile import ZIP_LZMA, BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from cribopt._support.files import write_whole, writing_whole
from cribopt._support.parallel import run_tasks
from cribopt._support.signals import STOP_SIGNALS
from cribopt._tables import store

T = TypeVar("T")
R = TypeVar("R")

_CHECKPOINT = "checkpoint.npz"


class Workspace:
    def __init__(self, folder: Path, jobs: int | None = None, scheduler: str | None = None) -> None:
        self.folder, self._jobs, self._scheduler = folder, jobs, scheduler
        listing = folder / store.MANIFEST
        self.entries: dict[str, Any] = json.loads(listing.read_text()) if listing.exists() else {}

    def finish(self, stage: str) -> None:
        (self.folder / f"{stage}.done").touch()

    def has_finished(self, stage: str) -> bool:
        return (self.folder / f"{stage}.done").exists()

    def map(self, work: Callable[[T], R], tasks: Sequence[T]) -> Iterator[R]:
        """`work` of each task, in order, from workers that read the tables made so far."""
        job = partial(_working, self.folder, work)
        return run_tasks(job, tasks, total=len(tasks), jobs=self._jobs)

    def map_anywhere(self, work: Callable[[T], R], tasks: Sequence[T]) -> Iterator[R]:
        """As `map`, but on the cluster if there is one. Its workers may not see this folder, so
        the work must bring every table that it needs, but for the show's, which never changes."""
        if self._scheduler is None:
            return self.map(work, tasks)
        job = partial(_working, None, work)
        return run_tasks(job, tasks, total=len(tasks), scheduler=self._scheduler)

    def put(self, name: str, table: NDArray[Any] | dict[str, Any] | str, **measured: float) -> None:
        """Store a table, with what was measured of its quality."""
        entry: dict[str, Any] = {"format": store.FORMAT}
        if isinstance(table, str):
            contents = table.encode()
        elif isinstance(table, dict):
            with ZipFile(buffer := io.BytesIO(), "w", ZIP_LZMA) as archive:
                for key, array in table.items():
                    with archive.open(f"{key}.npy", "w") as file:
                        np.save(file, array)
            contents = buffer.getvalue()
        else:
            np.save(buffer := io.BytesIO(), np.ascontiguousarray(table))
            contents = buffer.getvalue()
            entry |= {"dtype": str(table.dtype), "shape": list(table.shape)}
        if name.endswith(".xz"):
            contents = lzma.compress(contents)
        self.copy(name, contents, entry | {"sha256": store.digest(contents)} | measured)

    def copy(self, name: str, contents: bytes, entry: dict[str, Any]) -> None:
        """Store a table's file as it is, with its entry in the manifest."""
        (self.folder / name).parent.mkdir(exist_ok=True)
        write_whole(self.folder / name, contents)
        self.entries[name] = entry
        self.note(name)

    def note(self, name: str, **measured: float) -> None:
        """Record what was measured of a table."""
        self.entries[name] |= measured
        write_whole(self.folder / store.MANIFEST, json.dumps(self.entries, indent=1) + "\n")
        store.forget()

    def save_progress(self, stage: str, **arrays: Any) -> None:
        with writing_whole(self.folder / f"{stage}-{_CHECKPOINT}") as file:
            np.savez(file, **arrays)

    def progress(self, stage: str) -> dict[str, NDArray[Any]]:
        """The arrays last saved for a stage. Without a sound checkpoint, it starts again."""
        try:
            with np.load(self.folder / f"{stage}-{_CHECKPOINT}") as saved:
                return dict(saved)
        except (OSError, ValueError, EOFError, BadZipFile):
            return {}

    def publish(self, destination: Path) -> None:
        """Put the tables into use. They are copied first, so that only renames remain."""
        names = (*self.entries, store.MANIFEST)
        for name in names:
            (destination / name).parent.mkdir(exist_ok=True)
            write_whole(self.folder / f"{name}.ready", (self.folder / name).read_bytes())
        with _uninterrupted():
            for name in names:
                (self.folder / f"{name}.ready").replace(destination / name)
            # In one step, so that no later run can resume from a folder that is half deleted.
            self.folder.replace(self.folder.with_name(f"published-{os.getpid()}"))
        store.forget()


def one_thread() -> AbstractContextManager[object]:
    """Products this small gain nothing from threads, and their rounding could depend on them."""
    limit: AbstractContextManager[object] = threadpool_limits(1)
    return limit


def _working(folder: Path | None, work: Callable[[T], R], task: T) -> R:
    # Workers are reused, so each task drops the tables that it finds loaded, and leaves none.
    with one_thread(), store.reading_from(folder) if folder else nullcontext():
        return work(task)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    in_main = threading.current_thread() is threading.main_thread()
    stops = STOP_SIGNALS if in_main else []
    handlers = {stop: signal.signal(stop, signal.SIG_IGN) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
