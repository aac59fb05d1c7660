import csv
import json
import subprocess
import sys
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import numpy as np
import pytest
from cribbage_scorer.cribbage_scorer import show_calc_score

from cribopt import CribbageError, score_hand
from cribopt._engine.hands import shown
from cribopt._report.score import aloud
from cribopt._rules.cards import DECK, SUITS, card_of
from cribopt._rules.show import show_points

CASES = list(csv.DictReader((Path(__file__).parent / "cases/show.csv").open(encoding="utf-8")))


def outside_score(hand, starter, crib):
    pairs = [(card.rank, card.suit) for card in hand]
    return show_calc_score((starter.rank, starter.suit), pairs, crib)[0]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_each_case_scores_as_the_rules_say(case):
    score = score_hand(case["hand"], case["starter"], crib=case["crib"] == "yes")
    assert score.total == int(case["points"]) == sum(item.points for item in score.items)


def test_every_set_of_five_ranks_agrees_with_an_outside_scorer():
    totals = []
    for ranks in combinations_with_replacement(range(1, 14), 5):
        if ranks[0] != ranks[4]:
            *hand, starter = (card_of(rank, SUITS[at % 4]) for at, rank in enumerate(ranks))
            totals.append(score_hand(hand, starter).total)
            assert totals[-1] == outside_score(hand, starter, False)
    assert len(totals) == 6175
    assert not {19, 25, 26, 27} & set(totals)


def test_suited_hands_and_cribs_agree_with_an_outside_scorer():
    rng, kinds = Random(1), set()
    two_suits = [card for card in DECK if card.suit in "CD"]  # Flushes are common in these.
    for turn in range(2000):
        *hand, starter = rng.sample(two_suits if turn % 2 else DECK, 5)
        crib = rng.random() < 0.5
        score = score_hand(hand, starter, crib=crib)
        assert score.total == outside_score(hand, starter, crib)
        assert score.total == show_points(hand, starter, crib=crib)
        kinds |= {(item.kind, item.points) for item in score.items}
    assert {("flush", 4), ("flush", 5), ("nobs", 1), ("run", 5)} <= kinds


def test_four_cards_count_without_a_starter():
    assert score_hand("5H 6H 7H JH").total == 9
    assert score_hand("5H 6H 7H JH", crib=True).total == 5


@pytest.mark.parametrize(
    ("cards", "crib", "total", "possible"),
    [
        ("2 4 8 Q K", False, 0, ("flush",)),
        ("2H 4H 8H QH K", False, 4, ("flush",)),
        ("2H 4H 8H QH Q", False, 6, ()),  # The starter cannot be a second queen of hearts.
        ("2H 4H 8H QH K", True, 0, ("flush",)),
        ("2H 4S 8 Q K", False, 0, ()),
        ("2 2 8 Q K", False, 2, ()),
        ("2 4 8 Q Q", True, 2, ()),
        ("2 2 8 J K", False, 2, ("nobs",)),
        ("2 2 8 JH KH", False, 3, ()),
        ("2 2 8 JH KS", False, 2, ()),
        ("2 2 8 J J", False, 4, ()),
        ("2 2 KH JH K", False, 4, ()),
    ],
)
def test_missing_suits_score_nothing_but_are_mentioned(cards, crib, total, possible):
    score = score_hand(cards, crib=crib)
    assert (score.total, score.possible) == (total, possible)


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ("5 5 K 2 A", "Fifteen two, fifteen four, and a pair is six."),
        ("7 8 A 3 K", "Fifteen two."),
        ("2 2 8 8 K", "Two pairs are four."),
        ("2 2 2 8 8", "Three of a kind is six, and a pair is eight."),
        ("J Q Q Q K", "Three of a kind is six, and three runs of three are fifteen."),
        ("9H TH JH QH KH", "A run of five is five, a flush is ten, and one for nobs is eleven."),
    ],
)
def test_a_hand_is_counted_aloud(cards, said):
    assert aloud(score_hand(cards).items) == said


def test_nothing_is_called_nineteen(run):
    printed = run("score", "2C 4D 6H 8S JH").stdout
    assert "scores 0" in printed
    assert "Nineteen" in printed
    assert "Points" not in printed


@pytest.mark.parametrize(
    ("claim", "awarded", "muggins", "said"),
    [(10, 10, 2, "misses 2"), (12, 12, 0, "is right"), (14, 12, 2, "2 too many"), (19, 0, 12, "0")],
)
def test_a_claim_is_settled_by_muggins(run, claim, awarded, muggins, said):
    score = score_hand("7 8 8 9 K", claim=claim)
    assert (score.total, score.awarded, score.muggins) == (12, awarded, muggins)
    assert said in run("score", "7 8 8 9 K", "--claim", claim).stdout.splitlines()[1]


def test_json_names_the_cards_of_each_combination(run):
    printed = json.loads(
        run("score", "5H", "--format", "json", "JD 2C", "8S", "--starter=AD").stdout
    )
    assert printed["total"] == 5
    assert printed["items"] == [
        {"kind": "fifteen", "cards": ["5H", "JD"], "points": 2},
        {"kind": "fifteen", "cards": ["2C", "5H", "8S"], "points": 2},
        {"kind": "nobs", "cards": ["JD"], "points": 1},
    ]


def test_a_hand_of_nothing_still_has_its_columns(run):
    assert run("score", "2 4 6 8 K", "--format", "csv").stdout == "kind,cards,points\n"
    assert score_hand("2 4 6 8 K").to_frame().shape == (0, 3)


def test_the_best_hand_fits_in_eighty_columns(run):
    lines = run("score", "5C 5D 5H JS 5S", "--claim", 19).stdout.splitlines()
    assert "scores 29" in lines[0]
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "No cards"),
        (["5H 5S JD"], "3 cards"),
        (["5H 5S JD 4C 6H KS"], "use discard"),
        (["5H 5S JD 4C 6H", "--starter", "KS"], "just the four"),
        (["5H 5S JD 4C", "--starter", "5H"], "5H is given twice"),
        (["5H 5S JD 4C", "--starter", "K Q"], "one card"),
        (["5H 5S JD 4C", "--claim", "-1"], "0 to 29"),
        (["--play"], "No cards"),
        (["4 6 5", "--play", "--claim", "0"], "--claim"),
        (["4 6 5", "--play", "--crib"], "--crib"),
    ],
)
def test_score_refuses_in_one_line(refused, words, said):
    assert said in refused("score", *words)


def test_the_library_refuses_a_claim_that_is_no_whole_number():
    with pytest.raises(CribbageError, match="whole number"):
        score_hand("7 8 8 9 K", claim=2.5)


def test_score_loads_no_numerical_library():
    command = [sys.executable, "-X", "importtime", "-m", "cribopt", "score", "5H 5S JD 4C 6H"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert b"scores 16" in done.stdout
    assert not any(name in done.stderr for name in (b"numpy", b"numba", b"pandas", b"joblib"))


@pytest.mark.parametrize(("size", "crib"), [(4, False), (4, True), (3, False)])
def test_shows_in_bulk_agree_with_the_scorer(size, crib):
    random = Random(size)
    # Two suits alone make flushes and nobs common.
    packs = (range(len(DECK)), range(0, len(DECK), 2))
    deals = np.array([random.sample(pack, size + 1) for pack in packs for _ in range(1000)])
    cards = [[DECK[place] for place in deal] for deal in deals]
    scores = [show_points(hand, starter, crib=crib) for *hand, starter in cards]
    assert shown(deals[:, :-1], deals[:, -1], crib=crib).tolist() == scores
