"""The show: what a hand or crib and the starter are worth, combination by combination."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations as subsets
from itertools import product
from typing import Any

from cribopt._rules.cards import JACK, SUITS, Card, card_of, in_order, spelled
from cribopt._rules.near_misses import NearMiss, cause_of_claim, in_the_show
from cribopt._rules.notation import CardsLike, check_distinct, parse_card, parse_cards
from cribopt._rules.variant import BEST_HAND, CRIB_SIZE, USUAL, Variant, variant_for
from cribopt._support.errors import CribbageError, check_range, quoted, read_flag
from cribopt._support.results import TableResult
from cribopt._support.words import counted

# No hand scores 19, so that is what players call a hand of nothing.
NINETEEN = 19


@dataclass(frozen=True, slots=True)
class Combination:
    """Cards that score together.

    `kind` is `fifteen`, `pair`, `run`, `flush` or `nobs` in the show, and `fifteen`, `pair`,
    `run`, `thirty-one` or `go` in the play.
    """

    kind: str
    cards: tuple[Card, ...]
    points: int


@dataclass(frozen=True, slots=True)
class HandScore(TableResult):
    """A hand or crib, counted.

    `possible` names what the missing suits could still add: `flush`, `nobs` or both. Given a
    `claim`, the player pegs `awarded` and the opponent takes `muggins`. `near_misses` is what
    nearly scores, and `claim_cause` the likeliest slip behind a wrong claim, if one fits.
    """

    total: int
    items: tuple[Combination, ...]
    hand: tuple[Card, ...]
    starter: Card | None
    crib: bool
    possible: tuple[str, ...] = ()
    claim: int | None = None
    awarded: int | None = None
    muggins: int | None = None
    near_misses: tuple[NearMiss, ...] = ()
    claim_cause: NearMiss | None = None

    def _columns(self) -> list[str]:
        return ["kind", "cards", "points"]

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"kind": item.kind, "cards": spelled(item.cards), "points": item.points}
            for item in self.items
        ]


def fifteens(cards: Sequence[Card]) -> Iterator[Combination]:
    """Two for each set of cards that adds to 15."""
    values = [card.value for card in cards]
    for size in range(2, len(cards) + 1):
        for some, worth in zip(subsets(cards, size), subsets(values, size), strict=True):
            if sum(worth) == 15:
                yield Combination("fifteen", some, 2)


def pairs(cards: Sequence[Card]) -> Iterator[Combination]:
    """Two for each pair, which makes three of a kind 6 and four 12."""
    for one, other in subsets(cards, 2):
        if one.rank == other.rank:
            yield Combination("pair", (one, other), 2)


def is_run(cards: Sequence[Card]) -> bool:
    """Whether these are three or more ranks in a row, in any order. An ace is low."""
    ranks = {card.rank for card in cards}
    return 3 <= len(cards) == len(ranks) == max(ranks) - min(ranks) + 1


def runs(cards: Sequence[Card]) -> Iterator[Combination]:
    """One a card for each of the longest runs."""
    for size in range(len(cards), 2, -1):
        if found := [some for some in subsets(cards, size) if is_run(some)]:
            yield from (Combination("run", some, size) for some in found)
            return


def flush(hand: Sequence[Card], starter: Card | None, crib: bool) -> Iterator[Combination]:
    """One a card for a hand of one suit, and for a starter of it too, which a crib needs."""
    suit = hand[0].suit
    if suit and all(card.suit == suit for card in hand):
        if starter and starter.suit == suit:
            yield Combination("flush", in_order((*hand, starter)), len(hand) + 1)
        elif not crib:
            yield Combination("flush", in_order(hand), len(hand))


def nobs(hand: Sequence[Card], starter: Card | None) -> Iterator[Combination]:
    """One for holding the jack of the starter's suit."""
    if starter and starter.suit and (jack := card_of(JACK, starter.suit)) in hand:
        yield Combination("nobs", (jack,), 1)


def heels(starter: Card | None, variant: Variant) -> int:
    """What the dealer pegs at the cut, if it is a jack."""
    return variant.heels if starter and starter.rank == JACK else 0


def combinations(
    hand: Sequence[Card], starter: Card | None = None, *, crib: bool = False
) -> tuple[Combination, ...]:
    """Everything that some cards and a starter score. The cards are not checked."""
    cards = in_order((*hand, starter) if starter else hand)
    by_rank = (*fifteens(cards), *pairs(cards), *runs(cards))
    return (*by_rank, *flush(hand, starter, crib), *nobs(hand, starter))


def show_points(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> int:
    """The total of `combinations`, for those who count many hands."""
    points = _rank_points(tuple(sorted([card.rank for card in (*hand, starter)])))
    for item in (*flush(hand, starter, crib), *nobs(hand, starter)):
        points += item.points
    return points


@cache  # There are only 8,000 sets of four or five ranks.
def _rank_points(ranks: tuple[int, ...]) -> int:
    return sum(item.points for item in combinations([card_of(rank) for rank in ranks]))


def meant(claim: int) -> int:
    """The points that a player's own count stands for."""
    return 0 if claim == NINETEEN else claim


def settle(points: int, claim: int) -> tuple[int, int]:
    """Muggins: what the player pegs, and what the opponent takes: any miss or excess."""
    return min(points, meant(claim)), abs(points - meant(claim))


def score_hand(
    hand: CardsLike,
    starter: CardsLike | None = None,
    *,
    crib: bool = False,
    claim: int | None = None,
    variant: str = USUAL,
) -> HandScore:
    """Count a hand or a crib. The starter may be the last card, or be left out.

    Only a flush or nobs that the given suits show is counted. `claim` is the player's own count,
    to be settled by the rule of muggins; 19 means nothing. A hand of "five-card" has three cards.

    >>> score_hand("5C 5D 5H JS", "5S").total
    29
    """
    table, crib = variant_for(2, variant), read_flag("crib", crib)
    held, cut = _hand_and_starter(hand, starter, CRIB_SIZE if crib else table.kept)
    items = combinations(held, cut, crib=crib)
    total = sum(item.points for item in items)
    awarded = muggins = cause = None
    if claim is not None:
        check_range("A claim", claim, 0, BEST_HAND)
        claim = int(claim)
        awarded, muggins = settle(total, claim)
        if error := meant(claim) - total:
            cause = cause_of_claim(held, cut, crib, items, error)
    possible, misses = _possible(held, cut, crib), tuple(in_the_show(held, cut, crib))
    return HandScore(
        total, items, held, cut, crib, possible, claim, awarded, muggins, misses, cause
    )


def _hand_and_starter(
    hand: CardsLike, starter: CardsLike | None, kept: int
) -> tuple[tuple[Card, ...], Card | None]:
    cards = parse_cards(hand)
    if starter is None and len(cards) in (kept, kept + 1):
        return cards[:kept], cards[kept] if len(cards) > kept else None
    if starter is not None and len(cards) == kept:
        cut = parse_card(starter)
        check_distinct((*cards, cut))
        return cards, cut
    given = f"{quoted(spelled(cards))} is {counted(len(cards), 'card')}"
    size, example = ("four", "5H 5S JD 4C 6H") if kept == CRIB_SIZE else ("three", "5H 5S JD 5D")
    hint = ""
    if kept == CRIB_SIZE and len(cards) == kept - 1:
        hint = " A hand of three needs --variant five-card."
    elif kept < CRIB_SIZE and len(cards) + (starter is not None) == CRIB_SIZE + 1:
        hint = " For a crib, add --crib."
    if starter is not None and cards:
        raise CribbageError(
            f"{given}. Beside a starter, give just the {size} that were kept.{hint}"
        )
    raise CribbageError(
        f"{given if cards else 'No cards were given'}. Give {size} cards and then the starter, "
        f"such as {example}.{hint}" + " To choose a toss, use discard." * (len(cards) == 6)
    )


def _possible(hand: tuple[Card, ...], starter: Card | None, crib: bool) -> tuple[str, ...]:
    """The kinds that some way of filling in the missing suits would score more for."""
    cards = (*hand, starter) if starter else hand
    if all(card.suit for card in cards):
        return ()
    counted = {*flush(hand, starter, crib), *nobs(hand, starter)}
    # Both kinds want cards in one suit, so it is enough to try each card in it and out of it.
    kinds = set()
    for suit in SUITS:
        choices = [(card,) if card.suit else (card, card_of(card.rank, suit)) for card in cards]
        for filled in product(*choices):
            suited = [card for card in filled if card.suit]
            if len(set(suited)) == len(suited):
                held, cut = filled[: len(hand)], filled[-1] if starter else None
                found = {*flush(held, cut, crib), *nobs(held, cut)}
                kinds |= {item.kind for item in found - counted}
    return tuple(sorted(kinds))
