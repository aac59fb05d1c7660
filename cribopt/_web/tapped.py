"""The play as it is tapped in. Each tap is one turn, or is refused: nothing is guessed."""

from collections.abc import Callable, Sequence

from cribopt._rules.cards import Card, Cards, pretty
from cribopt._rules.notation import parse_card
from cribopt._rules.play import GO, LIMIT, LOWEST_GO, Play
from cribopt._rules.sequence import read_sequence
from cribopt._support.errors import CribbageError, check_range
from cribopt._web.plays import words_of

# It follows a card that was tapped in your own hand, and so is nobody else's.
MINE = "!"
_MOST_TAPS = 200


def after_taps(
    play: Play,
    taps: Sequence[str],
    *,
    seat: int | None = None,
    keep: Cards = (),
    seen: Cards = (),
    is_won: Callable[[Play], bool] = lambda _: False,
) -> tuple[Play, list[str]]:
    """The play after every tap that the rules allow, and a sentence about each of the others."""
    check_range("The number of taps", len(taps), 0, _MOST_TAPS)
    refusals = []
    for tap in taps:
        card = None if tap == GO else parse_card(tap.removesuffix(MINE), "A move")
        try:
            if play.turn is None or is_won(play):
                raise CribbageError(f"the {'game' if is_won(play) else 'play'} is over.")
            held = play.unplayed(play.turn, keep) if play.turn == seat else None
            if tap.endswith(MINE) and held is None:
                raise CribbageError("it is not your turn.")
            word = _laid(play, card, held) if card else _go(play, held)
            words = " ".join([*words_of(play), word])
            play = read_sequence(words, play.variant, seat=seat, keep=keep, seen=seen)
        except CribbageError as error:
            # The reader of sequences begins by saying where the fault is, before a colon.
            reason = str(error).split(": ", 1)[-1]
            refusals.append(f"{pretty([card]) if card else 'Go'} was not taken: {reason}")
    return play, refusals


def _laid(play: Play, card: Card, held: Cards | None) -> Card:
    """A rank on your own turn is the card of that rank that you hold."""
    if held is not None and card not in held:
        if card.suit or not (alike := [each for each in held if each.rank == card.rank]):
            raise CribbageError(f"it is your turn, and you hold {pretty(held)}.")
        card = alike[0]
    if not play.fitting([card]):
        raise CribbageError(f"the count is {play.count}, and cannot pass {LIMIT}.")
    return card


def _go(play: Play, held: Cards | None) -> str:
    if play.count < LOWEST_GO:
        raise CribbageError(f"any card fits on {play.count}.")
    if fits := play.fitting(held or ()):
        raise CribbageError(f"you can lay {pretty(fits[:1])}.")
    return f"{GO}@{play.turn}"
