"""What the engine's cards lose for points, by the exact search against the solution.

    python benchmarks/for_points.py [five-card] [DEALS]

The engine's advice plays one seat and the solution the other. At each choice, the advice, the value
network and the solution are charged what the exact search says that their card gives up.
"""

import sys
from functools import partial

import numpy as np
from sampling import each, mean_of
from solved_play import Solution, exact_values, stored_weights

from cribopt import Game
from cribopt._analysis.pegging.turn import Turn, card_with
from cribopt._engine.evaluate import card_opinion, for_points
from cribopt._engine.situation import situation_in
from cribopt._rules.variant import FIVE_CARD, SIX_CARD

SEED = 20_270_301


def losses(variant, deal):
    game, solution, lost = Game(**variant.options, seed=SEED + deal), Solution(), np.zeros(3)
    while game.phase == "discard":
        game.discard(solution.discard(game.view))
    while game.phase == "play":
        at, need = situation_in(game.view), for_points(variant)
        if at.seat != deal % 2 or len(at.ranks) == 1:
            game.play(solution.play(game.view))
            continue
        values, advised = exact_values(at), Turn(at).order[0]
        ranks, steps = [card.rank - 1 for card in at.hand], stored_weights(at)
        stored = np.bincount(ranks, steps)[at.ranks] @ values / sum(steps)
        lost += values.max() - [
            values[advised],
            values[card_opinion(at, need).gaps.argmax()],
            stored,
        ]
        game.play(card_with(at, at.ranks[advised]))
    return lost


if __name__ == "__main__":
    deals = next((int(word) for word in sys.argv[1:] if word.isdigit()), 2000)
    table = FIVE_CARD if FIVE_CARD.title in sys.argv else SIX_CARD
    columns = np.transpose(each(partial(losses, table), range(deals)))
    for name, lost in zip(
        ("The advice", "The value network", "The solution"), columns, strict=True
    ):
        print(f"{name} loses {mean_of(lost)} points a deal")
