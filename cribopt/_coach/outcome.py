"""What a logged deal scored, as far as its cards show."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.own_play import OwnPlay
from cribopt._rules.cards import DECK, Card, Cards, card_of
from cribopt._rules.show import heels, score_hand
from cribopt._rules.variant import CRIB_SIZE


class Outcome(NamedTuple):
    """Sides go from the player's own, round to the left. Missing suits leave a range of scores."""

    least: tuple[int, ...]
    most: tuple[int, ...]
    winner: int | None
    lacks: str | None  # What was not known, if the count stopped early: "play", "hand" or "crib".


class _Step(NamedTuple):
    seat: int
    least: int
    most: int


def keep_of(deal: LoggedDeal, own: OwnPlay, seat: int) -> Cards | None:
    if seat == own.seat:
        return own.keep
    return deal.opp_keep or (None if own.play.left[seat] else own.play.laid_by(seat))


def _shown(deal: LoggedDeal, seat: int, cards: Cards, starter: Card, *, crib: bool) -> _Step:
    counted = score_hand(cards, starter, crib=crib, variant=deal.variant.name)
    more = {"flush": len(cards) + 1, "nobs": 1}
    return _Step(seat, counted.total, counted.total + sum(more[kind] for kind in counted.possible))


def _steps(deal: LoggedDeal, own: OwnPlay | None) -> Iterator[_Step | str]:
    """In the order of counting, up to the first thing that is not known."""
    dealer, starter = deal.variant.players - 1, deal.starter
    yield _Step(dealer, *[heels(starter, deal.variant)] * 2)
    if own is None or starter is None:
        yield "play"
        return
    yield from (_Step(played.seat, played.points, played.points) for played in own.play.plays)
    if own.play.turn is not None:
        yield "play"
    for seat in range(deal.variant.players):
        keep = keep_of(deal, own, seat)
        yield _shown(deal, seat, keep, starter, crib=False) if keep else "hand"
    is_known = own.toss and deal.opp_toss
    crib = (*(own.toss or ()), *(deal.opp_toss or ()))
    yield _shown(deal, dealer, crib, starter, crib=True) if is_known else "crib"


def outcome_of(deal: LoggedDeal, own: OwnPlay | None) -> Outcome:
    """The deal must have a score, and show which side dealt."""
    assert deal.score
    least, most, sides = list(deal.score), list(deal.score), len(deal.score)
    seat = own.seat if own else deal.seats[0]
    winner, lacks = None, None
    for step in _steps(deal, own):
        if isinstance(step, str):
            lacks = step
            break
        side = (step.seat - seat) % sides
        least[side] = min(least[side] + step.least, deal.target)
        most[side] += step.most
        if least[side] == deal.target:
            # A flush or nobs that the log does not show may have put another side out first.
            is_sure = all(most[other] < deal.target for other in range(sides) if other != side)
            winner, lacks = (side, None) if is_sure else (None, "hand")
            break
    return Outcome(tuple(least), tuple(most), winner, lacks)


def chance_of_crib(deal: LoggedDeal, points: int) -> float:
    """That the crib makes so many, with any cards beside the player's toss, and with nobs."""
    assert deal.starter
    known = deal.toss or ()
    unseen = Counter(card.rank for card in DECK) - Counter(
        card.rank for card in (*deal.cards, deal.starter)
    )
    ways = Counter(combinations(sorted(unseen.elements()), CRIB_SIZE - len(known)))
    cribs = ((*known, *(card_of(rank, None) for rank in ranks)) for ranks in ways)
    counts = (_shown(deal, 0, crib, deal.starter, crib=True).least + 1 for crib in cribs)
    made = sum(n for n, count in zip(ways.values(), counts, strict=True) if count >= points)
    return made / ways.total()
