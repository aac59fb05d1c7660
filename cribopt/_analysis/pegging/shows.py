"""What the hands and the crib will show, as far as one seat can tell during the play."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.cards import JACK, SUITS, Card, Cards, card_of
from cribopt._rules.show import show_points
from cribopt._rules.variant import CRIB_SIZE, Variant
from cribopt._tables import show
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import (
    COPIES,
    FULL_DECK,
    JACK_INDEX,
    Floats,
    Ints,
    counts,
    joined,
    kinds,
    place_of,
    tally,
)
from cribopt._tables.show import SCORES

_MOST_JACKS = 2


def given_starter(joint: Floats) -> Floats:
    """Chances along the last axis, scaled to add to 1 wherever the starter is possible."""
    chances: Floats = joint / np.maximum(joint.sum(axis=-1, keepdims=True), 1e-300)
    return chances


class TheirShow:
    """The opponent's hand, given their keep: its ranks, and chances of nobs and a flush.

    `known_jacks` have shown their suits, `nobs` says that one of them scores, and each other jack
    scores with the chance `jack_chance`.
    """

    def __init__(
        self,
        kept: int,
        flush: float,
        known_jacks: int = 0,
        nobs: bool = False,
        jack_chance: float = 1 / COPIES,
    ) -> None:
        self.kept, self.flush = kept, flush
        hidden = counts(kept)[:, JACK_INDEX].astype(np.intp) - known_jacks
        # [keep]: its group, and [group]: the chance of nobs. Group 0 can have none.
        self.group = np.ones_like(hidden) if nobs else hidden.clip(0, _MOST_JACKS)
        self.nobs: Floats = np.arange(_MOST_JACKS + 1, dtype=np.float64) * (
            1.0 if nobs else jack_chance
        )

    def groups(self, starters: Ints) -> Ints:
        """[keep, lane]."""
        return np.where(starters == JACK_INDEX, 0, self.group[:, None])

    def nobs_chances(self, starters: Ints) -> Floats:
        """[keep, lane]."""
        return self.nobs[self.groups(starters)]

    def shifts(self, starters: Ints, width: int) -> NDArray[np.int32]:
        """[keep, lane]: where each starts, in a row of [lane, group, `width` points]."""
        blocks = np.arange(len(starters)) * len(self.nobs) + self.groups(starters)
        return np.ascontiguousarray(blocks * width + show.points(self.kept)[:, starters], np.int32)

    def by_starter(self, weight: Floats) -> Floats:
        """[starter rank, score] given the starter, from `weight`[keep, starter rank]."""
        starters, room = np.arange(weight.shape[1]), SCORES + self.kept + 1
        cells = (show.points(self.kept).astype(np.intp) + starters * room).ravel()
        nobs = (weight * self.nobs_chances(starters)).ravel()
        size = len(starters) * room
        table = tally(cells, weight.ravel() - nobs, size) + tally(cells + 1, nobs, size)
        table = (1 - self.flush) * table + self.flush * np.roll(table, self.kept)
        return given_starter(table.reshape(-1, room))


def _plain_keep_fit(kept: int, seen: Sequence[Card]) -> float | None:
    """How likely a keep that is no flush is to have the suits of its `seen` cards, next to a flush.
    `None` if they rule a flush out."""
    suits = [card.suit for card in seen if card.suit]
    if len(set(suits)) > 1:
        return None
    return COPIES ** (1.0 - len(suits)) * (len(suits) < kept) if suits else 1.0


def suit_fit(kept: int, seen: Sequence[Card]) -> Floats:
    """[is a flush]: weights for a keep, from the suits of its `seen` cards."""
    plain = _plain_keep_fit(kept, seen)
    return np.array([1, 0] if plain is None else [plain, 1], np.float64)


def their_show(
    kept: int, seen: Cards, mine: Cards, starter: Card | None, flush_rate: float
) -> TheirShow:
    """Their flush and nobs, given the cards of theirs that I have `seen`."""
    fit = _plain_keep_fit(kept, seen)
    flush = 0.0 if fit is None else flush_rate / (flush_rate + (1 - flush_rate) * fit)
    if not (starter and starter.suit):
        return TheirShow(kept, flush)
    jacks = sum(card.rank == JACK and card.suit is not None for card in seen)
    jack_chance = 0 if _has_nobs(mine, starter) else 1 / COPIES
    return TheirShow(kept, flush, jacks, _has_nobs(seen, starter), jack_chance)


def my_show(keep: Cards, toss: Cards, cuts: Sequence[Card]) -> Floats:
    """[cut, score]. A cut without a suit may have any that is left."""
    chances = np.zeros((len(cuts), SCORES + 1))
    for lane, cut in zip(chances, cuts, strict=True):
        if sum(card.rank == cut.rank for card in keep) == COPIES:
            continue
        suited = [cut] if cut.suit else [card_of(cut.rank, suit) for suit in SUITS]
        for starter in [card for card in suited if card not in keep + toss]:
            proven = show_points(keep, starter, crib=False)
            maybe = 0 if _has_nobs(keep, starter) else _nobs_chance(keep, starter)
            lane[proven : proven + 2] += 1 - maybe, maybe
    return given_starter(chances[:, :SCORES])


def crib_show(
    variant: Variant, seat: int, keep: Cards, toss: Cards, cuts: Sequence[Card], their_toss: Floats
) -> Floats:
    """[cut, score], without the rare flush, from the chances of the others' cards in it,
    `their_toss`[cards, cut]."""
    tossed, rest = variant.tossed, CRIB_SIZE - variant.tossed
    starters = np.array([cut.rank - 1 for cut in cuts])
    if toss:
        tosses, mine = np.array([place_of(toss)]), np.ones(1)
        my_nobs = np.array([[_nobs_chance(toss, cut) for cut in cuts]])
    else:
        tosses, mine = np.arange(kinds(tossed)), _usual_tosses(variant, seat, keep)
        my_nobs = counts(tossed)[:, JACK_INDEX, None] / COPIES
    # m: my toss, t: theirs, l: lane
    chance = mine[:, None, None] * their_toss
    nobs = (my_nobs[:, None] + counts(rest)[:, JACK_INDEX, None] / COPIES).clip(0, 1)
    nobs = chance * nobs * (starters != JACK_INDEX)
    points = show.points(CRIB_SIZE)[:, starters].astype(np.intp)[joined(tossed, rest)[tosses]]
    cells, size = (points + SCORES * np.arange(len(cuts))).ravel(), SCORES * len(cuts)
    table = tally(cells, (chance - nobs).ravel(), size) + tally(cells + 1, nobs.ravel(), size)
    return given_starter(table.reshape(-1, SCORES))


def _usual_tosses(variant: Variant, seat: int, keep: Cards) -> Floats:
    """[toss]: what strong players throw from this keep, or anything if they never keep it."""
    policy = skilled(variant, seat)
    rows = policy.row_weights(FULL_DECK[:, None])[:, 0]
    usual = tally(policy.toss, rows * (policy.keep == place_of(keep)), kinds(variant.tossed))
    return usual if usual.any() else np.ones_like(usual)


def _has_nobs(cards: Sequence[Card], starter: Card) -> bool:
    return starter.suit is not None and card_of(JACK, starter.suit) in cards


def _nobs_chance(cards: Sequence[Card], starter: Card) -> float:
    if starter.rank == JACK:
        return 0.0
    unsure = sum(card.rank == JACK and not (card.suit and starter.suit) for card in cards)
    return 1.0 if _has_nobs(cards, starter) else unsure / COPIES
