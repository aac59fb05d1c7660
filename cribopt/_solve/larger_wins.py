"""The win table of a larger table, for any number of sides.

It is worked backwards from the learnt player's deals for points. What heeding the score changes is
then measured at a grid of scores, by playing the same packs both ways, and is added at every deal.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from cribopt._analysis.learnt.board import LEVEL, Board
from cribopt._analysis.learnt.player import LearntPlayer, level_player, shipped_player, stake
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.rollout import next_moves, play_on
from cribopt._rules.variant import Variant
from cribopt._solve.score_grid import nearness, play_grid
from cribopt._solve.workspace import Workspace
from cribopt._sweep.learnt_deals import dealt_at
from cribopt._tables import keeps, show, store, wins
from cribopt._tables.ranks import FIRST_ROW, Floats, Ints, Shorts
from cribopt._tables.wins import HOLES

_SEED = 2
# Packs come in batches. So many are played for points, for the first table and for the last.
_BATCH, FIRST_STEPS, _LAST_BATCHES = 64, 64, 640
GRID = (1, 2, 3, 4, 5, 7, 9, 12, 16, 21, 28, 38, 55, wins.LONGEST)
# The batches that are shared among the grid's scores. None go where nobody is near the end.
_GRID_BATCHES, _NEAREST, _LEAST_DOUBT = 3000, 38, 0.004
# A change is spread between scores as a share of the doubt, so that it fades with it.
_LEAST_SPREAD = 0.01
_SETTLED = 1e-7


class _Deals(NamedTuple):
    totals: Shorts  # [step, side, deal]: the points so far, in the order of counting
    pegged: Shorts  # [side, deal], without his heels
    flushes: float


def _dealt(player: LearntPlayer, needs: Ints, batch: int) -> Plays:
    return dealt_at(player, needs, _BATCH, np.random.default_rng([_SEED, batch]))


def _for_points(player: LearntPlayer, batch: int) -> _Deals:
    variant = player.variant
    plays = _dealt(player, np.full(variant.side_count, LEVEL), batch)
    by_rank = show.points(variant.kept)[plays.hand - FIRST_ROW[variant.kept], plays.starter]
    totals = [LEVEL - plays.need]
    while len(live := np.flatnonzero(~plays.is_over)):
        part = plays.take(live)
        part.move(next_moves(player, part))
        plays.cells[:, live] = part.cells
        totals.append(LEVEL - plays.need)
    pegged, sides = totals[-1] - totals[0], np.arange(variant.side_count)[:, None]
    for side, points in zip((*variant.sides, -1), (*plays.show, plays.crib), strict=True):
        totals.append(totals[-1] + (sides == sides[side]) * points)
    return _Deals(np.array(totals), pegged, float((plays.show - by_rank >= variant.kept).mean()))


class _Usual:
    """All that the table needs of the deals for points."""

    def __init__(self, variant: Variant) -> None:
        self.sides, self.flushes = variant.side_count, list[float]()
        self._marks = np.zeros((self.sides, *[HOLES] * self.sides))
        self.totals, self.pegged = np.zeros_like(self._marks[0]), np.zeros((self.sides, HOLES))

    def _count(self, cells: Shorts) -> Ints:
        """How often each occurs, of [side, case]."""
        places = np.ravel_multi_index(tuple(cells), self.totals.shape)
        return np.bincount(places, minlength=self.totals.size).reshape(self.totals.shape)

    def add(self, deals: _Deals) -> None:
        # A step of a side's wins if it needs any hole that it passes, and the others need more than
        # they have so far. Mark the two ends of each such block of scores, and later add up.
        after = deals.totals.swapaxes(0, 1)
        before = np.concatenate([after[:, :1] * 0, after[:, :-1]], axis=1)
        for side, marks in enumerate(self._marks):
            moved = after[side] > before[side]
            marks += self._count(before[:, moved] + 1) - self._count(after[:, moved] + 1)
            self.pegged[side] += np.bincount(deals.pegged[side], minlength=HOLES)
        self.totals += self._count(deals.totals[-1])
        self.flushes.append(deals.flushes)

    @property
    def goes_out(self) -> Floats:
        """[side, each side's holes to go…]: its chance of going out first in one deal."""
        chances: Floats = self._marks / self.totals.sum()
        for axis in range(1, chances.ndim):
            chances = chances.cumsum(axis=axis)
        return chances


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


def _usual(variant: Variant, workspace: Workspace, usual: _Usual, batches: int) -> Iterator[None]:
    for deals in workspace.map_anywhere(
        partial(_for_points, level_player(variant)), range(batches)
    ):
        usual.add(deals)
        yield


def _put(variant: Variant, workspace: Workspace, usual: _Usual, change: Floats | float) -> None:
    table = work_backwards(usual.goes_out, usual.totals / usual.totals.sum(), change)
    flush_rate = float(np.mean(usual.flushes))
    workspace.put(store.named(variant, wins.FILE), wins.packed(table), flush_rate=flush_rate)
    pegged = usual.pegged[:, : np.nonzero(usual.pegged)[1].max() + 1] / usual.totals.sum()
    workspace.put(store.named(variant, keeps.USUAL_FILE), pegged)


def first_table(variant: Variant, workspace: Workspace) -> Iterator[None]:
    """The table of players who ignore the score, for the learner to go on from."""
    yield from _usual(variant, workspace, usual := _Usual(variant), FIRST_STEPS)
    _put(variant, workspace, usual, 0.0)


def _tasks(board: Board) -> Ints:
    """Rows of each side's holes to go, and the batches to play there."""
    needs = np.array(list(product(GRID, repeat=len(board.table))), np.int16).T
    doubt = 1 - (board.before_deal(needs) ** 2).sum(axis=0)
    weight = doubt * stake(needs) * (needs.min(axis=0) <= _NEAREST) * (doubt > _LEAST_DOUBT)
    batches = np.ceil(_GRID_BATCHES * weight / weight.sum())
    tasks: Ints = np.column_stack([*needs, batches]).astype(np.intp)[weight > 0]
    return tasks


def _to_the_score(player: LearntPlayer, task: Ints) -> Floats:
    """[side]: its mean chance after a deal that is played to the score."""
    chances = []
    for batch in range(task[-1]):
        play_on(player, plays := _dealt(player, task[:-1], batch))
        chances.append(player.board.after_show(plays).mean(axis=1, dtype=np.float64))
    mean: Floats = np.mean(chances, axis=0)
    return mean


def _after(board: Board, needs: Ints, totals: Shorts) -> Floats:
    """The same for deals that were played for points."""
    steps = (totals < needs[:, None]).sum(axis=0)
    is_first = steps.argmin(axis=0) == np.arange(len(needs))[:, None]
    later = board.next_deal(needs[:, None] - totals[-1])
    mean: Floats = np.where(steps.min(axis=0) < len(totals), is_first, later).mean(axis=1)
    return mean


def steps(variant: Variant) -> int:
    return _LAST_BATCHES + int(len(GRID) ** variant.side_count)


def learnt_table(variant: Variant, workspace: Workspace) -> Iterator[None]:
    player, stage = shipped_player(variant), f"{variant.title}-table"
    tasks, sides = _tasks(player.board), variant.side_count
    to_the_score = partial(_to_the_score, player)
    played = yield from play_grid(workspace, stage, to_the_score, tasks, len(GRID) ** sides)

    work = partial(_for_points, level_player(variant))
    blind = list(workspace.map_anywhere(work, range(tasks[:, -1].max())))
    change = np.zeros((*[len(GRID)] * sides, sides))
    for (*needs, batches), chances in zip(tasks.tolist(), played, strict=True):
        same = [_after(player.board, np.array(needs), deals.totals) for deals in blind[:batches]]
        doubt = _doubt(np.moveaxis(player.board.table, 0, -1)[tuple(needs)].astype(np.float64))
        change[tuple(map(GRID.index, needs))] = (chances - np.mean(same, axis=0)) / doubt
    near = nearness(GRID, HOLES)
    for _ in range(sides):
        change = np.tensordot(change, near, (0, 0))
    yield from _usual(variant, workspace, usual := _Usual(variant), _LAST_BATCHES)
    _put(variant, workspace, usual, change)
