"""The play, as the page draws it."""

from collections.abc import Sequence

from cribopt._report.commentary import NAMES
from cribopt._report.score import pegged_for
from cribopt._rules.cards import SUITLESS
from cribopt._rules.play import GO, LOWEST_GO, Play
from cribopt._rules.variant import Variant
from cribopt._web.blocks import Json

_IN_TURN = ("First", "Second", "Third")


def words_of(play: Play) -> list[str]:
    """Every go names its seat, so that the sequence can be read in only one way."""
    return [move.card or f"{GO}@{move.seat}" for move in play.history]


def names_around(variant: Variant, seat: int) -> list[str]:
    """What the person in one seat calls each."""
    around = ("You", "They") if variant.players == 2 else NAMES[variant.players].seats
    return [around[(each - seat) % variant.players] for each in range(variant.players)]


def play_json(play: Play, names: Sequence[str] = ()) -> Json:
    """`counts` has the moves of each count. A move's `scores` is how many cards scored with it."""
    names = names or [*(["Pone"] if play.players == 2 else _IN_TURN[: play.players - 1]), "Dealer"]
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
        "played": " ".join(words_of(play)),
        "counts": counts,
        "count": play.count,
        "turn": play.turn,
        "names": names,
        "totals": _totals(play, names),
        "fitting": ranks if is_on else (),
        "may_go": is_on and play.count >= LOWEST_GO,
    }


def _totals(play: Play, names: Sequence[str]) -> str:
    sides = names
    if len(play.side_totals) < play.players and "You" in names:
        us, them = NAMES[play.players].sides
        sides = (them, us) if names.index("You") % 2 else (us, them)
    elif len(play.side_totals) < play.players:
        sides = ("Pone's side", "Dealer's side")
    pairs = zip(sides, play.side_totals, strict=True)
    return " · ".join(f"{side}: {points}" for side, points in pairs)
