"""Deals in bulk for the learnt player.

Weighing a hand's tosses costs more than playing it. So each pack deals every seat several hands,
and each of them meets all the hands of the other seats. Any one such deal is a fair one.
"""

from typing import NamedTuple

import numpy as np

from cribopt._analysis.learnt.player import LearntPlayer
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.rollout import (
    LUCKS,
    Tosses,
    after_tosses,
    drawn_columns,
    weigh_tosses,
)
from cribopt._rules.cards import DECK
from cribopt._rules.variant import Variant
from cribopt._tables.ranks import Ints, Shorts


class Packs(NamedTuple):
    """Cards are indexes into DECK."""

    hands: Ints  # [hand, card]
    pack: Ints  # [hand]: the pack that it came from,
    seat: Ints  # and the seat that it is for.
    meeting: Ints  # [deal, seat]: the hand. A pack's deals are together.
    rest: Ints  # [deal, card]: any cards dealt straight to the crib, and then the starter.


def deal_packs(
    variant: Variant, packs: int, random: np.random.Generator, repeats: int = 1
) -> Packs:
    """Each meeting of hands is dealt `repeats` times in a row, with a fresh cut."""
    players, each = variant.players, len(DECK) // (variant.players * variant.dealt)
    shuffled = random.permuted(np.tile(np.arange(len(DECK)), (packs, 1)), axis=1)
    hands = np.sort(shuffled[:, : players * each * variant.dealt].reshape(-1, variant.dealt))
    pack, seat, _ = np.unravel_index(np.arange(len(hands)), (packs, players, each))
    choices = np.array(list(np.ndindex((each,) * players))) + each * np.arange(players)
    meeting = (players * each * np.arange(packs)[:, None, None] + choices).reshape(-1, players)
    meeting = meeting.repeat(repeats, axis=0)
    order = random.random((len(meeting), len(DECK)))
    np.put_along_axis(order, hands[meeting].reshape(len(meeting), -1), 1, axis=1)
    return Packs(hands, pack, seat, meeting, order.argsort(axis=1)[:, : variant.from_pack + 1])


def tosses_of(
    player: LearntPlayer, packs: Packs, needs: Shorts, random: np.random.Generator
) -> Tosses:
    """For every hand, at `needs`[side, pack]."""
    return weigh_tosses(player, packs.hands, packs.seat, needs[:, packs.pack], random)


def dealt_at(player: LearntPlayer, needs: Ints, count: int, random: np.random.Generator) -> Plays:
    """The deals of so many packs at one score, tossed and ready for the lead."""
    packs, at = deal_packs(player.variant, count, random), needs.astype(np.int16)[:, None]
    mix = tosses_of(player, packs, at.repeat(count, axis=1), random).mix[packs.meeting.ravel()]
    split = drawn_columns(mix, random.random(len(mix))).reshape(packs.meeting.shape)
    luck = random.integers(LUCKS, size=len(split))
    return after_tosses(player.variant, packs.hands[packs.meeting], split, packs.rest, at, luck)
