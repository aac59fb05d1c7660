"""The hidden cards that fit what one seat has seen, and their weights.

Each other seat's keeps are weighed alone: by how often it keeps them, by their suits, and by how
often it would have played them so. The seats and the starter are then put together, and weighed by
how well their cards fit into one pack.
"""

from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from cribopt._engine.board import BEYOND_THE_BOARD
from cribopt._engine.deal import Deals, options
from cribopt._engine.hands import HELD, PIPS, rank_points, without_rank
from cribopt._engine.networks import Networks
from cribopt._engine.policy import RANDOM, SKILLED, SOLVED, TIPS, card_chances, keep_favour
from cribopt._engine.sampling import evenly_drawn
from cribopt._engine.shows import bonuses, my_show
from cribopt._engine.situation import Situation
from cribopt._rules.show import heels
from cribopt._tables import store
from cribopt._tables.ranks import (
    COPIES,
    FIRST_ROW,
    JACK_INDEX,
    RANKS,
    Floats,
    Ints,
    counts,
    left_after,
    ways,
)

# An opponent who is said to be skilled may be an ordinary one after all. Their cards show which.
# This is the share of `tips`, by the leader's need. It falls, since `tips` ignores the score.
_NEEDS, _SHARES_OF_TIPS = (16, 40), (0.05, 0.15)
# People make plays that no model would. Each is believed with at least this chance.
_SURPRISE = 0.02
# They also keep hands that a strong player never would, so this share of belief goes to any keep.
_ODD_KEEPS = 0.002
# The ways for the cards to lie are listed if there are no more than this. Otherwise they are drawn,
# so many times over, since some will not fit together.
_MOST_LISTED, _SPARE = 30_000, 4
# [copies left, copies drawn]: the ways to draw them in order.
_DRAWS = np.array(
    [[prod(range(left, left - n, -1)) for n in range(14)] for left in range(5)], float
)


class Hidden(NamedTuple):
    """Ways that the hidden cards may lie, as the play now stands. The weights add to 1."""

    deals: Deals
    style: Ints  # [seat, deal]
    weight: Floats
    cut: Ints  # Tells apart the starters and shows of mine, which I will know when I play on.


class _Cases(NamedTuple):
    """What one other seat may have, or what the starter may be."""

    weight: Floats
    cards: Ints  # The row of those that I have not seen.
    keep: Ints  # For the starter: its rank.
    points: Ints  # What suits add to the keep. For the starter: my whole show.
    is_nobs: Ints
    style: Ints

    def take(self, rows: Ints) -> "_Cases":
        return _Cases(*[field[rows] for field in self])  # type: ignore[arg-type]


class Belief:
    """`need` is each side's holes to go now, from the side that leads."""

    def __init__(self, at: Situation, networks: Networks, need: Ints) -> None:
        self._at, self._networks, self._public = at, networks, at.public(need)
        self._unseen = left_after(at.seen)
        # For points alone no show matters, and the starter only as a card that nobody holds.
        self._counts_shows = need.max() < BEYOND_THE_BOARD

    @cached_property
    def _need_at_the_deal(self) -> Ints:
        need: Ints = self._public.need[:, 0].copy()
        need[self._at.variant.sides[-1]] += heels(self._at.starter, self._at.variant)
        return need

    @cached_property
    def styles(self) -> dict[int, float]:
        """The ways that another seat may play, with their shares before any card is seen."""
        if self._at.opponent != "skilled":
            return {TIPS if self._at.opponent == "tips" else RANDOM: 1.0}
        tips = float(np.interp(self._need_at_the_deal.min(), _NEEDS, _SHARES_OF_TIPS))
        is_solved = store.is_solved(self._at.variant) and not self._counts_shows
        return {SOLVED if is_solved else SKILLED: 1 - tips, TIPS: tips}

    def _starters(self, count: int) -> Ints:
        """Any that there may be, for where it hardly matters which."""
        if self._at.starter:
            return np.full(count, self._at.starter.rank - 1)
        random = np.random.default_rng(0)
        return random.permutation(evenly_drawn(self._unseen, count, random))

    @cached_property
    def _cuts(self) -> _Cases:
        at = self._at
        if not self._counts_shows:
            return _Cases(np.ones(1), *np.zeros((5, 1), np.intp))
        chances = my_show(at) * (1 if at.starter else self._unseen[:, None])
        cut, show = np.nonzero(chances)
        rank = np.array([each.rank - 1 for each in at.cuts])[cut]
        card = (FIRST_ROW[1] + rank) * (not at.starter)
        return _Cases(chances[cut, show], card, rank, show, 0 * cut, 0 * cut)

    def _before_the_play(self, seat: int) -> _Cases:
        at, kept, seen = self._at, self._at.variant.kept, self._at.seen_of(seat)
        held = counts(kept) - (COPIES - left_after(at.play.laid_by(seat)))
        is_too_low = PIPS[:RANKS] <= self._public.floor[seat, -1]
        fit = ((held >= 0) & ~(is_too_low & (held > 0))).all(axis=1) * 1.0
        for card in at.they_hold:  # They are likelier to show a rank of which they hold more.
            fit *= held[:, card.rank - 1].clip(0)
            held[:, card.rank - 1] -= 1
        fit *= ways(kept, (self._unseen + COPIES - left_after(seen))[:, None])[:, 0]

        need, styles, suits = self._need_at_the_deal, self.styles, bonuses(at, seen, kept)
        odd = _ODD_KEEPS * keep_favour(self._networks, seat, RANDOM, need, at)
        favour = np.array(
            [
                s * (keep_favour(self._networks, seat, each, need, at) + odd)
                for each, s in styles.items()
            ]
        )
        weight = favour[:, suits.is_flush] * suits.chance * fit  # [style, bonus, keep]
        if not self._counts_shows:
            weight = weight.sum(axis=1, keepdims=True)
        style, keep, bonus = np.nonzero(weight.swapaxes(1, 2) > 0)
        cards = FIRST_ROW[kept] + keep
        for card in seen:
            cards = without_rank(cards, card.rank - 1)
        return _Cases(
            weight=weight[style, bonus, keep],
            cards=cards,
            keep=FIRST_ROW[kept] + keep,
            points=suits.points[bonus],
            is_nobs=suits.is_nobs[bonus],
            style=np.array(list(styles))[style],
        )

    def _with_their_play(self, seat: int) -> _Cases:
        cases, variant = self._before_the_play(seat), self._at.variant
        turns = [
            (turn, p.card.rank - 1) for turn, p in enumerate(self._at.play.plays) if p.seat == seat
        ]
        if not turns or not len(cases.weight):
            return cases
        hands, starter = [cases.keep], self._starters(len(cases.keep))
        for _, rank in turns[:-1]:
            hands.append(without_rank(hands[-1], rank))
        turn, laid = np.repeat(turns, len(cases.keep), axis=0).T
        deals = self._public.take(turn)
        deals.hand[seat], deals.starter[:] = np.concatenate(hands), np.tile(starter, len(turns))
        deals.show[seat] = np.tile(self._show(cases, starter), len(turns))
        ranks = options(variant, deals)
        chances = card_chances(self._networks, deals, ranks, np.tile(cases.style, len(turns)))
        likely = np.maximum((chances * (ranks == laid[:, None])).sum(axis=1), _SURPRISE)
        return cases._replace(weight=cases.weight * likely.reshape(len(turns), -1).prod(axis=0))

    def _show(self, cases: _Cases, starter: Ints) -> Ints:
        by_rank = rank_points(self._at.variant.kept)[cases.keep, starter]
        show: Ints = by_rank + cases.points - cases.is_nobs * (starter == JACK_INDEX)
        return show

    @cached_property
    def _parts(self) -> list[_Cases]:
        return [*map(self._with_their_play, self._at.others), self._cuts]

    @property
    def size(self) -> int:
        """The ways that the cards may lie, counting some that do not fit into one pack."""
        return prod(len(part.weight) for part in self._parts)

    def _fit(self, chosen: list[_Cases]) -> Floats:
        """How likely the cards of each part are to come together, next to coming alone."""
        each, unseen = [HELD[part.cards] for part in chosen], self._unseen.astype(np.intp)
        together, *alone = (_DRAWS[unseen, cards].prod(axis=1) for cards in (sum(each), *each))
        fit: Floats = together / np.prod(alone, axis=0)
        return fit

    @cached_property
    def _listed(self) -> tuple[Ints, Floats]:
        """[part, way]: the case of each part; and the weight of each way."""
        places = np.indices([len(part.weight) for part in self._parts]).reshape(
            len(self._parts), -1
        )
        chosen = [part.take(rows) for part, rows in zip(self._parts, places, strict=True)]
        weight = np.prod([part.weight for part in chosen], axis=0) * self._fit(chosen)
        return places[:, weight > 0], weight[weight > 0]

    def every(self) -> Hidden:
        """There are none if no cards explain the play."""
        return self._dealt(*self._listed)

    def sample(self, count: int, random: np.random.Generator) -> Hidden:
        """So many, of equal weight; or none if no cards explain the play."""
        if self.size <= _MOST_LISTED:
            places, weight = self._listed
        else:
            draws = [evenly_drawn(part.weight, count * _SPARE, random) for part in self._parts]
            places = np.array([draws[0], *map(random.permutation, draws[1:])])
            weight = self._fit([p.take(rows) for p, rows in zip(self._parts, places, strict=True)])
        rows = evenly_drawn(weight, count, random) if weight.any() else np.zeros(0, np.intp)
        return self._dealt(places[:, rows], np.ones(len(rows)))

    def _dealt(self, places: Ints, weight: Floats) -> Hidden:
        at, count = self._at, len(weight)
        *theirs, cuts = (part.take(rows) for part, rows in zip(self._parts, places, strict=True))
        deals = self._public.take(np.full(count, self._public.size - 1))
        style = np.full(deals.hand.shape, SKILLED)
        deals.starter[:] = cuts.keep if self._counts_shows else self._starters(count)
        deals.show[at.seat] = cuts.points
        for seat, cases in zip(at.others, theirs, strict=True):
            deals.hand[seat], deals.show[seat] = cases.keep, self._show(cases, deals.starter)
            for card in at.play.laid_by(seat):
                deals.hand[seat] = without_rank(deals.hand[seat], card.rank - 1)
            style[seat] = cases.style
        return Hidden(deals, style, weight / weight.sum() if count else weight, places[-1])
