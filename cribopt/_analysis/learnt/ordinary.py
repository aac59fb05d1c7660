"""How ordinary players choose a card, in many deals at once. Twins of the players in `_arena`."""

import numpy as np

from cribopt._analysis.learnt.hands import HELD
from cribopt._analysis.learnt.plays import PIPS, Plays
from cribopt._rules.play import OPEN_TO_TENS
from cribopt._tables.ranks import RANKS, Floats


def by_the_tips(plays: Plays) -> Floats:
    """[deal, rank]: the chance of each card. The seat to move must have one to lay."""
    count = plays.count[:, None] + PIPS[:RANKS]
    is_safe, is_low_lead = ~np.isin(count, OPEN_TO_TENS), (plays.count[:, None] == 0) & (count < 5)
    merit = ((2 * plays.points_by_rank() + is_safe) * 2 + is_low_lead) * RANKS + np.arange(RANKS)
    chances: Floats = np.eye(RANKS)[np.where(plays.legal(), merit, -1).argmax(axis=1)]
    return chances


def at_random(plays: Plays) -> Floats:
    """The same, for any card that fits."""
    cards = HELD.take(plays.of(plays.hand, plays.turn), axis=0) * plays.legal()
    chances: Floats = cards / cards.sum(axis=1, keepdims=True)
    return chances
