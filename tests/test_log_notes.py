"""Notes without a header, in which a line is a deal or a title."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribopt import CribbageError
from cribopt._logs.reader import Place
from cribopt._rules.cards import DECK
from tests.log_files import HAND, deals, lines, log_of, read, row

MARKERS = ["1. ", "1.", "12) ", "(3) ", "3: ", "a) ", "- ", "* ", "• ", "- [x] ", "#4 ", "Hand 3: "]


@pytest.mark.parametrize("marker", [*MARKERS, "Hand 3 ", "Deal #3 - ", "2026-03-02 "])
def test_a_lists_marker_is_no_card(marker):
    date = marker.strip() if marker.startswith("2026") else ""
    assert deals(read(marker + HAND)) == [row(date=date)]
    with pytest.raises(CribbageError, match="is 5 cards"):
        deals(read(marker + HAND[:-3]))


def test_bare_numbers_that_count_the_lines_are_no_cards():
    table = read(f"1\t{HAND}\n2\t{HAND[:-3]}\n")
    assert [each.fields["cards"] for each in table.rows] == [HAND, HAND[:-3]]
    for hands in ("1 2 3 4 5 6\n2 3 4 5 6 7\n", "1.0 2.0 3.0 4.0 5.0 6.0"):
        assert deals(read(hands))[0].cards[0] == "A"


@pytest.mark.parametrize(
    "line", ["5. 5. 6. 7. 8. 9.", "(5) (5) (6) (7) (8) (9)", "5.0 5.0 6 7 8 9", "55-67 8-9"]
)
def test_cards_that_look_like_a_marker_or_a_score_are_cards(line):
    assert deals(read(line)) == [row(cards="5 5 6 7 8 9")]


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("{} (pone, 61-70) (toss 5H KS)", {"role": "pone", "score": "61-70", "toss": "5H KS"}),
        ("{} as dealer", {"role": "dealer"}),
        ("As non-dealer: {}", {"role": "pone"}),
        ("{}; my crib; threw 5-5; cut 7D", {"role": "dealer", "toss": "5 5", "starter": "7D"}),
        ("61*-70 {}", {"score": "61*-70"}),
        ("{} toss 5-5 14-9", {"toss": "5 5", "score": "14-9"}),
        ("{} at 4-6", {"score": "4-6"}),
        ("{} score: 61 to 70, kept 5H 5S JD 4C", {"score": "61-70", "toss": "6H KS"}),
        ("keep 5H 5S JD 4C, toss 6H KS", {"toss": "6H KS"}),
        ("{} pone toss J K played 5 T 15-2", {"role": "pone", "toss": "J K", "played": "5 T 15-2"}),
        ("{}  # a hard toss", {}),
    ],
)
def test_a_line_may_give_the_rest_of_its_deal(line, fields):
    assert deals(read(line.format(HAND))) == [row(**fields)]


@pytest.mark.parametrize(
    "line",
    [
        f"{HAND} 4-6",  # a score, or a toss
        f"3-12 {HAND}",  # a score, or a date
        f"{HAND} opp dealer",
        f"{HAND} 61-70* dealer",
        f"{HAND} toss 5H KS toss JD KS",
        "5H 5S JD 4C 6H as dealer",
        "5H 5S 61-70",
        "5H 5X JD 4C 6H KS",
        "5X 5Y JZ 4V 6N KL",
        "55JZ46",
        "five five jack four six kign",
        "toss 5H KS",
        "dealer",
    ],
)
def test_a_line_that_is_mistyped_or_has_two_readings_is_a_bad_row(line):
    table = read(f"{HAND}\n{line}\n")
    with pytest.raises((CribbageError, AssertionError)):
        deals(table)
    assert 2 in [*lines(table), *table.errors]


@pytest.mark.parametrize(
    "title",
    ["Game 2 of 3", "3 March 2026", "3/2/2026", "Club night 12/3/26 at 7:30", "Tuesday, hands"],
)
def test_a_title_is_skipped_and_named(title):
    log = log_of(f"{title}\n{HAND}\n")
    assert (deals(log.tables[Place()]), log.notes) == ([row()], ["Skipped line 1, with no deal."])


@given(
    st.permutations(DECK).map(lambda pack: pack[:6]),
    st.sampled_from([" ", "-", ",", "/", ". ", ""]),
    st.sampled_from([1, 2]),
)
def test_no_whole_hand_is_taken_for_a_title_or_loses_a_card(cards, separator, letters):
    line = separator.join(card[:letters] for card in cards)
    assert deals(read(line))[0].cards == tuple(card[:letters] for card in cards)


def test_no_line_under_a_cards_header_is_a_title():
    assert lines(read(f"March\nCards\n1. {HAND} pone\nforgot\n")) == [3, 4]


@given(
    st.permutations(DECK).map(lambda pack: pack[:6]),
    st.sampled_from(["", *MARKERS]),
    st.tuples(st.integers(0, 120), st.integers(0, 120)),
    st.permutations(range(3)),
)
def test_the_parts_of_a_line_may_come_in_any_order(cards, marker, score, order):
    hand, toss, starred = " ".join(cards), " ".join(cards[:2]), f"{score[0]}*-{score[1]}"
    parts = ["dealer", starred, f"toss {toss}"]
    line = f"{marker}{hand} {' '.join(parts[at] for at in order)}"
    assert deals(read(line)) == [row(cards=hand, toss=toss, score=starred)]
