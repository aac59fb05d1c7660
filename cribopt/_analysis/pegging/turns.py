"""The kind of turn that suits a table."""

from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.solved_turn import SolvedTurn
from cribopt._analysis.pegging.turn import Turn
from cribopt._analysis.winning.goals import Stakes
from cribopt._tables.store import is_searched, is_solved


def turn_at(situation: Situation, stakes: Stakes | None = None, *, rolls_out: bool = True) -> Turn:
    """Only a larger table does without its play-outs, where `rolls_out` is false."""
    if is_searched(situation.variant):
        return SolvedTurn(situation, stakes)
    from cribopt._analysis.pegging.rolled_turn import RolledTurn  # Two players seldom need it.

    return RolledTurn(situation, stakes, rolls_out=rolls_out or is_solved(situation.variant))
