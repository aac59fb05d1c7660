"""Who the opponent is taken to be, and what they may have kept."""

from typing import NamedTuple

import numpy as np

from cribopt._tables.opponents import RandomTosser, Tosser, skilled
from cribopt._tables.ranks import Floats

# Styles of pegging: the stored strategy, and those of the players `tips` and `random`.
SOLVED, TIPS, RANDOM = range(3)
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

    def tosser(self, role: str, style: int) -> Tosser:
        return RandomTosser() if style == RANDOM else skilled(role, pegging=style == SOLVED)

    def keeps(self, role: str, left: Floats) -> Floats:
        """[style, their keep, starter rank], given the cards `left`[rank] that I have not seen."""
        odd = _ODD_KEEPS * RandomTosser().keep_chances(left)
        return np.array(
            [
                share * ((1 - _ODD_KEEPS) * self.tosser(role, style).keep_chances(left) + odd)
                for style, share in zip(self.styles, self.shares, strict=True)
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
