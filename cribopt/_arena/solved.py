"""The players that use the solved game, or at a larger table the learnt one."""

from collections.abc import Sequence

from cribopt._analysis.discard.rank_discards import best_toss
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.pegging.situation import moves_of, situation_in
from cribopt._analysis.pegging.turns import turn_at
from cribopt._analysis.winning.goals import WIN, Stakes
from cribopt._rules.cards import Card, in_order
from cribopt._rules.views import DiscardView, PlayView, play_of, position_of, variant_of
from cribopt._tables.ranks import place_of
from cribopt._tables.store import is_searched


class Points:
    """Blind to the score: the toss with the most points, and the pegging for points."""

    def discard(self, view: DiscardView) -> Sequence[Card]:
        return best_toss(view.hand, view.seat, Model(variant_of(view)), self._stakes(view))

    def play(self, view: PlayView) -> Card:
        if not play_of(view).has_choice(view.legal):
            return min(view.legal)
        return self._choose(view)

    def _stakes(self, view: DiscardView | PlayView) -> Stakes | None:
        return None

    def _choose(self, view: PlayView) -> Card:
        if not is_searched(variant := variant_of(view)):
            return self._advised(view)
        # These need numba, which a larger table does without.
        from cribopt._analysis.pegging.playout import stored_choice
        from cribopt._analysis.pegging.tree import strategy

        hand, moves = in_order(view.hand), moves_of(play_of(view))
        return hand[stored_choice(strategy(variant), moves, place_of(hand), view.rng.random())]

    def _advised(self, view: PlayView) -> Card:
        return turn_at(situation_in(view), self._stakes(view), rolls_out=False).best()


class Expert(Points):
    """Plays to win, with the choices of `discard --score` and `peg --score`. At a larger table it
    does without the play-outs of a card."""

    def _stakes(self, view: DiscardView | PlayView) -> Stakes:
        return Stakes(position_of(view), WIN, view.match_points)

    def _choose(self, view: PlayView) -> Card:
        return self._advised(view)
