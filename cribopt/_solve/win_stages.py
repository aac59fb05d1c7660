"""The deals behind a win table for two: the solution's in mid-game, and the learnt at the end.

The learnt player is dealt the same cards at each of a grid of scores, and a score between them
takes a mixture of its neighbours' deals. The solution plays those cards too. How far its results
fall from their mean over many more deals is the luck of the cards, which is taken off.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from cribopt._analysis.learnt.player import LearntPlayer, shipped_player, stake
from cribopt._analysis.learnt.rollout import play_on
from cribopt._rules.variant import Variant
from cribopt._solve.score_grid import nearness, play_grid
from cribopt._solve.win_table import Points, deal_odds, work_backwards
from cribopt._solve.workspace import Workspace
from cribopt._sweep.learnt_deals import deal_packs, dealt_at
from cribopt._sweep.self_play import Deals, play_packs, self_play
from cribopt._tables import store, wins
from cribopt._tables.ranks import Floats, Ints
from cribopt._tables.show import heels_of, is_flush

_BLIND_DEALS, _SEED = 4_000_000, 1
# Holes to go. No deals are played at the last, so the learnt play has faded out by there.
GRID = (*range(1, 13), 14, 16, 18, 21, 24, 28, 32, 37, 43, 50, 60)
_NEAREST, _LEAST_DOUBT = 32, 0.001
# Packs come in batches. An even game at the last holes gets a quarter of `effort` batches.
_BATCH = 128
STEPS = len(GRID[:-1]) ** 2


def points_of(deals: Deals) -> Points:
    return Points(deals.heels, deals.pegged, deals.hands, deals.crib)


def first_table(variant: Variant, workspace: Workspace) -> Iterator[None]:
    """The table of two players who ignore the score, for the learner to start from."""
    deals = self_play(variant, _BLIND_DEALS, _SEED)
    odds = deal_odds(points_of(deals))
    workspace.save_progress(f"{variant.title}-blind", odds=odds)
    yield
    table = work_backwards(lambda _pone, _dealer: odds).astype(np.float32)
    flush_rate = float(is_flush(deals.keeps).mean())
    workspace.put(store.named(variant, wins.FILE), table, flush_rate=flush_rate)


def _shuffler(batch: int) -> np.random.Generator:
    return np.random.default_rng([_SEED, batch])


def _learnt_points(player: LearntPlayer, needs: Ints, batch: int) -> Points:
    plays = dealt_at(player, needs, _BATCH, _shuffler(batch))
    at_the_lead = plays.need.copy()
    play_on(player, plays)
    # The play stops when a seat pegs out, so the order of the points no longer matters.
    pegged = (at_the_lead - plays.need).T[:, None].astype(np.int8)
    heels = heels_of(player.variant, plays.starter)
    return Points(heels, pegged, plays.show.T.astype(np.intp), plays.crib.astype(np.intp))


def _learnt_odds(player: LearntPlayer, task: Ints) -> Floats:
    each = [deal_odds(_learnt_points(player, task[:2], batch)) for batch in range(task[2])]
    odds: Floats = np.mean(each, axis=0)[:, : GRID[-1], : GRID[-1]]
    return odds


def _blind_odds(variant: Variant, batches: int) -> Floats:
    """[batch]: the `deal_odds` of the solution, over the batches up to each."""
    cards = [
        np.hstack([packs.hands[packs.meeting].reshape(len(packs.rest), -1), packs.rest])
        for packs in (deal_packs(variant, _BATCH, _shuffler(batch)) for batch in range(batches))
    ]
    random = np.random.default_rng(_SEED)
    points = points_of(play_packs(variant, np.vstack(cards).astype(np.int8), random))
    ends = np.cumsum([len(batch) for batch in cards])
    return np.array([deal_odds(points.first(end)) for end in ends])


def _tasks(player: LearntPlayer, effort: int) -> Ints:
    """Rows of pone's holes to go, the dealer's, and the batches to play there."""
    needs = np.array(list(product(GRID[:-1], repeat=2)), np.int16).T
    doubt = player.board.before_deal(needs).prod(axis=0)
    batches = np.ceil(effort * doubt * stake(needs.max(axis=0, keepdims=True)))
    wanted = (needs.min(axis=0) <= _NEAREST) & (doubt > _LEAST_DOUBT)
    tasks: Ints = np.column_stack([*needs, batches]).astype(np.intp)[wanted]
    return tasks


def learnt_table(variant: Variant, workspace: Workspace, effort: int) -> Iterator[None]:
    """Rebuild the table from the play of the networks so far. It yields for each grid score."""
    player, stage = shipped_player(variant), f"{variant.title}-table-{effort}"
    tasks = _tasks(player, effort)
    played = yield from play_grid(workspace, stage, partial(_learnt_odds, player), tasks, STEPS)

    usual, size = workspace.progress(f"{variant.title}-blind")["odds"], GRID[-1]
    lucky = _blind_odds(variant, tasks[:, 2].max())[:, :, :size, :size]
    changes = np.zeros((len(GRID), len(GRID), 2, size, size))
    for (pone, dealer, batches), odds in zip(tasks.tolist(), played, strict=True):
        changes[GRID.index(pone), GRID.index(dealer)] = odds - lucky[batches - 1]
    near = nearness(GRID, size).T

    def odds_at(pone: int, dealer: int) -> Floats:
        if max(pone, dealer) >= size:
            return usual
        rows, columns = np.nonzero(weights := np.outer(near[pone], near[dealer]))
        change = np.tensordot(weights[rows, columns], changes[rows, columns], 1)
        odds: Floats = usual[:, :size, :size] + change
        return odds

    table = work_backwards(odds_at).astype(np.float32)
    workspace.put(store.named(variant, wins.FILE), table, flush_rate=wins.flush_rate(variant))
