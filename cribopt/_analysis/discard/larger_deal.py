"""The chance of winning a race from one deal at a larger table, if the pegging goes as usual.

Given the starter, each side's points are taken as independent of the others'. Pegging out comes
first, then the seats count in turn, and whatever is still undecided is valued by the win table.
"""

from math import prod

import numpy as np

from cribopt._analysis.discard.deal import Deal
from cribopt._analysis.learnt.player import shipped_player
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.pegging.hidden_hands import HiddenHands
from cribopt._analysis.pegging.opposition import OPPOSITIONS
from cribopt._analysis.pegging.shows import TheirShow
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.winning.races import Race
from cribopt._rules.cards import card_of
from cribopt._rules.play import Play
from cribopt._rules.variant import Variant
from cribopt._tables import keeps, store, wins
from cribopt._tables.opponents import tosser
from cribopt._tables.ranks import FULL_DECK, JACK_INDEX, RANKS, Floats, Ints

# No side's deal scores this much more than once in a million, so any more is counted as this.
_MOST_POINTS = {2: 84, 3: 60}
_TILTS = 4


@store.cached
def _their_hand(variant: Variant, opponent: str, seat: int, pegging: bool) -> Floats:
    """[1, starter rank, score]. My own cards would change it alike for every toss."""
    kept = tosser(variant, opponent, seat, pegging).keep_chances(FULL_DECK)
    return TheirShow(variant.kept, wins.flush_rate(variant)).by_starter(kept)[None]


def _tilted(usual: Floats, means: Floats) -> Floats:
    """[case, side, points]: the spreads nearest to the `usual` ones that have these means."""
    points, tilt = np.arange(usual.shape[-1]), np.zeros_like(means)
    for _ in range(_TILTS):
        spreads: Floats = usual * np.exp(tilt[..., None] * points)
        spreads /= spreads.sum(axis=-1, keepdims=True)
        mean = spreads @ points
        tilt += (means - mean) / (spreads @ points**2 - mean**2)
    return spreads


def _added(parts: list[Floats]) -> Floats:
    """The spread of a sum, along the last axis."""
    size = 2 ** sum(part.shape[-1] for part in parts).bit_length()
    waves = np.fft.rfft(parts[0], size)
    for part in parts[1:]:
        waves = waves * np.fft.rfft(part, size)
    return np.fft.irfft(waves, size).clip(0)


class LargerDeal(Deal):
    def _pegging(self, splits: Ints | None) -> Floats:
        """[side, case, starter rank, points], with his heels."""
        spreads = keeps.usual_side_pegging(self.variant)[None]
        if splits is not None and self.values.model.pegging:
            means = keeps.side_pegging(self.variant, self.values.holding.keeps[splits])[self.seat]
            spreads = _tilted(spreads, np.roll(means, self.seat, axis=1))
        heels = self.variant.heels
        by_starter = np.pad(spreads.swapaxes(0, 1), ((0, 0), (0, 0), (0, heels)))[:, :, None]
        by_starter = by_starter.repeat(RANKS, axis=2)
        by_starter[-1, :, JACK_INDEX] = np.roll(by_starter[-1, :, JACK_INDEX], heels, axis=-1)
        return by_starter

    def _shows(self, seat: int, hand: Floats, crib: Floats) -> list[Floats]:
        model = self.values.model
        if seat != self.seat:
            hand = _their_hand(self.variant, model.opponent, seat, model.pegging)
        return [hand] + [crib] * (seat == self.variant.players - 1)

    def by_starter(self, race: Race, hand: Floats, crib: Floats, splits: Ints | None) -> Floats:
        needs, mine = race.by_side(self.seat), self.variant.sides[self.seat]
        pegged = list(zip(needs, self._pegging(splits), strict=True))
        pegs_out = [points[..., need:].sum(axis=-1) for need, points in pegged]
        # Of the sides that peg enough, any is taken to be first.
        one, other, *_ = (*(out for side, out in enumerate(pegs_out) if side != mine), 0)
        chances = pegs_out[mine] * (1 - (one + other) / 2 + one * other / 3)

        # Each side's points so far, in the deals in which it is still short.
        totals = [points[..., :need] for need, points in pegged]
        for seat, side in enumerate(self.variant.sides):
            total = _added([totals[side], *self._shows(seat, hand, crib)])
            totals[side] = total[..., : needs[side]]
            if side == mine:
                still_in = (each.sum(axis=-1) for at, each in enumerate(totals) if at != mine)
                chances = chances + total[..., needs[side] :].sum(axis=-1) * prod(still_in)
        most = _MOST_POINTS[len(needs)]
        for total in totals:
            total[..., most - 1 : most] += total[..., most:].sum(axis=-1, keepdims=True)
        by_starter: Floats = chances + self._later(needs, [total[..., :most] for total in totals])
        if needs[-1] <= self.variant.heels:
            by_starter[:, JACK_INDEX] = mine == len(needs) - 1
        return by_starter

    def _later(self, needs: tuple[int, ...], totals: list[Floats]) -> Floats:
        """[case, starter rank]: my chance of winning in a later deal."""
        sides, cases = len(needs), np.broadcast_shapes(*(total.shape[:2] for total in totals))
        # The deal passes to the left, so each side moves down one.
        table = np.moveaxis(wins.by_side(self.variant)[(self.seat - 1) % sides], -1, 0)
        reach = (slice(n, n - t.shape[-1], -1) for n, t in zip(needs, totals, strict=True))
        later = table[tuple(reach)]
        first, *rest = (
            np.broadcast_to(total, (*cases, total.shape[-1])).reshape(-1, total.shape[-1])
            for total in totals
        )
        chances = first.astype(np.float32) @ later.reshape(len(later), -1)
        for total in rest:
            chances = (total[:, None] @ chances.reshape(*total.shape, -1))[:, 0]
        by_starter: Floats = chances.reshape(cases)
        return by_starter

    def others(self, race: Race, count: int, random: np.random.Generator) -> Plays:
        # Every split has seen the same cards, so the first stands for them all.
        holding, model = self.values.holding, self.values.model
        keep, toss = (
            tuple(card_of(rank + 1) for rank in holding.ranks[places[0]].tolist())
            for places in holding.split[:2]
        )
        at = Situation(
            Play.start(self.variant),
            keep,
            self.seat,
            toss=toss,
            opponent=OPPOSITIONS[model.opponent],
        )
        hidden = HiddenHands(at, shipped_player(self.variant), race.by_side(self.seat))
        return hidden.sample(count, random)
