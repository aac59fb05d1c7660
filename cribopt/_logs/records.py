"""All that a sheet holds, to keep apart from its file: games, deals in no game, and drills."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from cribopt._logs.dates import read_dates
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.fields import in_column
from cribopt._logs.fillings import check_play
from cribopt._logs.finding_games import find_games
from cribopt._logs.game_record import GameRecord
from cribopt._logs.labels import without_dittos
from cribopt._logs.log_table import LogTable
from cribopt._logs.row import Defaults, read_deal
from cribopt._support.errors import CribbageError


class Records(NamedTuple):
    """Each row of a game has its id as `game`, and every date is as 2027-03-14."""

    games: list[GameRecord]
    deals: list[LoggedDeal]
    drills: list[LoggedDeal]
    errors: dict[int, str]
    notes: list[str]


def read_records(table: LogTable, defaults: Defaults, source: str = "") -> Records:
    found, notes = find_games(table, defaults, source)
    in_games = {line: deal for game in found for line, deal in game.deals.items()}
    texts = list(without_dittos(row.fields.get("date", "") for row in table.rows))
    days = _days(set(texts) - {""}, notes)
    rows, errors = {}, dict(table.errors)
    for (line, fields, _), text in zip(table.rows, texts, strict=True):
        deal = in_games.get(line)
        try:
            typed = read_deal(fields, defaults)
            with in_column("played"):
                check_play(typed)
            deal = deal or typed
        except CribbageError as error:
            errors[line] = str(error)
            # Its game needs the rest of it.
            deal = deal and replace(deal, played="", first_laid=())
        if deal:
            rows[line] = replace(deal, date=days.get(text))
    games = [
        replace(game, deals={line: replace(rows.pop(line), game=game.id) for line in game.deals})
        for game in found
    ]
    deals = [replace(deal, game=None) for deal in rows.values() if not deal.is_drill]
    drills = [deal for deal in rows.values() if deal.is_drill]
    return Records(games, deals, drills, errors, notes)


def _days(texts: Collection[str], notes: list[str]) -> dict[str, str]:
    try:
        return {text: str(day) for text, day in read_dates(texts).items()}
    except CribbageError as error:
        notes.append(f"The dates were left out. {error}")
        return {}
