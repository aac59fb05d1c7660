"""Saying what to change in a header that names nothing to review."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from cribopt._logs.fields import count_cards
from cribopt._logs.grid import Row
from cribopt._logs.hand_list import is_filler, looks_like_deal
from cribopt._logs.limits import MOST_COLUMNS
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError, quoted


def column_of_hands(rows: Sequence[Row], variant: Variant) -> int | None:
    """The first with a whole deal in one of some rows. The digits of a date are no deal."""
    for row in rows:
        for at, cell in enumerate(row.cells[:MOST_COLUMNS]):
            if count_cards(cell) == variant.dealt and looks_like_deal(cell):
                return at
    return None


def no_cards_column(
    name: str, header: Row, hands: int | None, refusals: Mapping[int, str] | None = None
) -> CribbageError:
    """`hands` is a column that has them, and `refusals` say why others were not used."""
    start = f"There are no deals in {quoted(name)}: its header, on line {header.line}, has no "
    if hands is not None and "".join(header.cells[hands : hands + 1]).strip():
        return CribbageError(
            f"{start}cards column. Change the heading {quoted(header.cells[hands].strip())} to "
            "cards, and head what you tossed with toss, and who dealt with role."
        )
    for at, why in (refusals or {}).items():
        return CribbageError(
            f"{start}cards column, and {quoted(header.cells[at].strip())} was not used. {why}"
        )
    return CribbageError(
        f"{start}cards column, and no scores or results. "
        "Head such columns cards, my_score and opp_score, or final_score."
    )


def refuse_unknown_header(splits: Sequence[Sequence[Row]], name: str, variant: Variant) -> None:
    """If the top of a file, split in one of several ways, is a table with a header."""
    for split in splits:
        rows = [row for row in split if not is_filler(row.cells)]
        for at, (row, following) in enumerate(pairwise(rows)):
            names = [cell for cell in row.cells[:MOST_COLUMNS] if cell.strip()]
            is_words = all(re.search(r"[^\W\d]", n) and not looks_like_deal(n) for n in names)
            if is_words and len(names) > 1 and 1 < len(following.cells) <= len(row.cells):
                raise no_cards_column(name, row, column_of_hands(rows[at + 1 :], variant))
