"""The deal ahead of one seat that is about to toss, and what each toss makes of a race."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from cribopt._analysis.discard.seat_values import SeatValues
from cribopt._analysis.learnt import handover
from cribopt._analysis.learnt.features import Sight
from cribopt._analysis.learnt.hands import Numbers
from cribopt._analysis.learnt.player import shipped_player
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.rollout import LUCKS, drawn_columns, once_a_sight, play_on
from cribopt._analysis.pegging.shows import given_starter
from cribopt._analysis.winning.races import Race
from cribopt._tables.ranks import FIRST_ROW, RANKS, Floats, Ints, tally
from cribopt._tables.show import heels_of

# In the last holes, so many of the best keeps are played out, so many times each.
_ROLLED_KEEPS, _ROLLOUTS = 3, 700
# Every toss meets the same cards, and the same question gets the same answer.
_SEED = 0


class Deal(ABC):
    """A `hand` or a `crib` is [case, starter rank, score], given the starter. One case can stand
    for all."""

    def __init__(self, values: SeatValues, seat: int) -> None:
        self.values, self.seat, self.variant = values, seat, values.model.variant

    @abstractmethod
    def by_starter(self, race: Race, hand: Floats, crib: Floats, splits: Ints | None) -> Floats:
        """[case, starter rank]: my chance if the pegging ignores the score. It goes as it does with
        the keep of `splits`[case], or else with the usual keep."""

    @abstractmethod
    def others(self, race: Race, count: int, random: np.random.Generator) -> Plays:
        """So many deals at the lead, with the starter and the other seats' hands and shows."""

    @cached_property
    def hand(self) -> Floats:
        return given_starter(self.values.hand_spread.by_starter)

    @cached_property
    def crib(self) -> Floats:
        return given_starter(self.values.crib_spread.by_starter)

    def usual(self, race: Race) -> Floats:
        """[split, starter rank]: my chance by that model."""
        return self.by_starter(race, self.hand, self.crib, np.arange(len(self.hand)))

    def learnt_share(self, race: Race) -> float:
        stretch = handover.TOSS_HOLES[self.variant]
        return handover.learnt_share(self.variant, race, self.seat, stretch)

    def cases(self, race: Race) -> tuple[Ints, Floats, Numbers, Sight]:
        """Each starter and show that a split may have: the split, the chance, the keep's row, and
        what the seat would then know."""
        spread, holding = self.values.hand_spread.by_starter, self.values.holding
        split, starter, show = cases = np.nonzero(spread)
        needs = np.array(race.by_side(self.seat), np.int16)[:, None].repeat(len(split), axis=1)
        toss = (FIRST_ROW[holding.tossed] + holding.tosses[split]).astype(np.int16)
        sight = Sight(np.full(len(split), self.seat), needs, toss, starter, show)
        return split, spread[cases], FIRST_ROW[holding.kept] + holding.keeps[split], sight

    def learnt(self, race: Race) -> Floats:
        """[split, starter rank]: my chance by the learnt player."""
        split, weight, keep, sight = self.cases(race)
        cells, size = split * RANKS + sight.starter, len(self.values.total) * RANKS
        chances = tally(cells, weight * shipped_player(self.variant).after_cut(keep, sight), size)
        return (chances / np.maximum(tally(cells, weight, size), 1e-300)).reshape(-1, RANKS)

    def rolled(self, race: Race) -> Floats:
        """The learnt chances, corrected by play-outs where the pegging decides the race."""
        learnt, holding = self.learnt(race), self.values.holding
        if not (share := handover.rolled_share(race)):
            return learnt
        stated = learnt @ holding.cut
        order = (-stated).argsort(kind="stable")
        best = order[np.sort(np.unique(holding.keeps[order], return_index=True)[1])[:_ROLLED_KEEPS]]
        each = [self.dealt(split, race, _ROLLOUTS).cells for split in best]
        plays, player = Plays(self.variant, np.hstack(each)), shipped_player(self.variant)
        play_on(player, plays, choose=once_a_sight)
        found = player.board.after_show(plays)[self.variant.sides[self.seat]]
        found = found.reshape(len(best), -1).mean(axis=1)
        # In an open game the best of them owes something to luck, and to the model's quirks.
        changes = (1 - 2 * found * (1 - found)) * (found - stated[best])
        is_same = holding.keeps[:, None] == holding.keeps[best]
        change = np.where(is_same.any(axis=1), is_same @ changes, changes.mean())
        # Each cut moves by its share of the room that there is, so a sure result stays sure.
        room = np.where(change[:, None] > 0, (1 - learnt) * (learnt > 0), learnt * (learnt < 1))
        steps = share * change / np.maximum(room @ holding.cut, np.abs(change) + 1e-12)
        rolled: Floats = learnt + steps[:, None] * room
        return rolled

    def dealt(self, split: int, race: Race, count: int) -> Plays:
        """So many deals at the lead, around one toss."""
        random, holding, seat = np.random.default_rng(_SEED), self.values.holding, self.seat
        plays = self.others(race, count, random)
        plays.hand[seat] = FIRST_ROW[holding.kept] + holding.keeps[split]
        plays.toss[seat] = FIRST_ROW[holding.tossed] + holding.tosses[split]
        for field, chances in ((plays.show[seat], self.hand), (plays.crib, self.crib)):
            field[:] = drawn_columns(chances[split, plays.starter], random.random(count))
        plays.luck[:] = random.integers(LUCKS, size=count)
        plays.need[:] = np.array(race.by_side(seat))[:, None]
        plays.need[-1] -= heels_of(self.variant, plays.starter)
        return plays
