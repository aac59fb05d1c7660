"""Columns under the names that people give them, which may also head something else."""

import pytest

from cribopt import CribbageError
from cribopt._logs.reader import Place
from tests.log_files import HAND, deals, lines, log_of, own, read, row

KEEP = "5S JD 4C 6H"
TOSSED = row(toss="5H KS")
SCORED = row(my_score="61", opp_score="70")


@pytest.mark.parametrize(
    ("header", "cells", "deal"),
    [
        ("Discarded", "5H KS", TOSSED),
        ("Crib", "5H KS", TOSSED),
        ("Thrown 1,Thrown 2", "5H,KS", TOSSED),
        ("toss,Threw", ",5H KS", TOSSED),
        ("Keep", KEEP, TOSSED),
        ("Hand", KEEP, TOSSED),
        ("Kept,toss", f"{KEEP},5 K", TOSSED),
        ("Keep,toss", "5 J 4 6,5H KS", TOSSED),
        ("Score", "61-70", SCORED),
        ("Me,Opp", "61,70", SCORED),
        ("Opponent,Them,Us", "Bob,70,61", SCORED),
        ("Me,You", "61,70", SCORED),
        ("You,Opp", "61,70", SCORED),
        ("Your score,Their score", "9,14", row(my_score="9", opp_score="14")),
        ("Score", "0-0", row(my_score="0", opp_score="0")),
        ("Score", "61-70*", row(role="pone", score="61-70")),
        ("my_score,opp_score", "61*,70", row(role="dealer", score="61-70")),
        ("Dealer?", "Yes", row(role="dealer")),
        ("Dealer", "FALSE", row(role="pone")),
        ("Dealer", "opp", row(role="pone")),
        ("Score,Opp score", "61,70", SCORED),
        ("Pone", "me", row(role="pone")),
        ("My crib", "1", row(role="dealer")),
        ("Crib", "theirs", row(role="pone")),
        ("Cut card,Play to", "7,61", row(starter="7", target="61")),
        ("Pegging,Keep,Dealer", f"5S TC,{KEEP},no", row(role="pone", toss="5H KS", played="5S TC")),
    ],
)
def test_a_column_is_used_under_another_name(header, cells, deal):
    table = read(f"cards,{header}\n{HAND},{cells}\n")
    assert (deals(table), table.notes) == ([deal], [])


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Score", ["12", "8"]),
        ("Score", ["12-8", "4-16"]),
        ("Score", ["88-95", "121-98"]),
        ("Score", ["won", "lost"]),
        ("Me,Opp", ["12,8", "4,16"]),
        ("Pegging", ["5", "4"]),
        ("Pegging", ["5-2", "4+2+1+1"]),
        ("Pegging", ["good", "J 2 K 3"]),
        ("Crib", ["4", "46"]),
        ("Crib", ["2D 3D", "9C TC"]),
        ("Keep", ["yes", "no"]),
        ("Flip", ["heads", "tails"]),
    ],
)
def test_a_column_that_holds_something_else_only_passes_through(header, rows):
    table = read(f"cards,role,{header}\n" + "".join(f"{HAND},pone,{cells}\n" for cells in rows))
    first = header.split(",")[0]
    assert deals(table) == [row(role="pone")] * 2
    assert (first, None) in table.columns
    assert table.notes[0].startswith(f"Column '{first}' was not used.")


@pytest.mark.parametrize("names", [("Ann", "Dave"), ("1", "2"), ("0", "1"), ("D", "P")])
def test_a_dealers_name_or_number_gives_no_role(names):
    assert deals(read(f"cards,Dealer\n{HAND},{names[0]}\n{HAND},{names[1]}")) == [row()] * 2


def test_a_stray_cell_in_a_likely_column_is_named_and_spoils_no_row():
    table = read(f"cards,Score\n{HAND},61-70\n{HAND},forgot\n")
    assert deals(table) == [SCORED, row()]
    assert table.notes[0].startswith("Column 'Score' was not used on line 3.")
    assert own(table, "Score") == ["61-70", "forgot"]


@pytest.mark.parametrize(
    ("header", "cells", "message"),
    [
        ("toss,Keep", f"JD KS,{KEEP}", "leaves 5H KS, but the toss is JD KS"),
        ("Keep", "5S JD 4C 6D", "In keep: You do not hold 6D"),
        ("Discarded", "5H KD", "In toss: You do not hold KD"),
        ("role,Score", "pone,61*-70", "makes you dealer, but the row says pone"),
    ],
)
def test_a_row_that_contradicts_itself_is_a_bad_row(header, cells, message):
    with pytest.raises(CribbageError, match=message):
        deals(read(f"cards,{header}\n{HAND},{cells}\n"))


def test_a_toss_is_not_added_to_a_row_that_has_the_play_alone():
    table = read(f"cards,role,played,Discarded\n{KEEP},pone,5S TC,5H KS\n")
    assert deals(table) == [row(cards=KEEP, role="pone", played="5S TC")]


def test_a_keep_beside_the_best_toss_is_advice_and_not_yours():
    assert deals(read(f"cards,best,keep\n{HAND},5H KS,{KEEP}\n")) == [row()]


@pytest.mark.parametrize(
    "header", ["Hand #,Hand", "Hand,Cards dealt", "Deal,My hand", "Hand no.,cards"]
)
def test_a_hands_number_is_not_its_cards(header):
    table = read(f"{header}\n1,{HAND}\n")
    assert (deals(table), own(table, header.split(",")[0])) == ([row()], ["1"])


def test_a_keep_and_a_toss_are_a_whole_deal():
    (deal,) = deals(read(f"Hand,Discard\n{KEEP},5H KS\n"))
    assert (set(deal.cards), deal.toss) == (set(HAND.split()), ("5H", "KS"))


def test_a_deal_is_not_taken_for_the_header():
    table = read(f"Hand,a,b,c\n{HAND},dealt,me,keep\n")
    assert (lines(table), table.own_names) == ([2], ["a", "b", "c"])


def test_totals_and_unfilled_rows_are_skipped_and_named():
    log = log_of(f"n,cards,pts\nTotal recall,{HAND},4\n2,,\nTotal,1,4\n,Average,4\n4,,Total\n")
    assert lines(log.tables[Place()]) == [2]
    assert log.notes == ["Skipped lines 3, 4, 5 and 6, with no deal."]


def test_a_table_with_no_cards_is_not_read_as_notes():
    assert read("cards,toss,Me,Opp\n,5H KS,61,70\n").rows[0].fields["cards"] == ""
    with pytest.raises(CribbageError, match="no cards column"):
        read("Hand #,Me,Opp\n1,Ann,Bob\n")


def test_a_deal_above_the_header_is_named():
    assert "on line 2" in log_of(f"March\n{HAND},pone\ncards,role\n{HAND},pone\n").notes[0]


@pytest.mark.parametrize(
    ("pairs", "used"),
    [("0,0 16,12 25,27 0,0", True), ("0,0 16,12 8,14 12,6", False), ("0,0 1,0 1,1", False)],
)
def test_low_numbers_are_scores_only_if_they_rise_as_a_game_does(pairs, used):
    table = read("cards,Me,Opp\n" + "".join(f"{HAND},{pair}\n" for pair in pairs.split()))
    assert (bool(table.rows[1].fields.get("my_score")), bool(table.notes)) == (used, not used)


def test_a_later_header_may_reorder_the_columns_but_not_change_them():
    headers = ("cards,Me,Opp", "cards,Opp,Me", "cards,Pts,Me,Opp")
    cells = ("61,70", "70,61", "61,70")
    table = read(
        "".join(f"{top}\n{HAND},{under}\n" for top, under in zip(headers, cells, strict=True))
    )
    assert [(r.fields["my_score"], r.fields["opp_score"]) for r in table.rows] == [("61", "70")] * 2
    assert list(table.errors) == [6]


@pytest.mark.parametrize("header", ["", "cards\n"])
@pytest.mark.parametrize("comment", ["#2C 4D 9H JH 3H 7H", "#5 5 J 4 6 K"])
def test_a_deal_that_is_commented_out_is_no_bad_row(header, comment):
    table = read(f"{header}{HAND}\n{comment}\n#3 {HAND}\n")
    assert (deals(table), table.errors) == ([row(), row()], {})
