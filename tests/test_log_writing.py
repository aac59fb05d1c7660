"""Appending to a deal log."""

import errno
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from cribopt import CribbageError, parse_cards
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.log_writer import LogWriter
from tests.log_files import deals, read

CARDS = parse_cards("KS 9D 2C 4H 8S 7D")
DEAL = LoggedDeal(CARDS, "pone", (CARDS[5], CARDS[4]), *parse_cards("AH"), "KS QH", (0, 51), 61)
HEADER = "cards,role,toss,starter,played,my_score,opp_score,target"
NEWER = "date,game,opp_toss,opp_keep,final_score,variant,players,seat_number,third_score"
NEWEST = "first_toss,first_laid,muggins,game_points"
ROW = "KS 9D 2C 4H 8S 7D,pone,7D 8S,AH,KS QH,0,51,61"


def test_each_deal_is_in_the_file_at_once_under_one_header(tmp_path):
    path = tmp_path / "log.csv"
    log = LogWriter(path)
    assert list(tmp_path.iterdir()) == []
    log.append(DEAL)
    rest = f"{date.today()},,,,,six-card,2,,,,,,\n"
    assert path.read_text() == (first := f"{HEADER},{NEWER},{NEWEST}\n{ROW},{rest}")
    LogWriter(path).append(LoggedDeal(CARDS))
    assert path.read_text() == f"{first}KS 9D 2C 4H 8S 7D,,,,,,,121,{rest}"


@pytest.mark.parametrize("name", ["play-1.0.csv", "match-1.1.csv"])
def test_an_older_log_gets_the_newer_columns_and_keeps_its_rows(tmp_path, name):
    before = (Path(__file__).parent / "logs" / name).read_text()
    (path := tmp_path / "log.csv").write_text(before)
    new = replace(DEAL, game="G1", first_toss=CARDS[:2], first_laid=CARDS[:1], muggins=(-2, 2))
    LogWriter(path).append(new)
    header, *rows, _ = path.read_text().splitlines()
    assert (header, rows) == (f"{HEADER},{NEWER},{NEWEST}", before.splitlines()[1:])
    *old, added = deals(read(path.read_bytes()))
    assert old == deals(read(before))
    assert added.as_row() == new.as_row() | {"date": str(date.today())}


def test_an_undo_rewrites_its_own_rows_and_no_others(tmp_path):
    first, second, again, other = (replace(DEAL, score=(at, 51)) for at in range(4))
    log = LogWriter(path := tmp_path / "log.csv")
    log.append(first, second)  # An earlier game from the same seed.
    log.rewrite([], [first, second])
    LogWriter(path).append(other)
    log.rewrite([first, second], [first, again])
    assert [deal.score[0] for deal in deals(read(path.read_bytes()))] == [0, 1, 0, 3, 2]


@pytest.mark.parametrize("before", [f"{HEADER}\n{ROW}", f"\ufeff{HEADER}\r\n{ROW}\r\n"])
def test_a_log_saved_by_another_program_can_be_continued(tmp_path, before):
    path = tmp_path / "log.csv"
    path.write_bytes(before.encode())
    LogWriter(path).append(DEAL)
    assert deals(read(path.read_bytes())) == [DEAL, replace(DEAL, date=str(date.today()))]


@pytest.mark.parametrize(
    "before",
    [b"name,age\n", f"{HEADER},notes\n".encode(), HEADER.replace(",", ";").encode()],
)
def test_a_file_of_another_shape_is_refused_untouched(tmp_path, before):
    path = tmp_path / "log.csv"
    path.write_bytes(before)
    with pytest.raises(CribbageError, match="first line is not a header that --log writes"):
        LogWriter(path)
    assert path.read_bytes() == before


def test_a_locked_file_is_refused_before_the_first_deal(tmp_path, monkeypatch):
    path, real_open = tmp_path / "log.csv", Path.open
    path.write_text(f"{HEADER}\n{ROW}\n")

    def open_as_on_windows(self, mode="r", *others, **options):
        if self.name == path.name and "r" not in mode:  # A spreadsheet has it open.
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(self, mode, *others, **options)

    monkeypatch.setattr(Path, "open", open_as_on_windows)
    with pytest.raises(CribbageError, match="Close it in any other program"):
        LogWriter(path)
    assert path.read_text() == f"{HEADER}\n{ROW}\n"


def test_a_toss_is_written_so_that_a_spreadsheet_sees_no_time():
    cards = parse_cards("5 A 2 3 4 6")
    assert LoggedDeal(cards, toss=cards[:2]).cells(["toss"]) == ["A 5"]
