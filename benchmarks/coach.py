"""Ratings against true results, mean luck, and the time and memory of reviewing a season.

    python benchmarks/coach.py [ratings] [truth] [season]

A rating is from the log of 200 games against `expert`. The truth is a long match on another seed.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from memory import timed_with_memory

from cribopt import play_match, review_log

SEED = 20_270_112
SEASON, LONG = 200, 4000
RATED = ("points", "tips", "greedy")


def ratings(folder):
    print("| Player | Rating | Interval | Mean luck, in 100 |")
    for player in ("expert", *RATED):
        log = folder / f"{player}.csv"
        play_match(player, "expert", games=SEASON, seed=SEED, log=log, progress=True)
        summary = review_log(log, progress=True).summary
        (low, high), record = summary.rating.interval, summary.record
        luck = f"{100 * record.luck:+.1f} ± {100 * (record.luck_interval[1] - record.luck):.1f}"
        rating = f"{summary.rating.win_rate:.1%} | {low:.1%} to {high:.1%}"
        print(f"| `{player}` | {rating} | {luck} |", flush=True)


def truth(_):
    for player in RATED:
        match = play_match(player, "expert", games=LONG, seed=SEED + 1, progress=True)
        low, high = match.interval
        print(f"{player} wins {match.win_rate:.1%} ({low:.1%} to {high:.1%})", flush=True)


def season(folder):
    print("| Games | Seconds | Peak MB |")
    for games in (SEASON // 4, SEASON, 2 * SEASON):
        log = folder / f"season-{games}.csv"
        play_match("tips", "points", games=games, seed=SEED, log=log)
        command = [sys.executable, "-E", "-m", "cribopt", "review", log, "-o", folder / "out.json"]
        seconds, peak = timed_with_memory(command)
        print(f"| {games} | {seconds:.0f} | {peak / 1e6:,.0f} |", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (ratings, truth, season)}
    with TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
