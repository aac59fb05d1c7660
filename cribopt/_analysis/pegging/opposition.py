"""Who the opponent is taken to be, and what they may have kept."""

from typing import NamedTuple

import numpy as np

from cribopt._rules.variant import Variant
from cribopt._tables.opponents import CribFiller, at_random, crib_filler, tosser
from cribopt._tables.ranks import Floats

# Styles of pegging: the stored strategy, and those of the players `tips` and `random`.
SOLVED, TIPS, RANDOM = range(3)
# Who each tosses like, and whether they count the pegging.
_TOSSING = {SOLVED: ("skilled", True), TIPS: ("skilled", False), RANDOM: ("random", False)}
# People make plays that no model would. Each is believed with at least this chance.
SURPRISE = 0.02
# They also keep hands that a strong player never would, so this share of belief goes to any keep.
_ODD_KEEPS = 0.002


class Opposition(NamedTuple):
    """`shares` says how likely the opponent is to have each of the `styles`.

    `caution` is the points taken off a card that the solution shuns.
    """

    styles: tuple[int, ...]
    shares: tuple[float, ...]
    heeds_score: bool = False
    caution: float = 0.0

    def crib_filler(self, variant: Variant, my_seat: int) -> CribFiller:
        opponent, pegging = _TOSSING[self.styles[0]]
        return crib_filler(variant, opponent, my_seat, pegging)

    def keeps(self, variant: Variant, seat: int, left: Floats) -> Floats:
        """[style, the seat's keep, starter rank], given the cards `left`[rank] that I have not
        seen."""
        odd = _ODD_KEEPS * at_random(variant).keep_chances(left)
        tossers = (tosser(variant, _TOSSING[s][0], seat, _TOSSING[s][1]) for s in self.styles)
        return np.array(
            [
                share * ((1 - _ODD_KEEPS) * each.keep_chances(left) + odd)
                for each, share in zip(tossers, self.shares, strict=True)
            ]
        )


SOLUTION = Opposition((SOLVED,), (1.0,))
# A best reply to the solution alone leans on its quirks, and does worse than the solution itself
# against anyone else. So a skilled opponent is believed to be an ordinary one some of the time.
# Against a strong stranger, a card that the solution shuns is still worth less than it looks.
OPPOSITIONS = {
    "skilled": Opposition((SOLVED, TIPS), (0.85, 0.15), heeds_score=True, caution=0.1),
    "tips": Opposition((TIPS,), (1.0,)),
    "random": Opposition((RANDOM,), (1.0,)),
}
