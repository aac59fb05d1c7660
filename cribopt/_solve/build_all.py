"""Every table in order, in a working folder that outlives an interruption."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._solve import endgame, equilibrium, keep_tables, win_table
from cribopt._solve.show_table import build_show_table
from cribopt._solve.workspace import Workspace
from cribopt._support.cells import csv_text
from cribopt._support.errors import check_range
from cribopt._support.files import PathLike, make_folder
from cribopt._support.parallel import MOST_JOBS, with_progress
from cribopt._sweep import crib_table
from cribopt._sweep.self_play import is_flush, self_play
from cribopt._tables import keeps, show, store, wins
from cribopt._tables.opponents import OPPONENTS

_WORKING = ".solve"
_DEALS, _SEED = 4_000_000, 1


class Stage(NamedTuple):
    """`run` puts tables on the workspace, and yields `steps` times on the way."""

    title: str
    run: Callable[[Workspace], Iterator[object]]
    steps: int


def _show(workspace: Workspace) -> Iterator[None]:
    yield
    workspace.put(show.FILE, build_show_table())


def _keeps(workspace: Workspace) -> Iterator[None]:
    for opponent, name in keeps.VALUE_FILES.items():
        workspace.put(name, keep_tables.build_values(opponent))
        yield
    workspace.put(keeps.LEAD_FILE, keep_tables.build_leads())
    yield


def _cribs(workspace: Workspace) -> Iterator[None]:
    rows: list[list[object]] = [list(crib_table.COLUMNS)]
    for opponent in OPPONENTS:
        for pegging in (True, False):
            rows += crib_table.swept_rows(Model(opponent, pegging), jobs=1)
            yield
    workspace.put(crib_table.FILE, csv_text(rows))


def _wins(workspace: Workspace, jobs: int | None) -> Iterator[None]:
    deals = self_play(_DEALS, _SEED)
    odds, flush_rate = win_table.deal_odds(deals), float(is_flush(deals.keeps).mean())
    yield
    # The endgame is searched with the score-blind table at its leaves, and then corrects it.
    workspace.put(
        wins.FILE, win_table.work_backwards(odds).astype(np.float32), flush_rate=flush_rate
    )
    samples = list(workspace.progress("endgame").get("samples", ()))
    for batch in endgame.sample_gains(workspace.folder, first=len(samples), jobs=jobs):
        samples.append(batch)
        workspace.save_progress("endgame", samples=samples)
        yield
    table = win_table.work_backwards(odds, endgame.dealer_edge(np.concatenate(samples)))
    workspace.put(wins.FILE, table.astype(np.float32), flush_rate=flush_rate, deals=_DEALS)


def stages(jobs: int | None) -> list[Stage]:
    joint = equilibrium.JOINT_ROUNDS + equilibrium.SETTLING_ROUNDS
    return [
        Stage("Scoring every hand", _show, 1),
        Stage(
            "Solving the classical discards",
            equilibrium.solve_classical,
            equilibrium.CLASSICAL_ROUNDS,
        ),
        Stage("Solving the pegging", equilibrium.solve_jointly, joint),
        Stage("Valuing every keep", _keeps, 3),
        Stage("Averaging the cribs", _cribs, 4),
        Stage("Building the win table", partial(_wins, jobs=jobs), endgame.BATCHES + 1),
    ]


def _edition() -> str:
    """Names the code that the tables come from, so that work by other code is not resumed."""
    package = Path(__file__).parents[1]
    layers = ("_rules", "_tables", "_analysis", "_sweep", "_solve")
    sources = sorted(path for layer in layers for path in (package / layer).rglob("*.py"))
    return store.digest(b"".join(path.read_bytes() for path in sources))[:12]


def solve(
    out: PathLike | None, *, jobs: int | None, announce: Callable[[str], None]
) -> tuple[Path, dict[str, Any]]:
    """Rebuild the tables, and return their folder and manifest."""
    if jobs is not None:
        check_range("jobs", jobs, 1, MOST_JOBS)
    folder = make_folder(store.folder() if out is None else out)
    workspace = Workspace(make_folder(make_folder(folder / _WORKING) / _edition()).resolve())
    plan = stages(jobs)
    with store.reading_from(workspace.folder):
        for number, stage in enumerate(plan, 1):
            done = workspace.has_finished(stage.title)
            announce(f"[{number}/{len(plan)}] {stage.title}" + ": done earlier" * done)
            if not done:
                for _ in with_progress(stage.run(workspace), stage.steps, stage.title):
                    pass
                workspace.finish(stage.title)
    workspace.publish(folder)
    shutil.rmtree(folder / _WORKING)
    return folder, workspace.entries
