"""Whole games: what the win table predicts, and what happens when they are played out."""

from functools import partial

import numpy as np

from cribopt._analysis.winning.holes import at_level_scores, holes_to_deal_from
from cribopt._analysis.winning.win_odds import seats_of, win_map, win_odds
from cribopt._arena.contestant import Seating, play_games
from cribopt._arena.registry import entrant
from cribopt._rules import events as ev
from cribopt._rules.position import from_side, opening_scores, skunk_level
from cribopt._rules.variant import SIX_CARD, Variant
from cribopt._stats.findings import (
    Finding,
    Statistics,
    StatisticsTable,
    by_columns,
    finding,
    unpublished,
)
from cribopt._stats.sampling import Workers, batches, sampled_mean, sampled_share
from cribopt._support.seeds import derived_seed
from cribopt._tables.ranks import Ints
from cribopt._tables.wins import LONGEST

_GAMES_A_TASK = 100
# What is kept of a game. The points are those of its `early` deals, which cannot be cut short.
_RECORD = ("first_dealer_won", "skunk", "loser", "deals", "early", "dealer_points", "pone_points")
_PUBLISHED_SCORES = ((35, 37), (60, 60), (90, 90), (115, 115), (120, 120))
# Hardly any deal gives one player this many points.
_SAFE_DISTANCE = 55
_STARTS_TRIED = range(7)


def _record(events: tuple[ev.Event, ...], target: int) -> list[int]:
    deals, ended = [event for event in events if isinstance(event, ev.Dealt)], events[-1]
    assert isinstance(ended, ev.Ended)
    scores = [*(deal.scores for deal in deals), ended.scores]
    early = []
    for deal, gains in zip(deals, np.diff(scores, axis=0), strict=True):
        # Choosing deals by how they start, not by whether they finish, keeps the big ones in.
        if max(deal.scores) <= target - _SAFE_DISTANCE:
            dealt = gains[deal.dealer % len(gains)]
            early.append((dealt, gains.sum() - dealt))
    won = ended.winner == deals[0].dealer
    points = (sum(deal[seat] for deal in early) for seat in range(2))
    return [won, ended.skunk, sorted(ended.scores)[-2], len(deals), len(early), *points]


def _play(variant: Variant, seed: int, target: int, games: range) -> Ints:
    """[game, _RECORD]."""
    players = [entrant("points")] * variant.side_count
    seatings = [Seating(players, derived_seed(seed, f"game {game}")) for game in games]
    played = play_games(seatings, variant, target=target)
    return np.array([_record(events, target) for events in played], np.intp)


def _first_dealer_wins(variant: Variant, target: int, start: int) -> float:
    """When the first pone is given so many holes."""
    return float(win_map(variant, variant.players - 1, target)[0][start].flat[0])


def opening_findings(variant: Variant, target: int) -> list[Finding]:
    """What the win table says of a game before it starts."""
    scores = opening_scores(variant)
    seats = (
        win_odds(from_side(scores, seat), seat=seat, **variant.options, target=target)
        for seat in range(variant.side_count)
    )
    skunks = sum(each.skunk for odds in seats for _, each in seats_of(odds))
    wins = _first_dealer_wins(variant, target, variant.for_last)
    findings = [
        finding("first_dealer_wins", "First dealer wins", wins, "share"),
        finding("skunks", "Games that are skunks", skunks, "share"),
    ]
    if variant.for_last:
        chances = _by_start(variant, target)
        fair = np.interp(0.5, chances[::-1], _STARTS_TRIED[::-1])
        findings += [
            finding("without_last", "Without three for last", chances[0], "share"),
            finding("fair_last", "The start that would be fair", fair, places=1),
        ]
    return findings


def for_last_table(variant: Variant, target: int) -> list[StatisticsTable]:
    """The first dealer's chance, were pone's start another number. Most tables give none."""
    if not variant.for_last:
        return []
    return [by_columns("for_last", start=_STARTS_TRIED, dealer_wins=_by_start(variant, target))]


def _by_start(variant: Variant, target: int) -> list[float]:
    return [_first_dealer_wins(variant, target, start) for start in _STARTS_TRIED]


def game_statistics(
    variant: Variant, games: int, target: int, seed: int, workers: Workers
) -> Statistics:
    parts = workers.map(
        partial(_play, variant, seed, target), batches(games, _GAMES_A_TASK), "Playing"
    )
    played = dict(zip(_RECORD, np.concatenate(parts).T, strict=True))
    holes, rivals = holes_to_deal_from(variant, target), variant.side_count - 1
    first_dealer, skunks, *for_last = opening_findings(variant, target)
    side = "'s side" * variant.has_partners
    findings = [
        first_dealer,
        _share("first_dealer_won", "First dealer won in play", played["first_dealer_won"]),
        *for_last,
        skunks,
        _share("skunks_played", "Skunks in play", played["skunk"] > 0),
        _mean("game_deals", "Deals in a game", "deals", played["deals"]),
    ]
    if played["early"].any():  # In a short game, even the first deal may be cut short.
        findings += [
            _mean(
                "dealer_points",
                f"Dealer{side}'s points a deal",
                "points",
                played["dealer_points"],
                played["early"],
            ),
            _mean(
                "pone_points",
                f"Pone{side}'s points a deal",
                "points",
                played["pone_points"],
                rivals * played["early"],
            ),
        ]
    findings += [
        finding(f"hole_{place}", f"Hole to deal from, {place} of {len(holes)}", hole, "hole")
        for place, hole in enumerate(holes, 1)
    ]
    if (variant, target) == (SIX_CARD, LONGEST):
        chances = win_map(variant, 1, target)
        findings += [
            finding(
                f"dealer_at_{mine}_{theirs}",
                f"Dealer wins from {mine}-{theirs}",
                chances[mine, theirs],
                "share",
            )
            for mine, theirs in _PUBLISHED_SCORES
        ]
    else:
        findings = [unpublished(one) for one in findings]
    lengths, losers = np.bincount(played["deals"]), np.bincount(played["loser"], minlength=target)
    tables = (
        *for_last_table(variant, target),
        by_columns(
            "level_scores", score=range(target), dealer_wins=at_level_scores(variant, target)
        ),
        by_columns(
            "game_lengths",
            deals=range(1, len(lengths)),
            games=lengths[1:],
            share=lengths[1:] / games,
        ),
        by_columns(
            "losing_scores",
            score=range(target),
            share=losers / games,
            skunk=[skunk_level(score, target) for score in range(target)],
        ),
    )
    method = (
        f"Figures with a 95% interval are sampled from {games:,} games to {target}, with seed "
        f"{seed}, among players who peg as they learnt and ignore the score. The rest come "
        "from the win table, a model of strong players."
    )
    return Statistics("games", method, tuple(findings), tables)


def _share(name: str, label: str, happened: Ints) -> Finding:
    share, interval = sampled_share(int(happened.sum()), len(happened))
    return finding(name, label, share, "share", interval=interval)


def _mean(name: str, label: str, unit: str, totals: Ints, cases: Ints | int = 1) -> Finding:
    mean, interval = sampled_mean(totals, cases)
    return finding(name, label, mean, unit, interval=interval)
