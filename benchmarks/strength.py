"""How well the players play. Nothing was tuned on these seeds.

python benchmarks/strength.py [tips] [greedy] [expert] [champions]
"""

import csv
import sys
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from one_deal import chance_after, play_deal
from sampling import margin

from cribopt import parse_cards, play_match, rank_discards
from cribopt._arena.simple import Greedy, greedy_choices
from cribopt._arena.solved import Points
from cribopt._rules.cards import DECK, spelled
from cribopt._rules.notation import pick
from cribopt._rules.views import play_of
from cribopt._support.parallel import run_tasks

SEED = 20_261_225
CHAMPIONS = Path(__file__).parents[1] / "tests/cases/expert_discards.csv"
BATCHES, DEALS_A_BATCH = 20, 1000


def report(a, b, games):
    result = play_match(a, b, games=games, seed=SEED, progress=True)
    low, high = result.interval
    print(f"{a} against {result.b}, {games:,} games: {result.win_rate:.2%}", end=" ")
    print(f"({low:.2%} to {high:.2%}), {result.points_per_deal:+.3f} points a deal", flush=True)


def tips():
    report("points", "tips", 40_000)
    report("expert", "tips", 10_000)


class Highest(Greedy):
    """Breaks its ties by the highest card, and not at random."""

    def play(self, view):
        return max(greedy_choices(play_of(view), view.legal), key=lambda card: card.rank)


def greedy():
    report("points", "greedy", 40_000)
    report("points", Highest, 40_000)


def expert():
    report("expert", "points", 20_000)


class Told(Points):
    """Makes a given toss from a given hand."""

    def __init__(self, hand, toss):
        self.hand, self.toss = set(hand), toss

    def discard(self, view):
        return pick(self.toss, view.hand) if set(view.hand) == self.hand else super().discard(view)


def duel(cards, role, score, tosses, batch):
    """For each random deal around a hand: what the first toss gains, in points and in chance."""
    random, gains = Random(SEED + batch), []
    scores, sign = (score, 1) if role == "dealer" else (score[::-1], -1)
    while len(gains) < DEALS_A_BATCH:
        hand = pick(cards, random.sample(DECK, len(DECK)))
        *other, starter = random.sample([card for card in DECK if card not in hand], 7)
        # The champions' hands have no suits, which means that no flush was on offer.
        if max(sum(card.suit == suit for card in hand) for suit in "CDHS") < 4:
            pack = [*other, *hand, starter] if role == "dealer" else [*hand, *other, starter]
            seed = random.randrange(2**32)
            ours, theirs = (play_deal(Told(hand, toss), scores, seed, [pack]) for toss in tosses)
            points = ours[0] - ours[1] - theirs[0] + theirs[1]
            gains.append((sign * points, sign * (chance_after(ours) - chance_after(theirs))))
    return gains


def champions():
    for case in csv.DictReader(CHAMPIONS.read_text().splitlines()):
        cards, role = case["cards"], case["role"]
        score = (int(case["my_score"]), int(case["opp_score"])) if case["my_score"] else None
        ours = rank_discards(cards, role=role, score=score).seat(role)[0].toss
        theirs = [parse_cards(toss) for toss in case["expert_tosses"].split("|")]
        print(f"{cards} as {role}: cribopt tosses {spelled(ours)};", case["expert_tosses"])
        if ours not in theirs:
            work = partial(duel, cards, role, score or (0, 0), (ours, theirs[0]))
            gains = np.concatenate(list(run_tasks(work, range(BATCHES), total=BATCHES)))
            means, errors = gains.mean(axis=0), margin(gains)
            print(f"  over {len(gains):,} deals ours gains {means[0]:.2f} ± {errors[0]:.2f} points")
            print(f"  and {means[1]:.2%} ± {errors[1]:.2%} of winning chance")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (tips, greedy, expert, champions)}
    for name in sys.argv[1:] or parts:
        parts[name]()
