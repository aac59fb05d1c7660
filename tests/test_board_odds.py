"""The odds of a game on the page's board, before, in and after a deal."""

from functools import cache

import numpy as np
import pytest

from cribopt import win_odds
from cribopt._analysis.winning.mid_deal import mid_deal
from cribopt._analysis.winning.races import Race, before_deal
from cribopt._engine.networks import shipped
from cribopt._engine.rollout import points_by_step
from cribopt._rules.variant import TABLES
from tests.browsers import ask

EVERY_TABLE = pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
AT_112 = [f"{side}+28" for side in "01" * 4] + ["deal"]


def odds(moves, table="six-card", dealer=0):
    return ask("board_odds", table=table, dealer=dealer, moves=moves)["odds"]


def chance(*moves):
    """Pone's, from 112 all."""
    return odds([*AT_112, *moves])["shares"][0]


def test_pegging_helps_the_side_that_pegs():
    assert chance() == win_odds("112-112*").pone.win
    assert chance("1+2") < chance() < chance("0+2") < chance("0+2", "0+3")


def test_a_hand_that_falls_short_leaves_the_dealer_the_favourite():
    pegging = ("1+2", "0+1", "1+1")
    assert chance(*pegging) > 0.4 and chance(*pegging, "0+7") < 0.15
    said = odds([*AT_112, *pegging, "0+7"])["lines"][0]["text"]
    assert said == "Most likely still to come: their hand and their crib."


@EVERY_TABLE
@pytest.mark.parametrize("holes", [2, 9, 25, 55])
def test_a_deal_with_no_points_has_the_odds_before_it(table, holes):
    need = tuple(range(holes, holes + table.side_count))
    before = before_deal(table, 0, Race(need))
    assert mid_deal(table, need, []).shares == pytest.approx(before, abs=0.005)


@EVERY_TABLE
def test_a_deal_that_is_counted_has_the_odds_of_the_next(table):
    for dealer in range(table.players):
        # Round from the dealer's left: the play, the hands, and then the crib.
        sides = [(dealer + 1 + seat) % table.side_count for seat in range(table.players)]
        moves = [f"{side}+1" for side in sides] + [f"{side}+8" for side in [*sides, sides[-1]]]
        counted, after = (odds(each, table.title, dealer) for each in (moves, [*moves, "deal"]))
        assert counted["shares"] == pytest.approx(after["shares"], abs=0.005)
        assert "seems to be over" in counted["lines"][0]["text"]


def played_deals(table, need, count):
    """[step, side, deal]: the points of other deals than the sample's, played to the score."""
    networks, random = shipped(table), np.random.default_rng(1)
    return points_by_step(networks, np.array(need), count, random)[1]


@pytest.mark.slow
@EVERY_TABLE
@pytest.mark.parametrize("holes", [9, 24])
def test_the_odds_in_mid_deal_foretell_those_after_it(table, holes):
    """They must beat both the odds before the deal, and those of a deal that has ended."""
    need, board = (holes,) * table.side_count, shipped(table).board
    in_mid_deal = cache(lambda scored: mid_deal(table, need, scored).shares[0])
    points, random, misses = played_deals(table, need, 500), np.random.default_rng(2), []
    for deal in points.transpose(2, 0, 1):
        left, scored, moments = np.array(need), (), []
        for step in deal[deal.any(axis=1)]:
            left, scored = left - step, (*scored, (int(step.argmax()), int(step.max())))
            if left.min() <= 0:
                break
            moments.append((scored, board.after_deal(left)[0]))
        if moments:
            # Each moment of a deal counts, and one is drawn to stand for all.
            scored, as_ended = moments[random.integers(len(moments))]
            guesses = in_mid_deal(scored), board.before_deal(np.array(need))[0], as_ended
            misses.append((len(moments), *(np.array(guesses) - board.after_deal(left)[0])))
    weights, *errors = np.array(misses).T
    now, before, ended = np.average(np.square(errors), axis=1, weights=weights)
    assert now < min(before, ended)
    assert abs(np.average(errors[0], weights=weights)) < 0.08


@EVERY_TABLE
def test_points_in_any_order_give_odds(table):
    shares = odds(["0+1"] * 30 + ["1+29", "1+19"], table.title)["shares"]
    assert sum(shares) == pytest.approx(1) and min(shares) > 0


def test_in_doubles_the_deal_goes_round_all_four():
    def dealer(deals):
        shown = ask("board", table="doubles", dealer=2, moves=["0+1", "deal"] * deals)
        return shown["players"][shown["dealer"]]

    assert [dealer(deals) for deals in range(5)] == ["Partner", "Right", "You", "Left", "Partner"]
    log = ask("board_log", table="doubles", seed=1, dealer=2, moves=["0+29", "deal"] * 5)
    assert [row["seat_number"] for row in log["rows"]] == list("10321")
