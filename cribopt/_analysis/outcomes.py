"""What some choices lead to, case by case, and how a rollout gathers more cases."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from cribopt._analysis.winning.goals import POINTS, WIN, Stakes
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._engine.sampling import variance_of_mean
from cribopt._support.errors import check_range
from cribopt._support.parallel import check_jobs, run_tasks
from cribopt._support.results import Z95
from cribopt._support.seeds import check_seed
from cribopt._tables.ranks import Floats

LEAST_PLAY_OUTS, MOST_PLAY_OUTS = 100, 1_000_000
_PLAY_OUTS_A_TASK = 2500


class Outcomes(NamedTuple):
    """Arrays are [choice, case]. The cases are an even sample, unless they have a `weight`.

    Later choices may depend on the goal. They serve the win in `wins`, and match points in `races`.
    """

    points: Floats
    wins: Floats | None
    races: Mapping[Race, Floats]
    weight: Floats | None = None

    def mean(self, values: Floats) -> Floats:
        means: Floats = np.average(values, axis=1, weights=self.weight)
        return means

    def errors(self, stakes: Stakes | None, plays_for: str, best: int) -> Floats:
        """[choice]: half the width of a 95% interval for its gap to the best."""
        if self.weight is not None:
            return np.zeros(len(self.points))
        if plays_for == POINTS or stakes is None or self.wins is None:
            values = self.points
        elif plays_for == WIN:
            values = self.wins
        else:
            values = net_match_points(stakes.races, self.races.__getitem__)
        errors: Floats = Z95 * np.sqrt(variance_of_mean(values - values[best]))
        return errors


class Rollout(NamedTuple):
    """How many play-outs to make of each choice, and where."""

    play_outs: int
    seed: int = 0
    jobs: int | None = None
    scheduler: str | None = None
    progress: bool = False

    def run(self, play: Callable[[int, tuple[int, int]], Outcomes]) -> Outcomes:
        """`play` takes a number of play-outs and a seed."""
        starts = range(0, self.play_outs, _PLAY_OUTS_A_TASK)
        parts = list(
            run_tasks(
                partial(_some, play, self.play_outs, self.seed),
                starts,
                total=len(starts),
                jobs=self.jobs,
                scheduler=self.scheduler,
                progress="Playing out" if self.progress else None,
            )
        )
        wins = [part.wins for part in parts if part.wins is not None]
        return Outcomes(
            points=np.hstack([part.points for part in parts]),
            wins=np.hstack(wins) if wins else None,
            races={
                race: np.hstack([part.races[race] for part in parts]) for race in parts[0].races
            },
        )


def _some(
    play: Callable[[int, tuple[int, int]], Outcomes], count: int, seed: int, start: int
) -> Outcomes:
    return play(min(count - start, _PLAY_OUTS_A_TASK), (seed, start))


def read_rollout(
    count: int | None, seed: int, jobs: int | None, scheduler: str | None, progress: bool
) -> Rollout | None:
    check_seed(seed)
    check_jobs(jobs)
    if count is None:
        return None
    check_range("rollout", count, LEAST_PLAY_OUTS, MOST_PLAY_OUTS)
    return Rollout(int(count), int(seed), jobs, scheduler, progress)
