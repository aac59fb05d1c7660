"""Today's `expert` against that of release 1.1, which is taken from git and run in its own process.

    python benchmarks/against_release.py [late] [whole] [TABLE] [GAMES]

Today's player takes each side in turn, on the same cards. The `late` games start with every side
needing 6 or less.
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

from sampling import each, mean_of

from cribopt import Game
from cribopt._arena.solved import Expert
from cribopt._rules.variant import SIX_CARD, TABLES

RELEASE = "43467ab"
SEED = 20_270_102
GAMES = {"late": 10_000, "whole": 10_000}
ROUNDS_A_TASK = 100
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


def wins(old, variant, terms, side):
    """Whether today's expert wins a game for one side."""

    def tell(order):
        print(json.dumps(order), file=old.stdin, flush=True)

    game, expert = Game(**terms), Expert()
    tell(terms)
    while view := game.view:
        if variant.sides[game.turn] == side:
            choice = getattr(expert, game.phase)(view)
        else:
            tell(None)
            choice = json.loads(old.stdout.readline())
        getattr(game, game.phase)(choice)
        tell(choice)
    return game.result.winner == side


def play_rounds(folder, variant, setting, first):
    environment = os.environ | {"PYTHONPATH": folder, "CRIBOPT_DATA": f"{folder}/data"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    results = []
    with subprocess.Popen(
        [sys.executable, "-c", OLD_PLAYER], cwd=folder, env=environment, **pipes
    ) as old:
        for number in range(first, first + ROUNDS_A_TASK):
            late = Random(SEED - number).choices(
                range(variant.target - 6, variant.target), k=variant.side_count
            )
            terms = {
                "seed": SEED + number,
                "scores": late if setting == "late" else None,
                **variant.options,
            }
            sides = range(variant.side_count)
            results.append(
                100 * sum(wins(old, variant, terms, side) for side in sides) / len(sides)
            )
    return results


def main(words):
    variant = next((table for table in TABLES if table.title in words), SIX_CARD)
    root = Path(__file__).parents[1]
    archive = subprocess.run(["git", "archive", RELEASE], cwd=root, capture_output=True, check=True)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(folder, filter="data")
        for setting in [word for word in words if word in GAMES] or GAMES:
            games = next((int(word) for word in words if word.isdigit()), GAMES[setting])
            firsts = range(0, games // variant.side_count, ROUNDS_A_TASK)
            parts = each(partial(play_rounds, folder, variant, setting), firsts)
            won = [share for part in parts for share in part]
            print(
                f"{setting}, {variant.side_count * len(won):,} games: {mean_of(won, 1)}%",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
