"""The players that use the exact tosses and the networks."""

from collections.abc import Sequence

from cribopt._analysis.discard.rank_discards import best_toss
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.pegging.choosing import chosen_cards
from cribopt._analysis.pegging.turn import Question
from cribopt._analysis.winning.goals import WIN, Stakes
from cribopt._engine.situation import situation_in
from cribopt._rules.cards import Card
from cribopt._rules.views import DiscardView, PlayView, play_of, position_of, variant_of


class Points:
    """Blind to the score: the toss and the value network's card, both for points."""

    def discard(self, view: DiscardView) -> Sequence[Card]:
        return best_toss(view.hand, view.seat, Model(variant_of(view)), self._stakes(view))

    def play(self, view: PlayView) -> Card:
        if not play_of(view).has_choice(view.legal):
            return min(view.legal)
        return self.choose([view])[0]

    def _stakes(self, view: DiscardView | PlayView) -> Stakes | None:
        return None

    def choose(self, views: Sequence[PlayView]) -> list[Card]:
        """A card for each of some turns that have a choice."""
        return chosen_cards([Question(situation_in(view), self._stakes(view)) for view in views])


class Expert(Points):
    """Plays to win, with the toss of `discard --score` and the value network's card. Where that is
    in doubt about much of a chance, it searches as `peg --score` does."""

    def _stakes(self, view: DiscardView | PlayView) -> Stakes:
        return Stakes(position_of(view), WIN, view.match_points)
