"""Dealing, tossing and playing out many deals with the learnt player in every seat.

Cards are indexes into DECK.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from cribopt._analysis.learnt.features import Sight
from cribopt._analysis.learnt.hands import SIZE, Numbers, row_of
from cribopt._analysis.learnt.player import LearntPlayer, stake
from cribopt._analysis.learnt.plays import Plays
from cribopt._rules.variant import Variant
from cribopt._tables.ranks import (
    COPIES,
    GO,
    RANKS,
    Floats,
    Ints,
    Shorts,
    Singles,
    splits,
)
from cribopt._tables.show import heels_of, shown

# [deal]: the rank that the seat to move lays, where it has a choice.
Chooser = Callable[[LearntPlayer, Plays], Ints]
# [deal, rank]: how likely the seat to move is to lay each, where it has a choice.
Style = Callable[[Plays], Floats]

LUCKS = 30_000
# Tosses are further apart than cards, and mixing them hides less.
_TOSS_SHARPNESS = 2


class Tosses(NamedTuple):
    """[hand, split]: the chance of winning with each, and how often the player chooses it."""

    chance: Singles
    mix: Singles


def weigh_tosses(
    player: LearntPlayer, hands: Ints, seat: Numbers, needs: Shorts, random: np.random.Generator
) -> Tosses:
    """For `hands`[hand, card]. One starter of each rank, in a random suit, stands for them all."""
    split = splits(player.variant)
    is_left = np.ones((len(hands), RANKS, COPIES), np.bool_)
    np.put_along_axis(is_left.reshape(len(hands), -1), hands, False, axis=1)
    starters = np.arange(RANKS) * COPIES + (random.random(is_left.shape) * is_left).argmax(axis=2)
    keeps, tosses = hands[:, split.keeps], hands[:, split.tosses]  # [hand, split, card]
    cases = (len(hands), len(split.keeps), RANKS)

    def spread(values: Numbers) -> Shorts:
        return np.broadcast_to(values.astype(np.int16), cases).ravel()

    sight = Sight(
        spread(seat[:, None, None]),
        np.array([spread(need[:, None, None]) for need in needs]),
        spread(row_of(tosses // COPIES)[:, :, None]),
        spread(np.arange(RANKS)),
        spread(shown(keeps[:, :, None], starters[:, None], crib=False)),
    )
    by_cut = player.after_cut(spread(row_of(keeps // COPIES)[:, :, None]), sight).reshape(cases)
    cut = is_left.sum(axis=2, dtype=np.float32) / (RANKS * COPIES - hands.shape[1])
    chance = (by_cut @ cut[:, :, None])[:, :, 0]
    best = chance.max(axis=1, keepdims=True)
    mix = player.mix(_TOSS_SHARPNESS * (chance - best), best, stake(needs)[:, None])
    return Tosses(chance, mix / mix.sum(axis=1, keepdims=True))


def drawn_columns(mix: Singles | Floats, luck: Floats) -> Ints:
    """A column of each row of chances, for `luck`[row] between 0 and 1."""
    picks: Ints = (mix.cumsum(axis=1)[:, :-1] <= luck[:, None]).sum(axis=1)
    return picks


def evenly_drawn(weights: Floats, count: int) -> Ints:
    """Places in a list, at even steps through its weight. That has less luck than random draws."""
    totals = weights.cumsum()
    places: Ints = np.searchsorted(totals, (np.arange(count) + 0.5) / count * totals[-1])
    return places


def drawn_rows(mix: Singles, starts: Ints, luck: Floats) -> Ints:
    """A row from each group of chances, where the groups begin at `starts`."""
    totals = np.concatenate([[0], mix.cumsum(dtype=np.float64)])
    ends = np.append(starts[1:], len(mix))
    wanted = totals[starts] + luck * (totals[ends] - totals[starts])
    rows: Ints = np.minimum(np.searchsorted(totals, wanted, side="right"), ends) - 1
    return rows


def after_tosses(
    variant: Variant, hands: Ints, split: Ints, rest: Ints, needs: Shorts, luck: Numbers
) -> Plays:
    """The deals at the lead, with his heels pegged.

    `hands` is [deal, seat, card] and `split` is [deal, seat]. `rest` is [deal, card]: any cards
    that go from the pack to the crib, and then the starter.
    """
    keeps = np.take_along_axis(hands, splits(variant).keeps[split], axis=2)
    tosses = np.take_along_axis(hands, splits(variant).tosses[split], axis=2)
    starter, plays = rest[:, -1], Plays.start(variant, len(hands))
    plays.hand[:], plays.toss[:] = row_of(keeps // COPIES).T, row_of(tosses // COPIES).T
    plays.show[:] = shown(keeps, starter[:, None], crib=False).T
    crib = np.hstack([tosses.reshape(len(hands), -1), rest[:, :-1]])
    plays.crib[:] = shown(crib, starter, crib=True)
    plays.starter[:], plays.need[:], plays.luck[:] = starter // COPIES, needs, luck
    plays.need[variant.sides[-1]] -= heels_of(variant, plays.starter)
    return plays


@cache
def _draws() -> Floats:
    return np.random.default_rng(0).random(LUCKS + RANKS * COPIES)


def _luck(plays: Plays) -> Floats:
    luck: Floats = _draws()[plays.luck + SIZE.take(plays.hand).sum(axis=0)]
    return luck


def _each_anew(player: LearntPlayer, plays: Plays) -> Ints:
    choices = player.choices(plays)
    ranks: Ints = choices.rank[drawn_rows(choices.mix, choices.starts, _luck(plays))]
    return ranks


def once_a_sight(player: LearntPlayer, plays: Plays) -> Ints:
    """For deals around one hand, many of which look the same to the seat that moves. The network
    is asked once for each of those, and not at all where a card pegs out."""
    need = plays.of(plays.need, plays.side_of(plays.turn))
    points = plays.points_by_rank() * plays.legal()
    ranks: Ints = points.argmax(axis=1)
    if len(open_ := np.flatnonzero(points.max(axis=1) < need)):
        chooser = plays.take(open_)
        _, first, alike = np.unique(chooser.sights(), return_index=True, return_inverse=True)
        chances = player.card_chances(chooser.take(first))
        chances /= chances.sum(axis=1, keepdims=True)
        ranks[open_] = drawn_columns(chances[alike], _luck(chooser))
    return ranks


def among_strangers(seat: int, style: Style) -> Chooser:
    """The learnt player has one seat, and all the others play in a style."""

    def choose(player: LearntPlayer, plays: Plays) -> Ints:
        ranks = drawn_columns(style(plays), _luck(plays))
        if len(mine := np.flatnonzero(plays.turn == seat)):
            ranks[mine] = once_a_sight(player, plays.take(mine))
        return ranks

    return choose


def next_moves(player: LearntPlayer, plays: Plays, choose: Chooser = _each_anew) -> Ints:
    """[deal]: what the seat to move does, by the deal's own luck."""
    legal = plays.legal()
    options = legal.T.sum(axis=0)
    moves = np.where(options, legal.argmax(axis=1), GO)
    if len(choosing := np.flatnonzero(options > 1)):
        moves[choosing] = choose(player, plays.take(choosing))
    return moves


def play_on(
    player: LearntPlayer, plays: Plays, until: Numbers | None = None, choose: Chooser = _each_anew
) -> None:
    """Play each deal to its end, or until the seat `until`[deal] has a choice to make."""
    live, part = np.arange(len(plays)), plays
    while True:
        going = ~part.is_over
        if until is not None:
            going &= (part.turn != until[live]) | (part.legal().T.sum(axis=0) < 2)
        if not going.any():
            return
        live, part = live[going], part.take(np.flatnonzero(going))
        part.move(next_moves(player, part, choose))
        plays.cells[:, live] = part.cells
