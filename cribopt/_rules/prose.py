"""Cards in a sentence: `a 10 and three 4s`. Counts and articles look just like cards."""

import re

from cribopt._rules.cards import RANK_LETTERS, Card
from cribopt._rules.spellings import RANKS, SUIT_SPELLINGS, any_of, read_spellings, tidy
from cribopt._rules.variant import SIX_CARD
from cribopt._support.errors import CribbageError, quoted

# Each word may be weighed against all the others, so a long text would be slow to refuse.
_MOST_WORDS = 200
_COUNTS = {"TWO": 2, "THREE": 3, "FOUR": 4, "2": 2, "3": 3, "4": 4}
_NUMBER_WORD = "TWO|THREE|FOUR|FIVE|SIX|SEVEN|EIGHT|NINE|TEN"
_RANK_WORD = any_of([rank for rank in RANKS if len(rank) > 2])
_RANK_SIGN = any_of([rank for rank in RANKS if len(rank) <= 2])
_SUIT = any_of(SUIT_SPELLINGS)
_CARD = rf"(?:{_RANK_WORD}|{_RANK_SIGN})(?:\s*(?:OF\s+)?(?:{_SUIT}))?(?!\w)"
# A hyphen joins a count to its plural, unless it is one of a chain such as 2-3-4-5s.
_AFTER_COUNT = r"(?:\s+|(?<!-\w)-)"
_JOINER = r"\b(?:AND|WITH|PLUS)\b|&|\s\+\s"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.VERBOSE)


# `fives` and `5's` can only be plurals, but `5s` is also the five of spades.
_PLURAL = _pattern(
    rf"""
    (?<!\w) (?: (?P<pair> (?:A\s+)? PAIR\s+(?:OF\s+)? )
        | (?P<count> TWO|THREE|FOUR|[234] ) {_AFTER_COUNT} )?
    (?: (?P<word> {_RANK_WORD} ) (?:E|')? | (?P<sign> {_RANK_SIGN} ) (?P<apostrophe> ' )? ) S (?!\w)
    (?! \s* (?:OF\s+)? (?:{_SUIT}) (?!\w) )
    """
)
_APOSTROPHE_S = _pattern(r"\w+'S(?!\w)")
_COUNT_OF_ONE_CARD = _pattern(rf"\b (?:TWO|THREE|FOUR) \s+ (?:{_RANK_SIGN}) (?!\w)")
_LOOSE_NUMBER = _pattern(rf"(?<!\bA\s) \b (?:{_NUMBER_WORD}) \b")
_ARTICLE = _pattern(rf"(?<![\w-]) (?P<article> AN?|ONE|1 ) \s+ (?= (?P<card> {_CARD} ) )")
_ITEM_START = _pattern(rf"(?: ^ | [,;(] | {_JOINER} ) \s* $")
_ITEM_END = _pattern(rf"\s* (?: $ | [,;.()] | {_JOINER} | (?:AN?|ONE)\s )")
_SENTENCE = _pattern(rf"{_JOINER} | \b (?:{_RANK_WORD}|AN|OF) \b")
_MAY_BE_POINTS = _pattern(rf"\b (?:WITH|PLUS) \s+ (?: [0-9]+ | {_NUMBER_WORD} ) \b (?! \s+ OF\b )")
_SPARE_JOINER = _pattern(r"\b (?:WITH|PLUS) \b")


def read_prose(text: str) -> tuple[Card, ...]:
    """The cards of a text, which may repeat. What could be read in two ways is refused."""
    text = tidy(text)
    if len(re.findall(r"\w+", text)) > _MOST_WORDS:
        raise CribbageError(f"{quoted(text)} has more than {_MOST_WORDS} words. Give one hand.")
    counted = _PLURAL.sub(lambda found: _spelled_out(found, text), text)
    if found := _APOSTROPHE_S.search(counted):
        raise _no_count(found[0])
    if found := _COUNT_OF_ONE_CARD.search(counted):
        raise _count_or_card(found[0])
    if found := _MAY_BE_POINTS.search(counted):
        raise CribbageError(f"{quoted(found[0])} could be points or a card. List the cards alone.")
    has_counts = counted != text
    bare = _ARTICLE.sub(lambda found: ";" if _is_article(found, has_counts) else found[0], counted)
    return read_spellings(_SPARE_JOINER.sub(";", bare))


def _spelled_out(found: re.Match[str], text: str) -> str:
    """`three 4s` as `4, 4, 4`. A spade is left as it is."""
    may_be_spade = found["sign"] and not found["apostrophe"] and not found["pair"]
    if not _size(found):
        if may_be_spade:
            return found[0]
        raise _no_count(found[0])
    if may_be_spade and not _is_count(found, text):
        return found[0]
    rank = RANK_LETTERS[RANKS[(found["word"] or found["sign"]).upper()] - 1]
    return f"; {rank} ;" * _size(found)


def _is_count(found: re.Match[str], text: str) -> bool:
    """Whether `two 8s` is a pair, and not a two and a spade."""
    groups = [other for other in _PLURAL.finditer(text) if _size(other)]
    rest = _PLURAL.sub(lambda other: ";" if _size(other) else other[0], text)
    others = read_spellings(_SPARE_JOINER.sub(";", _ARTICLE.sub(";", rest)))
    among_suits = any(card.suit for card in others) or found[0].endswith("S")
    if found["count"].isdigit():
        # Figures are cards, unless they look like counts and would make a hand as counts too.
        too_many = len(others) + sum(map(_size, groups)) > SIX_CARD.dealt
        if among_suits or too_many or found["sign"].islower():
            return False
    elif not among_suits and not _LOOSE_NUMBER.search(rest):
        return True
    raise _count_or_card(found[0])


def _size(plural: re.Match[str]) -> int:
    """How many cards a plural says that it is, or 0."""
    return 2 if plural["pair"] else _COUNTS.get((plural["count"] or "").upper(), 0)


def _is_article(found: re.Match[str], has_counts: bool) -> bool:
    """Whether the `a` of `a 4` is an article, and not an ace."""
    text, article = found.string, found["article"]
    if article.upper() in ("AN", "ONE") or (article == "1" and not has_counts):
        # Among no other counts, `1` is an ace, and `one` is left to be refused.
        return article.upper() == "AN" or has_counts
    before, after = text[: found.start()], text[found.end("card") :]
    in_words = len(found["card"]) > 2 and found["card"][:3].isalpha()
    stands_alone = bool(_ITEM_END.match(after))
    opens_item = bool(_ITEM_START.search(before))
    several = any(other["article"] in ("a", "an") for other in _ARTICLE.finditer(before + after))

    if article == "1":
        if in_words:
            return True
    elif not (has_counts or _SENTENCE.search(text)):
        # A list of cards, unless each of them has a comma of its own: `a 5, 6, 7, 8`.
        items = [item.split() for item in re.split("[,;]", _ARTICLE.sub("", text))]
        if article == "A" or len(items) < 3 or any(len(item) > 1 for item in items):
            return False
        if several:
            return True
    elif article == "a":
        if stands_alone and (opens_item or in_words or several):
            return True
    elif before.strip() and not text.isupper():
        return False  # A capital in the middle of a sentence.
    elif stands_alone and several:
        return True
    elif not (in_words or (stands_alone and opens_item)):
        return False
    phrase = text[found.start() : found.end("card")]
    raise CribbageError(
        f"{quoted(phrase)} could be one card, or an ace and another. "
        f"Write {quoted(found['card'])} or {quoted('A, ' + found['card'])}."
    )


def _no_count(plural: str) -> CribbageError:
    return CribbageError(f"{quoted(plural)} does not say which cards. List each one: 5 5, say.")


def _count_or_card(phrase: str) -> CribbageError:
    return CribbageError(
        f"{quoted(phrase)} could be several cards of one rank, or two different cards. "
        "List each card, with its suit in capitals: 8 8, or 2 8S."
    )
