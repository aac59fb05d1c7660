"""Every table in order, in a working folder that outlives an interruption."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.learnt.board import shipped_board
from cribopt._rules.variant import SIX_CARD
from cribopt._solve import equilibrium, keep_tables, win_stages
from cribopt._solve.learning import course
from cribopt._solve.show_table import build_show_table
from cribopt._solve.workspace import Workspace
from cribopt._stats import stored
from cribopt._stats.topics import statistics
from cribopt._support.cells import csv_text
from cribopt._support.errors import check_range
from cribopt._support.files import PathLike, expanded, make_folder
from cribopt._support.parallel import MOST_JOBS, run_tasks, with_progress
from cribopt._sweep import crib_table
from cribopt._tables import keeps, show, store
from cribopt._tables.opponents import OPPONENTS

_WORKING = ".solve"
_PACKAGE = Path(__file__).parents[1]
# Every layer that the solver imports.
_LAYERS = ("_support", "_rules", "_tables", "_analysis", "_sweep", "_arena", "_stats", "_solve")
_COURSE = course.Course(SIX_CARD, rounds=240)
# The rounds after which the win table is rebuilt, and the effort that goes into it each time.
_PAUSES, _EFFORTS = (40, 190), (20, 160)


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
    workspace.put(keeps.SPREAD_FILE, keep_tables.build_spreads())
    yield


def _cribs(workspace: Workspace) -> Iterator[None]:
    rows: list[list[object]] = [list(crib_table.COLUMNS)]
    for opponent in OPPONENTS:
        for pegging in (True, False):
            rows += crib_table.swept_rows(Model(opponent, pegging), jobs=1)
            yield
    workspace.put(crib_table.FILE, csv_text(rows))


def _learn(workspace: Workspace, rounds: range) -> Iterator[None]:
    return course.learn(workspace, _COURSE, shipped_board(), rounds)


def _learning_stages() -> list[Stage]:
    """The play and the win table rest on each other, so they are improved by turns. The networks
    have the last turn, since they read the table and must suit the one that is shipped."""
    first, second, third = (range(*ends) for ends in pairwise((0, *_PAUSES, _COURSE.rounds)))
    rough, fine = (partial(win_stages.learnt_table, effort=effort) for effort in _EFFORTS)
    return [
        Stage("Building a first win table", win_stages.first_table, 1),
        Stage("Learning to play to the score", partial(_learn, rounds=first), len(first)),
        Stage("Correcting the win table", rough, win_stages.STEPS),
        Stage("Learning more", partial(_learn, rounds=second), len(second)),
        Stage("Building the win table", fine, win_stages.STEPS),
        Stage("Finishing the learning", partial(_learn, rounds=third), len(third)),
    ]


def _topic_files(topic: str) -> dict[str, str]:
    # One job, because workers of its own would read the tables in use, and not the solver's.
    return stored.texts(statistics(topic, jobs=1))


def _statistics(workspace: Workspace) -> Iterator[None]:
    for files in workspace.map(_topic_files, list(stored.SHIPPED)):
        for name, text in files.items():
            workspace.put(name, text)
        yield


_STATISTICS = Stage("Computing the statistics", _statistics, len(stored.SHIPPED))


def stages() -> list[Stage]:
    joint = equilibrium.JOINT_ROUNDS + equilibrium.SETTLING_ROUNDS
    return [
        Stage("Scoring every hand", _show, 1),
        Stage(
            "Solving the classical discards",
            equilibrium.solve_classical,
            equilibrium.CLASSICAL_ROUNDS,
        ),
        Stage("Solving the pegging", equilibrium.solve_jointly, joint),
        Stage("Valuing every keep", _keeps, 4),
        Stage("Averaging the cribs", _cribs, 4),
        *_learning_stages(),
        _STATISTICS,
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
    out: PathLike | None,
    *,
    jobs: int | None,
    scheduler: str | None,
    announce: Callable[[str], None],
) -> tuple[Path, dict[str, Any]]:
    """Rebuild the tables, and return their folder and their entries in the manifest."""
    if scheduler is not None:  # Better to learn of a bad address now than in half an hour.
        list(run_tasks(abs, [0], total=1, scheduler=scheduler))
    folder = make_folder(_folder(out, jobs))
    working = make_folder(make_folder(folder / _WORKING) / _edition()).resolve()
    workspace = Workspace(working, jobs, scheduler)
    _run(stages(), workspace, announce)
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
        workspace = Workspace(make_folder(Path(scratch, "tables")).resolve(), jobs)
        for name, (contents, entry) in solved.items():
            workspace.copy(name, contents, entry)
        _run([_STATISTICS], workspace, announce)
        workspace.publish(folder)
    return folder, {name: workspace.entries[name] for name in stored.FILES}
