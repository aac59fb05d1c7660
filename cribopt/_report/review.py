"""A review, laid out for people."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import fsum

from cribopt._analysis.discard.seat_values import facing_with
from cribopt._analysis.winning.goals import SKUNK
from cribopt._coach.decisions import Decision
from cribopt._coach.grading import GradedDeal
from cribopt._coach.review import BadRow, Review, method_of
from cribopt._logs.headings import is_sure
from cribopt._logs.reader import Place
from cribopt._report.decisions import (
    filled_table,
    place_of,
    points_cell,
    seat_and_score,
    summary_blocks,
    verdict,
)
from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import chance, number, percent
from cribopt._report.progress import (
    game_blocks,
    games_found,
    group_blocks,
    rating_lines,
    record_line,
)
from cribopt._rules.cards import in_order, named, pretty
from cribopt._support.errors import printable, quoted
from cribopt._support.words import counted

_GAMES_LISTED = 10
_KEY = {
    "Loss": "Loss: what your toss cost, in points or, with a score, in the chance of winning.",
    "Play": "Play: what your cards in the pegging cost.",
    "Total": "Total: the mean points of the best toss.",
    "Win": "Win: your chance of winning after it.",
}


def review_blocks(review: Review, *, every_deal: bool | None = None) -> Iterator[Block]:
    """Unless told, the deals are listed only where advice on them is all that there is to say."""
    yield from opening(review)
    yield from summary_blocks(review.summary)
    if review.by and review.groups:
        yield from group_blocks(review.by, review.groups)
    if games := review.games if every_deal else review.games[-_GAMES_LISTED:]:
        yield from game_blocks(games)
    is_advice = not (_is_graded(review) or review.games)
    is_listed = is_advice if every_deal is None else every_deal
    if is_listed and review.deals:
        yield Heading("Deals")
        yield from deal_blocks(review.deals)
    lines = [footnote(review)]
    if len(games) < len(review.games):
        lines.insert(0, f"These are the last {len(games)} games. Add --deals for all of them.")
    elif every_deal is None and not is_listed and any(deal.cards for deal in review.deals):
        lines.append("Add --deals to list every deal.")
    if text := "\n".join(filter(None, lines)):
        yield text


def _is_graded(review: Review) -> bool:
    return bool(review.summary.discards.decisions or review.summary.pegging.decisions)


def opening(review: Review) -> Iterator[Block]:
    rows = len({(deal.file, deal.sheet, deal.line) for deal in review.deals})
    words = [f"Reviewed {counted(rows, 'deal')}{games_found(review.games)}."]
    if review.games and not rows:
        words = [f"Reviewed {counted(len(review.games), 'game')}."]
    if review.errors:
        words.append(f"{counted(len(review.errors), 'row')} could not be read.")
    yield f"{' '.join(words)}\n{verdict(review.summary)}".strip()
    if lines := rating_lines(review.summary.rating):
        yield "\n".join(lines)
    if review.summary.record:
        yield record_line(review.summary.record, len(review.games))


def errors_table(errors: Sequence[BadRow]) -> Table:
    rows = [[place_of(error.file, error.sheet, error.line), error.message] for error in errors]
    return Table(["Line", "Problem"], rows, labels=2)


def error_line(error: BadRow) -> str:
    place = f"Sheet {quoted(error.sheet)}, line" if error.sheet else "Line"
    return Place(error.file).before(f"{place} {error.line}: {error.message}")


def deal_blocks(
    deals: Sequence[GradedDeal], others: Sequence[str] = (), *, wide: bool = False
) -> Iterator[Block]:
    """Every deal, with those of the user's own columns that `others` names."""
    graded = any(deal.decisions for deal in deals)
    header = ["Best", "Yours", "Loss", "Play"] if graded else ["Toss", "Keep", "Total", "Win"]
    rows = [
        [
            place_of(deal.file, deal.sheet, deal.line),
            *(deal.other[name] for name in others),
            seat_and_score(deal.role if deal.seat is None else f"seat {deal.seat}", deal.score),
            named(deal.cards),
            *([pretty(filter(None, [deal.starter]))] if wide else []),
            pretty(in_order(deal.best or ())),
            *(_grades(deal) if graded else _advice(deal)),
        ]
        for deal in deals
    ]
    labels = ["Line", *others, "As", "Cards", *["Starter"] * wide]
    table = filled_table([*labels, *header], rows, labels=len(labels) + 2)
    yield table
    if keys := [_KEY[name] for name in header if name in _KEY and name in table.header]:
        yield "\n".join(keys)


def _grades(deal: GradedDeal) -> list[str]:
    toss = deal.decisions[: len(deal.decisions) - len(deal.plays)]
    return [pretty(in_order(deal.toss or ())), _cost(toss), _cost(deal.plays)]


def _cost(decisions: Sequence[Decision]) -> str:
    if not decisions:
        return ""
    if decisions[0].goal_loss is None:
        return number(fsum(each.loss for each in decisions))
    return percent(fsum(each.goal_loss or 0 for each in decisions))


def _advice(deal: GradedDeal) -> list[str]:
    return [
        named(deal.keep),
        points_cell(deal.total),
        "" if deal.win is None else chance(deal.win),
    ]


def footnote(review: Review) -> str:
    lines = [model_of(review)] if any(deal.best for deal in review.deals) else []
    if any(deal.score and (deal.best or deal.plays) for deal in review.deals):
        aim = "the chance of winning" if method_of(review).goal == "win" else "match points"
        if any(each.plays_for == SKUNK for deal in review.deals for each in deal.decisions):
            aim += ", or by the skunk line once the game is as good as decided"
        lines.append(f"With a score, choices are judged only by {aim}.")
    return "\n".join([*lines, *reading_notes(review)])


def reading_notes(review: Review) -> list[str]:
    """How the columns were used, where that had to be guessed, and the other notes."""
    places: dict[str, list[str]] = {}  # by what there is to say, which is often the same
    for place, group in groupby(review.columns, lambda column: (column.file, column.sheet)):
        uses = [(printable(column.name), column.used_as) for column in group]
        used = [name if name == use else f"{name} as {use}" for name, use in uses if use]
        passed = [name for name, use in uses if not use]
        # With nothing graded, one of the others may be the tosses under a name that is not known.
        is_doubtful = bool(passed) and not (_is_graded(review) or review.games)
        if is_doubtful or any(use and not is_sure(name, use) for name, use in uses):
            words = f"{', '.join(used)}. Passed through: {', '.join(passed) or 'none'}."
            title = ":".join(filter(None, place))
            places.setdefault(words, []).extend([quoted(title)] if title else [])
    lines = [
        f"Columns used{' on ' if titles else ''}{', '.join(titles)}: {words}"
        for words, titles in places.items()
    ]
    return [*lines, *review.notes]


def model_of(review: Review) -> str:
    method = method_of(review)
    players = max((deal.players for deal in review.deals), default=2)
    return f"Tosses are valued against {facing_with(players, method.opponent, method.pegging)}."
