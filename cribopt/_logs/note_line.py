"""One line of notes, sorted into fields: `1. 5H 5S JD 4C 6H KS  61-70*  toss 5H KS`."""

import re

from cribopt._logs.fields import Fields, count_cards, sizes, without_marker
from cribopt._rules.notation import parse_cards, pick
from cribopt._rules.position import DEALER, PONE
from cribopt._rules.spellings import tidy
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError, quoted

RANK = "(?:10|[0-9atjqk])"
DATE = (
    r"(?<![\w./-])(?:(?:19|20)[0-9]{2}(?:[-./][0-9]{1,2}){2}"
    r"|(?:[0-9]{1,2}[-./]){2}(?:(?:19|20)[0-9]|[2-9])[0-9])(?![\w./-])"
)

_LABELS = {
    "cards": "cards|hand|dealt",
    "toss": "toss(?:ed)?|discard(?:s|ed)?|thr[eo]wn?",
    "keep": "keep|kept|h[eo]ld",
    "starter": "starter|cut",
    "played": "play(?:ed)?|pegging",
    "score": "score",
    "target": "target",
}
_LABEL = re.compile(
    rf"\b(?:i )?(?:{'|'.join(f'(?P<{field}>{words})' for field, words in _LABELS.items())})\b"
    r"(?: the\b| was\b)? ?[:=]?",
    re.IGNORECASE,
)
# `AS` is the ace of spades, and so may `as` be: see `_take_seat`.
_SEAT = re.compile(
    r"\b(?:(?:role|seat) ?[:=]? ?|(?P<as>(?-i:[Aa]s)) |i was |i am )?"
    r"(?:(?P<pone>pone|non[- ]?dealer|(?:their|his|her|opp(?:onent)?(?:'?s)?) (?:crib|deal))"
    r"|dealer|(?:my|own|our) (?:crib|deal))\b",
    re.IGNORECASE,
)
# Two numbers that stand alone, and not in a chain such as 2-5-J-K.
_PAIR = re.compile(
    r"(?:\bat |@ ?)?(?<![\w*-])(?P<score>\*?([0-9]{1,3})\*? ?- ?\*?([0-9]{1,3})\*?)(?![\w*-])"
)
_THREE_SCORES = re.compile(
    r"(?:\bat |@ ?)?(?<![\w*-])(?P<score>(?:\*?[0-9]{1,3}\*? ?- ?){2}\*?[0-9]{1,3}\*?)(?![\w*-])"
)
_EMPTY_BRACKETS = re.compile(r"[(\[][\s,;]*[)\]]")
_EDGES = " ,;:|.-/"
_COMMENT = re.compile(r"\s#(?:\s.*|[^0-9].*)?$")


def is_seat(text: str) -> bool:
    return bool(_SEAT.fullmatch(text.strip(_EDGES)))


def sort_line(text: str, variant: Variant) -> Fields:
    """Sort a line into fields. A word that is not understood stays in one, and is refused there."""
    if count_cards(text) == variant.dealt and not _PAIR.search(text):
        return {"cards": text}
    line = _COMMENT.sub("", tidy(without_marker(re.sub(rf"^{DATE}[,:]? ", "", text))))
    fields: Fields = {"date": day[0]} if (day := re.match(rf"{DATE}(?=[,:]? )", text)) else {}

    def put(field: str, value: str) -> None:
        if value and fields.setdefault(field, value) != value:
            raise CribbageError(f"{quoted(text)} gives the {field} twice. Put one deal on a line.")

    labels = list(_LABEL.finditer(line))
    starts = [("cards", 0), *((str(label.lastgroup), label.end()) for label in labels)]
    ends = [*(label.start() for label in labels), len(line)]
    for (field, start), end in zip(starts, ends, strict=True):
        part, role = _take_seat(line[start:end], field, variant)
        part, score = _take_score(part, field, variant)
        if field == "score" and score:  # Cards may follow a score that starts the line.
            field = "cards"
        put("role", role)
        put("score", score)
        put(field, re.sub(r"\s+,\s+", " ", _stripped(part)))
    if "keep" in fields and "toss" in fields:
        fields.setdefault("cards", f"{fields['keep']} , {fields['toss']}")
    return fields


def _is_whole(text: str, field: str, variant: Variant) -> bool:
    return count_cards(text) == (sizes(variant) | {"starter": 1}).get(field)


def _stripped(part: str) -> str:
    part = _EMPTY_BRACKETS.sub(" ", part).strip(_EDGES)
    # A label or a seat may have been inside brackets, and left one behind.
    if part.count("(") + part.count("[") != part.count(")") + part.count("]"):
        part = part.rstrip(_EDGES + "([)]")
    return part


def _take_seat(part: str, field: str, variant: Variant) -> tuple[str, str]:
    if not (found := _SEAT.search(part)):
        return part, ""
    rest = f"{part[: found.start()]} , {part[found.end() :]}"
    if found["as"]:
        with_ace = f"{part[: found.end('as')]} , {part[found.end() :]}"
        # A hand of five with `as dealer` is a slip, unless its suits are in lower case too.
        lower = re.search(rf"\b(?i:{RANK})[cdhs]\b", rest)
        if lower and _is_whole(_stripped(_take_score(with_ace, field, variant)[0]), field, variant):
            rest = with_ace
    return rest, PONE if found["pone"] else DEALER


def _take_score(part: str, field: str, variant: Variant) -> tuple[str, str]:
    """Take out a number for each side, if they cannot be cards."""
    for found in _THREE_SCORES.finditer(part) if variant.side_count > 2 else ():
        rest = f"{part[: found.start()]} , {part[found.end() :]}"
        is_marked = "*" in found[0] or field == "score" or found[0] != found["score"]
        if is_marked or _is_whole(_stripped(rest), field, variant):
            return rest, found["score"]
    for found in reversed(list(_PAIR.finditer(part))):
        before, after = part[: found.start()], part[found.end() :]
        rest, low, high = f"{before} , {after}", *sorted(map(int, found.groups()[1:]))
        if "*" in found[0] or field == "score" or found[0] != found["score"]:
            return rest, found["score"]
        if field == "played":  # where 15-2 is a count and its points
            break
        if not _stripped(before) and _stripped(after) and 0 < low <= 12 and high <= 31:
            break  # It may be the day and the month.
        left = _stripped(rest)
        may_be_toss = field == "cards" and _may_be_toss(found["score"], left, variant)
        if _is_whole(left, field, variant) and not may_be_toss:
            return rest, found["score"]
        if high > 13 and re.search(rf"(?i:{RANK}[cdhs♣♦♥♠])", left):
            return rest, found["score"]  # Beside suits, 61-70 is no six, ace, seven and ten.
    return part, ""


def _may_be_toss(pair: str, cards: str, variant: Variant) -> bool:
    """Whether the 8-9 after six cards could be two of them."""
    try:
        return len(pick(pair, parse_cards(cards))) == variant.tossed
    except CribbageError:
        return False
