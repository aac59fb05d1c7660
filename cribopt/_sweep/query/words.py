"""The words of a condition, and the one line that points at a wrong one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cribopt._support.errors import CribbageError, quoted

LONGEST = 500
_WORD = re.compile(r"[0-9]*\.[0-9]+|ten-card|[^\W_]+|[<>=!]=|\S", re.IGNORECASE)
_SIGNS = {"==": "=", "≥": ">=", "≤": "<=", "≠": "!=", "−": "-"}
_CONTEXT = 30


class Word(NamedTuple):
    text: str  # In lower case. It is empty at the end.
    start: int
    end: int


class Words:
    """A place in some text. `what` names the text in messages."""

    def __init__(self, text: object, what: str) -> None:
        if not isinstance(text, str):
            raise CribbageError(f"{what} cannot be {quoted(text)}. Give text: 'toss 5', say.")
        if len(text) > LONGEST:
            raise CribbageError(f"{what} is longer than {LONGEST} characters. Shorten it.")
        self._text, self._what, self.at = text, what, 0
        self._words = [
            Word(_SIGNS.get(found[0], found[0].lower()), *found.span())
            for found in _WORD.finditer(text)
        ]

    def word(self, ahead: int = 0) -> Word:
        at, end = self.at + ahead, len(self._text)
        return self._words[at] if at < len(self._words) else Word("", end, end)

    def peek(self, ahead: int = 0) -> str:
        return self.word(ahead).text

    def as_typed(self) -> str:
        return self._text[self.word().start : self.word().end]

    def take(self, *phrases: str) -> str | None:
        """Move past the longest of some phrases that stands here, if any does."""
        for phrase in sorted(phrases, key=len, reverse=True):
            parts = phrase.split()
            if all(self.peek(ahead) == part for ahead, part in enumerate(parts)):
                self.at += len(parts)
                return phrase
        return None

    def wrong(self, remedy: str, like: Iterable[str] = ()) -> CribbageError:
        """The word here cannot stand. It may be a misspelling of a phrase that it is `like`."""
        from difflib import get_close_matches

        word = self.word()
        before = self._text[: word.start].strip()
        before = f"...{before[-_CONTEXT:]}" if len(before) > _CONTEXT else before
        if not word.text:
            fault = f"stops after {quoted(before)}" if before else "is empty"
        elif before:
            fault = f"cannot have {quoted(self.as_typed())} after {quoted(before)}"
        else:
            fault = f"cannot start with {quoted(self.as_typed())}"
        by_first = {phrase.split()[0]: phrase for phrase in reversed(list(like))}
        near = get_close_matches(word.text, by_first, 1, 0.7)
        guess = f" Did you mean '{by_first[near[0]]}'?" if near else ""
        return CribbageError(f"{self._what} {fault}.{guess} {remedy}")
