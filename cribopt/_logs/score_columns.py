"""Whether a column of scores has those before each deal, those after it, or games' results."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from operator import ge
from typing import NamedTuple

from cribopt._logs.columns import Columns, Layout, joined
from cribopt._logs.deal_log import Scores
from cribopt._logs.endings import STREETS, is_out, scores_in
from cribopt._logs.fields import SCORE_COLUMNS, Fields, in_digits
from cribopt._logs.headings import Places
from cribopt._logs.row import row_target
from cribopt._rules.variant import FIVE_CARD
from cribopt._support.errors import CribbageError

# Few first deals make so many, and few logs start to give scores so early in a game.
MOST_IN_A_FIRST_DEAL = 45
# A game that stops at 31 was more likely left after a deal or two.
_SHORT_GAMES = (61, 91)


class _Cell(NamedTuple):
    """`target` is the row's, and `is_target_given` says that it is more than the table's usual."""

    row: Fields
    text: str
    has_cards: bool
    target: int
    is_target_given: bool


def use_later_scores(columns: Columns) -> bool:
    """Take a column of results, or of scores after each deal. True for the second."""
    for layout in _layouts(columns):
        cells = _cells(columns, layout)
        uses = _fields_for(cells, is_after="score_after" in layout) if cells else None
        if not uses or (set(uses) == {"final_score"} and columns.has("final_score")):
            continue
        for name in layout:
            columns.places.pop(name, None)
        main = next((use for use in ("score", "score_after") if use in uses), "final_score")
        columns.places.setdefault(main, []).extend(chain(*layout.values()))
        for cell, use in zip(cells, uses, strict=True):
            _move(cell, layout, use)
        return "score_after" in uses
    layout = _named_layout(columns)
    for cell in (
        _cells(columns, layout) if not all(row["cards"] for row, _ in columns.rows()) else ()
    ):
        if not cell.has_cards and (scores := scores_in(cell.text)) and is_out(scores, cell.target):
            _move(cell, layout, "final_score")
    return False


def _move(cell: _Cell, layout: Layout, use: str) -> None:
    cell.row.update(dict.fromkeys(layout, ""))
    cell.row[use] = cell.row.get(use) or cell.text


def _named_layout(columns: Columns) -> Layout:
    return {name: columns.places[name] for name in SCORE_COLUMNS if name in columns.places}


def _layouts(columns: Columns) -> Iterator[Layout]:
    """Beside cards or a final score, `my_score` is before the deal, as its name says."""
    yield from columns.layouts("score_after")
    named = _named_layout(columns)
    if not columns.has("my_score", "opp_score"):
        third = {name: at for name, at in named.items() if name == "third_score"}
        yield from (layout | third for layout in columns.layouts("my_score"))
        yield from columns.layouts("score")
    elif not columns.has("cards", "final_score"):
        yield named


def _cells(columns: Columns, layout: Layout) -> list[_Cell]:
    found = []
    for row, cells in columns.rows():
        if text := "-".join(filter(None, (_side(cells, at, layout) for at in layout.values()))):
            with suppress(CribbageError):
                target = row_target(row, columns.defaults)
                is_given = bool(row.get("target") or columns.defaults.target)
                found.append(_Cell(row, text, bool(row["cards"]), target, is_given))
    return found


def _side(cells: list[str], places: Places, layout: Layout) -> str:
    """In a column by itself, `121,0` is both scores."""
    text = joined(cells, places)
    return in_digits(text) if len(layout) > 1 else text


def _fields_for(cells: Sequence[_Cell], *, is_after: bool) -> list[str] | None:
    """What each filled cell is: a `score`, a `score_after` or a `final_score`.

    `None` says that nothing shows them to be other than scores before deals. `is_after` says that
    the heading does.
    """
    scores = [scores_in(cell.text) for cell in cells]
    ends = _ends(cells, scores)
    if 2 * sum(ends) > len(cells):
        return ["final_score"] * len(cells)
    if not is_after and any(each and sum(each) in (0, FIVE_CARD.for_last) for each in scores):
        lasts = [is_end and not cell.has_cards for cell, is_end in zip(cells, ends, strict=True)]
        if any(lasts) and lasts == ends:
            return ["final_score" if is_last else "score" for is_last in lasts]
        return None
    is_early = bool(scores[0]) and max(scores[0]) <= MOST_IN_A_FIRST_DEAL
    is_bare = not any(cell.has_cards for cell in cells)
    is_marked = any("*" in cell.text for cell in cells)
    is_likely = (any(ends) and (is_bare or is_early)) or (is_bare and is_early)
    if is_after or (is_likely and not is_marked and _rise(scores, ends)):
        return ["final_score" if is_end else "score_after" for is_end in ends]
    return None


def _ends(cells: Sequence[_Cell], scores: Sequence[Scores]) -> list[bool]:
    """Which scores end a game: at its target, or else at the end of an earlier street."""
    highest = [max(each, default=0) for each in scores]
    short_ends: Sequence[int] = ()
    if not any(cell.has_cards for cell in cells):
        if 2 * sum(high in STREETS for high in highest) > len(cells) > 1:  # Each is a result.
            short_ends = STREETS
        elif max(highest) in _SHORT_GAMES:  # No higher score could be the same game's next.
            short_ends = [max(highest)]
    return [
        bool(each)
        and (is_out(each, cell.target) or (high in short_ends and not cell.is_target_given))
        for cell, each, high in zip(cells, scores, highest, strict=True)
    ]


def _rise(scores: Sequence[Scores], ends: Sequence[bool]) -> bool:
    """Nearly always, since a score may be mistyped or a game left. Points made in deals do not."""
    steps = [
        all(map(ge, after, before))
        for (before, after), is_end in zip(pairwise(scores), ends, strict=False)
        if not is_end
    ]
    return bool(steps) and 4 * sum(steps) >= 3 * len(steps)
