"""My best way through the rest of the play, with the learnt player in every other seat.

A *guess* is one way that the hidden cards may lie, with its weight. All the guesses advance
together, a move at a time. Those that look the same to me share a *node*, and get the same card.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cribopt._analysis.learnt.player import LearntPlayer
from cribopt._analysis.learnt.plays import Plays
from cribopt._tables.ranks import GO, RANKS, Flags, Floats, Ints, tally

# A move that is made less often than this is not followed, and the others share its chance.
_RARE_MOVE = 0.04


class Guesses(NamedTuple):
    plays: Plays
    weight: Floats
    node: Ints

    def take(self, rows: Ints) -> "Guesses":
        return Guesses(self.plays.take(rows), self.weight[rows], self.node[rows])


class _Level(NamedTuple):
    """The nodes that one move leads to."""

    parent: Ints
    move: Ints
    is_mine: Flags
    ended: Floats  # The weighted worth of a node at which the play is over.


def _move_chances(player: LearntPlayer, plays: Plays, seat: int) -> Floats:
    """[guess, move], with a go last. Each of my own options has the chance 1."""
    legal = plays.legal()
    options = legal.sum(axis=1)
    chances = np.column_stack([legal, options == 0]).astype(np.float64)
    if len(choosing := np.flatnonzero((options > 1) & (plays.turn != seat))):
        chances[choosing, :RANKS] = player.card_chances(plays.take(choosing))
    return chances


def explain(
    player: LearntPlayer, plays: Plays, seat: int, moves: Sequence[int], surprise: float
) -> tuple[Plays, Ints, Floats]:
    """Those of some plays in which the other seats can make these moves: each as it then stands,
    its place among those given, and the chance of its moves. None has less than `surprise`."""
    rows, fit = np.arange(len(plays)), np.ones(len(plays))
    for move in moves:
        if len(plays) and plays.turn[0] != seat:
            legal = plays.legal()
            able = np.flatnonzero(~legal.any(axis=1) if move == GO else legal[:, move])
            plays, rows = plays.take(able), rows[able]
            fit = fit[able] * np.maximum(_move_chances(player, plays, seat)[:, move], surprise)
        plays.move(np.full(len(plays), move))
    return plays, rows, fit


def search(
    player: LearntPlayer, guesses: Guesses, seat: int, worth: Callable[[Plays], Floats]
) -> Floats:
    """[first node, first move], with a go last: the weighted worth of the best play after it.

    `worth` values finished plays. The first nodes are numbered from 0.
    """
    roots, levels = guesses.node.max() + 1, []
    while len(guesses.plays):
        chances = _move_chances(player, guesses.plays, seat)
        is_mine = guesses.plays.turn == seat
        chances *= chances >= _RARE_MOVE
        chances /= np.where(is_mine, 1, chances.sum(axis=1))[:, None]
        row, move = np.nonzero(chances)
        plays, weight = guesses.plays.take(row), guesses.weight[row] * chances[row, move]
        plays.move(np.where(move == RANKS, GO, move))
        path = guesses.node[row] * (RANKS + 1) + move
        paths, first, node = np.unique(path, return_index=True, return_inverse=True)
        is_over = plays.is_over
        over = np.flatnonzero(is_over)
        worths = weight[over] * worth(plays.take(over)) if len(over) else weight[over]
        ended = tally(node[over], worths, len(paths))
        levels.append(_Level(*np.divmod(paths, RANKS + 1), is_mine[row[first]], ended))
        guesses = Guesses(plays, weight, node).take(np.flatnonzero(~is_over))

    values = levels[-1].ended
    for level, below in zip(levels[-2::-1], levels[:0:-1], strict=True):
        starts = np.flatnonzero(np.diff(below.parent, prepend=-1))
        best, total = np.maximum.reduceat(values, starts), np.add.reduceat(values, starts)
        values = level.ended
        values[below.parent[starts]] = np.where(below.is_mine[starts], best, total)
    table = np.zeros((roots, RANKS + 1))
    table[levels[0].parent, levels[0].move] = values
    return table
