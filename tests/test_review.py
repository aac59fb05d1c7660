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

import numpy as np
import pandas as pd
import pytest

import cribopt
from cribopt import CribbageError, rank_discards, review_log
from cribopt._rules.cards import DECK
from tests.log_files import workbook

SAMPLE = Path(__file__).parent / "cases" / "deals.csv"
KEPT_BY_HAND = Path(__file__).parent / "logs" / "kept_by_hand"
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
    assert "Costliest errors" in text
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
    # With no toss, the page also names the columns that were not used.
    assert (page.count("&lt;script&gt;"), page.count("<script")) == (3 if toss else 4, 0)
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


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mylog.csv", f"{HEADER}\n{HAND}\n"),
        ("lines.csv", f"line,cards\n1,{HAND}\n"),
        ("mine.json", '{"deals": [{"cards": "5H"}]}'),
        ("notes.md", f"# Tuesday\n- {HAND}\n"),
        ("page.html", "<!DOCTYPE html>\n<title>Review of my season</title>"),
    ],
)
def test_output_never_replaces_a_users_own_file(log, refused, tmp_path, name, content):
    out = tmp_path / name
    out.write_text(content)
    assert "other than an earlier review" in refused("review", log(HAND), "-o", out)
    assert out.read_text() == content


@pytest.mark.parametrize("suffix", [".csv", ".json", ".md", ".html"])
def test_output_replaces_an_empty_file_or_an_earlier_review(log, run, tmp_path, suffix):
    out = tmp_path / f"graded{suffix}"
    out.touch()
    for row, status in [("5H 5S", 1), (f"{HAND},Zoë", 0), ("5H 5S", 1)]:
        path = log(row, header="cards,who")
        assert run("review", path, "-o", out, *PLAINLY).exit_code == status


def test_a_review_that_has_become_a_log_is_not_replaced(log, run, refused, tmp_path):
    out = tmp_path / "graded.csv"
    run("review", log(HAND), "-o", out, *PLAINLY)
    out.write_text(f"{out.read_text()},{HAND},pone\n")
    assert "other than an earlier review" in refused("review", log(HAND), "-o", out)


def test_a_name_may_start_with_a_tilde(log, run, tmp_path, monkeypatch):
    log(HAND).rename(tmp_path / "~deals.csv")
    monkeypatch.chdir(tmp_path)
    assert run("review", "~deals.csv", "-o", "~out.csv", *PLAINLY).exit_code == 0
    assert (tmp_path / "~out.csv").exists()


def grades(review):
    assert review.errors == ()
    return [(d.cards, d.role, set(d.toss), d.score, d.loss, d.win_loss) for d in review.deals]


@pytest.mark.parametrize(
    "name",
    [
        "home_made.csv",
        "notes.txt",
        "one_score_column.csv",
        "other_names.csv",
        "sheet_a_month.xlsx",
        "template_first.xlsx",
    ],
)
def test_a_log_kept_by_hand_is_graded_as_a_clean_one(name):
    clean = grades(review_log(KEPT_BY_HAND / "clean.csv"))
    assert [each[3] for each in clean] == [(61, 70), (98, 104)]
    assert grades(review_log(KEPT_BY_HAND / name)) == clean


def test_a_formula_that_was_never_calculated_is_a_bad_row():
    review = review_log(KEPT_BY_HAND / "formula_never_calculated.xlsx")
    ((error,), (deal,)) = review.errors, review.deals
    assert (error.line, deal.line) == (2, 3)
    assert "'=45+16' is a formula that was never calculated" in error.message


def test_every_format_says_how_the_columns_were_used(log, run, tmp_path):
    path = log(f"{HAND},5H KS,Home", header="cards,Discarded,venue")
    said = "Columns used: cards, Discarded as toss. Passed through: venue."
    for kind in ("table", "markdown"):
        assert said in run("review", path, "--format", kind, *PLAINLY).stdout
    out = tmp_path / "report.html"
    assert said in run("review", path, "--format", "csv", "-o", out, *PLAINLY).stderr
    assert said in out.read_text(encoding="utf-8")
    printed = json.loads(run("review", path, "--format", "json", *PLAINLY).stdout)
    uses = {column["name"]: column["used_as"] for column in printed["columns"]}
    assert uses == {"cards": "cards", "Discarded": "toss", "venue": None}


def test_json_has_other_columns_as_lists_and_by_name(log):
    review = review_log(log(f"{HAND},pone,Ann,5H KS", header="cards,role,names,Thrown"), **PLAIN)
    assert review.to_dict()["deals"][0]["other"] == {
        "names": ["names", "Thrown"],
        "cells": ["Ann", "5H KS"],
        "by_name": {"names": "Ann", "Thrown": "5H KS"},
    }


def test_rows_errors_and_mistakes_name_their_sheet_among_several(run, tmp_path):
    path, out = tmp_path / "year.xlsx", tmp_path / "graded.csv"
    march = [["cards", "role", "toss", "venue"], [HAND, "pone", "JD KS", "Home"]]
    april = [["Hand", "Seat", "Thrown"], [HAND, "pone", "5H 5S"], ["5H 5S"]]
    path.write_bytes(workbook(March=march, April=april))
    result = run("review", path, "-o", out, *PLAINLY)
    assert result.stdout.startswith("Reviewed 2 deals.")
    assert "April:2" in result.stdout
    assert "Sheet 'April', line 3: " in result.stderr
    assert out.read_text().startswith("sheet,line,venue,Thrown,cards,")
    printed = review_log(path, **PLAIN).to_dict()
    places = [*printed["deals"], *printed["errors"], *printed["summary"]["mistakes"]]
    assert [f"{each['sheet']} {each['line']}" for each in places] == [
        "March 2",
        "April 2",
        "April 3",
        "April 2",
    ]


def test_streams_and_frames_are_read_as_files_are():
    expected = review_log(SAMPLE)
    with SAMPLE.open("rb") as binary, SAMPLE.open(encoding="utf-8") as text:
        for source in (binary, text, pd.read_csv(SAMPLE), pd.read_csv(SAMPLE, index_col="date")):
            assert review_log(source) == expected
        assert not binary.closed
    for frame in (pd.DataFrame([HAND.split()]), pd.DataFrame({"cards": [HAND.split()]})):
        assert review_log(frame, **PLAIN).deals[0].cards == tuple(HAND.split())


def test_what_is_no_file_is_refused():
    closed = io.StringIO()
    closed.close()
    undecodable = io.TextIOWrapper(io.BytesIO(b"\xff"), "utf-8")
    for source in (None, 3, [HAND], b"deals.csv", "a\0b", closed, undecodable, pd.DataFrame()):
        with pytest.raises(CribbageError):
            review_log(source)


def test_a_review_holds_only_plain_numbers():
    def kinds(value):
        if isinstance(value, dict | list):
            parts = value.values() if isinstance(value, dict) else value
            return {kind for part in parts for kind in kinds(part)}
        return {type(value)}

    frame = pd.concat([pd.read_csv(SAMPLE), pd.DataFrame({"cards": ["5H"]})])
    review = review_log(frame, target=np.int64(121))
    assert review.errors
    assert kinds(review.to_dict()) == {int, float, str, type(None)}


def test_bad_files_and_options_are_refused(log, refused, tmp_path):
    assert "No such file" in refused("review", tmp_path / "absent.csv")
    assert "Cannot read" in refused("review", tmp_path)
    assert ".csv, .json, .html" in refused("review", log(HAND), "-o", tmp_path / "out.doc")
    assert "match-point scheme" in refused("review", log(HAND), "--match-points", "2")
    assert "jobs" in refused("review", log(HAND), "--jobs", "0")


def test_tosses_without_scores_load_no_heavy_library(log):
    script = (
        "import sys, cribopt; review = cribopt.review_log(sys.argv[1]);"
        "print(len(review.deals), {'numba', 'matplotlib', 'pandas'} & {*sys.modules})"
    )
    command = [sys.executable, "-c", script, log(f"{HAND},pone,JD KS,2D")]
    assert subprocess.check_output(command, text=True).split() == ["1", "set()"]


def test_a_column_added_to_an_earlier_review_is_not_written_over(run, refused, tmp_path):
    (log := tmp_path / "hands.txt").write_text("5H 5S JD 4C 6H KS pone\n")
    run("review", log, "-o", output := tmp_path / "review.csv")
    assert run("review", log, "-o", output).exit_code == 0
    noted = output.read_text().replace("line,", "line,my notes,").replace("\n1,", "\n1,oops,")
    output.write_text(noted)
    assert "'my notes', which would be lost" in refused("review", log, "-o", output)
    assert output.read_text() == noted


def test_every_deal_is_listed_only_on_request_or_as_advice(log, run):
    graded = log(f"{HAND},pone,5H 5S")
    brief, full = (run("review", graded, *more, *PLAINLY).stdout for more in ((), ["--deals"]))
    assert ("Costliest errors" in brief, "Yours" in brief, "Yours" in full) == (True, False, True)
    assert "Columns used" not in full
    assert "J♦ K♠" in run("review", "-", *PLAINLY, stdin=HAND).stdout


def test_only_the_last_games_are_listed_unless_all_are_asked_for(log, run):
    card = log(*["W 121-100"] * 12, header="result")
    brief, full = (run("review", card, *more).stdout for more in ((), ["--deals"]))
    assert (brief.count("won 121-100"), full.count("won 121-100")) == (10, 12)
