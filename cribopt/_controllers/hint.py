"""The best choice, from what a seat can see in the middle of a game."""

from typing import NamedTuple

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._analysis.winning.goals import Stakes
from cribopt._rules.cards import Card, Cards, in_order
from cribopt._rules.views import DiscardView, PlayView, position_of, variant_of


class TossHint(NamedTuple):
    toss: Cards
    keep: Cards
    points: float
    win: float


class CardHint(NamedTuple):
    """`points` is net, to the end of the play."""

    card: Card
    points: float
    win: float


def toss_hint(view: DiscardView, goal: str) -> TossHint:
    best = rank_discards(
        view.hand,
        seat=view.seat,
        **variant_of(view).options,
        score=view.scores,
        goal=goal,
        target=view.target,
        match_points=view.match_points,
    ).seat(view.role)[0]
    return TossHint(in_order(best.toss), in_order(best.keep), best.total, best.win or 0.0)


def card_hint(view: PlayView, goal: str) -> CardHint:
    from cribopt._analysis.pegging.rank_plays import ranking_of
    from cribopt._analysis.pegging.situation import situation_in

    stakes = Stakes(position_of(view), goal, view.match_points)
    best = ranking_of(situation_in(view), stakes, goal, view.target).plays[0]
    return CardHint(best.card, best.value, best.win or 0.0)
