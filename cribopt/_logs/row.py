"""The cells of one row of a log, as a checked deal."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cribopt._logs.deal_log import COLUMNS, LoggedDeal
from cribopt._rules.cards import Card, in_order
from cribopt._rules.notation import check_distinct, parse_card, parse_deal, read_toss
from cribopt._rules.position import DEALER, PONE, TARGETS
from cribopt._rules.variant import SIX_CARD
from cribopt._support.errors import CribbageError, TableError, check_choice, check_range, quoted

_DEALT = SIX_CARD.dealt
_EMPTY = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null"}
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


def read_deal(cells: Sequence[str], target: int = 121) -> LoggedDeal:
    """Read cells in the order of `COLUMNS`. `target` stands in for an empty one."""
    row = {column: _tidied(cell) for column, cell in zip(COLUMNS, cells, strict=True)}
    for column in ("cards", "toss", "starter", "played"):
        if row[column]:
            _refuse_date(column, row[column])
            row[column] = _RANK_AS_NUMBER.sub(r"\1", row[column])
    cards, toss = _read_hand(row["cards"], row["toss"], has_play=bool(row["played"]))
    if row["target"]:
        target = _whole_number("target", row["target"])
        check_choice("target", target, TARGETS)
    return LoggedDeal(
        cards=cards,
        role=_read_role(row["role"]),
        toss=toss,
        starter=_read_starter(row["starter"], cards),
        played=row["played"],
        score=_read_score(row["my_score"], row["opp_score"], target),
        target=target,
    )


@contextmanager
def in_column(column: str) -> Iterator[None]:
    """Say which cell a refusal is about."""
    try:
        yield
    except TableError:
        raise
    except CribbageError as error:
        raise CribbageError(f"In {column}: {error}") from None


def _tidied(cell: str) -> str:
    text = " ".join(cell.split())
    return "" if text.lower() in _EMPTY else text


def _refuse_date(column: str, text: str) -> None:
    if len(text) < 40 and (
        _DATE.fullmatch(text) or (column == "toss" and _DATE_IN_A_TOSS.fullmatch(text))
    ):
        raise CribbageError(
            f"In {column}: a spreadsheet has turned the cards into a date or time, "
            f"{quoted(text)}. Format the column as text and type them again, or write 5 5 for 5-5."
        )


def _read_hand(
    dealt: str, tossed: str, *, has_play: bool
) -> tuple[tuple[Card, ...], tuple[Card, ...] | None]:
    if not dealt:
        raise CribbageError("This row has no cards. Give the six dealt, or delete the row.")
    with in_column("cards"):
        cards, bracketed = parse_deal(dealt)
        if len(cards) != _DEALT and not (len(cards) == SIX_CARD.kept and has_play and not tossed):
            raise CribbageError(
                f"{quoted(dealt)} is {len(cards)} card{'s' * (len(cards) != 1)}. "
                "Give the six of a two-player deal, such as 5H 5S JD 4C 6H KS."
            )
    with in_column("toss"):
        toss = read_toss(tossed, cards, SIX_CARD.tossed) if tossed else bracketed
        if toss and bracketed and in_order(toss) != in_order(bracketed):
            raise CribbageError(f"{quoted(tossed)} is not the toss in {quoted(dealt)}. Give one.")
    return cards, toss


def _read_role(text: str) -> str | None:
    if not text:
        return None
    word = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:40]).lower()))
    if word not in _ROLES:
        raise CribbageError(f"role cannot be {quoted(text)}. Use dealer or pone.")
    return _ROLES[word]


def _read_starter(text: str, cards: tuple[Card, ...]) -> Card | None:
    if not text:
        return None
    with in_column("starter"):
        starter = parse_card(text)
        check_distinct((*cards, starter))
    return starter


def _read_score(mine: str, theirs: str, target: int) -> tuple[int, int] | None:
    if not mine and not theirs:
        return None
    score = []
    for column, text in (("my_score", mine), ("opp_score", theirs)):
        if not text:
            raise CribbageError(f"{column} is empty. Give both scores, or neither.")
        score.append(_whole_number(column, text))
        check_range(column, score[-1], 0, target - 1)
    return score[0], score[1]


def _whole_number(column: str, text: str) -> int:
    plain = unicodedata.normalize("NFKC", text)
    if _NUMBER.fullmatch(plain) and (value := float(plain.replace(",", "."))).is_integer():
        return int(value)
    raise CribbageError(f"{column} cannot be {quoted(text)}. Use a whole number.")
