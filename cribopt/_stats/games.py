"""Whole games: what the win table predicts, and what happens when they are played out."""

from functools import partial

import numpy as np

from cribopt._analysis.winning.win_odds import win_map, win_odds
from cribopt._arena.contestant import play_game
from cribopt._arena.registry import entrant
from cribopt._rules import events as ev
from cribopt._rules.game import derived_seed
from cribopt._rules.position import DEALER, skunk_level
from cribopt._stats.findings import Finding, Statistics, by_columns, finding, unpublished
from cribopt._stats.holes import holes_to_deal_from
from cribopt._stats.sampling import Workers, batches, sampled_mean, sampled_share
from cribopt._tables.ranks import Ints
from cribopt._tables.wins import LONGEST

_GAMES_A_TASK = 100
# What is kept of a game. The points are those of its `early` deals, which cannot be cut short.
_RECORD = ("first_dealer_won", "skunk", "loser", "deals", "early", "dealer_points", "pone_points")
_PUBLISHED_SCORES = ((35, 37), (60, 60), (90, 90), (115, 115), (120, 120))
# Hardly any deal gives one player this many points.
_SAFE_DISTANCE = 55


def _record(events: tuple[ev.Event, ...], target: int) -> list[int]:
    deals, ended = [event for event in events if isinstance(event, ev.Dealt)], events[-1]
    assert isinstance(ended, ev.Ended)
    scores = [*(deal.scores for deal in deals), ended.scores]
    early = []
    for deal, gains in zip(deals, np.diff(scores, axis=0), strict=True):
        # Choosing deals by how they start, not by whether they finish, keeps the big ones in.
        if max(deal.scores) <= target - _SAFE_DISTANCE:
            early.append((gains[deal.dealer], gains[1 - deal.dealer]))
    won = ended.winner == deals[0].dealer
    points = (sum(deal[seat] for deal in early) for seat in range(2))
    return [won, ended.skunk, min(ended.scores), len(deals), len(early), *points]


def _play(seed: int, target: int, games: range) -> Ints:
    """[game, _RECORD]."""
    players = [entrant("points")] * 2
    played = (
        play_game(players, derived_seed(seed, f"game {game}"), target=target) for game in games
    )
    return np.array([_record(events, target) for events in played], np.intp)


def opening_findings(target: int) -> list[Finding]:
    """What the win table says of a game before it starts."""
    start = win_odds((0, 0), role=DEALER, target=target).dealer
    assert start
    return [
        finding("first_dealer_wins", "First dealer wins", start.win, "share"),
        finding("skunks", "Games that are skunks", start.skunk + start.skunked, "share"),
    ]


def game_statistics(games: int, target: int, seed: int, workers: Workers) -> Statistics:
    parts = workers.map(partial(_play, seed, target), batches(games, _GAMES_A_TASK), "Playing")
    played = dict(zip(_RECORD, np.concatenate(parts).T, strict=True))
    chances, holes = win_map(DEALER, target), holes_to_deal_from(target)
    first_dealer, skunks = opening_findings(target)
    findings = [
        first_dealer,
        _share("first_dealer_won", "First dealer won in play", played["first_dealer_won"]),
        skunks,
        _share("skunks_played", "Skunks in play", played["skunk"] > 0),
        _mean("game_deals", "Deals in a game", "deals", played["deals"]),
        _mean(
            "dealer_points",
            "Dealer's points a deal",
            "points",
            played["dealer_points"],
            played["early"],
        ),
        _mean(
            "pone_points", "Pone's points a deal", "points", played["pone_points"], played["early"]
        ),
    ]
    findings += [
        finding(f"hole_{place}", f"Hole to deal from, {place} of {len(holes)}", hole, "hole")
        for place, hole in enumerate(holes, 1)
    ]
    if target == LONGEST:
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
        by_columns("level_scores", score=range(target), dealer_wins=chances.diagonal()),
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
        f"{seed}, between two players who follow the solution and ignore the score. The rest come "
        "from the win table, a model of two strong players."
    )
    return Statistics("games", method, tuple(findings), tables)


def _share(name: str, label: str, happened: Ints) -> Finding:
    share, interval = sampled_share(int(happened.sum()), len(happened))
    return finding(name, label, share, "share", interval=interval)


def _mean(name: str, label: str, unit: str, totals: Ints, cases: Ints | int = 1) -> Finding:
    mean, interval = sampled_mean(totals, cases)
    return finding(name, label, mean, unit, interval=interval)
