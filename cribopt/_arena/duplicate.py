"""Duplicate matches: each pack of cards is played from every side in turn."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from math import comb, sqrt
from typing import Any, NamedTuple

from cribopt._arena.contestant import Seating, play_games
from cribopt._arena.program import Command, entrant_or_command
from cribopt._arena.registry import Entrant, PlayerLike
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.from_game import logged_deals
from cribopt._logs.log_writer import LogWriter
from cribopt._rules import events as ev
from cribopt._rules.position import (
    MATCH_POINTS,
    MatchPointsLike,
    Position,
    ScoreLike,
    dealer_from,
    from_side,
    read_match_points,
    read_position,
    read_seats,
    read_target,
)
from cribopt._rules.variant import USUAL, Variant, variant_for
from cribopt._support.choices import TIMEOUT
from cribopt._support.errors import CribbageError, check_range, read_flag
from cribopt._support.files import PathLike
from cribopt._support.parallel import run_tasks
from cribopt._support.results import Z95, TableResult
from cribopt._support.seeds import check_seed, derived_seed

GAMES, MOST_GAMES = 1000, 100_000_000
_SOURCES = {"pegging": ev.PEG, "hand": ev.HAND, "crib": ev.CRIB, "heels": ev.HEELS}
# A task is long enough to outweigh sending it, and short enough to keep every worker busy.
_FEWEST_ROUNDS, _MOST_ROUNDS, _USUAL_TASKS = 10, 50, 64
# A program is started for each task, which must be so many times as long to outweigh that too.
_LONGER_FOR_PROGRAMS = 8
# Built-in players ask a network about all of a task's games at once, which is quicker with more.
_FEWEST_BUILT_IN = 25

# Whole-number sums, which come to the same however the games are shared out.
_Tally = Counter[Any]


class _Terms(NamedTuple):
    entrants: tuple[Entrant, Entrant]
    variant: Variant
    seed: int
    target: int
    worth: tuple[float, float, float]
    is_logged: bool
    start: Position | None


@dataclass(frozen=True, slots=True)
class SourcePoints:
    """Each side's points a deal from one `source`: `pegging`, `hand`, `crib`, `heels`, or `last`
    in five-card."""

    source: str
    a: float
    b: float
    net: float


@dataclass(frozen=True, slots=True)
class MatchResult(TableResult):
    """A match, from the side of player `a`. Both intervals are 95%, over rounds of one pack.

    `skunk_rate` and `skunked_rate` are shares of all games, double skunks included.
    `points_per_deal`, and `match_points` a game, are net: A's less B's. With three players,
    B's are the mean of the two. `score` is where every game started, as it was given, and
    `first_dealer` is the place in it of the side that dealt, or `None` if they cut for each pack.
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
    players: int = 2
    variant: str = USUAL
    score: tuple[int, ...] | None = None
    first_dealer: int | None = None

    def _records(self) -> list[dict[str, Any]]:
        row = self.to_dict()
        row["score"] = self.score and "-".join(map(str, self.score))
        row["interval_low"], row["interval_high"] = row.pop("interval")
        row["points_low"], row["points_high"] = row.pop("points_interval") or (None, None)
        return [row | {f"net_{part['source']}": part["net"] for part in row.pop("points")}]


def play_match(
    a: PlayerLike,
    b: PlayerLike,
    *,
    games: int | None = None,
    seed: int = 0,
    players: int = 2,
    variant: str = USUAL,
    target: int | None = None,
    match_points: MatchPointsLike = MATCH_POINTS,
    score: ScoreLike | None = None,
    timeout: float = TIMEOUT,
    log: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> MatchResult:
    """Play duplicate games between two players: about 1,000, unless `games` says.

    Each pack is played with A on every side in turn. Four `players` are two of A against two of B,
    and three are one A against two of B. A's deals are added to any `log`, for one seat of two.

    Every game starts from any `score`, and A has each of its sides in turn. A star marks the side
    that deals, and without one they cut for each pack.

    A player is `expert`, `points`, `tips`, `greedy`, `random`, `module:Class`, `run:COMMAND`, a
    class, or an object. A class is made afresh for each game, so the result depends on `seed` and
    not on `jobs` or `scheduler`. An object is used as it is, and is copied to any workers. A
    command has `timeout` seconds for each answer.
    """
    table = variant_for(players, variant)
    sides = table.side_count
    games = GAMES + -GAMES % sides if games is None else games
    check_range("games", games, sides, MOST_GAMES)
    if games % sides:
        seats = "both seats" if sides == 2 else "all three seats"
        raise CribbageError(
            f"games cannot be {games}, since each is played from {seats}. "
            f"Use {games + -games % sides}."
        )
    check_seed(seed)
    target, worth = read_target(target, table), read_match_points(match_points)
    start = None if score is None else read_position(score, table, read_seats(table), target)
    entrants = entrant_or_command(a, timeout), entrant_or_command(b, timeout)
    terms = _Terms(entrants, table, int(seed), target, worth, log is not None, start)
    writer = None if log is None else LogWriter(log)

    rounds = int(games) // sides
    longer = _LONGER_FOR_PROGRAMS if any(isinstance(each, Command) for each in entrants) else 1
    fewest = _FEWEST_BUILT_IN if all(each.built_in for each in entrants) else _FEWEST_ROUNDS
    size = min(max(longer * rounds // _USUAL_TASKS, fewest), longer * _MOST_ROUNDS)
    starts = range(0, rounds, size)
    parts = run_tasks(
        partial(_play_rounds, terms),
        (range(first, min(first + size, rounds)) for first in starts),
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
            tally.update(part[0])
            if writer:
                writer.append(*part[1])
    return _result(tally, terms, int(games))


def pair_seed(seed: int, pair: int) -> int:
    """The seed of a round of games. A match of one round with that seed replays it."""
    return derived_seed(seed, f"pair {pair}") if pair else seed


def _dealers(start: Position) -> list[int]:
    """The places in a score of the sides that may deal first."""
    return sorted({dealer_from(start.variant, seat) for seat in start.seats})


def _scores_for(start: Position | None, seed: int) -> tuple[int, ...] | None:
    """A round's first scores, from the dealer's."""
    if start is None:
        return None
    dealers = _dealers(start)
    return from_side(start.scores, dealers[derived_seed(seed, "cut") % len(dealers)])


def _play_rounds(terms: _Terms, rounds: range) -> tuple[_Tally, list[LoggedDeal]] | CribbageError:
    (a, b), table, seed, target, worth, is_logged, start = terms
    tally: _Tally = Counter()
    sides, logged = range(table.side_count), list[LoggedDeal]()
    seatings = [
        Seating([a if side == mine else b for side in sides], pack, _scores_for(start, pack))
        for pack in (pair_seed(seed, number) for number in rounds)
        for mine in sides
    ]
    try:
        games = iter(play_games(seatings, table, target=target, match_points=worth))
    except CribbageError as error:
        # Returned, so that the first fault is reported and not the quickest worker's.
        return error
    for number in rounds:
        wins = net = deals = 0
        for mine in sides:
            events = next(games)
            if is_logged:
                label = f"G{seed}.{number * len(sides) + mine + 1}"
                logged += [replace(deal, game=label) for deal in logged_deals(events, mine)]
            assert type(events[0]) is ev.Started
            scores = list(events[0].scores)
            for event in events:
                if type(event) is ev.Scored:
                    # Points past the target are not counted.
                    tally[event.source, event.side == mine] += event.score - scores[event.side]
                    scores[event.side] = event.score
                elif type(event) is ev.Dealt:
                    deals += 1
                elif type(event) is ev.Ended:
                    wins += event.winner == mine
                    tally["ending", event.skunk, event.winner == mine] += 1
            net += len(sides) * scores[mine] - sum(scores)  # Against each rival, added up.
        tally["rounds", wins] += 1
        tally.update(net=net, deals=deals, net2=net**2, deals2=deals**2, cross=net * deals)
    return tally, logged


def paired_interval(*rounds: int) -> tuple[float, float]:
    """A 95% interval for the win rate, from how many rounds A won no games of, one, and so on."""
    games = len(rounds) - 1
    rate = sum(wins * count for wins, count in enumerate(rounds)) / games / sum(rounds)
    # Two more rounds of tossed coins keep a short or one-sided match from claiming an interval of
    # no width.
    padded = {w / games: count + 2 * comb(games, w) / 2**games for w, count in enumerate(rounds)}
    total = sum(padded.values())
    mean = sum(share * count for share, count in padded.items()) / total
    reach = Z95 * sqrt(sum((share - mean) ** 2 * count for share, count in padded.items())) / total
    return max(0.0, min(mean - reach, rate)), min(1.0, max(mean + reach, rate))


def _points_interval(tally: _Tally, rounds: int, rivals: int) -> tuple[float, float] | None:
    """The usual interval for a ratio of two sums. It needs enough rounds to judge their spread."""
    if rounds < 30:
        return None
    mean = tally["net"] / tally["deals"]
    squares = tally["net2"] - 2 * mean * tally["cross"] + mean**2 * tally["deals2"]
    reach = Z95 * sqrt(max(squares, 0) * rounds / (rounds - 1)) / tally["deals"]
    return (mean - reach) / rivals, (mean + reach) / rivals


def _result(tally: _Tally, terms: _Terms, games: int) -> MatchResult:
    (a, b), table, seed, target, worth, _, start = terms
    dealers = _dealers(start) if start else []
    won, lost = ([tally["ending", skunk, side] for skunk in range(3)] for side in (True, False))
    deals, rivals = tally["deals"], table.side_count - 1
    totals = {
        name: (tally[source, True], tally[source, False] / rivals)
        for name, source in (_SOURCES | {"last": ev.LAST} if table.for_last else _SOURCES).items()
    }
    net = sum(each * (w - x / rivals) for each, w, x in zip(worth, won, lost, strict=True))
    return MatchResult(
        a=a.name,
        b=b.name,
        games=games,
        seed=seed,
        target=target,
        wins=sum(won),
        win_rate=sum(won) / games,
        interval=paired_interval(*(tally["rounds", wins] for wins in range(rivals + 2))),
        skunk_rate=sum(won[1:]) / games,
        skunked_rate=sum(lost[1:]) / games,
        match_points=net / games,
        deals=deals,
        points_per_deal=tally["net"] / deals / rivals,
        points_interval=_points_interval(tally, games // table.side_count, rivals),
        points=tuple(
            SourcePoints(name, mine / deals, theirs / deals, (mine - theirs) / deals)
            for name, (mine, theirs) in totals.items()
        ),
        **table.options,
        score=start.scores if start else None,
        first_dealer=dealers[0] if len(dealers) == 1 else None,
    )
