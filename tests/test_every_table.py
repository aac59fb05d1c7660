"""Every command at every table, and logs that hold their deals."""

import io
import json
import subprocess
import sys

import pytest
from pypdf import PdfReader

import cribopt
from cribopt import review_log
from cribopt._logs.deal_log import GAME_COLUMNS, RECORD_COLUMNS, LoggedDeal
from cribopt._logs.log_writer import LogWriter
from cribopt._rules.notation import parse_cards
from cribopt._rules.variant import DOUBLES, FIVE_CARD, TABLES, THREE_HANDED
from cribopt._tables import store

HAND = "5H 5S JD 4C 6H"
OTHERS = pytest.mark.parametrize("table", TABLES[1:], ids=lambda table: table.title)
# At the larger tables, advice on a card takes thousands of play-outs.
OTHERS_PLAYED_OUT = pytest.mark.parametrize(
    "table",
    [FIVE_CARD, *(pytest.param(each, marks=pytest.mark.slow) for each in (THREE_HANDED, DOUBLES))],
    ids=lambda table: table.title,
)
OLD_HEADER = "cards,role,toss,starter,played,my_score,opp_score,target"
# Each answer is wrong for most questions, and a refused one changes nothing.
ANY_CHOICE = "\n".join(
    [*"A23456789TJQK", *(f"{a} {b}" for a in "A23456789T" for b in "789TJQK"), ""]
)


def flags(table):
    return "--players", table.players, "--variant", table.name


def reviewed(text, **options):
    return review_log(io.StringIO(text), jobs=1, **options)


@OTHERS_PLAYED_OUT
def test_each_command_answers_within_80_columns(run, table):
    score, keep = "-".join(["50*", "52", "47"][: table.side_count]), HAND[: 3 * table.kept]
    for words in (
        ("score", keep, "--starter", "KC"),
        ("score", "--play", "4 6 5"),
        ("discard", HAND),
        ("discard", HAND, "--score", score, "--target", 61, "--explain"),
        ("peg", keep, "--seat", 1, "--played", "9", "--explain"),
        ("odds", score),
        ("table",),
        ("match", "expert", "points", "--games", table.side_count, "--target", 61, "--jobs", 1),
    ):
        result = run(*words, *flags(table))
        assert (result.exit_code, max(map(len, result.stdout.splitlines())) <= 80) == (0, True)
        printed = json.loads(run(*words, *flags(table), "--format", "json").stdout)
        assert words[0] == "score" or (printed["players"], printed["variant"]) == flags(table)[1::2]


@pytest.mark.slow
@OTHERS
def test_a_command_loads_only_its_own_table_s_files(table):
    script = f"""
import cribopt
from cribopt._tables import store
read, names = store.read, set()
store.read = lambda name: (names.add(name), read(name))[1]
terms = {table.options | {"seat": 0, "score": (55, 52, 50)[: table.side_count], "target": 61}}
cribopt.rank_discards("{HAND}", **terms, explain=True).to_dict()
cribopt.rank_plays("{HAND[: 3 * table.kept]}", **terms)
print(*names)
"""
    names = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert {name for name in names.split() if store.table_of(name) != table} == {
        "piles.npy.xz",
        "show.npy",
    }


def test_the_tables_fit_in_15_mb():
    assert sum(len(store.read(name)) for name in store.manifest()) < 15_000_000


@OTHERS_PLAYED_OUT
def test_a_game_is_logged_and_its_review_agrees(run, table, tmp_path):
    log = tmp_path / "deals.csv"
    words = ("play", "--seed", 4, "--target", 61, "--against", "tips", "--log", log)
    played = run(*words, *flags(table), stdin=ANY_CHOICE * 60).stdout
    review = review_log(log, jobs=1)
    assert not review.errors and len(review.deals) == played.count("\nDeal ") - played.count(
        "Deal  "
    )
    assert {(deal.players, deal.variant) for deal in review.deals} == {flags(table)[1::2]}
    assert f"you lose {review.summary.discards.goal_loss:.1%} a toss" in played
    assert all(len(deal.score) == table.side_count for deal in review.deals)
    again = reviewed(run("review", log, "--format", "csv", "--jobs", 1).stdout)
    assert again.summary == review.summary


@OTHERS
def test_drills_are_dealt_and_logged(run, table, tmp_path):
    log, answers = tmp_path / "drills.csv", ANY_CHOICE * 8
    result = run("train", "--drills", 3, "--seed", 2, "--log", log, *flags(table), stdin=answers)
    assert "Drill 3 of 3" in result.stdout and "The whole play" in result.stdout
    review = review_log(log, jobs=1)
    assert (review.errors, [len(deal.cards) for deal in review.deals]) == ((), [5, table.kept])


def test_a_log_from_release_1_0_takes_deals_of_any_table(tmp_path):
    log, cards = tmp_path / "deals.csv", parse_cards(HAND)
    log.write_text(
        f"\ufeff{OLD_HEADER}\r\n{HAND} KS,pone,JD KS,,,,,121", encoding="utf-8", newline=""
    )
    writer = LogWriter(log)
    writer.append(
        LoggedDeal(cards, "pone", cards[:1], score=(1, 2, 3), variant=THREE_HANDED, seat=1)
    )
    writer.append(LoggedDeal(cards, "dealer", cards[:2], target=61, variant=FIVE_CARD))
    writer.append(LoggedDeal(parse_cards(f"{HAND} KS"), "dealer"))
    review = review_log(log, jobs=1)
    tables = [(deal.players, deal.variant, deal.seat) for deal in review.deals]
    assert tables == [(2, "six-card", None), (3, "six-card", 1), (2, "five-card", None), tables[0]]
    assert (review.errors, review.deals[1].score) == ((), (1, 2, 3))
    assert review.deals[0].other == dict.fromkeys(GAME_COLUMNS + RECORD_COLUMNS, "")


@pytest.mark.parametrize("cells", ["Ann and Bob,league,7", "4,five-card,2", "2,six-card,1"])
def test_a_user_s_own_columns_of_the_new_names_pass_through(cells):
    rows = [f"{HAND} KS,pone,JD KS,,{cells}", f"5H 5S 4C 6H,pone,,4C 9D,{cells}"]
    review = reviewed("\n".join(["cards,role,toss,played,players,variant,seat_number", *rows]))
    assert (review.errors, [deal.players for deal in review.deals]) == ((), [2, 2])
    assert list(review.deals[0].other.values()) == cells.split(",")


@pytest.mark.parametrize(
    ("column", "own", "ours"), [("variant", "muggins", "five-card"), ("players", "Ann & Bob", "3")]
)
def test_one_row_of_another_table_does_not_take_over_a_user_s_column(column, own, ours):
    review = reviewed(f"cards,{column}\n{HAND} KS,{own}\n{HAND} QS,{own}\n{HAND},{ours}")
    assert {(deal.line, deal.other[column]) for deal in review.deals} == {(2, own), (3, own)}


def test_a_row_of_five_card_for_three_is_refused_as_that():
    (error,) = reviewed(f"cards,variant,players\n{HAND},five-card,3").errors
    assert "for two" in error.message


@pytest.mark.parametrize(
    "text",
    ["Keep,Toss,players\n5H 5S 4C 6H,JD,3", f"Hand,Cards dealt,players\n5H 5S 4C 6H,{HAND},3"],
)
def test_the_cards_of_a_row_s_own_table_are_found_under_other_headings(text):
    assert {(len(deal.cards), deal.players) for deal in reviewed(text).deals} == {(5, 3)}


@pytest.mark.parametrize(
    "text",
    [
        f"{HAND} dealer toss JD score 60-70",
        f"Hand,Whose crib,Thrown,Score\n{HAND},mine,JD,60-70",
        f"cards,seat_number,toss,my_score,opp_score\n{HAND},3,JD,60,70",
    ],
)
def test_rows_that_name_no_table_take_that_of_the_options(text):
    (deal,) = reviewed(text, **DOUBLES.options).deals
    assert (deal.players, deal.role, deal.toss, deal.score) == (4, "dealer", ("JD",), (60, 70))
    assert "--variant or --players" in reviewed(f"cards\n{HAND}").errors[0].message


def test_a_row_s_seat_is_found_from_its_play_or_asked_for():
    rows = [f"{HAND},pone,JD,{played},3" for played in ("9C 6H 2D", "6 6", "K Q 2")]
    review = reviewed("\n".join(["cards,role,toss,played,players", *rows]))
    assert [deal.seat for deal in review.deals] == [1]
    assert review.to_frame()["seat_number"].tolist() == [1]
    assert "seat_number" in review.errors[0].message
    assert "neither of your seats" in review.errors[1].message


def test_a_toss_for_three_is_blamed_on_the_part_of_the_total_that_lost_most():
    for hand in (HAND, "2H 3S 7D 8C KH", "AH 5S 9D TC JH", "4H 5S 5D 9C QH"):
        best, *rest = cribopt.rank_discards(hand, role="pone", players=3).seat("pone")
        for row in (row for row in rest if row.behind > 0.2):
            lost = {
                ("weak-hand", "broken-run", "broken-flush", "few-cuts"): best.hand - row.hand,
                ("generous-toss",): (row.crib - best.crib) / 2,
                ("poor-peggers",): best.peg - row.peg,
            }
            (deal,) = reviewed(f"cards,role,toss\n{hand},pone,{row.toss[0]}", players=3).deals
            assert deal.decisions[0].cause in max(lost, key=lost.get)


@OTHERS
@pytest.mark.parametrize(("kind", "pages"), [("reference", 2), ("pocket", 1), ("worksheet", 4)])
def test_each_sheet_has_a_form_for_the_table(table, kind, pages, tmp_path):
    sheet = PdfReader(cribopt.write_sheet(tmp_path / "sheet.pdf", kind=kind, **table.options))
    text = " ".join(" ".join(page.extract_text() for page in sheet.pages).split())
    assert len(sheet.pages) == pages
    assert ("for last" in text) == (table == FIVE_CARD and kind != "worksheet")
    assert kind != "reference" or "deal five cards each" in text


@OTHERS
def test_results_are_drawn(table):
    score = (50, 52, 47)[: table.side_count]
    for result in (
        cribopt.rank_discards(HAND, score=score, **table.options),
        cribopt.crib_table(**table.options),
        cribopt.win_odds(score, **table.options),
    ):
        assert cribopt.plot(result).axes


@pytest.mark.slow
@OTHERS
@pytest.mark.parametrize("topic", ["hands", "discards", "pegging", "games", "tips", "rules"])
def test_each_topic_of_statistics_is_printed_and_drawn(run, table, topic, tmp_path):
    games = ("--games", 100) * (topic == "games")
    result = run("stats", topic, *games, *flags(table), "--out", tmp_path)
    assert (result.exit_code, "nan" in result.stdout) == (0, False)
    assert list(tmp_path.glob("*.png"))
