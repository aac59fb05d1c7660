"""A score in a club player's terms, and the zones of the win map."""

import csv
import json
from itertools import product

import numpy as np
import pytest

import cribopt
from cribopt import CribbageError, win_odds
from cribopt._analysis.winning.holes import holes_to_deal_from
from cribopt._analysis.winning.standing import average_deal, standing_at
from cribopt._analysis.winning.trades import trade_map
from cribopt._analysis.winning.win_odds import seats_of, win_map
from cribopt._report.odds import odds_blocks
from cribopt._rules.position import Position
from cribopt._rules.variant import SIX_CARD, TABLES, THREE_HANDED
from cribopt._web.api import answer

every_table = pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
ZONES = {"p": "press", "d": "defend", " ": "neutral"}


def said(result):
    return " ".join(result.stdout.split())


def on_the_map(table, seat, score, target):
    asked = {"table": table.title, "seat": seat, "score": score, "target": target}
    return json.loads(answer("chances", json.dumps(asked)).text)


def test_a_standing_is_what_a_player_would_work_out():
    """Pone makes 10 and the dealer 16. Then I peg 2 and count 8, while they peg 3."""
    standing = win_odds("98*-104", explain=True).dealer.standing
    assert standing.holes == tuple(holes_to_deal_from(SIX_CARD, 121))
    assert [side.deals_from for side in standing.sides] == [98, 114]
    assert [side.ahead + side.hole for side in standing.sides] == [98, 114]
    assert (standing.first_out, standing.out_by, standing.out_in) == (0, "hand", 2)
    assert [side.spare for side in standing.sides] == [3, -4]


@pytest.mark.parametrize(
    ("score", "finish"),
    [
        ("113-113*", (0, "hand", 1)),
        ("107*-105", (0, "crib", 1)),
        ("119*-115", (0, "pegging", 1)),
        ("116*-120", (1, "pegging", 1)),
    ],
)
def test_the_first_out_follows_the_order_of_counting(score, finish):
    ((_, odds),) = seats_of(win_odds(score, explain=True))
    assert (odds.standing.first_out, odds.standing.out_by, odds.standing.out_in) == finish


def test_with_three_the_deal_passes_to_the_left():
    leader, second, _ = average_deal(THREE_HANDED)
    sides = win_odds("50*-50-50", players=3, explain=True).dealer.standing.sides
    assert [side.deals_from - 50 for side in sides] == [0, round(leader), round(second + leader)]


def test_the_first_dealer_starts_ahead_and_pone_behind():
    dealer, pone = win_odds("0*-0", explain=True).dealer.standing.sides
    assert (dealer.deals_from, pone.deals_from) == (26, 10)
    assert dealer.hole == pone.hole and dealer.ahead > 0 > pone.ahead


@every_table
def test_the_zones_are_where_the_win_table_says_that_a_trade_helps_or_hurts(table):
    for seat, target in product(range(table.players), (table.target, 31)):
        third = [target - 12] * (table.side_count - 2)
        chances = win_map(table, seat, target)
        after = chances[2:, 2:, *(score + 2 for score in third)]
        trade = after - chances[:-2, :-2, *third]
        zones = on_the_map(table, seat, [0, 0, *third], target)["zones"]
        letters = np.array([list(row) for row in zones])
        assert letters.shape == (target, target)
        assert np.array_equal(letters[:-2, :-2] == "p", trade >= 0.003)
        assert np.array_equal(letters[:-2, :-2] == "d", trade <= -0.003)


def check_the_advice(table, seat, target, holes):
    for third in [[each] for each in holes[::4]] if table.side_count > 2 else [[]]:
        zones = on_the_map(table, seat, [0, 0, *third], target)["zones"]
        for mine, theirs in product(holes, holes):
            score = (mine, theirs, *third)
            odds = win_odds(score, seat=seat, target=target, explain=True, **table.options)
            ((_, own),) = seats_of(odds)
            verdict, *_, lines, _ = odds_blocks(odds)
            assert own.stance == ZONES[zones[mine][theirs]]
            for stance, sign in (("press", 1), ("defend", -1)):
                advised = f"So {stance}" in lines
                assert advised == (f"{stance.capitalize()}:" in verdict)
                assert not advised or sign * own.trade >= 0.003
            spare = [side.spare for side in own.standing.sides]
            assert [each >= 0 for each in spare] == [
                side == own.standing.first_out for side in range(table.side_count)
            ], score


@every_table
def test_the_words_and_the_map_agree_with_the_trade_from_end_to_end(table):
    for seat, target in ((0, table.target), (table.players - 1, 31)):
        holes = [0, 1, *range(9, target - 4, 17), *range(target - 4, target)]
        check_the_advice(table, seat, target, holes)


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1])
def test_the_words_and_the_map_agree_with_the_trade_at_every_score(seat):
    check_the_advice(SIX_CARD, seat, 121, range(121))


def test_the_two_halves_of_a_trade_are_chances_that_odds_gives():
    odds = win_odds("98*-104", explain=True).dealer
    assert odds.standing.own_trade == pytest.approx(win_odds("100*-104").dealer.win - odds.win)
    assert odds.trade == pytest.approx(win_odds("100*-106").dealer.win - odds.win)


def test_average_cards_name_the_favourite_and_the_nearer_miss_gives_the_stance():
    chances, favourites, stances = win_map(SIX_CARD, 1, 121), [], []
    trades = trade_map(Position((0, 0), (1,), 121, SIX_CARD))
    for score in product(range(0, 119, 3), range(0, 119, 2)):
        standing = standing_at(Position(score, (1,), 121, SIX_CARD))
        favourites.append((standing.first_out == 0) == (chances[score] > 0.5))
        mine, theirs = (abs(side.spare + 0.5) for side in standing.sides)
        if mine != theirs and (trades.presses[score] or trades.defends[score]):
            stances.append((mine < theirs) == trades.presses[score])
    assert np.mean(favourites) > 0.96 and np.mean(stances) > 0.8


def test_it_says_so_where_average_cards_mislead(run):
    assert "the odds favour you" in said(run("odds", "117*-111", "--explain"))
    assert "the odds favour" not in said(run("odds", "98*-104", "--explain"))


def test_a_shorter_game_moves_the_holes():
    long, short = (win_odds("0*-0", target=t, explain=True).dealer.standing for t in (121, 61))
    assert short.holes == tuple(hole - 60 for hole in long.holes if hole > 60)


def test_the_standing_is_given_only_when_asked_for_and_in_every_format(run):
    assert "standing" not in run("odds", "98*-104", "--format", "json").stdout
    asked = ("odds", "98*-104", "--explain", "--format")
    standing = json.loads(run(*asked, "json").stdout)["dealer"]["standing"]
    assert standing == win_odds("98*-104", explain=True).dealer.standing.to_dict()
    (row,) = csv.DictReader(run(*asked, "csv").stdout.splitlines())
    assert [int(row[f"{whose}_spare"]) for whose in ("your", "their")] == [3, -4]
    with pytest.raises(CribbageError, match="explain"):
        win_odds("98*-104", explain="no")


def test_the_board_says_what_the_command_says(run):
    lines, _ = on_the_map(SIX_CARD, 1, [98, 104], 121)["standing"]
    assert " ".join(lines["text"].split()) in said(run("odds", "98*-104", "--explain"))


def test_the_chart_marks_the_holes_on_the_dealer_s_axis():
    dealer, pone, _ = cribopt.plot(win_odds("70-80")).axes
    holes = holes_to_deal_from(SIX_CARD, 121)
    assert dealer.child_axes[0].get_xticks().tolist() == holes
    assert pone.child_axes[0].get_yticks().tolist() == holes
    key = [text.get_text() for text in dealer.get_legend().get_texts()]
    assert key == ["Press", "Defend", "Holes to deal from"]
