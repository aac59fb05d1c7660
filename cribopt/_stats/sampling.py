"""Where a topic's work runs, and intervals for what it samples."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from cribopt._analysis.discard.seat_values import Model
from cribopt._support.parallel import run_tasks
from cribopt._support.results import Z95
from cribopt._sweep.chunk import Chunk
from cribopt._sweep.classes import over_the_deck

T = TypeVar("T")
R = TypeVar("R")
Sums = dict[str, Any]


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

    def sum_over_deck(self, model: Model, tally: Callable[[Chunk], Sums]) -> Sums:
        """Add up the named arrays that `tally` makes of each chunk of the sweep."""
        parts = list(over_the_deck(model, tally, **self._asdict()))
        return {name: np.sum([part[name] for part in parts], axis=0) for name in parts[0]}


def batches(total: int, size: int) -> list[range]:
    return [range(start, min(start + size, total)) for start in range(0, total, size)]


def sampled_mean(totals: ArrayLike, cases: ArrayLike = 1) -> tuple[float, tuple[float, float]]:
    """The mean a case, and its 95% interval, from independent samples of several cases each."""
    sums, sizes = np.broadcast_arrays(np.asarray(totals, float), np.asarray(cases, float))
    mean = float(sums.sum() / sizes.sum())
    reach = float(Z95 * np.sqrt(len(sums)) * np.std(sums - mean * sizes, ddof=1) / sizes.sum())
    return mean, (mean - reach, mean + reach)


def sampled_share(hits: int, trials: int) -> tuple[float, tuple[float, float]]:
    """A share, and Wilson's 95% interval, which keeps its width when the hits are few."""
    padded = trials + Z95**2
    middle = (hits + Z95**2 / 2) / padded
    reach = Z95 * float(np.sqrt(hits * (trials - hits) / trials + Z95**2 / 4)) / padded
    return hits / trials, (middle - reach, middle + reach)
