"""Grading a file of deals, in the library and as a command."""

import csv
import io
import json
import pickle
import random
import subprocess
import sys
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

import cribopt
from cribopt import rank_discards, review_log
from cribopt._rules.cards import DECK

SAMPLE = Path(__file__).parent / "cases" / "deals.csv"
HAND = "5H 5S JD 4C 6H KS"
HEADER = "cards,role,toss,starter,played,my_score,opp_score"
PLAIN = {"opponent": "random", "pegging": False}
PLAINLY = ("--opponent", "random", "--no-pegging")


@pytest.fixture
def log(tmp_path):
    def log(*rows, header=HEADER):
        path = tmp_path / "deals.csv"
        path.write_text("\n".join([header, *rows]) + "\n", encoding="utf-8")
        return path

    return log


def test_a_toss_loses_what_discard_says(log):
    (deal,) = review_log(log(f"{HAND},pone,5H KS"), **PLAIN).deals
    assert (deal.line, deal.role, deal.best, deal.win_loss) == (2, "pone", ("JD", "KS"), None)
    assert deal.total == pytest.approx(11.9868, abs=1e-4)
    assert deal.loss == rank_discards(HAND, **PLAIN).find("pone", "5H KS").behind > 8


def test_a_row_without_a_role_has_both_seats_and_no_part_in_the_summary(log):
    review = review_log(log(HAND, f"{HAND},,5 5"), **PLAIN)
    assert [(deal.line, deal.role, deal.loss is None) for deal in review.deals] == [
        (2, "dealer", True),
        (2, "pone", True),
        (3, "dealer", False),
        (3, "pone", False),
    ]
    assert review.summary.discards.decisions == 0
    assert "left out of the summary" in review.notes[0]


def test_the_summary_averages_over_decisions_and_lists_the_worst_first(log):
    rows = [f"{HAND},pone,{toss}" for toss in ("4C 6H", "JD KS", "5H 5S", "")]
    review = review_log(log(*rows), **PLAIN)
    tally = review.summary.discards
    assert (tally.decisions, tally.mistakes) == (3, 2)
    assert tally.loss == pytest.approx(sum(deal.loss for deal in review.deals[:3]) / 3)
    assert [(m.line, m.best) for m in review.summary.mistakes] == [
        (4, ("JD", "KS")),
        (2, ("JD", "KS")),
    ]


def test_a_cause_becomes_a_habit_when_it_recurs(log):
    # The hands are close, so what is lost is lost in the crib.
    generous = "2C 3D 7H 8S 9C KD,pone,2C 3D"
    assert review_log(log(generous), **PLAIN).summary.habits == ()
    (habit,) = review_log(log(generous, generous), **PLAIN).summary.habits
    assert (habit.description, habit.times) == ("Giving away too much as pone", 2)


def test_the_sample_is_graded_in_points_and_chances():
    review = review_log(SAMPLE)
    assert review.errors == ()
    second = review.deals[1]
    expected = rank_discards(HAND, role="pone", score=(14, 9)).find("pone", "5H KS")
    assert (second.loss, second.win_loss) == (expected.behind, expected.win_behind)
    assert [play.played for play in review.deals[4].plays] == ["", "KS QH"]
    assert review.summary.discards.decisions == 4


def test_a_card_is_graded_at_the_score_of_its_moment(log):
    # His heels and a fifteen have taken the dealer from 100 to 104 before pone's second card.
    (deal,) = review_log(log(f"{HAND},pone,JD KS,JC,5H TC 6H,110,100")).deals
    for play, score in zip(deal.plays, [(110, 102), (110, 104)], strict=True):
        ranked = cribopt.rank_plays(
            "5H 5S 4C 6H", role="pone", played=play.played, starter="JC", toss="JD KS", score=score
        ).plays
        chosen = next(each for each in ranked if each.card.rank == play.chosen[0].rank)
        assert (play.best, play.loss) == ((ranked[0].card,), chosen.behind)
        assert play.win_loss == chosen.win_behind


def test_nothing_is_graded_once_the_game_is_won(log):
    (deal,) = review_log(log(f"{HAND},pone,JD KS,2D,5H TC 6H,100,119")).deals
    assert [play.count for play in deal.plays] == [0]


def test_passing_up_a_fifteen_is_named(log):
    (deal,) = review_log(log("5H 9S KD QC,dealer,,2D,TC KD")).deals
    assert (deal.best, deal.loss) == (None, None)
    assert [(play.best, play.cause) for play in deal.plays] == [(("5H",), "missed-points")]


def test_a_whole_sequence_shows_the_keep_but_names_no_toss(log):
    played = "KS QH 9D go 2C 8C 4H 7S 6D"
    unnamed, named = review_log(
        log(*(f"KS 9D 2C 4H 8S 7D,pone,{toss},AH,{played}" for toss in ("", "8S 7D")))
    ).deals
    assert unnamed.loss is None
    assert [play.loss for play in unnamed.plays] == [play.loss for play in named.plays] != []


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (f"{HAND},,JD KS,,5H", "needs a role"),
        (f"{HAND},pone,,,5H", "Name the toss"),
        (f"{HAND},pone,JD KS,,KS", "In played: At position 1"),
        (f"{HAND},pone,JD KS,,5H go", "In played: At position 2"),
    ],
)
def test_a_sequence_that_cannot_be_graded_is_a_bad_row(log, row, message):
    (error,) = review_log(log(row), **PLAIN).errors
    assert message in error.message


def test_bad_rows_are_reported_by_line_and_the_rest_go_on(log, run):
    path = log(f"{HAND},pone", "5H 5S,pone", "", f"{HAND},pone,5-May", f"{HAND},dealer")
    result = run("review", path, "--format", "json", *PLAINLY)
    printed = json.loads(result.stdout)
    assert result.exit_code == 1
    assert [deal["line"] for deal in printed["deals"]] == [2, 6]
    assert [error["line"] for error in printed["errors"]] == [3, 5]
    assert [line[:7] for line in result.stderr.splitlines()] == ["Line 3:", "Line 5:"]


def test_a_missing_table_is_not_blamed_on_the_rows(log, refused, tmp_path):
    from cribopt._tables.store import reading_from

    with reading_from(tmp_path):
        assert "cribopt solve" in refused("review", log(HAND, HAND))


def test_standard_input_is_read(run):
    result = run("review", "-", "--format", "json", *PLAINLY, stdin=HAND)
    assert result.exit_code == 0
    assert [deal["best"] for deal in json.loads(result.stdout)["deals"]] == [["JD", "KS"]] * 2


def test_text_fits_80_columns_with_the_widest_cards(log, run):
    text = run("review", log("TH TS TD TC 5H 5S,dealer,TH 5S,2D,9C TS,100,100")).stdout
    assert "Costliest mistakes" in text
    assert max(map(len, text.splitlines())) <= 80


def test_results_do_not_depend_on_jobs(log):
    dealer = random.Random(1)
    hands = [dealer.sample(DECK, 6) for _ in range(600)]
    path = log(*(f"{' '.join(hand)},pone,{' '.join(hand[:2])}" for hand in hands), "bad")
    assert review_log(path, jobs=1, **PLAIN) == review_log(path, jobs=2, **PLAIN)


def test_a_review_is_an_immutable_table(log):
    review = review_log(log(f"{HAND},pone,Home", header="cards,role,venue"), **PLAIN)
    assert review.deals[0].other == {"venue": "Home"}
    assert review.to_frame().loc[0, ["venue", "best"]].tolist() == ["Home", "JD KS"]
    assert pickle.loads(pickle.dumps(review)) == review
    with pytest.raises(FrozenInstanceError):
        review.deals[0].loss = 0


def test_csv_output_guards_formulas_and_reads_back_the_same(log, run, tmp_path):
    header, out = "cards,role,toss,=who,loss", tmp_path / "graded.csv"
    path = log(f'{HAND},pone,5-5,"=SUM(1,2)",Café', header=header)
    assert run("review", path, "-o", out, *PLAINLY).exit_code == 0
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(io.StringIO(out.read_text(encoding="utf-8-sig")))
    assert (row["'=who"], row["input_loss"], row["toss"]) == ("'=SUM(1,2)", "Café", "5H 5S")
    (again,) = review_log(out, **PLAIN).deals
    assert (again.other["=who"], again.loss) == ("=SUM(1,2)", float(row["loss"]))


def test_json_output_is_what_format_json_prints(log, run, tmp_path):
    path, out = log(f"{HAND},pone,5-5"), tmp_path / "graded.JSON"
    printed = run("review", path, "-o", out, "--format", "json", *PLAINLY).stdout
    assert out.read_text() == printed
    assert json.loads(printed)["summary"]["discards"]["mistakes"] == 1


@pytest.mark.parametrize("toss", ["5-5", ""])
def test_html_stands_alone_and_keeps_text_as_text(log, run, tmp_path, toss):
    out = tmp_path / "report.html"
    path = log(
        f"{HAND},pone,{toss},<script>", f"{HAND},<script>", header="cards,role,toss,<script>"
    )
    assert run("review", path, "-o", out, *PLAINLY).exit_code == 1
    page = out.read_text(encoding="utf-8")
    assert (page.count("&lt;script&gt;"), page.count("<script")) == (3, 0)
    assert page.count('src="') == page.count('src="data:image/svg+xml') == 1


def test_the_input_is_never_written_over(log, refused, tmp_path):
    path, link = log(HAND), tmp_path / "link.csv"
    link.hardlink_to(path)
    before = path.read_bytes()
    for out in (path, link):
        assert "is the file under review" in refused("review", path, "-o", out)
    with path.open() as stdin:
        command = [sys.executable, "-m", "cribopt", "review", "-", "-o", path]
        assert subprocess.run(command, stdin=stdin, capture_output=True).returncode == 2
    assert path.read_bytes() == before


def test_bad_files_and_options_are_refused(log, refused, tmp_path):
    assert "No such file" in refused("review", tmp_path / "absent.csv")
    assert "Cannot read" in refused("review", tmp_path)
    assert ".csv, .json, .html" in refused("review", log(HAND), "-o", tmp_path / "out.doc")
    assert "match-point scheme" in refused("review", log(HAND), "--match-points", "2")
    assert "jobs" in refused("review", log(HAND), "--jobs", "0")


def test_tosses_without_scores_do_not_load_numba(log):
    script = (
        "import sys, cribopt; review = cribopt.review_log(sys.argv[1]);"
        "print(len(review.deals), 'numba' in sys.modules, 'matplotlib' in sys.modules)"
    )
    command = [sys.executable, "-c", script, log(f"{HAND},pone,JD KS,2D")]
    assert subprocess.check_output(command, text=True).split() == ["1", "False", "False"]
