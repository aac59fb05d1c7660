"""Where a topic's work runs, and intervals for what it samples."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from cribopt._support.parallel import run_tasks

T = TypeVar("T")
R = TypeVar("R")

_Z95 = 1.959964


class Workers(NamedTuple):
    jobs: int | None = None
    scheduler: str | None = None
    progress: bool = False

    def map(self, work: Callable[[T], R], tasks: Sequence[T], label: str) -> list[R]:
        """Results in the order of the tasks, so that sums do not depend on who computed them."""
        bar = label if self.progress else None
        return list(
            run_tasks(
                work,
                tasks,
                total=len(tasks),
                jobs=self.jobs,
                scheduler=self.scheduler,
                progress=bar,
            )
        )


def batches(total: int, size: int) -> list[range]:
    return [range(start, min(start + size, total)) for start in range(0, total, size)]


def sampled_mean(totals: ArrayLike, cases: ArrayLike = 1) -> tuple[float, tuple[float, float]]:
    """The mean a case, and its 95% interval, from independent samples of several cases each."""
    sums, sizes = np.broadcast_arrays(np.asarray(totals, float), np.asarray(cases, float))
    mean = float(sums.sum() / sizes.sum())
    reach = float(_Z95 * np.sqrt(len(sums)) * np.std(sums - mean * sizes, ddof=1) / sizes.sum())
    return mean, (mean - reach, mean + reach)
