"""The one evaluator: what each card, or each toss, is worth to a seat.

`need` is each side's holes to go, from the side that leads. Without a score it is FOR_POINTS.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from cribopt._engine.belief import Belief, Hidden
from cribopt._engine.board import FOR_POINTS
from cribopt._engine.deal import Deals, before_the_lead, heels_of, joined
from cribopt._engine.first_guess import STARTERS, chance_of
from cribopt._engine.hands import DIFFERENT, HELD, RANK_OF, SUPPOSED
from cribopt._engine.networks import shipped
from cribopt._engine.payoffs import net_points, pegged, race_chances
from cribopt._engine.policy import SOLVED, TIPS
from cribopt._engine.sampling import evenly_drawn
from cribopt._engine.search import Lines, lines_after
from cribopt._engine.shows import crib_show, my_show
from cribopt._engine.situation import Situation
from cribopt._rules.cards import DECK, JACK, Cards
from cribopt._rules.variant import Variant
from cribopt._tables.ranks import COPIES, RANKS, Floats, Ints, left_after, tally
from cribopt._tables.show import SCORES

# A search is full if the hidden hands, times the orders in which I could lay my cards, are no more
# than the first of these. Otherwise it draws as many hands as lay the second number of cards.
_MOST_SEARCHED, _CARDS_SAMPLED = 24_000, 28_000
# These styles need no network and seldom mix, so a search of them can be so many times as large.
_CHEAP_STYLES, _CHEAPER = {SOLVED, TIPS}, 4
# Among my later cards of equal chance, each point counts for this much.
_TIE_BREAK = 1e-10
# A first guess this near to 0 or 1 is a certainty.
_CERTAIN = 1e-6
# The 95% error in the gap between two tosses, in points at that score: a part that is always
# there, and a part that comes in as the pegging decides the game.
_TOSS_ERROR, _LATE_TOSS_ERROR = 0.26, 0.35


def for_points(variant: Variant) -> Ints:
    return np.full(variant.side_count, FOR_POINTS)


class CardSearch:
    """My options, played out over the hidden cards: all of them where that is quick, and otherwise
    a sample. `hands` sets the size of the sample.

    A *payoff* is an array over its `lines`.
    """

    def __init__(
        self, at: Situation, need: Ints, hands: int | None = None, seed: Sequence[int] = (0,)
    ) -> None:
        self.at, self.need, self.side = at, need, at.variant.sides[at.seat]
        self._networks, self._hands = shipped(at.variant), hands
        self._belief, self._random = Belief(at, self._networks, need), np.random.default_rng(seed)

    @cached_property
    def is_full(self) -> bool:
        orders = max(len(self.at.ranks), 1) * factorial(max(len(self.at.hand) - 1, 0))
        is_cheap = self._belief.styles.keys() <= _CHEAP_STYLES
        return self._belief.size * orders <= _MOST_SEARCHED * (_CHEAPER if is_cheap else 1)

    @cached_property
    def hidden(self) -> Hidden:
        if self.is_full:
            return self._belief.every()
        cards = max(len(self.at.ranks), 2) * max(sum(self.at.play.left), 1)
        return self._belief.sample(self._hands or _CARDS_SAMPLED // cards, self._random)

    @cached_property
    def lines(self) -> Lines:
        random = None if self.is_full else self._random
        return lines_after(self._networks, self.hidden, self.at.seat, self.at.ranks, random)

    @cached_property
    def their_ranks(self) -> Floats:
        """[rank]: the chance that an opponent still holds at least one."""
        rivals = np.array(self.at.variant.sides) != self.side
        held = HELD[self.hidden.deals.hand[rivals]].any(axis=0)
        chances: Floats = (self.hidden.weight @ held).clip(0, 1)
        return chances

    @cached_property
    def points(self) -> Floats:
        """The payoff in net points."""
        return net_points(pegged(self.need, self.lines.ends), self.side)

    @cached_property
    def _cribs(self) -> Floats:
        return crib_show(self.at)

    def chances(self, need: Ints, ends: Deals | None = None) -> Floats:
        """The payoff in my chance of a race in which the sides `need` so many. It can be asked of
        other `ends` of the play than those of the lines."""
        ends = self.lines.ends if ends is None else ends
        return race_chances(self._networks, ends, self.side, self.need - need, self._cribs)

    def playing_for(self, payoff: Floats) -> Floats:
        """The weight of each line, when my later cards serve a payoff."""
        return self.lines.followed(payoff + _TIE_BREAK * self.points)

    def by_hidden(
        self, payoff: Floats | int, weight: Floats, part: Ints | int, parts: int
    ) -> Floats:
        """[part, option, way that the cards lie]: what each `part`[line] adds to the mean payoff,
        for the weights of `playing_for`."""
        shape = parts, len(self.at.ranks), self.hidden.deals.size
        cells = (part * shape[1] + self.lines.option) * shape[2] + self.lines.hidden
        return tally(cells, weight * payoff, prod(shape)).reshape(shape) / self.hidden.weight

    def drawn_ways(self, count: int) -> Ints:
        """So many ways that the cards lie, of equal weight."""
        return evenly_drawn(self.hidden.weight, count, self._random)


class Opinion(NamedTuple):
    """The value network's view of a turn, with no search."""

    gaps: Floats  # [option]: how far it is ahead of the best, in points at that score
    worth: float  # What such a point adds to my chance.


def card_opinions(turns: Sequence[tuple[Situation, Ints]]) -> list[Opinion]:
    """For some turns at one table. Each is a mean over the starters and shows that its seat may
    have. The network is asked about them all at once, which is many times as quick."""
    each, weights, networks = [], [], shipped(turns[0][0].variant)
    for at, need in turns:
        chances = my_show(at) * (1 if at.starter else left_after(at.seen)[:, None])
        cut, show = np.nonzero(chances)
        deals = at.public(need).take(np.full(len(cut), len(at.play.plays)))
        deals.starter[:], deals.show[at.seat] = [at.cuts[c].rank - 1 for c in cut], show
        each.append(deals)
        weights.append(chances[cut, show] / chances.sum())
    deals, starts = joined(each), np.cumsum([0, *map(len, weights[:-1])])
    values = np.add.reduceat(networks.card_values(deals) * np.concatenate(weights)[:, None], starts)
    worths = networks.board.point_worth(deals.need[:, starts]).T
    return [
        Opinion(value[: len(at.ranks)] - value.max(), float(worth[at.variant.sides[at.seat]]))
        for (at, _), value, worth in zip(turns, values, worths, strict=True)
    ]


def card_opinion(at: Situation, need: Ints) -> Opinion:
    return card_opinions([(at, need)])[0]


def _fillings(cards: Cards) -> Ints:
    """[filling, card]. A suit that was left out matters only to a jack, which may have any."""

    def may_be(card: int) -> list[int]:
        if (typed := cards[card]).suit:
            return [DECK.index(typed)]
        suits = [
            at for at, each in enumerate(DECK) if each.rank == typed.rank and each not in cards
        ]
        return [SUPPOSED + at for at in suits[: COPIES if typed.rank == JACK else 1]]

    jacks = [at for at, card in enumerate(cards) if card.rank == JACK]
    every = product(*map(may_be, range(len(cards))))
    return np.array([each for each in every if len({each[at] for at in jacks}) == len(jacks)])


class TossValues:
    """One seat's tosses at a score: a first guess, and with `pegging` the network's correction.
    Arrays start with the axis of splits."""

    def __init__(
        self, variant: Variant, cards: Cards, seat: int, need: Ints, opponent: str, pegging: bool
    ) -> None:
        self.need, self.seat, self._pegging = need, seat, pegging
        self._networks = networks = shipped(variant)
        self._guess = networks.first_guess(seat, opponent, pegging)
        self.splits = self._guess.splits(networks.board, need, _fillings(cards))

    def _by_rank(self, by_card: Floats) -> Floats:
        """[split, starter rank], from [filling, split, starter]."""
        cut = self.splits.cut.astype(np.float64)[:, None]
        totals, shares = (
            x.reshape(*x.shape[:2], RANKS, -1).sum(axis=(0, 3)) for x in (by_card * cut, cut)
        )
        means: Floats = totals / np.maximum(shares, 1e-300)
        return means

    @cached_property
    def by_starter(self) -> Floats:
        """[split, starter rank]: my chance."""
        networks, guess = self._networks, chance_of(self.splits.odds)
        if not self._pegging:
            return self._by_rank(guess.clip(0, 1))
        seen = networks.toss_features(self.seat, self.need, self.splits)
        learnt = networks.toss_values(self.seat, self.need, self.splits, seen).clip(0, 1)
        is_sure = np.abs(guess - 0.5) > 0.5 - _CERTAIN
        return self._by_rank(
            np.where(is_sure, guess.round(), learnt.clip(_CERTAIN * 2, 1 - _CERTAIN * 2))
        )

    @property
    def errors(self) -> Floats:
        """Half the width of a 95% interval for a split's gap to another like it."""
        chance, cut = self.by_starter, self.splits.cut[0].reshape(RANKS, -1).sum(axis=1)
        board, side = self._networks.board, self._networks.variant.sides[self.seat]
        usual = board.before_deal(self.need[:, None])[side, 0]
        doubt = np.sqrt((chance * (1 - chance)) @ cut / (usual * (1 - usual) + 0.01))
        points = _TOSS_ERROR + _LATE_TOSS_ERROR * np.interp(self.need.min(), (4, 30), (1, 0))
        errors: Floats = points * self._networks.point_worth(self.seat, self.need) * doubt
        return errors

    def by_show(self) -> tuple[Floats, Floats]:
        """[starter rank, my show]: the first guess at my chance in a usual deal, and what a point
        more in the crib adds to it."""
        usual, with_more, *_ = self._guess.by_show(self._networks.board, self.need)
        return usual.astype(np.float64), (with_more - usual).astype(np.float64)

    def leads(self) -> Ints:
        """[split]: the rank index that the value network likes best, over all the starters."""
        variant, splits = self._networks.variant, self.splits
        cells = (np.arange(splits.keep.shape[1])[:, None] * RANKS + RANK_OF[STARTERS]) * SCORES
        weights = np.bincount((cells + splits.show[0]).ravel(), np.tile(splits.cut[0], len(cells)))
        (cases,) = np.nonzero(weights)
        split, starter, show = np.unravel_index(cases, (len(cells), RANKS, SCORES))
        need = self.need[:, None].repeat(len(cases), axis=1)
        need[-1] -= heels_of(variant, starter)
        # The network reads only what the leader can see, so every seat may have the same.
        keep, toss, shows = (
            np.tile(each, (variant.players, 1))
            for each in (splits.keep[0, split], splits.toss[0, split], show)
        )
        deals = before_the_lead(variant, keep, toss, shows, starter, np.maximum(need, 1))
        values = (
            self._networks.card_values(deals) * (weights[cases] * (need[-1] > 0) + 1e-9)[:, None]
        )
        totals = np.add.reduceat(values, np.searchsorted(split, np.arange(len(cells))))
        leads: Ints = DIFFERENT[splits.keep[0], totals.argmax(axis=1)]
        return leads
