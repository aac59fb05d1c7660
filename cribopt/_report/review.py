"""A review, laid out for people."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cribopt._analysis.discard.seat_values import facing
from cribopt._coach.decisions import TOSS, Decision
from cribopt._coach.grading import GradedDeal
from cribopt._coach.review_log import BadRow, Review, method_of
from cribopt._coach.summary import Summary
from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import chance, counted, number, percent
from cribopt._rules.cards import in_order, pretty
from cribopt._support.errors import quoted

_KEY = {
    "Loss": "Loss: the points by which your toss fell short of the one with the most.",
    "Chance": "Chance: the chance of winning that your toss gave up.",
    "Play": "Play: the points that you lost in the pegging.",
    "Total": "Total: the mean points of the best toss.",
    "Win": "Win: your chance of winning after it.",
}


def review_blocks(review: Review, *, every_deal: bool = True) -> Iterator[Block]:
    yield headline(review)
    yield from summary_blocks(review.summary)
    if every_deal and review.deals:
        yield Heading("Deals")
        yield from deal_blocks(review.deals)
    yield footnote(review)


def headline(review: Review) -> str:
    rows = len({(deal.sheet, deal.line) for deal in review.deals})
    words = [f"Reviewed {counted(rows, 'deal')}."]
    if review.errors:
        words.append(f"{counted(len(review.errors), 'row')} could not be read.")
    return f"{' '.join(words)}\n{verdict(review.summary)}".strip()


def verdict(summary: Summary) -> str:
    """The loss for each decision, as a sentence."""
    tallies = {"a toss": summary.discards, "a card in the play": summary.pegging}
    losses = [
        f"{number(t.loss)} points {each}" for each, t in tallies.items() if t.loss is not None
    ]
    if losses and not summary.mistakes:
        return "You made no mistakes."
    return f"You lose {' and '.join(losses)}." if losses else ""


def summary_blocks(summary: Summary, place: str = "Line") -> Iterator[Block]:
    """The tallies, mistakes and habits. `place` heads the numbers of the deals."""
    tallies = [
        [name, f"{t.decisions:,}", f"{t.mistakes:,}", _points(t.loss), _chance_lost(t.win_loss)]
        for name, t in (("Discards", summary.discards), ("Pegging", summary.pegging))
        if t.decisions
    ]
    if tallies:
        header = ["", "Decisions", "Mistakes", "Points lost, each", "Chance lost, each"]
        yield _table(header, tallies, labels=1)
    if summary.mistakes:
        yield Heading("Costliest mistakes")
        yield mistakes_table(summary.mistakes, place)
    if summary.habits:
        yield Heading("Habits")
        habits = [
            [habit.description, f"{habit.times:,}", number(habit.loss)] for habit in summary.habits
        ]
        yield Table(["Habit", "Times", "Points lost"], habits)


def mistakes_table(mistakes: Sequence[Decision], place: str = "Line") -> Table:
    rows = [
        [
            _place(mistake.sheet, mistake.line),
            mistake.role,
            pretty(mistake.held),
            "toss" if mistake.kind == TOSS else f"on {mistake.count}" if mistake.count else "lead",
            pretty(in_order(mistake.chosen)),
            pretty(in_order(mistake.best)),
            number(mistake.loss),
            _chance_lost(mistake.win_loss),
        ]
        for mistake in mistakes
    ]
    header = [place, "Seat", "Holding", "When", "Chose", "Better", "Points", "Chance"]
    return _table(header, rows, labels=6)


def errors_table(errors: Sequence[BadRow]) -> Table:
    rows = [[_place(error.sheet, error.line), error.message] for error in errors]
    return Table(["Line", "Problem"], rows, labels=2)


def error_line(error: BadRow) -> str:
    place = f"Sheet {quoted(error.sheet)}, line" if error.sheet else "Line"
    return f"{place} {error.line}: {error.message}"


def _place(sheet: str | None, line: int | None) -> str:
    return f"{_printable(sheet)}:{line}" if sheet else str(line or "")


def _printable(name: str) -> str:
    return quoted(name)[1:-1]


def deal_blocks(deals: Sequence[GradedDeal], others: Sequence[str] = ()) -> Iterator[Block]:
    """Every deal, with those of the user's own columns that `others` names."""
    graded = any(deal.decisions for deal in deals)
    if graded:
        header = ["Best", "Yours", "Loss", "Chance", "Play"]
    else:
        header = ["Toss", "Keep", "Total", "Win"]
    rows = [
        [
            _place(deal.sheet, deal.line),
            *(deal.other[name] for name in others),
            deal.role if deal.seat is None else str(deal.seat),
            pretty(in_order(deal.cards)),
            pretty(in_order(deal.best or ())),
            *(_grades(deal) if graded else _advice(deal)),
        ]
        for deal in deals
    ]
    table = _table(["Line", *others, "Seat", "Cards", *header], rows, labels=5 + len(others))
    yield table
    yield "\n".join(_KEY[name] for name in header if name in _KEY and name in table.header)


def _grades(deal: GradedDeal) -> list[str]:
    pegging = sum(play.loss for play in deal.plays) if deal.plays else None
    toss = pretty(in_order(deal.toss or ()))
    return [toss, _points(deal.loss), _chance_lost(deal.win_loss), _points(pegging)]


def _advice(deal: GradedDeal) -> list[str]:
    return [
        pretty(in_order(deal.keep)),
        _points(deal.total),
        "" if deal.win is None else chance(deal.win),
    ]


def footnote(review: Review) -> str:
    lines = [model_of(review)] if review.deals else []
    if any(deal.score for deal in review.deals):
        aim = "the chance of winning" if method_of(review).goal == "win" else "match points"
        lines.append(f"With a score, the best choice is the best for {aim}.")
    return "\n".join([*lines, *reading_notes(review)])


def reading_notes(review: Review) -> list[str]:
    """Which columns were used as what and which only passed through, and the other notes."""
    sheets: dict[str, list[str]] = {}  # by what there is to say, which is often the same
    for sheet, group in groupby(review.columns, lambda column: column.sheet):
        uses = [(_printable(column.name), column.used_as) for column in group]
        used = [name if name == use else f"{name} as {use}" for name, use in uses if use]
        passed = [name for name, use in uses if not use]
        words = f"{', '.join(used)}. Passed through: {', '.join(passed) or 'none'}."
        sheets.setdefault(words, []).extend([quoted(sheet)] if sheet else [])
    lines = [
        f"Columns used{' on ' * bool(titles)}{', '.join(titles)}: {words}"
        for words, titles in sheets.items()
    ]
    return [*(lines or ["There is no header, so each line was read by itself."]), *review.notes]


def model_of(review: Review) -> str:
    method = method_of(review)
    pegging = "with" if method.pegging else "without"
    against = facing(max((deal.players for deal in review.deals), default=2), method.opponent)
    return f"Tosses are valued against {against}, {pegging} the pegging."


def _points(value: float | None) -> str:
    return "" if value is None else number(value)


def _chance_lost(value: float | None) -> str:
    return "" if value is None else percent(value)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], labels: int) -> Table:
    """A table without the columns that no row fills."""
    filled = [at for at in range(len(header)) if any(row[at] for row in rows)]
    return Table(
        [header[at] for at in filled],
        [[row[at] for at in filled] for row in rows],
        labels=sum(at < labels for at in filled),
    )
