"""Players that need no solved tables, at any table."""

from collections.abc import Sequence

from cribopt._analysis.discard.rank_discards import best_toss
from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import Card
from cribopt._rules.play import OPEN_TO_TENS, Play
from cribopt._rules.views import DiscardView, PlayView, play_of, variant_of


def greedy_choices(play: Play, legal: Sequence[Card]) -> list[Card]:
    """The cards that score most at once."""
    points = [play.points_for(card) for card in legal]
    return [card for card, scored in zip(legal, points, strict=True) if scored == max(points)]


def tips_choice(play: Play, legal: Sequence[Card]) -> Card:
    """Greedy, but among equals: never make 5 or 21, and lead a card too low to give a fifteen."""

    def merit(card: Card) -> tuple[int, bool, bool, int]:
        count = play.count + card.value
        low_lead = not play.count and count < 5
        return play.points_for(card), count not in OPEN_TO_TENS, low_lead, card.rank

    return max(legal, key=merit)


class RandomPlayer:
    """Any toss and any legal card."""

    def discard(self, view: DiscardView) -> Sequence[Card]:
        return view.rng.sample(view.hand, view.toss_size)

    def play(self, view: PlayView) -> Card:
        return view.rng.choice(view.legal)


class Greedy:
    """The toss with the best exact mean of hand and crib, and any card that pegs the most."""

    def discard(self, view: DiscardView) -> Sequence[Card]:
        return best_toss(view.hand, view.seat, Model(variant_of(view), "random", False))

    def play(self, view: PlayView) -> Card:
        return view.rng.choice(greedy_choices(play_of(view), view.legal))


class Tips(Greedy):
    """The same toss, and pegging by the folk tips."""

    def play(self, view: PlayView) -> Card:
        return tips_choice(play_of(view), view.legal)
