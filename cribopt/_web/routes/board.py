"""The board screen: keeping score, the win map and the crib tables."""

import re
from collections.abc import Sequence
from math import isnan

import numpy as np

from cribopt._analysis.winning.win_odds import win_map, win_odds
from cribopt._report.crib_table import table_blocks
from cribopt._report.numbers import never_certain
from cribopt._report.odds import chairs_in, odds_blocks
from cribopt._rules.position import (
    ScoreLike,
    dealer_from,
    opening_scores,
    read_seats,
    read_target,
    skunk_in,
)
from cribopt._rules.variant import BEST_HAND, Variant
from cribopt._support.errors import CribbageError, check_range, quoted
from cribopt._sweep.crib_table import crib_table, grid_of
from cribopt._web.blocks import Json, as_json
from cribopt._web.facts import table_named
from cribopt._web.lanes import Lanes

_NEXT_DEAL = "deal"
_POINTS = re.compile(r"([0-9])\+([0-9]{1,2})")
_MOST_MOVES = 2000


def board(table: str, dealer: int, moves: Sequence[str] = (), target: int | None = None) -> Json:
    """A game kept by hand. A move is `deal`, or a side and its points: `1+4`. Sides go from yours,
    and `dealer` is the first to deal. Once a deal has points, the odds are for the next."""
    variant = table_named(table)
    target, sides = read_target(target, variant), variant.side_count
    check_range("dealer", dealer, 0, sides - 1)
    check_range("The number of moves", len(moves), 0, _MOST_MOVES)
    lanes = Lanes(opening_scores(variant, dealer))
    made = 0
    while made < len(moves) and target not in lanes.scores:  # A double tap may follow the win.
        move, made = moves[made], made + 1
        if move == _NEXT_DEAL:
            dealer = (dealer + 1) % sides
        else:
            side, points = _read_points(move, sides)
            lanes.move(side, min(lanes.scores[side] + points, target))
    scores, is_under_way = lanes.scores, bool(moves) and moves[-1] != _NEXT_DEAL
    standing = lanes.as_json() | {"dealer": dealer, "is_under_way": is_under_way}
    if target in scores:
        skunk = skunk_in(scores, target)
        return standing | {
            "winner": scores.index(target),
            "skunk": skunk,
            "moves": made,
            "odds": None,
        }
    seat = _seat_facing(variant, (dealer + is_under_way) % sides)
    return standing | {"winner": None, "odds": _odds(variant, tuple(scores), seat, target)}


def _read_points(move: str, sides: int) -> tuple[int, int]:
    if not (found := _POINTS.fullmatch(move)):
        raise CribbageError(f"{quoted(move)} is not a move. Give a side and its points, as 0+4.")
    side, points = map(int, found.groups())
    check_range("A side", side, 0, sides - 1)
    check_range("Points", points, 1, BEST_HAND)
    return side, points


def _seat_facing(variant: Variant, dealer: int) -> int:
    return next(seat for seat in range(variant.players) if dealer_from(variant, seat) == dealer)


def _odds(variant: Variant, score: ScoreLike, seat: int, target: int) -> Json:
    odds = win_odds(score, seat=seat, target=target, **variant.options)
    ((_, mine),) = chairs_in(odds)
    shares = [mine.win, *(mine.others_win or [1 - mine.win])]
    verdict, table, notes = as_json(odds_blocks(odds))
    return {
        "score": odds.score,
        "seat": seat,
        "shares": shares,
        "chances": list(map(never_certain, shares)),
        "verdict": verdict["text"],
        "details": [table, notes | {"kind": "note"}],
    }


def chances(score: ScoreLike, table: str, seat: int, target: int | None = None) -> Json:
    """The odds, and a `map` of them in 100 by your score and the next. Any third score stays."""
    variant = table_named(table)
    (seat,), target = read_seats(variant, None, seat), read_target(target, variant)
    odds = _odds(variant, score, seat, target)
    grid = win_map(variant, seat, target)[:, :, *odds["score"][2:]]
    return odds | {"map": np.rint(100 * grid).astype(int).tolist()}


def cribs(table: str) -> Json:
    """A grid for each role. Where one card is tossed, it has one row."""
    variant = table_named(table)
    averages = crib_table(**variant.options)
    grids = {role: grid_of(averages, role) for role in averages.roles}
    return {
        "grids": {
            role: [
                [None if isnan(mean) else round(mean, 2) for mean in row]
                for row in (grid if variant.players == 2 else grid.diagonal()[None]).tolist()
            ]
            for role, grid in grids.items()
        },
        "note": table_blocks(averages)[-1],
    }
