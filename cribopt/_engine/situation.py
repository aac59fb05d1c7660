"""All that one seat knows at its turn in the play."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cribopt._engine.deal import Deals, better_ranks, points_for
from cribopt._engine.hands import NONE, WITH
from cribopt._rules.cards import SUITLESS, Card, Cards, in_order
from cribopt._rules.play import LIMIT, Play
from cribopt._rules.position import role_of
from cribopt._rules.variant import Variant
from cribopt._rules.views import PlayView, play_of
from cribopt._tables.piles import piles
from cribopt._tables.ranks import Ints, row_of_cards


@dataclass(frozen=True)
class Situation:
    """`they_hold` is cards known to be still in the hand of the one opponent. `opponent` says how
    the other seats play."""

    play: Play
    keep: Cards
    seat: int
    starter: Card | None = None
    toss: Cards = ()
    they_hold: Cards = ()
    opponent: str = "skilled"

    @property
    def variant(self) -> Variant:
        return self.play.variant

    @property
    def role(self) -> str:
        return role_of(self.variant, self.seat)

    @property
    def others(self) -> list[int]:
        return [seat for seat in range(self.variant.players) if seat != self.seat]

    @cached_property
    def hand(self) -> Cards:
        return in_order(self.play.unplayed(self.seat, self.keep))

    @cached_property
    def legal(self) -> Cards:
        return self.play.fitting(self.hand) if self.play.turn == self.seat else ()

    @cached_property
    def ranks(self) -> list[int]:
        """The different rank indexes that can be laid, lowest first. They are the *options*."""
        return sorted({card.rank - 1 for card in self.legal})

    @property
    def cuts(self) -> Cards:
        """The starters that there may be."""
        return (self.starter,) if self.starter else SUITLESS

    def seen_of(self, seat: int) -> Cards:
        """The cards of another seat that I have seen."""
        return self.play.laid_by(seat) + self.they_hold

    @cached_property
    def seen(self) -> Cards:
        """Every card that I have seen."""
        theirs = [card for seat in self.others for card in self.seen_of(seat)]
        return (*self.keep, *self.toss, *theirs, *filter(None, [self.starter]))

    def public(self, need: Ints) -> Deals:
        """A deal for how the play stood before each card, and last for now, when the sides `need`
        so many holes. It has my own hand and toss, but no other's, and no starter or shows."""
        deals = public_deals(self.play, need)
        deals.hand[self.seat, -1] = row_of_cards(self.hand)
        deals.toss[self.seat] = row_of_cards(self.toss)
        return deals


def situation_in(view: PlayView) -> Situation:
    return Situation(play_of(view), view.keep, view.seat, view.starter, view.toss)


def public_deals(play: Play, need: Ints) -> Deals:
    variant, players, after = play.variant, play.players, piles().after
    laid, floor, pegged = [0] * players, [0] * players, [0] * variant.side_count
    first, latest, pile, cards = [NONE] * players, [NONE] * players, 0, iter(play.plays)
    columns, ranks = [], []
    for seat, card, faced in play.history:
        if card is None:
            floor[seat] = max(floor[seat], LIMIT - faced)
            continue
        rank, pile = card.rank - 1, pile if faced else 0
        columns.append([*laid, *floor, *first, *latest, faced, pile, seat, *pegged])
        ranks.append(rank)
        first[seat] = first[seat] if laid[seat] else rank
        laid[seat], latest[seat], pile = WITH[laid[seat], rank], rank, after[pile, rank]
        pegged[variant.sides[seat]] += next(cards).points
    now = play.count, pile if play.count else 0, play.turn or 0
    columns.append([*laid, *floor, *first, *latest, *now, *pegged])

    cells = np.array(columns, np.int32).T
    laid_rows, floors, firsts, latests = cells[: 4 * players].reshape(4, players, -1)
    count, pile_states, turn = cells[4 * players :][:3]
    totals = cells[4 * players + 3 :]
    faced_by_cards = pile_states[:-1], count[:-1]
    better = better_ranks(*faced_by_cards, points_for(*faced_by_cards, np.array(ranks, np.int32)))
    hand, toss, show, declined = np.zeros((4, *floors.shape), np.int32)
    declined[turn[:-1], np.arange(len(ranks)) + 1] = better
    return Deals(
        hand=hand,
        laid=laid_rows,
        toss=toss,
        show=show,
        floor=floors,
        first=firsts,
        latest=latests,
        declined=np.bitwise_or.accumulate(declined, axis=1),
        need=(need[:, None] + totals[:, -1:] - totals).astype(np.int32),
        starter=np.zeros_like(turn),
        crib=np.zeros_like(turn),
        count=count,
        pile=pile_states,
        turn=turn,
    )
