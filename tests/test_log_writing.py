"""Appending to a deal log."""

import errno
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from cribopt import CribbageError, parse_cards
from cribopt._logs.deal_log import LoggedDeal, LogWriter
from tests.log_files import deals, read

CARDS = parse_cards("KS 9D 2C 4H 8S 7D")
DEAL = LoggedDeal(CARDS, "pone", (CARDS[5], CARDS[4]), *parse_cards("AH"), "KS QH", (0, 51), 61)
HEADER = "cards,role,toss,starter,played,my_score,opp_score,target"
NEWER = "date,game,opp_toss,opp_keep,final_score,variant,players,seat_number,third_score"
ROW = "KS 9D 2C 4H 8S 7D,pone,7D 8S,AH,KS QH,0,51,61"


def test_each_deal_is_in_the_file_at_once_under_one_header(tmp_path):
    path = tmp_path / "log.csv"
    log = LogWriter(path)
    assert list(tmp_path.iterdir()) == []
    log.append(DEAL)
    rest = f"{date.today()},,,,,six-card,2,,\n"
    assert path.read_text() == (first := f"{HEADER},{NEWER}\n{ROW},{rest}")
    LogWriter(path).append(LoggedDeal(CARDS))
    assert path.read_text() == f"{first}KS 9D 2C 4H 8S 7D,,,,,,,121,{rest}"


def test_a_log_of_release_1_0_goes_on_in_its_own_eight_columns(tmp_path):
    (path := tmp_path / "log.csv").write_text(f"{HEADER}\n{ROW}\n")
    LogWriter(path).append(replace(DEAL, game="G1", opp_toss=parse_cards("2D 3D")))
    assert path.read_text() == f"{HEADER}\n{ROW}\n{ROW}\n"


@pytest.mark.parametrize("before", [f"{HEADER}\n{ROW}", f"\ufeff{HEADER}\r\n{ROW}\r\n"])
def test_a_log_saved_by_another_program_can_be_continued(tmp_path, before):
    path = tmp_path / "log.csv"
    path.write_bytes(before.encode())
    LogWriter(path).append(DEAL)
    assert deals(read(path.read_bytes())) == [DEAL, DEAL]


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
