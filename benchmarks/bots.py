"""The speed of what bot authors use.

python benchmarks/bots.py [hands] [tosses] [programs]
"""

import os
import shlex
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from cribopt import play_match, rank_discards, score_hands, toss_values
from cribopt._rules.cards import DECK

HANDS, DEALS, GAMES = 2_000_000, 100_000, 2000
MANUAL = Path(__file__).parents[1] / "docs/bots.md"
random = np.random.default_rng(0)


class Bot:
    """The manual's `bot.py`, as a class."""

    def discard(self, view):
        return view.hand[-view.toss_size :]

    def play(self, view):
        return max(view.legal, key=view.points_for)


def dealt(count, size):
    packs = np.tile(np.arange(len(DECK), dtype=np.uint8), (count, 1))
    return random.permuted(packs, axis=1)[:, :size].astype(np.int64)


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def hands():
    cards = dealt(HANDS, 5)
    taken = median(seconds(score_hands, cards[:, :4], cards[:, 4]) for _ in range(7))
    print(f"score_hands: {HANDS / taken / 1e6:.0f} million hands a second")


def tosses():
    first, *later = (seconds(toss_values, dealt(DEALS, 6), role="pone") for _ in range(8))
    print(
        f"toss_values: {DEALS / median(later):,.0f} deals a second; {DEALS / first:,.0f} at first"
    )
    texts = [" ".join(DECK[card] for card in deal) for deal in dealt(2000, 6)]
    pairs = [
        [seconds(work, text, role="pone") for work in (toss_values, rank_discards)]
        for text in texts
    ]
    ours, theirs = np.median(pairs, axis=0) * 1000
    print(f"One deal: {ours:.2f} ms, and {theirs:.2f} ms for rank_discards")


def match_seconds(a, b):
    """Processor time, with that of any programs."""
    before = sum(os.times()[:4])
    play_match(a, b, games=GAMES, jobs=1)
    return sum(os.times()[:4]) - before


def programs():
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "bot.py")
        script.write_text(MANUAL.read_text("utf-8").split("```python\n")[1].split("```")[0])
        # -E, since PYTHONUNBUFFERED would send each answer in two pieces.
        command = "run:" + shlex.join([sys.executable, "-E", str(script)])
        for against in ("random", "greedy"):
            pairs = [[match_seconds(a, against) for a in (Bot, command)] for _ in range(3)]
            python, program = np.median(pairs, axis=0)
            print(
                f"run: against {against}: {GAMES / program:,.0f} games a second, "
                f"{python / program:.2f} of the same bot in Python"
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (hands, tosses, programs)}
    for name in sys.argv[1:] or parts:
        parts[name]()
