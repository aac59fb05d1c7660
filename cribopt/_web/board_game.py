"""A game that is kept on the page's board."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cribopt._logs.deal_log import LoggedDeal, Scores
from cribopt._rules.notation import parse_cards
from cribopt._rules.position import Seats, dealer_from, only_role, opening_scores
from cribopt._rules.variant import BEST_HAND, Variant
from cribopt._support.errors import CribbageError, check_range, quoted
from cribopt._web.lanes import Lanes

_NEXT_DEAL = "deal"
_POINTS = re.compile(r"([0-9])\+([0-9]{1,2})")
_MOST_MOVES = 2000


class _Start(NamedTuple):
    score: Scores
    dealer: int


class BoardGame:
    """A move is `deal`, or a side and its points: `1+4`. Sides go from the user's own, and
    `dealer` is the first to deal."""

    def __init__(self, variant: Variant, target: int, dealer: int, moves: Sequence[str]) -> None:
        sides = variant.side_count
        check_range("dealer", dealer, 0, sides - 1)
        check_range("The number of moves", len(moves), 0, _MOST_MOVES)
        self._variant, self._target = variant, target
        self.lanes, self.dealer, self.made = Lanes(opening_scores(variant, dealer)), dealer, 0
        self.is_under_way = False  # Whether the deal in hand has points.
        self._starts = [_Start(self.scores, dealer)]
        for move in moves:
            if self.winner is not None:
                break  # A double tap may follow the win.
            self.made, self.is_under_way = self.made + 1, move != _NEXT_DEAL
            if move == _NEXT_DEAL:
                self.dealer = (self.dealer + 1) % sides
                self._starts.append(_Start(self.scores, self.dealer))
            else:
                side, points = _read_points(move, sides)
                self.lanes.move(side, min(self.scores[side] + points, target))

    @property
    def scores(self) -> Scores:
        return tuple(self.lanes.scores)

    @property
    def winner(self) -> int | None:
        return self.scores.index(self._target) if self._target in self.scores else None

    def deals(self, hands: Sequence[str]) -> list[LoggedDeal]:
        """`hands` go by deal. Each is empty, or has the keep, the toss and then any starter."""
        deals = [self._deal(start) for start in self._starts]
        for at, hand in enumerate(hands[: len(deals)]):
            if hand:
                deals[at] = _with_hand(deals[at], hand)
        if self.winner is not None:
            deals[-1] = replace(deals[-1], final_score=self.scores)
        return deals

    def _deal(self, start: _Start) -> LoggedDeal:
        variant = self._variant
        seats = seats_facing(variant, start.dealer)
        return LoggedDeal(
            cards=(),
            role=only_role(variant, seats),
            score=start.score,
            target=self._target,
            variant=variant,
            seat=seats[0] if len(seats) == 1 and variant.players > 2 else None,
        )


def seats_facing(variant: Variant, dealer: int) -> Seats:
    """Where the user may sit when a side deals. The board does not know which partner does."""
    return tuple([seat for seat in range(variant.players) if dealer_from(variant, seat) == dealer])


def _with_hand(deal: LoggedDeal, hand: str) -> LoggedDeal:
    cards, kept, dealt = parse_cards(hand), deal.variant.kept, deal.variant.dealt
    if len(cards) not in (dealt, dealt + 1):
        raise CribbageError(f"{quoted(hand)} is not a deal. Give {dealt} cards, and any starter.")
    starter = cards[dealt] if len(cards) > dealt else None
    return replace(deal, cards=cards[:dealt], toss=cards[kept:dealt], starter=starter)


def _read_points(move: str, sides: int) -> tuple[int, int]:
    if not (found := _POINTS.fullmatch(move)):
        raise CribbageError(f"{quoted(move)} is not a move. Give a side and its points, as 0+4.")
    side, points = map(int, found.groups())
    check_range("A side", side, 0, sides - 1)
    check_range("Points", points, 1, BEST_HAND)
    return side, points
