"""Self-play, turned into examples for the networks of a toss.

Each deal is played out as the policy tosses it, and again for each seat with another toss of its
own. The hidden cards and the luck are the same, so most of the luck cancels between the two.
"""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from cribopt._engine.arrays import Array, look_up, softmax
from cribopt._engine.deal import joined
from cribopt._engine.features import TossFeatures, cut_features
from cribopt._engine.first_guess import chance_of
from cribopt._engine.hands import RANK_OF
from cribopt._engine.networks import Networks
from cribopt._solve.training.dealing import Dealt, Tosses
from cribopt._solve.training.playing import FAR_BEHIND, play_out, turns_of
from cribopt._tables.ranks import FIRST_ROW, kinds
from cribopt._tables.show import SCORES

# Tosses that are so many points behind are tried 1/e as often: this mostly, and else FAR_BEHIND.
_CLOSE, _SHARE_CLOSE = 0.5, 0.7
# The toss policy learns from this share of the hands, since it needs every toss and starter valued.
_HANDS_VALUED = 0.5


class TossExamples(NamedTuple):
    """For one seat. The first axis of every field runs over scores."""

    split: Array  # [hand, try, feature]
    cut: Array  # [hand, try, meeting, feature], for the starter that came
    odds: Array  # [hand, try, meeting]
    chance: Array  # What came of it.
    worth: Array  # What a point adds to the chance,
    scale: Array  # and to the log-odds.
    seat: Array
    need: Array  # [side]
    seen: TossFeatures  # Of the hands that were valued,
    policy: Array  # [hand, split]
    value: Array  # and their tosses' values, in points at that score.
    kept: Array  # [is a flush, keep]: the policy's share of each


def _tries(tosses: Tosses, key: Array) -> Array:
    """[score, hand, try]: the policy's split, and another."""
    for_usual, for_spread, for_other = jax.random.split(key, 3)
    guess, usual = tosses.seen.guess, jax.random.categorical(for_usual, tosses.logits)
    is_close = jax.random.uniform(for_spread, (*usual.shape, 1)) < _SHARE_CLOSE
    merit = jnp.where(is_close, guess / _CLOSE + tosses.logits / 8, guess / FAR_BEHIND)
    merit = jnp.where(usual[..., None] == np.arange(merit.shape[-1]), -jnp.inf, merit)
    return jnp.stack([usual, jax.random.categorical(for_other, merit)], axis=-1)


def _at_one_score(
    networks: Networks,
    seat: int,
    need: Array,
    tosses: Tosses,
    tried: Array,
    starter: Array,
    chance: Array,
    crib_shown: Array,
) -> TossExamples:
    """`starter` is [hand, 1, meeting]. What came of the tries is [hand, try, meeting]."""
    variant, (splits, seen, logits), count = networks.variant, tosses, len(tried)
    hand, rank = np.arange(count)[:, None], look_up(RANK_OF, starter)
    show, odds, crib = (
        each[hand[..., None], tried[..., None], starter]
        for each in (splits.show, splits.odds, splits.crib)
    )
    # The crib's luck is taken off the difference between the tries.
    usual_crib = look_up((networks.usual.crib @ np.arange(SCORES)).astype(np.float32), rank)
    guess = chance_of(odds)
    luck = splits.slopes[0, rank, show] * guess * (1 - guess) * (crib_shown - crib - usual_crib)

    valued, policy = int(count * _HANDS_VALUED), softmax(logits)
    some = splits._replace(
        **{f: getattr(splits, f)[:valued] for f in ("cut", "show", "odds", "crib")}
    )
    some_seen, worth = jax.tree.map(lambda f: f[:valued], seen), networks.point_worth(seat, need)
    values = (networks.toss_values(seat, need, some, some_seen) * some.cut[:, None]).sum(axis=-1)
    keep = splits.keep - FIRST_ROW[variant.kept]
    return TossExamples(
        split=seen.split[hand, tried],
        cut=cut_features(need[variant.sides[seat]], starter, show, odds, crib),
        odds=odds,
        chance=chance - luck + luck.mean(axis=1, keepdims=True),
        worth=worth,
        scale=networks.odds_scale(seat, need),
        seat=jnp.array(seat),
        need=need,
        seen=some_seen,
        policy=policy[:valued],
        value=values / worth,
        kept=jnp.zeros((2, kinds(variant.kept))).at[splits.is_flush * 1, keep].add(policy / count),
    )


def toss_examples(networks: Networks, dealt: Dealt, key: Array) -> TossExamples:
    """Those of every seat, one after another."""
    variant, (scores, hands, _) = networks.variant, dealt.hands.shape
    for_luck, *for_tries = jax.random.split(key, 1 + variant.players)
    tried = jnp.stack(list(map(_tries, dealt.tosses, for_tries)))
    usual, seats = tried[..., 0], range(variant.players)
    ways = [usual, *(usual.at[seat].set(tried[seat, ..., 1]) for seat in seats)]
    begun = [dealt.begun(variant, split) for split in ways]
    luck = jax.random.uniform(for_luck, (turns_of(variant), begun[0].size))
    ends = play_out(networks, joined(begun), jnp.tile(luck, len(ways)))
    chances = networks.board.outcome(variant, ends)

    def of_seat(seat: int) -> TossExamples:
        meetings = dealt.held[seat].argsort(kind="stable").reshape(hands, 1, -1)
        way = np.array([[0], [1 + seat]])
        chance, crib = (
            each.reshape(len(ways), scores, -1).swapaxes(0, 1)[:, way, meetings]
            for each in (chances[variant.sides[seat]], ends.crib)
        )
        return jax.vmap(lambda *each: _at_one_score(networks, seat, *each))(
            dealt.need.T, dealt.tosses[seat], tried[seat], dealt.rest[:, meetings, -1], chance, crib
        )

    examples: TossExamples = jax.tree.map(lambda *each: jnp.concatenate(each), *map(of_seat, seats))
    return examples
