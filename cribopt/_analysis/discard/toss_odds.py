"""Each toss's chance of winning, and its match points, at a score."""

from functools import cached_property

import numpy as np

from cribopt._analysis.discard import usual_deal
from cribopt._analysis.discard.seat_values import Model, SeatValues, seat_values_for
from cribopt._analysis.learnt import handover
from cribopt._analysis.learnt.features import Sight
from cribopt._analysis.learnt.hands import Numbers
from cribopt._analysis.learnt.player import shipped_player
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.rollout import (
    LUCKS,
    drawn_columns,
    evenly_drawn,
    once_a_sight,
    play_on,
)
from cribopt._analysis.pegging.learnt_search import learnt_keeps
from cribopt._analysis.pegging.shows import TheirShow, given_starter
from cribopt._analysis.winning.goals import Stakes
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._rules.position import SEATS, other_role
from cribopt._rules.variant import SIX_CARD
from cribopt._tables import keeps, show, wins
from cribopt._tables.ranks import FIRST_ROW, JACK_INDEX, KEPT, RANKS, Floats, Ints, tally
from cribopt._tables.show import HAND_FLUSH

# In the last holes, so many of the best keeps are played out, so many times each.
_ROLLED_KEEPS, _ROLLOUTS = 3, 700
# Every toss meets the same cards, and the same question gets the same answer.
_SEED = 0


class TossOdds:
    """One seat's chances. Arrays run over its splits, and nothing is worked out until asked for.

    Without `rolls_out`, the last holes are left to the networks, which is quicker and less true.
    """

    def __init__(self, values: SeatValues, stakes: Stakes, *, rolls_out: bool = True) -> None:
        self._rolls_out = rolls_out
        self.values, self.stakes, self.seat = values, stakes, SEATS[values.role]
        self.game = stakes.races[0]
        self._by_starter: dict[Race, Floats] = {}

    def learnt_share(self, race: Race) -> float:
        return handover.learnt_share(race, self.seat, handover.TOSS_HOLES)

    @property
    def is_learnt(self) -> bool:
        return self.values.model.pegging and any(map(self.learnt_share, self.stakes.races))

    @cached_property
    def wins(self) -> list[float]:
        chances: list[float] = self.chances(self.game).tolist()
        return chances

    @cached_property
    def match_points(self) -> list[float]:
        worths: list[float] = net_match_points(self.stakes.races, self.chances).tolist()
        return worths

    @property
    def aims(self) -> list[float]:
        """What the tosses are ordered by, before points."""
        return self.stakes.aims(self.wins, lambda: self.match_points)

    def chances(self, race: Race) -> Floats:
        chances: Floats = (self.by_starter(race) @ self.values.holding.cut).clip(0, 1)
        return chances

    def by_starter(self, race: Race) -> Floats:
        """[split, starter rank]: my chance in a race."""
        if race not in self._by_starter:
            self._by_starter[race] = self._mixed(race).clip(0, 1)
        return self._by_starter[race]

    def _mixed(self, race: Race) -> Floats:
        model = self.values.model
        share, is_skilled = self.learnt_share(race) * model.pegging, model.opponent == "skilled"
        usual = self._usual(race)
        if not share:
            return usual
        # The networks know only a skilled opponent. What they add to the usual pegging against
        # that one is carried over to any other.
        skilled = usual if is_skilled else self._against_skilled._usual(race)
        added = (self if is_skilled else self._against_skilled)._rolled(race) - skilled
        # The model's gaps between tosses have no noise, and both together choose better than
        # either. The best toss keeps its learnt chance, which is the truer.
        say = handover.say_between_tosses(race)
        best = ((skilled + say * added) @ self.values.holding.cut).argmax()
        mixed: Floats = usual + share * (say * added + (1 - say) * added[best])
        return mixed

    @cached_property
    def _against_skilled(self) -> "TossOdds":
        (values,) = seat_values_for(self.values.holding, Model("skilled", True), [self.values.role])
        return TossOdds(values, self.stakes, rolls_out=self._rolls_out)

    def their_keeps(self, race: Race) -> Floats:
        """[is a flush, their keep, starter rank]."""
        model, left, role = self.values.model, self.values.holding.left, self.values.role
        flush = wins.flush_rate()
        usual = np.multiply.outer([1 - flush, flush], model.facing(role).keep_chances(left))
        if not (share := self.learnt_share(race)) or model.opponent != "skilled":
            return usual
        learnt = learnt_keeps(other_role(role), race.by_seat(self.seat), left)
        return usual + share * (learnt - usual)

    def shows(self, race: Race) -> usual_deal.Shows:
        kept = self.their_keeps(race)
        return usual_deal.Shows(
            given_starter(self.values.hand_spread.by_starter),
            TheirShow(kept[1].sum()).by_starter(kept.sum(axis=0))[None],
            given_starter(self.values.crib_spread.by_starter),
        )

    @property
    def usual_pegging(self) -> Floats:
        """[split, my points, theirs], when both seats ignore the score."""
        if self.values.model.pegging:
            return keeps.pegging_spreads(self.values.role, self.values.holding.keeps)
        return keeps.average_spread(self.values.role)[None]

    def _usual(self, race: Race) -> Floats:
        return usual_deal.by_starter(self.shows(race), self.usual_pegging, self.seat, race)

    def cases(self, race: Race) -> tuple[Ints, Floats, Numbers, Sight]:
        """Each starter and show that a split may have: the split, the chance, the keep's row, and
        what the seat would then know."""
        spread, holding = self.values.hand_spread.by_starter, self.values.holding
        split, starter, show = cases = np.nonzero(spread)
        needs = np.array(race.by_seat(self.seat), np.int16)[:, None].repeat(len(split), axis=1)
        toss = (FIRST_ROW[SIX_CARD.tossed] + holding.tosses[split]).astype(np.int16)
        sight = Sight(np.full(len(split), self.seat), needs, toss, starter, show)
        return split, spread[cases], FIRST_ROW[KEPT] + holding.keeps[split], sight

    def _learnt(self, race: Race) -> Floats:
        split, weight, keep, sight = self.cases(race)
        cells, size = split * RANKS + sight.starter, len(self.values.total) * RANKS
        chances = tally(cells, weight * shipped_player().after_cut(keep, sight), size)
        return (chances / np.maximum(tally(cells, weight, size), 1e-300)).reshape(-1, RANKS)

    def _rolled(self, race: Race) -> Floats:
        """The learnt chances, corrected by play-outs where the pegging decides the race."""
        learnt, holding = self._learnt(race), self.values.holding
        if not (share := handover.rolled_share(race) * self._rolls_out):
            return learnt
        stated = learnt @ holding.cut
        order = (-stated).argsort(kind="stable")
        best = order[np.sort(np.unique(holding.keeps[order], return_index=True)[1])[:_ROLLED_KEEPS]]
        each = [self.dealt(split, race, _ROLLOUTS).cells for split in best]
        plays, player = Plays(SIX_CARD, np.hstack(each)), shipped_player()
        play_on(player, plays, choose=once_a_sight)
        found = player.board.after_show(plays)[self.seat].reshape(len(best), -1).mean(axis=1)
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
        random, values, seat = np.random.default_rng(_SEED), self.values, self.seat
        # With the starter as the first axis, each rank gets just its share of the draws.
        kept = self.their_keeps(race).transpose(2, 1, 0)
        scale = values.holding.cut / np.maximum(kept.sum(axis=(1, 2)), 1e-300)
        kept = kept * scale[:, None, None]
        starter, keep, is_flush = np.unravel_index(evenly_drawn(kept, count), kept.shape)
        nobs = TheirShow(0).nobs_chances(np.arange(RANKS))[keep, starter] > random.random(count)

        plays = Plays.start(SIX_CARD, count)
        plays.hand[seat] = FIRST_ROW[KEPT] + values.holding.keeps[split]
        plays.toss[seat] = FIRST_ROW[SIX_CARD.tossed] + values.holding.tosses[split]
        plays.hand[1 - seat] = FIRST_ROW[KEPT] + keep
        plays.show[1 - seat] = show.points()[keep, starter] + HAND_FLUSH * is_flush + nobs
        for field, spread in (
            (plays.show[seat], values.hand_spread),
            (plays.crib, values.crib_spread),
        ):
            chances = given_starter(spread.by_starter[split])[starter]
            field[:] = drawn_columns(chances, random.random(count))
        plays.starter[:], plays.luck[:] = starter, random.integers(LUCKS, size=count)
        plays.need[:] = np.array(race.by_seat(seat))[:, None]
        plays.need[-1] -= SIX_CARD.heels * (starter == JACK_INDEX)
        return plays
