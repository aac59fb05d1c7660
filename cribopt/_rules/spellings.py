"""Every way of writing cards beyond the plain one: symbols, words and cards run together."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from cribopt._rules.cards import JACK, RANK_LETTERS, SUITS, Card, card_of, spelled
from cribopt._support.errors import CribbageError, quoted

_IN_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_RANK_WORDS = {word: rank for rank, word in enumerate(_IN_WORDS.split(), 1)}
_RANK_WORDS |= {"DEUCE": 2, "TREY": 3, "KNAVE": 11}
RANKS = (
    _RANK_WORDS
    | {"10": 10, "0": 10, "1": 1}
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
_SYMBOLS = {spelling for spelling in SUIT_SPELLINGS if not spelling.isalpha()}
_SUIT_WORDS = {spelling for spelling in SUIT_SPELLINGS if len(spelling) > 1}
_KNOWN = {*RANKS, *SUIT_SPELLINGS, "OF"}


def any_of(spellings: Iterable[str]) -> str:
    """A pattern that tries the longest first, and so puts words before letters."""
    return "|".join(sorted(spellings, key=len, reverse=True))


# 11 to 13 are split here, and joined beside a suit.
_PIECE = re.compile(f"{any_of(_KNOWN)}|.", re.DOTALL)
# A full stop between digits is a decimal point, which would turn 7.0 into a seven and a ten.
_BETWEEN = re.compile(r"""(?:[-\s,;/|+&()\[\]{}<>'"`]|(?<![0-9])\.|\.(?![0-9]))+""")
_LAST_PARENTHESES = re.compile(r"(?:[^(]*\()?[^(]*\(([^()]*)\)[^(\w]*")
# Letters alone show themselves to be cards if none has a suit, or if each has one after it.
_REGULAR = re.compile("[ATJQK]+|(?:[ATJQK][CDHS])+")
# The few English words that pass as cards. In capitals, or as `AsKs`, they are cards.
_CARD_LIKE_WORDS = re.compile("at|ta|tat|kat|taka|kaka|aka|asks|acts|ahas|adas|thad|(?i:tenace)")
_ORDINAL = re.compile("[0-9]+(?:st|th)", re.IGNORECASE)
_SHORT_NUMBER = re.compile("(?!10$)[0-9]{2,3}")
_RANK, _SUIT = any_of(RANKS), any_of(SUIT_SPELLINGS)
_SUITED = re.compile(f"(?:{_RANK})?(?:{_SUIT})|(?:{_SUIT})(?:{_RANK})")
# Figures that would need a 1 for an ace in a short number, or a 0 for a ten in any; and years.
_NUMBER = re.compile("(?=..{1,2}$)[0-9]*1(?!0)[0-9]*|(?=..)[0-9]*(?<!1)0[0-9]*|(?:19|20)[0-9]{2}s?")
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
    """The cards of a text, which may repeat. No suit reaches past a semicolon."""
    lists = [_tokens(part) for part in tidy(text).split(";")]
    cards = [[_cards_of(token) for token in tokens] for tokens in lists]
    for tokens, each in zip(lists, cards, strict=True):
        _check_lone_suits(tokens, each)
    check_no_number(" ".join(token for tokens in lists for token in tokens))
    return tuple(card for each in cards for some in each for card in some)


def check_no_number(text: str) -> None:
    """Refuse the `29` of `5 5 5 J 29`: where cards stand apart, so would a two and a nine."""
    words = _BETWEEN.split(text.upper())
    numbers = [
        word
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
        if _SHORT_NUMBER.fullmatch(word)
        and not (word in _COURTS and (before in _SYMBOLS or after in (*SUIT_SPELLINGS, "OF")))
    ]
    apart = sum(word in RANKS for word in words)
    if numbers and (apart > len(numbers) or any(map(_SUITED.fullmatch, words))):
        raise _number(numbers[0])


def last_parentheses(text: str) -> str:
    """What is in the parentheses that end a text, unless each card has its own."""
    found = _LAST_PARENTHESES.fullmatch(tidy(text))
    return found[1] if found else ""


def _tokens(text: str) -> list[str]:
    """Split at separators, but keep `5 of hearts` and `5 ♥` whole."""
    words = [word for word in _BETWEEN.split(text) if word and word.upper() != "AND"]
    if words and words[0] in _SYMBOLS:
        return list(_under_symbols(words))
    tokens: list[str] = []
    for word in words:
        if tokens and (word.upper() in SUIT_SPELLINGS or word.upper() == "OF"):
            tokens[-1] += " " + word
        else:
            tokens.append(word)
    return tokens


def _under_symbols(words: list[str]) -> Iterator[str]:
    """`♠ A K ♥ Q` as `♠A ♠K ♥Q`."""
    symbol = ""
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word[0] not in _SYMBOLS:
            yield symbol + word
            continue
        symbol = word[0]
        if word != symbol or not following or following[0] in _SYMBOLS:
            yield word


def _cards_of(token: str) -> list[Card]:
    pieces = _pieces(token)
    suit_first = pieces[0] in SUIT_SPELLINGS
    cards: list[Card] = []
    ranks: list[str] = []
    for piece in reversed(pieces) if suit_first else pieces:
        if piece not in SUIT_SPELLINGS:
            ranks.append(piece)
            continue
        if not ranks:
            raise CribbageError(
                f"{quoted(token)} has a suit without a rank. Give each card both, such as 5H."
            )
        group = [_card(rank, SUIT_SPELLINGS[piece]) for rank in ranks]
        if not _may_share_suit(group):
            group[:-1] = map(_card, ranks[:-1])
        elif not (suit_first and piece in _SYMBOLS) or not _COURTS.keys().isdisjoint(ranks):
            raise _one_or_all(token, group, suit_first)
        cards, ranks = cards + group, []
    cards += map(_card, ranks)
    return cards[::-1] if suit_first else cards


def _card(rank: str, suit: str | None = None) -> Card:
    return card_of(RANKS.get(rank) or _COURTS[rank], suit)


def _may_share_suit(group: list[Card]) -> bool:
    """Whether the suit beside the last of some cards could be meant for the others too.

    Among ranks that repeat, a jack's suit is plainly its own: it is there for nobs.
    """
    ranks = [card.rank for card in group]
    if len(ranks) < 2 or ranks[-1] == ranks[-2]:
        return False
    return ranks[-1] != JACK or len(set(ranks)) == len(ranks)


def _check_lone_suits(tokens: list[str], cards: list[list[Card]]) -> None:
    """Refuse `2 4 6 8 of hearts` and `♥2 4 6 8`, whose suit may be one card's or every card's."""
    suit_first = bool(tokens) and _pieces(tokens[0])[0] in SUIT_SPELLINGS
    ordered = list(zip(tokens, cards, strict=True))
    bare: list[Card] = []
    for token, some in reversed(ordered) if suit_first else ordered:
        if not any(card.suit for card in some):
            bare += some[::-1] if suit_first else some
            continue
        pieces, card = _pieces(token), some[-1 if suit_first else 0]
        stands_apart = " " in token or pieces[-1] in _SUIT_WORDS
        reaches = pieces[0] in SUIT_SPELLINGS if suit_first else stands_apart
        if reaches and card.suit and _may_share_suit([*bare, card]):
            raise _one_or_all(token, [*bare, card], suit_first)
        bare = []


def _pieces(token: str) -> list[str]:
    """A token's ranks and suits, in order."""
    if token in _COURTS:
        court = RANK_LETTERS[_COURTS[token] - 1]
        raise CribbageError(
            f"{quoted(token)} could be one card or two. "
            f"Write {court}, or A {token[1].replace('1', 'A')}."
        )
    if _NUMBER.fullmatch(token):
        raise _number(token)
    found = []
    for word in token.split():
        pieces = _PIECE.findall(word.upper())
        if stray := next((piece for piece in pieces if piece not in _KNOWN), None):
            raise _not_a_card(token, stray)
        if _is_english(word, pieces):
            raise _not_a_card(token, word)
        found += pieces
    for before, piece, after in zip(["", *found], found, [*found[1:], ""], strict=False):
        if piece == "OF" and not (before and after in SUIT_SPELLINGS):
            raise _not_a_card(token, piece)
    return _with_courts([piece for piece in found if piece != "OF"])


def _is_english(word: str, pieces: list[str]) -> bool:
    """Whether a word that splits into ranks and suits may be an ordinary one all the same."""
    if _ORDINAL.fullmatch(word) or _CARD_LIKE_WORDS.fullmatch(word[0].lower() + word[1:]):
        return True
    if not _RANK_WORDS.keys().isdisjoint(pieces):
        return any(len(piece) <= 2 and piece.isalnum() and piece != "OF" for piece in pieces)
    # Of the letters for ranks and suits, only A is a vowel.
    if not word.isalpha() or "A" not in pieces or sum(piece in RANKS for piece in pieces) < 2:
        return False
    return not _REGULAR.fullmatch(word.upper())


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
    elif token == "?":
        problem = "'?' stands for a card that is not known, and every card is needed. Write it in."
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


def _number(token: str) -> CribbageError:
    return CribbageError(
        f"{quoted(token)} could be a number or a mark of the score. Leave it out or, if it is "
        "cards, put spaces between them."
    )


def _one_or_all(token: str, group: list[Card], suit_first: bool) -> CribbageError:
    """The suit was written beside the last of the `group`."""
    every = [card_of(card.rank, group[-1].suit) for card in group]
    one = [*(card_of(card.rank) for card in group[:-1]), group[-1]]
    every, one = (every[::-1], one[::-1]) if suit_first else (every, one)
    return CribbageError(
        f"The suit in {quoted(token)} could be for one card or for {len(group)}. "
        f"Write {quoted(spelled(every))} or {quoted(spelled(one))}."
    )
