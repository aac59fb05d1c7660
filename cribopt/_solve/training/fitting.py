"""The networks' shapes, their losses, and one step of descent.

A value learns what came of each choice. A policy moves a share of the way to the best reply, so
that unlike a softmax of values it can hold a mixture. That is fictitious play for a toss, and
mirror descent for a card.
"""

from collections.abc import Mapping
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from cribopt._engine.arrays import Array, softmax
from cribopt._engine.board import FOR_POINTS
from cribopt._engine.deal import after_tosses
from cribopt._engine.features import cut_features, score_features
from cribopt._engine.first_guess import STARTERS
from cribopt._engine.hands import NONE
from cribopt._engine.networks import (
    CARD_POLICY,
    CARD_VALUE,
    KEEPS,
    NEVER,
    TOSS_POLICY,
    TOSS_VALUE,
    Layers,
    Networks,
    card_logits,
    card_outputs,
    keep_chances,
    toss_chances,
    toss_logits,
)
from cribopt._rules.variant import Variant
from cribopt._solve.training.card_examples import CardExamples
from cribopt._solve.training.toss_examples import TossExamples
from cribopt._tables.ranks import RANKS, kinds

Weights = Mapping[str, Layers]

# Each network's width and number of hidden layers; and for a card, the width of its own layers.
_SHAPES = {
    CARD_POLICY: (128, 2, 32),
    CARD_VALUE: (224, 3, 64),
    TOSS_POLICY: (96, 1, 0),
    TOSS_VALUE: (224, 3, 0),
    KEEPS: (64, 2, 0),
}
# A best reply still makes a choice that is so many points behind 1/e as often.
_TEMPERATURE = 0.03
# A card's temperature rises to this as the leader's need falls between these. In the last holes a
# pure policy gives its hand away.
_LATE_TEMPERATURE, _LATE_NEEDS = 0.11, np.array([8, 30])
# The card policy takes this share of a value from the play-outs, which have luck but no bias.
_PLAYED_SHARE = 0.5
# A toss turns on the gap between two chances, which has far less luck than their level, but for
# the last holes. These are the weights of the level, at the ends of _LATE_NEEDS.
_LEVEL_WEIGHTS = np.array([0.7, 0.15])
# A card that the policy never lays has this weight in the value's loss, and its favourite 1 more.
_ANY_CARD = 0.25
# The weight of guessing the next seat's cards, for the value and for the smaller policy.
_HOLDS_WEIGHTS = np.array([[0.1], [0.015]])
# The weights of the solution's labels in a card's three losses. Self-play's luck would drown them.
_SOLVED_WEIGHTS = np.array([15, 1, 2])
# A label without luck is fitted by its square up to about this miss, and by its size beyond. A
# choice loses in proportion to the miss, and a few large ones would otherwise take over.
_SMALL_MISS = 0.2
_WEIGHT_DECAY = 0.02


def fresh_weights(networks: Networks, random: np.random.Generator) -> Weights:
    """Layers that fit a table's features. Their outputs start at nothing."""
    variant, keeps = networks.variant, kinds(networks.variant.kept)
    need, pack = np.full((variant.side_count, 1), FOR_POINTS), np.arange(variant.pack_size)
    hands = pack[: variant.players * variant.dealt].reshape(variant.players, 1, -1)
    deals = after_tosses(variant, hands, hands[..., 0] * 0, pack[None, hands.size :], need)
    card, score = networks.card_features(deals), score_features(variant, deals.turn, need)
    splits = networks.first_guess(0).splits(networks.board, need[:, 0], hands[0])
    split = networks.toss_features(0, need[:, 0], splits).split
    cut = cut_features(need[0], STARTERS, splits.show, splits.odds, splits.crib)
    kinds_of_reply = card.reply.shape[-1]

    def layer(inputs: int, outputs: int, size: float = 1) -> Array:
        weights = size * random.normal(size=(inputs, outputs)) / np.sqrt(inputs)
        return np.concatenate([weights, np.zeros((1, outputs))], dtype=np.float32)

    weights = {}
    for name, (width, depth, own) in _SHAPES.items():
        inputs, outputs = {
            TOSS_POLICY: (split.shape[-1], 2),
            TOSS_VALUE: (split.shape[-1], cut.shape[-1]),
            KEEPS: (score.shape[-1], keeps + 1),
        }.get(name, (card.position.shape[-1], 2 * RANKS + 1 + own + kinds_of_reply))
        layers = {"input": layer(inputs, width), "output": layer(width, outputs, 0)}
        layers |= {f"hidden_{at}": layer(width, width) for at in range(depth)}
        if own:
            layers["card"] = layer(card.card.shape[-1] + kinds_of_reply, own)
            layers |= {"context": layer(width, own), "card_hidden": layer(own, own)}
        weights[name] = layers
    weights[KEEPS]["flush"] = layer(0, keeps)
    return weights


def _divergence(aim: Array, logits: Array) -> Array:
    return (aim * (jnp.log(aim + 1e-9) - jax.nn.log_softmax(logits))).sum(axis=-1)


def _mirror_loss(cards: CardExamples, value: Array, logits: Array, stride: Array) -> Array:
    """[case]. The divergence is taken from the policy's side, so that a card counts for what it
    loses, and the small network spends nothing on level ones."""
    value = jax.lax.stop_gradient(value)
    value += _PLAYED_SHARE * cards.weight[:, None] * (cards.value - value)
    temperature = jnp.interp(
        cards.least_need, _LATE_NEEDS, np.array([_LATE_TEMPERATURE, _TEMPERATURE])
    )
    aim = (1 - stride) * jnp.log(cards.policy + 1e-12) + stride * value / temperature[:, None]
    astray = _divergence(softmax(logits), jnp.where(cards.allowed, aim, NEVER))
    return astray * temperature / _LATE_TEMPERATURE


def card_losses(
    weights: Weights, cards: CardExamples, stride: Array | None
) -> tuple[Array, Array, Array]:
    """Without a `stride` the labels are exact, and the policy learns theirs."""
    value, holds = card_outputs(weights[CARD_VALUE], cards.seen)
    care = (cards.seen.rank != NONE) * (_ANY_CARD + cards.policy)
    miss = value - cards.value
    miss -= (care * miss).sum(axis=1, keepdims=True) / (care.sum(axis=1, keepdims=True) + 1e-6)
    logits, policy_holds = card_logits(weights[CARD_POLICY], cards.seen, cards.allowed)
    if stride is None:
        cost = 2 * _SMALL_MISS * (jnp.hypot(miss, _SMALL_MISS) - _SMALL_MISS)
        astray = _divergence(cards.policy, logits)
    else:
        cost, astray = miss**2, _mirror_loss(cards, value, logits, stride)
    both = jnp.stack([holds, policy_holds])[..., :RANKS].clip(1e-6, 1 - 1e-6)
    surprise = -(cards.holds * jnp.log(both) + (1 - cards.holds) * jnp.log1p(-both)).sum(axis=2)
    return (
        (cards.weight * (care * cost).sum(axis=1)).mean(),
        ((cards.weight > 0) * astray).mean(),
        (_HOLDS_WEIGHTS * cards.weight * surprise).sum(axis=0).mean(),
    )


def toss_value_loss(weights: Weights, tosses: TossExamples) -> Array:
    scale, worth = (each[:, None, None, None] for each in (tosses.scale, tosses.worth))
    chance = toss_chances(weights[TOSS_VALUE], tosses.split, tosses.cut, tosses.odds, scale)
    miss = (chance - tosses.chance) / worth
    level = jnp.interp(tosses.need.min(axis=1), _LATE_NEEDS, _LEVEL_WEIGHTS)[:, None, None]
    return (miss.var(axis=2) + level * miss.mean(axis=2) ** 2).mean()


def self_play_loss(
    variant: Variant,
    weights: Weights,
    cards: CardExamples,
    solved: CardExamples | None,
    tosses: TossExamples,
    stride: Array,
) -> Array:
    """For every network. `stride` is the share of the way that a policy aims to move."""
    for_cards = jnp.array(card_losses(weights, cards, stride))
    if solved:
        for_cards += _SOLVED_WEIGHTS * jnp.array(card_losses(weights, solved, None))
    aim = (1 - stride) * tosses.policy + stride * softmax(tosses.value / _TEMPERATURE)
    astray = _divergence(aim, toss_logits(weights[TOSS_POLICY], tosses.seen))
    keeps = keep_chances(weights[KEEPS], variant, tosses.seat, tosses.need.T)
    surprise = -(tosses.kept * jnp.log(keeps + 1e-12)).sum(axis=(1, 2))
    return for_cards.sum() + toss_value_loss(weights, tosses) + astray.mean() + surprise.mean()


def optimiser() -> Any:
    """Muon for the inner layers, and Adam for the outputs. Its steps are for a rate of 1. The
    features overlap so much that Adam alone learns far less from the same deals."""

    def labels(weights: Weights) -> Any:
        return {
            network: {name: "adam" if name in ("output", "flush") else "muon" for name in layers}
            for network, layers in weights.items()
        }

    muon = optax.contrib.muon(1.0, weight_decay=_WEIGHT_DECAY, consistent_rms=0.2)
    return optax.partition({"muon": muon, "adam": optax.adam(1.0, 0.95, 0.99)}, labels)
