"""The one place that turns a log's rows into games."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.endings import scores_in
from cribopt._logs.fields import OF_CARDS, Fields, has_score
from cribopt._logs.game_builder import GameBuilder, Notes, Row
from cribopt._logs.game_record import GameRecord, id_for, is_id
from cribopt._logs.game_result import CARDS, settled
from cribopt._logs.labels import Labelled, by_label, without_dittos
from cribopt._logs.log_table import LogRow, LogTable, lines_named
from cribopt._logs.outcome import is_complete
from cribopt._logs.own_play import whole_play
from cribopt._logs.row import Defaults, read_deal
from cribopt._rules.cards import in_order, spelled
from cribopt._support.errors import CribbageError

# Rows that merely happen to follow one another are no game, so one from mid-board needs so many.
_LEAST_DEALS = 3
_NO_SCORE = "{}: the score cannot be worked out from the rows before. Give it."
_NO_LABEL = "{}: if a game starts here, label its rows in a column game."
_NO_CARDS = f"{{}}: a game needs its scores, or else all its cards: {CARDS}."
_NO_ENDING = (
    "{}: the final_score is not used, since it does not have one side at the target. "
    "Write it as 121-115, with yours first, or give the game's target."
)
_WINNER_ALONE = (
    "{}: only who won is used, since the score does not have one side at the target. "
    "Correct it, or give the game's target."
)


class Found(NamedTuple):
    games: list[GameRecord]
    notes: list[str]


def games_in(rows: Sequence[Fields], *, is_one_log: bool = False) -> list[GameRecord]:
    """The games among rows that have a log's own columns. Their lines count from 1."""
    table = LogTable([LogRow(line, fields, []) for line, fields in enumerate(rows, 1)])
    return find_games(table, Defaults(), is_one_log=is_one_log).games


def find_games(
    table: LogTable, defaults: Defaults, source: str = "", *, is_one_log: bool = True
) -> Found:
    """The games among one sheet's rows, for each player that it names. `source` names the sheet.

    A `game` column says which rows go together. Without it, a game goes on while the deal passes
    and the scores rise. Only where the rows are one log can the next game show that one has ended.
    """
    notes: Notes = defaultdict(list)
    games, ids = [], Counter[str]()
    for player, groups in groupby(by_label(table), lambda group: group.player):
        found, latest_start = _one_player(groups, table, defaults, notes)
        for game in sorted(found, key=lambda game: min(game.deals)):
            game_id = _id_of(game, source, player, ids)
            is_followed = is_one_log and latest_start > game.line
            games.append(settled(game, game_id, is_followed=is_followed))
    said = [note.format(lines_named(sorted(at)).capitalize()) for note, at in notes.items()]
    return Found(sorted(games, key=lambda game: min(game.deals)), said)


def _id_of(game: GameBuilder, source: str, player: Sequence[str], used: Counter[str]) -> str:
    """With no date and no cards, only its file tells one game 1 from another."""
    first = next(iter(game.deals.values()))
    label, marks = first.game or "", (first.date, spelled(in_order(first.cards)))
    stem = label if is_id(label) else id_for(label, player, marks if any(marks) else source)
    used[stem] += 1
    return stem if used[stem] == 1 else id_for(label, stem, used[stem])


def _one_player(
    groups: Iterator[Labelled], table: LogTable, defaults: Defaults, notes: Notes
) -> tuple[list[GameBuilder], int]:
    """Their games, and the last line that has a game's opening score."""
    games, latest_start = [], 0
    lost, is_stray = sorted(table.errors), False
    for group in groups:
        rows = list(_read(group, lost, defaults, notes))
        # The game may have begun earlier, in a row that is lost or has no label.
        may_open = not (is_stray or min(group.rows) - 1 in table.errors)
        chains = list(_chains(rows, group, notes, may_open=may_open))
        _note_unscored(rows, chains, group.label, notes)
        is_alone = sum(bool(game.scored) for game in chains) == 1
        for game in chains:
            size = len(game.scored)
            is_the_label = group.label and size and (is_alone or game.is_over)
            is_long = size >= _LEAST_DEALS or (size > 1 and game.starts_whole)
            if game.has_result or is_the_label or is_long:
                games.append(game)
            if game.starts_whole:
                latest_start = max(latest_start, min(game.deals))
        is_stray = bool(rows) and not (group.label or chains) and _is_complete(rows[-1])
    return games, latest_start


def _is_complete(row: Row) -> bool:
    return is_complete(row.deal, row.own)


def _may_be_in_a_game(fields: Fields) -> bool:
    return has_score(fields) or any(map(fields.get, ("played", "starter", "final_score")))


def _read(group: Labelled, lost: list[int], defaults: Defaults, notes: Notes) -> Iterator[Row]:
    """The rows, as far as they can be read. Grading reports what is wrong with them."""
    if not any(map(_may_be_in_a_game, group.rows.values())):
        return
    dates = without_dittos(fields.get("date", "") for fields in group.rows.values())
    missing, before = 0, min(group.rows)
    for (line, fields), date in zip(group.rows.items(), dates, strict=True):
        missing, before = missing + bisect(lost, line) - bisect(lost, before), line
        is_wanted = group.label or _may_be_in_a_game(fields)
        if not (deal := _deal_in(fields | {"date": date}, defaults) if is_wanted else None):
            missing += 1
            continue
        try:
            own = whole_play(deal)
        except CribbageError:
            own = None  # Its score and its result still stand.
        if own and deal.variant.players > 2:
            deal = replace(deal, seat=own.seat)
        ending = fields.get("final_score", "")
        if not deal.has_result and any(map(str.isdigit, ending)):
            notes[_NO_ENDING].append(line)
        elif not deal.final_score and scores_in(ending):
            notes[_WINNER_ALONE].append(line)
        yield Row(line, deal, own, missing)
        missing = 0


def _deal_in(fields: Fields, defaults: Defaults) -> LoggedDeal | None:
    """A slip in its cards does not lose a row's score or result."""
    with suppress(CribbageError):
        return read_deal(fields, defaults)
    rest = {name: text for name, text in fields.items() if name not in (*OF_CARDS, "first_laid")}
    with suppress(CribbageError):
        return read_deal(rest, defaults)
    return None


def _chains(
    rows: Sequence[Row], group: Labelled, notes: Notes, *, may_open: bool
) -> Iterator[GameBuilder]:
    """The runs of rows that go together. With `may_open`, the first may start at 0-0 unsaid."""
    game, skipped = None, 0
    for each in rows:
        row, skipped = each._replace(missing=each.missing + skipped), 0
        is_after_break = row.line in group.after_break
        if game and _joins(game, row, is_labelled=bool(group.label), is_after_break=is_after_break):
            if is_after_break and not row.deal.score and game.last and game.last.exits:
                # It may have ended unseen, and this may be another game with the same label.
                row = row._replace(missing=1)
            game.add(row)
        elif group.label or row.deal.score or row.deal.has_result:
            is_first = (may_open or game is not None) and group.label and not row.missing
            if is_first and not row.deal.score and _is_complete(row) and len(row.openings) == 1:
                row = row._replace(deal=replace(row.deal, score=row.openings[0]))
            game = GameBuilder(notes)
            game.add(row)
            yield game
        else:
            skipped = row.missing + 1


def _joins(game: GameBuilder, row: Row, *, is_labelled: bool, is_after_break: bool) -> bool:
    deal, latest = row.deal, game.latest
    if not game.is_at_same_table(deal):
        return False
    if deal.score and game.follows(row, is_labelled=is_labelled):
        return True
    if deal.date and latest.date and deal.date != latest.date:
        return False
    # A game's result may be on each of its rows.
    is_repeat = deal.has_result and (deal.final_score, deal.won) == (latest.final_score, latest.won)
    is_replay = bool(deal.score) and (deal.score, deal.cards) == (latest.score, latest.cards)
    is_new = is_after_break or is_replay or deal.score in row.openings
    if is_repeat and deal.cards and latest.cards and not is_new:
        return True
    if deal.score:
        return False
    if deal.is_result_alone:
        fits = not deal.final_score or game.has_room_for(deal.final_score)
        return not game.has_result and (is_labelled or (fits and not row.missing))
    if not is_labelled:
        is_last = deal.has_result and not (row.missing or game.has_result or game.is_over)
        return is_last or game.can_work_out(row)
    has_ended = latest.has_result and not next(iter(game.deals.values())).has_result
    return not (has_ended or (is_after_break and game.is_over))


def _note_unscored(
    rows: Sequence[Row], chains: Sequence[GameBuilder], label: str, notes: Notes
) -> None:
    """Say why rows that were meant for a game got no score."""
    used = {row.line for game in chains for row in game.scored}
    left = [row for row in rows if row.line not in used and row.deal.role]
    complete = [row.line for row in left if _is_complete(row)]
    cut = [row.line for row in left if row.deal.starter or row.deal.played]
    if label and complete:
        notes[_NO_SCORE].append(complete[0])
    elif len(complete) >= _LEAST_DEALS:
        notes[_NO_LABEL].append(complete[0])
    elif label and len(cut) >= _LEAST_DEALS:
        notes[_NO_CARDS].append(cut[0])
