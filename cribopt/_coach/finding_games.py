"""Finding the games among a log's rows, and the scores that they leave out."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from operator import ge
from typing import NamedTuple

from cribopt._coach.outcome import Outcome, chance_of_crib, outcome_of
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.labels import rows_by_player, runs_of
from cribopt._logs.log_table import LogTable, lines_named
from cribopt._logs.own_play import OwnPlay, read_play
from cribopt._logs.row import Defaults, Fields, has_score, read_deal
from cribopt._rules.position import dealer_from, opening_scores
from cribopt._rules.variant import BEST_HAND
from cribopt._support.errors import CribbageError

# No side scores so much in a deal, in practice.
_MOST_IN_A_DEAL = 70
# Rows that merely happen to follow one another are no game, so one from mid-board needs so many.
_LEAST_DEALS = 3
# If a crib that is not given would go out more seldom, the game was more likely abandoned.
_LEAST_CRIB_CHANCE = 0.02
_CARDS = "starter, played, opp_toss, and opp_keep if they did not lay it all"
# Each note is said once, with all its lines.
_NO_SUITS = "{}: a flush or nobs may be missing from the scores worked out. Give suits, or scores."
_NO_SCORE = "{}: the score cannot be worked out from the rows before. Give it."
_NO_LABEL = "{}: if a game starts here, label its rows in a column game."
_NO_CARDS = f"{{}}: a game needs its scores, or else all its cards: {_CARDS}."
_NO_RESULT = f"{{}}: if the game ended here, give its final_score, or all the cards: {_CARDS}."
_NOT_FINAL = "{}: the final score is behind the last deal's, and is not used. Put yours first."
_OTHER_WINNER = "{}: by the cards, another side went out first. The final score is used."
_NOBODY_OUT = "{}: another game follows, but the cards put nobody out, so give a final_score."
_CRIB_WON = "{}: the crib is not given, and is taken to have won the game, since another follows."

# The lines that each note is about.
_Notes = defaultdict[str, list[int]]


@dataclass
class FoundGame:
    """`deals` go by line, and each has its score. `last` is how the last one left things.
    `unseen` is what each side may have had in flushes and nobs, between it and a typed score."""

    deals: dict[int, LoggedDeal]
    last: Outcome
    unseen: tuple[int, ...]
    is_mistyped: bool = False  # the last deal's score

    @property
    def line(self) -> int:
        return next(reversed(self.deals))

    @property
    def latest(self) -> LoggedDeal:
        return self.deals[self.line]


class Found(NamedTuple):
    games: list[FoundGame]
    notes: list[str]


class _Row(NamedTuple):
    """A row that shows who dealt. `dealer` is that side, counted from the player's own."""

    line: int
    deal: LoggedDeal
    own: OwnPlay | None
    dealer: int

    @property
    def opening(self) -> tuple[int, ...]:
        return opening_scores(self.deal.variant, self.dealer)

    @property
    def is_complete(self) -> bool:
        """Whether its cards are enough to work out what it scored."""
        return not outcome_of(replace(self.deal, score=self.opening), self.own).lacks


def _dealer_of(deal: LoggedDeal) -> int | None:
    seats = deal.seats
    first, *others = {dealer_from(deal.variant, seat) for seat in seats}
    return None if others else first


def _read(line: int, fields: Fields, defaults: Defaults) -> _Row | None:
    """Grading reports what is wrong with a row."""
    deal = own = None
    with suppress(CribbageError):
        if has_score(fields) or fields.get("played") or fields.get("starter"):
            deal = read_deal(fields, defaults)
            own = read_play(deal) if deal.played else None
    if deal and own and deal.variant.players > 2:
        deal = replace(deal, seat=own.seat)
    if deal is None or (dealer := _dealer_of(deal)) is None:
        return None
    return _Row(line, deal, own, dealer)


def _spelled(scores: tuple[int, ...]) -> str:
    return "-".join(map(str, scores))


def _agreeing(game: FoundGame, typed: tuple[int, ...]) -> list[bool]:
    """For each side, whether the cards allow a score that is typed after the game's last deal."""
    last = game.last
    return [
        low <= score and (score <= high + unseen or bool(last.lacks))
        for low, score, high, unseen in zip(last.least, typed, last.most, game.unseen, strict=True)
    ]


def _follows(game: FoundGame, row: _Row, *, is_labelled: bool, is_next: bool) -> bool:
    """`is_next` says that no row lies between."""
    before, deal, last = game.latest, row.deal, game.last
    starts_again = deal.score in (row.opening, next(iter(game.deals.values())).score)
    if (before.variant, before.target) != (deal.variant, deal.target) or starts_again:
        return False
    has_passed = row.dealer == ((_dealer_of(before) or 0) + 1) % deal.variant.side_count
    is_worked_out = is_next and has_passed and last.lacks is None
    if deal.score is None:
        return is_worked_out and last.winner is None
    # One score mistyped, or the two swapped, which the cards then show.
    is_swapped = sorted(deal.score) == sorted(last.least)
    if is_worked_out and (is_swapped or game.is_mistyped or any(_agreeing(game, deal.score))):
        return True
    gains = [now - then for now, then in zip(deal.score, before.score or (), strict=True)]
    is_later = min(gains) >= 0 < max(gains)
    if is_labelled:  # A row in between may have been lost.
        return is_later or (is_next and has_passed and bool(before.played))
    return is_later and has_passed and max(gains) <= _MOST_IN_A_DEAL


def _add(game: FoundGame, row: _Row, notes: _Notes, *, is_next: bool) -> None:
    last, typed = game.last, row.deal.score
    if typed is None and last.least != last.most:
        notes[_NO_SUITS].append(game.line)
    game.is_mistyped = bool(typed and is_next and not all(_agreeing(game, typed)))
    if typed and game.is_mistyped:
        note = (
            f"{{}}: the score is given as {_spelled(typed)}, but the cards of line {game.line} "
            f"make it {'at least ' * bool(last.lacks)}{_spelled(last.least)}. "
            "The one given is used."
        )
        notes[note].append(row.line)
    gaps = zip(game.unseen, last.most, last.least, strict=True)
    game.unseen = tuple([0 if typed else before + most - least for before, most, least in gaps])
    deal = replace(row.deal, score=typed or last.least)
    game.deals[row.line], game.last = deal, outcome_of(deal, row.own)


def _close(game: FoundGame, notes: _Notes) -> None:
    """Another game follows this one. If only the crib was left to count, it may have won this."""
    deal, dealer, scores = game.latest, _dealer_of(game.latest) or 0, game.last.least
    if (
        game.last.lacks == "crib"
        and chance_of_crib(deal, deal.target - game.last.most[dealer]) >= _LEAST_CRIB_CHANCE
    ):
        scores = (*scores[:dealer], deal.target, *scores[dealer + 1 :])
        game.last = Outcome(scores, scores, dealer, None)
        notes[_CRIB_WON].append(game.line)
    elif game.last.winner is None and not game.last.lacks:
        notes[_NOBODY_OUT].append(game.line)


def _end(game: FoundGame, notes: _Notes) -> None:
    """A final score stands, since muggins or an undo may have changed what the cards show."""
    given = [(line, deal.final_score) for line, deal in game.deals.items() if deal.final_score]
    for line, scores in given[-1:]:
        if not all(map(ge, scores, game.latest.score or ())):
            notes[_NOT_FINAL].append(line)
            return
        winner = scores.index(game.latest.target)
        if game.last.winner not in (None, winner):
            notes[_OTHER_WINNER].append(line)
        game.last = Outcome(scores, scores, winner, None)


def _chains(
    rows: Sequence[_Row | None], notes: _Notes, *, is_labelled: bool, may_open: bool
) -> Iterator[FoundGame]:
    """The runs of rows that follow one another. With `may_open`, the first needs no score."""
    game, previous = None, None
    for number, row in enumerate(rows):
        is_next, previous = bool(game and previous and previous.line == game.line), row
        if row is None:
            continue
        if game and _follows(game, row, is_labelled=is_labelled, is_next=is_next):
            _add(game, row, notes, is_next=is_next)
        elif row.deal.score or (may_open and not number and row.is_complete):
            deal = replace(row.deal, score=row.deal.score or row.opening)
            unseen = (0,) * deal.variant.side_count
            yield (game := FoundGame({row.line: deal}, outcome_of(deal, row.own), unseen))


def _starts_whole(game: FoundGame) -> bool:
    line, first = next(iter(game.deals.items()))
    return first.score == _Row(line, first, None, _dealer_of(first) or 0).opening


def _note_unscored(
    rows: Sequence[_Row | None], chains: Sequence[FoundGame], label: str, notes: _Notes
) -> None:
    """Say why rows that were meant for a game got no score."""
    used = {line for game in chains for line in game.deals}
    left = [row for row in rows if row and row.line not in used]
    complete = [row.line for row in left if row.is_complete]
    if label and complete:
        notes[_NO_SCORE].append(complete[0])
    elif len(complete) >= _LEAST_DEALS:
        notes[_NO_LABEL].append(complete[0])
    elif label and len(left) >= _LEAST_DEALS:
        notes[_NO_CARDS].append(left[0].line)


def _one_player(
    rows: dict[int, Fields], lost: Collection[int], defaults: Defaults, notes: _Notes
) -> Iterator[FoundGame]:
    """`lost` are the lines that could not be sorted into fields."""
    latest, is_stray = None, False
    unfinished: deque[str | None] = deque([None, None], maxlen=2)  # the last two runs' labels
    for label, lines in runs_of(rows):
        read = [_read(line, rows[line], defaults) for line in lines]
        # The game may have begun earlier, in a row that is lost, or before a wrong label.
        may_open = not (is_stray or lines[0] - 1 in lost or label == unfinished[0])
        chains = [*_chains(read, notes, is_labelled=bool(label), may_open=may_open and bool(label))]
        _note_unscored(read, chains, label, notes)
        for game in chains:
            _end(game, notes)
            if latest and _starts_whole(game):
                _close(latest, notes)
            latest, size = game, len(game.deals)
            is_the_label = label and (len(chains) == 1 or game.last.winner is not None)
            if is_the_label or size >= _LEAST_DEALS or (size > 1 and _starts_whole(game)):
                yield game
        is_stray = not (label or chains) and bool(read[-1] and read[-1].is_complete)
        unfinished.append(label if chains and chains[-1].last.winner is None else None)


def find_games(table: LogTable, defaults: Defaults) -> Found:
    """The games among one sheet's rows, for each player that it names.

    A `game` column says where they part. Without it, a game goes on while the deal passes and the
    scores rise.
    """
    notes: _Notes = defaultdict(list)
    found = (_one_player(rows, table.errors, defaults, notes) for rows in rows_by_player(table))
    games = sorted(chain.from_iterable(found), key=lambda game: min(game.deals))
    for game in games:
        is_near = game.latest.target - max(game.last.least) <= BEST_HAND
        if game.last.lacks and is_near:
            notes[_NO_RESULT].append(game.line)
    said = [note.format(lines_named(sorted(at)).capitalize()) for note, at in notes.items()]
    return Found(games, said)
