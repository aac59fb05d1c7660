"""Dealing, tossing and playing many deals by the policy, in the fixed shapes that JAX needs."""

from typing import NamedTuple

import jax
import jax.numpy as jnp

from cribopt._engine.arrays import Array, drawn
from cribopt._engine.deal import Deals, lay, options
from cribopt._engine.hands import NONE
from cribopt._engine.networks import Networks
from cribopt._rules.cards import DECK
from cribopt._rules.variant import Variant

# How often a seat slips, with a toss or a card, so that the networks meet poor play too.
SLIPS = 0.06
# Nobody else knows a seat's toss, so the networks also learn to play without it.
TOSSES_HIDDEN = 0.25
# A net point pegged adds this to a card's chance, so that a decided game is still played sensibly.
FOR_A_POINT = 0.0005
# The policy is asked about so many deals at a time, which on a CPU stay in its cache.
_BLOCK = {"cpu": 512}
_BLOCK_ELSEWHERE = 65_536


class Packs(NamedTuple):
    hands: Array  # [seat, deal, card]
    rest: Array  # [deal, card]: any that go from the pack to the crib, and then the starter
    luck: Array  # [turn, deal]: decides among mixed cards, so that copies of a deal choose alike


def far_from_the_finish(variant: Variant) -> int:
    """One of two players who needs so many holes seldom goes out in one deal."""
    return 2 * variant.kept**2 + 4


def turns_of(variant: Variant) -> int:
    return variant.players * variant.kept


def shuffled(variant: Variant, key: Array, deals: int) -> Packs:
    for_cards, for_luck = jax.random.split(key)
    cards = jax.lax.top_k(jax.random.uniform(for_cards, (deals, len(DECK))), variant.pack_size)[1]
    dealt = variant.players * variant.dealt
    hands = cards[:, :dealt].reshape(deals, variant.players, -1).swapaxes(0, 1)
    return Packs(hands, cards[:, dealt:], jax.random.uniform(for_luck, (turns_of(variant), deals)))


def policy_where(networks: Networks, deals: Deals, rank: Array) -> Array:
    """[deal, place]: the card policy. The network is asked only where there is a choice."""
    has_choice = rank[:, 1] != NONE
    block = min(_BLOCK.get(jax.default_backend(), _BLOCK_ELSEWHERE), deals.size)
    (asked,) = jnp.nonzero(has_choice, size=deals.size + block, fill_value=deals.size)

    def ask(number: Array, chances: Array) -> Array:
        rows = jax.lax.dynamic_slice(asked, (number * block,), (block,))
        return chances.at[rows].set(networks.card_policy(deals.take(rows)), mode="drop")

    forced = jnp.zeros(rank.shape).at[:, 0].set(1)
    return jax.lax.fori_loop(0, -(-has_choice.sum() // block), ask, forced)


def at_place(rank: Array, place: Array) -> Array:
    return jnp.take_along_axis(rank, place[:, None], axis=1)[:, 0]


def play_out(networks: Networks, deals: Deals, luck: Array) -> Deals:
    """Play each deal to its end, with `luck`[turn from now, deal]."""

    def turn(deals: Deals, luck: Array) -> tuple[Deals, None]:
        rank = options(networks.variant, deals)
        place = drawn(policy_where(networks, deals, rank), luck)
        return lay(networks.variant, deals, at_place(rank, place)), None

    return jax.lax.scan(turn, deals, luck)[0]
