"""Questions at a terminal, asked again until the answer can be used."""

import io
import sys
from collections.abc import Callable, Mapping
from typing import TypeVar

from cribopt._cli.output import say, write
from cribopt._report.glossary import word_asked_about
from cribopt._rules.notation import LONGEST_TEXT
from cribopt._support.errors import CribbageError, one_of, printable

T = TypeVar("T")

# A bare q is a queen.
_QUIT_WORDS = ("quit", "exit")
# Someone who has learnt these at one prompt will try them at the others.
_COMMANDS = ("hint", "why", "undo", "board", "skip")


class Quit(Exception):
    """The user typed `quit`, or input ended."""


def ask(
    question: str, read: Callable[[str], T], commands: Mapping[str, Callable[[], None]] = {}
) -> T:
    """Ask until `read` accepts the answer, showing each `CribbageError` that it raises.

    An answer that is one of `commands`, such as `hint`, runs it and asks again. So does a
    question about one of the game's words.
    """
    choices = f"Answer the question, or type {one_of([*commands, 'quit'])}."
    while True:
        answer = _answer_to(question)
        word = answer.lower()
        if word in _QUIT_WORDS:
            raise Quit
        try:
            if word in commands:
                commands[word]()
            elif word in _COMMANDS:
                say(f"There is no '{word}' here. {choices}")
            elif word in ("help", "?"):
                say(choices)
                say("For the meaning of a word, type it after a question mark, as in: ? pone")
            elif asked := word_asked_about(answer):
                say(asked.entry)
            else:
                return read(answer)
        except CribbageError as error:
            say(str(error))


def _answer_to(question: str) -> str:
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
        # A stray byte should be one more mistyped card.
        stream.reconfigure(errors="replace")
    write(f"{question} ")
    line = rest = stream.readline(LONGEST_TEXT + 1) if stream else ""
    while len(rest) > LONGEST_TEXT and not rest.endswith("\n"):
        rest = stream.readline(LONGEST_TEXT + 1)
    if not line:
        write("\n")
        raise Quit
    if not stream.isatty():
        # No terminal has echoed the answer, and a transcript needs it.
        write(printable(line.strip()) + "\n")
    return line.strip()
