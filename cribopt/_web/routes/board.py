"""The board screen: keeping score, the win map and the crib tables."""

from collections.abc import Sequence
from dataclasses import replace
from math import isnan

import numpy as np

from cribopt._analysis.winning.win_odds import win_map, win_odds
from cribopt._logs.from_game import label_for
from cribopt._report.crib_table import table_blocks
from cribopt._report.numbers import never_certain
from cribopt._report.odds import chairs_in, odds_blocks
from cribopt._rules.position import ScoreLike, read_seats, read_target, skunk_in
from cribopt._rules.variant import Variant
from cribopt._support.seeds import check_seed
from cribopt._sweep.crib_table import crib_table, grid_of
from cribopt._web.blocks import Json, as_json
from cribopt._web.board_game import BoardGame, seats_facing
from cribopt._web.facts import table_named


def board(table: str, dealer: int, moves: Sequence[str] = (), target: int | None = None) -> Json:
    """A game kept by hand. Once a deal has points, the odds are for the next."""
    variant = table_named(table)
    target = read_target(target, variant)
    game = BoardGame(variant, target, dealer, moves)
    standing = game.lanes.as_json() | {
        "dealer": game.dealer,
        "is_under_way": game.is_under_way,
        "winner": game.winner,
    }
    if game.winner is not None:
        return standing | {"skunk": skunk_in(game.scores, target), "moves": game.made, "odds": None}
    seats = seats_facing(variant, (game.dealer + game.is_under_way) % variant.side_count)
    return standing | {"odds": _odds(variant, game.scores, seats[0], target)}


def board_log(
    table: str,
    seed: int,
    dealer: int,
    moves: Sequence[str] = (),
    hands: Sequence[str] = (),
    target: int | None = None,
) -> Json:
    """The same game as a log. It has no `rows` until it has a result or a hand to grade."""
    check_seed(seed)
    variant = table_named(table)
    game = BoardGame(variant, read_target(target, variant), dealer, moves)
    deals, is_over = game.deals(hands), game.winner is not None
    counts = is_over or any(deal.cards for deal in deals)
    return {
        "rows": [replace(deal, game=label_for(seed)).as_row() for deal in deals] if counts else [],
        "result": {"won": game.winner == 0, "scores": game.scores} if is_over else None,
        "deals": [
            {
                "score": deal.score,
                "role": deal.role,
                "keep": deal.cards[: variant.kept],
                "toss": deal.toss or (),
                "starter": [deal.starter] if deal.starter else [],
            }
            for deal in deals
        ],
    }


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
    """The odds, and a `map` of them in % by your score and the next. Any third score stays."""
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
