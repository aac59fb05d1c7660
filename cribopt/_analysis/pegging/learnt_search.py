"""A turn against the learnt player, who heeds the score. It needs numpy alone."""

from functools import cached_property

import numpy as np

from cribopt._analysis.learnt.player import Choices, shipped_player
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.rollout import LUCKS, drawn_columns, evenly_drawn
from cribopt._analysis.learnt.search import Guesses, explain, search
from cribopt._analysis.pegging.opposition import SURPRISE
from cribopt._analysis.pegging.shows import suit_fit
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.winning.races import Race
from cribopt._rules.show import heels
from cribopt._rules.variant import Variant
from cribopt._tables import show
from cribopt._tables.opponents import at_random
from cribopt._tables.ranks import FIRST_ROW, RANKS, Floats, Ints, Singles, row_of_cards, tally

# With more keeps and starters than this to consider, the network's opinion stands alone. A search
# of so many is slow, and leans on the model's quirks.
_MOST_KEEPS = 200
# About so many guesses are then drawn, to weigh what the opponent holds.
_DRAWN = 600
# Sums of chances come this near to a certainty.
_SURE = 1e-6
_SEED = 0


def learnt_keeps(variant: Variant, seat: int, needs: tuple[int, ...], left: Floats) -> Floats:
    """[is a flush, the seat's keep, starter rank] of one who tossed to the score. `needs` goes by
    side, and `left`[rank] is the cards that I have not seen."""
    favour = shipped_player(variant).keep_favour(seat, needs)
    chances: Floats = favour[:, :, None] * at_random(variant).keep_chances(left)
    # What they favour says next to nothing of the starter, so each keeps its plain chance.
    chances *= left / left.sum() / np.maximum(chances.sum(axis=(0, 1)), 1e-300)
    return chances


def opinions(plays: Plays, weight: Floats, case: Ints) -> Floats:
    """[case, rank]: the network's chance for each card, averaged over the plays of a case."""
    choices = shipped_player(plays.variant).choices(plays)
    # A card's merit gives only its difference from the others, so their chances set the level.
    level = np.add.reduceat(choices.mix * (choices.chance - choices.merit), choices.starts)
    chances = np.where(choices.pegs_out, 1, (choices.merit + level[choices.deal]).clip(0, 1))
    return by_case(choices, chances, weight, case)


def by_case(choices: Choices, values: Singles, weight: Floats, case: Ints) -> Floats:
    """[case, rank]: the mean of a value of each choice, over the plays of a case."""
    shares = (weight / np.bincount(case, weight)[case])[choices.deal]
    cells = case[choices.deal] * RANKS + choices.rank
    return tally(cells, shares * values, (case.max() + 1) * RANKS).reshape(-1, RANKS)


def _thinned(weights: Floats) -> Floats:
    """[nobs, is a flush, keep, root], with each keep's whole weight on a few of its cases."""
    by_keep = np.moveaxis(weights, 2, 0)
    totals = by_keep.reshape(len(by_keep), -1).cumsum(axis=1)
    keeps = np.flatnonzero(totals[:, -1])
    draws = _DRAWN // max(len(keeps), 1) + 1
    steps = (np.arange(draws) + np.random.default_rng(_SEED).random((len(keeps), 1))) / draws
    cases = (totals[keeps, None] < (steps * totals[keeps, -1:])[:, :, None]).sum(axis=2)
    cells = keeps[:, None] * totals.shape[1] + cases
    thinned = tally(cells, totals[keeps, -1].repeat(draws) / draws, totals.size)
    return np.moveaxis(thinned.reshape(by_keep.shape), 0, 2)


class LearntSearch:
    """For one race. Each starter, and each show that my hand may have with it, is a *root*."""

    def __init__(self, situation: Situation, race: Race) -> None:
        self._at = at = situation
        self._player = shipped_player(at.variant)
        self._needs = np.add(race.by_side(at.seat), at.play.totals)  # At the lead.
        self._lane, self._show = np.nonzero(at.my_show * at.left[at.starters, None])
        self._is_wide = np.count_nonzero(at.fit) * len(at.starters) > _MOST_KEEPS

    @cached_property
    def _keeps(self) -> Floats:
        """[is a flush, their keep, lane], before their play is weighed."""
        at, (pone, dealer) = self._at, self._needs.tolist()
        needs = (pone, dealer + heels(at.starter, at.variant))
        keeps = learnt_keeps(at.variant, 1 - at.seat, needs, at.left)
        suits = suit_fit(at.variant.kept, at.their_cards)
        fitting: Floats = keeps[:, :, at.starters] * at.fit[:, None] * suits[:, None, None]
        return fitting

    def _at_the_lead(self, root: Ints, keep: Ints, bonus: Ints | int) -> Plays:
        at, plays = self._at, Plays.start(self._at.variant, len(root))
        me, starter = at.seat, at.starters[self._lane[root]]
        plays.hand[me], plays.toss[me] = row_of_cards(at.keep), row_of_cards(at.toss)
        plays.show[me] = self._show[root]
        plays.hand[1 - me] = FIRST_ROW[at.variant.kept] + keep
        plays.show[1 - me] = show.points(at.variant.kept)[keep, starter] + bonus
        plays.starter[:], plays.need[:] = starter, self._needs[:, None]
        return plays

    @cached_property
    def _guesses(self) -> tuple[Guesses, Ints]:
        """Those that explain the play so far, and the keep of each."""
        at = self._at
        nobs = at.their_show.nobs_chances(at.starters)
        # [nobs, is a flush, their keep, root]
        weights = (np.array([1 - nobs, nobs])[:, None] * self._keeps)[..., self._lane]
        weights *= at.my_show[self._lane, self._show]
        if self._is_wide:
            weights = _thinned(weights)
        has_nobs, is_flush, keep, root = cases = np.nonzero(weights)
        plays = self._at_the_lead(root, keep, has_nobs + at.variant.kept * is_flush)
        plays, rows, fit = explain(self._player, plays, at.seat, at.moves.tolist(), SURPRISE)
        # With few guesses at each root, a choice made root by root would all but see their cards.
        nodes = root[rows] * (not self._is_wide)
        return Guesses(plays, weights[cases][rows] * fit, nodes), keep[rows]

    @property
    def belief(self) -> Floats:
        """[their keep]: the chance of it, and of all that I have seen of them."""
        if not self._at.their_cards:
            belief: Floats = self._keeps.sum(axis=(0, 2))
            return belief
        guesses, keep = self._guesses
        return tally(keep, guesses.weight, len(self._at.fit))

    def sample(self, count: int) -> Plays:
        """The play as it stands, with so many sets of hidden cards, drawn by their belief."""
        guesses, random = self._guesses[0], np.random.default_rng(_SEED)
        plays = guesses.plays.take(evenly_drawn(guesses.weight, count))
        plays.crib[:] = drawn_columns(self._at.cribs_with(plays.starter), random.random(count))
        plays.luck[:] = random.integers(LUCKS, size=count)
        return plays

    @cached_property
    def chances(self) -> Floats:
        """[legal card]: my chance of winning the race."""
        at = self._at
        # The network cannot be told of known cards, and adds nothing once they have no choice left.
        if at.they_hold or at.play.left[1 - at.seat] < 2:
            by_rank = self._searched()
        elif self._is_wide:
            by_rank = self._opinions()
        else:
            searched = self._searched()
            is_sure = np.abs(searched - 0.5) > 0.5 - _SURE
            by_rank = np.where(is_sure, searched, (searched + self._opinions()) / 2)
        return by_rank[[card.rank - 1 for card in at.legal]]

    def _opinions(self) -> Floats:
        at, roots = self._at, np.arange(len(self._lane))
        # The network reads only what I can see, so any keep that fits will do for theirs.
        plays = self._at_the_lead(roots, np.full(len(roots), at.fit.argmax()), 0)
        for move in at.moves:
            plays.move(np.full(len(roots), move))
        weight = self._keeps.sum(axis=(0, 1))[self._lane] * at.my_show[self._lane, self._show]
        by_rank: Floats = opinions(plays, weight, np.zeros_like(roots))[0]
        return by_rank

    def _searched(self) -> Floats:
        guesses, _ = self._guesses
        values = search(self._player, guesses, self._at.seat, self._after_show)
        by_rank: Floats = values.sum(axis=0)[:RANKS] / guesses.weight.sum()
        return by_rank

    def _after_show(self, plays: Plays) -> Floats:
        """My chance at the end of each play, over every crib."""
        at = self._at
        # Most endings are alike in all that the show depends on.
        key = np.zeros(len(plays), np.int64)
        for field in (*plays.need.clip(0), *plays.show, plays.starter):
            key = key * 256 + field
        _, first, alike = np.unique(key, return_index=True, return_inverse=True)
        cribs = at.cribs_with(plays.starter[first])
        ending, crib = np.nonzero(cribs)
        shown = plays.take(first[ending])
        shown.crib[:] = crib
        chances = self._player.board.after_show(shown)[at.seat] * cribs[ending, crib]
        return tally(ending, chances, len(first))[alike]
