"""Every table in order, in a working folder that outlives an interruption."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cribopt._rules.variant import TABLES, Variant
from cribopt._solve.stages import Stage, stages, statistics_stage, training_stages
from cribopt._solve.workspace import Workspace
from cribopt._stats import stored
from cribopt._support.files import PathLike, expanded, make_folder
from cribopt._support.parallel import check_jobs, run_tasks, with_progress
from cribopt._tables import store

_WORKING = ".solve"
_PACKAGE = Path(__file__).parents[1]
# Every layer that the solver imports.
_LAYERS = (
    *("_support", "_rules", "_tables", "_engine", "_analysis", "_sweep", "_logs", "_arena"),
    *("_stats", "_coach", "_solve"),
)


def _edition() -> str:
    """Names the code that the tables come from, so that work by other code is not resumed."""
    sources = sorted(path for layer in _LAYERS for path in (_PACKAGE / layer).rglob("*.py"))
    return store.digest(b"".join(path.read_bytes() for path in sources))[:12]


def _folder(out: PathLike | None, jobs: int | None) -> Path:
    check_jobs(jobs)
    return store.folder() if out is None else expanded(out)


def _run(plan: list[Stage], workspace: Workspace, announce: Callable[[str], None]) -> None:
    with store.reading_from(workspace.folder):
        for number, stage in enumerate(plan, 1):
            title = f"{stage.variant.title.capitalize()}, {stage.title}"
            done = workspace.has_finished(title)
            announce(f"[{number}/{len(plan)}] {title}" + ": done earlier" * done)
            if not done:
                for _ in with_progress(stage.run(stage.variant, workspace), stage.steps, title):
                    pass
                workspace.finish(title)


def _kept(folder: Path, is_rebuilt: Callable[[str], bool]) -> list[tuple[str, bytes, Any]]:
    """The files of a folder that are to stay as they are, each with its entry in the manifest."""
    with store.reading_from(folder):
        names = [name for name in store.manifest() if not is_rebuilt(name)]
        return [(name, store.read(name), store.entry(name)) for name in names]


def _clear_away(working: Path, edition: str) -> None:
    """All but the interrupted solves of other tables, which can still be resumed."""
    for run in working.iterdir():
        if run.is_dir() and not run.name.startswith(edition):
            shutil.rmtree(run)
    with suppress(OSError):
        working.rmdir()


def solve(
    out: PathLike | None,
    tables: Sequence[Variant] = TABLES,
    *,
    more_deals: int | None = None,
    jobs: int | None,
    scheduler: str | None,
    announce: Callable[[str], None],
) -> tuple[Path, dict[str, Any]]:
    """Rebuild the files of some tables, and return their folder and their entries in the manifest.

    Those of any other table stay, or are copied from the folder in use. With `more_deals` the
    networks go on from those there, and only what rests on them is rebuilt.
    """
    if scheduler is not None:  # Better to learn of a bad address now than in half an hour.
        list(run_tasks(abs, [0], total=1, scheduler=scheduler))
    folder = make_folder(_folder(out, jobs))

    def is_rebuilt(name: str) -> bool:
        return store.table_of(name) in tables

    def copy_in(is_left_out: Callable[[str], bool]) -> None:
        source = folder if (folder / store.MANIFEST).exists() else store.folder()
        for file in _kept(source, is_left_out):
            workspace.copy(*file)

    edition = _edition()
    run = "-".join([edition, *(table.title for table in tables), str(more_deals or "whole")])
    workspace = Workspace(
        make_folder(make_folder(folder / _WORKING) / run).resolve(), jobs, scheduler
    )
    has_others = len(tables) < len(TABLES)
    if more_deals:
        copy_in(workspace.entries.__contains__)
    elif has_others:
        copy_in(is_rebuilt)
    plans = (training_stages(each, more_deals) if more_deals else stages(each) for each in tables)
    _run([stage for plan in plans for stage in plan], workspace, announce)
    if has_others:  # Another solve may have rebuilt them meanwhile.
        copy_in(is_rebuilt)
    workspace.publish(folder)
    _clear_away(folder / _WORKING, edition)
    return folder, {name: entry for name, entry in workspace.entries.items() if is_rebuilt(name)}


def solve_statistics(
    out: PathLike | None,
    tables: Sequence[Variant] = TABLES,
    *,
    jobs: int | None,
    announce: Callable[[str], None],
) -> tuple[Path, dict[str, Any]]:
    """As `solve`, for the statistics alone, from the solved tables that the folder already has."""
    folder, names = _folder(out, jobs), [name for each in tables for name in stored.files(each)]
    kept = _kept(folder, names.__contains__)
    # This is too quick to need resuming, and must not clear away an interrupted whole solve.
    with TemporaryDirectory(prefix=f"{_WORKING}-", dir=make_folder(folder)) as scratch:
        workspace = Workspace(make_folder(Path(scratch, "tables")).resolve(), jobs)
        for file in kept:
            workspace.copy(*file)
        _run([statistics_stage(table) for table in tables], workspace, announce)
        workspace.publish(folder)
    return folder, {name: workspace.entries[name] for name in names}
