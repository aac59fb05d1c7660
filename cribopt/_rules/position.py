"""Seats, scores, and what an ending is worth."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from cribopt._support.errors import CribbageError, check_choice, check_range, quoted

DEALER, PONE = "dealer", "pone"
# The one order of seats, for every array and stored table: pone leads, and the dealer is last.
ROLES = (PONE, DEALER)
SEATS = {role: seat for seat, role in enumerate(ROLES)}
# How a result that has both roles lists them. Nothing is indexed by this.
LISTED_ROLES = (DEALER, PONE)
TARGETS = (121, 61)
MATCH_POINTS = (2, 3, 3)
_MOST_MATCH_POINTS = 1000
# The highest losing score that is a skunk, then a double skunk.
SKUNK_LINES = {121: (90, 60), 61: (30,)}

ScoreLike = str | tuple[int, int]
MatchPointsLike = str | Sequence[float]

_SIDE = r"(\*?)\s*([0-9]{1,4})\s*(\*?)"
_SCORE = re.compile(rf"{_SIDE}(?:\s*(?:[-–—−:,/]|to)\s*|\s+){_SIDE}")
_LONGEST_SCORE = 40
_WRAPPERS = ("()", "[]", "{}", "<>", "''", '""', "``", "‘’", "“”", "„“", "«»")


class Position(NamedTuple):
    """A score from one player's side. `role` is theirs, or `None` where nothing says."""

    mine: int
    theirs: int
    role: str | None
    target: int


def other_role(role: str) -> str:
    return PONE if role == DEALER else DEALER


def roles_for(role: str | None) -> tuple[str, ...]:
    """The seat asked for, or both."""
    if role is None:
        return LISTED_ROLES
    check_choice("role", role, LISTED_ROLES)
    return (str(role),)


def skunk_level(loser: int, target: int) -> int:
    """0 for a plain loss, 1 for a skunk and 2 for a double skunk."""
    return sum(loser <= line for line in SKUNK_LINES[target])


def read_position(score: ScoreLike, role: str | None = None, target: int = 121) -> Position:
    """Read `98*-104` or `(98, 104)`: yours first, with a star on the dealer."""
    check_choice("target", target, TARGETS)
    roles_for(role)
    if isinstance(score, str):
        mine, theirs, starred = _read_score_text(score)
        if role and starred and role != starred:
            raise CribbageError(
                f"The star in {quoted(score)} makes you {starred}, but you asked for {role}. "
                "Put the star on the dealer's score, or leave it out."
            )
        role = role or starred
    elif isinstance(score, tuple | list) and len(score) == 2:
        mine, theirs = score
    else:
        raise _not_a_score(score)
    for side in (mine, theirs):
        check_range("A score", side, 0, target - 1)
    return Position(int(mine), int(theirs), role, int(target))


def _read_score_text(score: str) -> tuple[int, int, str | None]:
    found = len(score) <= _LONGEST_SCORE and _SCORE.fullmatch(_unwrapped(score))
    if not found:
        raise _not_a_score(score)
    if found[0].count("*") > 1:
        raise CribbageError(f"{quoted(score)} has two stars. Put one on the dealer: 98*-104.")
    starred = DEALER if found[1] or found[3] else PONE if found[4] or found[6] else None
    return int(found[2]), int(found[5]), starred


def _unwrapped(text: str) -> str:
    """Without the brackets or quotes around it. Some shells pass single quotes on."""
    text = unicodedata.normalize("NFKC", text).strip()
    while len(text) > 1 and text[0] + text[-1] in _WRAPPERS:
        text = text[1:-1].strip()
    return text


def _not_a_score(score: object) -> CribbageError:
    return CribbageError(
        f"{quoted(score)} is not a score. Write yours first, with a star on the dealer: 98*-104."
    )


def read_match_points(points: MatchPointsLike) -> tuple[float, float, float]:
    """Read `2/3/3`: the worth of a win, a skunk and a double skunk."""
    try:
        win, skunk, double = map(
            float, _unwrapped(points).split("/") if isinstance(points, str) else points
        )
        if all(0 <= worth <= _MOST_MATCH_POINTS for worth in (win, skunk, double)):
            return win, skunk, double
    except (TypeError, ValueError, OverflowError):
        pass
    raise CribbageError(
        f"{quoted(points)} is not a match-point scheme. Give three numbers from 0 to "
        f"{_MOST_MATCH_POINTS}, for a win, a skunk and a double skunk: 2/3/3."
    )
