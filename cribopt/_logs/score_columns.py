"""Whether a column of scores has those before each deal, those after it, or games' results."""

from collections.abc import Sequence
from itertools import pairwise
from operator import ge
from typing import NamedTuple

from cribopt._logs.deal_log import Scores
from cribopt._logs.endings import STREETS, is_out, scores_in
from cribopt._rules.variant import FIVE_CARD

# Few first deals make so many, and few logs start to give scores so early in a game.
MOST_IN_A_FIRST_DEAL = 45
_SHORT_GAME = 61


class ScoreCell(NamedTuple):
    """`target` is the row's, and `is_target_given` says that it is more than the table's usual."""

    text: str
    has_cards: bool
    target: int
    is_target_given: bool


def fields_for(cells: Sequence[ScoreCell], *, is_after: bool = False) -> list[str] | None:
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


def _ends(cells: Sequence[ScoreCell], scores: Sequence[Scores]) -> list[bool]:
    """A score of just 61 ends a game if no higher one could be the same game's next."""
    highest = [max(each, default=0) for each in scores]
    is_short = max(highest) == _SHORT_GAME and not any(cell.has_cards for cell in cells)
    are_results = 2 * sum(high in STREETS for high in highest) > len(cells) > 1
    return [
        bool(each)
        and (
            is_out(each, cell.target)
            or (
                not cell.is_target_given
                and (high == _SHORT_GAME if is_short else are_results and high in STREETS)
            )
        )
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
