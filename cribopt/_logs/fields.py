"""A row as text, with each cell under the name of its field."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from cribopt._logs.deal_log import DRILL
from cribopt._logs.gaps import gaps_apart, read_cards
from cribopt._logs.grid import is_formula
from cribopt._rules.cards import ANY_CARD, Cards
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError, TableError, quoted

# A row's text under the names of a log's columns, and a few such as `keep`. Any may be absent.
Fields = dict[str, str]

SCORE_COLUMNS = ("my_score", "opp_score", "third_score")
OF_CARDS = ("cards", "toss", "keep", "starter", "played", "opp_toss", "opp_keep", "first_toss")
_MARKER = re.compile(
    r"""(?:
        (?:[-*+>–—]\s|[•·◦▪‣●]\s?)(?:\[[ x]\]\s)?           # a bullet, perhaps with a box to tick
      | (?:hand|deal|no\.?)\s?[0-9]{1,6}(?:\s?[.):]|\s[-–]|(?=\s\w{1,2}[cdhs♣♦♥♠]))     # Hand 3:
      | (?:hand|deal)?\s?\#[0-9]{1,6}\b[.):]?
      | \(?(?:[0-9]{1,6}(?!\.0+\b|:\S)|[a-z](?=.\s))(?P<mark>[.):])         # 1. or (1) or a)
    )\s?(?P<rest>.+)""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(?:[.,][0-9]{0,20})?(?:e[-+]?[0-9]{1,2})?", re.IGNORECASE)
_EMPTY = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null"}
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


def sizes(variant: Variant) -> dict[str, int]:
    """How many cards each field has."""
    return {"cards": variant.dealt, "toss": variant.tossed, "keep": variant.kept}


def has_score(fields: Fields) -> bool:
    return bool(fields.get("my_score") or fields.get("score"))


def score_text(fields: Fields) -> str:
    """The score before the deal as it was typed, whether in one column or in several."""
    sides = (fields.get(column) for column in SCORE_COLUMNS)
    return fields.get("score") or "-".join(filter(None, sides))


def is_drill(fields: Fields) -> bool:
    return fields.get("game", "").lower() == DRILL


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


def whole_number(text: str) -> int | None:
    plain = unicodedata.normalize("NFKC", text)
    if _NUMBER.fullmatch(plain) and (value := float(plain.replace(",", "."))).is_integer():
        return int(value)
    return None


def in_digits(text: str) -> str:
    """`98` for `98,0` or `9.8E1`, and any other text as it is."""
    number = whole_number(text)
    return text if number is None else str(number)


def without_marker(text: str) -> str:
    """Without the number or bullet of a list. `1.` is no ace, unless every card is so marked."""
    found = _MARKER.match(text)
    if not found or (
        found["mark"] and re.search(rf"\w[{found['mark']}] *\(?\w", found["rest"][:6])
    ):
        return text
    return found["rest"]


def card_text(fields: Fields, column: str) -> str:
    text = fields.get(column, "")
    if "." in text:
        text = _RANK_AS_NUMBER.sub(r"\1", text)
    return without_marker(text) if column == "cards" else text


def cards_in(fields: Fields, column: str) -> Cards:
    """A lone `?` says that they are all forgotten."""
    text = card_text(fields, column)
    if not text or text == ANY_CARD:
        return ()
    with in_column(column):
        return read_cards(text)


def read_played(fields: Fields) -> str:
    text = gaps_apart(card_text(fields, "played"))
    return "" if text == ANY_CARD else text


def count_cards(text: str) -> int:
    """How many cards a text names, or 0 if it is not cards."""
    try:
        return len(read_cards(card_text({"cards": text}, "cards")))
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
        if column in OF_CARDS and _is_date(column, text):
            raise CribbageError(
                f"In {column}: a spreadsheet has turned the cards into a date or time, "
                f"{quoted(text)}. Format the column as text and type them again, "
                "or write 5 5 for 5-5."
            )


def _is_date(column: str, text: str) -> bool:
    return len(text) < 40 and bool(
        _DATE.fullmatch(text) or (column.endswith("toss") and _DATE_IN_A_TOSS.fullmatch(text))
    )
