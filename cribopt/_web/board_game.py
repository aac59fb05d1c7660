"""A game that is kept on the page's board."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cribopt._logs.deal_log import LoggedDeal, Scores
from cribopt._rules.notation import parse_cards
from cribopt._rules.position import opening_scores, role_of
from cribopt._rules.variant import BEST_HAND, Variant
from cribopt._support.errors import CribbageError, check_range, quoted
from cribopt._web.lanes import Lanes

_NEXT_DEAL = "deal"
_POINTS = re.compile(r"([0-9])\+([0-9]{1,2})")
_MOST_MOVES = 2000


class _Deal(NamedTuple):
    score: Scores  # Before it.
    seat: int  # The user's.
    scored: list[tuple[int, int]]  # Each side and its points.


class BoardGame:
    """A move is `deal`, or a side and its points: `1+4`. Sides and players go from the user round
    to the left, and `dealer` is the player who deals first."""

    def __init__(self, variant: Variant, target: int, dealer: int, moves: Sequence[str]) -> None:
        check_range("dealer", dealer, 0, variant.players - 1)
        check_range("The number of moves", len(moves), 0, _MOST_MOVES)
        self._variant, self._target = variant, target
        self.lanes, self.dealer, self.made = Lanes(opening_scores(variant, dealer)), dealer, 0
        self._deals = [self._next_deal()]
        for move in moves:
            if self.winner is not None:
                break  # Quick taps may follow the win.
            self.made += 1
            if move == _NEXT_DEAL:
                self.dealer = (self.dealer + 1) % variant.players
                self._deals.append(self._next_deal())
            else:
                side, points = _read_points(move, variant.side_count)
                self.deal.scored.append((side, points))
                self.lanes.move(side, min(self.scores[side] + points, target))

    def _next_deal(self) -> _Deal:
        return _Deal(self.scores, self._variant.players - 1 - self.dealer, [])

    @property
    def deal(self) -> _Deal:
        """The one in hand."""
        return self._deals[-1]

    @property
    def scores(self) -> Scores:
        return tuple(self.lanes.scores)

    @property
    def winner(self) -> int | None:
        return self.scores.index(self._target) if self._target in self.scores else None

    def deals(self, hands: Sequence[str]) -> list[LoggedDeal]:
        """`hands` go by deal. Each is empty, or has the keep, the toss and then any starter."""
        deals = [self._logged(deal) for deal in self._deals]
        for at, hand in enumerate(hands[: len(deals)]):
            if hand:
                deals[at] = _with_hand(deals[at], hand)
        if self.winner is not None:
            deals[-1] = replace(deals[-1], final_score=self.scores)
        return deals

    def _logged(self, deal: _Deal) -> LoggedDeal:
        variant = self._variant
        return LoggedDeal(
            cards=(),
            role=role_of(variant, deal.seat),
            score=deal.score,
            target=self._target,
            variant=variant,
            seat=deal.seat if variant.players > 2 else None,
        )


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
