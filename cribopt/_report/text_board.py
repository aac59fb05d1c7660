"""A cribbage board in text: streets of 60 holes, with a lane for each side."""

from collections.abc import Sequence

from cribopt._rules.position import Pegs, skunk_lines

_STREET, _GROUP = 60, 5
_LABEL = 6
_FRONT, _BACK, _HOLE = "●", "○", "·"


def board(lanes: Sequence[tuple[str, Pegs]], target: int) -> str:
    """Lanes have labels of up to five letters. A bar marks the skunk line."""
    lines = []
    for start in range(0, target - 1, _STREET):
        # The game hole goes on the end of a full street, and not on a street of its own.
        end = target if target <= start + _STREET + 1 else start + _STREET
        tens = range(start + 10, end + 1, 10)
        lines.append(" " * (_LABEL - 1) + "".join(f"{hole:{2 * _GROUP + 2}}" for hole in tens))
        for label, pegs in lanes:
            holes = (_hole(hole, pegs) + _gap(hole, target) for hole in range(start + 1, end + 1))
            lines.append(f"{label:{_LABEL}}{''.join(holes)}".rstrip())
    return "\n".join(lines)


def _hole(hole: int, pegs: Pegs) -> str:
    return _FRONT if hole == pegs.front else _BACK if hole == pegs.back else _HOLE


def _gap(hole: int, target: int) -> str:
    return "|" if hole in skunk_lines(target)[:1] else "" if hole % _GROUP else " "
