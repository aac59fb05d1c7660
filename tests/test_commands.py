"""`discard`, `peg`, `odds` and `table` as commands, and what all commands share."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cribopt
from cribopt._cli.main import COMMANDS
from cribopt._tables import store

HAND = "5H 5S JD 4C 6H KS"
PLAIN = ("--opponent", "random", "--no-pegging")
NOTATION = Path(__file__).parent / "cases/notation.csv"


def shell(*words, **environment):
    command = [sys.executable, "-m", "cribopt", *words]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


def test_discard_json_has_the_promised_fields(run):
    answer = json.loads(run("discard", "--pone", HAND, *PLAIN, "--format", "json").stdout)
    assert "dealer" not in answer
    assert [answer[key] for key in ("cards", "opponent", "pegging", "starters", "cribs")] == [
        HAND.split(),
        "random",
        False,
        46,
        45540,
    ]
    best = answer["pone"][0]
    assert (best["toss"], best["keep"]) == (["JD", "KS"], ["5H", "5S", "4C", "6H"])
    numbers = [best[key] for key in ("hand", "hand_min", "hand_max", "crib", "total", "behind")]
    assert numbers == pytest.approx([15.9565, 12, 24, 3.9697, 11.9868, 0], abs=1e-4)
    assert [best[key] for key in ("peg", "win", "win_behind", "match_points")] == [None] * 4


@pytest.mark.parametrize("case", list(csv.reader(NOTATION.read_text("utf-8").splitlines()))[1:])
def test_discard_reads_or_refuses_each_notation(run, refused, case):
    text, cards, _ = case
    if cards:
        assert json.loads(run("discard", text, "--format", "json").stdout)["cards"] == cards.split()
    else:
        assert refused("discard", text).startswith("Error: ")


@pytest.mark.parametrize(
    "line",
    [
        ["discard", "10H 10S 10D 10C 9H 9S", "--toss", "10H 10S", "--explain"],
        ["discard", "10H 10S 10D 10C 9H 9S", "--pone", "--toss", "10H 10S"],
        ["discard", "10H 10S 10D 10C 9H 9S", "--score", "80-90", "--toss", "9H 9S", "--explain"],
        ["discard", "5 5 J 4 6", "--players", "3", "--explain"],
        ["peg", "10H 10S 4C 5D", "--dealer", "--played", "10D", "--score", "118-117"],
        ["odds", "98-104"],
        ["table"],
    ],
)
def test_every_format_works_and_text_fits_80_columns(run, line):
    assert max(map(len, run(*line).stdout.splitlines())) <= 80
    assert "| :--" in run(*line, "--format", "markdown").stdout
    assert json.loads(run(*line, "--format", "json").stdout)
    header, *rows = csv.reader(run(*line, "--format", "csv").stdout.splitlines())
    assert {len(row) for row in rows} == {len(header)}


def test_a_toss_is_graded_and_explained(run):
    text = run("discard", "5H 5S JD KS (4C 6H)", "--pone", *PLAIN).stdout
    assert "your toss of 4♣ 6♥ costs 3.96 points" in text
    text = run("discard", HAND, "--pone", "--toss", "5H 5S", "--explain").stdout
    assert "why J♦ K♠ and not 5♥ 5♠" in text
    assert all(word in text for word in ("fifteens", "nobs", "Net pegging", "Starter"))


def test_missing_suits_and_a_missing_seat_are_mentioned(run):
    assert "Suits left out" in run("discard", "55J46K").stdout
    assert "Add --seat" in run("discard", "55J46", "--players", "4").stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (["discard"], "No cards"),
        (["discard", HAND, "--dealer", "--pone"], "only one"),
        (["discard", HAND, "--toss", "2C 3C"], "2C"),
        (["discard", "5H 5S JD KS (4C 6H)", "--toss", "JD KS"], "Two tosses"),
        (["discard", HAND, "--players", "3"], "five"),
        (["discard", HAND, "--score", "121-5"], "121"),
        (["discard", HAND, "--score", "70-5", "--target", "61"], "70"),
        (["discard", HAND, "--score", "5*-5*"], "two stars"),
        (["discard", HAND, "--score", "5*-5", "--pone"], "star"),
        (["discard", "55J46", "--players", "3", "--score", "5-5"], "a score for three"),
        (["discard", HAND, "--plot", "chart.bmp"], "chart.bmp"),
        (["discard", HAND, "--plot", "no/such/chart.png"], "no folder"),
        (["discard", HAND, "--formt", "json"], "--formt"),
        (["peg", "4 5 5 6"], "--dealer or --pone"),
        (["peg", "4 5 5", "--pone"], "four cards"),
        (["peg", "4 5 5 6", "--dealer"], "pone's turn"),
        (["peg", "4 5 5 6", "--pone", "--played", "K 5"], "K"),
        (["peg", "4H 5 5 6", "--pone", "--starter", "4H"], "twice"),
        (["odds", "lots"], "not a score"),
        (["shuffle"], "shuffle"),
    ],
)
def test_bad_input_gets_one_line(refused, line, words):
    assert words in refused(*line)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_ascii_and_has_examples(run, name):
    text = run(name, "--help").stdout
    assert text.isascii()
    assert f"cribopt {name}" in text.partition("Examples:")[2]


def test_version_and_shell_completion(run):
    assert run("--version").stdout == f"cribopt {cribopt.__version__}\n"
    done = shell(_CRIBOPT_COMPLETE="bash_complete", COMP_WORDS="cribopt disc", COMP_CWORD="1")
    assert done.stdout.split() == [b"plain,discard"]


def test_every_public_name_loads():
    assert all(getattr(cribopt, name).__doc__ for name in cribopt.__all__)


@pytest.mark.parametrize("line", [["discard", HAND, "--explain"], ["score", "5 5 5 J 5"], ["-h"]])
def test_quick_commands_import_no_heavy_library(line):
    imported = shell(*line, PYTHONPROFILEIMPORTTIME="1").stderr.decode().split()
    assert "click" in imported
    assert not {"pandas", "matplotlib", "joblib", "numba"} & set(imported)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_stream_gets_letters(encoding):
    text = shell("discard", HAND, "--explain", PYTHONIOENCODING=encoding).stdout.decode(encoding)
    assert "toss JD KS" in text
    assert "?" not in text


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "cribopt", "table"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.parametrize("name", ["manifest.json", "show.npy", "tosses_pegging.npy", "leads.npy"])
@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_bad_table_says_how_to_restore_it(refused, tmp_path, name, fault):
    copy = Path(shutil.copytree(store.folder(), tmp_path / "data"))
    if fault == "missing":
        (copy / name).unlink()
    else:
        (copy / name).write_bytes((copy / name).read_bytes()[:-9])
    with store.reading_from(copy):
        line = refused("discard", HAND)
    assert f"{name} is {fault}" in line
    assert "cribopt solve" in line


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("play --opponent tips", "--against"),
        ("discard 55J46K --crib", "--dealer"),
        ("sheet pocket", "--kind"),
    ],
)
def test_a_natural_guess_is_pointed_to_the_right_option(refused, line, remedy):
    assert remedy in refused(*line.split())
