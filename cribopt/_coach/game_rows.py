"""A row's grades, with what its game needs too: the opponent's errors, and what undos saved."""

from dataclasses import replace
from math import fsum
from typing import NamedTuple

from cribopt._coach.grading import GradedDeal, Method, grade_deal
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.gaps import known
from cribopt._logs.outcome import keep_of
from cribopt._logs.own_play import whole_play
from cribopt._rules.position import other_role


class Played(NamedTuple):
    """A graded row, the chance that the opponent's choices in it gave up, and what undos saved."""

    graded: GradedDeal
    opponent_loss: float | None
    taken_back: float = 0.0


def grade_row(
    deal: LoggedDeal, method: Method, line: int | None = None, *, in_game: bool | None = None
) -> list[Played]:
    """From each seat that the row may have. Unless told, a row with a label is `in_game`."""
    if deal.most_score:  # A score that is not known judges nothing.
        deal = replace(deal, score=None, most_score=None)
    seats = grade_deal(deal, method, line)
    if not (bool(deal.game) and not deal.is_drill if in_game is None else in_game):
        return [Played(each, None) for each in seats]
    theirs, saved = _opponent_loss(deal, method), 0.0
    if deal.role and (deal.first_toss or deal.first_laid):
        (finally_played,) = grade_deal(_as_played(deal), method)
        saved = chance_lost(seats[0]) - chance_lost(finally_played)
    return [Played(each, theirs, saved) for each in seats]


def _as_played(deal: LoggedDeal) -> LoggedDeal:
    return replace(deal, first_toss=None, first_laid=())


def chance_lost(graded: GradedDeal) -> float:
    return fsum(decision.win_loss or 0 for decision in graded.decisions)


def _opponent_loss(deal: LoggedDeal, method: Method) -> float | None:
    """At a larger table, what one seat gives up is not all mine, so it is left to luck."""
    if deal.variant.players > 2 or not (deal.score and deal.role and deal.opp_toss):
        return None
    own = whole_play(deal)
    keep = keep_of(deal, own, 1 - own.seat) if own else deal.opp_keep
    if not keep or known(cards := keep + deal.opp_toss) != cards:
        return None
    theirs = replace(
        _as_played(deal),
        cards=cards,
        role=other_role(deal.role),
        toss=deal.opp_toss,
        score=deal.score[::-1],
        played=own.play.spelled() if own else "",
    )
    return chance_lost(grade_deal(theirs, method)[0])
