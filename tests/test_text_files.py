"""Bytes become the lines that were saved."""

import random

import pytest

from cribopt import CribbageError
from cribopt._logs.limits import MOST_LINES
from cribopt._logs.text_files import text_lines

NAMES = ["Ann", "Zoë", "O’Neil", "“Ægir” – £5", "ÉMILIE", "Łukasz", "李明", "Иван", "😀!!!"]


def some_lines(rng):
    suits, between = rng.choice(["CDHS", "♣♦♥♠"]), rng.choice([" ", "", "-", "\xa0"])
    names, lines = rng.sample(NAMES, 2), []
    for _ in range(rng.choice([1, 2, 30])):
        hand = between.join(rng.choice("A2345JQK") + rng.choice(suits) for _ in range(6))
        lines.append(",".join(rng.sample([hand, rng.choice(names)], rng.choice([1, 2]))))
    return lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_rows_of_cards_are_never_taken_for_another_encoding(encoding):
    rng = random.Random(1)
    for _ in range(200):
        content = "\r\n".join(some_lines(rng)).encode(encoding, "replace")
        assert "".join(text_lines(content, "log")) == content.decode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_large_file_decides_its_encoding(encoding):
    content = ("5H " * 300 + "\n") * 12_000 + "Zoë"
    assert text_lines(content.encode(encoding), "log")[-1] == "Zoë"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_loses_no_suit(encoding):
    assert text_lines("5S,Zoë\r\n6S".encode(encoding), "log") == ["5S,Zoë\r\n", "6S"]
    with pytest.raises(CribbageError, match="Save it as UTF-8"):
        text_lines("5♠ 6♠".encode(encoding), "log")


@pytest.mark.parametrize(
    "content",
    [b"%PDF-1.4\n", b"\x89PNG\r\n", b"{\\rtf1 5H}", random.Random(1).randbytes(3000)],
    ids=range(4),
)
def test_what_is_not_text_is_called_so(content):
    with pytest.raises(CribbageError, match="not a text file"):
        text_lines(content, "log")


def test_padding_does_not_count_towards_the_limit():
    assert text_lines(b"5H\r6S\n" + b",,\r\n" * MOST_LINES + b"\x1a", "log") == ["5H\r", "6S"]
