"""The share of each player's errors that no motif explains, and the motifs of the rest.

    python benchmarks/motifs.py [GAMES]

Each plays `expert`, and its log is reviewed. The motifs were not tuned on this seed.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from cribopt import play_match, review_log
from cribopt._analysis.motifs.names import MOTIFS

SEED, GAMES = 20_270_301, 60
PLAYERS = ("tips", "casual", "greedy")


def errors_of(player, games, folder):
    log = folder / f"{player}.csv"
    play_match(player, "expert", games=games, seed=SEED, log=log, progress=True)
    deals = review_log(log, progress=True).deals
    return [decision for deal in deals for decision in deal.decisions if decision.cause]


def unexplained(errors):
    return f"{sum(each.cause not in MOTIFS for each in errors) / len(errors):.0%} of {len(errors)}"


if __name__ == "__main__":
    games, causes = int(sys.argv[1]) if sys.argv[1:] else GAMES, Counter()
    print("| Player | Errors unexplained | Cards alone |")
    with TemporaryDirectory() as scratch:
        for player in PLAYERS:
            errors = errors_of(player, games, Path(scratch))
            cards = [each for each in errors if each.kind == "peg"]
            print(f"| `{player}` | {unexplained(errors)} | {unexplained(cards)} |", flush=True)
            causes.update(each.cause for each in errors)
    print(", ".join(f"{cause} {times}" for cause, times in causes.most_common()))
