"""Today's `expert` against that of release 1.0, which is taken from git and run in its own process.

    python benchmarks/against_release.py [late] [whole] [GAMES]

Games are duplicate. The `late` ones start with both players needing 6 or less.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cribopt import Game
from cribopt._arena.duplicate import paired_interval
from cribopt._arena.solved import Expert
from cribopt._support.parallel import run_tasks

RELEASE = "add075e"
SEED = 20_270_102
GAMES = {"late": 10_000, "whole": 10_000}
PAIRS_A_TASK = 250
# It follows each game move by move, and answers with its own choice when asked.
OLD_PLAYER = """
import json, sys
from cribopt import Game
from cribopt._arena.solved import Expert

for line in sys.stdin:
    order = json.loads(line)
    if isinstance(order, dict):
        game, expert = Game(**order), Expert()
    elif order is None:
        print(json.dumps(getattr(expert, game.phase)(game.view)), flush=True)
    else:
        getattr(game, game.phase)(order)
"""


def wins(old, terms, seat):
    """Whether today's expert wins a game from one seat."""

    def tell(order):
        print(json.dumps(order), file=old.stdin, flush=True)

    game, expert = Game(**terms), Expert()
    tell(terms)
    while view := game.view:
        if game.turn == seat:
            choice = getattr(expert, game.phase)(view)
        else:
            tell(None)
            choice = json.loads(old.stdout.readline())
        getattr(game, game.phase)(choice)
        tell(choice)
    return game.result.winner == seat


def play_pairs(folder, setting, first):
    environment = os.environ | {"PYTHONPATH": folder, "CRIBOPT_DATA": f"{folder}/data"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    results = []
    with subprocess.Popen(
        [sys.executable, "-c", OLD_PLAYER], cwd=folder, env=environment, **pipes
    ) as old:
        for pair in range(first, first + PAIRS_A_TASK):
            late = Random(SEED - pair).choices(range(115, 121), k=2)
            terms = {"seed": SEED + pair, "scores": late if setting == "late" else [0, 0]}
            results.append(wins(old, terms, 0) + wins(old, terms, 1))
    return results


def main(words):
    root = Path(__file__).parents[1]
    archive = subprocess.run(["git", "archive", RELEASE], cwd=root, capture_output=True, check=True)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(folder, filter="data")
        for setting in [word for word in words if word in GAMES] or GAMES:
            games = next((int(word) for word in words if word.isdigit()), GAMES[setting])
            firsts, work = range(0, games // 2, PAIRS_A_TASK), partial(play_pairs, folder, setting)
            parts = run_tasks(work, firsts, total=len(firsts), progress="Playing")
            pairs = [won for part in parts for won in part]
            low, high = paired_interval(*map(pairs.count, range(3)))
            rate = sum(pairs) / len(pairs) / 2
            print(f"{setting}, {2 * len(pairs):,} games: {rate:.2%} ({low:.2%} to {high:.2%})")


if __name__ == "__main__":
    main(sys.argv[1:])
