"""Whether the win table's chances come true when `expert` plays itself.

    python benchmarks/calibration.py [GAMES [ENDGAMES]]

Each deal is also played score-blind with the same cards. How far that falls from its own mean
is luck, with a mean of zero, so taking it off the outcome narrows the interval without bias.
"""

import sys
from functools import cache
from random import Random

import numpy as np
from one_deal import TARGET, chance_after, play_deal

from cribopt import win_odds
from cribopt._arena.solved import Expert, Points
from cribopt._solve.win_table import deal_odds, one_deal_on
from cribopt._support.parallel import run_tasks
from cribopt._sweep.self_play import self_play
from cribopt._tables import wins

SEED = 20_261_226
PAST = 110


def play_on(task):
    """Rows of game, both scores, the dealer's chance, whether they won, and the blind chance."""
    game, scores = task
    random, rows = Random(SEED + game), []
    while TARGET not in scores:
        seed = random.randrange(2**32)
        blind = chance_after(play_deal(Points(), scores, seed))
        rows.append([game, *scores, win_odds(scores, role="dealer").dealer.win, 0, blind])
        scores = play_deal(Expert(), scores, seed)[::-1]
    for back, row in enumerate(reversed(rows)):
        row[4] = (scores[1] == TARGET) == (back % 2 == 0)
    return rows


@cache
def blind_deal():
    return deal_odds(self_play(2_000_000, SEED))


@cache
def blind_mean(dealer, pone):
    endings = one_deal_on(blind_deal(), wins.by_need(), TARGET - dealer, TARGET - pone)
    return endings[: wins.LEVELS].sum()


def played(starts, first):
    """Columns of game, the lower score, the predicted chance, the outcome, and that less luck."""
    table = []
    tasks = enumerate(starts, first)
    for rows in run_tasks(play_on, tasks, total=len(starts), progress="Playing"):
        luck = 0
        for game, dealer, pone, chance, won, blind in reversed(rows):
            luck = blind - blind_mean(dealer, pone) - luck  # The deal alternates.
            table.append((game, min(dealer, pone), chance, won, won - luck))
    return np.array(table).T


def report(name, columns, chosen):
    game, _, chance, *outcomes = columns[:, chosen]
    cells = [name, f"{len(game):,}", f"{chance.mean():.1%}"]
    for outcome in outcomes:
        gap = outcome - chance
        # The deals of one game share its outcome, so the game is the unit of error.
        by_game = np.bincount(game.astype(int), gap - gap.mean())
        cells.append(f"{100 * gap.mean():+.1f} ± {196 * np.linalg.norm(by_game) / len(gap):.1f}")
    print("|", " | ".join(cells), "|", flush=True)


def main(games=2400, endgames=1200):
    print("| Deals that start at | Number | Predicted | Outcome less that | With luck taken off |")
    whole = played([(0, 0)] * games, 0)
    for tenth in range(10):
        name = f"{10 * tenth}% to {10 * tenth + 10}%"
        report(name, whole, np.minimum(whole[2] * 10 // 1, 9) == tenth)
    report("Both past 110", whole, whole[1] > PAST)
    random = Random(SEED)
    late = played(
        [tuple(random.choices(range(PAST + 1, TARGET), k=2)) for _ in range(endgames)], games
    )
    report("Set up past 110", late, late[1] > PAST)
    for low, high in ((0, 1), (1, 2), (2, 3)):
        report(f"…third {high}", late, (low <= 3 * late[2]) & (3 * late[2] <= high))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
