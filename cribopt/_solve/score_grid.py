"""Playing deals at a grid of scores, and spreading what is found to the scores between."""

from collections.abc import Callable, Generator, Sequence

import numpy as np

from cribopt._solve.workspace import Workspace
from cribopt._tables.ranks import Floats, Ints

_SAVE_EVERY = 20


def play_grid(
    workspace: Workspace, stage: str, work: Callable[[Ints], Floats], tasks: Ints, steps: int
) -> Generator[None, None, list[Floats]]:
    """Returns `work` of each task, going on from the last checkpoint. It yields for each of
    `steps` scores, though some have no task."""
    played = list(workspace.progress(stage).get("played", ()))
    yield from [None] * (steps - len(tasks) + len(played))
    for result in workspace.map_anywhere(work, list(tasks[len(played) :])):
        played.append(result)
        if len(played) % _SAVE_EVERY == 0:
            workspace.save_progress(stage, played=played)
        yield
    return played


def nearness(grid: Sequence[int], holes: int) -> Floats:
    """[grid line, holes to go]: the weights that mix a score's two neighbours."""
    return np.array([np.interp(range(holes), grid, line) for line in np.eye(len(grid))])
