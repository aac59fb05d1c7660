"""The deal log: what one row holds, and appending rows to a file."""

import codecs
import os
from dataclasses import dataclass

from cribopt._rules.cards import Card, in_order, spelled
from cribopt._rules.variant import SIX_CARD, Variant
from cribopt._support.cells import csv_text
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.files import PathLike, check_output, write_whole

# Later releases may add columns, but never rename these or change their meaning.
COLUMNS = ("cards", "role", "toss", "starter", "played", "my_score", "opp_score", "target")
# A log has these too once it has a deal of any table but six-card for two.
TABLE_COLUMNS = ("variant", "players", "seat_number", "third_score")
_HEADERS = {wide: csv_text([COLUMNS + TABLE_COLUMNS * wide]).encode() for wide in (False, True)}


@dataclass(frozen=True, slots=True)
class LoggedDeal:
    """One deal, as one player saw it.

    `cards` are those dealt, or those kept where only the play is recorded. `played` is a
    pegging sequence with its gos, and may stop early. `score` is yours and then the others'
    round to your left, at the start of the deal. `seat` is given at a larger table, if it is known.
    """

    cards: tuple[Card, ...]
    role: str | None = None
    toss: tuple[Card, ...] | None = None
    starter: Card | None = None
    played: str = ""
    score: tuple[int, ...] | None = None
    target: int = 121
    variant: Variant = SIX_CARD
    seat: int | None = None

    def cells(self, *, wide: bool = False) -> tuple[str | int | None, ...]:
        """The deal under `COLUMNS`, and if `wide` under `TABLE_COLUMNS` too."""
        mine, theirs, third, *_ = (*(self.score or ()), None, None, None)
        # A spreadsheet takes `5-5` for a date and `5 A` for a time, but leaves `5 5` and `A 5`.
        toss = spelled(in_order(self.toss)) if self.toss else None
        cards, played = spelled(self.cards), self.played or None
        table = (self.variant.name, self.variant.players, self.seat, third) * wide
        return cards, self.role, toss, self.starter, played, mine, theirs, self.target, *table


class LogWriter:
    """Appends deals to a log. A file that it cannot add to is refused before any is played."""

    def __init__(self, path: PathLike) -> None:
        self.path = check_output(path, (".csv",))
        self._write(None)

    def append(self, deal: LoggedDeal) -> None:
        """Put a deal on the disk at once, so that a crash loses nothing."""
        self._write(deal)

    def _write(self, deal: LoggedDeal | None) -> None:
        try:
            # Looked at each time, since the file may have been edited in the middle of a game.
            needs_table = bool(deal and deal.variant != SIX_CARD)
            opening, is_wide = self._opening(needs_table)
            if deal is None:
                self._try_opening()
                return
            if needs_table and not is_wide:
                self._widen()
            self._add(opening + csv_text([deal.cells(wide=is_wide or needs_table)]).encode())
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

    def _widen(self) -> None:
        """Add the table's columns to the header. The rows under it read the same without them."""
        self._try_opening()
        content = self.path.read_bytes()
        end = len(content.splitlines()[0])
        more = ",".join(("", *TABLE_COLUMNS)).encode()
        write_whole(self.path, content[:end] + more + content[end:])

    def _opening(self, needs_table: bool) -> tuple[bytes, bool]:
        """What must come before the next row: a header, a line ending or nothing. And whether the
        header has the table's columns."""
        if not self.path.exists() or not self.path.stat().st_size:
            return _HEADERS[needs_table], needs_table
        with self.path.open("rb") as file:
            start = file.read(2 * len(_HEADERS[True])).removeprefix(codecs.BOM_UTF8)
            file.seek(-1, os.SEEK_END)
            ended = file.read(1) in b"\r\n"
        header = start.replace(b'"', b"").splitlines()[:1]
        if all(header != known.splitlines() for known in _HEADERS.values()):
            raise CribbageError(
                f"Cannot add to {quoted(self.path)}: its first line is not {','.join(COLUMNS)}. "
                "Name a new file."
            )
        return b"" if ended else b"\n", header == _HEADERS[True].splitlines()
