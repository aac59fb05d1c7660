"""Whose rows are whose, and which share a game's label, as people leave cells for the one above."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from cribopt._logs.endings import scores_in
from cribopt._logs.fields import Fields, has_score, is_drill, score_text
from cribopt._logs.game_record import is_id
from cribopt._logs.headings import key
from cribopt._logs.log_table import LogTable
from cribopt._rules.spellings import tidy
from cribopt._rules.variant import FIVE_CARD

_PLAYER_COLUMNS = ("player", "student", "pupil")
_DITTOS = ('"', "''", "\u201c", "\u201d", "\u3003", "ditto")
# Nobody keeps the cards of more games at once, and no game has fewer deals.
_MOST_GAMES_AT_ONCE = 4


class Labelled(NamedTuple):
    """All the rows of one player with one `label`, or a run of theirs with none, by line.
    `after_break` are the lines that come straight after a row of the player's with another."""

    player: tuple[str, ...]
    label: str
    rows: dict[int, Fields]
    after_break: set[int]


def without_dittos(cells: Iterable[str]) -> Iterator[str]:
    above = ""
    for cell in cells:
        yield (above := above if cell.lower() in _DITTOS else cell)


def by_label(table: LogTable) -> Iterator[Labelled]:
    """For each player in turn, in the order that they start. Drills are left out."""
    for player, rows in _rows_by_player(table).items():
        labels = dict(zip(rows, _labels(list(rows.values())), strict=True))
        found: dict[str | int, Labelled] = {}
        for label, run in groupby(rows, labels.__getitem__):
            lines = list(run)
            some = found.setdefault(label or lines[0], Labelled(player, label, {}, set()))
            some.rows.update({line: rows[line] for line in lines})
            some.after_break.add(lines[0])
        yield from found.values()


def _rows_by_player(table: LogTable) -> dict[tuple[str, ...], dict[int, Fields]]:
    used = {name for name, use in table.columns if use}  # `Player` may head a score.
    columns = [
        without_dittos([row.own[at].strip().casefold() for row in table.rows])
        for at, name in enumerate(table.own_names)
        if key(name) in _PLAYER_COLUMNS and name not in used
    ]
    players: dict[tuple[str, ...], dict[int, Fields]] = defaultdict(dict)
    player: tuple[str, ...] = ()
    for row, *named in zip(table.rows, *columns, strict=True):
        player = tuple(named) if any(named) else player
        if not is_drill(row.fields):
            players[player][row.line] = row.fields
    return players


def _labels(rows: list[Fields]) -> list[str]:
    """A column that never repeats is no label, unless it marks the first rows of games."""
    labels = list(map(tidy, without_dittos(fields.get("game", "") for fields in rows)))
    filled = [(at, label) for at, label in enumerate(labels) if label]
    names = {label for _, label in filled}
    if _counts_deals(labels, rows):
        return [""] * len(labels)
    if len(labels) == 1 or any(map(is_id, names)) or _repeats(labels):
        spans = [(at, end) for (at, one), (end, other) in pairwise(filled) if one == other]
    elif all(labels) or all(map(has_score, rows)):
        return [""] * len(labels)
    else:
        spans = list(pairwise([*(at for at, _ in filled), len(labels)]))
    for at, end in spans:
        labels[at:end] = [labels[at]] * (end - at)
    return labels


def _repeats(labels: list[str]) -> bool:
    """On rows that follow one another, or with other games' rows between."""
    if any(one and one == other for one, other in pairwise(labels)):
        return True
    return all(labels) and len(set(labels)) < len(labels)


def _counts_deals(labels: list[str], rows: list[Fields]) -> bool:
    """Whether 1, 2, 3, 1, 2, 3 numbers the deals of two games, and not three games at once."""
    counts = all(
        before != after and (after == "1" or (before.isdecimal() and after == _next(before)))
        for before, after in pairwise(["0", *labels])
    )
    if not counts or len(labels) == 1:
        return False
    seconds = [fields for label, fields in zip(labels, rows, strict=True) if label == "2"]
    if scores := scores_in(score_text(seconds[0])):
        return sum(scores) > FIVE_CARD.for_last
    return len(set(labels)) > _MOST_GAMES_AT_ONCE


def _next(number: str) -> str:
    return str(int(number[:9]) + 1)
