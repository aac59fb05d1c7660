"""The networks: a policy and a value for a card and for a toss, and a prior over keeps.

A policy says how often a strong player makes each choice, and is small, since play-outs ask it
often. A value says what each choice is worth against that policy, in points at that score.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from cribopt._engine import arrays
from cribopt._engine.arrays import Array, library_of, logistic, pick, softmax
from cribopt._engine.board import Board
from cribopt._engine.deal import Deals, points_for, side_of
from cribopt._engine.features import (
    CardFeatures,
    TossFeatures,
    card_features,
    cut_features,
    score_features,
    toss_features,
)
from cribopt._engine.first_guess import STARTERS, FirstGuess, Splits, Usual, chance_of
from cribopt._engine.hands import NONE
from cribopt._rules.variant import Variant
from cribopt._tables import networks, store, wins
from cribopt._tables.ranks import COPIES, FULL_DECK, MOST_KEPT, RANKS, counts, kinds, ways

CARD_POLICY, CARD_VALUE, TOSS_POLICY, TOSS_VALUE, KEEPS = NAMES = (
    *("card_policy", "card_value", "toss_policy", "toss_value", "keeps"),
)
# One network's layers by name. Each is [input, output], with its bias as the last row.
Layers = Mapping[str, Array]
# A policy's logits are its outputs times this, so that it can be nearly pure with modest weights.
_SHARPNESS = 4
NEVER = -1e4  # The logit of a choice that is not made.
# A chance is taken to be at least this uncertain, when points are turned into log-odds.
_LEAST_VARIANCE = 0.02


def _through(layer: Array, signal: Array) -> Array:
    product = arrays.affine(signal.reshape(-1, signal.shape[-1]), layer)
    return product.reshape(*signal.shape[:-1], -1)


def _trunk(layers: Layers, signal: Array) -> Array:
    xp = library_of(signal)
    signal = xp.maximum(_through(layers["input"], signal), 0)
    for name in sorted(name for name in layers if name.startswith("hidden")):
        signal = signal + xp.maximum(_through(layers[name], signal), 0)
    return signal


def card_outputs(layers: Layers, seen: CardFeatures) -> tuple[Array, Array]:
    """An output for each [deal, place]; and the chance of each [deal, reply], by which the kinds of
    reply to a card are added up. That of a rank is the chance that the next seat holds one."""
    xp, hidden = library_of(seen.rank), _trunk(layers, seen.position)
    outputs = _through(layers["output"], hidden)
    by_rank, odds, gate = (
        outputs[:, :RANKS],
        outputs[:, RANKS : 2 * RANKS + 1],
        outputs[:, 2 * RANKS + 1 :],
    )
    odds = xp.exp(xp.minimum(odds - 2, 10)) * seen.copies
    holds = odds / (1 + odds)
    replies = ((holds[:, None] * seen.fits)[:, :, None] @ seen.reply)[:, :, 0]
    card = _through(layers["card"], xp.concatenate([seen.card, replies], axis=2))
    card = xp.maximum(card + _through(layers["context"], hidden)[:, None], 0)
    card = xp.concatenate([xp.maximum(_through(layers["card_hidden"], card), 0), replies], axis=2)
    own = xp.take_along_axis(by_rank, xp.minimum(seen.rank, RANKS - 1), axis=1)
    return own + (card * gate[:, None]).sum(axis=2), holds


def sensible(variant: Variant, deals: Deals, rank: Array) -> Array:
    """[deal, place]: which of the `options` a policy may lay. A card that goes out is always."""
    need = pick(deals.need, side_of(variant, deals.turn))
    goes_out = points_for(deals.pile[:, None], deals.count[:, None], rank) >= need[:, None]
    return (rank != NONE) & (goes_out | ~goes_out.any(axis=1, keepdims=True))


def card_logits(layers: Layers, seen: CardFeatures, allowed: Array) -> tuple[Array, Array]:
    outputs, holds = card_outputs(layers, seen)
    return library_of(outputs).where(allowed, _SHARPNESS * outputs, NEVER), holds


def toss_logits(layers: Layers, seen: TossFeatures) -> Array:
    outputs = _through(layers["output"], _trunk(layers, seen.split))
    # The second output says how far to trust the first guess.
    trust = 4 * logistic(outputs[..., 1].mean(axis=-1, keepdims=True))
    return _SHARPNESS * (outputs[..., 0] + trust * seen.guess)


def toss_chances(layers: Layers, split: Array, cut: Array, odds: Array, scale: Array) -> Array:
    """[..., starter]: the chance of winning, from the features of a `split`[..., feature] and of
    each `cut`[..., starter, feature]. `scale` turns points into the log-odds of the first guess."""
    outputs = _through(layers["output"], _trunk(layers, split))
    return chance_of(odds + scale * (cut * outputs[..., None, :]).sum(axis=-1))


@cache
def ways_to_keep(kept: int) -> Array:
    """[is a flush, keep]: how many sets of cards make each."""
    flushes = COPIES * (counts(kept).max(axis=1) == 1)
    return np.array([ways(kept, FULL_DECK[:, None])[:, 0] - flushes, flushes], np.float32)


def keep_chances(layers: Layers, variant: Variant, seat: Array, need: Array) -> Array:
    """[case, is a flush, keep]: how often a seat keeps each, from a score before the deal."""
    xp, hidden = library_of(need), _trunk(layers, score_features(variant, seat, need))
    outputs = _through(layers["output"], hidden)
    plain = outputs[:, :-1]
    logits = xp.stack([plain, plain + outputs[:, -1:] + layers["flush"][0]], axis=1)
    logits = logits + np.log(ways_to_keep(variant.kept) + 1e-30)
    return softmax(logits.reshape(len(seat), -1)).reshape(-1, 2, kinds(variant.kept))


@dataclass(frozen=True, eq=False)
class Networks:
    """One table's networks, with all that their features rest on."""

    variant: Variant
    layers: Mapping[str, Layers]
    board: Board
    usual: Usual
    _guesses: dict[tuple[int, str, bool], FirstGuess] = field(default_factory=dict)

    def first_guess(self, seat: int, opponent: str = "skilled", pegging: bool = True) -> FirstGuess:
        key = seat, opponent, pegging
        return self._guesses.setdefault(key, FirstGuess(self.variant, self.usual, *key))

    def card_features(self, deals: Deals, places: int = MOST_KEPT) -> CardFeatures:
        return card_features(self.variant, self.board, self.usual, deals, places)

    def card_policy(self, deals: Deals, places: int = MOST_KEPT) -> Array:
        """[deal, place]: how often the seat to move lays each of its `options`. It is quicker with
        only as many `places` as that seat holds cards."""
        seen = self.card_features(deals, places)
        allowed = sensible(self.variant, deals, seen.rank)
        return softmax(card_logits(self.layers[CARD_POLICY], seen, allowed)[0])

    def card_values(self, deals: Deals) -> Array:
        """[deal, place]: what each of the `options` is worth beside the others."""
        seen = self.card_features(deals)
        values = card_outputs(self.layers[CARD_VALUE], seen)[0]
        return library_of(values).where(sensible(self.variant, deals, seen.rank), values, NEVER)

    def point_worth(self, seat: int, need: Array) -> Array:
        """For `need`[side]."""
        return self.board.point_worth(need[:, None])[self.variant.sides[seat], 0]

    def odds_scale(self, seat: int, need: Array) -> Array:
        """The log-odds that a point is worth, at `need`[side]."""
        chance = self.board.before_deal(need[:, None])[self.variant.sides[seat], 0]
        return self.point_worth(seat, need) / (chance * (1 - chance) + _LEAST_VARIANCE)

    def toss_features(self, seat: int, need: Array, splits: Splits) -> TossFeatures:
        return toss_features(self.variant, seat, need, self.point_worth(seat, need), splits)

    def toss_policy(self, seat: int, need: Array, hands: Array) -> Array:
        """[hand, split]: how often the seat makes each, at one score."""
        seen = self.toss_features(
            seat, need, self.first_guess(seat).splits(self.board, need, hands)
        )
        return softmax(toss_logits(self.layers[TOSS_POLICY], seen))

    def toss_values(self, seat: int, need: Array, splits: Splits, seen: TossFeatures) -> Array:
        """[hand, split, starter]: the chance of winning."""
        xp, mine = library_of(need), need[self.variant.sides[seat]]
        cut = cut_features(mine, xp.asarray(STARTERS), splits.show, splits.odds, splits.crib)
        scale = self.odds_scale(seat, need)
        return toss_chances(self.layers[TOSS_VALUE], seen.split, cut, splits.odds, scale)


@store.cached
def shipped(variant: Variant) -> Networks:
    groups = networks.groups(variant)
    usual = Usual(
        **{name: each.astype(np.float64) for name, each in groups.pop(networks.USUAL).items()}
    )
    return Networks(variant, groups, Board(wins.by_side(variant)), usual)
