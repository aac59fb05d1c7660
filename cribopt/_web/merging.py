"""Bringing what a browser keeps up to date with a file."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cribopt._logs.finding_games import games_in
from cribopt._logs.game_record import GameRecord
from cribopt._logs.identity import Update, brought_up_to_date
from cribopt._logs.row import Fields
from cribopt._web.pairing import earlier_forms, mark_of, paired


class Edit(NamedTuple):
    before: Fields
    after: Fields


@dataclass
class Merge:
    """`changes` has the rows that take the place of a kept one, by its line. Those that are
    `added` go to the import `home`, or else make a new one.

    The rest is for the user: what was new, changed or known, and what was left as it is.
    """

    home: str | None = None
    changes: dict[int, list[Fields]] = field(default_factory=dict)
    added: list[Fields] = field(default_factory=list)
    new_games: list[GameRecord] = field(default_factory=list)
    updates: list[Update] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    known: list[Fields] = field(default_factory=list)
    played_here: list[GameRecord] = field(default_factory=list)
    missing: list[Fields] = field(default_factory=list)


def merged(
    rows: Sequence[Fields],
    sources: Sequence[str],
    found: Sequence[Fields],
    namesakes: Collection[str],
) -> Merge:
    """`sources` has the import of each kept row, and `namesakes` those with the file's name. A row
    that was made on the page has none, and never changes.

    Nothing is removed unless a row of the file stands for it.
    """
    kept, read = dict(enumerate(rows, 1)), dict(enumerate(found, 1))
    forms = earlier_forms(kept, sources, read, namesakes)
    earlier = {line: row for line, row in kept.items() if sources[line - 1] in forms}
    pairs = paired(kept, earlier, read)
    merge = Merge(home=next((source for source in forms if source in namesakes), None))

    kept_games, read_games = games_in(rows), games_in(found)
    game_of = {line: at for at, game in enumerate(read_games) for line in game.deals}
    went_to = {old: game_of[line] for line, old in pairs.items() if line in game_of}
    loose = set(kept).difference(*(game.deals for game in kept_games))
    merge.changes = {line: [] for line in went_to if line in loose and sources[line - 1]}
    for game in reversed(kept_games):
        marked = [line for line in game.deals if mark_of(kept[line])]
        if min(game.deals) in earlier and (at := _heir(marked, went_to)) is not None:
            read_games[at] = replace(read_games[at], id=game.id)
            # A bad row may have broken one game into parts, which the whole now replaces.
            if all(went_to.get(line) == at for line in marked):
                merge.changes |= {line: [] for line in game.deals}

    used = set(pairs.values()) | set(merge.changes)
    for game, update in zip(read_games, brought_up_to_date(kept_games, read_games), strict=True):
        _add_game(merge, update, [read[line] for line in game.deals], sources)
        used.update(update.before.deals if update.before else ())
    merge.missing = [row for line, row in earlier.items() if line not in used]

    for line in sorted(read.keys() - game_of.keys()):
        row, old = read[line], pairs.get(line)
        if old is None:
            merge.added.append(row)
        elif old in earlier and old in loose and kept[old] != row:
            merge.changes[old] = [row]
            merge.edits.append(Edit(kept[old], row))
        else:
            merge.known.append(row)
    return merge


def _heir(lines: Sequence[int], went_to: Mapping[int, int]) -> int | None:
    """The game in the file that has most of a kept game's rows."""
    heirs = Counter(went_to[line] for line in lines if line in went_to)
    return next((at for at, rows in heirs.items() if 2 * rows > len(lines)), None)


def _add_game(merge: Merge, update: Update, read: list[Fields], sources: Sequence[str]) -> None:
    before, after = update
    rows: list[Fields] = [deal.as_row() for deal in after.deals.values()]
    if before is None:
        merge.added += rows
        merge.new_games.append(after)
    elif not update.is_changed:
        merge.known += read
        for line in before.deals:
            merge.changes.pop(line, None)
    elif not sources[min(before.deals) - 1]:
        merge.played_here.append(before)
    else:
        merge.changes |= {line: [] for line in before.deals} | {min(before.deals): rows}
        merge.updates.append(update)
