"""Reviewing files of deals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cribopt._coach.game_rows import Played, grade_row
from cribopt._coach.games import ReviewedGame, reviewed_game
from cribopt._coach.grading import (
    GradedDeal,
    Method,
    OwnCells,
    logged_deal,
    own_decisions,
    placed,
)
from cribopt._coach.groups import column_for, groups_of
from cribopt._coach.rating import landmarks_at, rated_table, rating_of
from cribopt._coach.record import record_of
from cribopt._coach.review import BadRow, Column, Review
from cribopt._coach.review_notes import notes_on, notes_on_sheet
from cribopt._coach.summary import Summary, summarise
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.fields import Fields, has_score
from cribopt._logs.finding_games import find_games
from cribopt._logs.game_record import GameRecord
from cribopt._logs.log_table import LogRow, LogTable
from cribopt._logs.reader import Place, read_logs
from cribopt._logs.row import Defaults, read_deal
from cribopt._logs.sources import Source, name_of
from cribopt._rules.position import MATCH_POINTS, MatchPointsLike
from cribopt._rules.variant import USUAL, variant_for
from cribopt._support.errors import CribbageError, TableError, quoted, read_flag
from cribopt._support.parallel import run_tasks

# Rough milliseconds of work, used only to cut the rows into tasks of about one size.
_TOSS_WORK, _SCORE_WORK, _PLAY_WORK = 1, 20, 10
_TASK_WORK = 500
# Workers take a second or two to start, which a short file would never win back.
_LEAST_TASKS_FOR_WORKERS = 8
# Deals that are in no game count as one for each so many, which is usual for a game of six-card.
_DEALS_A_GAME = 9


class _Row(NamedTuple):
    """`in_game` is the row's deal with its score, if it belongs to a game."""

    line: int
    fields: Fields
    in_game: LoggedDeal | None


def review_log(
    path: "Source | Sequence[Source]",
    *,
    sheet: str | None = None,
    by: str | None = None,
    opponent: str = "skilled",
    pegging: bool = True,
    goal: str = "win",
    players: int = 2,
    variant: str = USUAL,
    target: int | None = None,
    match_points: MatchPointsLike = MATCH_POINTS,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Review:
    """Advise on, or grade, every deal in a CSV file, a text file or a workbook, and find its games.

    `path` may also be an open file, text or binary, a DataFrame, `"-"` for standard input, or a
    list of any of these. `sheet` picks one of a workbook's. `by` is a column, "week" or "month".

    A bad row goes into `errors` and the rest are graded; a file with no row of any use raises
    `CribbageError`. `opponent` and `pegging` choose the model for tosses, as in `rank_discards`,
    and `players`, `variant` and `target` are for rows that give none.
    """
    method = Method(opponent, pegging, goal, match_points, target, variant_for(players, variant))
    tables, notes = read_logs(path, _defaults(method), sheet)
    names = tuple(dict.fromkeys(name for table in tables.values() for name in table.own_names))
    if by is not None:
        dates = [{row.fields.get("date", "") for row in table.rows} for table in tables.values()]
        uses = dict(column for table in tables.values() for column in table.columns)
        by = column_for(str(by), names, uses, [each - {""} for each in dates])
    source = name_of(path[0] if isinstance(path, list | tuple) else path)
    found = {
        place: find_games(table, _defaults(method), place.source(source))
        for place, table in tables.items()
    }
    tasks = _tasks(row for at, table in tables.items() for row in _rows(table, found[at].games))
    short = len(tasks) < _LEAST_TASKS_FOR_WORKERS
    results = run_tasks(
        partial(_grade_rows, method),
        tasks,
        total=len(tasks),
        jobs=1 if jobs is None and short else jobs,
        scheduler=scheduler,
        progress="Reviewing" if read_flag("progress", progress) and len(tasks) > 1 else None,
    )
    grades = iter([graded for result in results for graded in result])
    rows: list[GradedDeal] = []
    games: list[ReviewedGame] = []
    errors: list[BadRow] = []
    columns: list[Column] = []
    for place, table in tables.items():
        records, first = found[place].games, len(rows)
        in_games, faults, played = _in_games(records), dict(table.errors), {}
        for row, graded in zip(table.rows, grades, strict=False):
            if isinstance(graded, str):
                faults[row.line] = graded
                continue
            other = _own_cells(row, table, names)
            for each in graded:
                rows.append(placed(each.graded, place, other))
                if row.line in in_games:
                    played[row.line] = each._replace(graded=rows[-1])
        for record in records:
            some = [played[line] for line in record.deals if line in played]
            games.append(replace(reviewed_game(record, some, method), **place._asdict()))
        said = notes_on_sheet(rows[first:], records, method)
        notes += map(place.before, (*found[place].notes, *said))
        errors += [BadRow(line, faults[line], place.sheet, place.file) for line in sorted(faults)]
        columns += [Column(*column, place.sheet, place.file) for column in table.columns]
    if not games:
        _check_usable(rows, errors, None if any(place.file for place in tables) else source)
    deals = tuple([row for row in rows if not logged_deal(row).is_result_alone])
    return Review(
        deals=deals,
        errors=tuple(errors),
        summary=summary_of(deals, games),
        notes=(*notes, *notes_on(deals)),
        columns=tuple(columns),
        _method=method,
        _others=names,
        _rows=deals if len(deals) == len(rows) else tuple(rows),
        games=tuple(games),
        by=by,
        groups=tuple(groups_of(rows, games, by)) if by else (),
    )


def _check_usable(rows: Sequence[GradedDeal], errors: Sequence[BadRow], name: str | None) -> None:
    """Where no row is of use, the fault is the file's, and is said once."""
    if any(row.cards for row in rows) or (len(errors) == 1 and not rows):
        return
    where = quoted(name) if name else "these files"
    if not errors:
        raise CribbageError(
            f"There are no deals in {where}: no row has cards, and its scores make no game. "
            "Give the score before each deal from 0-0, or each game's final_score."
        )
    line, message, sheet, file = errors[0].line, errors[0].message, errors[0].sheet, errors[0].file
    first = Place(file, sheet).before(f"Line {line}: {message}")
    raise CribbageError(f"No row of {where} can be used. {first}")


def summary_of(deals: Sequence[GradedDeal], games: Sequence[ReviewedGame]) -> Summary:
    rated = rated_table(deals)
    if (rating := rating_of(deals, rated)) and rated:
        rating = replace(rating, landmarks=landmarks_at(rated))
    summary = summarise(own_decisions(deals), _games_graded(deals, games))
    return replace(summary, rating=rating, record=record_of(games))


def _games_graded(deals: Sequence[GradedDeal], games: Sequence[ReviewedGame]) -> float:
    """The games with a decision, and the games' worth of any other deals. It is at least 1."""
    loose = {(deal.file, deal.sheet, deal.line) for deal in deals if own_decisions([deal])}
    found = 0
    for game in games:
        rows = {(game.file, game.sheet, line) for line in game.rows}
        found += not loose.isdisjoint(rows)
        loose -= rows
    return max(found + len(loose) / _DEALS_A_GAME, 1.0)


def _defaults(method: Method) -> Defaults:
    return Defaults(method.variant, method.target and int(method.target))


def _own_cells(row: LogRow, table: LogTable, names: tuple[str, ...]) -> OwnCells:
    """Every deal has every name, though a sheet may lack another's columns."""
    cells = dict(zip(table.own_names, row.own, strict=True))
    return OwnCells(names, tuple(cells.get(name, "") for name in names))


def _in_games(games: list[GameRecord]) -> dict[int, LoggedDeal]:
    return {line: deal for game in games for line, deal in game.deals.items()}


def _rows(table: LogTable, games: list[GameRecord]) -> Iterator[_Row]:
    in_games = _in_games(games)
    return (_Row(line, fields, in_games.get(line)) for line, fields, _ in table.rows)


def _tasks(rows: Iterable[_Row]) -> list[list[_Row]]:
    tasks: dict[int, list[_Row]] = {}
    work = 0
    for row in rows:
        tasks.setdefault(work // _TASK_WORK, []).append(row)
        work += _TOSS_WORK + _PLAY_WORK * bool(row.fields.get("played"))
        if row.fields.get("cards"):
            work += _SCORE_WORK * (has_score(row.fields) + 2 * bool(row.in_game))
    return list(tasks.values())


def _grade_rows(method: Method, rows: list[_Row]) -> list[list[Played] | str]:
    """Each row's grades, or else what is wrong with it."""
    graded: list[list[Played] | str] = []
    for line, fields, in_game in rows:
        try:
            typed = read_deal(fields, _defaults(method))  # A game keeps the score of a bad row.
            graded.append(grade_row(in_game or typed, method, line, in_game=bool(in_game)))
        except TableError:
            raise  # No fault of the row, and the same for all of them.
        except CribbageError as error:
            graded.append(str(error))
    return graded
