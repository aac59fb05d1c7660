"""The learnt player: what it makes of each toss and card, and how often it chooses each.

It has three networks. `tosses` gives the chance of winning with a keep, once the starter is cut.
`keeps` says how often each keep is chosen at a score. `cards` gives two things for a card: the
chance of winning, and its *gain*, which is how much the rest of the play adds to the chance that
the hands would have with no more pegging. Most of the luck of the hidden hands is in both terms of
that difference, and cancels. So in mid-game the gain is known more finely, while in the last holes
and near a certainty the chance is. Choices weigh both.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from cribopt._analysis.learnt.board import Board, level_board, shipped_board
from cribopt._analysis.learnt.features import (
    Sight,
    card_features,
    score_features,
    toss_features,
)
from cribopt._analysis.learnt.hands import Numbers
from cribopt._analysis.learnt.network import Layers, evaluate, logistic
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.replies import by_reply
from cribopt._rules.variant import Variant
from cribopt._tables import networks, store
from cribopt._tables.ranks import (
    COPIES,
    FULL_DECK,
    RANKS,
    Flags,
    Floats,
    Ints,
    Shorts,
    Singles,
    counts,
    ways,
)
from cribopt._tables.show import heels_of

TOSS_NET, CARD_NET, KEEP_NET = "tosses", "cards", "keeps"
# A choice that is this far behind the best, in winning chance, is made 1/e as often. That holds
# in an even game at the last holes, and the gap narrows with what is at stake.
TEMPERATURE = 0.008
# The error of a card's chance in an even game, over that of its gain in the last holes.
_CHANCE_ERROR = 0.7
# So many rows of features at a time stay in the processor's cache.
_BLOCK = 2048


def stake(needs: Shorts) -> Singles:
    """[deal]: roughly what a deal's pegging can swing. It is 1 in the last three holes."""
    swing: Singles = np.sqrt(np.float32(3) / np.maximum(needs.min(axis=0), 3), dtype=np.float32)
    return swing


class Choices(NamedTuple):
    """A row for each different rank that can be laid, in each of some deals."""

    deal: Ints
    rank: Ints
    starts: Ints  # [deal]: its first row
    after: Plays
    pegs_out: Flags
    chance: Singles
    gain: Singles
    # The card is worth `merit`, plus `of_show`[deal] times the chance with no more pegging.
    merit: Singles
    of_show: Singles
    mix: Singles  # How often the player chooses it.


@dataclass(frozen=True)
class LearntPlayer:
    variant: Variant
    networks: Mapping[str, Layers]
    board: Board
    temperature: float = TEMPERATURE

    def mix(self, values: Singles, chances: Singles, swing: Singles) -> Singles:
        """Weights for options that are `values` behind the best, given the chance of winning."""
        # It is 1 in an even game, and falls to a tenth at a certainty, where gaps are smaller too.
        doubt = 0.1 + 3.6 * chances * (1 - chances)
        weights: Singles = np.exp(np.maximum(values / (self.temperature * swing * doubt), -30))
        return weights

    def choices(self, plays: Plays) -> Choices:
        """The options of the seat to move, which must have a card to lay in every deal."""
        deal, rank = np.nonzero(plays.legal())
        starts = np.searchsorted(deal, np.arange(len(plays)))
        after = plays.take(deal)
        after.move(rank)
        seat, side = plays.turn.take(deal), plays.side_of(plays.turn)
        need = after.of(after.need, side.take(deal))
        scored = plays.of(plays.need, side).take(deal) - need
        gain, chance = np.empty((2, len(deal)), np.float32)
        for start in range(0, len(deal), _BLOCK):
            rows = slice(start, start + _BLOCK)
            part = Plays(self.variant, np.ascontiguousarray(after.cells[:, rows]))
            features, guess, replies = card_features(self.board, part, seat[rows], scored[rows])
            likely, gains, odds = by_reply(evaluate(self.networks[CARD_NET], features), replies)
            gain[rows] = (likely * gains).sum(axis=0)
            chance[rows] = (likely * logistic(odds + guess)).sum(axis=0)
        swing, pegs_out = stake(plays.need), need <= 0
        chance[pegs_out] = 1
        best = np.maximum.reduceat(chance, starts)
        # Each of the two estimates counts by the inverse square of its error.
        doubt = (_CHANCE_ERROR * 4 * best * (1 - best)) ** 2
        of_show = doubt / (doubt + swing**2)
        gain *= swing.take(deal)
        merit = chance + of_show.take(deal) * (gain - chance)
        behind = merit + pegs_out - np.maximum.reduceat(merit + pegs_out, starts).take(deal)
        mix = self.mix(behind, best.take(deal), swing.take(deal))
        mix /= np.add.reduceat(mix, starts).take(deal)
        return Choices(deal, rank, starts, after, pegs_out, chance, gain, merit, of_show, mix)

    def card_chances(self, plays: Plays) -> Floats:
        """[deal, rank]: how often the seat to move lays each."""
        choices, chances = self.choices(plays), np.zeros((len(plays), RANKS))
        chances[choices.deal, choices.rank] = choices.mix
        return chances

    def after_cut(self, keep: Numbers, sight: Sight) -> Singles:
        """[case]: the chance of winning with a keep and a starter. `sight` has the holes to go
        before his heels."""
        sight = with_heels(self.variant, sight)
        chances = np.empty(len(keep), np.float32)
        for start in range(0, len(keep), _BLOCK):
            rows = slice(start, start + _BLOCK)
            part = Sight(*[field[..., rows] for field in sight])  # type: ignore[arg-type]
            features, guess = toss_features(self.variant, self.board, keep[rows], part)
            chances[rows] = logistic(evaluate(self.networks[TOSS_NET], features)[:, 0] + guess)
        dealing = self.variant.sides[-1]
        is_mine = np.take(self.variant.sides, sight.seat) == dealing
        return np.where(sight.needs[dealing] <= 0, is_mine, chances)

    def keep_rates(self, seat: Numbers, needs: Shorts) -> Floats:
        """[case, is a flush, keep]: how often the seat keeps each, at a score before the deal."""
        outputs = evaluate(self.networks[KEEP_NET], score_features(self.variant, seat, needs))
        return keep_shares(self.variant, outputs)

    def keep_favour(self, seat: int, needs: Sequence[int]) -> Floats:
        """[is a flush, keep]: those rates at one score, for each set of cards with those ranks."""
        rates = self.keep_rates(np.array([seat]), np.array(needs, np.int16)[:, None])[0]
        favour: Floats = rates / _ways_to_hold(self.variant.kept).sum(axis=0)
        return favour


@store.cached
def shipped_player(variant: Variant) -> LearntPlayer:
    return LearntPlayer(variant, networks.layers(variant), shipped_board(variant))


@store.cached
def level_player(variant: Variant) -> LearntPlayer:
    """The same player for the level stretch alone, without waiting for the win table."""
    return LearntPlayer(variant, networks.layers(variant), level_board(variant))


def with_heels(variant: Variant, sight: Sight) -> Sight:
    needs = sight.needs.copy()
    needs[variant.sides[-1]] -= heels_of(variant, sight.starter)
    return sight._replace(needs=needs)


@cache
def _ways_to_hold(kept: int) -> Floats:
    """[is a flush, keep]."""
    flushes = COPIES * (counts(kept).max(axis=1) == 1)
    return np.array([ways(kept, FULL_DECK[:, None])[:, 0] - flushes, flushes])


def keep_shares(variant: Variant, outputs: Singles) -> Floats:
    """The outputs of `keeps` say how much each keep is favoured, and the last a flush."""
    favour = np.exp(outputs[:, :-1] - outputs[:, :-1].max(axis=1, keepdims=True))
    shares: Floats = favour[:, None] * _ways_to_hold(variant.kept)
    shares[:, 1] *= np.exp(outputs[:, -1:])
    shares /= shares.sum(axis=(1, 2), keepdims=True)
    return shares
