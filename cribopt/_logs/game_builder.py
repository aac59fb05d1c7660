"""A game as its rows are met: which row can be its next, and the scores that rows leave out."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from operator import ge
from typing import NamedTuple

from cribopt._logs.deal_log import LoggedDeal, Scores
from cribopt._logs.game_record import GameRecord
from cribopt._logs.outcome import Exit, Outcome, chance_of_crib, outcome_of
from cribopt._logs.own_play import OwnPlay
from cribopt._logs.unseen_points import Unseen, chance_of
from cribopt._rules.position import dealer_from, only_role, opening_scores
from cribopt._rules.variant import BEST_HAND

# No side scores so much in a deal, in practice.
_MOST_IN_A_DEAL = 70
# If what is not given would go out more seldom, the game was more likely abandoned.
_LEAST_CHANCE = 0.02
# Without suits another side nearly always could have won, given a flush in every hand.
_NO_DOUBT = 0.001
CARDS = "starter, played, opp_toss, and opp_keep if they did not lay it all"
_NO_SUITS = (
    "{}: without suits a flush or nobs may be missing, so later scores are not known. Those deals "
    "are graded by points, and their chances are estimates. Give suits, or scores."
)
_NO_RESULT = f"{{}}: if the game ended here, give its final_score, or all the cards: {CARDS}."
_LOWER = "{}: a score is lower than the one before it. It is used as given."
_NOT_FINAL = "{}: the final score is behind the last deal's, and is not used. Put yours first."
_OTHER_WINNER = "{}: by the cards, another side went out first. The result given is used."
_NOBODY_OUT = "{}: another game follows, but the cards put nobody out, so give a final_score."
_CRIB_WON = "{}: the crib is not given, and is taken to have won the game, since another follows."
_SUITS_WON = (
    "{}: the winner is taken from the cards. Flushes and nobs that are not shown would change it "
    "less than one time in a thousand."
)
_OPEN = "{}: who won depends on flushes and nobs, so give a final_score."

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
    unseen: list[tuple[int, Unseen]] = field(default_factory=list)  # since a score was typed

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
        if is_labelled:  # A row in between may have been lost, and a score may be mistyped.
            may_be_slip = self._is_next(row) and self._has_passed(row, 1) is not False
            return max(gains) > 0 <= min(gains) or (
                may_be_slip and (max(gains) > 0 or bool(before.played))
            )
        has_cards = bool(before.cards or row.deal.cards)
        return max(gains) > 0 <= min(gains) and any(
            self._has_passed(row, deals) in ((True,) if has_cards else (True, None))
            and max(gains) <= deals * _MOST_IN_A_DEAL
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
            self.unseen.clear()
        elif self.last and self.can_work_out(row):
            deal = self._with_score(deal, self.last)
        self.deals[row.line] = deal
        if deal.score:
            self.scored.append(row._replace(deal=deal))
            self.last, self.unscored = outcome_of(deal, row.own), 0
            self.unseen += self.last.unseen
        else:
            self.unscored += 1

    def record(self, game_id: str, *, is_followed: bool) -> GameRecord:
        """`is_followed` says that the player's next game starts after this one's last row."""
        last = self.last
        won, least, most = None, last and last.least, last and last.most
        given = self._result_given()
        if way_out := self._way_out(is_followed=is_followed and not given):
            assert last
            won, least = way_out.side == 0, way_out.least
            below = self.latest.target - 1
            most = tuple(
                [max(low, min(high, below)) for low, high in zip(least, last.most, strict=True)]
            )
        if given:
            line, deal = given
            target = deal.target
            given_won = deal.final_score[0] == target if deal.final_score else deal.won
            if won not in (None, given_won):
                self.notes[_OTHER_WINNER].append(line)
            if deal.final_score or won != given_won:
                won, least, most = given_won, deal.final_score, deal.final_score
        elif won is None:
            self._note_no_result(is_followed=is_followed)
        return GameRecord(game_id, self.deals, won, least, most)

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

    def _result_given(self) -> tuple[int, LoggedDeal] | None:
        given = [(line, deal) for line, deal in self.deals.items() if deal.has_result]
        line, deal = max(
            given, key=lambda row: (bool(row[1].final_score), row[0]), default=(0, None)
        )
        if deal and deal.final_score and not self.has_room_for(deal.final_score):
            self.notes[_NOT_FINAL].append(line)
            return None
        return (line, deal) if deal else None

    def _way_out(self, *, is_followed: bool) -> Exit | None:
        """How the cards ended the game, or the only way that they can have, if another follows."""
        if not (last := self.last) or self.unscored:
            return None
        if last.winner is not None:
            return last.exits[0]
        deal, line = self.scored[-1].deal, self.scored[-1].line
        if (last.is_over or (is_followed and not last.lacks)) and (way := self._likely_exit(last)):
            self.notes[_SUITS_WON].append(line)
            return way
        dealer = dealer_of(deal) or 0
        if (
            is_followed
            and last.lacks == "crib"
            and all(way.side == dealer for way in last.exits)
            and chance_of_crib(deal, deal.target - last.most[dealer]) >= _LEAST_CHANCE
        ):
            self.notes[_CRIB_WON].append(line)
            return Exit(dealer, (*last.least[:dealer], deal.target, *last.least[dealer + 1 :]))
        return None

    def _likely_exit(self, last: Outcome) -> Exit | None:
        chances = {
            way: chance_of(
                self.latest.target - last.least[way.side],
                (each for side, each in self.unseen if side == way.side),
            )
            for way in last.exits
        }
        for way, chance in chances.items():
            if chance >= _LEAST_CHANCE and sum(chances.values()) - chance < _NO_DOUBT * chance:
                return way
        return None

    def _note_no_result(self, *, is_followed: bool) -> None:
        if not (last := self.last) or self.has_result:
            return
        target, line = self.latest.target, self.line
        if last.exits and not self.unscored:
            self.notes[_OPEN].append(line)
        elif (last.lacks or self.unscored) and target - max(last.least) <= BEST_HAND:
            self.notes[_NO_RESULT].append(line)
        elif is_followed and not (last.lacks or self.unscored):
            self.notes[_NOBODY_OUT].append(line)
