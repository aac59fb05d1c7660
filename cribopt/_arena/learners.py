"""Players who err as people do: they take the best choice that they can see.

A choice has some `Sight`s: things that speak for it or against it. The plain ones are always seen.
Each of the others is noticed or overlooked once a turn, and the subtler it is, the more often it is
overlooked. `Novice` and `Casual` differ in one number, their `eye`.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations as subsets
from random import Random
from typing import NamedTuple, TypeVar

from cribopt._rules.cards import SUITLESS, Card, Cards, spelled
from cribopt._rules.play import OPEN_TO_TENS, Play, pegged
from cribopt._rules.show import Combination, combinations, show_points
from cribopt._rules.views import DiscardView, PlayView, play_of

PLAIN, EASY, HARD, SUBTLE = range(4)
# In points, roughly: a five in a crib, and a count on which any ten-card scores.
_A_FIVE, _OPEN_COUNT = 2.0, 0.8

Choice = TypeVar("Choice")


class Sight(NamedTuple):
    """Something to notice about a choice. Choices that share a `thing` are seen alike."""

    thing: Hashable
    points: float
    subtlety: int


def _in_hand(item: Combination) -> int:
    """How subtle a combination is: pairs leap out, and fifteens must be added up."""
    if item.kind == "pair" or [card.value for card in item.cards] == [5, 10]:
        return PLAIN
    if item.kind == "fifteen":
        return min(len(item.cards) - 1, SUBTLE)
    return HARD if item.kind == "flush" else EASY


def _toss_sights(view: DiscardView, toss: Cards) -> Iterator[Sight]:
    keep = [card for card in view.hand if card not in toss]
    held = combinations(keep)
    for item in held:
        yield Sight(item, item.points, _in_hand(item))
    fives = sum(card.rank == 5 for card in toss)
    given = sum(item.points for item in combinations(toss, crib=True)) + _A_FIVE * fives
    yield Sight("crib", given if view.role == "dealer" else -given, HARD)
    with_a_cut = sum(show_points(keep, starter) for starter in SUITLESS) / len(SUITLESS)
    yield Sight("cut", with_a_cut - sum(item.points for item in held), SUBTLE)


def _card_sights(play: Play, card: Card) -> Iterator[Sight]:
    count = play.count + card.value
    for item in pegged((*play.pile, card), count):
        yield Sight(item, item.points, {"pair": PLAIN, "run": HARD}.get(item.kind, EASY))
    yield Sight("tens", -_OPEN_COUNT * (count in OPEN_TO_TENS), EASY)
    after = play.lay(card)
    offered = sum(after.points_for(reply) for reply in after.fitting(SUITLESS))
    yield Sight("replies", -offered / len(SUITLESS), SUBTLE)


class Learner:
    """Notices a sight with the chance `eye ** subtlety`, and is blind to the score."""

    eye: float

    def discard(self, view: DiscardView) -> Sequence[Card]:
        tosses = subsets(view.hand, view.toss_size)
        return self._best_seen(view, {toss: _toss_sights(view, toss) for toss in tosses})

    def play(self, view: PlayView) -> Card:
        play = play_of(view)
        if not play.has_choice(view.legal):
            return min(view.legal)
        return self._best_seen(view, {card: _card_sights(play, card) for card in view.legal})

    def _best_seen(
        self, view: DiscardView | PlayView, choices: Mapping[Choice, Iterable[Sight]]
    ) -> Choice:
        # A saved game is replayed for each turn, and `view.rng` then starts again. The hand keeps
        # the same things from being overlooked every time.
        rng = Random(f"{view.rng.random()} {spelled(view.hand)}")
        is_seen: dict[Hashable, bool] = {}
        worth = dict.fromkeys(choices, 0.0)
        for choice, sights in choices.items():
            for thing, points, subtlety in sights:
                if thing not in is_seen:
                    is_seen[thing] = rng.random() < self.eye**subtlety
                worth[choice] += points * is_seen[thing]
        most = max(worth.values())
        return rng.choice([choice for choice in worth if worth[choice] == most])


class Casual(Learner):
    """Seldom misses points, and often thinks of the crib."""

    eye = 0.7


class Novice(Learner):
    """Sees pairs and a five with a ten-card, and often no more."""

    eye = 0.37
