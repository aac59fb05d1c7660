"""A player's own errors, brought back as drills that do not look the same."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from cribopt._coach.decisions import SEVERITIES
from cribopt._coach.grading import GradedDeal, Method, logged_deal, own_decisions, puzzle_for
from cribopt._coach.puzzles import Puzzle, TossPuzzle
from cribopt._coach.summary import by_cost
from cribopt._rules.cards import SUITS, Card, Cards, card_of, in_order
from cribopt._rules.play import Play
from cribopt._rules.position import read_seats
from cribopt._support.choices import LEVELS

# The worst errors are the easiest to see.
_SEVERITY = dict(zip(reversed(LEVELS), SEVERITIES, strict=True))


class OwnMistakes:
    """In the order that a review lists them. A `level`, `role`, `seat` or `motif` keeps some."""

    def __init__(
        self,
        deals: Iterable[GradedDeal],
        method: Method,
        seed: int,
        level: str | None,
        role: str | None = None,
        seat: int | None = None,
        motif: str | None = None,
    ) -> None:
        self._method, self._seed = method, seed
        wanted = SEVERITIES if level is None else (_SEVERITY[level],)
        chosen = [
            deal
            for deal in deals
            if logged_deal(deal).role and role in (None, deal.role) and _is_in(deal, seat)
        ]
        rows = {id(decision): logged_deal(deal) for deal in chosen for decision in deal.decisions}
        errors = [each for each in own_decisions(chosen) if each.severity in wanted]
        errors = by_cost([each for each in errors if motif in (None, each.cause)])
        self._errors = [(rows[id(decision)], decision) for decision in errors]

    def __len__(self) -> int:
        return len(self._errors)

    def __getitem__(self, number: int) -> Puzzle:
        puzzle = puzzle_for(*self._errors[number], self._method)
        return _disguised(puzzle, Random(f"{self._seed}/{number}"))

    def __iter__(self) -> Iterator[Puzzle]:
        return map(self.__getitem__, range(len(self)))

    @property
    def lines(self) -> list[int | None]:
        """Where each was made."""
        return [decision.line for _, decision in self._errors]


def _is_in(deal: GradedDeal, seat: int | None) -> bool:
    return seat is None or seat in read_seats(logged_deal(deal).variant, deal.role, deal.seat)


def _disguised(puzzle: Puzzle, random: Random) -> Puzzle:
    # Every suit changes, and cards that shared one still do.
    order = random.sample(SUITS, len(SUITS))
    suits: dict[str | None, str] = dict(zip(order, order[1:] + order[:1], strict=True))

    def card(old: Card) -> Card:
        return card_of(old.rank, suits.get(old.suit))

    def cards(old: Cards) -> Cards:
        return in_order(map(card, old))

    held = list(cards(puzzle.held))
    while held[0].rank <= held[-1].rank and len({each.rank for each in held}) > 1:
        random.shuffle(held)
    if isinstance(puzzle, TossPuzzle):
        return replace(puzzle, held=tuple(held))
    at, play = puzzle.situation, Play.start(puzzle.situation.variant)
    for move in at.play.history:
        play = play.lay(card(move.card)) if move.card else play.go()
    starter = at.starter and card(at.starter)
    at = replace(at, play=play, keep=cards(at.keep), toss=cards(at.toss), starter=starter)
    return replace(puzzle, held=tuple(held), situation=at)
