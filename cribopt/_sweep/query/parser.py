"""Reading a condition.

condition  = all {"or" all}
all        = single {"and" single}
single     = "not" single | "(" condition ")" | subject ["no"] (ranks | shape)
             | ["keep"] ("most" | "least") sum | sum sign sum
sum        = ["-"] term {("+" | "-") term}
term       = figure | number ["if" single]
"""

import re
from collections.abc import Callable

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import RANK_LETTERS, some_cards
from cribopt._support.errors import one_of
from cribopt._sweep.query import shapes
from cribopt._sweep.query.conditions import (
    ANY_TEN,
    KEEP,
    MEANS,
    POINTS,
    SPAN,
    SUBJECTS,
    TOSS,
    Comparison,
    Condition,
    Extreme,
    Figure,
    Joined,
    Not,
    Number,
    Ranks,
    Shape,
    Sum,
)
from cribopt._sweep.query.words import Words
from cribopt._tables.ranks import COPIES

DEEPEST, LARGEST = 20, 1000
TAKEN = "taken"
_SIGNS = ("<", "<=", "=", "!=", ">=", ">")
_EXTREMES = ("most", "least")
_RANKS = re.compile(r"(10|[2-9atjqkx])+")
_TIMES = re.compile(r"(10|[2-9atjqk])x(10|[2-9atjqk])")
_NUMBER = re.compile(r"[0-9]+|[0-9]*\.[0-9]{1,9}")
# A number up to this might be meant as a score or a count, and not as two ranks.
_HIGHEST_COUNT = 31

_SHAPES = {name: name for name in (*shapes.BY_RANK, *shapes.BY_SUIT)} | {
    "two pair": "two pairs",
    "2 pairs": "two pairs",
    "3 of a kind": "three of a kind",
    "pair royal": "three of a kind",
    "4 of a kind": "four of a kind",
    "15": "fifteen",
    "touching cards": "touching",
    "run of three": "run",
    "run of 3": "run",
    "run of 4": "run of four",
    "run of 5": "run of five",
}
_NAMED_RANKS = {"ace": "A", "five": "5", "jack": "J", "queen": "Q", "king": "K", "ten-card": "x"}
_FIGURES = {name: Figure(name) for name in MEANS} | {
    **{name: Figure(name, KEEP) for name in (POINTS, SPAN)},
    **{f"{subject} {POINTS}": Figure(POINTS, subject) for subject in (KEEP, TOSS)},
    **{f"{subject} {SPAN}": Figure(SPAN, subject) for subject in SUBJECTS},
}
_A_FIGURE = f"a figure: {one_of([*MEANS, POINTS, SPAN])}"
_CARDS = (
    "Give ranks with no suits, such as 5 10 x where x is any ten-card, or a shape: "
    f"{one_of([*shapes.BY_RANK, *shapes.BY_SUIT, 'jack'])}."
)


def read_condition(text: object, model: Model, what: str) -> Condition:
    """`what` names the text in any message."""
    parser = _Parser(Words(text, what), model)
    condition = parser.condition()
    parser.finish()
    return condition


def read_grouping(text: object, model: Model) -> str | Sum | Condition:
    """One of `SUBJECTS`, or `TAKEN`, or a sum of figures, or a condition."""
    words = Words(text, "--by")
    if not words.peek(1) and (name := words.take(*SUBJECTS, TAKEN)):
        return name
    parser = _Parser(words, model)
    if parser.is_at_sum():
        figures = parser.sum()
        if not words.peek():
            return figures
    return read_condition(text, model, "--by")


class _Parser:
    def __init__(self, words: Words, model: Model) -> None:
        self.words, self._model, self._depth = words, model, 0

    def finish(self) -> None:
        if self.words.peek() == ")":
            raise self.words.wrong("No bracket is open.")
        if self.words.peek() == POINTS:
            raise self.words.wrong("Compare them, as in 'points >= 8'.")
        if self.words.peek():
            raise self.words.wrong("Join conditions with 'and' or 'or'.", like=["and"])

    def condition(self) -> Condition:
        return self._joined("or", lambda: self._joined("and", self._single))

    def _joined(self, word: str, part: Callable[[], Condition]) -> Condition:
        parts = [part()]
        while self.words.take(word):
            parts.append(part())
        return Joined(word, tuple(parts)) if len(parts) > 1 else parts[0]

    def _single(self, *, after_if: bool = False) -> Condition:
        self._depth += 1
        if self._depth > DEEPEST:
            raise self.words.wrong(f"Brackets and 'not' may go only {DEEPEST} deep.")
        condition = self._unnested(after_if)
        self._depth -= 1
        return condition

    def _unnested(self, after_if: bool) -> Condition:
        words = self.words
        if words.take("not"):
            return Not(self._single(after_if=after_if))
        if words.take("("):
            condition = self.condition()
            if not words.take(")"):
                raise words.wrong("Close the bracket, or go on with 'and' or 'or'.")
            return condition
        extremes = [f"{lead}{word}" for word in _EXTREMES for lead in ("", "keep ", "keep the ")]
        start, extreme = words.at, words.take(*extremes)
        if after_if and (extreme or self.is_at_sum()):
            words.at = start
            raise words.wrong("After 'if', put a comparison in brackets.")
        if extreme:
            start = words.at
            return Extreme(extreme.split()[-1], self._of_figures(self.sum(), start))
        if self.is_at_sum():
            return self._comparison()
        if subject := words.take(*SUBJECTS):
            is_denied = bool(words.take("no"))
            held = self._held(subject, is_denied)
            return Not(held) if is_denied else held
        if words.peek() == "lead":
            raise words.wrong("The lead of the best toss over the second is 'margin'.")
        if _RANKS.fullmatch(words.peek()) and words.at and words.peek(-1) == "and":
            raise words.wrong(
                f"List ranks together, as in 'keep 5 5', or put {one_of(SUBJECTS)} in front of it."
            )
        if _RANKS.fullmatch(words.peek()) or words.peek() in _SHAPES | _NAMED_RANKS:
            raise words.wrong(f"Put {one_of(SUBJECTS)} in front of it.")
        raise words.wrong(
            f"Use {', '.join((*SUBJECTS, 'not', *_EXTREMES))}, a bracket, or {_A_FIGURE}.",
            like=[*SUBJECTS, *_FIGURES, *_EXTREMES],
        )

    def _held(self, subject: str, is_denied: bool) -> Ranks | Shape:
        words, variant = self.words, self._model.variant
        names = [*_SHAPES, *_NAMED_RANKS]
        size, start = shapes.size_of(variant, subject), words.at
        articles = [f"{article} {name}" for article in ("a", "an") for name in names]
        # `A pair` may be a pair of aces, so only a small `a` is an article.
        if name := words.take(*names, *([] if words.as_typed() == "A" else articles)):
            name = re.sub("^an? ", "", name)
            held: Ranks | Shape = (
                Ranks(subject, _NAMED_RANKS[name])
                if name in _NAMED_RANKS
                else Shape(subject, _SHAPES[name])
            )
        else:
            held = Ranks(subject, self._ranks(names, size))
        if _RANKS.fullmatch(words.peek()) or words.peek() in ("of", *names):
            raise words.wrong(
                f"Give ranks, as in '{subject} 5 5', or one shape. For more, add 'and {subject}'."
            )
        if fault := self._impossible(held, size, is_denied):
            words.at = start
            raise words.wrong(fault)
        return held

    def _impossible(self, held: Ranks | Shape, size: int, is_denied: bool) -> str | None:
        cards = f"{some_cards(size) if size > 1 else 'one card'} cannot hold"
        if isinstance(held, Shape):
            if held.name in shapes.BY_SUIT:
                fits = size >= shapes.suited_cards(self._model.variant, held.subject, held.name)
            else:
                fits = bool(shapes.has_shape(size, held.name).any())
            return None if fits else f"At this table, {cards} the shape '{held.name}'."
        if len(held.letters) > size:
            return f"At this table, {cards} {len(held.letters)} cards."
        if any(held.letters.count(each) > COPIES for each in held.letters if each != ANY_TEN):
            return "A pack has only four of a rank."
        if is_denied and len(held.letters) > 1:
            return f"'no' takes one rank. For them all together, write 'not {held}'."
        return None

    def _ranks(self, shape_names: list[str], size: int) -> str:
        words, letters, start = self.words, "", self.words.at
        if words.as_typed() == "a" and _RANKS.fullmatch(words.peek(1)):
            raise words.wrong("Write A if it is an ace, or else leave it out.")
        while _RANKS.fullmatch(word := words.peek()) and word != "at":
            if word.isdigit() and 10 < int(word) <= _HIGHEST_COUNT:
                raise words.wrong(f"Put a space between ranks, or write 'points >= {word}'.")
            if _TIMES.fullmatch(word):
                raise words.wrong("Write out each card, as in '5 5 5' or '3 x 5'.")
            letters += word.replace("10", "t").upper().replace("X", ANY_TEN)
            last = words.word()
            words.at += 1
            is_tight = words.word(1).start == last.end + 1
            if words.peek() == "-" and is_tight and _RANKS.fullmatch(words.peek(1)):
                words.at += 1  # As in 7-8.
        if not letters:
            raise words.wrong(_CARDS, like=shape_names)
        # Two cards of a toss are often written so. Among more, it may be meant as a range.
        if len(letters) == 2 < size and words.at == start + 3 and letters not in RANK_LETTERS:
            words.at = start + 1
            raise words.wrong("Put a space between two cards. For a range, join ranks with 'or'.")
        return letters

    def is_at_sum(self) -> bool:
        words = self.words
        if _NUMBER.fullmatch(words.peek()):  # Otherwise it is a rank that has lost its subject.
            return words.peek(1) in (*_SIGNS, "+", "-", "if")
        return words.peek() in (*_FIGURES, "-") or f"{words.peek()} {words.peek(1)}" in _FIGURES

    def _comparison(self) -> Comparison:
        start, left = self.words.at, self.sum()
        if not (sign := self.words.take(*_SIGNS)):
            raise self.words.wrong(f"Compare it by {one_of(_SIGNS)}, in quotes: 'hand >= 12'.")
        middle, right = self.words.at - 1, self.sum()
        if sign == "=" and str(left) in ("hand", "crib") and _NUMBER.fullmatch(str(right)):
            self.words.at = middle
            raise self.words.wrong(
                f"'{left}' is a mean over every cut, so compare it by < or >. Any answer lists the "
                "hand's chance of each score."
            )
        self._of_figures(Sum(left.terms + right.terms), start)
        return Comparison(left, sign, right)

    def _of_figures(self, total: Sum, start: int) -> Sum:
        if all(isinstance(term, Number) and not term.when for _, term in total.terms):
            self.words.at = start
            raise self.words.wrong(f"Numbers alone say nothing of a deal. Name {_A_FIGURE}.")
        return total

    def sum(self) -> Sum:
        terms, sign = [], self.words.take("-") or "+"
        while True:
            terms.append((1 if sign == "+" else -1, self._term()))
            if not (sign := self.words.take("+", "-") or ""):
                return Sum(tuple(terms))

    def _term(self) -> Figure | Number:
        words = self.words
        if words.peek() == "peg" and not self._model.pegging:
            raise words.wrong("Leave out --no-pegging.")
        if name := words.take(*_FIGURES):
            return _FIGURES[name]
        if not _NUMBER.fullmatch(words.peek()):
            raise words.wrong(f"Give a number, or {_A_FIGURE}.", like=_FIGURES)
        if (value := float(words.peek())) > LARGEST:
            raise words.wrong(f"A number may be at most {LARGEST:,}.")
        words.at += 1
        if not words.take("if"):
            return Number(value)
        when = self._single(after_if=True)
        if words.peek() in ("and", "or"):
            raise words.wrong("Use brackets to show where the 'if' ends.")
        return Number(value, when)
