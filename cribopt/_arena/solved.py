"""The players that use the solved game. With three or four players there is none to use."""

from collections.abc import Sequence

from cribopt._analysis.discard.rank_discards import best_toss
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.pegging.playout import stored_choice
from cribopt._analysis.pegging.situation import Situation, moves_of
from cribopt._analysis.pegging.tree import strategy
from cribopt._analysis.pegging.turn import Turn
from cribopt._analysis.winning.goals import Stakes
from cribopt._arena.simple import tips_choice
from cribopt._rules.cards import Card, in_order
from cribopt._rules.position import Position
from cribopt._rules.views import DiscardView, PlayView, play_of, variant_of
from cribopt._tables.ranks import place_of
from cribopt._tables.store import is_solved


class Points:
    """The solution, blind to the score: the toss with the most points, and the stored pegging."""

    def discard(self, view: DiscardView) -> Sequence[Card]:
        model = Model("skilled", True, variant_of(view))
        return best_toss(view.hand, view.role, model, self._stakes(view) if model.solved else None)

    def play(self, view: PlayView) -> Card:
        if not is_solved(variant_of(view)):
            return tips_choice(play_of(view), view.legal)
        if len({card.rank for card in view.legal}) == 1:
            return min(view.legal)
        return self._choose(view)

    def _stakes(self, view: DiscardView) -> Stakes | None:
        return None

    def _choose(self, view: PlayView) -> Card:
        hand = in_order(view.hand)
        return hand[
            stored_choice(strategy(), moves_of(play_of(view)), place_of(hand), view.rng.random())
        ]


class Expert(Points):
    """Plays to win, with the choices of `discard --score` and `peg --score`."""

    def _stakes(self, view: DiscardView | PlayView) -> Stakes:
        position = Position(view.my_score, view.opp_score, view.role, view.target)
        return Stakes(position, "win", view.match_points)

    def _choose(self, view: PlayView) -> Card:
        situation = Situation(play_of(view), view.keep, view.role, view.starter, view.toss)
        return Turn(situation, self._stakes(view)).best()
