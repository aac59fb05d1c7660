"""Speed, with each pair timed side by side in one run.

python benchmarks/speed.py [hand] [command] [advice] [sweep] [deck] [match]
"""

import os
import random
import subprocess
import sys
import time
from functools import cache
from itertools import combinations, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from memory import timed_with_memory

from cribopt import play_match, rank_discards, rank_plays, score_hand
from cribopt._rules.cards import DECK, JACK, card_of
from cribopt._rules.variant import SIX_CARD
from cribopt._stats import stored

CRIBOPT = str(Path(sys.executable).with_name("cribopt"))
HAND = ["5H", "5S", "JD", "4C", "6H", "KS"]
PLAIN = {"opponent": "random", "pegging": False}
shuffler = random.Random(0)


def deals(count):
    return [[str(card) for card in shuffler.sample(DECK, 6)] for _ in range(count)]


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


@cache
def rank_score(ranks):
    *hand, starter = map(card_of, ranks)
    return score_hand(hand, starter).total


def plain_loop(cards):
    """All 683,100 cribs, one at a time, with the scores of ranks cached."""
    dealt = [(card.rank, card.suit) for card in DECK if card in cards]
    unseen = [(card.rank, card.suit) for card in DECK if card not in cards]

    def score(four, starter, crib):
        points = rank_score(tuple(sorted([rank for rank, _ in (*four, starter)])))
        if len({suit for _, suit in four}) == 1:
            points += 5 if four[0][1] == starter[1] else 0 if crib else 4
        return points + ((JACK, starter[1]) in four)

    means = []
    for toss in combinations(dealt, 2):
        keep = tuple(card for card in dealt if card not in toss)
        hand = crib = 0
        for starter in unseen:
            hand += score(keep, starter, False)
            for theirs in combinations([card for card in unseen if card != starter], 2):
                crib += score(toss + theirs, starter, True)
        means.append(hand / 46 + crib / 45_540)
    return max(means)


def each_ms(work, cases):
    """The median and the slowest call, after one to warm up."""
    work(cases[0])
    times = [1000 * seconds(work, case) for case in cases[1:]]
    return median(times), max(times)


def hand():
    loops, fast = [], []
    for cards in deals(5):
        assert abs(plain_loop(cards) - rank_discards(cards, **PLAIN).dealer[0].total) < 1e-9
        loops.append(1000 * seconds(plain_loop, cards))
        texts = [" ".join(cards) for cards in deals(2000)]
        fast.append(each_ms(lambda text: rank_discards(text, **PLAIN), texts)[0])
    ratio = median(loop / ours for loop, ours in zip(loops, fast, strict=True))
    print(f"plain loop {median(loops):.0f} ms, rank_discards {median(fast):.3f} ms: {ratio:,.0f}x")


def command():
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    lines = {
        "import click, numpy": [sys.executable, "-c", "import click, numpy"],
        "discard, plain": [CRIBOPT, "discard", *HAND, "--opponent", "random", "--no-pegging"],
        "discard": [CRIBOPT, "discard", *HAND],
        "discard at 60-60": [CRIBOPT, "discard", *HAND, "--score", "60-60"],
        "discard at 116-114": [CRIBOPT, "discard", "A 3 6 9 J K", "--score", "116-114"],
        "discard at 116*-114": [CRIBOPT, "discard", "A 3 6 9 J K", "--score", "116*-114"],
        "discard at 116-114*": [CRIBOPT, "discard", "A 3 6 9 J K", "--score", "116-114*"],
        "discard at 86-112": [CRIBOPT, "discard", "A 3 6 9 J K", "--score", "86-112"],
        "discard at 60-118": [CRIBOPT, "discard", "A 3 6 9 J K", "--score", "60-118"],
        "discard at 113-113": [CRIBOPT, "discard", "A 3 6 9 J K", "--score", "113-113"],
        "peg, opening lead": [CRIBOPT, "peg", "2", "4", "7", "J", "--pone"],
        "peg at 60-60": [CRIBOPT, "peg", "2 4 7 J", "--pone", "--score", "60-60"],
        "peg at 118-117": [CRIBOPT, "peg", "A 4 7 K", "--played", "9", "--score", "118*-117"],
    }

    def run(line):
        subprocess.run(line, env=environment, check=True, capture_output=True)

    rounds = [[seconds(run, line) for line in lines.values()] for _ in range(21)][1:]
    times = [median(column) for column in zip(*rounds, strict=True)]
    for name, took in zip(lines, times, strict=True):
        print(f"{name}: {1000 * took:.0f} ms, {took / times[0]:.2f}x the imports")


def advice():
    cases = {
        "discard, both seats": (lambda cards: rank_discards(cards), 2000),
        "peg, opening lead": (lambda cards: rank_plays(cards[:4], role="pone"), 200),
        "discard at 60*-60": (lambda cards: rank_discards(cards, score="60*-60"), 1000),
        "discard at 105*-105": (lambda cards: rank_discards(cards, score="105*-105"), 60),
        "discard at 105-105*": (lambda cards: rank_discards(cards, score="105-105*"), 60),
        "discard at 117-117*": (lambda cards: rank_discards(cards, score="117-117*"), 60),
    }
    for name, (work, count) in cases.items():
        print("{}: median {:.2f} ms, slowest {:.0f} ms".format(name, *each_ms(work, deals(count))))


def sweep():
    for name, options in (("default", {}), ("plain", PLAIN)):
        runs = [
            timed_with_memory(
                [sys.executable, "-c", f"import cribopt; cribopt.sweep(jobs={jobs}, **{options})"]
            )
            for jobs in (1, 2)
        ]
        (one, _), (two, peak) = runs
        print(f"sweep, {name}: {one:.1f} s, then {two:.1f} s and {peak / 1e6:.0f} MB", end=" ")
        print(f"on two jobs: {one / two:.2f}x")


def deck():
    """Whole commands, for both roles unless the question names one."""
    count = stored.read(SIX_CARD, "toss_rules")[-1]["rule"]
    questions = {
        "a shape": ["keep double run"],
        "figures, grouped": ["margin < 0.1 and not keep most points", "--by", "keep"],
        "a rule": ["--rule", "not toss 5"],
        "the sheet's count, grouped": ["--rule", count, "--by", "hand"],
        "given 0.2% by ranks": ["toss 5", "--given", "dealt 5 5 5"],
        "given 0.8% by a figure": ["toss 5", "--given", "hand >= 16"],
        "five-card": ["keep run", "--variant", "five-card"],
        "three-handed": ["keep run", "--players", "3"],
        "doubles": ["keep run", "--players", "4"],
        "doubles, given 0.2% by ranks": ["toss 5", "--given", "dealt 5 5 5", "--players", "4"],
    }
    for name, words in questions.items():
        line = [CRIBOPT, "deck", *words]
        took = median(
            seconds(lambda line=line: subprocess.run(line, check=True, capture_output=True))
            for _ in range(3)
        )
        print(f"deck, {name}: {took:.2f} s")
    with TemporaryDirectory() as folder:
        for name, words in product(("a.csv", "a.parquet"), (["dealt 5 5"], [])):
            path = Path(folder, name)
            took, peak = timed_with_memory([CRIBOPT, "deck", *words, "-o", path])
            size = path.stat().st_size / 1e6
            print(f"deck {words}: {took:.1f} s, {peak / 1e6:.0f} MB; {name} is {size:.0f} MB")
            path.unlink()


def match():
    for a, b, games in (("points", "greedy", 2400), ("expert", "points", 400)):
        for jobs in (1, 2):
            play_match(a, b, games=40, seed=1, jobs=jobs)  # Start the workers, and load the tables.
        one, two = (
            games
            / seconds(lambda n, a=a, b=b, games=games: play_match(a, b, games=games, jobs=n), n)
            for n in (1, 2)
        )
        print(f"{a} against {b}: {one:.1f} games/s, then {two:.1f} on two jobs: {two / one:.2f}x")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (hand, command, advice, sweep, deck, match)}
    for name in sys.argv[1:] or parts:
        parts[name]()
