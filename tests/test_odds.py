"""The win table and advice by score."""

import csv
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribopt import CribbageError, Game, rank_discards, rank_plays, win_odds
from cribopt._arena.solved import Expert
from cribopt._engine.evaluate import for_points
from cribopt._engine.networks import shipped
from cribopt._engine.rollout import dealt_at
from cribopt._rules.cards import DECK
from cribopt._rules.position import read_position, skunk_level
from cribopt._rules.variant import SIX_CARD
from cribopt._solve import win_table
from cribopt._tables import wins

WORTH = (1, 2, 5)
SOLVED_SCORES = Path(__file__).parent / "cases/endgame.csv"


@pytest.mark.slow
def test_advice_averages_to_the_win_table():
    random = Random(0)
    best = [rank_discards(random.sample(DECK, 6), score="30*-35").dealer[0].win for _ in range(400)]
    error = np.std(best) / len(best) ** 0.5
    assert np.mean(best) == pytest.approx(win_odds("30*-35").dealer.win, abs=3 * error)


def test_a_win_table_gives_the_skunks_that_playing_forwards_does(monkeypatch):
    # Two kinds of deal, equally likely: pone pegs first in one, and his heels comes in the other.
    pegged = np.array([[[3, 0], [0, 4]], [[0, 1], [2, 0]]], np.int8)
    heels, hands, crib = np.array([0, 2]), np.array([[24, 8], [4, 20]]), np.array([2, 29])
    sides, steps = np.eye(2, dtype=int), [heels[:, None] * [0, 1], *pegged.swapaxes(0, 1)]
    steps += [hands * sides[0], hands * sides[1], crib[:, None] * sides[1]]
    tally = win_table._Tally(networks := shipped(SIX_CARD))
    ends = dealt_at(networks, for_points(SIX_CARD), 2, np.random.default_rng(0))
    tally.add(win_table._Played(ends, np.transpose(steps, (0, 2, 1))))
    table = win_table.work_backwards(tally.goes_out, tally.totals / 2)
    monkeypatch.setattr(wins, "by_side", lambda _variant: table)

    def endings(dealer, pone):
        found = np.zeros(6)
        for deal in (0, 1):
            steps = [(1, heels[deal]), *((s, p[s]) for p in pegged[deal] for s in (0, 1))]
            scores = [pone, dealer]
            for seat, points in [*steps, *enumerate(hands[deal]), (1, crib[deal])]:
                scores[seat] += int(points)
                if scores[seat] >= 121:
                    found[3 * (1 - seat) + skunk_level(scores[1 - seat], 121)] += 0.5
                    break
            else:
                found += np.roll(endings(*scores), 3) / 2
        return found

    for dealer, pone in [(0, 0), (119, 120), (117, 118), (90, 97), (88, 100), (70, 20)]:
        odds, found = win_odds((dealer, pone), match_points=WORTH).dealer, endings(dealer, pone)
        assert (odds.win, odds.skunk) == pytest.approx(
            (found[:3].sum(), found[1:3].sum()), abs=1e-6
        )
        assert odds.skunked == pytest.approx(found[4:].sum(), abs=1e-6)
        assert odds.match_points == pytest.approx((found[:3] - found[3:]) @ WORTH, abs=1e-5)


def test_published_chances():
    assert 0.55 < win_odds("0*-0").dealer.win < 0.57
    assert win_odds("35*-37").dealer.win == pytest.approx(0.51, abs=0.01)
    # These come from another bot's self-play, and are rough.
    for score, published in ((60, 0.55), (90, 0.50), (115, 0.23), (120, 0.65)):
        assert win_odds((score, score)).dealer.win == pytest.approx(published, abs=0.04)


def solved_scores():
    known_gap = pytest.mark.xfail(strict=True, reason="See the limits in docs/method.md.")
    for case in csv.DictReader(SOLVED_SCORES.read_text().splitlines()):
        if case["dealer_score"] == "117":
            yield from (pytest.param(case, 0.01, marks=known_gap), (case, 0.03))
        else:
            yield case, 0.01


@pytest.mark.parametrize(("case", "within"), [*solved_scores()])
def test_the_last_holes_agree_with_a_solver_of_both_seats(case, within):
    stated = win_odds((int(case["dealer_score"]), int(case["pone_score"]))).dealer.win
    low, high = float(case["dealer_wins_low"]), float(case["dealer_wins_high"])
    assert low - within < stated < high + within


def test_a_hole_gained_never_hurts():
    table = wins.by_side(SIX_CARD)[1, 1:, 1:]
    assert np.diff(table, axis=0).min() >= 0 >= np.diff(table, axis=1).max()
    assert 0 <= table.min() <= table.max() <= 1


@given(st.integers(0, 120), st.integers(0, 120))
def test_the_two_sides_of_a_score_agree(mine, theirs):
    me, them = win_odds((mine, theirs)).dealer, win_odds((theirs, mine)).pone
    assert me.win + them.win == pytest.approx(1)
    assert (me.skunk, me.match_points) == pytest.approx((them.skunked, -them.match_points))
    assert me.match_points == pytest.approx(4 * me.win - 2 + me.skunk - me.skunked)
    assert (me.skunk == 0) if theirs > 90 else (0 <= me.skunk <= me.win + 1e-9)


@pytest.mark.parametrize(("score", "skunk"), [("10-89*", "<1%"), ("10-91*", "0%")])
def test_a_skunk_is_called_impossible_only_past_the_line(run, score, skunk):
    row = next(line for line in run("odds", score).stdout.splitlines() if line.startswith("Pone"))
    assert row.split()[2] == skunk


def test_a_short_game_has_no_double_skunk():
    odds = win_odds("60*-0", target=61, match_points="1/2/9").dealer
    assert odds.match_points == pytest.approx(2, abs=0.001)


def test_whoever_counts_out_first_is_told_to_press():
    assert win_odds("100*-110").dealer.stance == "defend"
    assert win_odds("110-100*").pone.stance == "press"


@given(st.text(max_size=12) | st.from_regex(r"\A[\d* -]{0,9}\Z"))
def test_any_text_is_a_score_or_a_clear_error(text):
    try:
        position = read_position(text, SIX_CARD, (0, 1), 121)
    except CribbageError as error:
        assert "\n" not in str(error)
    else:
        assert 0 <= min(position.scores) <= max(position.scores) <= 120


def test_the_score_can_change_the_advice(run):
    cards = "A 4 6 7 8 K"
    ranking = rank_discards(cards, score="115-119*")
    assert ranking.pone[0].win == max(row.win for row in ranking.pone)
    assert min(row.behind for row in ranking.pone) == 0
    assert (
        "The score changes the advice"
        in run("discard", "A 3 5 5 J Q", "--score", "115-119*").stdout
    )


def test_the_last_holes_have_no_impossible_trade(run):
    assert "trade" not in run("odds", "119-115").stdout
    assert "trade" in run("odds", "118-115").stdout


def test_a_toss_at_a_score_is_graded_by_what_it_costs(run):
    ranking = rank_discards("A 3 5 5 J Q", score="115-119*")
    usual, best = next(row for row in ranking.pone if not row.behind), ranking.pone[0]
    toss = " ".join(usual.toss)
    text = run("discard", "A 3 5 5 J Q", "--score", "115-119*", "--toss", toss).stdout
    assert (
        f"your toss of {toss} costs {usual.win_behind:.1%} in winning chance, "
        f"though it averages {best.behind:.2f} more points"
    ) in " ".join(text.split())


def test_points_decide_when_every_choice_wins():
    ranking = rank_discards("5H 5S JD 4C 6H KS", score="120*-0")
    assert [row.win for row in ranking.dealer] == pytest.approx([1] * 15, abs=1e-5)
    assert ranking.dealer[0].behind == 0


def test_the_goal_orders_the_rows():
    rows = rank_discards("2 3 6 9 J Q", score="85-112*", goal="match-points").pone
    worth = [row.match_points for row in rows]
    assert worth == pytest.approx(sorted(worth, reverse=True), abs=1e-4)


def test_pegging_out_wins_for_certain():
    best = rank_plays("A 4 7 K", role="dealer", played="8", score="119-120").plays[0]
    assert (best.card, best.win) == ("7", pytest.approx(1))


def test_four_of_a_kind_with_an_unknown_starter_has_sound_chances():
    (row, *_) = rank_plays("JC JD JH JS", role="pone", score="60-60").plays
    assert 0.3 < row.win < 0.8


@pytest.mark.parametrize("scores", [(70, 75), (108, 112), (117, 116)])
def test_expert_tosses_as_discard_does_and_lays_cards_that_peg_finds_sound(scores):
    game, expert, costs = Game(seed=11, scores=scores), Expert(), []
    while view := game.view:
        seat = {"role": view.role, "score": view.score}
        if game.phase == "discard":
            toss = expert.discard(view)
            assert set(toss) == set(rank_discards(view.hand, **seat).seat(view.role)[0].toss)
            game.discard(toss)
        else:
            known = {"played": view.played, "starter": view.starter, "toss": view.toss}
            card, rows = expert.play(view), rank_plays(view.keep, **seat, **known).plays
            costs.append(next(row.win_behind for row in rows if row.card == card))
            game.play(card)
    assert game.result and np.mean(costs) < 0.002
