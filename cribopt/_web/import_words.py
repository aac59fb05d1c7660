"""What an import did, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cribopt._logs.game_record import GameRecord, label_in
from cribopt._logs.identity import Update
from cribopt._logs.row import Fields
from cribopt._support.words import counted
from cribopt._web.merging import Edit, Merge


def import_lines(merge: Merge, name: str) -> Iterator[str]:
    had = f" It has {_amount(merge.known)} that you had already." if merge.known else ""
    if merge.added:
        is_more = merge.new_games and any(map(_is_deal, merge.added))
        games = f" That adds {counted(len(merge.new_games), 'game')}." if is_more else ""
        yield f"Imported {_amount(merge.added)} from {name}.{games}{had}"
    elif merge.updates or merge.edits:
        yield f"Read {name} again.{had}"
    else:
        yield f"Nothing was imported from {name}.{had}"
    if merge.missing:
        yield f"It no longer has {_amount(merge.missing)} from before, which the page keeps."
    for game in merge.played_here:
        yield f"{_name_of(game)} differs in the file. It was played here, and is left as it is."
    yield from map(_update_line, merge.updates)
    yield from map(_edit_line, merge.edits)


def _is_deal(row: Fields) -> bool:
    return "cards" in row or "my_score" in row or "final_score" not in row


def _amount(rows: Sequence[Fields]) -> str:
    deals = sum(map(_is_deal, rows))
    parts = {"deal": deals, "result": len(rows) - deals}
    return " and ".join(counted(count, noun) for noun, count in parts.items() if count)


def _name_of(game: GameRecord) -> str:
    name = f"Game {label}" if (label := label_in(game.id)) else "A game"
    return f"{name} of {game.date}" if game.date else name


def _ending(game: GameRecord) -> str:
    verb = {True: "won", False: "lost", None: "unfinished"}[game.won]
    has_score = game.score and game.won is not None
    return f"{verb} {'-'.join(map(str, game.score or ()))}" if has_score else verb


def _update_line(update: Update) -> str:
    before, after = update
    assert before
    old, new = (
        Counter(frozenset({**deal.as_row(), "game": ""}.items()) for deal in game.deals.values())
        for game in (before, after)
    )
    gone, come = (old - new).total(), (new - old).total()
    counts = {"added": come - gone, "changed": min(gone, come), "removed": gone - come}
    rows = " and ".join(f"{counted(n, 'row')} {verb}" for verb, n in counts.items() if n > 0)
    line = f"{_name_of(after)} is up to date: {rows or 'its rows are in a new order'}."
    if _ending(before) != _ending(after):
        line += f" It was {_ending(before)}, and is now {_ending(after)}."
    return line


def _edit_line(edit: Edit) -> str:
    before, after = edit
    cells = [
        f"{name} was {before.get(name, 'empty')}, and is now {after.get(name, 'empty')}"
        for name in {**before, **after}
        if before.get(name) != after.get(name)
    ]
    return f"The deal {before['cards']} is up to date: {'; '.join(cells)}."
