"""How a game ended, as people write it: `121 115`, `W 121-115`, `lost by 37` or `+24`."""

import re
from typing import NamedTuple

from cribopt._logs.deal_log import Scores
from cribopt._rules.spellings import tidy
from cribopt._rules.variant import BEST_HAND

# The ends of the board's four streets. A game that stops at another score may have been left.
STREETS = (31, 61, 91, 121)

_WORD = re.compile(r"\b(?:(?P<won>w|won|win)|l|lost|loss|lose)(?![a-z])")
_FRILLS = re.compile(r"\b(?:i|we)\b|\b(?:double )?skunk(?:ed)?\b|[()\[\]!*]|\.0+\b")
_SCORES = re.compile(r"[0-9]{1,3}(?:(?: ?(?:[-/:,]|to) ?| )[0-9]{1,3}){1,2}")
_SPREAD = re.compile(r"(?:by|(?P<sign>[-+])) ?(?P<holes>[0-9]{1,3})")
_LONGEST = 40


class Ending(NamedTuple):
    """`score` has the player's own first. It is `None` where only the winner is known."""

    won: bool
    score: Scores | None


class _Parts(NamedTuple):
    won: bool | None
    rest: str


def _parts(text: str) -> _Parts:
    plain = _FRILLS.sub(" ", tidy(text[: _LONGEST + 1]).lower())
    word = _WORD.search(plain)
    rest = " ".join(_WORD.sub(" ", plain, count=1).split()).strip(" ,:;.")
    return _Parts(bool(word["won"]) if word else None, rest)


def scores_in(text: str) -> Scores:
    """The scores that a cell has, if that is all that it has beside a word for the result."""
    rest = _parts(text).rest
    return tuple(map(int, re.findall("[0-9]+", rest))) if _SCORES.fullmatch(rest) else ()


def is_like_an_ending(text: str) -> bool:
    """Whether it is one, at some target."""
    targets = (*STREETS, max(scores_in(text), default=0))
    return any(read_ending(text, sides, max(at, STREETS[0])) for at in targets for sides in (2, 3))


def is_out(scores: Scores, target: int) -> bool:
    """Whether just one side is out. Some people count the last hand in full."""
    *others, best = sorted(scores)
    return max(others) < target <= best <= target + BEST_HAND


def read_ending(text: str, sides: int, target: int) -> Ending | None:
    """`None` for anything else, and for a text that contradicts itself."""
    won, rest = _parts(text)
    if spread := _SPREAD.fullmatch(rest):
        is_ahead = won if spread["sign"] is None else spread["sign"] == "+"
        loser = target - int(spread["holes"])
        if is_ahead is None or won not in (None, is_ahead) or not 0 <= loser < target:
            return None
        score = (target, loser) if is_ahead else (loser, target)
        return Ending(is_ahead, score if sides == 2 else None)
    if len(scores := scores_in(text)) == sides and is_out(scores, target):
        scores = tuple([min(score, target) for score in scores])
        is_ahead = scores[0] == target
        if won is False and is_ahead and sides == 2:  # The winner's score is often put first.
            return Ending(False, scores[::-1])
        return Ending(is_ahead, scores) if won in (None, is_ahead) else None
    is_score = bool(scores) and max(scores) >= STREETS[0]  # W 2-1 is a match, and not one game.
    return Ending(won, None) if won is not None and (is_score or not rest) else None
