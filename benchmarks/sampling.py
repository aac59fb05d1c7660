"""Running samples on every core, and their 95% intervals."""

import numpy as np

from cribopt._support.parallel import run_tasks
from cribopt._support.results import Z95


def each(work, tasks):
    return list(run_tasks(work, tasks, total=len(tasks), progress="Sampling"))


def margin(values):
    """Of the mean along the first axis."""
    return Z95 * np.std(values, axis=0) / len(values) ** 0.5


def mean_of(values, places=3):
    return f"{np.mean(values):.{places}f} ± {margin(values):.{places}f}"
