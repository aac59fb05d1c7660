"""How a toss's deal may go, from many play-outs by the learnt player in every seat."""

from typing import NamedTuple

import numpy as np

from cribopt._analysis.discard.deal import Deal
from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.learnt.player import shipped_player
from cribopt._analysis.learnt.rollout import once_a_sight, play_on
from cribopt._analysis.pegging.evidence import agreeing_with
from cribopt._analysis.winning.races import Race
from cribopt._tables.ranks import Floats, Ints, tally

ROLLOUTS, QUICK_ROLLOUTS = 2000, 300
WAYS = ("pegging", "show", "later")


class Outlook(NamedTuple):
    wins_by: Floats  # [way]
    pegged: Floats  # [my side's points, the nearest rival's], without his heels, up to the finish
    with_heels: Floats


def outlook(odds: TossOdds, split: int, race: Race, count: int) -> Outlook:
    each = [_played(deal, split, race, count // len(odds.deals)) for deal in odds.deals]
    won, way, pegged, with_heels = (np.concatenate(parts, -1) for parts in zip(*each, strict=True))
    chance = odds.chances(race)[split]
    wins, losses = agreeing_with(chance, won)

    def spread(mine: Ints, theirs: Ints) -> Floats:
        width = theirs.max() + 1
        cells = tally(mine * width + theirs, wins + losses, (mine.max() + 1) * width)
        return cells.reshape(-1, width)

    # A win too rare for any play-out to find is put down to the first way that is in reach.
    ways = tally(way, wins, len(WAYS)) if won.any() else chance * np.eye(len(WAYS))[way.min()]
    return Outlook(ways, spread(*pegged), spread(*with_heels))


def _played(deal: Deal, split: int, race: Race, count: int) -> tuple[Floats, Ints, Ints, Ints]:
    """For each play-out: my chance, how it ended, and the two sides' pegging without and with his
    heels."""
    plays, player = deal.dealt(split, race, count), shipped_player(deal.variant)
    at_the_cut, at_the_lead = np.array(race.by_side(deal.seat))[:, None], plays.need.clip(0)
    play_on(player, plays, choose=once_a_sight)
    sides = [deal.variant.sides[deal.seat], race.nearest_rival(deal.seat)]
    shown = plays.show.reshape(-1, *plays.need.shape).sum(axis=0)
    shown[-1] += plays.crib
    way = np.select([plays.need.min(axis=0) <= 0, (plays.need <= shown).any(axis=0)], [0, 1], 2)
    without, with_heels = (
        (start - plays.need.clip(0))[sides].astype(np.intp) for start in (at_the_lead, at_the_cut)
    )
    return player.board.after_show(plays)[sides[0]].astype(np.float64), way, without, with_heels
