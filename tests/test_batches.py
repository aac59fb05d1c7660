"""`score_hands` and `toss_values` against the functions that take one hand."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from cribopt import CribbageError, parse_cards, rank_discards, score_hand, score_hands, toss_values
from cribopt._rules.variant import TABLES

NAMES = np.array([rank + suit for rank in "A23456789TJQK" for suit in "CDHS"])
# Seldom dealt: fours of a kind, jacks, flushes, and suits that a renaming would exchange.
RARE = [
    "JS JH JD JC 5S 5H",
    "KC KD KH KS AC AD",
    "2H 4H 6H 8H JH KH",
    "5S 5H 5D JS JH JD",
    "QD 7H JD 7D QH JH",
    "AC AD AH AS 2C 3C",
]


def dealt(count, size, pack=range(52)):
    return np.random.default_rng(1).permuted(np.tile(pack, (count, 1)), axis=1)[:, :size]


def numbered(text):
    return [NAMES.tolist().index(card) for card in text.split()]


def ranked(cards, size=2, **terms):
    ranking = rank_discards(cards, **terms)
    (role,) = ranking.roles
    return [ranking.find(role, toss).total for toss in combinations(parse_cards(cards), size)]


@pytest.mark.parametrize(
    ("variant", "crib", "size"),
    [
        ("six-card", False, 4),
        ("six-card", True, 4),
        ("five-card", False, 3),
        ("five-card", True, 4),
    ],
)
def test_scores_are_those_of_score_hand(variant, crib, size):
    two_suits = [card for card in range(24, 52) if card % 4 > 1]  # For flushes and nobs.
    cards = np.vstack([dealt(300, size + 1), dealt(500, size + 1, two_suits)])
    totals = score_hands(cards[:, :-1], cards[:, -1], crib=crib, variant=variant)
    each = [score_hand(row, crib=crib, variant=variant).total for row in NAMES[cards].tolist()]
    assert totals.tolist() == each


def test_every_hand_and_starter_give_the_known_counts():
    hands = np.array(list(combinations(range(52), 4)), np.uint8)
    counts = sum(
        np.bincount(score_hands(hands[(hands != cut).all(axis=1)], cut), minlength=30)
        for cut in range(52)
    )
    assert counts.sum() == 12_994_800
    assert counts[[0, 19, 25, 26, 27, 28, 29]].tolist() == [1_009_008, 0, 0, 0, 0, 76, 4]


def test_hands_and_starters_broadcast():
    hands, starters = dealt(3, 4, range(40)), np.arange(40, 52)
    grid = score_hands(hands[:, None], starters)
    assert grid.tolist() == [[score_hands(hand, cut) for cut in starters] for hand in hands]
    assert score_hands([], []).shape == (0,)
    assert toss_values([], role="pone").shape == (0, 15)


@pytest.mark.parametrize(
    "hands",
    [
        ["5C 5D 5H JS", "2s 4s 6s 10s"],
        [["5C", "5D", "5H", "JS"], ["2♠", "4♠", "6♠", "ten of spades"]],
        [parse_cards("5C 5D 5H JS"), parse_cards("2S 4S 6S TS")],
        np.array(["5C 5D 5H JS", "2S 4S 6S TS"]),
        pd.Series(["5C 5D 5H JS", "2S 4S 6S TS"]),
        pd.DataFrame([[16, 17, 18, 43], [7, 15, 23, 39]]),
        np.array([[16, 17, 18, 43], [7, 15, 23, 39]], np.int8),
        ((16, 17, 18, 43), (7, 15, 23, 39)),
    ],
)
def test_cards_come_as_numbers_or_text(hands):
    for starter in (19, "5S", ["5S", "5S"]):
        assert score_hands(hands, starter).tolist() == [29, 12]
    assert score_hands(iter(np.asarray(hands)), 19).tolist() == [29, 12]


def test_cards_without_suits_count_as_they_do_one_at_a_time():
    hands, starters = ["5 5 5 J", "2C 4C 6C JC", "2C 4C 6C J"], ["5", "9", "9C"]
    each = [score_hand(*cards).total for cards in zip(hands, starters, strict=True)]
    assert score_hands(hands, starters).tolist() == each
    deals = ["K 5 J 4 6 9", "5H 7S J 4H 6H KH", *RARE * 40]
    expected = [ranked(deal, role="dealer") for deal in deals[:3]]
    assert toss_values(deals, role="dealer")[:3] == pytest.approx(np.array(expected), abs=1e-9)


@pytest.mark.parametrize(
    ("hands", "starters", "said"),
    [
        ([[0, 1, 2, 52]], [4], "cannot hold '52'"),
        ([[0, 1, 2, 3]], [-1], "cannot hold '-1'"),
        (np.array([[0, 1, 2, 259]]), [4], "cannot hold '259'"),
        ([[0, 1, 2, 10**30]], [4], "from 0 to 51"),
        ([[0, 1, 2, 3], [4, 5, 6, 4]], 9, "Row 1 is 2C 2D 2H 2C 3D. 2C is given twice"),
        ([[0, 1, 2, 3]], [3], "AS is given twice"),
        (["5C 5D 5H 5S"], ["5"], "five 5s"),
        ([[0, 1, 2, 3.5]], [4], "cannot hold '3.5'"),
        (np.arange(4.0), 4, "whole number"),
        ([[False, True, 2, 3]], [4], "cannot hold 'True'"),
        ([["5H", "6H", "7H", 8]], ["9H"], "every card as text"),
        ([[0, 1, 2, 3], [4, 5, 6]], 9, "rows of one length"),
        ([[0, 1, 2]], [4], "Give 4 cards"),
        (["5H 6H 7H 8H", "5H 6H 7H"], "9H", "is 3 cards. Give 4"),
        (["5H 6H 7H 8H"], ["9H TH"], "is 2 cards. Give 1"),
        (["5H 6H 7H 1X"], ["9H"], "1X"),
        ([[0, 1, 2, 3]] * 2, [4, 5, 6], "do not match"),
        ([[0, 1, 2, 3]], None, "cannot hold 'None'"),
    ],
)
def test_bad_cards_are_refused(hands, starters, said):
    with pytest.raises(CribbageError, match=said):
        score_hands(hands, starters)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
@pytest.mark.parametrize(
    "terms",
    [
        {"role": "pone"},
        {"role": "dealer", "opponent": "random", "pegging": False},
        {"seat": 1},
        pytest.param({"role": "dealer", "opponent": "tips"}, marks=pytest.mark.slow),
        pytest.param({"role": "pone", "pegging": False}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_toss_values_are_those_of_rank_discards_in_bulk_and_alone(table, terms):
    terms = terms | table.options
    rare = [numbered(text)[: table.dealt] for text in RARE]
    few_ranks = dealt(100, table.dealt, range(36, 52))
    deals = np.vstack([rare, dealt(100, table.dealt), few_ranks])
    values = toss_values(deals, **terms)
    expected = [ranked(row, table.tossed, **terms) for row in NAMES[deals[:10]].tolist()]
    assert values[:10] == pytest.approx(np.array(expected), abs=1e-9)
    alone = [toss_values(deal, **terms) for deal in deals[::3]]
    assert values[::3] == pytest.approx(np.array(alone), abs=1e-9)


def test_toss_values_do_not_depend_on_jobs_or_on_how_a_batch_is_cut(monkeypatch):
    deals = dealt(600, 6)
    values = toss_values(deals, role="pone", jobs=1)
    assert np.array_equal(toss_values(deals, role="pone", jobs=2), values)
    monkeypatch.setattr("cribopt._batches.toss_values._MOST_IN_BULK", 250)
    cut = toss_values(deals.reshape(2, 300, 6), role="pone")
    assert cut == pytest.approx(values.reshape(2, 300, 15), abs=1e-9)


@pytest.mark.parametrize(
    ("deals", "terms", "said"),
    [
        (RARE, {}, "whose crib"),
        (RARE, {"role": "Dealer"}, "role cannot be"),
        (RARE, {"role": "pone", "players": 3}, "is 6 cards. Give 5"),
        (RARE, {"role": "pone", "jobs": 0}, "jobs cannot be"),
        ([[0, 1, 2, 3, 4, 0]], {"role": "pone"}, "AC is given twice"),
    ],
)
def test_toss_values_refuses(deals, terms, said):
    with pytest.raises(CribbageError, match=said):
        toss_values(deals, **terms)
