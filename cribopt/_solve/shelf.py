"""The solver's working folder: finished tables with their manifest, and checkpoints."""

import io
import json
import lzma
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._support.files import write_whole
from cribopt._tables import store

_CHECKPOINT = "checkpoint.npz"


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        listing = folder / store.MANIFEST
        self.entries: dict[str, Any] = json.loads(listing.read_text()) if listing.exists() else {}

    def finish(self, stage: str) -> None:
        (self.folder / f"{stage}.done").touch()

    def has_finished(self, stage: str) -> bool:
        return (self.folder / f"{stage}.done").exists()

    def put(self, name: str, table: NDArray[Any] | str, **measured: float) -> None:
        """Store a table, with what was measured of its quality."""
        entry: dict[str, Any] = {"format": store.FORMAT}
        if isinstance(table, str):
            contents = table.encode()
        else:
            np.save(buffer := io.BytesIO(), np.ascontiguousarray(table))
            contents = buffer.getvalue()
            entry |= {"dtype": str(table.dtype), "shape": list(table.shape)}
        if name.endswith(".xz"):
            contents = lzma.compress(contents)
        write_whole(self.folder / name, contents)
        self.entries[name] = entry | {"sha256": store.digest(contents)}
        self.note(name, **measured)

    def note(self, name: str, **measured: float) -> None:
        """Record what was measured of a table."""
        self.entries[name] |= measured
        write_whole(self.folder / store.MANIFEST, json.dumps(self.entries, indent=1) + "\n")
        store.forget()

    def save_progress(self, stage: str, **arrays: Any) -> None:
        draft = self.folder / f"draft-{_CHECKPOINT}"
        np.savez(draft, **arrays)
        draft.replace(self.folder / f"{stage}-{_CHECKPOINT}")

    def progress(self, stage: str) -> dict[str, NDArray[Any]]:
        """The arrays last saved for a stage, if any."""
        path = self.folder / f"{stage}-{_CHECKPOINT}"
        if not path.exists():
            return {}
        with np.load(path) as saved:
            return dict(saved)

    def publish(self, destination: Path) -> None:
        """Put the tables into use. They are copied first, so that only renames remain."""
        names = (*self.entries, store.MANIFEST)
        for name in names:
            write_whole(self.folder / f"ready-{name}", (self.folder / name).read_bytes())
        with _uninterrupted():
            for name in names:
                (self.folder / f"ready-{name}").replace(destination / name)
        store.forget()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    in_main = threading.current_thread() is threading.main_thread()
    stops = (signal.SIGINT, signal.SIGTERM) if in_main else ()
    handlers = {stop: signal.signal(stop, signal.SIG_IGN) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
