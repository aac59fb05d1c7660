"""What some choices lead to on average, how surely, and how a rollout gathers more cases."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from cribopt._analysis.winning.goals import POINTS, WIN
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
    """Later choices may depend on the goal. They serve the win in `wins`, and match points in the
    chance of each of the `races`."""

    races: tuple[Race, ...]
    means: Floats  # [the points, and with races the win and then each of them, choice]
    # [points, and with races the win and match points, choice, choice]: of the gap between means
    variances: Floats

    @property
    def points(self) -> Floats:
        points: Floats = self.means[0]
        return points

    @property
    def wins(self) -> Floats:
        wins: Floats = self.means[1]
        return wins

    def chances(self, race: Race) -> Floats:
        chances: Floats = self.means[2 + self.races.index(race)]
        return chances

    def errors(self, plays_for: str, best: int) -> Floats:
        """[choice]: half the width of a 95% interval for its gap to the best."""
        errors: Floats = Z95 * np.sqrt(self.variances[{POINTS: 0, WIN: 1}.get(plays_for, 2), best])
        return errors

    def with_more(self, more: "Outcomes", share: float) -> "Outcomes":
        """Together with another sample, which is that share of all the cases."""
        return self._replace(
            means=self.means + share * (more.means - self.means),
            variances=(1 - share) ** 2 * self.variances + share**2 * more.variances,
        )


def outcomes_of(
    points: Floats, wins: Floats | None, races: Mapping[Race, Floats], weight: Floats | None = None
) -> Outcomes:
    """From arrays of [choice, case]. The cases are an even sample, unless they have a `weight`."""
    goals = [points]
    if wins is not None:
        goals += [wins, net_match_points(list(races), races.__getitem__)]
    means = np.average([*goals[:2], *races.values()], axis=2, weights=weight)
    if weight is not None:
        return Outcomes(tuple(races), means, np.zeros((len(goals), len(points), len(points))))
    variances = np.array([variance_of_mean(each - each[:, None]) for each in goals])
    return Outcomes(tuple(races), means, variances)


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
        counts = np.diff([*starts, self.play_outs])
        whole, *others = run_tasks(
            partial(_some, play, self.play_outs, self.seed),
            starts,
            total=len(starts),
            jobs=self.jobs,
            scheduler=self.scheduler,
            progress="Playing out" if self.progress else None,
        )
        for part, share in zip(others, (counts / counts.cumsum())[1:], strict=True):
            whole = whole.with_more(part, share)
        return whole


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
