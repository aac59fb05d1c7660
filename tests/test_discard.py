"""The discard evaluator, against plain loops over the readable scorer."""

import csv
import pickle
from collections import Counter
from dataclasses import FrozenInstanceError
from itertools import combinations, permutations, product
from math import comb, prod
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribopt import Card, CribbageError, parse_cards, rank_discards, score_hand
from cribopt._analysis.discard.evidence import sources
from cribopt._rules.cards import DECK
from cribopt._rules.show import show_points
from cribopt._rules.variant import SIX_CARD
from cribopt._tables import store
from cribopt._tables.opponents import POLICY_FILES, SHARES, skilled
from cribopt._tables.ranks import hands, left_after, place_of

PLAIN = {"opponent": "random", "pegging": False}
CASES = list(csv.DictReader((Path(__file__).parent / "cases/discards.csv").open(encoding="utf-8")))
deals = st.lists(st.sampled_from(DECK), min_size=6, max_size=6, unique=True)


def spread(counter):
    return [counter[score] / counter.total() for score in range(30)]


def mean(distribution):
    return sum(score * chance for score, chance in enumerate(distribution))


def every_crib(dealt, toss, weight=lambda rest, starter: 1):
    unseen = [card for card in DECK if card not in dealt]
    cribs = Counter()
    for rest in combinations(unseen, 4 - len(toss)):
        for starter in unseen:
            if starter not in rest:
                cribs[show_points(toss + rest, starter, crib=True)] += weight(rest, starter)
    return spread(cribs)


@pytest.mark.parametrize("cards", sorted({case["cards"] for case in CASES}))
def test_known_means(cards):
    ranking = rank_discards(cards, players=2 if len(cards.split()) == 6 else 4, **PLAIN)
    for case in (case for case in CASES if case["cards"] == cards):
        row = ranking.find("pone", case["toss"])
        assert (row.hand, row.crib) == pytest.approx(
            (float(case["hand"]), float(case["crib"])), abs=1e-9
        )


@pytest.mark.parametrize("cards", ["2H 4H 9H JH 3H 7C", "JC JD JH 5H 6H TC", "5C 5D 5H 5S JS 4S"])
def test_every_toss_equals_a_plain_loop(cards):
    dealt = parse_cards(cards)
    for row in rank_discards(cards, role="dealer", **PLAIN).dealer:
        scores = [score_hand(row.keep, starter).total for starter in DECK if starter not in dealt]
        crib = every_crib(dealt, row.toss)
        assert row.hand_distribution == pytest.approx(spread(Counter(scores)), abs=1e-12)
        assert row.crib_distribution == pytest.approx(crib, abs=1e-12)
        assert (row.hand, row.crib) == pytest.approx((np.mean(scores), mean(crib)), abs=1e-9)
        assert (row.hand_min, row.hand_max) == (min(scores), max(scores))
        assert (row.crib_min, row.crib_max) == tuple(np.flatnonzero(crib)[[0, -1]])


def test_five_cards_equal_a_plain_loop_and_three_players_halve_the_crib():
    ranking = rank_discards("JH 5H 6H 9H JC", players=3, opponent="random", pegging=False)
    row = ranking.find("pone", "JH")
    assert (ranking.opponent, ranking.pegging, ranking.cribs) == ("random", False, 47 * 15180)
    assert row.crib_distribution == pytest.approx(every_crib(ranking.cards, row.toss), abs=1e-12)
    assert row.total == pytest.approx(row.hand - row.crib / 2)
    assert ranking.find("dealer", "JH").total == pytest.approx(row.hand + row.crib)
    four = rank_discards("JH 5H 6H 9H JC", players=4, opponent="random", pegging=False).find(
        "pone", "JH"
    )
    assert four.total == pytest.approx(row.hand - row.crib)


def test_a_skilled_opponent_is_weighed_with_exact_card_removal():
    dealt = parse_cards("JH 5H 5C 9H 2H KD")
    left = left_after(dealt).astype(int).tolist()
    chances = np.zeros((91, 13))
    for role, toss, keep, share in store.array(POLICY_FILES[True]).tolist():
        if role == 0:
            held = Counter([*hands(4)[keep], *hands(2)[toss]])
            ways = prod(comb(left[rank], copies) for rank, copies in held.items())
            for starter in range(13):
                chances[toss, starter] += share / SHARES * ways * (left[starter] - held[starter])
    assert chances.sum() == pytest.approx(comb(46, 6) * 40)
    chances /= chances.sum()
    assert skilled(SIX_CARD, 0).crib_chances(left_after(dealt)[:, None])[0] == pytest.approx(
        chances
    )

    unseen = [card for card in DECK if card not in dealt]
    cribs = Counter(
        (place_of(rest), starter.rank - 1)
        for rest in combinations(unseen, 2)
        for starter in unseen
        if starter not in rest
    )

    def weight(rest, starter):
        cell = place_of(rest), starter.rank - 1
        return chances[cell] / cribs[cell]

    row = rank_discards(dealt, role="dealer").find("dealer", "JH 5H")
    crib = every_crib(dealt, row.toss, weight)
    assert row.crib_distribution == pytest.approx(crib, abs=1e-12)
    assert row.crib == pytest.approx(mean(crib), abs=1e-9)


def test_missing_suits_give_the_mean_over_every_filling_without_unproven_flushes():
    typed = parse_cards("2H 7H 9H JH J 5")
    fillings = [(*typed[:4], Card("J" + a), Card("5" + b)) for a, b in product("CDS", "CDHS")]
    rankings = [rank_discards(filled, role="pone", **PLAIN) for filled in fillings]
    ours = rank_discards(typed, role="pone", **PLAIN)
    for places in combinations(range(6), 2):
        row = ours.find("pone", [typed[place] for place in places])
        rows = [each.find("pone", [each.cards[place] for place in places]) for each in rankings]
        for part, (name, cards) in enumerate([("hand", row.keep), ("crib", row.toss)]):
            proven = all(card.suit for card in cards)
            filled = [getattr(r, name) - (not proven) * sources(r)["flush"][part] for r in rows]
            assert getattr(row, name) == pytest.approx(np.mean(filled), abs=1e-9)
            assert mean(getattr(row, f"{name}_distribution")) == pytest.approx(np.mean(filled))


def test_least_and_greatest_cover_every_filling():
    row = rank_discards("5 5 5 J 2 3", **PLAIN).find("pone", "2 3")
    assert (row.hand_min, row.hand_max) == (14, 29)


@given(deals, st.randoms(), st.sampled_from(list(permutations("CDHS"))))
@settings(max_examples=40)
def test_card_order_and_suit_names_change_nothing(cards, random, suits):
    renamed = str.maketrans("CDHS", "".join(suits))
    other = random.sample([card.translate(renamed) for card in cards], 6)
    first, second = rank_discards(cards), rank_discards(other)
    for role in first.roles:
        for row in first.seat(role):
            twin = second.find(role, [card.translate(renamed) for card in row.toss])
            assert (twin.total, twin.tied) == (pytest.approx(row.total, abs=1e-11), row.tied)


@given(deals, st.booleans())
@settings(max_examples=25)
def test_means_distributions_and_sources_agree(cards, suitless):
    ranking = rank_discards([card[0] if suitless else card for card in cards])
    for role, sign in (("dealer", 1), ("pone", -1)):
        rows = ranking.seat(role)
        assert len(rows) == 15
        assert rows[0].behind == 0
        for row in rows:
            means = (mean(row.hand_distribution), mean(row.crib_distribution))
            assert means == pytest.approx((row.hand, row.crib))
            assert np.sum(list(sources(row).values()), axis=0) == pytest.approx(means)
            assert row.total == pytest.approx(row.hand + sign * row.crib + row.peg)
            assert row.behind == pytest.approx(rows[0].total - row.total, abs=1e-9)
            assert (row.lead in row.keep) == (role == "pone")


def test_ties_are_marked_and_keep_one_order_however_the_cards_are_typed():
    for cards in ("5H 5S JD 4C 6H KS", "KS 6H 4C JD 5S 5H"):
        rows = rank_discards(cards, **PLAIN).dealer
        assert [set(row.toss) for row in rows[2:4]] == [{"5H", "JD"}, {"5S", "JD"}]
        assert [row.tied for row in rows[:5]] == [False, False, True, True, False]


def test_results_are_immutable_tables():
    ranking = rank_discards("5H 5S JD 4C 6H KS", toss="5H KS")
    with pytest.raises(FrozenInstanceError):
        ranking.pone[0].total = 0
    assert pickle.loads(pickle.dumps(ranking)) == ranking
    frame = ranking.to_frame()
    assert len(frame) == 30
    assert set(frame[frame.yours].toss) == {"5H KS"}
    assert "JD KS" in ranking._repr_html_()


@pytest.mark.parametrize(
    "options",
    [
        {"role": "crib"},
        {"opponent": "good"},
        {"pegging": "no"},
        {"players": 5},
        {"goal": "points"},
        {"target": 122},
        {"toss": "5H"},
        {"toss": "2C 3C"},
        {"score": (1, 2, 3)},
        {"score": (1.5, 2)},
        {"match_points": "1/2"},
        {"match_points": "1/nan/2"},
    ],
)
def test_bad_arguments_raise_the_library_s_error(options):
    with pytest.raises(CribbageError):
        rank_discards("5H 5S JD 4C 6H KS", **options)
