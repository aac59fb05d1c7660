"""The fields of one row of a log, as a checked deal."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from cribopt._logs.deal_log import DRILL, LoggedDeal, Scores
from cribopt._logs.endings import Ending, read_ending
from cribopt._logs.gaps import gaps_apart, known, pick_with_gaps, read_cards, read_hand
from cribopt._logs.grid import is_formula
from cribopt._rules.cards import ANY_CARD, ANY_TEN, Card, Cards, in_order, some_cards, spelled
from cribopt._rules.notation import (
    check_distinct,
    parse_card,
    parse_cards,
    pick,
    read_toss,
    without,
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
from cribopt._rules.variant import CRIB_SIZE, FIVE_CARD, SIX_CARD, Variant, variant_for
from cribopt._support.errors import CribbageError, TableError, check_range, quoted
from cribopt._support.words import counted

# A row's text under the names of a log's columns, and `keep` and `score`. Any may be absent.
Fields = dict[str, str]

SCORE_COLUMNS = ("my_score", "opp_score", "third_score")
_OF_CARDS = ("cards", "toss", "keep", "starter", "played", "opp_toss", "opp_keep", "first_toss")
_MARKER = re.compile(
    r"""(?:
        (?:[-*+>–—]\s|[•·◦▪‣●]\s?)(?:\[[ x]\]\s)?           # a bullet, perhaps with a box to tick
      | (?:hand|deal|no\.?)\s?[0-9]{1,6}(?:\s?[.):]|\s[-–]|(?=\s\w{1,2}[cdhs♣♦♥♠]))     # Hand 3:
      | (?:hand|deal)?\s?\#[0-9]{1,6}\b[.):]?
      | \(?(?:[0-9]{1,6}(?!\.0+\b|:\S)|[a-z](?=.\s))(?P<mark>[.):])         # 1. or (1) or a)
    )\s?(?P<rest>.+)""",
    re.IGNORECASE | re.VERBOSE,
)
_A_DEAL_FOR_TWO = "Give the six of a two-player deal, such as 5H 5S JD 4C 6H KS."
_EMPTY = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null"}
_UNKNOWN = ("", ANY_CARD)
_SIGNED = re.compile(r"[-+]?[0-9]{1,2}")
_POINTS = re.compile(r"[0-9]{1,4}(?:[.,][0-9]{1,6})?")
_ROLES = {"dealer": DEALER, "d": DEALER, "pone": PONE, "p": PONE, "nondealer": PONE}
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(?:[.,][0-9]{0,20})?(?:e[-+]?[0-9]{1,2})?", re.IGNORECASE)
# How a column of lone ranks comes back from a program that took them for numbers.
_RANK_AS_NUMBER = re.compile(r"\b([1-9]|10)\.0+\b")
_MONTH = "jan|feb|fév|mar|mär|mrz|apr|avr|may|mai|jun|jui|jul|aug|aoû|sep|oct|okt|nov|dec|déc|dez"
_YEAR = "(?:19|20)[0-9]{2}"
_DATE = re.compile(
    rf"[0-9]{{1,4}}[-./ ]*(?:{_MONTH}).*|(?:{_MONTH})\w*[-./ ]+[0-9].*"
    rf"|{_YEAR}[-./][0-9]{{1,2}}[-./][0-9]{{1,2}}(?:[ t].*)?"
    rf"|[0-9]{{1,2}}[-./][0-9]{{1,2}}[-./]{_YEAR}(?: .*)?"
    r"|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]m)?",
    re.IGNORECASE,
)
# These could be a pegging sequence, but not two cards: a date's serial number, and 5/5/26.
_DATE_IN_A_TOSS = re.compile(r"[3-5][0-9]{4}|[0-9]{1,2}[-./][0-9]{1,2}[-./][0-9]{2}")


class Defaults(NamedTuple):
    """For rows that give none. Without a target, each table has its own."""

    variant: Variant = SIX_CARD
    target: int | None = None


def sizes(variant: Variant) -> dict[str, int]:
    """How many cards each field has."""
    return {"cards": variant.dealt, "toss": variant.tossed, "keep": variant.kept}


def read_deal(fields: Fields, defaults: Defaults) -> LoggedDeal:
    refuse_mangled(fields)
    variant, target = read_variant(fields, defaults), row_target(fields, defaults)
    ending = _read_result(fields, variant, target)
    cards, toss = _read_hand(fields, variant)
    if not (cards or ending or has_score(fields) or fields.get("score_after") or _is_held(fields)):
        raise _nothing_in(fields, target)
    seat = _whole_number("seat_number", text) if (text := fields.get("seat_number")) else None
    seats = read_seats(variant, _read_role(fields.get("role", "")), seat)
    position = read_score(fields, variant, seats, target)
    seats = position.seats if position else seats
    starter = _read_starter(_card_text(fields, "starter"), cards)
    opp_toss, opp_keep = _read_their_cards(fields, variant, (*cards, *filter(None, [starter])))

    return LoggedDeal(
        cards=cards,
        role=only_role(variant, seats),
        toss=toss,
        starter=starter,
        played=_read_played(fields),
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


def has_score(fields: Fields) -> bool:
    return bool(fields.get("my_score") or fields.get("score"))


def score_text(fields: Fields) -> str:
    """The score before the deal as it was typed, whether in one column or in several."""
    sides = (fields.get(column) for column in SCORE_COLUMNS)
    return fields.get("score") or "-".join(filter(None, sides))


def is_drill(fields: Fields) -> bool:
    return fields.get("game", "").lower() == DRILL


def _is_held(fields: Fields) -> bool:
    """Whether a row holds the place of a deal in a game, with nothing else known."""
    return bool(fields.get("game") and fields.get("role")) and not fields.get("final_score")


def _nothing_in(fields: Fields, target: int) -> CribbageError:
    if text := fields.get("final_score"):
        return CribbageError(
            f"{quoted(text)} is not how a game to {target} ends. "
            f"Write your score first, as {target}-{target - 9}, or give the game's target."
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
    if not (text := _card_text(fields, "first_toss")):
        return None
    with in_column("first_toss"):
        return read_toss(text, known(cards), variant.tossed)


def _read_first_laid(fields: Fields) -> Cards:
    """One by one, since a card that was taken back is laid later."""
    if not (text := _card_text(fields, "first_laid")):
        return ()
    with in_column("first_laid"):
        return tuple([parse_card(word, "A card") for word in text.split()])


def _read_played(fields: Fields) -> str:
    text = gaps_apart(_card_text(fields, "played"))
    return "" if text == ANY_CARD else text


def _read_their_cards(fields: Fields, variant: Variant, mine: Cards) -> list[Cards | None]:
    wanted = {"opp_toss": CRIB_SIZE - variant.tossed, "opp_keep": variant.kept}
    found = {column: cards for column in wanted if (cards := _cards_in(fields, column))}
    if "opp_keep" in found and variant.players > 2:
        raise CribbageError("opp_keep is for two players. The play shows the others' hands.")
    for column, cards in found.items():
        if len(cards) != wanted[column]:
            raise CribbageError(f"{quoted(fields[column])} is not {some_cards(wanted[column])}.")
        check_distinct(known(mine := mine + cards))
    return list(map(found.get, wanted))


def _cards_in(fields: Fields, column: str) -> Cards:
    """A lone `?` says that they are all forgotten."""
    text = _card_text(fields, column)
    return read_cards(text) if text and text != ANY_CARD else ()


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


@contextmanager
def in_column(column: str) -> Iterator[None]:
    """Say which cell a refusal is about."""
    try:
        yield
    except TableError:
        raise
    except CribbageError as error:
        raise CribbageError(f"In {column}: {error}") from None


def tidied(cell: str) -> str:
    """A cell as a field: with single spaces, and empty if it only says that it is."""
    text = " ".join(cell.split())
    return "" if text.lower() in _EMPTY else text


def without_marker(text: str) -> str:
    """Without the number or bullet of a list. `1.` is no ace, unless every card is so marked."""
    found = _MARKER.match(text)
    if not found or (
        found["mark"] and re.search(rf"\w[{found['mark']}] *\(?\w", found["rest"][:6])
    ):
        return text
    return found["rest"]


def count_cards(text: str) -> int:
    """How many cards a text names, or 0 if it is not cards."""
    try:
        return len(read_cards(_card_text({"cards": text}, "cards")))
    except CribbageError:
        return 0


def refuse_mangled(fields: Fields) -> None:
    """Refuse what a spreadsheet has left in place of what was typed."""
    for column, text in fields.items():
        if is_formula(text):
            raise CribbageError(
                f"In {column}: {quoted(text)} is a formula that was never calculated. "
                "Open the file in a spreadsheet and save it as .xlsx, or type the value."
            )
        if column in _OF_CARDS and _is_date(column, text):
            raise CribbageError(
                f"In {column}: a spreadsheet has turned the cards into a date or time, "
                f"{quoted(text)}. Format the column as text and type them again, "
                "or write 5 5 for 5-5."
            )


def _is_date(column: str, text: str) -> bool:
    return len(text) < 40 and bool(
        _DATE.fullmatch(text) or (column.endswith("toss") and _DATE_IN_A_TOSS.fullmatch(text))
    )


def _card_text(fields: Fields, column: str) -> str:
    text = _RANK_AS_NUMBER.sub(r"\1", fields.get(column, ""))
    return without_marker(text) if column == "cards" else text


def _read_hand(fields: Fields, variant: Variant) -> tuple[Cards, Cards | None]:
    """The cards dealt and the toss. Where only the keep is known, that and no toss."""
    with in_column("toss"):
        tossed = _cards_in(fields, "toss")
    with in_column("keep"):
        kept = _cards_in(fields, "keep")
    with in_column("cards"):
        text = _card_text(fields, "cards")
        cards, bracketed = read_hand(text, variant.kept) if text not in _UNKNOWN else ((), None)
        if not cards and not (kept or tossed or _read_played(fields)):
            return (), None
        if not cards and (kept or _is_in_a_game(fields)):
            cards, kept = kept or (ANY_CARD,) * variant.kept, ()
            cards += tossed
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
    check_distinct(known(cards))
    if len(cards) == variant.dealt:
        return
    is_meant = _is_in_a_game(fields) or any(map(fields.get, ("played", "starter", "keep")))
    if len(cards) == variant.kept and is_meant and not has_toss:
        return
    if not cards:
        raise _nothing_in({}, variant.target)
    text = _card_text(fields, "cards")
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
    plain = unicodedata.normalize("NFKC", text)
    if _NUMBER.fullmatch(plain) and (value := float(plain.replace(",", "."))).is_integer():
        return int(value)
    raise CribbageError(f"{column} cannot be {quoted(text)}. Use a whole number.")
