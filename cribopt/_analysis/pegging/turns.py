"""The kind of turn that suits a table."""

from typing import TYPE_CHECKING

from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.solved_turn import SolvedTurn
from cribopt._analysis.pegging.turn import Turn
from cribopt._analysis.winning.goals import Stakes
from cribopt._tables.store import is_searched, is_solved

if TYPE_CHECKING:
    from cribopt._analysis.pegging.rolled_turn import RolledTurn


def turn_at(situation: Situation, stakes: Stakes | None = None, *, rolls_out: bool = True) -> Turn:
    """Only a larger table does without its play-outs, where `rolls_out` is false."""
    if is_searched(situation.variant):
        return SolvedTurn(situation, stakes)
    return learnt_turn(situation, stakes, rolls_out=rolls_out or is_solved(situation.variant))


def learnt_turn(
    situation: Situation, stakes: Stakes | None = None, *, rolls_out: bool = True
) -> "RolledTurn":
    # Two players seldom need these.
    from cribopt._analysis.pegging.quick_turn import QuickTurn
    from cribopt._analysis.pegging.rolled_turn import RolledTurn

    kind = QuickTurn if is_solved(situation.variant) else RolledTurn
    return kind(situation, stakes, rolls_out=rolls_out)
