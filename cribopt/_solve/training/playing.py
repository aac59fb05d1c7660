"""Playing many deals by the policy, in the fixed shapes that JAX needs."""

import jax
import jax.numpy as jnp

from cribopt._engine.arrays import Array, drawn
from cribopt._engine.deal import Deals, lay, options
from cribopt._engine.hands import NONE
from cribopt._engine.networks import Networks
from cribopt._rules.variant import Variant

# How often a seat slips, with a toss or a card, so that the networks meet poor play too.
SLIPS = 0.06
# A slip makes a toss that is so many points behind 1/e as often as the best.
FAR_BEHIND = 3.0
# Nobody else knows a seat's toss, so the networks also learn to play without it.
TOSSES_HIDDEN = 0.25
# A net point pegged adds this to a card's chance, so that a decided game is still played sensibly.
FOR_A_POINT = 0.0005
# The policy is asked about so many deals at a time, which on a CPU stay in its cache.
_BLOCK = {"cpu": 512}
_BLOCK_ELSEWHERE = 65_536


def far_from_the_finish(variant: Variant) -> int:
    """One of two players who needs so many holes seldom goes out in one deal."""
    return 2 * variant.kept**2 + 4


def turns_of(variant: Variant) -> int:
    return variant.players * variant.kept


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
