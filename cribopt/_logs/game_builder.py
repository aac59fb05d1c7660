"""A game as its rows are met: which row can be its next, and the scores that rows leave out."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from operator import ge
from typing import NamedTuple

from cribopt._logs.deal_log import LoggedDeal, Scores
from cribopt._logs.outcome import Outcome, outcome_of
from cribopt._logs.own_play import OwnPlay
from cribopt._rules.position import dealer_from, only_role, opening_scores

# No side scores so much in a deal, in practice.
_MOST_IN_A_DEAL = 70
_NO_SUITS = (
    "{}: without suits a flush or nobs may be missing, so later scores are not known. Those deals "
    "are graded by points, and their chances are estimates. Give suits, or scores."
)
_LOWER = "{}: a score is lower than the one before it. It is used as given."

# The lines that each note is about. A note is said once, with its lines in place of the braces.
Notes = defaultdict[str, list[int]]


class Row(NamedTuple):
    """`missing` is how many rows just before it, which may have been its game's, were not used."""

    line: int
    deal: LoggedDeal
    own: OwnPlay | None
    missing: int = 0

    @property
    def openings(self) -> list[Scores]:
        """What the score would be if this were a game's first deal."""
        variant = self.deal.variant
        dealers = {dealer_from(variant, seat) for seat in self.deal.seats}
        return list({opening_scores(variant, dealer) for dealer in dealers})


def dealer_of(deal: LoggedDeal) -> int | None:
    """The side that dealt, counted from the player's own, if the row shows it."""
    first, *others = {dealer_from(deal.variant, seat) for seat in deal.seats}
    return None if others else first


def _spelled(scores: Scores) -> str:
    return "-".join(map(str, scores))


@dataclass
class GameBuilder:
    notes: Notes
    deals: dict[int, LoggedDeal] = field(default_factory=dict)
    scored: list[Row] = field(default_factory=list)  # the rows with a score, typed or worked out
    last: Outcome | None = None  # how the last of those left things
    unscored: int = 0  # the deals since then
    is_mistyped: bool = False  # the last score

    @property
    def line(self) -> int:
        return next(reversed(self.deals))

    @property
    def latest(self) -> LoggedDeal:
        return self.deals[self.line]

    @property
    def has_result(self) -> bool:
        """Whether a row gives it."""
        return any(deal.has_result for deal in self.deals.values())

    @property
    def is_over(self) -> bool:
        """Whether the cards surely ended it."""
        return bool(self.last and self.last.is_over)

    @property
    def starts_whole(self) -> bool:
        return bool(self.scored) and self.scored[0].deal.score in self.scored[0].openings

    def is_at_same_table(self, deal: LoggedDeal) -> bool:
        return (self.latest.variant, self.latest.target) == (deal.variant, deal.target)

    def can_work_out(self, row: Row) -> bool:
        """Whether the cards so far give the score before a row."""
        is_counted = self.last is not None and not (self.last.lacks or self.last.is_over)
        return is_counted and self._is_next(row) and self._has_passed(row, 1) is True

    def has_room_for(self, final: Scores) -> bool:
        return not self.scored or all(map(ge, final, self.scored[-1].deal.score or ()))

    def follows(self, row: Row, *, is_labelled: bool) -> bool:
        """Whether a row's own score can be this game's next."""
        score = row.deal.score
        assert score
        if score in row.openings:
            return is_labelled and not any(deal.cards or deal.score for deal in self.deals.values())
        if not self.last:
            return is_labelled
        before = self.scored[-1].deal
        if score == self.scored[0].deal.score:
            return False
        is_counted = self._is_next(row) and self._has_passed(row, 1) and not self.last.lacks
        # One score mistyped, or the two swapped, which the cards then show.
        is_swapped = sorted(score) == sorted(self.last.least)
        if is_counted and (is_swapped or self.is_mistyped or any(self._agreeing(score))):
            return True
        gains = [now - then for now, then in zip(score, before.score or (), strict=True)]
        is_higher = max(gains) > 0 <= min(gains)
        # Scores alone are kept for nothing but a game, while cards may be separate positions.
        is_bare = not (before.cards or row.deal.cards)
        if is_labelled or (is_bare and not self.latest.has_result):
            # A row in between may have been lost, and a score may be mistyped.
            may_be_slip = self._is_next(row) and self._has_passed(row, 1) is not False
            return is_higher or (may_be_slip and (max(gains) > 0 or bool(before.played)))
        return is_higher and any(
            self._has_passed(row, deals) and max(gains) <= deals * _MOST_IN_A_DEAL
            for deals in (1, 1 + row.missing)
        )

    def add(self, row: Row) -> None:
        deal = row.deal
        if deal.is_result_alone:
            self.deals[row.line] = deal
            return
        if self.last and self._is_next(row) and not (deal.cards or deal.role):
            deal = self._with_next_dealer(deal)
        if deal.score:
            self._check(row)
        elif self.last and self.can_work_out(row):
            deal = self._with_score(deal, self.last)
        self.deals[row.line] = deal
        if deal.score:
            self.scored.append(row._replace(deal=deal))
            self.last, self.unscored = outcome_of(deal, row.own), 0
        else:
            self.unscored += 1

    def _is_next(self, row: Row) -> bool:
        return not (row.missing or self.unscored)

    def _has_passed(self, row: Row, deals: int) -> bool | None:
        """Whether the deal has gone so many to the left, if both rows show who dealt."""
        before, now = dealer_of(self.scored[-1].deal), dealer_of(row.deal)
        if before is None or now is None:
            return None
        return now == (before + deals) % row.deal.variant.side_count

    def _with_next_dealer(self, deal: LoggedDeal) -> LoggedDeal:
        variant, before = deal.variant, dealer_of(self.scored[-1].deal)
        if before is None:
            return deal
        dealer = (before + 1) % variant.side_count
        seats = tuple([seat for seat in deal.seats if dealer_from(variant, seat) == dealer])
        seat = seats[0] if len(seats) == 1 and variant.players > 2 else None
        return replace(deal, role=only_role(variant, seats), seat=seat)

    def _with_score(self, deal: LoggedDeal, last: Outcome) -> LoggedDeal:
        if last.least != last.most and not self.scored[-1].deal.most_score:
            self.notes[_NO_SUITS].append(self.scored[-1].line)
        self.is_mistyped = False
        # The game went on, so nobody was out.
        most = tuple([min(score, deal.target - 1) for score in last.most])
        return replace(deal, score=last.least, most_score=None if most == last.least else most)

    def _agreeing(self, typed: Scores) -> list[bool]:
        """For each side, whether the cards allow a score that is typed after the last deal."""
        assert self.last
        least, most, lacks, *_ = self.last
        return [
            low <= score and (score <= high or bool(lacks))
            for low, score, high in zip(least, typed, most, strict=True)
        ]

    def _check(self, row: Row) -> None:
        typed, last = row.deal.score, self.last
        self.is_mistyped = bool(
            typed and last and self._is_next(row) and not all(self._agreeing(typed))
        )
        if not (typed and last and self.is_mistyped):
            return
        before = self.scored[-1]
        note = (
            f"{{}}: the score is given as {_spelled(typed)}, but the cards of line {before.line} "
            f"make it {'at least ' if last.lacks or last.least != last.most else ''}"
            f"{_spelled(last.least)}. The one given is used."
        )
        self.notes[_LOWER if last.least == before.deal.score else note].append(row.line)
