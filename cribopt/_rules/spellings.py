"""Every way of writing cards beyond the plain one: symbols, words and cards run together."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from cribopt._rules.cards import RANK_LETTERS, SUITS, Card, card_of
from cribopt._support.errors import CribbageError, quoted

_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
RANKS = (
    {word: rank for rank, word in enumerate(_RANK_WORDS.split(), 1)}
    | {"DEUCE": 2, "TREY": 3, "KNAVE": 11, "10": 10, "0": 10, "1": 1}
    | {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)}
)
_COURTS = {"11": 11, "12": 12, "13": 13}
SUIT_SPELLINGS = {
    spelling: suit
    for suit, word, symbols in zip(
        SUITS, ("CLUB", "DIAMOND", "HEART", "SPADE"), ("♣♧", "♦♢", "♥♡❤", "♠♤"), strict=True
    )
    for spelling in (suit, word, word + "S", *symbols)
}


def any_of(spellings: Iterable[str]) -> str:
    """A pattern that tries the longest first, and so puts words before letters."""
    return "|".join(sorted(spellings, key=len, reverse=True))


# 11 to 13 are split here, and joined beside a suit.
_PIECE = re.compile(f"{any_of(RANKS | dict.fromkeys(SUIT_SPELLINGS, 0))}|OF|.", re.DOTALL)
# A full stop between digits is a decimal point, which would turn 7.0 into a seven and a ten.
_BETWEEN = re.compile(r"""(?:[-\s,;/|+&()\[\]{}<>'"`]|(?<![0-9])\.|\.(?![0-9]))+""")
_LAST_PARENTHESES = re.compile(r"(?:[^(]*\()?[^(]*\(([^()]*)\)[^(\w]*")
_SUITS_LOST = "?�â"
_FIRST_PICTURE = 0x1F0A0


def tidy(text: str) -> str:
    """Text without invisible marks, and with one form of each dash, quote and wide letter."""
    if text.isascii():
        return text
    return "".join(map(_tidied, re.sub(r"(?<=\w)[’‘ʼ´](?=[sS]\b)", "'", text)))


def _tidied(letter: str) -> str:
    # NFKC would do some of this, but it also makes a 2 of a superscript.
    code, kind = ord(letter), unicodedata.category(letter)
    if 0xFF01 <= code <= 0xFF5E:
        return chr(code - 0xFEE0)
    if kind == "Cf" or 0xFE00 <= code <= 0xFE0F:
        return ""
    if kind == "Pd" or letter == "−":
        return "-"
    if not letter.isascii() and (kind in ("Pi", "Pf", "Ps", "Pe") or letter in "、·•"):
        return " "
    suit, place = divmod(code - _FIRST_PICTURE, 16)
    # Each row of the playing-card block has a knight between its jack and its queen.
    if 0 <= suit < 4 and 1 <= place <= 14 and place != 12:
        return f" {card_of(place - (place > 12), 'SHDC'[suit])} "
    return letter


def read_spellings(text: str) -> tuple[Card, ...]:
    """The cards of a text, which may repeat."""
    return tuple(card for token in _tokens(tidy(text)) for card in _cards_of(token))


def last_parentheses(text: str) -> str:
    """What is in the parentheses that end a text, unless each card has its own."""
    found = _LAST_PARENTHESES.fullmatch(tidy(text))
    return found[1] if found else ""


def _tokens(text: str) -> list[str]:
    """Split at separators, but keep `5 of hearts` and `5 ♥` whole."""
    tokens: list[str] = []
    for word in _BETWEEN.split(text):
        if tokens and (word.upper() in SUIT_SPELLINGS or word.upper() == "OF"):
            tokens[-1] += " " + word
        elif word and word.upper() != "AND":
            tokens.append(word)
    return tokens


def _cards_of(token: str) -> Iterator[Card]:
    pieces = _pieces(token)
    suit_first = pieces[0] in SUIT_SPELLINGS
    if suit_first:
        pieces.reverse()
    cards: list[Card] = []
    for piece in pieces:
        if piece not in SUIT_SPELLINGS:
            cards.append(card_of(RANKS.get(piece) or _COURTS[piece]))
        elif cards and cards[-1].suit is None:
            cards[-1] = card_of(cards[-1].rank, SUIT_SPELLINGS[piece])
        else:
            raise CribbageError(
                f"{quoted(token)} has a suit without a rank. Give each card both, such as 5H."
            )
    return reversed(cards) if suit_first else iter(cards)


def _pieces(token: str) -> list[str]:
    """A token's ranks and suits, in order."""
    if token in _COURTS:
        court = RANK_LETTERS[_COURTS[token] - 1]
        raise CribbageError(
            f"{quoted(token)} could be one card or two. "
            f"Write {court}, or A {token[1].replace('1', 'A')}."
        )
    found = _PIECE.findall(token.upper())
    for before, piece, after in zip(["", *found], found, [*found[1:], ""], strict=False):
        plural = piece == "S" and before.isalpha() and len(before) > 2
        stray = piece == "OF" and not (before and after)
        if (
            plural
            or stray
            or not (piece in RANKS or piece in SUIT_SPELLINGS or piece in (" ", "OF"))
        ):
            raise _not_a_card(token, piece)
    return _with_courts([piece for piece in found if piece not in (" ", "OF")])


def _with_courts(pieces: list[str]) -> list[str]:
    """Join 1 and 1, 2 or 3 into a jack, queen or king where the suit beside them is theirs."""
    suit_first = pieces[0] in SUIT_SPELLINGS
    joined: list[str] = []
    for piece in pieces:
        joined.append(piece)
        three = joined[-3:]
        if len(three) == 3:
            suit, court = (three[0], three[1:]) if suit_first else (three[2], three[:2])
            if suit in SUIT_SPELLINGS and "".join(court) in _COURTS:
                joined[-3:] = [suit, "".join(court)] if suit_first else ["".join(court), suit]
    return joined


def _not_a_card(token: str, piece: str) -> CribbageError:
    if piece == "X":
        problem = f"{quoted(token)} has an x, which could be any ten-card. Write T, J, Q or K."
    elif piece in _SUITS_LOST.upper():
        problem = f"{quoted(token)} seems to have lost a suit symbol. Write suits as C, D, H and S."
    elif "1O" in token.upper():
        problem = f"{quoted(token)} has the letter O in place of a zero. Write a ten as 10 or T."
    elif 0 <= ord(piece[0]) - _FIRST_PICTURE < 64 and ord(piece[0]) % 16 == 12:
        problem = f"{quoted(token)} is a knight, which cribbage does not use. Write J or Q."
    else:
        problem = (
            f"{quoted(token)} is not a card. Write a rank (A, 2-10, J, Q, K) and, if you like, "
            "a suit (C, D, H, S): 5H, say."
        )
    return CribbageError(problem)
