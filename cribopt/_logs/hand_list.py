"""Notes without a header: a deal a line, perhaps with its seat, score and toss, among titles."""

import re
from collections.abc import Iterable
from itertools import islice

from cribopt._logs.endings import is_like_an_ending, scores_in
from cribopt._logs.fields import Fields, count_cards, tidied, without_marker
from cribopt._logs.grid import Row, is_formula
from cribopt._logs.log_table import LogRow, LogTable
from cribopt._logs.note_line import DATE, RANK, is_seat, sort_line
from cribopt._rules.notation import LONGEST_TEXT
from cribopt._rules.spellings import tidy
from cribopt._rules.variant import SIX_CARD, Variant
from cribopt._support.cells import unguard
from cribopt._support.errors import CribbageError

_LINES_ABOVE_DEALS = 50
TOTAL = re.compile(
    r"\W*(?:grand |sub-?|\w+ (?=total))?(?:totals?|sum|net|overall|average|avg|mean)\b",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"([0-9]{1,6})\b(?!\.0)[\s,:|-]*(.*)")

# Dates and times, whose digits would pass for cards.
_WHEN = re.compile(
    rf"{DATE}|(?<=[a-z] )(?:[0-9]{{1,2}},? )?(?:19|20)[0-9]{{2}}\b|\b[0-9]{{1,2}}:[0-9]{{2}}\b"
)
_SUITED = re.compile(rf"(?:{RANK}[cdhs♣♦♥♠♧♢♡♤?]|[cdhs♣♦♥♠]{RANK})+")
_RANKS = re.compile(
    rf"{RANK}+|[0-9][a-z]|"
    r"(?:ace|deuce|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)e?s?"
)
_WORDS_NOT_CARDS = ("as", "ah", "ad", "at", "ha", "st", "cash")


def is_filler(cells: list[str]) -> bool:
    """Whether a row is empty, a ruled line, a comment or a code fence."""
    filled = list(islice((c for c in filter(None, cells) if c.strip().strip("-:=_,;")), 2))
    if len(filled) != 1:
        return not filled
    return bool(re.match(r"\s*(?:#(?![0-9]+\b)|```)", filled[0]))


def is_commented_out(text: str, variant: Variant) -> bool:
    """Whether `#5 5 J 4 6 K` is a whole deal behind a `#`, and not part of deal number 5."""
    if not text.startswith("#") or _SUITED.search(text.lower()):
        return False  # Beside suits, the bare number is no card.
    return count_cards(text[1:]) == variant.dealt


def looks_like_deal(text: str) -> bool:
    """Whether text is a deal, however mistyped, and not a title or a date."""
    text = _WHEN.sub(" ", tidy(text[:200]).lower())
    if count_cards(text) >= SIX_CARD.kept:
        return True
    words = [word for word in re.findall(r"[\w♣♦♥♠♧♢♡♤?]+", text) if word not in _WORDS_NOT_CARDS]
    suited = sum(bool(_SUITED.fullmatch(word)) for word in words)
    cards = suited + sum(bool(_RANKS.fullmatch(word)) for word in words)
    # Cards run together, with a slip among them: 55JZ46.
    slipped = any(len(word) > 4 and len(re.sub(f"{RANK}[cdhs]?", "", word)) < 2 for word in words)
    mostly = 2 * cards > len(words) and len(text.strip()) > 4
    return suited > 1 or cards > 3 or mostly or slipped


def read_list(rows: Iterable[Row], variant: Variant, titles_until: int | None = None) -> LogTable:
    """Each line that looks like a deal, and every line past `titles_until` but a total.

    There are none if none is near the top.
    """
    table = LogTable()
    lines = {}
    for line, cells in rows:
        if is_filler(cells):
            continue
        text = " ".join(unguard(cell).replace(";", " ") for cell in cells)
        text = tidied(text)[: LONGEST_TEXT + 1]
        under_header = titles_until is not None and line > titles_until and not TOTAL.match(text)
        wanted = (
            under_header
            or _result_in(text)
            or looks_like_deal(text)
            or is_formula(text)
            or is_seat(text)
        )
        if wanted and not is_commented_out(text, variant):
            lines[line] = text
        else:
            table.skipped.append(line)
            if len(table.skipped) >= _LINES_ABOVE_DEALS and not lines:
                return LogTable()
    for line, text in _unnumbered(lines, variant).items():
        try:
            fields = _result_in(text) or sort_line(text, variant)
            table.rows.append(LogRow(line, fields, []))
        except CribbageError as error:
            table.errors[line] = str(error)
    return table


def _result_in(text: str) -> Fields | None:
    """As `121-97`, `L 50-61` or `lost by 3`. A bare `50-61` may be the score for the next hand."""
    day = re.match(rf"({DATE})[,:]? ", text)
    rest = without_marker(text[day.end() :] if day else text)
    if re.search("[WLwl]", rest):
        is_result = bool(re.search("[0-9]", rest)) and is_like_an_ending(rest)
    else:
        is_result = len(scores := scores_in(rest)) == 2 and max(scores) == SIX_CARD.target
    return {"final_score": rest} | ({"date": day[1]} if day else {}) if is_result else None


def _unnumbered(lines: dict[int, str], variant: Variant) -> dict[int, str]:
    """Without bare numbers that count the lines, as in a sheet's first column."""
    rests = {}
    for number, (line, text) in enumerate(lines.items(), start=1):
        if not (found := _NUMBERED.fullmatch(text)) or int(found[1]) != number:
            return lines
        rests[line] = found[2].lstrip(".) ")
    # Unless that leaves a whole hand, the numbers are cards.
    for text in rests.values():
        try:
            if count_cards(sort_line(text, variant).get("cards", "")) == variant.dealt:
                return rests
        except CribbageError:
            continue
    return lines
