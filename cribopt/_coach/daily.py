"""The daily hand: one hard toss for each date, whose answer waits until it is asked for."""

import datetime
import re
from dataclasses import dataclass
from typing import Any

from cribopt._analysis.discard.ranking import TossValue
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import WIN, read_stakes
from cribopt._coach.daily_list import Listed, listed_for, read_day
from cribopt._coach.decisions import Decision
from cribopt._coach.puzzles import TossPuzzle
from cribopt._rules.cards import Cards, spelled
from cribopt._rules.notation import CardsLike
from cribopt._rules.position import MATCH_POINTS, read_seats
from cribopt._rules.variant import SIX_CARD
from cribopt._support.errors import CribbageError, quoted, read_flag
from cribopt._support.results import Result, TableResult


@dataclass(frozen=True)
class DailyAnswer(Result):
    """The best toss, and the `obvious` one, which keeps the best hand.

    `lead` is over the next best toss, and `error` is half the width of its 95% interval. With a
    score they are chances, and `method` is "learnt". Without one they are "exact" points.
    """

    toss: Cards
    keep: Cards
    obvious: Cards
    win: float | None
    lead: float
    error: float
    method: str


@dataclass(frozen=True)
class DailyHand(TableResult):
    """A date's toss, at six-card. Any `score` has yours first, and `link` opens it on the page.

    `answer` is `None` until it is asked for, or a toss is given. `yours` grades that toss.
    """

    date: str
    cards: Cards
    role: str
    score: tuple[int, ...] | None
    target: int
    link: str
    answer: DailyAnswer | None
    yours: Decision | None

    def _records(self) -> list[dict[str, Any]]:
        record: dict[str, Any] = {
            "date": self.date,
            "cards": spelled(self.cards),
            "role": self.role,
            "score": self.score and "-".join(map(str, self.score)),
            "link": self.link,
        }
        if answer := self.answer:
            record |= {"best": spelled(answer.toss), "lead": answer.lead, "error": answer.error}
        if self.yours:
            record["toss"] = spelled(self.yours.chosen)
        return [record]


def daily_hand(
    date: str | datetime.date | None = None,
    *,
    toss: CardsLike | None = None,
    answer: bool = False,
    site: str = "",
) -> DailyHand:
    """The hand for a `date` ("YYYY-MM-DD"), or for today. It is the same for everyone.

    The answer is left out unless you give your own `toss` or ask for the `answer`. `site` is the
    page's address, with which the link starts.
    """
    day = read_day(date)
    if site != "" and not (isinstance(site, str) and re.fullmatch(r"https?://[!-~]+", site)):
        raise CribbageError(f"{quoted(site)} is not a page's address. Start it with https://.")
    listed = listed_for(day)
    puzzle = puzzle_of(listed)
    is_revealed = read_flag("answer", answer) or toss is not None
    return DailyHand(
        date=day.isoformat(),
        cards=listed.cards,
        role=listed.role,
        score=listed.score,
        target=SIX_CARD.target,
        link=f"{site.partition('#')[0]}#/daily?date={day}",
        answer=_answer(puzzle) if is_revealed else None,
        yours=None if toss is None else puzzle.judge(toss),
    )


def puzzle_of(hand: Listed | DailyHand) -> TossPuzzle:
    seats = read_seats(SIX_CARD, hand.role)
    stakes = read_stakes(hand.score, SIX_CARD, seats, WIN, SIX_CARD.target, MATCH_POINTS)
    return TossPuzzle(hand.cards, seats, Model(SIX_CARD), stakes)


def lead_of(puzzle: TossPuzzle) -> tuple[float, float]:
    """The best toss's lead over the next, and its error: in chance at a score, or else points."""
    second = puzzle.options[1]
    return (second.win_behind or 0.0) if puzzle.stakes else second.behind, second.error


def best_hand(puzzle: TossPuzzle) -> TossValue:
    """The obvious toss: it keeps the most in hand, on average."""
    return max(puzzle.options, key=lambda row: round(row.hand, 9))


def _answer(puzzle: TossPuzzle) -> DailyAnswer:
    best, (lead, error) = puzzle.options[0], lead_of(puzzle)
    return DailyAnswer(
        toss=best.toss,
        keep=best.keep,
        obvious=best_hand(puzzle).toss,
        win=best.win,
        lead=lead,
        error=error,
        method=puzzle.ranking.chances or puzzle.ranking.method,
    )
