"""Self-play, turned into examples for the networks.

Each deal has a *main line*, which follows the policy but for a few slips. Every other legal card
along it, and a few other tosses, are played out against the same hidden cards, so most of the luck
cancels between them. Values are then backed up along the main line by the policy's own chances,
which keeps the slips out of them.
"""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from cribopt._engine.arrays import Array, drawn, look_up, pick, softmax
from cribopt._engine.board import FOR_POINTS
from cribopt._engine.deal import Deals, after_tosses, joined, lay, options, side_of
from cribopt._engine.features import CardFeatures, TossFeatures, cut_features
from cribopt._engine.first_guess import chance_of
from cribopt._engine.hands import HELD, NONE, RANK_OF
from cribopt._engine.networks import TOSS_POLICY, Networks, sensible, toss_logits
from cribopt._rules.variant import Variant
from cribopt._solve.training.playing import (
    FOR_A_POINT,
    SLIPS,
    TOSSES_HIDDEN,
    Packs,
    at_place,
    far_from_the_finish,
    play_out,
    policy_where,
    shuffled,
)
from cribopt._tables import store
from cribopt._tables.ranks import FIRST_ROW, kinds
from cribopt._tables.show import SCORES
from cribopt._tables.wins import LONGEST

# What another seat learns after a slip has less weight, since its beliefs are then untrue.
_AFTER_A_SLIP = 0.1
# A card that the policy lays more often than this is no slip.
_USUAL_CARD = 0.2
# So many other tosses are tried in a deal, shared among its seats.
_OTHER_TOSSES = 4
# Tosses that are so many points behind are tried 1/e as often: mostly the first, and at times
# the other.
_CLOSE, _FAR, _SHARE_CLOSE = 0.5, 3.0, 0.7
# The toss policy learns from this share of the hands, since it needs every toss and starter valued.
_HANDS_VALUED = 0.25


class _Mix(NamedTuple):
    shares: tuple[
        float, ...
    ]  # Of deals for points, in the last holes, and in the last deal or two.
    room_for_choices: float  # As a share of the most that a deal can have,
    room_for_cards: float  # and of the most other cards.


# By whether the table is solved. If it is, self-play leaves the cards far from the finish to the
# solution, and plays few such deals.
_MIXES = {False: _Mix((0.15, 0.3, 0.27), 0.75, 0.65), True: _Mix((0.07, 0.48, 0.33), 0.56, 0.52)}


class CardExamples(NamedTuple):
    seen: CardFeatures
    allowed: Array  # [case, place]
    policy: Array
    value: Array  # In points at that score. Only the differences mean anything.
    holds: Array  # [case, rank]: the chance that the next seat holds one
    weight: Array  # [case]
    least_need: Array  # [case]: the leader's holes to go


class TossExamples(NamedTuple):
    """For one seat. The first axis of every field runs over scores."""

    split: Array  # [hand, try, feature]
    cut: Array  # [hand, try, feature], for the starter that came
    odds: Array  # [hand, try]
    chance: Array  # What came of it.
    weight: Array  # [hand]
    worth: Array  # What a point adds to the chance,
    scale: Array  # and to the log-odds.
    seen: TossFeatures  # Of the hands that were valued,
    policy: Array  # [hand, split]
    value: Array  # and their tosses' values, in points at that score.
    kept: Array  # [is a flush, keep]: the policy's share of each


class Examples(NamedTuple):
    need: Array  # [side, score]
    cards: CardExamples
    tosses: list[TossExamples]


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
    edges = np.cumsum(_MIXES[store.is_solved(variant)].shares)
    which = jnp.searchsorted(edges, (np.arange(count) + jax.random.uniform(kind)) / count)
    need = (jnp.abs(pick(stretches, which) - 1) + 1).astype(jnp.int32)
    return jnp.where(which == 0, FOR_POINTS, jnp.minimum(need, LONGEST))


class _Tries(NamedTuple):
    examples: TossExamples  # Without what came of them.
    split: Array  # [hand, try]. The first is the main line's.
    is_slip: Array  # [hand]
    crib: Array  # [hand, try]: the crib that was expected,
    crib_slope: Array  # and what each point of it adds to the chance.


def _tries(
    networks: Networks, seat: int, need: Array, hands: Array, starter: Array, key: Array
) -> _Tries:
    """One seat's tosses at one score."""
    variant, count = networks.variant, len(hands)
    for_slip, for_main, for_spread, for_others = jax.random.split(key, 4)
    with jax.default_matmul_precision("highest"):  # A GPU's usual rounding would swamp the slopes.
        splits = networks.first_guess(seat).splits(networks.board, need, hands)
    seen, worth = networks.toss_features(seat, need, splits), networks.point_worth(seat, need)
    logits = toss_logits(networks.layers[TOSS_POLICY], seen)
    policy = softmax(logits)

    is_slip = jax.random.uniform(for_slip, (count,)) < SLIPS
    slipping = softmax(seen.guess / _FAR)
    main = drawn(
        jnp.where(is_slip[:, None], slipping, policy), jax.random.uniform(for_main, (count,))
    )
    is_close = jax.random.uniform(for_spread, (count, 1)) < _SHARE_CLOSE
    merit = jnp.where(is_close, seen.guess / _CLOSE + logits / 8, seen.guess / _FAR)
    merit += jax.random.gumbel(for_others, merit.shape)
    merit = jnp.where(main[:, None] == np.arange(merit.shape[1]), jnp.inf, merit)
    tried = jax.lax.top_k(merit, 1 + _OTHER_TOSSES // variant.players)[1]

    hand = np.arange(count)[:, None]
    show, odds, crib = (
        x[hand, tried, starter[:, None]] for x in (splits.show, splits.odds, splits.crib)
    )
    rank = look_up(RANK_OF, starter)[:, None]
    guess = chance_of(odds)
    usual_crib = look_up((networks.usual.crib @ np.arange(SCORES)).astype(np.float32), rank)

    valued = max(int(count * _HANDS_VALUED), 1)
    some = splits._replace(
        **{f: getattr(splits, f)[:valued] for f in ("cut", "show", "odds", "crib")}
    )
    some_seen = jax.tree.map(lambda field: field[:valued], seen)
    values = (networks.toss_values(seat, need, some, some_seen) * some.cut[:, None]).sum(axis=-1)
    keep = splits.keep - FIRST_ROW[variant.kept]
    kept = jnp.zeros((2, kinds(variant.kept))).at[splits.is_flush * 1, keep].add(policy / count)
    examples = TossExamples(
        split=seen.split[hand, tried],
        cut=cut_features(need[variant.sides[seat]], starter[:, None], show, odds, crib),
        odds=odds,
        chance=None,
        weight=None,
        worth=worth,
        scale=networks.odds_scale(seat, need),
        seen=some_seen,
        policy=policy[:valued],
        value=values / worth,
        kept=kept,
    )
    crib_slope = splits.slopes[0, rank, show] * guess * (1 - guess)
    return _Tries(examples, tried, is_slip, crib + usual_crib, crib_slope)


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
    """[deal, 2, side]: each side's chance; and the same with a little for its lead."""
    chances, sides = networks.board.outcome(networks.variant, ends), len(ends.need)
    ahead = (ends.need.sum(axis=0) - sides * ends.need) / (sides - 1)
    ahead *= ends.need.max(axis=0) <= LONGEST  # A deal for points has nothing else.
    return jnp.stack([chances.T, (chances + FOR_A_POINT * ahead).T], axis=1)


def experience(
    networks: Networks, key: Array, scores: int, deals_each: int, for_points: bool = False
) -> Examples:
    variant, count = networks.variant, scores * deals_each
    players = variant.players
    for_scores, for_packs, for_hiding, for_line, *for_tosses = jax.random.split(key, 4 + players)
    needs, packs = some_scores(variant, for_scores, scores), shuffled(variant, for_packs, count)
    needs = jnp.where(for_points, FOR_POINTS, needs)
    by_score = (scores, deals_each)
    tries = [
        jax.vmap(lambda *each, seat=seat: _tries(networks, seat, *each))(
            needs.T,
            packs.hands[seat].reshape(*by_score, -1),
            packs.rest[:, -1].reshape(by_score),
            jax.random.split(for_tosses[seat], scores),
        )
        for seat in range(players)
    ]
    tried = jnp.stack([each.split.reshape(count, -1) for each in tries])  # [seat, deal, try]
    slipped = jnp.stack([each.is_slip.ravel() for each in tries])
    is_told = jax.random.uniform(for_hiding, slipped.shape) >= TOSSES_HIDDEN

    def begun(seat: int, attempt: int) -> Deals:
        split = tried[:, :, 0].at[seat].set(tried[seat, :, attempt])
        deals = after_tosses(variant, packs.hands, split, packs.rest, needs.repeat(deals_each, 1))
        return deals._replace(toss=deals.toss * is_told)

    ends, line = _main_line(networks, begun(0, 0), packs.luck, slipped, for_line)
    other_tosses = [begun(s, k) for s in range(players) for k in range(1, tried.shape[2])]
    is_far = needs.min(axis=0).repeat(deals_each) >= far_from_the_finish(variant)
    has_cards = ~(is_far & store.is_solved(variant))
    values, start, others, is_whole = _backed_up(
        networks, packs, line, ends, has_cards, other_tosses
    )

    tosses = []
    for seat, each in enumerate(tries):
        mine = slice(seat * (tried.shape[2] - 1), (seat + 1) * (tried.shape[2] - 1))
        chance = jnp.stack([start, *others[mine]], axis=1)[:, :, 0, variant.sides[seat]]
        crib = jnp.stack([ends.crib, *(deals.crib for deals in other_tosses[mine])], axis=1)
        # The crib's luck is taken off the differences between the tries.
        luck = each.crib_slope * (crib.reshape(each.crib.shape) - each.crib)
        chance = chance.reshape(luck.shape) - luck + luck.mean(axis=-1, keepdims=True)
        weight = is_whole & ~jnp.delete(slipped, seat, axis=0).any(axis=0)
        tosses.append(each.examples._replace(chance=chance, weight=weight.reshape(by_score) * 1.0))
    return Examples(needs, _card_examples(networks, line, values, is_whole & has_cards), tosses)


def _backed_up(
    networks: Networks,
    packs: Packs,
    line: _Line,
    ends: Deals,
    has_cards: Array,
    other_tosses: list[Deals],
) -> tuple[Array, Array, Array, Array]:
    """The `_payoffs` of each [turn, deal, place], of each deal from its start, and of each [other
    toss, deal]; and whether there was room to play out all of a deal's other cards. They are played
    only in a deal that `has_cards` to learn."""
    variant, (turns, count, places) = networks.variant, line.rank.shape
    is_other = (line.place[..., None] != np.arange(places)) & has_cards[:, None]
    is_other &= line.rank != NONE
    room = int(
        count
        * _MIXES[store.is_solved(variant)].room_for_cards
        * variant.players
        * places
        * (places - 1)
        / 2
    )
    deal, turn, place = jnp.nonzero(is_other.swapaxes(0, 1), size=room, fill_value=count)
    is_whole = is_other.sum(axis=(0, 2)).cumsum() <= room

    before = _at(line.before, turn, deal)
    before = before._replace(hand=before.hand * (deal < count))
    rank = jnp.where(deal < count, line.rank[turn, deal, place], NONE)
    pool = joined([lay(variant, before, rank), *other_tosses])
    luck = packs.luck[jnp.minimum(turn + 1 + np.arange(turns)[:, None], turns - 1), deal]
    luck = jnp.concatenate([luck, *[packs.luck] * len(other_tosses)], axis=1)
    payoffs = _payoffs(networks, play_out(networks, pool, luck))
    others = jnp.zeros((turns, count, places, *payoffs.shape[1:]))
    others = others.at[turn, deal, place].set(payoffs[:room], mode="drop")

    def back(later: Array, step: tuple[Array, Array, Array]) -> tuple[Array, Array]:
        others, is_other, policy = step
        values = jnp.where(is_other[..., None, None], others, later[:, None])
        return (policy[..., None, None] * values).sum(axis=1), values

    steps = others, is_other, line.policy
    start, values = jax.lax.scan(back, _payoffs(networks, ends), steps, reverse=True)
    return values, start, payoffs[room:].reshape(-1, *start.shape), is_whole


def _card_examples(networks: Networks, line: _Line, values: Array, is_whole: Array) -> CardExamples:
    variant, count = networks.variant, len(is_whole)
    room = int(
        count
        * _MIXES[store.is_solved(variant)].room_for_choices
        * variant.players
        * (variant.kept - 1)
    )
    has_choice = (line.rank[..., 1] != NONE) & is_whole
    deal, turn = jnp.nonzero(has_choice.T, size=room, fill_value=count)
    deals = _at(line.before, turn, deal)
    seen, side = networks.card_features(deals), side_of(variant, deals.turn)
    worth = pick(networks.board.point_worth(deals.need), side)
    value = pick(values[turn, deal, :, 1].transpose(2, 0, 1), side[:, None]) / worth[:, None]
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
