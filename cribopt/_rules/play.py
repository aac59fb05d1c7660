"""The play, as everyone at the table sees it: one state machine for two to four seats.

Seat 0 leads and the last seat deals. A `Play` holds no hidden cards and never changes, so it can
be handed to any player, and a search can branch from it. Whoever knows a hand asks `fitting`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cribopt._rules.cards import Card, typed
from cribopt._rules.notation import CardsLike, read_choice, without
from cribopt._rules.show import Combination, heels, is_run
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError

LIMIT = 31
# Any card fits on a count below this one.
LOWEST_GO = LIMIT - 9
# Any ten-card scores on these counts, and 16 of the 52 cards are ten-cards.
OPEN_TO_TENS = (15 - 10, LIMIT - 10)
GO = "go"


@dataclass(frozen=True, slots=True)
class PlayedCard:
    """A card laid, the count that it made, and its points, with any go."""

    card: Card
    seat: int
    count: int
    points: int
    items: tuple[Combination, ...]


class Move(NamedTuple):
    """A seat's card, or its go where `card` is `None`, and the count that it faced."""

    seat: int
    card: Card | None
    faced: int


def pegged(pile: tuple[Card, ...], count: int) -> tuple[Combination, ...]:
    """What the last card of a pile completes, where the pile adds to `count`. Not the go."""
    items: tuple[Combination, ...] = ()
    if count in (15, LIMIT):
        items = (Combination("fifteen" if count == 15 else "thirty-one", pile, 2),)
    size, rank = len(pile), pile[-1].rank
    alike = 1
    while alike < size and pile[-1 - alike].rank == rank:
        alike += 1
    if alike > 1:
        return (*items, Combination("pair", pile[-alike:], alike * (alike - 1)))
    # Two cards of one run are fewer ranks apart than the run is long.
    for length in range(size, max(2, abs(rank - pile[-2].rank)), -1) if size > 2 else ():
        if is_run(pile[-length:]):
            return (*items, Combination("run", pile[-length:], length))
    return items


def read_card(answer: CardsLike, hand: Sequence[Card], legal: Sequence[Card]) -> Card:
    """The card of a hand that an answer lays."""
    (card,) = read_choice(answer, hand, 1, "Lay")
    if card not in legal:
        raise CribbageError(
            f"{typed([card])} would take the count past {LIMIT}. Choose from {typed(legal)}."
        )
    return card


def seat_name(seat: int, players: int) -> str:
    """`pone`, `the dealer`, or `the second player` at a larger table."""
    if seat == players - 1:
        return "the dealer"
    return "pone" if players == 2 else f"the {('first', 'second', 'third')[seat]} player"


@dataclass(frozen=True, slots=True)
class Play:
    """The play so far. `Play.start()` makes one, and `lay` and `go` each give the next.

    `turn` is the seat that must lay a card or say go, or `None` once the play is over. A seat with
    no cards, or that has said go in this count, gets no turn: so `history` has at most one go a
    seat in each count, and only from a seat that holds cards.
    """

    turn: int | None
    count: int
    pile: tuple[Card, ...]  # The cards of this count.
    left: tuple[int, ...]  # How many cards each seat holds.
    passed: tuple[int, ...]  # The seats that have said go in this count.
    plays: tuple[PlayedCard, ...]
    history: tuple[Move, ...]
    variant: Variant

    @staticmethod
    def start(variant: Variant) -> "Play":
        return Play(0, 0, (), (variant.kept,) * variant.players, (), (), (), variant)

    @property
    def players(self) -> int:
        return len(self.left)

    @property
    def totals(self) -> tuple[int, ...]:
        """The points that each seat has pegged."""
        seats = range(self.players)
        return tuple(sum(p.points for p in self.plays if p.seat == seat) for seat in seats)

    @property
    def side_totals(self) -> tuple[int, ...]:
        sides, totals = self.variant.side_count, self.totals
        return tuple([sum(totals[side::sides]) for side in range(sides)])

    def totals_with_heels(self, starter: Card | None) -> tuple[int, ...]:
        """What each side has pegged since the cut."""
        *others, dealers = self.side_totals
        return (*others, dealers + heels(starter, self.variant))

    def laid_by(self, seat: int) -> tuple[Card, ...]:
        return tuple([played.card for played in self.plays if played.seat == seat])

    def unplayed(self, seat: int, keep: Sequence[Card]) -> tuple[Card, ...]:
        """What a seat still holds of its keep. Either may leave out suits."""
        return without(keep, self.laid_by(seat))

    def fitting(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Those of some cards that would not take the count past 31."""
        room = LIMIT - self.count
        return tuple([card for card in cards if card.value <= room])

    def points_for(self, card: Card) -> int:
        """What a card that fits would score at once, without any go."""
        return sum([item.points for item in pegged((*self.pile, card), self.count + card.value)])

    def points_with_go(self, card: Card) -> int:
        """The same with the go, if laying it ends the count."""
        return self.lay(card).plays[-1].points

    def has_choice(self, held: Iterable[Card]) -> bool:
        """Whether there is anything to decide. Suits do not matter in the play."""
        return len({card.rank for card in self.fitting(held)}) > 1

    def reneged(self, seat: int, card: Card) -> Move | None:
        """The seat's earlier go on which this card would have fitted, if there is one."""
        gos = (move for move in self.history if move.seat == seat and move.card is None)
        return next((go for go in gos if go.faced + card.value <= LIMIT), None)

    def lay(self, card: Card) -> "Play":
        """The seat whose turn it is lays a card, which must fit."""
        seat, count, pile = self.turn, self.count + card.value, (*self.pile, card)
        assert seat is not None and count <= LIMIT
        items = pegged(pile, count)
        points = sum([item.points for item in items]) if items else 0
        plays = (*self.plays, PlayedCard(card, seat, count, points, items))
        history = (*self.history, Move(seat, card, self.count))
        left = (*self.left[:seat], self.left[seat] - 1, *self.left[seat + 1 :])
        turn = None if count == LIMIT else _next_seat(seat, left, self.passed)
        if turn is None:
            return _new_count(left, plays, history, self.variant)
        return Play(turn, count, pile, left, self.passed, plays, history, self.variant)

    def go(self) -> "Play":
        """The seat whose turn it is cannot play."""
        seat = self.turn
        assert seat is not None and self.count >= LOWEST_GO
        passed = (*self.passed, seat)
        history = (*self.history, Move(seat, None, self.count))
        turn = _next_seat(seat, self.left, passed)
        if turn is None:
            return _new_count(self.left, self.plays, history, self.variant)
        return Play(
            turn, self.count, self.pile, self.left, passed, self.plays, history, self.variant
        )

    def spelled(self) -> str:
        """The play with a word for every turn: `KS QH 9D go 2C`."""
        words: list[str] = []
        last = gos = 0
        for seat, card, faced in self.history:
            if card is None:
                # A written go takes one turn, so those who sit before this seat say it too.
                gos = (seat - last - 1) % self.players + 1
            else:
                # The gos that end a count are understood from the card that follows them.
                words += [GO] * gos * (faced > 0) + [card]
                last, gos = seat, 0
        return " ".join(words + [GO] * gos)


def _next_seat(after: int, left: tuple[int, ...], passed: tuple[int, ...]) -> int | None:
    players = len(left)
    for step in range(1, players + 1):
        seat = (after + step) % players
        if left[seat] and seat not in passed:
            return seat
    return None


def _new_count(
    left: tuple[int, ...],
    plays: tuple[PlayedCard, ...],
    history: tuple[Move, ...],
    variant: Variant,
) -> Play:
    """Nobody can play: the last card takes the go, unless it made 31, and the next seat leads."""
    last = plays[-1]
    if last.count < LIMIT:
        items = (*last.items, Combination(GO, (last.card,), 1))
        plays = (*plays[:-1], PlayedCard(last.card, last.seat, last.count, last.points + 1, items))
    turn = None if variant.one_count else _next_seat(last.seat, left, ())
    return Play(turn, 0, (), left, (), plays, history, variant)
