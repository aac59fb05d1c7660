"""How a toss's deal may go, from many play-outs by the learnt player in both seats."""

from typing import NamedTuple

import numpy as np

from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.learnt.player import shipped_player
from cribopt._analysis.learnt.rollout import once_a_sight, play_on
from cribopt._analysis.pegging.evidence import agreeing_with
from cribopt._analysis.winning.races import Race
from cribopt._tables.ranks import Floats, Ints, Shorts, tally

ROLLOUTS = 2000
WAYS = ("pegging", "show", "later")


class Outlook(NamedTuple):
    wins_by: Floats  # [way]
    pegged: Floats  # [my points, theirs], without his heels, and no further than the finish
    with_heels: Floats


def outlook(odds: TossOdds, split: int, race: Race) -> Outlook:
    plays, seat, player = odds.dealt(split, race, ROLLOUTS), odds.seat, shipped_player()
    at_the_cut, at_the_lead = np.array(race.by_seat(seat))[:, None], plays.need.clip(0)
    play_on(player, plays, choose=once_a_sight)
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
