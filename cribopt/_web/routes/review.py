"""The review of one game, and progress over many."""

from collections.abc import Sequence

from cribopt._coach.decisions import PEG, Decision
from cribopt._coach.finding_games import find_games
from cribopt._coach.games import Played, ReviewedGame, opponent_loss, reviewed_game
from cribopt._coach.grading import GradedDeal, Method, grade_deal, logged_deal
from cribopt._coach.groups import PERIODS, groups_of
from cribopt._coach.own_mistakes import OwnMistakes
from cribopt._coach.rating import FEWEST_RATED, Rating
from cribopt._coach.review_log import summary_of
from cribopt._coach.summary import habit_cost
from cribopt._logs.log_table import LogRow, LogTable
from cribopt._logs.own_play import read_play
from cribopt._logs.row import Defaults, Fields
from cribopt._report.decisions import chance_cell, cost_of, points_cell, tally_table, verdict
from cribopt._report.document.blocks import Table
from cribopt._report.numbers import chance
from cribopt._report.progress import (
    SPLIT_KEY,
    is_early,
    rating_means,
    record_line,
    result_of,
    split_of,
)
from cribopt._rules.cards import in_order, spelled
from cribopt._support.choices import LEVELS
from cribopt._support.errors import check_choice, check_range
from cribopt._web.blocks import Json, as_json
from cribopt._web.facts import A_RUN
from cribopt._web.quick import quick_grades
from cribopt._web.rows import deal_in, packed, played_deals

_MOST_GRADED = 4


def grade(rows: Sequence[Fields]) -> Json:
    """A few at a time, so that the page can show progress and stop."""
    check_range("The number of deals to grade at once", len(rows), 0, _MOST_GRADED)
    method, grades = Method(), []
    for deal in map(deal_in, rows):
        theirs = opponent_loss(deal, method) if deal.game else None
        grades.append(packed(Played(grade_deal(deal, method)[0], theirs)))
    return {"grades": grades}


def review(rows: Sequence[Fields], grades: Sequence[str]) -> Json:
    """A lone game comes with the position of each of its errors."""
    played = played_deals(rows, grades)
    deals = [each.graded for each in played]
    table = LogTable([LogRow(line, row, []) for line, row in enumerate(rows, 1)])
    games = [
        reviewed_game(game, [played[line - 1] for line in game.deals])
        for game in find_games(table, Defaults()).games
    ]
    summary = summary_of(deals, games)
    errors = games[0].mistakes if len(games) == 1 and len(games[0].lines) == len(deals) else ()
    return {
        "deals": len(deals),
        "verdict": verdict(summary) + quick_grades() * bool(deals),
        "rating": _rating(summary.rating),
        "rating_means": summary.rating and rating_means(summary.rating),
        "record": summary.record and record_line(summary.record, len(games)),
        "tallies": as_json(map(_upright, filter(None, [tally_table(summary)]))),
        "habits": [
            {
                "name": each.description,
                "times": each.times,
                "points": points_cell(each.unscored_loss),
                "chance": chance_cell(each.goal_loss),
                "size": habit_cost(each),
            }
            for each in summary.habits
        ],
        "errors": [_error(each, deals) for each in errors or summary.mistakes],
        "games": list(map(_game, games)),
        "split_key": SPLIT_KEY,
        "trends": {
            period: [
                {"name": group.name, **rating}
                for group in groups_of(deals, games, period)
                if group.name and (rating := _rating(group.rating))
            ]
            for period in PERIODS
        },
    }


def mistakes(rows: Sequence[Fields], grades: Sequence[str], level: str | None = None) -> Json:
    """The lines of the costliest errors: one for each drill of a run."""
    if level is not None:
        check_choice("level", level, LEVELS)
    deals = [each.graded for each in played_deals(rows, grades)]
    return {"lines": OwnMistakes(deals, Method(), 0, level).lines[:A_RUN]}


def _upright(table: Table) -> Table:
    """Rows for columns, to fit a phone."""
    header, *rows = zip(table.header, *table.rows, strict=True)
    return Table(header, rows)


def _rating(rating: Rating | None) -> Json | None:
    if rating is None or rating.deals < FEWEST_RATED:
        return None
    return {
        "title": rating.name,
        "is_early": is_early(rating),
        "win_rate": rating.win_rate,
        "shown": chance(rating.win_rate),
        "interval": rating.interval,
        "par": rating.par,
        "landmarks": rating.landmarks,
    }


def _game(game: ReviewedGame) -> Json:
    return {
        "lines": game.lines,
        "date": game.date,
        "result": game.result,
        "title": result_of(game).capitalize(),
        "chances": [round(each, 4) for each in game.chances],
        "errors": len(game.mistakes),
        "split": split_of(game),
    }


def _error(error: Decision, deals: Sequence[GradedDeal]) -> Json:
    """`position` is the address of the screen that analyses it."""
    deal = logged_deal(deals[(error.line or 0) - 1])
    seats = deal.seats
    position = {
        "screen": "toss",
        "cards": spelled(in_order(deal.cards)),
        "toss": spelled(in_order(deal.toss or ())),
        "seat": seats[0] if len(seats) == 1 else None,
        "score": "-".join(map(str, deal.score or ())),
        "table": deal.variant.title,
        "target": deal.target,
    }
    if error.kind == PEG:
        own = read_play(deal)
        position |= {"screen": "peg", "cards": spelled(in_order(own.keep)), "seat": own.seat}
        position |= {"starter": deal.starter, "played": error.played}
    return {
        **{name: getattr(error, name) for name in ("line", "kind", "role", "score", "severity")},
        **{name: in_order(getattr(error, name)) for name in ("chosen", "best")},
        "count": error.count,
        "cost": cost_of(error),
        "position": position,
    }
