"""What is built for each table, and in which order."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cribopt._analysis.discard.seat_values import Model
from cribopt._arena.duplicate import play_match
from cribopt._arena.registry import BUILT_IN
from cribopt._coach.decisions import PEG, TOSS
from cribopt._coach.grading import grade_deal
from cribopt._coach.rating import EXPERT, LANDMARK_FILE, errors_in
from cribopt._engine.networks import Networks, shipped
from cribopt._logs.reader import read_log
from cribopt._logs.row import Defaults, read_deal
from cribopt._rules.variant import SIX_CARD, Variant
from cribopt._solve import discards, learnt_keeps, win_table
from cribopt._solve.pegging import equilibrium, keep_tables
from cribopt._solve.pile_table import build_pile_table
from cribopt._solve.show_table import build_show_table
from cribopt._solve.training import course
from cribopt._solve.training.course import ROUND, Course
from cribopt._solve.workspace import Workspace
from cribopt._stats import stored
from cribopt._stats.topics import statistics
from cribopt._support.cells import csv_text
from cribopt._support.choices import OPPONENTS
from cribopt._sweep import crib_table
from cribopt._tables import networks, piles, show, store

# Rounds of training, the rate of descent and the policy's stride: for points from nothing, to the
# score, and once the win table is built. The last is also how more training goes on.
_FOR_POINTS = Course(16, rates=(3e-3, 1e-3), strides=(1, 1), for_points=True)
_TO_THE_SCORE = Course(144, rates=(2e-3, 5e-4), strides=(1, 0.2))
_FINISHING = Course(96, rates=(5e-4, 2e-5), strides=(0.2, 0.1))
# A toss's value lags behind a policy that moves, so it has the last turn, with as many rounds.
_FOR_TOSSES = Course(96, rates=(1e-3, 1e-5), strides=(1, 1), tosses_alone=True)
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
    if variant == SIX_CARD:  # The other tables share it.
        workspace.put(piles.FILE, build_pile_table())


def _cribs(variant: Variant, workspace: Workspace) -> Iterator[None]:
    rows: list[list[object]] = [list(crib_table.COLUMNS)]
    for opponent in OPPONENTS:
        for pegging in (True, False):
            rows += crib_table.swept_rows(Model(variant, opponent, pegging), jobs=1)
            yield
    workspace.put(store.named(variant, crib_table.FILE), csv_text(rows))


def _learnt_from(variant: Variant) -> int:
    return int(store.entry(store.named(variant, networks.FILE))["deals"])


def _learn_for_points(variant: Variant, workspace: Workspace) -> Iterator[None]:
    return course.train(workspace, course.blank(variant), 0, _FOR_POINTS)


def _first_table(variant: Variant, workspace: Workspace) -> Iterator[None]:
    layers = networks.groups(variant)
    del layers[networks.USUAL]
    blank = course.blank(variant)
    learnt = Networks(variant, layers, blank.board, blank.usual)
    with_table = yield from win_table.first_table(learnt, workspace)
    course.put_networks(workspace, with_table, _learnt_from(variant))


def _learnt_table(variant: Variant, workspace: Workspace) -> Iterator[None]:
    return win_table.learnt_table(shipped(variant), workspace)


def _learn(variant: Variant, workspace: Workspace, plan: Course) -> Iterator[None]:
    return course.train(workspace, shipped(variant), _learnt_from(variant), plan)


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


def training_stages(variant: Variant, deals: int | None = None) -> list[Stage]:
    """The last of the training, and all that rests on the networks."""
    stage = partial(Stage, variant)
    rounds = _FINISHING.rounds if deals is None else -(-deals // ROUND)
    courses = {"finishing the learning": _FINISHING, "valuing the tosses": _FOR_TOSSES}
    leads = stage("finding the leads", learnt_keeps.find_leads, learnt_keeps.steps(variant))
    return [
        *(
            stage(title, partial(_learn, plan=plan._replace(rounds=rounds)), rounds)
            for title, plan in courses.items()
        ),
        *([] if store.is_solved(variant) else [leads]),
        statistics_stage(variant),
        stage("rating the built-in players", _landmarks, len(_RATED)),
    ]


def stages(variant: Variant) -> list[Stage]:
    """The play and the win table rest on each other, so they are improved by turns. The networks
    have the last turn, since they read the table and must suit the one that is shipped."""
    stage = partial(Stage, variant)
    classical, with_pegging = (
        (partial(discards.solve_discards, pegging=pegging), discards.DISCARD_ROUNDS)
        for pegging in (False, True)
    )
    first_play = [
        stage("learning to peg", _learn_for_points, _FOR_POINTS.rounds),
        stage("building a first win table", _first_table, win_table.BATCHES),
    ]
    if store.is_solved(variant):
        joint = equilibrium.JOINT_ROUNDS + equilibrium.SETTLING_ROUNDS
        for_points = [
            stage("scoring every hand", _show, 1),
            stage("solving the classical discards", *classical),
            stage("solving the pegging", equilibrium.solve_jointly, joint),
            stage("valuing every keep", keep_tables.value_keeps, keep_tables.STEPS),
            *first_play,
        ]
    else:
        for_points = [
            stage("solving the classical discards", *classical),
            stage("taking every keep alike", learnt_keeps.start_alike, 1),
            *first_play,
            stage("valuing every keep", learnt_keeps.value_keeps, learnt_keeps.steps(variant)),
            stage("solving the discards with the pegging", *with_pegging),
            stage("balancing the pegging", learnt_keeps.balance_keeps, 1),
        ]
    return [
        *for_points,
        stage("averaging the cribs", _cribs, 2 * len(OPPONENTS)),
        stage(
            "learning to play to the score",
            partial(_learn, plan=_TO_THE_SCORE),
            _TO_THE_SCORE.rounds,
        ),
        stage("building the win table", _learnt_table, win_table.steps(variant.side_count)),
        *training_stages(variant),
    ]
