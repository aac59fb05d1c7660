"""The best choice, from what a seat can see in the middle of a game."""

from typing import NamedTuple

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._arena.simple import tips_choice
from cribopt._rules.cards import Card, Cards, in_order
from cribopt._rules.views import DiscardView, PlayView, play_of, variant_of
from cribopt._tables.store import is_solved


class TossHint(NamedTuple):
    """`win` is `None` at a table that is not solved."""

    toss: Cards
    keep: Cards
    points: float
    win: float | None


class CardHint(NamedTuple):
    """`points` is net, to the end of the play. A card chosen by rule of thumb has no figures."""

    card: Card
    points: float | None = None
    win: float | None = None


def toss_hint(view: DiscardView, goal: str) -> TossHint:
    best = rank_discards(
        view.hand,
        role=view.role,
        players=view.players,
        score=view.score if is_solved(variant_of(view)) else None,
        goal=goal,
        target=view.target,
        match_points=view.match_points,
    ).seat(view.role)[0]
    return TossHint(in_order(best.toss), in_order(best.keep), best.total, best.win)


def card_hint(view: PlayView, goal: str) -> CardHint:
    if not is_solved(variant_of(view)):
        return CardHint(tips_choice(play_of(view), view.legal))

    from cribopt._analysis.pegging.rank_plays import rank_position

    best = rank_position(
        play_of(view),
        view.keep,
        view.role,
        starter=view.starter,
        toss=view.toss,
        score=view.score,
        goal=goal,
        target=view.target,
        match_points=view.match_points,
    ).plays[0]
    return CardHint(best.card, best.value, best.win)
