"""The text of a pegging sequence, split into cards, gos and forum marks such as `15-2`."""

import re
from typing import NamedTuple

from cribopt._rules.cards import DECK, SUITLESS, Card
from cribopt._rules.play import GO, LIMIT
from cribopt._rules.prose import read_prose
from cribopt._rules.spellings import check_no_number, tidy
from cribopt._support.errors import CribbageError, quoted

_GO_OR_MARK = re.compile(
    r"""
    go (?: \s*@\s* (?P<seat>[0-9]) (?![0-9]) )?
    | \( \s* (?P<count>[0-9]{1,2}) \s* (?: (?:[-/:]|for) \s* ([0-9]{1,2}) \s* )? \)
    # Without parentheses, a mark must stand apart from the cards around it.
    | (?<![^\s,;(\[{'"]) (?:
        (?P<large>1[1-9]|2[0-9]|3[01]) \s* (?:[-/:]|for) \s* ([0-9]{1,2})
        | (?P<lone>1[4-9]|2[0-9]|3[01])
        | (?P<small>[0-9]|10) (?:[-/:]|\s*for\s*) ([0-9]{1,2})
        | \+ (?P<plus>[0-9]{1,2})
    ) (?=$|[\s,;)\]}'"]|\.(?![0-9]))
    # Anywhere else it is cards, with a doubt.
    | \b (1[4-9]|2[0-9]|3[01]) [-+/] ([0-9]{1,2}) \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_QUERIED = re.compile(r"([\w♣♦♥♠♧♢♡♤]*)(?<=[^\s,;(\[{?-])\?+(?![\w?])")
_LAST_QUERY = re.compile(r"(?<![^\s,;])\?+[\s.]*$")
_BRACKETED = re.compile(r"[(\[{<][^(\[{<)\]}>]*[)\]}>]")
_POINTS_AFTER = re.compile(r"[\s,]+(?:and\s+)?([0-9]{1,2}|two)\b", re.IGNORECASE)
_PLAIN: dict[str, Card | None] = {GO: None, **{card: card for card in (*DECK, *SUITLESS)}}
_SCORING_COUNTS = ("15", str(LIMIT))
_MOST_STEPS = 100


class Mark(NamedTuple):
    """What a writer says that the last card made the count, and what it scored."""

    made: int | None
    points: int | None = None


class Step(NamedTuple):
    """A card, a go, a `mark` about the card before, or a `doubt`.

    A doubt comes before cards that are written like a mark. If that mark would be true, the text
    has two readings. A go may name its `seat`.
    """

    position: int
    text: str
    card: Card | None = None
    mark: Mark | None = None
    doubt: Mark | None = None
    seat: int | None = None


def steps_of(text: str) -> list[Step]:
    words = text.split()
    # A log's many plays are plain, and do not pay for the patterns of the rest.
    if len(words) <= _MOST_STEPS and all(word in _PLAIN for word in words):
        return [Step(position, word, _PLAIN[word]) for position, word in enumerate(words, 1)]
    text = _without_comments(tidy(text))
    for word in re.findall(r"\w+", text):
        if word.isalpha() and GO in word.lower() and word.lower().replace(GO, ""):
            raise CribbageError(f"{quoted(word)} is not a card or a go. Put spaces between them.")
    found = list(_GO_OR_MARK.finditer(text))
    _check_brackets(text, found)
    ends = [0, *(each.end() for each in found)]
    between = [text[end : each.start()] for end, each in zip(ends, found, strict=False)]
    between.append(text[ends[-1] :])
    marked = any(each["large"] or each["lone"] in _SCORING_COUNTS for each in found)
    # Where cards are run together or joined by hyphens, `23` may well be a two and a three.
    has_bare_marks = marked and not any(map(_joins_cards, between))
    steps: list[Step] = []
    card_texts = []

    def add_cards(some: str) -> None:
        card_texts.append(some)
        for card in read_prose(some):
            steps.append(Step(_next_position(steps), card, card))

    add_cards(between[0])
    for each, following in zip(found, between[1:], strict=True):
        mark = _mark_in(each)
        if mark is None:
            seat = int(each["seat"]) if each["seat"] else None
            steps.append(Step(_next_position(steps), each[0] if each["seat"] else GO, seat=seat))
        elif not any(step.card for step in steps):
            has_bare_marks = has_bare_marks and not _joins_cards(each[0])
            add_cards(each[0])  # There is no card to mark.
        elif _is_surely_a_mark(each, has_bare_marks):
            steps.append(Step(steps[-1].position, each[0], mark=mark))
            if each["lone"] and (number := _POINTS_AFTER.match(following)):
                doubt = Mark(mark.made, int(number[1]) if number[1].isdigit() else 2)
                steps.append(Step(steps[-1].position, each[0] + number[0], doubt=doubt))
        else:
            steps.append(Step(steps[-1].position, each[0], doubt=mark))
            add_cards(each[0])
        add_cards(following)
    if len(steps) > _MOST_STEPS:
        raise CribbageError(f"{quoted(text)} is too long for one deal. Give one deal's play.")
    check_no_number(";".join(card_texts))
    return steps


def _without_comments(text: str) -> str:
    """Without the `!` and `?` that judge a card, or a last `?` that asks what comes next.

    Any other `?` could be a forgotten card, and stays to be refused.
    """

    def unqueried(found: re.Match[str]) -> str:
        word = found[1]
        is_one = _GO_OR_MARK.fullmatch(word) or len(read_prose(word)) <= 1
        return f"{word} " if is_one else found[0]

    text = re.sub(r"!(?=\?)", "", text)
    return _LAST_QUERY.sub("", _QUERIED.sub(unqueried, text)).replace("!", " ")


def _check_brackets(text: str, marks: list[re.Match[str]]) -> None:
    """Refuse figures in brackets that are no mark, such as `(152)`, after cards without any."""
    for found in _BRACKETED.finditer(text):
        inside, before = found[0][1:-1], _BRACKETED.sub("", text[: found.start()])
        is_figures = re.fullmatch(r"[\W0-9]*[0-9][\W0-9]*", inside) and inside.isascii()
        is_mark = any(
            mark.start() <= found.start() + 1
            and mark.end() >= found.end() - 1
            and not mark["small"]
            for mark in marks
        )
        if is_figures and not is_mark and any(map(str.isalnum, before)):
            raise CribbageError(
                f"{quoted(found[0])} could be cards, or a mark of the score. Write a mark as "
                "(15-2), and cards without brackets."
            )


def _next_position(steps: list[Step]) -> int:
    return steps[-1].position + 1 if steps else 1


def _mark_in(found: re.Match[str]) -> Mark | None:
    if found["seat"]:
        return None
    numbers = [int(number) for number in found.groups() if number]
    if found["plus"]:
        return Mark(None, *numbers)
    return Mark(*numbers) if numbers else None


def _is_surely_a_mark(found: re.Match[str], has_bare_marks: bool) -> bool:
    if found["count"] or "for" in found[0].lower():
        return True
    return has_bare_marks and bool(found["large"] or found["lone"] or found["small"])


def _joins_cards(text: str) -> bool:
    """Whether some word of a text holds more than one card."""
    words = [word for word in re.split(r"[\s,;]+", text) if word]
    return len(read_prose(text)) > sum(any(map(str.isalnum, word)) for word in words)
