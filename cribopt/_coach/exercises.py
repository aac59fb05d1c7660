"""What a lesson asks. Each exercise is only a position: the rules work out its answer."""

from dataclasses import dataclass
from itertools import combinations

from cribopt._rules.cards import DECK, JACK, Card, Cards
from cribopt._rules.game import Game
from cribopt._rules.notation import parse_cards, without
from cribopt._rules.position import Pegs
from cribopt._rules.show import HandScore, score_hand
from cribopt._rules.variant import SIX_CARD
from cribopt._rules.views import DiscardView, PlayView, play_of

SHORT_GAME = 61


@dataclass(frozen=True)
class Move:
    """Which hole do these points take you to?"""

    yours: Pegs
    theirs: Pegs
    points: int

    @property
    def answer(self) -> int:
        return self.yours.front + self.points


@dataclass(frozen=True)
class Finish:
    """How many points do you need to win a short game?"""

    yours: Pegs
    theirs: Pegs

    @property
    def answer(self) -> int:
        return SHORT_GAME - self.yours.front


@dataclass(frozen=True)
class Count:
    """What does this hand or crib score? The first lessons have no starter."""

    cards: str
    starter: str | None = None
    crib: bool = False

    def score(self, claim: int | None = None) -> HandScore:
        return score_hand(self.cards, self.starter, crib=self.crib, claim=claim)


@dataclass(frozen=True)
class Toss:
    """As pone, which two cards leave the most points in your hand?"""

    cards: str

    def game(self) -> Game:
        return _stacked_game(parse_cards(self.cards), (), you_deal=False)

    @property
    def view(self) -> DiscardView:
        view = self.game().view
        assert isinstance(view, DiscardView)
        return view

    @property
    def best(self) -> Cards:
        return without(self.view.hand, richest_keep(self.view).hand)


@dataclass(frozen=True)
class Lay:
    """Which card scores the most, once these have been `played` from the two hands?"""

    yours: str
    theirs: str
    played: str

    def game(self) -> Game:
        yours, theirs, played = map(parse_cards, (self.yours, self.theirs, self.played))
        game = _stacked_game(yours, theirs, you_deal=played[0] in theirs)
        while isinstance(view := game.view, DiscardView):
            game.discard([card for card in view.hand if card not in yours + theirs])
        for card in played:
            game.play(card)
        return game

    @property
    def view(self) -> PlayView:
        view = self.game().view
        assert isinstance(view, PlayView)
        return view

    @property
    def best(self) -> Cards:
        return (richest_card(self.view),)


Exercise = Move | Finish | Count | Toss | Lay


def richest_keep(view: DiscardView) -> HandScore:
    """The cards that score the most before the starter is cut."""
    tosses = combinations(view.hand, view.toss_size)
    keeps = (score_hand(without(view.hand, toss)) for toss in tosses)
    return max(keeps, key=lambda keep: keep.total)


def richest_card(view: PlayView) -> Card:
    """The card that scores the most at once."""
    return max(view.legal, key=play_of(view).points_with_go)


def _stacked_game(yours: Cards, theirs: Cards, you_deal: bool) -> Game:
    """You have chair 0. Spare cards fill out the hands, and a jack would score as the starter."""
    spare = [card for card in DECK if card not in yours + theirs and card.rank != JACK]
    hands = []
    for hand in (theirs, yours) if you_deal else (yours, theirs):
        hands += [*hand, *(spare.pop() for _ in range(SIX_CARD.dealt - len(hand)))]
    return Game(target=SHORT_GAME, seed=0, dealer=0 if you_deal else 1, packs=[[*hands, spare[0]]])
