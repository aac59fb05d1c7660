"""The board screen: keeping score, the win map and the crib tables."""

from collections.abc import Sequence
from dataclasses import replace
from math import isnan

import numpy as np

from cribopt._analysis.winning.holes import holes_to_deal_from
from cribopt._analysis.winning.mid_deal import SAMPLED_DEALS, MidDeal, mid_deal
from cribopt._analysis.winning.trades import trade_map
from cribopt._analysis.winning.win_odds import win_map, win_odds
from cribopt._logs.from_game import label_for
from cribopt._report.commentary import NAMES
from cribopt._report.crib_table import table_blocks
from cribopt._report.document.blocks import Note
from cribopt._report.numbers import never_certain
from cribopt._report.odds import chairs_in, chances_blocks, standing_blocks
from cribopt._rules.position import (
    Position,
    ScoreLike,
    dealer_from,
    from_side,
    read_seats,
    read_target,
    skunk_in,
)
from cribopt._rules.variant import Variant
from cribopt._support.seeds import check_seed
from cribopt._support.words import listed
from cribopt._sweep.crib_table import crib_table, grid_of
from cribopt._web.blocks import Json, as_json
from cribopt._web.board_game import BoardGame
from cribopt._web.facts import sides_at, table_named
from cribopt._web.plays import names_around


def board(table: str, dealer: int, moves: Sequence[str] = (), target: int | None = None) -> Json:
    """A game kept by hand. `dealer` is a player, from the user round to the left."""
    variant = table_named(table)
    target = read_target(target, variant)
    game = BoardGame(variant, target, dealer, moves)
    players = NAMES[variant.players].seats if variant.has_partners else sides_at(variant)
    standing = game.lanes.as_json() | {
        "players": players,
        "dealer": game.dealer,
        "winner": game.winner,
    }
    if game.winner is None:
        return standing
    return standing | {"skunk": skunk_in(game.scores, target), "moves": game.made}


def board_odds(
    table: str, dealer: int, moves: Sequence[str] = (), target: int | None = None
) -> Json:
    """Its odds, if it is not over. They are asked for apart, so that the pegs need not wait."""
    variant = table_named(table)
    target = read_target(target, variant)
    game = BoardGame(variant, target, dealer, moves)
    if game.winner is not None:
        return {"odds": None}
    score, seat, scored = game.deal
    if not scored:
        return {"odds": _odds(variant, score, seat, target)}
    need = from_side([target - each for each in score], -seat)
    by_side = [((side + seat) % variant.side_count, points) for side, points in scored]
    now = mid_deal(variant, need, by_side)
    return {"odds": _bar(from_side(now.shares, seat)) | {"lines": _lines(variant, seat, now)}}


def _lines(variant: Variant, seat: int, now: MidDeal) -> list[Json]:
    names = names_around(variant, seat)
    whose = [{"You": "your", "They": "their"}.get(name, f"{name}'s") for name in names]
    counts = [*(f"{each} hand" for each in whose), f"{whose[-1]} crib"][now.counted :]
    said = "The deal seems to be over. Tap Next deal."
    if counts:
        play = [] if now.counted else ["any more pegging"]
        said = f"Most likely still to come: {listed([*play, *counts])}."
    note = (
        f"Sampled from {SAMPLED_DEALS:,} deals among strong players, with no cards seen. How far "
        "this deal has gone is judged from its points, so peg each score as it is made, and each "
        "hand whole. Near the end, chances are often out by 5%."
    )
    return as_json([said, Note(note)])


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
    odds = win_odds(score, seat=seat, target=target, explain=True, **variant.options)
    ((_, mine),) = chairs_in(odds)
    verdict, table, notes = chances_blocks(odds, (seat,))
    return _bar([mine.win, *(mine.others_win or [1 - mine.win])]) | {
        "score": odds.score,
        "seat": seat,
        "lines": as_json([verdict, Note("A star marks the dealer's score.")]),
        "standing": as_json(standing_blocks(odds, mine)),
        "details": as_json([table, Note(notes)]),
    }


def _bar(shares: Sequence[float]) -> Json:
    return {"shares": shares, "chances": list(map(never_certain, shares))}


def chances(score: ScoreLike, table: str, seat: int, target: int | None = None) -> Json:
    """The odds, and a `map` of them in % by your score and the next. Any third score stays.

    `zones` has a row of letters for each score of yours: `p` to press, `d` to defend, or a space.
    `holes` are those to deal from, and `dealer` is the side that deals, from yours."""
    variant = table_named(table)
    (seat,), target = read_seats(variant, None, seat), read_target(target, variant)
    odds = _odds(variant, score, seat, target)
    grid = win_map(variant, seat, target)[:, :, *odds["score"][2:]]
    trades = trade_map(Position(odds["score"], (seat,), target, variant))
    zones = np.select([trades.presses, trades.defends], ["p", "d"], " ")
    return odds | {
        "map": np.rint(100 * grid).astype(int).tolist(),
        "zones": ["".join(row) for row in zones.tolist()],
        "holes": holes_to_deal_from(variant, target),
        "dealer": dealer_from(variant, seat),
    }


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
