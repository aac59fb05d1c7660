"""A game's chances, and how its result splits into luck and errors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import fsum, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from cribopt._analysis.winning.races import Race, before_deal
from cribopt._coach.decisions import Decision
from cribopt._coach.finding_games import FoundGame
from cribopt._coach.grading import GradedDeal, Method, grade_deal, logged_deal
from cribopt._coach.outcome import keep_of
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.own_play import read_play
from cribopt._rules.position import other_role
from cribopt._support.results import Z95, Result


@dataclass(frozen=True, slots=True)
class ReviewedGame(Result):
    """One game, in chances of winning: `result` = `start` + `luck` − `loss` + `opponent_loss`.

    `result` is 1 or 0. It and the luck are `None` for an unfinished game. `opponent_loss` is `None`
    if none of their hands is known, and the luck includes whatever of it is not. `chances` has
    yours before each of the deals at `lines`, and then the result. `score` is the last known.
    """

    first_line: int
    result: int | None
    start: float
    luck: float | None
    loss: float
    opponent_loss: float | None
    chances: tuple[float, ...]
    luck_of_deal: float | None
    luck_of_cut: float | None
    other_luck: float | None
    lines: tuple[int, ...]
    score: tuple[int, ...]
    mistakes: tuple[Decision, ...]
    game: str | None
    date: str | None
    sheet: str | None
    file: str | None
    method: str = "modelled"


@dataclass(frozen=True, slots=True)
class Record(Result):
    """Means over the `finished` games. The luck has a 95% interval, given two or more."""

    finished: int
    won: int
    start: float
    luck: float
    luck_interval: tuple[float, float] | None
    loss: float
    opponent_loss: float | None


class Played(NamedTuple):
    """A graded deal of a game, and the chance that the opponent's choices in it gave up."""

    graded: GradedDeal
    opponent_loss: float | None


def chance_before(deal: LoggedDeal) -> float:
    """The player's chance at the row's score."""
    assert deal.score
    race = Race(tuple(deal.target - score for score in deal.score))
    seats = deal.seats
    return fmean(before_deal(deal.variant, seat, race)[0] for seat in seats)


def chance_lost(graded: GradedDeal) -> float:
    return fsum(decision.win_loss or 0 for decision in graded.decisions)


def opponent_loss(deal: LoggedDeal, method: Method) -> float | None:
    """At a larger table, what one seat gives up is not all mine, so it is left to luck."""
    if deal.variant.players > 2 or not (deal.score and deal.role and deal.opp_toss):
        return None
    own = read_play(deal) if deal.played else None
    if not (keep := keep_of(deal, own, 1 - own.seat) if own else deal.opp_keep):
        return None
    theirs = replace(
        deal,
        cards=keep + deal.opp_toss,
        role=other_role(deal.role),
        toss=deal.opp_toss,
        score=deal.score[::-1],
        played=own.play.spelled() if own else "",
    )
    return chance_lost(grade_deal(theirs, method)[0])


def reviewed_game(found: FoundGame, played: Sequence[Played]) -> ReviewedGame:
    deals = [each.graded for each in played]
    chances = [chance_before(logged_deal(deal)) for deal in deals]
    known = [each.opponent_loss for each in played if each.opponent_loss is not None]
    loss, theirs = fsum(map(chance_lost, deals)), fsum(known) if known else None
    result = luck = dealt = cut = rest = None
    if found.last.winner is not None:
        result = int(found.last.winner == 0)
        luck = result - chances[0] + loss - (theirs or 0)
        dealt = fsum(
            deal.win - before
            for deal, before in zip(deals, chances, strict=True)
            if deal.win is not None
        )
        cut = fsum(deal.luck_of_cut or 0 for deal in deals)
        rest = luck - dealt - cut
    first = logged_deal(deals[0])
    return ReviewedGame(
        first_line=deals[0].line or 0,
        result=result,
        start=chances[0],
        luck=luck,
        loss=loss,
        opponent_loss=theirs,
        chances=(*chances, *([] if result is None else [float(result)])),
        luck_of_deal=dealt,
        luck_of_cut=cut,
        other_luck=rest,
        lines=tuple(deal.line or 0 for deal in deals),
        score=found.last.least,
        mistakes=tuple(each for deal in deals for each in deal.decisions if each.severity),
        game=first.game,
        date=first.date,
        sheet=deals[0].sheet,
        file=deals[0].file,
    )


def record_of(games: Sequence[ReviewedGame]) -> Record | None:
    if not (ended := [game for game in games if game.result is not None]):
        return None
    lucks, interval = [game.luck or 0 for game in ended], None
    if len(ended) > 1:
        reach = Z95 * stdev(lucks) / sqrt(len(ended))
        interval = (fmean(lucks) - reach, fmean(lucks) + reach)
    is_known = any(game.opponent_loss is not None for game in ended)
    return Record(
        len(ended),
        sum(game.result or 0 for game in ended),
        fmean(game.start for game in ended),
        fmean(lucks),
        interval,
        fmean(game.loss for game in ended),
        fmean(game.opponent_loss or 0 for game in ended) if is_known else None,
    )
