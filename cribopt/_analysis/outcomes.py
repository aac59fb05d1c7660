"""What some choices lead to on average, how surely, and how a rollout gathers more cases."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from cribopt._analysis.winning.goals import POINTS, WIN
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._engine.sampling import variance_of_mean
from cribopt._support.choices import LEAST_PLAY_OUTS, MOST_PLAY_OUTS
from cribopt._support.errors import check_range
from cribopt._support.parallel import check_jobs, run_tasks
from cribopt._support.results import Z95
from cribopt._support.seeds import check_seed
from cribopt._tables.ranks import Floats

_PLAY_OUTS_A_TASK = 2500


class Outcomes(NamedTuple):
    """Later choices may depend on the goal. They serve the win in its own chance, and match points
    in that of each of the `races`. The cases may fall into *parts*, such as by the starter."""

    races: tuple[Race, ...]
    # [1, the points, and with races the win and then each of them, part, choice]: what each part
    # adds to the mean
    sums: Floats
    # [points, and with races the win and match points, choice, choice]: of the gap between two
    # means, and on the diagonal of one mean
    variances: Floats

    def _row(self, race: Race | None) -> Floats:
        row: Floats = self.sums[2 if race is None else 3 + self.races.index(race)]
        return row

    @property
    def points(self) -> Floats:
        points: Floats = self.sums[1].sum(axis=0)
        return points

    @property
    def shares(self) -> Floats:
        """[part, choice]."""
        shares: Floats = self.sums[0]
        return shares

    def chances(self, race: Race | None = None) -> Floats:
        """Without a race, of the win when it is played for."""
        chances: Floats = self._row(race).sum(axis=0)
        return chances

    def by_part(self, race: Race | None = None) -> Floats:
        """[part, choice]: the same chance within each part, and 0 where that has no cases."""
        return self._row(race) / np.where(self.shares, self.shares, 1)

    def errors(self, plays_for: str, best: int) -> Floats:
        """[choice]: half the width of a 95% interval for its gap to the best. For the best, it is
        that of its own mean."""
        errors: Floats = Z95 * np.sqrt(self.variances[{POINTS: 0, WIN: 1}.get(plays_for, 2), best])
        return errors

    def with_more(self, more: "Outcomes", share: float) -> "Outcomes":
        """Together with another sample, which is that share of all the cases."""
        return self._replace(
            sums=self.sums + share * (more.sums - self.sums),
            variances=(1 - share) ** 2 * self.variances + share**2 * more.variances,
        )


def outcomes_of(
    shares: Floats,
    points: Floats,
    wins: Floats | None,
    races: Mapping[Race, Floats],
    weight: Floats | None = None,
) -> Outcomes:
    """From arrays of [part, choice, case]: a part's share of the case, and that share of each
    payoff. The cases are an even sample, unless they have a `weight`."""
    payoffs, choices = [points] if wins is None else [points, wins], points.shape[1]
    sums = np.average([shares, *payoffs, *races.values()], axis=-1, weights=weight)
    goals = [each.sum(axis=0) for each in payoffs]
    if races:
        goals.append(net_match_points(list(races), lambda race: races[race].sum(axis=0)))
    if weight is not None:
        return Outcomes(tuple(races), sums, np.zeros((len(goals), choices, choices)))
    is_other = ~np.eye(choices, dtype=bool)[..., None]
    variances = np.array([variance_of_mean(each - is_other * each[:, None]) for each in goals])
    return Outcomes(tuple(races), sums, variances)


class Rollout(NamedTuple):
    """How many play-outs to make of each choice, and where."""

    play_outs: int
    seed: int = 0
    jobs: int | None = None
    scheduler: str | None = None
    progress: bool = False

    @property
    def first_task(self) -> tuple[int, tuple[int, int]]:
        """Its number of play-outs, and its seed."""
        return min(self.play_outs, _PLAY_OUTS_A_TASK), (self.seed, 0)

    def doubted(self, rolled: Floats, stated: Floats) -> Floats:
        """Play-outs that all end alike do not make a result certain. Such a chance moves towards
        the one that was stated, by up to half a play-out."""
        half, rolled = 0.5 / self.play_outs, rolled.round(12)
        return np.where(
            (rolled <= 0) | (rolled >= 1), stated.clip(rolled - half, rolled + half), rolled
        )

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
