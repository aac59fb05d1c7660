"""What the other seats of a larger table may hold, given their cards and gos so far.

Each seat's keeps are weighed alone, by how often it keeps them and would have played them so. Whole
deals are then drawn from those, and thinned by how well their cards fit into one pack.
"""

from functools import cached_property

import numpy as np

from cribopt._analysis.learnt import ordinary
from cribopt._analysis.learnt.player import LearntPlayer
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.rollout import LUCKS, Style, drawn_columns, evenly_drawn
from cribopt._analysis.pegging.opposition import RANDOM, SURPRISE, TIPS
from cribopt._analysis.pegging.shows import suit_fit
from cribopt._analysis.pegging.situation import Situation
from cribopt._rules.show import heels
from cribopt._tables import show, wins
from cribopt._tables.ranks import (
    COPIES,
    FIRST_ROW,
    GO,
    MOST_KEPT,
    RANKS,
    Floats,
    Ints,
    left_after,
    row_of_cards,
    ways,
)

_ORDINARY: dict[int, Style] = {TIPS: ordinary.by_the_tips, RANDOM: ordinary.at_random}
# So many deals are drawn for each that is kept.
_SPARE = 4
# [copies left, copies drawn]: the ways to draw them in order.
_DRAWS = np.cumprod(np.arange(COPIES + 1.0)[:, None] - np.arange(-1, 3 * MOST_KEPT + 1), axis=1)
_DRAWS = (_DRAWS / _DRAWS[:, :1]).clip(0)


class HiddenHands:
    """`needs` is each side's holes to go now, from the side that leads."""

    def __init__(self, at: Situation, player: LearntPlayer, needs: tuple[int, ...]) -> None:
        self._at, self._player = at, player
        self._at_the_lead = np.add(needs, at.play.side_totals)
        self.others = [seat for seat in range(at.variant.players) if seat != at.seat]
        # `None` stands for the learnt player.
        self.style = _ORDINARY.get(at.opponent.styles[0])
        laid = [played.card for played in at.play.plays if played.seat != at.seat]
        self._unseen = left_after([*at.keep, *at.toss, *laid, *filter(None, [at.starter])])
        self._cut = np.ones(1) if at.starter else self._unseen

    def _kept(self, seat: int) -> Floats:
        """[is a flush, keep]: its chances before the seat's play is weighed, but for its cards."""
        at, variant, laid = self._at, self._at.variant, self._at.play.laid_by(seat)
        left = self._unseen + COPIES - left_after(laid)
        if self.style:
            rate = wins.flush_rate(variant)
            kept = np.outer([1 - rate, rate], at.opponent.keeps(variant, seat, left).sum((0, 2)))
        else:
            needs = self._at_the_lead.tolist()
            needs[-1] += heels(at.starter, variant)
            kept = self._player.keep_favour(seat, needs) * ways(variant.kept, left[:, None]).T
        suits = suit_fit(variant.kept, laid)
        fitting: Floats = kept * suits[:, None] * (at.unlaid_by(seat).min(axis=1) >= 0)
        return fitting

    @cached_property
    def keeps(self) -> Floats:
        """[other seat, is a flush, keep]: each one's chances, which need not add to 1."""
        at, kept = self._at, np.array([self._kept(seat) for seat in self.others])
        if not kept.any(axis=(1, 2)).all():
            return kept * 0
        moved = [any(move.seat == seat for move in at.play.history) for seat in self.others]
        other, keep = np.nonzero(kept.sum(axis=1) * np.array(moved)[:, None])
        # A row follows one seat's keep, and any keeps that fit will do for the rest.
        hands = kept.sum(axis=1).argmax(axis=1)[:, None].repeat(len(keep), axis=1)
        hands[other, np.arange(len(keep))] = keep
        lanes = np.random.default_rng(0).permutation(evenly_drawn(self._cut, len(keep)))
        plays, seats = self._dealt(hands, lanes), np.take(self.others, other)
        fit = np.ones(len(keep))
        for move in at.moves.tolist() if len(keep) else ():
            if len(rows := np.flatnonzero((seats == plays.turn) & (fit > 0))):
                fit[rows] *= self._likelihood(plays.take(rows), move)
            plays.move(np.full(len(plays), move))
        kept[other, :, keep] *= fit[:, None]
        return kept

    def _likelihood(self, plays: Plays, move: int) -> Floats:
        options = plays.legal().sum(axis=1)
        if move == GO:
            return np.where(options, 0.0, 1.0)
        chances = np.ones(len(plays))
        if len(rows := np.flatnonzero(options > 1)):
            style = self.style or self._player.card_chances
            chances[rows] = np.maximum(style(plays.take(rows))[:, move], SURPRISE)
        return chances

    def _dealt(self, keeps: Ints, lanes: Ints) -> Plays:
        """Deals at the lead, from `keeps`[other seat, deal]. The shows are of ranks alone."""
        at, kept = self._at, self._at.variant.kept
        plays, starter = Plays.start(at.variant, len(lanes)), at.starters[lanes]
        plays.hand[at.seat], plays.toss[at.seat] = row_of_cards(at.keep), row_of_cards(at.toss)
        plays.hand[self.others] = FIRST_ROW[kept] + keeps
        plays.show[self.others] = show.points(kept)[keeps, starter]
        plays.starter[:], plays.need[:] = starter, self._at_the_lead[:, None]
        return plays

    def _played(self, plays: Plays) -> Plays:
        for move in self._at.moves.tolist():
            plays.move(np.full(len(plays), move))
        return plays

    def in_sight(self) -> tuple[Plays, Floats]:
        """The play as it stands, for each starter and show that I may have, and the chance of each.
        The hidden cards are any that fit, so these are only for a network, which reads none."""
        at = self._at
        lanes, shows = np.nonzero(weights := at.my_show * self._cut[:, None])
        fitting = [at.unlaid_by(seat).min(axis=1).argmax() for seat in self.others]
        plays = self._dealt(np.array(fitting)[:, None].repeat(len(lanes), axis=1), lanes)
        plays.show[at.seat] = shows
        return self._played(plays), weights[lanes, shows]

    def _fitting_together(self, count: int, random: np.random.Generator) -> tuple[Ints, Ints]:
        """[other seat, deal] places in a seat's `keeps`, and the lanes. Empty if none can be."""
        at, draws = self._at, count * _SPARE
        if not self.keeps.any(axis=(1, 2)).all():
            return np.zeros((len(self.others), 0), np.intp), np.zeros(0, np.intp)
        *drawn, lanes = (
            random.permutation(evenly_drawn(each, draws))
            for each in (*self.keeps.reshape(len(self.others), -1), self._cut)
        )
        parts = [
            at.unlaid_by(seat).astype(np.intp).take(places, axis=0, mode="wrap")
            for seat, places in zip(self.others, drawn, strict=True)
        ]
        parts += [] if at.starter else [np.eye(RANKS, dtype=np.intp)[lanes]]
        unseen = self._unseen.astype(np.intp)
        fit, *alone = (_DRAWS[unseen, each].prod(axis=1) for each in (sum(parts), *parts))
        fit /= np.prod(alone, axis=0)
        rows = evenly_drawn(fit, count * bool(fit.any()))
        return np.array(drawn)[:, rows], lanes[rows]

    def sample(self, count: int, random: np.random.Generator) -> Plays:
        """The play as it stands, with so many sets of hidden hands, and no cribs. There are none if
        no cards explain it."""
        at = self._at
        places, lanes = self._fitting_together(count, random)
        is_flush, keeps = np.divmod(places, self.keeps.shape[2])
        plays, count = self._dealt(keeps, lanes), len(lanes)
        for seat, flush, keep in zip(self.others, is_flush, keeps, strict=True):
            nobs = at.show_of(at.play.laid_by(seat)).nobs_chances(at.starters)[keep, lanes]
            plays.show[seat] += at.variant.kept * flush + (random.random(count) < nobs)
        plays.show[at.seat] = drawn_columns(at.my_show[lanes], random.random(count))
        plays.luck[:] = random.integers(LUCKS, size=count)
        return self._played(plays)
