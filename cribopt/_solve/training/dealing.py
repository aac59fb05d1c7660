"""The scores and cards of a batch of self-play, and what each seat makes of its hand.

A first guess at a toss costs more than a play-out. So a pack is dealt into eight hands, each is
looked at once from every seat, and they then meet in several deals with different starters.
"""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from cribopt._engine.arrays import Array, pick
from cribopt._engine.board import FOR_POINTS
from cribopt._engine.deal import Deals, after_tosses
from cribopt._engine.features import TossFeatures
from cribopt._engine.first_guess import Splits
from cribopt._engine.networks import TOSS_POLICY, Networks, toss_logits
from cribopt._rules.cards import DECK
from cribopt._rules.variant import Variant
from cribopt._tables import store
from cribopt._tables.ranks import Ints
from cribopt._tables.wins import LONGEST

HANDS_A_PACK = 8
# The shares of deals for points, in the last holes, and in the last deal or two, by whether the
# table is solved. If it is, the solution teaches the cards far from the finish.
_SHARES = {False: (0.15, 0.3, 0.27), True: (0.04, 0.62, 0.25)}


class Batch(NamedTuple):
    """Deals share scores, since the first guess at a toss is worked out for each score."""

    scores: int
    packs: int  # At each score.
    meetings: int  # The deals in which a seat holds each hand.
    for_points: bool = False  # Whether every deal is, as it must be until there is a win table.

    @property
    def deals(self) -> int:
        return self.scores * self.packs * HANDS_A_PACK * self.meetings


class Tosses(NamedTuple):
    """One seat's view of the hands. The first axis of every field runs over scores."""

    splits: Splits
    seen: TossFeatures
    logits: Array  # [score, hand, split]: the toss policy's


class Dealt(NamedTuple):
    need: Array  # [side, score]
    hands: Array  # [score, hand, card]
    held: Ints  # [seat, deal at a score]: which of those
    rest: Array  # [score, deal, card]: any that go from the pack to the crib, and then the starter
    tosses: list[Tosses]

    def by_deal(self, by_hand: Array) -> Array:
        """[seat, deal], from [seat, score, hand]."""
        return jnp.take_along_axis(by_hand, self.held[:, None], axis=2).reshape(len(by_hand), -1)

    def begun(self, variant: Variant, split: Array) -> Deals:
        """Every deal at its lead, after each `split`[seat, score, hand]."""
        hands = self.hands[:, self.held].swapaxes(0, 1).reshape(len(split), -1, variant.dealt)
        rest, need = self.rest.reshape(hands.shape[1], -1), self.need.repeat(len(self.held.T), 1)
        return after_tosses(variant, hands, self.by_deal(split), rest, need)


def some_scores(variant: Variant, key: Array, count: int) -> Array:
    """[side, score]: holes to go. Close finishes come most, since there the play changes from hole
    to hole. The stretches are longer at a table where a side scores more in a deal."""
    kind, late, near, gap, far = jax.random.split(key, 5)
    shape = variant.side_count, count
    pace = variant.kept**2 / 16 * (1.5 if variant.has_partners else 1)
    gaps = pace * jax.random.normal(gap, shape)
    stretches = (
        jnp.full(shape, FOR_POINTS),
        1 + 16 * pace * jax.random.uniform(late, shape) ** 1.5,
        pace * (4 + 34 * jax.random.uniform(near, (count,))) + 9 * gaps,
        25 * pace + (variant.target - 20 * pace) * jax.random.uniform(far, (count,)) + 13 * gaps,
    )
    # Evenly spaced, so that every batch has each stretch in its share.
    edges = np.cumsum(_SHARES[store.is_solved(variant)])
    which = jnp.searchsorted(edges, (np.arange(count) + jax.random.uniform(kind)) / count)
    need = (jnp.abs(pick(stretches, which) - 1) + 1).astype(jnp.int32)
    return jnp.where(which == 0, FOR_POINTS, jnp.minimum(need, LONGEST))


def _tosses(networks: Networks, seat: int, need: Array, hands: Array) -> Tosses:
    with jax.default_matmul_precision("highest"):  # A GPU's usual rounding would swamp the slopes.
        splits = networks.first_guess(seat).splits(networks.board, need, hands)
    seen = networks.toss_features(seat, need, splits)
    return Tosses(splits, seen, toss_logits(networks.layers[TOSS_POLICY], seen))


def deal(networks: Networks, key: Array, batch: Batch) -> Dealt:
    variant, (for_scores, for_cards) = networks.variant, jax.random.split(key)
    need = jnp.where(batch.for_points, FOR_POINTS, some_scores(variant, for_scores, batch.scores))
    cards = jax.random.uniform(for_cards, (batch.scores, batch.packs, len(DECK))).argsort(axis=-1)
    hands, spare = jnp.split(cards, [HANDS_A_PACK * variant.dealt], axis=-1)
    hands = hands.reshape(batch.scores, -1, variant.dealt)

    # The seats take hands that lie a step apart round a ring. No step may give two seats the same.
    seats = np.arange(variant.players)[:, None]
    steps = np.flatnonzero((seats[1:] * np.arange(HANDS_A_PACK) % HANDS_A_PACK).all(axis=0))
    pack, hand, meeting = np.indices((batch.packs, HANDS_A_PACK, batch.meetings)).reshape(3, -1)
    held = pack * HANDS_A_PACK + (hand + seats * steps[meeting % len(steps)]) % HANDS_A_PACK
    place = meeting[:, None] + np.arange(variant.from_pack + 1)
    tosses = [
        jax.vmap(lambda *each, seat=seat: _tosses(networks, seat, *each))(need.T, hands)
        for seat in range(variant.players)
    ]
    return Dealt(need, hands, held, spare[:, pack[:, None], place % spare.shape[-1]], tosses)
