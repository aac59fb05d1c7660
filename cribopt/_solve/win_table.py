"""The win table, for any number of sides.

It is worked backwards from the networks' deals for points. What heeding the score changes is then
measured at a grid of scores, by playing the same packs both ways, and is added at every deal.
"""

from collections.abc import Generator, Iterable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from cribopt._engine.board import FOR_POINTS, Board
from cribopt._engine.deal import Deals, heels_of
from cribopt._engine.evaluate import for_points
from cribopt._engine.first_guess import Usual
from cribopt._engine.networks import Networks
from cribopt._engine.rollout import points_by_step
from cribopt._solve.workspace import Workspace
from cribopt._tables import keeps, store, wins
from cribopt._tables.ranks import RANKS, Floats, Ints
from cribopt._tables.show import SCORES
from cribopt._tables.wins import HOLES

_SEED = 2
# Deals come in batches. So many are played for points.
_BATCH, BATCHES = 2048, 1024
# The holes to go at which deals are played, by the number of sides.
_GRIDS = {
    2: (*range(1, 13), 14, 16, 18, 21, 24, 28, 32, 38, 45, 55, wins.LONGEST),
    3: (1, 2, 3, 4, 5, 7, 9, 12, 16, 21, 28, 38, 55, wins.LONGEST),
}
# The batches that are shared among the grid's scores. None go where nobody is near the end.
_GRID_BATCHES, _NEAREST, _LEAST_DOUBT = 3000, 38, 0.004
# A change is spread between scores as a share of the doubt, so that it fades with it.
_LEAST_SPREAD = 0.01
_SETTLED = 1e-7
_SAVE_EVERY = 20


class _Played(NamedTuple):
    """A batch of deals."""

    ends: Deals
    points: Ints  # [step, side, deal], in the order of counting


def _played(networks: Networks, need: Ints, batch: int) -> _Played:
    """A batch has the same packs, and the same luck, at every score."""
    return _Played(*points_by_step(networks, need, _BATCH, np.random.default_rng([_SEED, batch])))


def _for_points(networks: Networks, batch: int) -> _Played:
    return _played(networks, for_points(networks.variant), batch)


class _Tally:
    """All that is needed of the deals for points."""

    def __init__(self, networks: Networks) -> None:
        self._variant, sides = networks.variant, networks.variant.side_count
        self._marks = np.zeros((sides, *[HOLES] * sides))
        self.totals = np.zeros_like(self._marks[0])
        self._shows = np.zeros((self._variant.players + 1, RANKS, SCORES))
        self._pegged = np.zeros((sides, keeps.MOST_PEGGED + 1))

    def _count(self, cells: Ints) -> Ints:
        """How often each occurs, of [side, case]."""
        places = np.ravel_multi_index(tuple(cells), self.totals.shape)
        return np.bincount(places, minlength=self.totals.size).reshape(self.totals.shape)

    def add(self, played: _Played) -> None:
        # A step of a side's wins if it needs any hole that it passes, and the others need more than
        # they have so far. Mark the two ends of each such block of scores, and later add up.
        ends, after = played.ends, played.points.cumsum(axis=0).swapaxes(0, 1)
        before = np.concatenate([after[:, :1] * 0, after[:, :-1]], axis=1)
        pegged = FOR_POINTS - ends.need
        pegged[-1] -= heels_of(self._variant, ends.starter)
        for side, marks in enumerate(self._marks):
            moved = after[side] > before[side]
            marks += self._count(before[:, moved] + 1) - self._count(after[:, moved] + 1)
            np.add.at(self._pegged[side], pegged[side].clip(max=keeps.MOST_PEGGED), 1)
        self.totals += self._count(after[:, -1])
        for table, points in zip(self._shows, (*ends.show, ends.crib), strict=True):
            np.add.at(table, (ends.starter, points), 1)

    @property
    def goes_out(self) -> Floats:
        """[side, each side's holes to go…]: its chance of going out first in one deal."""
        chances: Floats = self._marks / self.totals.sum()
        for axis in range(1, chances.ndim):
            chances = chances.cumsum(axis=axis)
        return chances

    @property
    def usual(self) -> Usual:
        shows = self._shows / self._shows.sum(axis=-1, keepdims=True)
        pegged = self._pegged[:, : self._pegged.nonzero()[1].max() + 1]
        return Usual(shows[:-1], shows[-1], pegged / self.totals.sum())


def _doubt(table: Floats) -> Floats:
    return table * (1 - table) + _LEAST_SPREAD


def work_backwards(goes_out: Floats, totals: Floats, change: Floats | float = 0.0) -> Floats:
    """The table, from one deal's `goes_out` and the chances of its `totals`[each side's points…].
    Each pass looks one deal further ahead."""
    sides, most = len(goes_out), int(np.max(np.nonzero(totals)))
    axes, shape = range(sides), [32 * -(-(HOLES + most) // 32)] * sides
    waves, board = np.fft.rfftn(totals, shape, axes), (slice(HOLES),) * sides
    holes = np.indices(totals.shape)
    is_open, table = holes.all(axis=0), np.full_like(goes_out, 1 / sides)
    while True:
        # The deal passes to the left, so each side moves down one.
        later = (np.moveaxis(table[side - 1], -1, 0) * is_open for side in range(sides))
        on = (np.fft.irfftn(np.fft.rfftn(each, shape, axes) * waves, shape, axes) for each in later)
        better = goes_out + [each[board] for each in on]
        better = (better + change * _doubt(better)).clip(0) * is_open
        better /= better.sum(axis=0) + ~is_open
        table, moved = better, np.abs(better - table).max()
        if moved < _SETTLED:
            winner = (holes == 0).argmax(axis=0)
            return np.where(is_open, table, [winner == side for side in range(sides)])


def _in_order(table: Floats) -> Floats:
    """Between two sides a hole gained never hurts, though noise in a lopsided game may say so."""
    if len(table) > 2:
        return table
    dealer = table[1].copy()
    dealer[1:, 1:] = np.minimum.accumulate(np.maximum.accumulate(dealer[1:, 1:], axis=0), axis=1)
    return np.array([1 - dealer, dealer])


def _tally(networks: Networks, workspace: Workspace, tally: _Tally) -> Iterator[None]:
    for played in workspace.map_anywhere(partial(_for_points, networks), range(BATCHES)):
        tally.add(played)
        yield


def _put(networks: Networks, workspace: Workspace, tally: _Tally, change: Floats | float) -> None:
    table = _in_order(work_backwards(tally.goes_out, tally.totals / tally.totals.sum(), change))
    workspace.put(store.named(networks.variant, wins.FILE), wins.packed(table))


def first_table(networks: Networks, workspace: Workspace) -> Generator[None, None, Networks]:
    """The table of players who ignore the score. It returns the networks with that table, and with
    the usual deal as it was found to be."""
    yield from _tally(networks, workspace, tally := _Tally(networks))
    _put(networks, workspace, tally, 0.0)
    return Networks(
        networks.variant, networks.layers, Board(wins.by_side(networks.variant)), tally.usual
    )


def _tasks(board: Board) -> Ints:
    """Rows of each side's holes to go, and the batches to play there."""
    need = np.array(list(product(_GRIDS[len(board.table)], repeat=len(board.table)))).T
    doubt, nearest = 1 - (board.before_deal(need) ** 2).sum(axis=0), need.min(axis=0)
    weight = doubt / np.sqrt(nearest.clip(3)) * (nearest <= _NEAREST) * (doubt > _LEAST_DOUBT)
    batches = np.ceil(_GRID_BATCHES * weight / weight.sum())
    tasks: Ints = np.column_stack([*need, batches]).astype(np.intp)[weight > 0]
    return tasks


def _mean_chances(board: Board, need: Ints, batches: Iterable[_Played]) -> Floats:
    """[side]: its mean chance once these deals have been scored from `need`[side]."""
    mean: Floats = np.hstack([board.after_steps(need, each.points) for each in batches]).mean(
        axis=1
    )
    return mean


def _to_the_score(networks: Networks, task: Ints) -> Floats:
    need, batches = task[:-1], range(task[-1])
    return _mean_chances(networks.board, need, (_played(networks, need, each) for each in batches))


def steps(sides: int) -> int:
    return BATCHES + int(len(_GRIDS[sides]) ** sides)


def learnt_table(networks: Networks, workspace: Workspace) -> Iterator[None]:
    board, stage = networks.board, f"{networks.variant.title}-table"
    tasks, sides = _tasks(board), networks.variant.side_count
    played, grid = list(workspace.progress(stage).get("played", ())), _GRIDS[sides]
    yield from [None] * (len(grid) ** sides - len(tasks) + len(played))
    for chances in workspace.map_anywhere(
        partial(_to_the_score, networks), list(tasks[len(played) :])
    ):
        played.append(chances)
        if len(played) % _SAVE_EVERY == 0:
            workspace.save_progress(stage, played=played)
        yield

    blind = list(workspace.map_anywhere(partial(_for_points, networks), range(tasks[:, -1].max())))
    change = np.zeros((*[len(grid)] * sides, sides))
    for (*need, batches), chances in zip(tasks.tolist(), played, strict=True):
        same = _mean_chances(board, np.array(need), blind[:batches])
        doubt = _doubt(np.moveaxis(board.table, 0, -1)[tuple(need)].astype(np.float64))
        change[tuple(map(grid.index, need))] = (chances - same) / doubt
    # A score between the grid's lines mixes its neighbours.
    nearness = np.array([np.interp(range(HOLES), grid, line) for line in np.eye(len(grid))])
    for _ in range(sides):
        change = np.tensordot(change, nearness, (0, 0))
    yield from _tally(networks, workspace, tally := _Tally(networks))
    _put(networks, workspace, tally, change)
