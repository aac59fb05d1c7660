"""Whether the chances of `odds` and `peg` come true when both seats follow the advice.

    python benchmarks/calibration.py [GAMES [ENDGAMES]]

A card's chance is compared with the end of its deal: the result, or else the win table there.
"""

import sys
from itertools import pairwise, product
from random import Random

import numpy as np
from one_deal import TARGET, chance_after, play_deal

from cribopt import win_odds
from cribopt._analysis.pegging.turn import Turn
from cribopt._arena.solved import Expert
from cribopt._engine.situation import situation_in
from cribopt._rules.position import ROLES
from cribopt._support.parallel import run_tasks

SEED = 20_270_104
PAST = 110
STRETCHES = (0, 90, 105, 111, 116, TARGET)


class Noting(Expert):
    """At each card, notes its seat, how many it holds, and its best chance."""

    def __init__(self):
        self.notes = []

    def choose(self, views):
        (view,) = views
        turn = Turn(situation_in(view), self._stakes(view))
        self.notes.append((view.seat, len(view.hand), max(turn.wins)))
        return [turn.best()]


def play_on(task):
    """For each deal: game, both scores, the dealer's chance, and whether they won.
    For each card: game, the deal's lower score, seat, cards held, and stated less found.
    """
    game, scores = task
    random, rows, cards = Random(SEED + game), [], []
    while TARGET not in scores:
        seed, expert, lower = random.randrange(2**32), Noting(), min(scores)
        rows.append([game, *scores, win_odds(scores, role="dealer").dealer.win, 0])
        scores = play_deal(expert, scores, seed)
        after = (1 - chance_after(scores), chance_after(scores))
        cards += [(game, lower, seat, held, win - after[seat]) for seat, held, win in expert.notes]
        scores = scores[::-1]
    for back, row in enumerate(reversed(rows)):
        row[4] = (scores[1] == TARGET) == (back % 2 == 0)
    return rows, cards


def played(starts, first):
    """Columns of game, the lower score, the predicted chance, and the outcome.
    Then the columns of the cards."""
    table, all_cards = [], []
    tasks = enumerate(starts, first)
    for rows, cards in run_tasks(play_on, tasks, total=len(starts), progress="Playing"):
        all_cards += cards
        table += [(game, min(dealer, pone), *rest) for game, dealer, pone, *rest in rows]
    return np.array(table).T, np.array(all_cards).T


def mean_gap(game, gap):
    # The deals of one game share its outcome, so the game is the unit of error.
    by_game = np.bincount(game.astype(int), gap - gap.mean())
    return f"{100 * gap.mean():+.1f} ± {196 * np.linalg.norm(by_game) / len(gap):.1f}"


def report(name, columns, chosen):
    game, _, chance, *outcomes = columns[:, chosen]
    gaps = (mean_gap(game, outcome - chance) for outcome in outcomes)
    print("|", " | ".join([name, f"{len(game):,}", f"{chance.mean():.1%}", *gaps]), "|", flush=True)


def report_cards(columns):
    game, lower, seat, held, gap = columns
    kinds = list(product(range(len(ROLES)), (4, 3, 2)))
    print("| Lower score |", " | ".join(f"{ROLES[s]} with {n}" for s, n in kinds), "|")
    for low, high in pairwise(STRETCHES):
        chosen = [(low <= lower) & (lower < high) & (seat == s) & (held == n) for s, n in kinds]
        cells = (mean_gap(game[some], gap[some]) for some in chosen)
        print(f"| {low} to {high - 1} |", " | ".join(cells), "|")


def main(games=8000, endgames=12_000):
    print("| Deals that start at | Number | Predicted | Outcome less that |")
    whole, cards = played([(0, 0)] * games, 0)
    for tenth in range(10):
        name = f"{10 * tenth}% to {10 * tenth + 10}%"
        report(name, whole, np.minimum(whole[2] * 10 // 1, 9) == tenth)
    report("Both past 110", whole, whole[1] > PAST)
    random = Random(SEED)
    starts = [
        random.choices(range(random.choice((105, 111, 116)), TARGET), k=2) for _ in range(endgames)
    ]
    late, late_cards = played(starts, games)
    report("Set up past 110", late, late[1] > PAST)
    for third in range(3):
        chosen = (late[1] > PAST) & (np.minimum(late[2] * 3 // 1, 2) == third)
        report(f"…third {third + 1}", late, chosen)
    report_cards(np.hstack([cards, late_cards]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
