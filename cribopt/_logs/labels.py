"""Whose rows are whose, and which share a game's label, as people leave cells for the one above."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from cribopt._logs.deal_log import DRILL
from cribopt._logs.headings import key
from cribopt._logs.log_table import LogTable
from cribopt._logs.row import Fields, has_score

_PLAYER_COLUMNS = ("player", "student", "pupil")
_DITTOS = ('"', "''", "\u201c", "\u201d", "\u3003", "ditto")


def without_dittos(cells: Iterable[str]) -> Iterator[str]:
    above = ""
    for cell in cells:
        yield (above := above if cell.lower() in _DITTOS else cell)


def rows_by_player(table: LogTable) -> list[dict[int, Fields]]:
    """Each player's rows by line, without their drills."""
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
        if row.fields.get("game") != DRILL:
            players[player][row.line] = row.fields
    return list(players.values())


def _labels(rows: list[Fields]) -> list[str]:
    """A column that never repeats is no label, unless it marks the first rows of paper games."""
    labels = list(without_dittos(fields.get("game", "") for fields in rows))
    filled = [(at, label) for at, label in enumerate(labels) if label]
    if len(labels) == 1 or any(one and one == other for one, other in pairwise(labels)):
        spans = [(at, end) for (at, one), (end, other) in pairwise(filled) if one == other]
    elif all(labels) or all(map(has_score, rows)):
        return [""] * len(labels)
    else:
        spans = list(pairwise([*(at for at, _ in filled), len(labels)]))
    for at, end in spans:
        labels[at:end] = [labels[at]] * (end - at)
    return labels


def runs_of(rows: dict[int, Fields]) -> Iterator[tuple[str, list[int]]]:
    """Each label, which may be empty, and the lines that have it one after another."""
    labels = dict(zip(rows, _labels(list(rows.values())), strict=True))
    return ((label, list(lines)) for label, lines in groupby(rows, labels.__getitem__))
