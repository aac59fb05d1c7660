"""What the opponent may have kept, before a card is laid."""

from cribopt._tables.opponents import RandomTosser, Tosser
from cribopt._tables.ranks import Floats

# People keep hands that a strong player never would, so this share of belief goes to any keep.
_ODD_KEEPS = 0.002


def prior(opponent: Tosser, left: Floats) -> Floats:
    """[their keep, starter rank], given the cards `left`[rank] that I have not seen."""
    odd = RandomTosser().keep_chances(left)
    return (1 - _ODD_KEEPS) * opponent.keep_chances(left) + _ODD_KEEPS * odd
