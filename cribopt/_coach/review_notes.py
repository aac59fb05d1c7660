"""What a review says about how its rows were graded."""

from collections.abc import Iterator, Sequence

from cribopt._coach.games import points_by_score, typed_points
from cribopt._coach.grading import GradedDeal, Method, logged_deal
from cribopt._coach.rating import rated_table
from cribopt._logs.game_record import GameRecord
from cribopt._logs.log_table import lines_named


def notes_on_sheet(
    rows: Sequence[GradedDeal], games: Sequence[GameRecord], method: Method
) -> Iterator[str]:
    """Those that name lines."""
    in_games = {line for game in games for line in game.deals}
    about: dict[str, list[int | None]] = {
        "a choice is not graded, since its grade depends on the gaps.": [
            row.line for row in rows if row.ungraded
        ],
        "only the cards kept are given, so no toss is graded.": [
            row.line for row in rows if row.cards == row.keep != () and not logged_deal(row).played
        ],
        "there are no cards, and the score is part of no game.": [
            row.line for row in rows if not row.cards and row.line not in in_games
        ],
        "the game points are not what the score earns, and are used as given. "
        "For another scheme, give --match-points.": [
            max(game.deals)
            for game in games
            if game.score and typed_points(game) not in (None, points_by_score(game, method))
        ],
    }
    for note, lines in about.items():
        if lines:
            yield f"{lines_named(sorted(set(filter(None, lines)))).capitalize()}: {note}"


def notes_on(deals: Sequence[GradedDeal]) -> Iterator[str]:
    rated = rated_table(deals)
    if rated and any(logged_deal(deal).variant != rated for deal in deals):
        yield f"The rating is from the {rated.title} deals alone, since they are the most."
    if any(deal.best and not all(card.suit for card in deal.cards) for deal in deals):
        yield "Where suits were left out, values are means over them and count no flush."
    if any(deal.best and deal.players > 2 and deal.seat is None for deal in deals):
        yield "Without a seat_number, a toss at a larger table is the mean over its role's seats."
    if any(logged_deal(deal).is_drill for deal in deals):
        yield "Drills are picked to be hard, so they are left out of the rating."
    if any(deal.toss and not logged_deal(deal).role for deal in deals):
        yield "A toss without a role is graded from both seats, and left out of the summary."
