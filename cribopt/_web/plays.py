"""The play, as the page enters it and draws it."""

from collections.abc import Sequence
from typing import Any

from cribopt._report.commentary import NAMES
from cribopt._report.score import pegged_for
from cribopt._rules.cards import SUITLESS
from cribopt._rules.notation import CardsLike, parse_card
from cribopt._rules.play import GO, LOWEST_GO, Play, seat_name
from cribopt._rules.sequence import read_sequence
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError
from cribopt._web.blocks import Json


def moved(played: CardsLike, variant: Variant, move: str | None, undo: bool, **known: Any) -> Play:
    """The play after a card or a go, or before its last move. `known` is for `read_sequence`."""
    play = read_sequence(played, variant, **known)
    words = _words(play)[: -1 if undo else None]
    if move is not None:
        if play.turn is None:
            raise CribbageError("The play is over.")
        words.append(f"{GO}@{play.turn}" if move == GO else parse_card(move, "A move"))
    return read_sequence(" ".join(words), variant, **known) if undo or move else play


def _words(play: Play) -> list[str]:
    """Every go names its seat, so that the sequence can be read in only one way."""
    return [move.card or f"{GO}@{move.seat}" for move in play.history]


def names_around(variant: Variant, seat: int) -> list[str]:
    """What the person in one seat calls each."""
    around = ("You", "They") if variant.players == 2 else NAMES[variant.players].seats
    return [around[(each - seat) % variant.players] for each in range(variant.players)]


def play_json(play: Play, names: Sequence[str] = ()) -> Json:
    """`counts` has the moves of each count. A move's `scores` is how many cards scored with it."""
    names = names or [
        seat_name(seat, play.players).removeprefix("the ").capitalize()
        for seat in range(play.players)
    ]
    counts: list[list[Json]] = []
    laid = iter(play.plays)
    for seat, card, faced in play.history:
        counts += [[]] * (not faced)
        move: Json = {"seat": seat, "name": names[seat], "card": card}
        if card:
            played = next(laid)
            move |= {"count": played.count, "points": played.points}
            move["for"] = pegged_for(played.items)
            move["scores"] = max((len(item.cards) for item in played.items), default=0)
        counts[-1].append(move)
    ranks = play.fitting(SUITLESS)
    is_on = play.turn is not None
    return {
        "played": " ".join(_words(play)),
        "counts": counts,
        "count": play.count,
        "turn": play.turn,
        "names": names,
        "totals": _totals(play, names),
        "fitting": ranks if is_on else (),
        "may_go": is_on and play.count >= LOWEST_GO,
    }


def _totals(play: Play, names: Sequence[str]) -> str:
    sides = names if len(play.side_totals) == play.players else ("Pone's side", "Dealer's side")
    pairs = zip(sides, play.side_totals, strict=True)
    return " · ".join(f"{side}: {points}" for side, points in pairs)
