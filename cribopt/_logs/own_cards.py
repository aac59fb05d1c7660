"""The cards that a row gives its player: those dealt, tossed and kept."""

from collections import Counter

from cribopt._logs.fields import (
    Fields,
    card_text,
    cards_in,
    count_cards,
    has_score,
    in_column,
    read_played,
    sizes,
)
from cribopt._logs.gaps import known, pick_with_gaps, read_hand
from cribopt._rules.cards import ANY_CARD, Cards, in_order, some_cards, spelled
from cribopt._rules.notation import (
    check_distinct,
    parse_cards,
    pick,
    read_toss,
    without,
)
from cribopt._rules.variant import FIVE_CARD, SIX_CARD, Variant
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.words import counted

_A_DEAL_FOR_TWO = "Give the six of a two-player deal, such as 5H 5S JD 4C 6H KS."
_UNKNOWN = ("", ANY_CARD)


def read_own_cards(fields: Fields, variant: Variant) -> tuple[Cards, Cards | None]:
    """The cards dealt and the toss. Where only the keep is known, that and no toss."""
    tossed, kept = cards_in(fields, "toss"), cards_in(fields, "keep")
    with in_column("cards"):
        text = card_text(fields, "cards")
        cards, bracketed = read_hand(text, variant.kept) if text not in _UNKNOWN else ((), None)
        if not cards and not (kept or read_played(fields) or (tossed and _is_in_a_game(fields))):
            return (), None
        if not cards:
            cards, kept = (*(kept or (ANY_CARD,) * variant.kept), *tossed), ()
            check_distinct(known(cards))
        elif len(cards) == variant.kept and tossed and not _could_hold(cards, tossed):
            cards += tossed
        _check_size(cards, fields, variant, has_toss=bool(tossed))
    if known(every := cards + tossed + kept) != every:
        return _toss_with_gaps(cards, tossed or bracketed or (), kept, variant)
    with in_column("toss"):
        toss = read_toss(tossed, cards, variant.tossed) if tossed else bracketed
        if toss and bracketed and in_order(toss) != in_order(bracketed):
            raise CribbageError(
                f"{quoted(fields['toss'])} is not the toss in {quoted(text)}. Give one."
            )
    if kept:
        with in_column("keep"):
            toss = toss_left_by(spelled(kept), variant.kept, cards, tossed or toss)
    return cards, toss


def _is_in_a_game(fields: Fields) -> bool:
    return has_score(fields) or any(map(fields.get, ("game", "score_after", "final_score")))


def _could_hold(cards: Cards, some: Cards) -> bool:
    """Whether any of some cards may be among these. Then a card may just have been left out."""
    return any(
        one[0] == other[0] and (one.suit == other.suit or not (one.suit and other.suit))
        for one in known(cards)
        for other in known(some)
    )


def _check_size(cards: Cards, fields: Fields, variant: Variant, *, has_toss: bool) -> None:
    """In a list of hands, a keep by itself is more likely a slip."""
    if len(cards) == variant.dealt:
        return
    is_meant = _is_in_a_game(fields) or any(map(fields.get, ("played", "starter", "keep")))
    if len(cards) == variant.kept and is_meant and not has_toss:
        return
    text = card_text(fields, "cards")
    size = count_cards(text) or len(cards)
    remedy = _A_DEAL_FOR_TWO if variant == SIX_CARD else f"Give the five of {variant.title}."
    if size == FIVE_CARD.dealt:
        remedy += " For another table, add --variant or --players."
    raise CribbageError(f"{quoted(text or spelled(cards))} is {counted(size, 'card')}. {remedy}")


def _toss_with_gaps(
    cards: Cards, tossed: Cards, kept: Cards, variant: Variant
) -> tuple[Cards, Cards | None]:
    toss = None
    for column, named in (("keep", kept), ("toss", tossed)):
        if not named:
            continue
        with in_column(column):
            if len(named) != (size := sizes(variant)[column]):
                raise CribbageError(f"{quoted(spelled(named))} is not {some_cards(size)}.")
            cards, picked = pick_with_gaps(named, cards)
            if picked and column == "keep":
                picked = tuple((Counter(cards) - Counter(picked)).elements())
            if toss and picked:
                pick_with_gaps(picked, toss)
            toss = picked or toss
    return cards, toss


def toss_left_by(kept: str, size: int, cards: Cards, named: Cards | None) -> Cards | None:
    keep = parse_cards(kept)
    if len(keep) != size:
        raise CribbageError(
            f"{quoted(kept)} is not {some_cards(size)}. Choose from {spelled(cards)}."
        )
    left = without(cards, keep)
    try:
        # Picked together, so that whichever of the two gives a suit settles it.
        return pick(keep + named, cards)[len(keep) :] if named else left or None
    except CribbageError:
        raise CribbageError(
            f"{quoted(kept)} leaves {spelled(left)}, but the toss is {spelled(named or ())}. "
            "Correct one of them."
        ) from None
