"""Five-card cribbage: its rules, its exact tosses and its solved play."""

import csv
import json
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
import pytest

from cribopt import (
    CribbageError,
    Game,
    parse_cards,
    rank_discards,
    rank_plays,
    score_hand,
    score_play,
    statistics,
    win_odds,
)
from cribopt._arena.simple import Tips
from cribopt._rules import events as ev
from cribopt._rules.cards import DECK, card_of, in_order
from cribopt._rules.play import Play
from cribopt._rules.show import show_points
from cribopt._rules.variant import FIVE_CARD
from cribopt._solve.pegging import cfr, packing
from cribopt._solve.pegging import state as fast
from cribopt._solve.pegging.tree import Strategy, strategy, tree
from cribopt._solve.pegging.values import best_values, opponents
from cribopt._tables import store
from cribopt._tables.ranks import GO, cards_at, counts, kinds, place_of, ways
from tests.reference_play import best_response, net_points

FIVE = {"variant": "five-card"}
PLAIN = {"opponent": "random", "pegging": False, **FIVE}
CASES = list(csv.DictReader((Path(__file__).parent / "cases/five_card.csv").open(encoding="utf-8")))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['kind']} {case['cards']}")
def test_each_case_is_right(case):
    kind, cards, right = case["kind"], case["cards"], case["right"]
    if right == "refused":
        with pytest.raises(CribbageError, match="no second count"):
            score_play(cards, **FIVE)
    elif kind == "play":
        assert score_play(cards, **FIVE).totals == tuple(map(int, right.split()))
    elif kind == "toss":
        dealt, toss = cards.rstrip(")").split("(")
        row = rank_discards(dealt, **PLAIN).find("dealer", toss)
        assert [row.hand, row.crib] == pytest.approx(list(map(float, right.split())), abs=1e-6)
    else:
        assert score_hand(cards, crib=kind == "crib", **FIVE).total == int(right)


@pytest.mark.parametrize("cards", ["2D 7D 9D JD KC", "5H 5S 5C JD JH"])
def test_the_tosses_equal_a_plain_loop(cards):
    dealt = parse_cards(cards)
    unseen = [card for card in DECK if card not in dealt]
    for row in rank_discards(cards, role="pone", **PLAIN).pone[::3]:
        hands = [show_points(row.keep, starter) for starter in unseen]
        cribs = [
            show_points(row.toss + theirs, starter, crib=True)
            for starter in unseen
            for theirs in combinations([card for card in unseen if card != starter], 2)
        ]
        assert len(cribs) == 47 * 1035
        assert (row.hand, row.crib) == pytest.approx((np.mean(hands), np.mean(cribs)), abs=1e-9)
        for stated, found in ((row.hand_distribution, hands), (row.crib_distribution, cribs)):
            assert stated == pytest.approx(np.bincount(found, minlength=30) / len(found), abs=1e-9)


def test_the_first_pone_pegs_three_for_last_once_in_a_game_to_61():
    game = Game(seed=3, dealer=1, **FIVE)
    assert (game.scores, game.view.target, len(game.view.hand)) == ((3, 0), 61, 5)
    assert max(game.run([Tips(), Tips()]).scores) == 61
    assert sum(isinstance(each, ev.Scored) and each.source == "last" for each in game.events) == 1
    assert Game.replay(each.to_dict() for each in game.events).events == game.events
    assert Game(scores=[10, 0], **FIVE).scores == (10, 0)


def test_a_record_from_before_there_were_variants_replays():
    game = Game(seed=3)
    game.run([Tips(), Tips()])
    record = [event.to_dict() for event in game.events]
    del record[0]["variant"]
    assert Game.replay(record).events == game.events


def test_cards_that_were_not_laid_are_shown():
    game = Game(dealer=1, packs=["KS 5S 5C 2D 3D QH 6H 6C 8D 9D AC"], **FIVE)
    for choice in ("2 3", "8 9"):
        game.discard(choice)
    for card in ("K", "Q", "5S", "6H"):
        game.play(card)
    shown = [each.cards for each in game.events if isinstance(each, ev.Shown)]
    assert (game.phase, list(map(len, shown))) == ("discard", [3, 3, 4])


@pytest.mark.parametrize("pack", [DECK, DECK[:8] + DECK[36:], DECK[:24]], ids=len)
def test_the_packed_state_scores_nothing_after_the_one_count(pack):
    random = Random(1)
    for _ in range(1000):
        cards = random.sample(pack, 6)
        held, play = [cards[:3], cards[3:]], Play.start(FIVE_CARD)
        state, totals = fast.start_of(FIVE_CARD), [0, 0]
        while not fast.is_over(state):
            assert fast.is_dead(state) == (play.turn is None)
            hand = held[fast.turn_of(state)]
            if card := next((c for c in hand if c.rank <= fast.ceiling_of(state)), None):
                hand.remove(card)
            if play.turn is not None:
                play = play.lay(card) if card else play.go()
            state, scorer, points = fast.advance(state, card.rank - 1 if card else GO)
            totals[scorer] += points
            assert tuple(totals) == play.totals


@pytest.mark.parametrize("seed", range(4))
def test_the_search_equals_a_plain_best_response(seed):
    random, seat = Random(seed), seed % 2
    keep = in_order(card_of(card.rank) for card in random.sample(DECK, 3))
    theirs = {place_of(random.sample(DECK, 3)) for _ in range(60)}
    guesses = [(k, cards_at(3, k), 1 / len(theirs)) for k in theirs]
    start, plan = Play.start(FIVE_CARD), strategy(FIVE_CARD)
    plain = best_response(plan, start, seat, keep, guesses, net_points(seat))
    pay = opponents(np.bincount(list(theirs), minlength=kinds(3))[:, None])
    assert best_values(plan, pay, seat, place_of(keep)).max() == pytest.approx(plain, 1e-4)


@pytest.mark.slow
def test_exploitability_is_measured_as_brute_force_measures_it():
    deck = np.bincount([0] * 2 + [4] * 3 + [5] * 2 + [8] * 2 + [12] * 3, minlength=13).astype(float)
    rates = np.tile(ways(3, deck[:, None]).T / 220, (2, 1))
    regret, average = cfr.blank(FIVE_CARD), cfr.blank(FIVE_CARD)
    for step in range(1, 4):
        cfr.train(FIVE_CARD, regret, average, rates, step, deck)
    plan = Strategy(*tree(FIVE_CARD), packing.pack(FIVE_CARD, average))
    plain = np.zeros(2)
    for seat, mine in np.argwhere(rates):
        theirs = ways(3, (deck - counts(3)[mine])[:, None])[:, 0] / 84
        guesses = [(k, cards_at(3, k), theirs[k]) for k in np.flatnonzero(theirs)]
        start, hand = Play.start(FIVE_CARD), cards_at(3, mine)
        value = best_response(plan, start, seat, hand, guesses, net_points(seat))
        plain[seat] += rates[seat, mine] * value
    mixes = packing.unpack(FIVE_CARD, plan.totals)
    assert cfr.best_responses(FIVE_CARD, mixes, rates, deck) == pytest.approx(plain, abs=1e-4)


def test_the_shipped_solution_meets_its_target():
    assert store.entry("five-card/strategy.npy.xz")["exploitability"] < 0.003
    assert store.entry("five-card/tosses_pegging.npy")["exploitability"] < 0.001


def test_peg_says_when_the_play_is_over(run):
    words = ("peg", "K 5 4", "--pone", "--variant", "five-card", "--played", "K Q 5 6")
    assert "the play has one count, and it is over" in " ".join(run(*words).stdout.split())
    assert rank_plays("K 5 4", role="pone", played="K Q 5 6", **FIVE).plays == ()


def test_the_target_is_61_unless_given(run, refused):
    assert (
        json.loads(run("odds", "0-3", "--variant", "five-card", "--format", "json").stdout)[
            "target"
        ]
        == 61
    )
    assert "0 to 60" in refused("odds", "70-3", "--variant", "five-card")
    long, short = win_odds((100, 110), target=121, **FIVE), win_odds((40, 50), **FIVE)
    assert long.dealer.win == short.dealer.win


@pytest.mark.slow
def test_the_statistics_say_whether_three_for_last_is_fair(run):
    result = statistics("games", games=100, jobs=1, **FIVE)
    assert result["first_dealer_wins"].value == pytest.approx(win_odds("0*-3", **FIVE).dealer.win)
    assert result["without_last"].value == pytest.approx(win_odds("0*-0", **FIVE).dealer.win)
    assert 2 < result["fair_last"].value < 4
    assert not any(one.published for one in result.findings)
    assert "Three for last is" in run("stats", "--variant", "five-card", "--jobs", 1).stdout


def test_every_hand_of_three_is_counted():
    result = statistics("hands", **FIVE)
    assert (sum(result.hand.counts), result["ways_to_20"].value) == (22_100 * 49, 4)
    assert result.crib == statistics("hands").crib
