"""What one row of a game says for the others: its target, and the score after a deal."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from operator import ge

from cribopt._logs.endings import STREETS, is_out, scores_in
from cribopt._logs.fields import Fields, has_score, score_text
from cribopt._logs.labels import Labelled, by_label
from cribopt._logs.log_table import LogTable, lines_named
from cribopt._logs.row import Defaults, read_deal, read_variant
from cribopt._logs.score_columns import MOST_IN_A_FIRST_DEAL
from cribopt._rules.position import dealer_from, opening_scores
from cribopt._support.errors import CribbageError


def carry(table: LogTable, defaults: Defaults, *, has_scores_after: bool = False) -> None:
    """Fill in the rows' fields, so that each row can be read by itself."""
    wanted = ("final_score", "score_after", "first_role")
    if not any(row.fields.get(name) for row in table.rows for name in wanted):
        return
    inferred = defaultdict(list)
    for group in by_label(table):
        for game in _stretches(group):
            rows = list(game.values())
            with suppress(CribbageError):  # A bad row is reported when it is read.
                if target := _target_of(rows, defaults):
                    inferred[target].append(max(game))
                    for fields in rows:
                        fields["target"] = str(target)
                if not (rows[0].get("role") or rows[0].get("cards")):
                    rows[0]["role"] = rows[0].get("first_role", "")
                if has_scores_after:
                    _move_scores(rows, defaults)
    table.notes += [
        f"{lines_named(sorted(lines)).capitalize()}: the final score has a side on {target}, so "
        f"it is read as a game to {target}. If it was not, give its target."
        for target, lines in inferred.items()
    ]


def _stretches(group: Labelled) -> Iterator[dict[int, Fields]]:
    """The rows, parted after each result and where both scores fall."""
    rows: dict[int, Fields] = {}
    before: tuple[int, ...] = ()
    finals = [fields.get("final_score") for fields in group.rows.values()]
    # A label's one result may be on any of its rows.
    is_whole = (
        bool(group.label)
        and len(finals) > 1
        and finals[0]
        and set(finals[1:]) <= {finals[0], "", None}
    )
    for line, fields in group.rows.items():
        scores = scores_in(score_text(fields) or fields.get("score_after", ""))
        if rows and scores and before and all(map(ge, before, scores)) and scores != before:
            yield rows
            rows = {}
        rows[line], before = fields, scores or before
        if fields.get("final_score") and not is_whole:
            yield rows
            rows, before = {}, ()
    if rows:
        yield rows


def _target_of(rows: list[Fields], defaults: Defaults) -> int | None:
    """The end of a street, if the final score stops there and nothing else gives a target."""
    if defaults.target or any(fields.get("target") for fields in rows):
        return None
    final = next(filter(None, (scores_in(fields.get("final_score", "")) for fields in rows)), ())
    if not final or is_out(final, read_variant(rows[0], defaults).target):
        return None
    top = max(final)
    scores = (scores_in(score_text(fields) or fields.get("score_after", "")) for fields in rows)
    is_highest = all(score < top for each in scores for score in each)
    return top if top in STREETS and is_out(final, top) and is_highest else None


def _move_scores(rows: list[Fields], defaults: Defaults) -> None:
    """The score after a deal is the one before the next. The last row's stays with it."""
    first = scores_in(rows[0].get("score_after", ""))
    if first and max(first) <= MOST_IN_A_FIRST_DEAL and not has_score(rows[0]):
        deal = read_deal(rows[0], defaults)
        dealers = {dealer_from(deal.variant, seat) for seat in deal.seats}
        opening, *others = {opening_scores(deal.variant, dealer) for dealer in dealers}
        rows[0]["score"] = "" if others else "-".join(map(str, opening))
    for fields, following in pairwise(rows):
        if (after := fields.get("score_after")) and not has_score(following):
            following["score"] = after
        if has_score(fields):
            fields["score_after"] = ""
