"""The review of one game, and progress over many."""

from collections.abc import Sequence

from cribopt._analysis.motifs.names import MOTIFS
from cribopt._coach.decisions import PEG, Decision
from cribopt._coach.game_rows import grade_row
from cribopt._coach.games import ReviewedGame, reviewed_game
from cribopt._coach.grading import GradedDeal, Method, logged_deal, own_decisions
from cribopt._coach.groups import PERIODS, groups_of
from cribopt._coach.own_mistakes import OwnMistakes
from cribopt._coach.rating import FEWEST_RATED, Rating
from cribopt._coach.review_log import summary_of
from cribopt._coach.summary import habit_cost
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.finding_games import games_in
from cribopt._logs.gaps import known
from cribopt._logs.own_play import read_play
from cribopt._logs.row import Fields
from cribopt._report.decisions import (
    chance_cell,
    cost_of,
    points_cell,
    tally_table,
    tip_for,
    verdict,
)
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
from cribopt._web.rows import deal_in, packed, played_deals

_MOST_GRADED = 4


def grade(rows: Sequence[Fields]) -> Json:
    """A few at a time, so that the page can show progress and stop."""
    check_range("The number of deals to grade at once", len(rows), 0, _MOST_GRADED)
    return {"grades": [packed(grade_row(deal, Method())[0]) for deal in map(deal_in, rows)]}


def review(rows: Sequence[Fields], grades: Sequence[str], every_error: bool = False) -> Json:
    """The `errors` are the costliest, or else all of them in the order that they were made."""
    played = played_deals(rows, grades)
    deals = [each.graded for each in played]
    games = [
        reviewed_game(game, [played[line - 1] for line in game.deals]) for game in games_in(rows)
    ]
    summary, decisions = summary_of(deals, games), own_decisions(deals)
    errors = [each for each in decisions if each.severity] if every_error else summary.mistakes
    return {
        "deals": sum(not logged_deal(deal).is_result_alone for deal in deals),
        "verdict": verdict(summary),
        "rating": _rating(summary.rating),
        "rating_means": summary.rating and rating_means(summary.rating),
        "record": summary.record and record_line(summary.record, len(games)),
        "tallies": as_json(map(_upright, filter(None, [tally_table(summary)]))),
        "habits": [
            {
                "name": each.description,
                "times": each.times,
                "points": points_cell(each.points_a_game),
                "chance": chance_cell(each.chance_a_game),
                "tip": tip_for(each.cause),
                "motif": each.cause if each.cause in MOTIFS else None,
                "size": habit_cost(each),
            }
            for each in summary.habits
        ],
        "errors": [_error(each, deals) for each in errors],
        "games": [_game(game, deals) for game in games],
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


def _game(game: ReviewedGame, deals: Sequence[GradedDeal]) -> Json:
    return {
        "id": game.id,
        "is_graded": any(deals[line - 1].decisions for line in game.rows),
        "lines": game.lines,
        "date": game.date,
        "result": game.result,
        "title": result_of(game).capitalize(),
        "chances": [round(each, 4) for each in game.chances],
        "errors": len(game.mistakes),
        "is_estimated": bool(game.estimated),
        "split": split_of(game),
        "split_note": _split_note(game),
    }


def _split_note(game: ReviewedGame) -> str:
    notes = {
        "What you took back is listed as an error, but costs nothing here.": game.taken_back,
        "Your errors include what muggins cost.": game.muggins,
    }
    return " ".join(note for note, applies in notes.items() if applies)


def _error(error: Decision, deals: Sequence[GradedDeal]) -> Json:
    deal = logged_deal(deals[(error.line or 0) - 1])
    return {
        **{name: getattr(error, name) for name in ("line", "kind", "role", "score", "severity")},
        **{name: in_order(getattr(error, name)) for name in ("chosen", "best")},
        "count": error.count,
        "cost": cost_of(error),
        "tip": tip_for(error.cause),
        "position": None if deal.has_gaps else _position(error, deal),
    }


def _position(error: Decision, deal: LoggedDeal) -> Json:
    """The address of the screen that analyses an error."""
    seats = deal.seats
    position = {
        "screen": "toss",
        "cards": spelled(in_order(deal.cards)),
        "toss": spelled(in_order((deal.toss or ()) if error.kind == PEG else error.chosen)),
        "seat": seats[0] if len(seats) == 1 else None,
        "score": "-".join(map(str, deal.known_score or ())),
        "table": deal.variant.title,
        "target": deal.target,
    }
    if error.kind == PEG:
        own, starter = read_play(deal), spelled(known(tuple(filter(None, [deal.starter]))))
        position |= {"screen": "peg", "cards": spelled(in_order(own.keep)), "seat": own.seat}
        position |= {"starter": starter or None, "played": error.played}
    return position
