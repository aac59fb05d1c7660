"""Duplicate matches: each pack of cards is played twice, with the players changing seats."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import sqrt
from typing import Any

from cribopt._arena.contestant import play_game
from cribopt._arena.registry import Entrant, PlayerLike, entrant
from cribopt._rules import events as ev
from cribopt._rules.game import derived_seed
from cribopt._rules.position import MATCH_POINTS, TARGETS, MatchPointsLike, read_match_points
from cribopt._support.errors import MOST_SEED, CribbageError, check_choice, check_range, read_flag
from cribopt._support.parallel import run_tasks
from cribopt._support.results import TableResult

MOST_GAMES = 100_000_000
Z95 = 1.959964
_SOURCES = {"pegging": ev.PEG, "hand": ev.HAND, "crib": ev.CRIB, "heels": ev.HEELS}
# A task is long enough to outweigh sending it, and short enough to keep every worker busy.
_FEWEST_PAIRS, _MOST_PAIRS, _USUAL_TASKS = 10, 50, 64

# Whole-number sums, which come to the same however the games are shared out.
_Tally = Counter[Any]


@dataclass(frozen=True, slots=True)
class SourcePoints:
    """Each player's points a deal from one `source`: `pegging`, `hand`, `crib` or `heels`."""

    source: str
    a: float
    b: float
    net: float


@dataclass(frozen=True, slots=True)
class MatchResult(TableResult):
    """A match, from the side of player `a`. Both intervals are 95%, over pairs of games.

    `skunk_rate` and `skunked_rate` are shares of all games, double skunks included.
    `points_per_deal`, and `match_points` a game, are net: A's less B's.
    """

    a: str
    b: str
    games: int
    seed: int
    target: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    skunk_rate: float
    skunked_rate: float
    match_points: float
    deals: int
    points_per_deal: float
    points_interval: tuple[float, float] | None
    points: tuple[SourcePoints, ...]

    def _records(self) -> list[dict[str, Any]]:
        row = self.to_dict()
        row["interval_low"], row["interval_high"] = row.pop("interval")
        row["points_low"], row["points_high"] = row.pop("points_interval") or (None, None)
        return [row | {f"net_{part['source']}": part["net"] for part in row.pop("points")}]


def play_match(
    a: PlayerLike,
    b: PlayerLike,
    *,
    games: int = 1000,
    seed: int = 0,
    target: int = 121,
    match_points: MatchPointsLike = MATCH_POINTS,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> MatchResult:
    """Play an even number of duplicate games between two players.

    A player is `expert`, `points`, `tips`, `greedy`, `random`, `module:Class`, a class, or an
    object. A class is made afresh for each game, so the result depends on `seed` and not on
    `jobs` or `scheduler`. An object is used as it is, and is copied to any workers.
    """
    check_range("games", games, 2, MOST_GAMES)
    if games % 2:
        raise CribbageError(
            f"games cannot be {games}, since each is played from both seats. Use {games + 1}."
        )
    check_range("seed", seed, 0, MOST_SEED)
    check_choice("target", target, TARGETS)
    games, seed, target = int(games), int(seed), int(target)
    worth = read_match_points(match_points)
    entrants = entrant(a), entrant(b)

    pairs = games // 2
    size = min(max(pairs // _USUAL_TASKS, _FEWEST_PAIRS), _MOST_PAIRS)
    starts = range(0, pairs, size)
    parts = run_tasks(
        partial(_play_pairs, entrants, seed, target, worth),
        (range(start, min(start + size, pairs)) for start in starts),
        total=len(starts),
        jobs=jobs,
        scheduler=scheduler,
        progress="Playing" if read_flag("progress", progress) else None,
    )
    tally: _Tally = Counter()
    with closing(parts):
        for part in parts:
            if isinstance(part, CribbageError):
                raise part
            tally.update(part)
    return _result(tally, entrants, games, seed, target, worth)


def pair_seed(seed: int, pair: int) -> int:
    """The seed of a pair of games. A match of two games with that seed replays the pair."""
    return derived_seed(seed, f"pair {pair}") if pair else seed


def _play_pairs(
    entrants: tuple[Entrant, Entrant],
    seed: int,
    target: int,
    worth: tuple[float, float, float],
    pairs: range,
) -> _Tally | CribbageError:
    tally: _Tally = Counter()
    for pair in pairs:
        wins = net = deals = 0
        for a_seat, seated in enumerate((entrants, entrants[::-1])):
            try:
                events = play_game(seated, pair_seed(seed, pair), target=target, match_points=worth)
            except CribbageError as error:
                # Returned, so that the first fault is reported and not the quickest worker's.
                return error
            scores = [0, 0]
            for event in events:
                if type(event) is ev.Scored:
                    # Points past the target are not counted.
                    tally[event.source, event.side == a_seat] += event.score - scores[event.side]
                    scores[event.side] = event.score
                elif type(event) is ev.Dealt:
                    deals += 1
                elif type(event) is ev.Ended:
                    wins += event.winner == a_seat
                    tally["ending", event.skunk, event.winner == a_seat] += 1
            net += scores[a_seat] - scores[1 - a_seat]
        tally["pairs", wins] += 1
        tally.update(net=net, deals=deals, net2=net**2, deals2=deals**2, cross=net * deals)
    return tally


def paired_interval(lost: int, split: int, won: int) -> tuple[float, float]:
    """A 95% interval for the win rate, from the pairs that A lost twice, split and won twice."""
    rate = (won + split / 2) / (lost + split + won)
    # Half a pair more of each of the four outcomes keeps a short or one-sided match from
    # claiming an interval of no width.
    pairs = lost + split + won + 2
    edge = (won - lost) / pairs
    reach = Z95 * sqrt(((won + lost + 1) / pairs - edge**2) / pairs)
    low, high = (1 + edge - reach) / 2, (1 + edge + reach) / 2
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))


def _points_interval(tally: _Tally, pairs: int) -> tuple[float, float] | None:
    """The usual interval for a ratio of two sums. It needs enough pairs to judge their spread."""
    if pairs < 30:
        return None
    mean = tally["net"] / tally["deals"]
    squares = tally["net2"] - 2 * mean * tally["cross"] + mean**2 * tally["deals2"]
    reach = Z95 * sqrt(max(squares, 0) * pairs / (pairs - 1)) / tally["deals"]
    return mean - reach, mean + reach


def _result(
    tally: _Tally,
    entrants: tuple[Entrant, Entrant],
    games: int,
    seed: int,
    target: int,
    worth: tuple[float, float, float],
) -> MatchResult:
    won, lost = ([tally["ending", skunk, side] for skunk in range(3)] for side in (True, False))
    deals = tally["deals"]
    totals = {
        name: (tally[source, True], tally[source, False]) for name, source in _SOURCES.items()
    }
    return MatchResult(
        a=entrants[0].name,
        b=entrants[1].name,
        games=games,
        seed=seed,
        target=target,
        wins=sum(won),
        win_rate=sum(won) / games,
        interval=paired_interval(*(tally["pairs", wins] for wins in range(3))),
        skunk_rate=sum(won[1:]) / games,
        skunked_rate=sum(lost[1:]) / games,
        match_points=sum(each * (w - x) for each, w, x in zip(worth, won, lost, strict=True))
        / games,
        deals=deals,
        points_per_deal=tally["net"] / deals,
        points_interval=_points_interval(tally, games // 2),
        points=tuple(
            SourcePoints(name, a / deals, b / deals, (a - b) / deals)
            for name, (a, b) in totals.items()
        ),
    )
