"""A seat's choice in the middle of a game, as a puzzle to hint at or to grade."""

from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import Stakes
from cribopt._coach.puzzles import CardPuzzle, Puzzle, TossPuzzle
from cribopt._rules.views import DiscardView, PlayView, position_of, variant_of


def puzzle_at(view: DiscardView | PlayView, goal: str) -> Puzzle:
    stakes = Stakes(position_of(view), goal, view.match_points)
    if isinstance(view, DiscardView):
        return TossPuzzle(view.hand, (view.seat,), Model(variant_of(view)), stakes)
    from cribopt._engine.situation import situation_in

    return CardPuzzle(view.hand, situation_in(view), stakes)
