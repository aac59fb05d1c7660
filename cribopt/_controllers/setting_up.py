"""The position from which a person's first game starts."""

from collections import Counter
from random import Random
from typing import NamedTuple

from cribopt._rules.cards import DECK, Cards, spelled
from cribopt._rules.notation import parse_cards, pick
from cribopt._rules.position import Seats, read_position
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.seeds import derived_seed

_SUIT_TRIES = 20


class Setting(NamedTuple):
    """Arguments of a `Game` in which the person has chair 0."""

    dealer: int
    scores: tuple[int, ...] | None = None
    packs: tuple[Cards, ...] = ()


def set_up(
    variant: Variant, target: int, seed: int, seats: Seats, score: str | None, cards: str | None
) -> Setting:
    """The cut decides among the `seats` that the person may have."""
    scores = None
    if score is not None:
        scores, seats, *_ = read_position(score, variant, seats, target)
    dealers = sorted(variant.players - 1 - seat for seat in seats)
    dealer = dealers[derived_seed(seed, "cut") % len(dealers)]
    if cards is None:
        return Setting(dealer, scores)
    random = Random(derived_seed(seed, "first deal"))
    hand = _suited(parse_cards(cards), variant, random)
    rest = random.sample([card for card in DECK if card not in hand], variant.pack_size - len(hand))
    before = (variant.players - 1 - dealer) * variant.dealt
    return Setting(dealer, scores, ((*rest[:before], *hand, *rest[before:]),))


def _suited(cards: Cards, variant: Variant, random: Random) -> Cards:
    """Cards without suits are given some that offer no flush, as `discard` takes them."""
    if len(cards) != variant.dealt:
        raise CribbageError(
            f"{quoted(spelled(cards))} is not a deal. Give the {variant.dealt} cards dealt to you."
        )
    tries = (pick(cards, random.sample(DECK, len(DECK))) for _ in range(_SUIT_TRIES))
    return min(tries, key=lambda hand: max(Counter(card.suit for card in hand).values()))
