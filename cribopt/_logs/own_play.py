"""A logged deal's play, from the seat and the keep of the player who logged it."""

from contextlib import suppress
from itertools import combinations, product
from typing import NamedTuple

from cribopt._logs.deal_log import LoggedDeal
from cribopt._rules.cards import Cards, in_order, some_cards
from cribopt._rules.notation import (
    without,
)
from cribopt._rules.play import Play
from cribopt._rules.position import (
    read_seats,
)
from cribopt._rules.sequence import read_sequence
from cribopt._support.errors import CribbageError


class OwnPlay(NamedTuple):
    seat: int
    keep: Cards
    toss: Cards | None
    play: Play


def whole_play(deal: LoggedDeal) -> OwnPlay | None:
    """The play, if the row has one with no gaps."""
    return read_play(deal) if deal.played and not deal.has_gaps else None


def read_play(deal: LoggedDeal) -> OwnPlay:
    """A long enough sequence shows a toss, or a seat at a larger table, that was not named."""
    if deal.role is None:
        raise CribbageError("a pegging sequence needs a role. Say dealer or pone.")
    variant, starter = deal.variant, (deal.starter,) if deal.starter else ()
    seats, tosses = read_seats(variant, deal.role, deal.seat), [deal.toss or ()]
    if not deal.toss and len(deal.cards) > variant.kept:
        tosses = list(combinations(in_order(deal.cards), variant.tossed))

    def reading(seat: int, toss: Cards) -> OwnPlay:
        keep = without(deal.cards, toss)
        play = read_sequence(deal.played, variant, seat=seat, keep=keep, seen=toss + starter)
        return OwnPlay(seat, keep, toss or None, play)

    if len(seats) == len(tosses) == 1:
        return reading(seats[0], tosses[0])
    fitting = {}
    for seat, toss in product(seats, tosses):
        with suppress(CribbageError):
            fitting[seat, tuple(card.rank for card in toss)] = reading(seat, toss)
    if len(fitting) == 1:
        return fitting.popitem()[1]
    if not fitting:
        read_sequence(deal.played, variant)  # A fault that needs no keep has its own message.
    if not fitting and len(tosses) == 1:
        raise CribbageError("the sequence fits neither of your seats. Check its cards and gos.")
    if len({seat for seat, _ in fitting}) > 1:
        raise CribbageError("the sequence does not show your seat. Give it under seat_number.")
    raise CribbageError(
        f"the sequence does not show which {some_cards(variant.kept)} you kept. Name the toss."
    )
