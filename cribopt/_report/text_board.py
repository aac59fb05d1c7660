"""A cribbage board in text: streets of 60 holes, with a lane for each side."""

from collections.abc import Sequence
from typing import NamedTuple

from cribopt._rules.position import SKUNK_LINES

_STREET, _GROUP = 60, 5
_LABEL = 6
_FRONT, _BACK, _HOLE = "●", "○", "·"


class Pegs(NamedTuple):
    """A side's two pegs. One in hole 0 has not come on to the board."""

    front: int = 0
    back: int = 0

    def moved_to(self, score: int) -> "Pegs":
        """The back peg leapfrogs the front one, so that the gap shows the last score."""
        return Pegs(score, self.front)


def board(lanes: Sequence[tuple[str, Pegs]], target: int) -> str:
    """Lanes have labels of up to five letters. A bar marks the skunk line."""
    lines = []
    for start in range(0, target - 1, _STREET):
        tens = range(start + 10, start + _STREET + 1, 10)
        lines.append(" " * (_LABEL - 1) + "".join(f"{hole:{2 * _GROUP + 2}}" for hole in tens))
        end = start + _STREET + (start + _STREET + 1 == target)
        for label, pegs in lanes:
            holes = (_hole(hole, pegs) + _gap(hole, target) for hole in range(start + 1, end + 1))
            lines.append(f"{label:{_LABEL}}{''.join(holes)}".rstrip())
    return "\n".join(lines)


def _hole(hole: int, pegs: Pegs) -> str:
    return _FRONT if hole == pegs.front else _BACK if hole == pegs.back else _HOLE


def _gap(hole: int, target: int) -> str:
    return "|" if hole == SKUNK_LINES[target][0] else "" if hole % _GROUP else " "
