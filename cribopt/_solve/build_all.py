"""Every table in order, in a working folder that outlives an interruption."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._solve import endgame, equilibrium, keep_tables, win_table
from cribopt._solve.show_table import build_show_table
from cribopt._solve.workspace import Workspace
from cribopt._stats import stored
from cribopt._stats.topics import statistics
from cribopt._support.cells import csv_text
from cribopt._support.errors import check_range
from cribopt._support.files import PathLike, expanded, make_folder
from cribopt._support.parallel import MOST_JOBS, with_progress
from cribopt._sweep import crib_table
from cribopt._sweep.self_play import is_flush, self_play
from cribopt._tables import keeps, show, store, wins
from cribopt._tables.opponents import OPPONENTS

_WORKING = ".solve"
_PACKAGE = Path(__file__).parents[1]
# Every layer that the solver imports.
_LAYERS = ("_support", "_rules", "_tables", "_analysis", "_sweep", "_arena", "_stats", "_solve")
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
    for batch in workspace.map(endgame.sample_gains, range(len(samples), endgame.BATCHES), jobs):
        samples.append(batch)
        workspace.save_progress("endgame", samples=samples)
        yield
    table = win_table.work_backwards(odds, endgame.dealer_edge(np.concatenate(samples)))
    workspace.put(wins.FILE, table.astype(np.float32), flush_rate=flush_rate, deals=_DEALS)


def _topic_files(topic: str) -> dict[str, str]:
    # One job, because workers of its own would read the tables in use, and not the solver's.
    return stored.texts(statistics(topic, jobs=1))


def _statistics(workspace: Workspace, jobs: int | None) -> Iterator[None]:
    for files in workspace.map(_topic_files, list(stored.SHIPPED), jobs):
        for name, text in files.items():
            workspace.put(name, text)
        yield


def _statistics_stage(jobs: int | None) -> Stage:
    return Stage("Computing the statistics", partial(_statistics, jobs=jobs), len(stored.SHIPPED))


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
        _statistics_stage(jobs),
    ]


def _edition() -> str:
    """Names the code that the tables come from, so that work by other code is not resumed."""
    sources = sorted(path for layer in _LAYERS for path in (_PACKAGE / layer).rglob("*.py"))
    return store.digest(b"".join(path.read_bytes() for path in sources))[:12]


def _folder(out: PathLike | None, jobs: int | None) -> Path:
    if jobs is not None:
        check_range("jobs", jobs, 1, MOST_JOBS)
    return store.folder() if out is None else expanded(out)


def _run(plan: list[Stage], workspace: Workspace, announce: Callable[[str], None]) -> None:
    with store.reading_from(workspace.folder):
        for number, stage in enumerate(plan, 1):
            done = workspace.has_finished(stage.title)
            announce(f"[{number}/{len(plan)}] {stage.title}" + ": done earlier" * done)
            if not done:
                for _ in with_progress(stage.run(workspace), stage.steps, stage.title):
                    pass
                workspace.finish(stage.title)


def solve(
    out: PathLike | None, *, jobs: int | None, announce: Callable[[str], None]
) -> tuple[Path, dict[str, Any]]:
    """Rebuild the tables, and return their folder and their entries in the manifest."""
    folder = make_folder(_folder(out, jobs))
    workspace = Workspace(make_folder(make_folder(folder / _WORKING) / _edition()).resolve())
    _run(stages(jobs), workspace, announce)
    workspace.publish(folder)
    shutil.rmtree(folder / _WORKING)
    return folder, workspace.entries


def solve_statistics(
    out: PathLike | None, *, jobs: int | None, announce: Callable[[str], None]
) -> tuple[Path, dict[str, Any]]:
    """As `solve`, for the statistics alone, from the solved tables that the folder already has."""
    folder = _folder(out, jobs)
    with store.reading_from(folder):
        solved = {
            name: (store.read(name), entry)
            for name, entry in store.manifest().items()
            if name not in stored.FILES
        }
    # This is too quick to need resuming, and must not clear away an interrupted whole solve.
    with TemporaryDirectory(prefix=f"{_WORKING}-", dir=make_folder(folder)) as scratch:
        workspace = Workspace(make_folder(Path(scratch, "tables")).resolve())
        for name, (contents, entry) in solved.items():
            workspace.copy(name, contents, entry)
        _run([_statistics_stage(jobs)], workspace, announce)
        workspace.publish(folder)
    return folder, {name: workspace.entries[name] for name in stored.FILES}
