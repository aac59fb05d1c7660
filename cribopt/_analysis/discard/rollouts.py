"""How a toss's deal may go, from many play-outs by the learnt player in both seats."""

from typing import NamedTuple

import numpy as np

from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.learnt.player import shipped_player
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.rollout import LUCKS, drawn_columns, evenly_drawn, play_on
from cribopt._analysis.pegging.evidence import agreeing_with
from cribopt._analysis.pegging.shows import TheirShow, given_starter
from cribopt._analysis.winning.races import Race
from cribopt._rules.variant import SIX_CARD
from cribopt._tables import show
from cribopt._tables.ranks import FIRST_ROW, JACK_INDEX, KEPT, RANKS, Floats, Ints, Shorts, tally
from cribopt._tables.show import HAND_FLUSH

ROLLOUTS = 2000
WAYS = ("pegging", "show", "later")
# Every toss meets the same cards, and the same question gets the same answer.
_SEED = 0


class Outlook(NamedTuple):
    wins_by: Floats  # [way]
    pegged: Floats  # [my points, theirs], without his heels, and no further than the finish
    with_heels: Floats


def outlook(odds: TossOdds, split: int, race: Race) -> Outlook:
    plays, seat, player = _dealt(odds, split, race), odds.seat, shipped_player()
    at_the_cut, at_the_lead = np.array(race.by_seat(seat))[:, None], plays.need.clip(0)
    play_on(player, plays)
    won = player.board.after_show(plays)[seat].astype(np.float64)
    shown = plays.show + np.array([0, 1])[:, None] * plays.crib
    way = np.select([plays.need.min(axis=0) <= 0, (plays.need <= shown).any(axis=0)], [0, 1], 2)

    chance = odds.chances(race)[split]
    wins, losses = agreeing_with(chance, won)

    def spread(start: Ints | Shorts) -> Floats:
        mine, theirs = (start - plays.need.clip(0))[[seat, 1 - seat]].astype(np.intp)
        width = theirs.max() + 1
        pegged = tally(mine * width + theirs, wins + losses, (mine.max() + 1) * width)
        return pegged.reshape(-1, width)

    # A win too rare for any play-out to find is put down to the first way that is in reach.
    ways = tally(way, wins, len(WAYS)) if won.any() else chance * np.eye(len(WAYS))[way.min()]
    return Outlook(ways, spread(at_the_lead), spread(at_the_cut))


def _dealt(odds: TossOdds, split: int, race: Race) -> Plays:
    random, values, seat = np.random.default_rng(_SEED), odds.values, odds.seat
    # With the starter as the first axis, each rank gets just its share of the draws.
    kept = odds.their_keeps(race).transpose(2, 1, 0)
    kept = kept * (values.holding.cut / np.maximum(kept.sum(axis=(1, 2)), 1e-300))[:, None, None]
    starter, keep, is_flush = np.unravel_index(evenly_drawn(kept, ROLLOUTS), kept.shape)
    nobs = TheirShow(0).nobs_chances(np.arange(RANKS))[keep, starter] > random.random(ROLLOUTS)

    plays = Plays.start(SIX_CARD, ROLLOUTS)
    plays.hand[seat] = FIRST_ROW[KEPT] + values.holding.keeps[split]
    plays.toss[seat] = FIRST_ROW[SIX_CARD.tossed] + values.holding.tosses[split]
    plays.hand[1 - seat] = FIRST_ROW[KEPT] + keep
    plays.show[1 - seat] = show.points()[keep, starter] + HAND_FLUSH * is_flush + nobs
    for field, spread in ((plays.show[seat], values.hand_spread), (plays.crib, values.crib_spread)):
        chances = given_starter(spread.by_starter[split])[starter]
        field[:] = drawn_columns(chances, random.random(ROLLOUTS))
    plays.starter[:], plays.luck[:] = starter, random.integers(LUCKS, size=ROLLOUTS)
    plays.need[:] = np.array(race.by_seat(seat))[:, None]
    plays.need[-1] -= SIX_CARD.heels * (starter == JACK_INDEX)
    return plays
