"""A drill as one stacked deal of a `Game`, with all but the learner's part played for them."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING

from cribopt._coach.grading import Method
from cribopt._coach.puzzles import CardPuzzle, Puzzle, TossPuzzle
from cribopt._rules import events as ev
from cribopt._rules.cards import Card, Cards
from cribopt._rules.game import Game
from cribopt._rules.play import Play
from cribopt._rules.position import TARGETS, role_of
from cribopt._rules.record import play_after
from cribopt._rules.variant import Variant
from cribopt._rules.views import DiscardView, PlayView, play_of
from cribopt._support.choices import COUNT, DISCARD, PEG

if TYPE_CHECKING:
    from cribopt._engine.situation import Situation


@dataclass(frozen=True)
class Drill:
    """A deal, and the `kind` of thing that the learner in `seat` must do with it.

    `keeps` and `tosses` go by seat. In a discard drill the learner splits their cards afresh, and
    in a counting drill `crib` says whether they count the crib or their hand.
    """

    kind: str
    variant: Variant
    seat: int
    keeps: tuple[Cards, ...]
    tosses: tuple[Cards, ...]
    from_pack: Cards
    starter: Card
    crib: bool = False

    @property
    def keep(self) -> Cards:
        return self.keeps[self.seat]

    @property
    def role(self) -> str:
        return role_of(self.variant, self.seat)


def _situation(view: PlayView) -> "Situation":
    """The learner is shown no toss, so no seat goes by one."""
    from cribopt._engine.situation import situation_in

    return replace(situation_in(view), toss=())


def puzzle_in(view: DiscardView | PlayView, method: Method) -> Puzzle:
    if isinstance(view, PlayView):
        return CardPuzzle(view.hand, _situation(view))
    return TossPuzzle(view.hand, (view.seat,), method.model)


def _computers_card(view: PlayView) -> Card:
    from cribopt._analysis.pegging.choosing import chosen_card
    from cribopt._analysis.pegging.turn import Question

    return chosen_card(Question(_situation(view)))


class DrillGame:
    """Call `advance`, and while it says so, make the learner's move in `game`."""

    def __init__(self, drill: Drill) -> None:
        self.drill, self._seat = drill, drill.seat
        hands = (keep + toss for keep, toss in zip(drill.keeps, drill.tosses, strict=True))
        pack = [*(card for hand in hands for card in hand), *drill.from_pack, drill.starter]
        # With this dealer, each chair has the number of its seat in the deal.
        dealer, muggins = drill.variant.players - 1, drill.kind == COUNT
        self.game = Game(
            **drill.variant.options,
            target=max(TARGETS),
            seed=0,
            dealer=dealer,
            packs=[pack],
            muggins=muggins,
        )

    @property
    def play(self) -> Play:
        return reduce(play_after, self.game.events, Play.start(self.drill.variant))

    def advance(self) -> bool:
        """Play up to the learner's next choice. False if the drill has none left."""
        while not self._is_over():
            if self._is_learners_choice():
                return True
            self._move()
        return False

    def _is_over(self) -> bool:
        events = self.game.events
        if self.drill.kind == DISCARD:
            return any(isinstance(each, ev.Tossed) and each.seat == self._seat for each in events)
        if self.drill.kind == COUNT:
            return any(map(self._is_to_count, events[:-1]))
        return self.play.turn is None

    def _is_learners_choice(self) -> bool:
        view = self.game.view
        if self.drill.kind == COUNT:
            return self._is_to_count(self.game.events[-1])
        if self.game.turn != self._seat:
            return False
        return self.drill.kind == DISCARD or (isinstance(view, PlayView) and self._matters(view))

    def _is_to_count(self, event: ev.Event) -> bool:
        wanted = (self._seat, self.drill.crib)
        return isinstance(event, ev.Shown) and (event.seat, event.crib) == wanted

    def _matters(self, view: PlayView) -> bool:
        return self.drill.kind == PEG and play_of(view).has_choice(view.hand)

    def _move(self) -> None:
        view = self.game.view
        if isinstance(view, DiscardView):
            self.game.discard(self.drill.tosses[view.seat])
        elif isinstance(view, PlayView):
            self.game.play(_computers_card(view) if self._matters(view) else view.legal[0])
        else:
            self.game.claim()
