"""What the hands and the crib may show, as far as one seat can tell during the play."""

from typing import NamedTuple

import numpy as np

from cribopt._engine.situation import Situation
from cribopt._rules.cards import JACK, SUITS, Card, Cards, card_of
from cribopt._rules.show import show_points
from cribopt._rules.variant import CRIB_SIZE
from cribopt._tables import show
from cribopt._tables.opponents import crib_filler, skilled
from cribopt._tables.ranks import (
    COPIES,
    FULL_DECK,
    JACK_INDEX,
    RANKS,
    Floats,
    Ints,
    counts,
    hands,
    joined,
    kinds,
    left_after,
    place_of,
    tally,
)
from cribopt._tables.show import SCORES


class Bonuses(NamedTuple):
    """What suits may add to some sets of ranks. The first axis is the case."""

    is_flush: Ints
    is_nobs: Ints
    points: Ints
    chance: Floats  # [case, set of ranks]


def _free_suits(seen: Cards) -> Floats:
    """[rank, suit]: the chance that a card whose suit I do not know has it."""
    free = np.ones((RANKS, COPIES))
    for card in seen:
        if card.suit:
            free[card.rank - 1, SUITS.index(card.suit)] = 0
    chances: Floats = free / np.maximum(free.sum(axis=1, keepdims=True), 1)
    return chances


def bonuses(at: Situation, known: Cards, size: int) -> Bonuses:
    """For every set of so many ranks that holds the `known` cards. Any card of it whose suit is
    not known is as likely to have one free suit as another."""
    free, held = _free_suits(at.seen), counts(size)
    typed = [card for card in known if card.suit]
    cut = np.full(COPIES, 1 / COPIES)
    if at.starter:
        is_its = np.array([suit == at.starter.suit for suit in SUITS], np.float64)
        cut = is_its if at.starter.suit else free[at.starter.rank - 1]

    of_suit, untyped_jacks, typed_nobs = free.copy(), held[:, JACK_INDEX].copy(), 0.0
    for card in typed:
        of_suit[card.rank - 1] = [suit == card.suit for suit in SUITS]
        if card.rank == JACK:
            untyped_jacks -= 1
            typed_nobs += cut @ of_suit[JACK_INDEX]
    flushes = of_suit[hands(size)].prod(axis=1) * (held.max(axis=1, keepdims=True) == 1)
    flush, with_starter = flushes.sum(axis=1), flushes @ cut
    if at.starter:
        with_starter *= held[:, at.starter.rank - 1] == 0

    has_jack = held[:, JACK_INDEX] > 0
    nobs = typed_nobs + untyped_jacks.clip(0) * (free[JACK_INDEX] @ cut)
    if at.starter and at.starter.rank == JACK:
        nobs *= 0
    plain_nobs = nobs.clip(0, 1) - with_starter * has_jack
    chance = np.array(
        [
            1 - flush - plain_nobs,
            plain_nobs,
            flush - with_starter,
            with_starter * ~has_jack,
            with_starter * has_jack,
        ]
    )
    is_flush, has_starter, is_nobs = np.array([[0, 0, 1, 1, 1], [0, 0, 0, 1, 1], [0, 1, 0, 0, 1]])
    points = size * is_flush + has_starter + is_nobs
    return Bonuses(is_flush, is_nobs, points, np.where(chance > 1e-9, chance, 0))


def _given_starter(joint: Floats) -> Floats:
    chances: Floats = joint / np.maximum(joint.sum(axis=-1, keepdims=True), 1e-300)
    return chances


def my_show(at: Situation) -> Floats:
    """[cut, score]. A cut without a suit may have any that is left. My flush needs its suits."""
    chances = np.zeros((len(at.cuts), SCORES + 1))
    for row, cut in zip(chances, at.cuts, strict=True):
        if not at.starter and sum(card.rank == cut.rank for card in at.seen) == COPIES:
            continue
        suited = [card_of(cut.rank, suit) for suit in SUITS]
        for starter in [cut] if cut.suit else [card for card in suited if card not in at.seen]:
            proven, nobs = show_points(at.keep, starter, crib=False), _untyped_nobs(at, starter)
            row[proven : proven + 2] += 1 - nobs, nobs
    return _given_starter(chances[:, :SCORES])


def _untyped_nobs(at: Situation, starter: Card) -> float:
    """The chance that a jack which I kept without giving its suit is nobs."""
    jacks = at.keep.count(card_of(JACK))
    if not jacks or starter.rank == JACK:
        return 0.0
    return float(jacks * _free_suits(at.seen)[JACK_INDEX, SUITS.index(starter.suit or "")])


def crib_show(at: Situation) -> Floats:
    """[starter rank, score], where the others toss as they usually do."""
    variant, rest = at.variant, CRIB_SIZE - at.variant.tossed
    filler = crib_filler(variant, at.opponent, at.seat, pegging=True)
    theirs = filler.crib_chances(left_after(at.keep + at.toss)[:, None])[0]  # [rest, starter]
    # People also toss what no model would, and never a card that I have seen since.
    theirs = (theirs + 1e-9) * (counts(rest) <= left_after(at.seen)).all(axis=1, keepdims=True)
    mine = np.eye(kinds(variant.tossed))[place_of(at.toss)] if at.toss else _usual_tosses(at)
    tosses, starters = np.flatnonzero(mine), np.array([cut.rank - 1 for cut in at.cuts])

    cribs, suits = joined(variant.tossed, rest)[tosses], bonuses(at, at.toss, CRIB_SIZE)
    chance = mine[tosses, None, None] * theirs[:, starters]  # [my toss, the rest, cut]
    by_rank = show.points(CRIB_SIZE)[cribs][..., starters].astype(np.intp)
    table = np.zeros(RANKS * SCORES)
    for points, is_nobs, share in zip(suits.points, suits.is_nobs, suits.chance, strict=True):
        # Four of a suit are no flush in the crib, and a jack that is cut makes no nobs.
        added = points * (points != CRIB_SIZE) - is_nobs * (starters == JACK_INDEX)
        cells = starters * SCORES + np.minimum(by_rank + added, SCORES - 1)
        table += tally(cells, chance * share[cribs][..., None], len(table))
    return _given_starter(table.reshape(RANKS, SCORES))


def _usual_tosses(at: Situation) -> Floats:
    """[toss]: what strong players throw from my keep, and once in a while anything."""
    policy = skilled(at.variant, at.seat)
    rows = policy.row_weights(FULL_DECK[:, None])[:, 0] * (policy.keep == place_of(at.keep))
    fits = (counts(at.variant.tossed) <= left_after(at.seen)).all(axis=1)
    usual: Floats = (tally(policy.toss, rows, kinds(at.variant.tossed)) + 1e-6) * fits
    return usual
