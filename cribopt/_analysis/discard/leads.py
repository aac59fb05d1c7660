"""The lead from each keep at a score, before the starter is known."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.learnt.handover import CARD_HOLES, learnt_share
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.pegging.learnt_search import opinions
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.solved_turn import SolvedTurn
from cribopt._analysis.winning.goals import tiers
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._rules.cards import Cards
from cribopt._rules.play import Play
from cribopt._tables.ranks import RANKS, Floats, Ints, hands
from cribopt._tables.store import is_searched, is_solved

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
    stakes, variant = odds.stakes, odds.values.model.variant
    if is_searched(variant) and min(odds.game.needs) <= _SEARCHED_HOLES:
        starts = (Situation(Play.start(variant), keep, 0, toss=toss) for toss, keep in choices)
        return [SolvedTurn(start, stakes).best().rank - 1 for start in starts]
    by_lead = cache(partial(_by_lead, odds, for_points))
    leads = []
    for split, usual in enumerate(for_points):
        ranks = np.unique(hands(variant.kept)[odds.values.holding.keeps[split]])

        def worths(split: int = split, ranks: Ints = ranks) -> list[float]:
            return list(net_match_points(stakes.races, by_lead)[split, ranks])

        aims = stakes.aims(by_lead(odds.game)[split, ranks].tolist(), worths)
        leads.append(int(ranks[tiers((ranks == usual).tolist(), aims)[0][0]]))
    return leads


def _by_lead(odds: TossOdds, for_points: list[int], race: Race) -> Floats:
    """[split, rank]: the network's chance after each lead."""
    (deal,), variant = odds.deals, odds.values.model.variant
    split, weight, keep, sight = deal.cases(race)
    plays = Plays.start(variant, len(split))
    # The network reads only what the leader can see, so any cards will do for the others'.
    plays.hand[:], plays.toss[0], plays.show[0] = keep, sight.toss, sight.show
    plays.starter[:], plays.need[:] = sight.starter, sight.needs
    chances = opinions(plays, weight, split)
    best = chances.max(axis=1, keepdims=True)
    # A larger table's lead for points comes from the same network, and is known no better.
    share = learnt_share(variant, race, 0, CARD_HOLES[variant]) if is_solved(variant) else 1
    doubt = (1 - share) * 4 * best * (1 - best)
    is_other = np.arange(RANKS) != np.array(for_points)[:, None]
    by_lead: Floats = chances - doubt * _CLEARLY_BETTER * is_other
    return by_lead
