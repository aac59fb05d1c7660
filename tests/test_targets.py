"""A game may be to any score from 31 to 121."""

import pytest

import cribopt
from cribopt._report.text_board import board
from cribopt._rules.position import Pegs, skunk_lines
from cribopt._rules.variant import TABLES


@pytest.mark.parametrize(
    ("target", "lines"),
    [(121, (90, 60)), (91, (60, 30)), (62, (31, 1)), (61, (30,)), (32, (1,)), (31, ())],
)
def test_skunk_lines_keep_their_distance_from_the_end(target, lines):
    assert skunk_lines(target) == lines


@pytest.mark.parametrize("target", [30, 122, 0, -61, 61.5, "61", True])
def test_another_target_is_refused(target):
    with pytest.raises(cribopt.CribbageError, match="from 31 to 121"):
        cribopt.win_odds("0-0", target=target)


@pytest.mark.parametrize("target", [62, 75, 91, 120])
def test_only_the_holes_to_go_matter(target):
    short = cribopt.win_odds((target - 20, target - 62), target=target)
    assert short.dealer == cribopt.win_odds((101, 59)).dealer


def test_nobody_is_skunked_in_a_game_to_31():
    odds = cribopt.win_odds("28*-0", target=31).dealer
    assert (odds.skunk, odds.skunked) == (0, 0)
    assert odds.match_points == pytest.approx(2 * (2 * odds.win - 1))


def test_the_text_board_has_a_hole_for_every_point():
    for target in range(31, 122):
        text = board([("You", Pegs(target, 3))], target)
        assert (text.count("·"), text.count("●"), text.count("○")) == (target - 2, 1, 1)
        assert text.count("|") == (target > 31)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
@pytest.mark.parametrize("target", [31, 100])
def test_the_reference_sheet_is_for_the_target(table, target, tmp_path):
    path = cribopt.write_sheet(tmp_path / "sheet.md", target=target, **table.options)
    assert f"first to {target} wins" in path.read_text("utf-8")


def test_a_short_games_statistics_leave_out_what_it_cannot_show(run, tmp_path, recwarn):
    words = ["--games", "100", "--jobs", "1", "--players", "3", "--out", str(tmp_path)]
    text = " ".join(run("stats", "games", "--target", "33", *words).stdout.split())
    assert "too short to have a hole" in text and "points a deal" not in text
    assert not [each for each in recwarn if each.category is RuntimeWarning]
