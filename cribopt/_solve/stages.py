"""What is built for each table, and in which order."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.learnt.board import level_board, shipped_board
from cribopt._arena.duplicate import play_match
from cribopt._arena.registry import BUILT_IN
from cribopt._coach.decisions import PEG, TOSS
from cribopt._coach.grading import grade_deal
from cribopt._coach.rating import EXPERT, LANDMARK_FILE, errors_in
from cribopt._logs.reader import read_log
from cribopt._logs.row import Defaults, read_deal
from cribopt._rules.variant import DOUBLES, FIVE_CARD, SIX_CARD, THREE_HANDED, Variant
from cribopt._solve import equilibrium, keep_tables, larger_keeps, larger_wins, win_stages
from cribopt._solve.learning.course import Course, learn
from cribopt._solve.learning.experience import Syllabus
from cribopt._solve.show_table import build_show_table
from cribopt._solve.workspace import Workspace
from cribopt._stats import stored
from cribopt._stats.topics import statistics
from cribopt._support.cells import csv_text
from cribopt._support.choices import OPPONENTS
from cribopt._sweep import crib_table
from cribopt._tables import show, store

# A larger table has no solution for mid-game, and so learns more of it.
_EVERY_SCORE = Syllabus(decay=1.2, level=0.3)
# Each course, and the two rounds after which its win table is built.
_COURSES = {
    SIX_CARD: (Course(SIX_CARD, 240), (40, 190)),
    FIVE_CARD: (Course(FIVE_CARD, 100), (20, 80)),
    THREE_HANDED: (Course(THREE_HANDED, 150, syllabus=_EVERY_SCORE), (8, 120)),
    DOUBLES: (Course(DOUBLES, 150, syllabus=_EVERY_SCORE), (8, 120)),
}
# What goes into a solved table's win table, each time.
_EFFORTS = (20, 160)
_RATED, _RATED_GAMES = list(BUILT_IN), 240


class Stage(NamedTuple):
    """`run` puts files on the workspace, and yields `steps` times on the way."""

    variant: Variant
    title: str
    run: Callable[[Variant, Workspace], Iterator[object]]
    steps: int


def _show(variant: Variant, workspace: Workspace) -> Iterator[None]:
    yield
    workspace.put(show.FILES[variant.kept], build_show_table(variant.kept))


def _cribs(variant: Variant, workspace: Workspace) -> Iterator[None]:
    rows: list[list[object]] = [list(crib_table.COLUMNS)]
    for opponent in OPPONENTS:
        for pegging in (True, False):
            rows += crib_table.swept_rows(Model(variant, opponent, pegging), jobs=1)
            yield
    workspace.put(store.named(variant, crib_table.FILE), csv_text(rows))


def _learn(variant: Variant, workspace: Workspace, rounds: range) -> Iterator[None]:
    course = _COURSES[variant][0]
    if rounds.start or store.is_solved(variant):
        return learn(workspace, course, shipped_board(variant), rounds)
    # There is no win table until somebody can play.
    for_points = course._replace(syllabus=Syllabus(level=1))
    return learn(workspace, for_points, level_board(variant), rounds)


def _topic_files(variant: Variant, topic: str) -> dict[str, str]:
    # One job, because workers of its own would read the tables in use, and not the solver's.
    return stored.texts(variant, statistics(topic, **variant.options, jobs=1))


def _statistics(variant: Variant, workspace: Workspace) -> Iterator[None]:
    for files in workspace.map(partial(_topic_files, variant), list(stored.SHIPPED)):
        for name, text in files.items():
            workspace.put(name, text)
        yield


def _rated(variant: Variant, player: str) -> list[object]:
    games = _RATED_GAMES if store.is_solved(variant) else _RATED_GAMES // 4
    with TemporaryDirectory() as folder:
        log = Path(folder, "deals.csv")
        play_match(player, EXPERT, games=games, seed=1, **variant.options, log=log, jobs=1)
        defaults = Defaults(variant)
        (table,) = read_log(log, defaults).tables.values()
    deals = [grade_deal(read_deal(row.fields, defaults))[0] for row in table.rows]
    errors = errors_in(deals, variant)
    return [player, *(round(errors[kind].points, 3) for kind in (TOSS, PEG))]


def _landmarks(variant: Variant, workspace: Workspace) -> Iterator[None]:
    rows: list[list[object]] = [["player", TOSS, PEG]]
    for row in workspace.map(partial(_rated, variant), _RATED):
        rows.append(row)
        yield
    workspace.put(store.named(variant, LANDMARK_FILE), csv_text(rows))


def statistics_stage(variant: Variant) -> Stage:
    return Stage(variant, "computing the statistics", _statistics, len(stored.SHIPPED))


def stages(variant: Variant) -> list[Stage]:
    """The play and the win table rest on each other, so they are improved by turns. The networks
    have the last turn, since they read the table and must suit the one that is shipped."""
    stage, (course, pauses) = partial(Stage, variant), _COURSES[variant]
    first, second, third = (
        (partial(_learn, rounds=range(*ends)), ends[1] - ends[0])
        for ends in pairwise((0, *pauses, course.rounds))
    )
    classical, with_pegging = (
        (partial(equilibrium.solve_discards, pegging=pegging), equilibrium.DISCARD_ROUNDS)
        for pegging in (False, True)
    )
    landmarks = stage("rating the built-in players", _landmarks, len(_RATED))
    cribs = stage("averaging the cribs", _cribs, 2 * len(OPPONENTS))
    if not store.is_solved(variant):
        return [
            stage("solving the classical discards", *classical),
            stage("learning to peg", *first),
            stage("building a first win table", larger_wins.first_table, larger_wins.FIRST_STEPS),
            stage("learning to play to the score", *second),
            stage("building the win table", larger_wins.learnt_table, larger_wins.steps(variant)),
            stage("finishing the learning", *third),
            stage("valuing every keep", larger_keeps.value_keeps, larger_keeps.steps(variant)),
            stage("solving the discards with the pegging", *with_pegging),
            stage("balancing the pegging", larger_keeps.balance_keeps, 1),
            cribs,
            statistics_stage(variant),
            landmarks,
        ]
    joint = equilibrium.JOINT_ROUNDS + equilibrium.SETTLING_ROUNDS
    rough, fine = (partial(win_stages.learnt_table, effort=effort) for effort in _EFFORTS)
    return [
        stage("scoring every hand", _show, 1),
        stage("solving the classical discards", *classical),
        stage("solving the pegging", equilibrium.solve_jointly, joint),
        stage("valuing every keep", keep_tables.value_keeps, keep_tables.STEPS),
        cribs,
        stage("building a first win table", win_stages.first_table, 1),
        stage("learning to play to the score", *first),
        stage("correcting the win table", rough, win_stages.STEPS),
        stage("learning more", *second),
        stage("building the win table", fine, win_stages.STEPS),
        stage("finishing the learning", *third),
        statistics_stage(variant),
        landmarks,
    ]
