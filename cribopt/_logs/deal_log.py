"""The deal log: what one row holds, and appending rows to a file."""

import codecs
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from cribopt._rules.cards import Card, in_order, spelled
from cribopt._rules.position import Seats, read_seats
from cribopt._rules.variant import SIX_CARD, Variant
from cribopt._support.cells import csv_text
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.files import PathLike, check_output, write_whole

# Later releases may add columns, but never rename these or change their meaning.
COLUMNS = ("cards", "role", "toss", "starter", "played", "my_score", "opp_score", "target")
GAME_COLUMNS = ("date", "game", "opp_toss", "opp_keep", "final_score")
TABLE_COLUMNS = ("variant", "players", "seat_number", "third_score")
# What `game` holds for a drill.
DRILL = "drill"
# A new log has them all. One from release 1.0 goes on in its own, while its deals fit them.
ALL_COLUMNS = COLUMNS + GAME_COLUMNS + TABLE_COLUMNS
_FORMS = {csv_text([columns]).encode().strip(): columns for columns in (COLUMNS, ALL_COLUMNS)}


@dataclass(frozen=True, slots=True)
class LoggedDeal:
    """One deal, as one player saw it.

    `cards` are those dealt, or those kept where only the play is recorded. `played` is a
    pegging sequence with its gos, and may stop early. `score` is yours and then the others'
    round to your left, at the start of the deal. `seat` is given at a larger table, if it is known.
    `opp_toss` is the rest of the crib, and `opp_keep` the other hand of two. `final_score` is
    the game's, in the deal that ended it.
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
    opp_toss: tuple[Card, ...] | None = None
    opp_keep: tuple[Card, ...] | None = None
    game: str | None = None
    date: str | None = None
    final_score: tuple[int, ...] | None = None

    @property
    def seats(self) -> Seats:
        """Where the player may have sat."""
        return read_seats(self.variant, self.role, self.seat)

    def cells(self, columns: Sequence[str]) -> list[str | int | None]:
        mine, theirs, third, *_ = (*(self.score or ()), None, None, None)
        # A spreadsheet takes `5-5` for a date and `5 A` for a time, but leaves `5 5` and `A 5`.
        toss, opp_toss, opp_keep = (
            spelled(in_order(cards)) if cards else None
            for cards in (self.toss, self.opp_toss, self.opp_keep)
        )
        cells = (
            *(spelled(self.cards), self.role, toss, self.starter, self.played or None),
            *(mine, theirs, self.target, self.date, self.game, opp_toss, opp_keep),
            " ".join(map(str, self.final_score or ())) or None,
            *(self.variant.name, self.variant.players, self.seat, third),
        )
        return list(map(dict(zip(ALL_COLUMNS, cells, strict=True)).get, columns))


class LogWriter:
    """Appends deals to a log. A file that it cannot add to is refused before any is played."""

    def __init__(self, path: PathLike) -> None:
        self.path = check_output(path, (".csv",))
        self.append()

    def append(self, *deals: LoggedDeal) -> None:
        """Put deals on the disk at once, so that a crash loses nothing. They get today's date."""
        try:
            # Looked at each time, since the file may have been edited in the middle of a game.
            opening, columns = self._opening()
            if not deals:
                self._try_opening()
                return
            if columns != ALL_COLUMNS and any(deal.variant != SIX_CARD for deal in deals):
                self._widen()
                columns = ALL_COLUMNS
            rows = [replace(deal, date=str(date.today())).cells(columns) for deal in deals]
            self._add(opening + csv_text(rows).encode())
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
        """Add the newer columns to the header. The rows under it read the same without them."""
        self._try_opening()
        content = self.path.read_bytes()
        end = len(content.splitlines()[0])
        more = ",".join(("", *ALL_COLUMNS[len(COLUMNS) :])).encode()
        write_whole(self.path, content[:end] + more + content[end:])

    def _opening(self) -> tuple[bytes, tuple[str, ...]]:
        """What must precede the next row (a header, a line ending or nothing), and its columns."""
        if not self.path.exists() or not self.path.stat().st_size:
            return csv_text([ALL_COLUMNS]).encode(), ALL_COLUMNS
        with self.path.open("rb") as file:
            start = file.read(2 * max(map(len, _FORMS))).removeprefix(codecs.BOM_UTF8)
            file.seek(-1, os.SEEK_END)
            ended = file.read(1) in b"\r\n"
        header = b"".join(start.replace(b'"', b"").splitlines()[:1])
        if header not in _FORMS:
            raise CribbageError(
                f"Cannot add to {quoted(self.path)}: its first line is not a header that --log "
                "writes. Name a new file."
            )
        return b"" if ended else b"\n", _FORMS[header]
