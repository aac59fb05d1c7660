"""What a seat may see when it has to choose, and what a player is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from cribopt._rules.cards import Card
from cribopt._rules.play import Play, PlayedCard
from cribopt._rules.position import Position
from cribopt._rules.sequence import written
from cribopt._rules.variant import USUAL, Variant, variant_for


@dataclass(frozen=True, slots=True)
class _View:
    hand: tuple[Card, ...]
    role: str
    seat: int
    players: int
    my_score: int
    opp_score: int
    target: int
    match_points: tuple[float, float, float]
    rng: Random = field(repr=False, compare=False)
    variant: str = field(default=USUAL, kw_only=True)
    _scores: tuple[int, ...] = field(default=(), kw_only=True, repr=False)

    @property
    def score(self) -> tuple[int, int]:
        """Your score and then the opponent's."""
        return self.my_score, self.opp_score

    @property
    def scores(self) -> tuple[int, ...]:
        """Every side's score, from yours round to your left, as the `score` of an analysis."""
        return self._scores or self.score


@dataclass(frozen=True, slots=True)
class DiscardView(_View):
    """What you see when you toss.

    `hand` is your cards, low to high. `role` is `dealer` if the crib is your side's, and `pone`
    if not. `seat` counts from 0, who leads, to the dealer. With three players, `opp_score` is
    that of the opponent in front. `rng` is yours for the game, seeded apart from the shuffle.
    """

    @property
    def toss_size(self) -> int:
        """How many cards you must toss."""
        return len(self.hand) - variant_of(self).kept


@dataclass(frozen=True, slots=True)
class PlayView(_View):
    """What you see when you lay a card. It shares the fields of `DiscardView`.

    `hand` is what remains of your `keep`, and `legal` those of them that fit on the count. The
    scores are those at this moment.
    """

    legal: tuple[Card, ...]
    keep: tuple[Card, ...]
    toss: tuple[Card, ...]
    starter: Card
    _play: Play = field(repr=False)

    @property
    def count(self) -> int:
        return self._play.count

    @property
    def pile(self) -> tuple[Card, ...]:
        """The cards of this count, in the order laid."""
        return self._play.pile

    @property
    def plays(self) -> tuple[PlayedCard, ...]:
        """Every card laid in this deal, each with its `card`, `seat`, `count` and `points`."""
        return self._play.plays

    @property
    def played(self) -> str:
        """The deal's play as a pegging sequence, with its gos."""
        return written(self._play)

    def points_for(self, card: Card) -> int:
        """What a legal card would score at once, without any go."""
        return self._play.points_for(card)


def variant_of(view: DiscardView | PlayView) -> Variant:
    return variant_for(view.players, view.variant)


def position_of(view: DiscardView | PlayView) -> Position:
    return Position(view.scores, (view.seat,), view.target, variant_of(view))


def play_of(view: PlayView) -> Play:
    return view._play


class Player(Protocol):
    """Anything that can take a seat."""

    def discard(self, view: DiscardView) -> Sequence[Card]:
        """The cards to toss: `view.toss_size` of `view.hand`."""
        ...

    def play(self, view: PlayView) -> Card:
        """One of `view.legal`. It is asked only when a card can be played."""
        ...
