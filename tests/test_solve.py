"""The solver, on a game small enough to check, and its care with files."""

import os
import shutil
from math import comb, prod

import numpy as np
import pandas as pd
import pytest

from cribopt import rank_discards
from cribopt._rules.cards import card_of
from cribopt._rules.play import Play
from cribopt._rules.variant import SIX_CARD, TABLES
from cribopt._solve import build_all, discard_game
from cribopt._solve.pegging import cfr, packing
from cribopt._solve.pegging.tree import Strategy, tree
from cribopt._solve.show_table import build_show_table
from cribopt._solve.workspace import Workspace
from cribopt._stats import stored
from cribopt._support.parallel import run_tasks
from cribopt._tables import show, store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import counts, deals, ways
from tests.reference_play import best_response, cards_of, net_points

# Three each of four, five and six, and two kings: runs, pairs, fifteens, 31 and gos all occur.
DECK = np.bincount([3] * 3 + [4] * 3 + [5] * 3 + [12] * 2, minlength=13).astype(float)


def plain_best_response(plan, seat):
    """What a seat can net at best, when both keep four random cards of the small deck."""
    keeps = np.flatnonzero(ways(4, DECK[:, None]))

    def chance(keep, left):
        sets = prod(comb(int(n), int(k)) for n, k in zip(left, counts(4)[keep], strict=True))
        return sets / comb(int(left.sum()), 4)

    total = 0
    for mine in keeps:
        left = DECK - counts(4)[mine]
        guesses = [(k, cards_of(k), chance(k, left)) for k in keeps if chance(k, left)]
        value = best_response(
            plan, Play.start(SIX_CARD), seat, cards_of(mine), guesses, net_points(seat)
        )
        total += chance(mine, DECK) * value
    return total


@pytest.mark.slow
def test_a_small_deck_is_solved_as_brute_force_measures_it():
    rates = np.tile(ways(4, DECK[:, None]).T / comb(11, 4), (2, 1))
    regret, average = cfr.blank(SIX_CARD), cfr.blank(SIX_CARD)
    gaps = []
    for steps in (range(1, 2), range(2, 300)):
        for step in steps:
            cfr.train(SIX_CARD, regret, average, rates, step, DECK)
        totals = packing.pack(SIX_CARD, average)
        measured = cfr.best_responses(SIX_CARD, packing.unpack(SIX_CARD, totals), rates, DECK)
        plain = [plain_best_response(Strategy(*tree(SIX_CARD), totals), seat) for seat in (0, 1)]
        assert measured == pytest.approx(plain, abs=1e-4)
        gaps.append(sum(plain) / 2)
    assert gaps[0] > 0.2
    assert 0 <= sum(cfr.best_responses(SIX_CARD, average, rates, DECK)) / 2 < 0.003
    # With so few keeps, each mixture matters, and rounding costs more than in the whole game.
    assert gaps[1] < 0.03


def test_the_stored_show_table_is_the_scorer_s():
    assert np.array_equal(build_show_table(4), show.points_by_kind(4))


@pytest.mark.slow
def test_the_solver_values_tosses_as_discard_does():
    values = discard_game.show_values(SIX_CARD, 0, skilled(SIX_CARD, 1, False))
    for deal in range(0, len(deals(6)), 701):
        cards = [card_of(rank + 1) for rank in deals(6)[deal]]
        rows = rank_discards(cards, role="pone", pegging=False).pone
        assert sorted(values[deal]) == pytest.approx(sorted(row.total for row in rows))


def test_an_interrupted_solve_leaves_the_tables_alone_and_resumes(run, tmp_path, monkeypatch):
    made = []

    def first(_variant, workspace):
        made.append("first")
        yield
        workspace.put("first.npy", np.arange(3))

    def second(_variant, workspace):
        rounds = int(workspace.progress("second").get("rounds", 0))
        workspace.save_progress("second", rounds=rounds + 1)
        if not rounds:
            raise KeyboardInterrupt
        yield
        workspace.put("second.npy.xz", store.array("first.npy") + rounds, exploitability=0.5)

    stages = [
        build_all.Stage(SIX_CARD, "First", first, 1),
        build_all.Stage(SIX_CARD, "Second", second, 1),
    ]
    monkeypatch.setattr(build_all, "stages", lambda table: stages * (table == SIX_CARD))
    (tmp_path / "first.npy").write_text("in use")

    assert run("solve", "--out", tmp_path).exit_code == 130
    assert sorted(path.name for path in tmp_path.iterdir()) == [".solve", "first.npy"]
    assert (tmp_path / "first.npy").read_text() == "in use"

    assert "done earlier" in run("solve", "--out", tmp_path).stderr
    assert made == ["first"]
    assert not (tmp_path / ".solve").exists()
    with store.reading_from(tmp_path):
        assert store.array("second.npy.xz").tolist() == [1, 2, 3]
        assert store.manifest()["second.npy.xz"]["exploitability"] == 0.5


def test_solving_one_table_keeps_the_interrupted_work_on_another(run, tmp_path, monkeypatch):
    monkeypatch.setattr(build_all, "stages", lambda _: [])
    resumable = tmp_path / ".solve" / f"{build_all._edition()}-doubles-whole"
    for folder in (resumable, tmp_path / ".solve" / "other-code"):
        folder.mkdir(parents=True)
    assert run("solve", "--variant", "five-card", "--out", tmp_path).exit_code == 0
    assert list((tmp_path / ".solve").iterdir()) == [resumable]


def test_a_damaged_checkpoint_starts_its_stage_again(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.save_progress("stage", rounds=3)
    (saved,) = tmp_path.iterdir()
    assert workspace.progress("stage") == {"rounds": 3}
    saved.write_bytes(saved.read_bytes()[:40])
    assert workspace.progress("stage") == {}


def test_solve_refuses_a_missing_folder_before_it_starts(refused, tmp_path):
    assert "no folder" in refused("solve", "--out", tmp_path / "no" / "such")


def test_the_manifest_covers_every_table_in_the_folder():
    paths = (path for path in store.folder().glob("**/[!.]*") if path.is_file())
    files = {path.relative_to(store.folder()).as_posix() for path in paths}
    files -= {"README.md", store.MANIFEST}
    assert set(store.manifest()) == files >= set(stored.files(SIX_CARD))
    assert all(store.read(name) for name in files)


def test_reading_from_another_folder_leaves_the_environment_alone(tmp_path):
    usual, environment = store.folder(), dict(os.environ)
    with store.reading_from(tmp_path):
        assert (store.folder(), os.environ) == (tmp_path, environment)
    assert (store.folder(), os.environ) == (usual, environment)


def test_a_folder_of_tables_may_start_with_a_tilde_that_is_no_user(monkeypatch):
    monkeypatch.setenv("CRIBOPT_DATA", "~no-such-user/tables")
    assert store.folder().name == "tables"


def test_reused_workers_read_the_solver_s_tables_and_then_the_usual_ones(tmp_path):
    def shape_in_a_worker(_):
        return store.array(show.FILES[4]).shape

    def usual_shapes():
        return set(run_tasks(shape_in_a_worker, range(4), total=4, jobs=2))

    workspace = Workspace(tmp_path, jobs=2)
    assert usual_shapes() == {show.points_by_kind(4).shape}
    for size in (1, 2):
        workspace.put(show.FILES[4], np.zeros(size))
        assert set(workspace.map(shape_in_a_worker, range(4))) == {(size,)}
    assert usual_shapes() == {show.points_by_kind(4).shape}


def test_work_is_not_resumed_after_a_change_to_the_statistics(tmp_path, monkeypatch):
    monkeypatch.setattr(build_all, "_PACKAGE", tmp_path)
    (tmp_path / "_stats").mkdir()
    before = build_all._edition()
    (tmp_path / "_stats" / "tips.py").write_text("changed")
    assert build_all._edition() != before


def contents_of(folder):
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: path.is_dir() or path.read_bytes() for name, path in paths.items()}


@pytest.mark.slow
def test_the_statistics_are_rebuilt_alone_and_an_interrupted_solve_is_kept(
    run, tmp_path, monkeypatch
):
    monkeypatch.setattr(stored, "SHIPPED", {"hands": stored.SHIPPED["hands"]})
    copy = shutil.copytree(store.folder(), tmp_path / "data")
    (copy / ".solve").mkdir(exist_ok=True)
    sound = contents_of(copy)
    (copy / "hand_scores.csv").write_text("score")
    (copy / "hand_sources.csv").unlink()
    assert (
        "Wrote 2 tables" in run("solve", "--statistics-only", "--players", 2, "--out", copy).stdout
    )
    with store.reading_from(copy):
        assert all(store.read(name) == sound[name] for name in store.manifest())
    assert contents_of(copy).keys() == sound.keys()


def test_the_statistics_are_not_rebuilt_without_sound_solved_tables(refused, tmp_path):
    words = ("solve", "--statistics-only", "--out", tmp_path / "data")
    assert "manifest.json is missing" in refused(*words)
    copy = shutil.copytree(store.folder(), tmp_path / "data")
    (copy / show.FILES[4]).write_text("cut off")
    assert "show.npy is damaged" in refused(*words)


@pytest.mark.slow
def test_solve_gives_the_statistics_that_are_shipped(run, tmp_path):
    copy = shutil.copytree(store.folder(), tmp_path / "data")
    names = [name for table in TABLES for name in stored.files(table)]
    for name in names:
        (copy / name).unlink()
    assert run("solve", "--statistics-only", "--out", copy, "--jobs", 2).exit_code == 0
    for name in names:
        rebuilt, shipped = (pd.read_csv(folder / name) for folder in (copy, store.folder()))
        pd.testing.assert_frame_equal(rebuilt, shipped, rtol=1e-3)
