"""The fields of one row of a log, as a checked deal."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from cribopt._logs.deal_log import DRILL, LoggedDeal, Scores
from cribopt._logs.endings import Ending, read_ending
from cribopt._logs.fields import (
    SCORE_COLUMNS,
    card_text,
    cards_in,
    has_score,
    in_column,
    is_drill,
    read_played,
    refuse_mangled,
    whole_number,
)
from cribopt._logs.fields import Fields as Fields
from cribopt._logs.gaps import known
from cribopt._logs.own_cards import read_own_cards
from cribopt._rules.cards import ANY_CARD, ANY_TEN, Card, Cards, some_cards
from cribopt._rules.notation import (
    check_distinct,
    parse_card,
    read_toss,
)
from cribopt._rules.position import (
    DEALER,
    PONE,
    Position,
    Seats,
    only_role,
    read_position,
    read_seats,
    read_target,
)
from cribopt._rules.variant import CRIB_SIZE, SIX_CARD, Variant, variant_for
from cribopt._support.errors import CribbageError, check_range, quoted

_SIGNED = re.compile(r"[-+]?[0-9]{1,2}")
_POINTS = re.compile(r"[0-9]{1,4}(?:[.,][0-9]{1,6})?")
_ROLES = {"dealer": DEALER, "d": DEALER, "pone": PONE, "p": PONE, "nondealer": PONE}


class Defaults(NamedTuple):
    """For rows that give none. Without a target, each table has its own."""

    variant: Variant = SIX_CARD
    target: int | None = None


def read_deal(fields: Fields, defaults: Defaults) -> LoggedDeal:
    refuse_mangled(fields)
    variant, target = read_variant(fields, defaults), row_target(fields, defaults)
    ending = _read_result(fields, variant, target)
    cards, toss = read_own_cards(fields, variant)
    if not (cards or ending or has_score(fields) or fields.get("score_after") or _is_held(fields)):
        raise _nothing_in(fields, variant, target)
    seat = _whole_number("seat_number", text) if (text := fields.get("seat_number")) else None
    seats = read_seats(variant, _read_role(fields.get("role", "")), seat)
    position = read_score(fields, variant, seats, target)
    seats = position.seats if position else seats
    starter = _read_starter(card_text(fields, "starter"), cards)
    opp_toss, opp_keep = _read_their_cards(fields, variant, (*cards, *filter(None, [starter])))

    return LoggedDeal(
        cards=cards,
        role=only_role(variant, seats),
        toss=toss,
        starter=starter,
        played=read_played(fields),
        score=position.scores if position else None,
        target=target,
        variant=variant,
        seat=seats[0] if len(seats) == 1 and variant.players > 2 else None,
        opp_toss=opp_toss,
        opp_keep=opp_keep,
        game=DRILL if is_drill(fields) else fields.get("game") or None,
        date=fields.get("date") or None,
        final_score=ending.score if ending else None,
        first_toss=_read_first_toss(fields, cards, variant),
        first_laid=_read_first_laid(fields),
        muggins=_read_muggins(fields, variant),
        won=ending.won if ending and not ending.score else None,
        game_points=_read_game_points(fields) if ending else None,
        score_after=_read_score_after(fields, variant, target),
    )


def _is_held(fields: Fields) -> bool:
    """Whether a row holds the place of a deal in a game, with nothing else known."""
    return bool(fields.get("game") and fields.get("role")) and not fields.get("final_score")


def _nothing_in(fields: Fields, variant: Variant, target: int) -> CribbageError:
    if text := fields.get("final_score"):
        example = "-".join(str(target - 9 * side) for side in range(variant.side_count))
        return CribbageError(
            f"{quoted(text)} is not how a game to {target} ends. "
            f"Write your score first, as {example}, or give the game's target."
        )
    return CribbageError("This row has no cards. Give those dealt, or a score, or delete the row.")


def _read_result(fields: Fields, variant: Variant, target: int) -> Ending | None:
    """Anything else under that heading is the user's own, and no fault of a row with a deal."""
    text = fields.get("final_score")
    return read_ending(text, variant.side_count, target) if text else None


def _read_game_points(fields: Fields) -> float | None:
    text = fields.get("game_points", "")
    return float(text.replace(",", ".")) if _POINTS.fullmatch(text) else None


def _read_score_after(fields: Fields, variant: Variant, target: int) -> Scores | None:
    text = fields.get("score_after")
    return read_position(text, variant, read_seats(variant), target).scores if text else None


def _read_muggins(fields: Fields, variant: Variant) -> Scores | None:
    """A column of that name may also say only whether the rule was played."""
    words = fields.get("muggins", "").split()
    if len(words) != variant.side_count or not all(map(_SIGNED.fullmatch, words)):
        return None
    points = tuple(map(int, words))
    return points if any(points) else None


def _read_first_toss(fields: Fields, cards: Cards, variant: Variant) -> Cards | None:
    if not (text := card_text(fields, "first_toss")):
        return None
    with in_column("first_toss"):
        return read_toss(text, known(cards), variant.tossed)


def _read_first_laid(fields: Fields) -> Cards:
    """One by one, since a card that was taken back is laid later."""
    if not (text := card_text(fields, "first_laid")):
        return ()
    with in_column("first_laid"):
        return tuple([parse_card(word, "A card") for word in text.split()])


def _read_their_cards(fields: Fields, variant: Variant, mine: Cards) -> list[Cards | None]:
    wanted = {"opp_toss": CRIB_SIZE - variant.tossed, "opp_keep": variant.kept}
    found = {column: cards for column in wanted if (cards := cards_in(fields, column))}
    if "opp_keep" in found and variant.players > 2:
        raise CribbageError("opp_keep is for two players. The play shows the others' hands.")
    for column, cards in found.items():
        if len(cards) != wanted[column]:
            raise CribbageError(f"{quoted(fields[column])} is not {some_cards(wanted[column])}.")
        check_distinct(known(mine := mine + cards))
    return list(map(found.get, wanted))


def read_variant(fields: Fields, defaults: Defaults) -> Variant:
    """A row that names either part of its table takes the other from the defaults, if it can."""
    players, name = fields.get("players"), "-".join(fields.get("variant", "").lower().split())
    if not players and not name:
        return defaults.variant
    count = _whole_number("players", players) if players else SIX_CARD.players
    with suppress(CribbageError):
        usual = defaults.variant
        return variant_for(count if players else usual.players, name or usual.name)
    return variant_for(count, name or SIX_CARD.name)


def _read_role(text: str) -> str | None:
    if not text:
        return None
    word = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:40]).lower()))
    if word not in _ROLES:
        raise CribbageError(f"role cannot be {quoted(text)}. Use dealer or pone.")
    return _ROLES[word]


def _read_starter(text: str, cards: Cards) -> Card | None:
    if not text or text == ANY_CARD:
        return None
    if text.lower() == ANY_TEN:
        return ANY_TEN
    with in_column("starter"):
        starter = parse_card(text)
        check_distinct((*known(cards), starter))
    return starter


def row_target(fields: Fields, defaults: Defaults) -> int:
    if not fields.get("target"):
        return defaults.target or read_variant(fields, defaults).target
    return read_target(_whole_number("target", fields["target"]), defaults.variant)


def read_score(fields: Fields, variant: Variant, seats: Seats, target: int) -> Position | None:
    """The score, from one field or several. A star on the dealer gives the seat, or must agree."""
    if not (text := fields.get("score") or _joined_scores(fields, variant, target)):
        return None
    position = read_position(text, variant, read_seats(variant), target)
    if position.role and (role := only_role(variant, seats)) not in (None, position.role):
        raise CribbageError(
            f"The star in {quoted(text)} makes you {position.role}, but the row says {role}. "
            "Put the star on the dealer's score, or leave it out."
        )
    return read_position(text, variant, seats, target)


def _joined_scores(fields: Fields, variant: Variant, target: int) -> str:
    columns = SCORE_COLUMNS
    if variant.side_count == 2 and fields.get(columns[-1]):
        raise CribbageError("third_score is for three players. Empty it, or correct the players.")
    texts = {column: fields.get(column, "") for column in columns[: variant.side_count]}
    if not any(texts.values()):
        return ""
    sides = []
    for column, text in texts.items():
        if not text:
            remedy = "both scores, or neither" if len(texts) == 2 else "all three scores, or none"
            raise CribbageError(f"{column} is empty. Give {remedy}.")
        score = _whole_number(column, text.strip("* ") or text)
        check_range(column, score, 0, target - 1)
        sides.append(f"{score}{'*' * ('*' in text)}")
    return "-".join(sides)


def _whole_number(column: str, text: str) -> int:
    if (number := whole_number(text)) is None:
        raise CribbageError(f"{column} cannot be {quoted(text)}. Use a whole number.")
    return number
