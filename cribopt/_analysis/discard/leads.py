"""Pone's lead from each keep at a score, before the starter is known."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.learnt.handover import CARD_HOLES, learnt_share
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.pegging.learnt_search import opinions
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.turn import Turn
from cribopt._analysis.winning.goals import tiers
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._rules.cards import Cards
from cribopt._rules.play import Play
from cribopt._rules.position import PONE
from cribopt._rules.variant import SIX_CARD
from cribopt._tables.ranks import KEPT, RANKS, Floats, Ints, hands

# Once a side needs so few holes, each lead is searched as `peg` would. Loading the search takes
# most of a second, and any earlier it would add only about 0.1 in 100.
_SEARCHED_HOLES = 8
# More than the network's usual error in the gap between two leads, midway through an even race.
_CLEARLY_BETTER = 0.005


def leads_at_score(
    odds: TossOdds, choices: Sequence[tuple[Cards, Cards]], for_points: list[int]
) -> list[int]:
    """[split]: a rank index, given each split's toss and keep. Far from the end, the lead
    `for_points` is known more finely, and stands unless the score makes another clearly better."""
    stakes = odds.stakes
    if min(odds.game.mine, odds.game.theirs) <= _SEARCHED_HOLES:
        starts = (Situation(Play.start(), keep, PONE, toss=toss) for toss, keep in choices)
        return [Turn(start, stakes).best().rank - 1 for start in starts]
    by_lead = cache(partial(_by_lead, odds, for_points))
    leads = []
    for split, usual in enumerate(for_points):
        ranks = np.unique(hands(KEPT)[odds.values.holding.keeps[split]])

        def worths(split: int = split, ranks: Ints = ranks) -> list[float]:
            return list(net_match_points(stakes.races, by_lead)[split, ranks])

        aims = stakes.aims(by_lead(odds.game)[split, ranks].tolist(), worths)
        leads.append(int(ranks[tiers((ranks == usual).tolist(), aims)[0][0]]))
    return leads


def _by_lead(odds: TossOdds, for_points: list[int], race: Race) -> Floats:
    """[split, rank]: the network's chance after each lead."""
    split, weight, keep, sight = odds.cases(race)
    plays = Plays.start(SIX_CARD, len(split))
    # The network reads only what pone can see, so any cards will do for the dealer's.
    plays.hand[:], plays.toss[0], plays.show[0] = keep, sight.toss, sight.show
    plays.starter[:], plays.need[:] = sight.starter, sight.needs
    chances = opinions(plays, weight, split)
    best = chances.max(axis=1, keepdims=True)
    doubt = (1 - learnt_share(race, odds.seat, CARD_HOLES)) * 4 * best * (1 - best)
    is_other = np.arange(RANKS) != np.array(for_points)[:, None]
    by_lead: Floats = chances - doubt * _CLEARLY_BETTER * is_other
    return by_lead
