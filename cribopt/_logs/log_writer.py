"""Adding deals to a log on the disk, as they are played."""

import codecs
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from itertools import takewhile

from cribopt._logs.deal_log import ALL_COLUMNS, COLUMNS, LoggedDeal
from cribopt._support.cells import csv_text
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.files import PathLike, check_output, write_whole

_HEADER = csv_text([ALL_COLUMNS]).encode()


class LogWriter:
    """Deals get today's date. A file that cannot be added to is refused before any is played."""

    def __init__(self, path: PathLike) -> None:
        self.path, self._today = check_output(path, (".csv",)), str(date.today())
        with self._writing():
            self._missing_columns()
            self._try_opening()

    def append(self, *deals: LoggedDeal) -> None:
        """Put deals on the disk at once, so that a crash loses nothing."""
        if not deals:
            return
        with self._writing():
            # Looked at each time, since the file may have been edited in the middle of a game.
            if missing := self._missing_columns():
                self._widen(missing)
            self._add(self._opening() + self._rows(deals))

    def rewrite(self, old: Sequence[LoggedDeal], new: Sequence[LoggedDeal]) -> None:
        """Make the `old` deals, which this writer has added, read as the `new`, after an undo."""
        same = len([*takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))])
        if len(old) == same or not self.path.exists():
            self.append(*new[same:])
            return
        with self._writing():
            self._missing_columns()
            self._try_opening()
            content = self.path.read_bytes() + self._opening()
            for deal in old[same:]:
                before, _, after = content.rpartition(self._rows([deal]))
                content = before + after
            write_whole(self.path, content + self._rows(new[same:]))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CribbageError(
                f"Cannot add to {quoted(self.path)}: {error.strerror}. "
                "Close it in any other program, or choose another log."
            ) from error

    def _rows(self, deals: Iterable[LoggedDeal]) -> bytes:
        dated = (replace(deal, date=self._today) for deal in deals)
        return csv_text(deal.cells(ALL_COLUMNS) for deal in dated).encode()

    def _try_opening(self) -> None:
        """A file that a spreadsheet has open may be read, and fail only when opened to write."""
        real = self.path.resolve()
        is_new = not real.exists()
        real.open("xb" if is_new else "ab").close()
        if is_new:
            real.unlink()

    def _add(self, content: bytes) -> None:
        with self.path.open("ab", buffering=0) as file:
            before = file.tell()
            try:
                while content:
                    content = content[file.write(content) :]
            except OSError:
                file.truncate(before)  # A full disk must not leave half a row.
                raise
            os.fsync(file.fileno())

    def _widen(self, missing: Sequence[str]) -> None:
        """The rows that are there already read the same without the new cells."""
        self._try_opening()
        content = self.path.read_bytes()
        end = len(content.splitlines()[0])
        write_whole(self.path, content[:end] + ",".join(("", *missing)).encode() + content[end:])

    def _is_empty(self) -> bool:
        return not self.path.exists() or not self.path.stat().st_size

    def _missing_columns(self) -> Sequence[str]:
        """Each release's header is the start of the next one's. Any other is refused."""
        if self._is_empty():
            return ()
        with self.path.open("rb") as file:
            start = file.read(2 * len(_HEADER)).removeprefix(codecs.BOM_UTF8)
        header = b"".join(start.replace(b'"', b"").splitlines()[:1])
        names = tuple(header.decode(errors="replace").split(","))
        if len(names) < len(COLUMNS) or names != ALL_COLUMNS[: len(names)]:
            raise CribbageError(
                f"Cannot add to {quoted(self.path)}: its first line is not a header that --log "
                "writes. Name a new file."
            )
        return ALL_COLUMNS[len(names) :]

    def _opening(self) -> bytes:
        """What must precede the next row: a header, a line ending or nothing."""
        if self._is_empty():
            return _HEADER
        with self.path.open("rb") as file:
            file.seek(-1, os.SEEK_END)
            return b"" if file.read(1) in b"\r\n" else b"\n"
