"""Self-play, turned into examples for the networks of a card.

Each deal has a *main line*, which follows the policy but for a few slips. Every other legal card
along it is played out against the same hidden cards, so most of the luck cancels between them.
Values are then backed up along the main line by the policy's own chances, which keeps the slips
out of them.
"""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from cribopt._engine.arrays import Array, drawn, look_up, pick
from cribopt._engine.deal import Deals, lay, options, side_of
from cribopt._engine.features import CardFeatures
from cribopt._engine.hands import HELD, NONE
from cribopt._engine.networks import Networks, sensible
from cribopt._solve.training.dealing import Dealt
from cribopt._solve.training.playing import (
    FAR_BEHIND,
    FOR_A_POINT,
    SLIPS,
    TOSSES_HIDDEN,
    at_place,
    far_from_the_finish,
    play_out,
    policy_where,
    turns_of,
)
from cribopt._tables import store
from cribopt._tables.wins import LONGEST

# What another seat learns after a slip has less weight, since its beliefs are then untrue.
_AFTER_A_SLIP = 0.1
# A card that the policy lays more often than this is no slip.
_USUAL_CARD = 0.2
# A batch has room for these shares of the most choices, and of the most other cards, that its deals
# could have. They go by whether the table is solved, since its self-play is then nearer the finish.
_ROOM_FOR_CHOICES, _ROOM_FOR_CARDS = {False: 0.75, True: 0.56}, {False: 0.65, True: 0.52}


class CardExamples(NamedTuple):
    seen: CardFeatures
    allowed: Array  # [case, place]
    policy: Array
    value: Array  # In points at that score. Only the differences mean anything.
    holds: Array  # [case, rank]: the chance that the next seat holds one
    weight: Array  # [case]
    least_need: Array  # [case]: the leader's holes to go


class _Line(NamedTuple):
    """The main lines. Every field starts with the axes [turn, deal], or ends so in `before`."""

    before: Deals
    rank: Array  # [place]
    policy: Array  # [place]
    place: Array
    weight: Array


def _main_line(
    networks: Networks, deals: Deals, luck: Array, slipped: Array, key: Array
) -> tuple[Deals, _Line]:
    """`slipped` is [seat, deal]."""
    seats = np.arange(networks.variant.players)[:, None]

    def turn(state: tuple[Deals, Array], chance: tuple[Array, Array]) -> tuple[Any, _Line]:
        (deals, slipped), (luck, slip) = state, chance
        rank = options(networks.variant, deals)
        policy, slips = policy_where(networks, deals, rank), slip < SLIPS
        any_card = (rank != NONE) | (policy > 0)
        place = drawn(jnp.where(slips[:, None], any_card, policy), luck)
        weight = jnp.where((slipped & (seats != deals.turn)).any(axis=0), _AFTER_A_SLIP, 1.0)
        slipped |= slips & (at_place(policy, place) < _USUAL_CARD) & (seats == deals.turn)
        after = lay(networks.variant, deals, at_place(rank, place))
        return (after, slipped), _Line(deals, rank, policy, place, weight)

    (ends, _), line = jax.lax.scan(
        turn, (deals, slipped), (luck, jax.random.uniform(key, luck.shape))
    )
    return ends, line._replace(before=Deals(*[jnp.moveaxis(field, 0, -2) for field in line.before]))


def _at(before: Deals, turn: Array, deal: Array) -> Deals:
    return Deals(*[field[..., turn, deal] for field in before])


def _payoffs(networks: Networks, ends: Deals) -> Array:
    """[deal, side]: each side's chance, with a little for its lead."""
    chances, sides = networks.board.outcome(networks.variant, ends), len(ends.need)
    ahead = (ends.need.sum(axis=0) - sides * ends.need) / (sides - 1)
    ahead *= ends.need.max(axis=0) <= LONGEST  # A deal for points has nothing else.
    return (chances + FOR_A_POINT * ahead).T


def card_examples(networks: Networks, dealt: Dealt, key: Array) -> CardExamples:
    variant, (for_slips, for_tosses, for_hiding, for_luck, for_line) = (
        networks.variant,
        jax.random.split(key, 5),
    )
    logits = jnp.stack([each.logits for each in dealt.tosses])
    slipping = jnp.stack([each.seen.guess for each in dealt.tosses]) / FAR_BEHIND
    slips = jax.random.uniform(for_slips, logits.shape[:-1]) < SLIPS
    split = jax.random.categorical(for_tosses, jnp.where(slips[..., None], slipping, logits))
    deals = dealt.begun(variant, split)
    is_told = jax.random.uniform(for_hiding, deals.toss.shape) >= TOSSES_HIDDEN
    # It decides among mixed cards, so that copies of a deal choose alike.
    luck = jax.random.uniform(for_luck, (turns_of(variant), deals.size))
    deals = deals._replace(toss=deals.toss * is_told)
    ends, line = _main_line(networks, deals, luck, dealt.by_deal(slips), for_line)
    is_taught = (deals.need.min(axis=0) >= far_from_the_finish(variant)) & store.is_solved(variant)
    values, is_whole = _backed_up(networks, luck, line, ends, ~is_taught)
    return _examples(networks, line, values, is_whole & ~is_taught)


def _backed_up(
    networks: Networks, luck: Array, line: _Line, ends: Deals, is_wanted: Array
) -> tuple[Array, Array]:
    """The `_payoffs` of each [turn, deal, place]; and whether there was room to play out all of a
    deal's other cards. They are played only in a deal that `is_wanted`."""
    variant, (turns, count, places) = networks.variant, line.rank.shape
    is_other = (line.place[..., None] != np.arange(places)) & is_wanted[:, None]
    is_other &= line.rank != NONE
    most = count * variant.players * places * (places - 1) / 2
    room = int(most * _ROOM_FOR_CARDS[store.is_solved(variant)])
    deal, turn, place = jnp.nonzero(is_other.swapaxes(0, 1), size=room, fill_value=count)

    before = _at(line.before, turn, deal)
    before = before._replace(hand=before.hand * (deal < count))
    after = lay(variant, before, jnp.where(deal < count, line.rank[turn, deal, place], NONE))
    luck = luck[jnp.minimum(turn + 1 + np.arange(turns)[:, None], turns - 1), deal]
    payoffs = _payoffs(networks, play_out(networks, after, luck))
    others = jnp.zeros((turns, count, places, variant.side_count))
    others = others.at[turn, deal, place].set(payoffs, mode="drop")

    def back(later: Array, step: tuple[Array, Array, Array]) -> tuple[Array, Array]:
        others, is_other, policy = step
        values = jnp.where(is_other[..., None], others, later[:, None])
        return (policy[..., None] * values).sum(axis=1), values

    steps = others, is_other, line.policy
    _, values = jax.lax.scan(back, _payoffs(networks, ends), steps, reverse=True)
    return values, is_other.sum(axis=(0, 2)).cumsum() <= room


def _examples(networks: Networks, line: _Line, values: Array, is_whole: Array) -> CardExamples:
    variant, count = networks.variant, len(is_whole)
    most = count * variant.players * (variant.kept - 1)
    room = int(most * _ROOM_FOR_CHOICES[store.is_solved(variant)])
    has_choice = (line.rank[..., 1] != NONE) & is_whole
    deal, turn = jnp.nonzero(has_choice.T, size=room, fill_value=count)
    deals = _at(line.before, turn, deal)
    seen, side = networks.card_features(deals), side_of(variant, deals.turn)
    worth = pick(networks.board.point_worth(deals.need), side)
    value = pick(values[turn, deal].transpose(2, 0, 1), side[:, None]) / worth[:, None]
    following = pick(deals.hand, (deals.turn + 1) % variant.players)
    return CardExamples(
        seen=seen,
        allowed=sensible(variant, deals, seen.rank),
        policy=line.policy[turn, deal],
        value=value,
        holds=look_up(HELD, following).clip(max=1),
        weight=line.weight[turn, deal] * (deal < count),
        least_need=deals.need.min(axis=0),
    )
