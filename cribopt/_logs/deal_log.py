"""The deal log: what one row holds, and appending rows to a file."""

import codecs
import os
from dataclasses import dataclass

from cribopt._rules.cards import Card, in_order, spelled
from cribopt._support.cells import csv_text
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.files import PathLike, check_output

# Later releases may add columns, but never rename these or change their meaning.
COLUMNS = ("cards", "role", "toss", "starter", "played", "my_score", "opp_score", "target")
_HEADER = csv_text([COLUMNS]).encode()


@dataclass(frozen=True, slots=True)
class LoggedDeal:
    """One two-player deal, as one player saw it.

    `cards` are the six dealt, or the four kept where only the play is recorded. `played` is a
    pegging sequence with its gos, and may stop early. `score` is (yours, theirs) at the start
    of the deal.
    """

    cards: tuple[Card, ...]
    role: str | None = None
    toss: tuple[Card, ...] | None = None
    starter: Card | None = None
    played: str = ""
    score: tuple[int, int] | None = None
    target: int = 121

    def cells(self) -> tuple[str | int | None, ...]:
        """The deal under `COLUMNS`."""
        mine, theirs = self.score or (None, None)
        # A spreadsheet takes `5-5` for a date and `5 A` for a time, but leaves `5 5` and `A 5`.
        toss = spelled(in_order(self.toss)) if self.toss else None
        cards, played = spelled(self.cards), self.played or None
        return cards, self.role, toss, self.starter, played, mine, theirs, self.target


class LogWriter:
    """Appends deals to a log. A file that it cannot add to is refused before any is played."""

    def __init__(self, path: PathLike) -> None:
        self.path = check_output(path, (".csv",))
        self._write(b"")

    def append(self, deal: LoggedDeal) -> None:
        """Put a deal on the disk at once, so that a crash loses nothing."""
        self._write(csv_text([deal.cells()]).encode())

    def _write(self, row: bytes) -> None:
        try:
            # Looked at each time, since the file may have been edited in the middle of a game.
            opening = self._opening()
            if row:
                self._add(opening + row)
            else:
                self._try_opening()
        except OSError as error:
            raise CribbageError(
                f"Cannot add to {quoted(self.path)}: {error.strerror}. "
                "Close it in any other program, or choose another log."
            ) from error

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

    def _opening(self) -> bytes:
        """What must come before the next row: a header, a line ending or nothing."""
        if not self.path.exists() or not self.path.stat().st_size:
            return _HEADER
        with self.path.open("rb") as file:
            start = file.read(2 * len(_HEADER)).removeprefix(codecs.BOM_UTF8)
            file.seek(-1, os.SEEK_END)
            ended = file.read(1) in b"\r\n"
        if start.replace(b'"', b"").splitlines()[:1] != _HEADER.splitlines():
            raise CribbageError(
                f"Cannot add to {quoted(self.path)}: its first line is not {','.join(COLUMNS)}. "
                "Name a new file."
            )
        return b"" if ended else b"\n"
