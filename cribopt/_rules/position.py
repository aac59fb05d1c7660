"""Seats, scores, and what an ending is worth."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from cribopt._rules.play import seat_name
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError, check_choice, check_range, quoted

DEALER, PONE = "dealer", "pone"
# The seats of two players. At any table, seat 0 leads and the last seat deals.
ROLES = (PONE, DEALER)
SEATS = {role: seat for seat, role in enumerate(ROLES)}
# How a result that has both roles lists them. Nothing is indexed by this.
LISTED_ROLES = (DEALER, PONE)
TARGETS = range(31, 122)
USUAL_TARGETS = (121, 61)
MATCH_POINTS = (2, 3, 3)
_MOST_MATCH_POINTS = 1000
# A loser is skunked with more than so many holes to go, then double skunked.
_SKUNK_HOLES = (30, 60)

T = TypeVar("T")
Seats = tuple[int, ...]
ScoreLike = str | tuple[int, ...]
MatchPointsLike = str | Sequence[float]

_SIDE = r"(\*?)\s*([0-9]{1,4})\s*(\*?)"
_NEXT_SIDE = rf"(?:\s*(?:[-–—−:,/]|to)\s*|\s+){_SIDE}"
_SCORE = re.compile(rf"{_SIDE}{_NEXT_SIDE}(?:{_NEXT_SIDE})?")
_LONGEST_SCORE = 40
_WRAPPERS = ("()", "[]", "{}", "<>", "''", '""', "``", "‘’", "“”", "„“", "«»")


class Position(NamedTuple):
    """A score by side, from one player's and round to the left. They sit in one of `seats`."""

    scores: tuple[int, ...]
    seats: Seats
    target: int
    variant: Variant

    @property
    def mine(self) -> int:
        return self.scores[0]

    @property
    def theirs(self) -> int:
        """The best score against me."""
        return max(self.scores[1:])

    @property
    def role(self) -> str | None:
        """`None` where nothing says."""
        return only_role(self.variant, self.seats)

    @property
    def is_over(self) -> bool:
        return max(self.scores) >= self.target

    def after(self, points: Sequence[int], counted: Sequence[int] = ()) -> "Position":
        """With each side's `points`, from the side that leads, less any that are `counted` already.
        The seat must be known."""
        more = [new - old for new, old in zip_longest(points, counted, fillvalue=0)]
        added = zip(self.scores, from_side(more, self.seats[0]), strict=True)
        return self._replace(scores=tuple(map(sum, added)))


class Pegs(NamedTuple):
    """A side's two pegs. One in hole 0 has not come on to the board."""

    front: int = 0
    back: int = 0

    def moved_to(self, score: int) -> "Pegs":
        """The back peg leapfrogs the front one, so that the gap shows the last score."""
        return Pegs(score, self.front)


def role_of(variant: Variant, seat: int) -> str:
    """`dealer` wherever the crib is the seat's own side's."""
    return DEALER if variant.sides[seat] == variant.sides[-1] else PONE


def dealer_from(variant: Variant, seat: int) -> int:
    """How many sides to the left of a seat's own the dealer's is."""
    return (variant.sides[-1] - seat) % variant.side_count


def by_role(variant: Variant, seats: Seats) -> dict[str, Seats]:
    """The roles that some seats have, in the order that results list them."""
    each = {r: tuple([s for s in seats if role_of(variant, s) == r]) for r in LISTED_ROLES}
    return {role: some for role, some in each.items() if some}


def only_role(variant: Variant, seats: Seats) -> str | None:
    first, *others = by_role(variant, seats)
    return None if others else first


def read_seats(variant: Variant, role: str | None = None, seat: int | None = None) -> Seats:
    """Where a player may be sitting. At a larger table, a role can leave two seats open."""
    roles = roles_for(role)
    if seat is None:
        return tuple([each for each in range(variant.players) if role_of(variant, each) in roles])
    check_range("seat", seat, 0, variant.players - 1)
    if role_of(variant, seat) not in roles:
        whose = "another's" if role == DEALER else "their own side's"
        raise CribbageError(
            f"{seat_name(seat, variant.players).capitalize()} tosses to {whose} crib, but you "
            f"asked for {role}. Give just the seat."
        )
    return (int(seat),)


def read_target(target: int | None, variant: Variant) -> int:
    if target is None:
        return variant.target
    check_range("target", target, TARGETS[0], TARGETS[-1])
    return int(target)


def from_side(by_side: Sequence[T], seat: int) -> tuple[T, ...]:
    """Figures that go by side, from a seat's own and round to its left. Sides take turns."""
    side = seat % len(by_side)
    return (*by_side[side:], *by_side[:side])


def other_role(role: str) -> str:
    return PONE if role == DEALER else DEALER


def roles_for(role: str | None) -> tuple[str, ...]:
    """The seat asked for, or both."""
    if role is None:
        return LISTED_ROLES
    check_choice("role", role, LISTED_ROLES)
    return (str(role),)


def opening_scores(variant: Variant, dealer: int = -1) -> tuple[int, ...]:
    """Before the first deal. The side on the left of the `dealer`'s has any three for last."""
    return from_side((variant.for_last, *[0] * (variant.side_count - 1)), -1 - dealer)


def skunk_lines(target: int) -> tuple[int, ...]:
    """The highest losing score that is a skunk, then a double skunk, where the board has room."""
    lines = (target - 1 - holes for holes in _SKUNK_HOLES)
    return tuple([line for line in lines if line > 0])


def skunk_in(scores: Sequence[int], target: int) -> int:
    """The level of a game's ending, which goes by the best of the losers."""
    return skunk_level(sorted(scores)[-2], target)


def skunk_level(loser: int, target: int) -> int:
    """0 for a plain loss, 1 for a skunk and 2 for a double skunk."""
    return sum(loser <= line for line in skunk_lines(target))


def read_position(score: ScoreLike, variant: Variant, seats: Seats, target: int) -> Position:
    """Read `98*-104` or `(98, 104)`: yours first, with a star on the dealer."""
    star = None
    if isinstance(score, str):
        scores, star = _read_score_text(score, variant)
    elif isinstance(score, tuple | list) and len(score) in (2, 3):
        scores = tuple(score)
    else:
        raise _not_a_score(score, variant)
    if len(scores) != variant.side_count:
        raise _not_a_score(score, variant)
    for side in scores:
        check_range("A score", side, 0, target - 1)
    if star is not None:
        seats = _under_star(str(score), star, variant, seats)
    return Position(tuple(map(int, scores)), seats, target, variant)


def _under_star(score: str, star: int, variant: Variant, seats: Seats) -> Seats:
    """Those of some seats from which the dealer's is the starred score."""
    starred = [seat for seat in range(variant.players) if dealer_from(variant, seat) == star]
    if agreed := tuple([seat for seat in seats if seat in starred]):
        return agreed
    role, asked = role_of(variant, starred[0]), only_role(variant, seats)
    given, wanted = (seat_name(each[0], variant.players) for each in (starred, seats))
    said = f"makes you {given}, but you asked for {wanted}"
    if variant.has_partners and len(seats) == 1:
        said = f"gives the deal to the wrong side for {wanted}"
    elif role != asked and (variant.players == 2 or len(seats) > 1):
        said = f"makes you {role}, but you asked for {asked}"
    raise CribbageError(
        f"The star in {quoted(score)} {said}. Put the star on the dealer's score, or leave it out."
    )


def _read_score_text(score: str, variant: Variant) -> tuple[tuple[int, ...], int | None]:
    """The scores, and the place of the one with a star."""
    found = len(score) <= _LONGEST_SCORE and _SCORE.fullmatch(_unwrapped(score))
    if not found:
        raise _not_a_score(score, variant)
    if found[0].count("*") > 1:
        raise CribbageError(f"{quoted(score)} has two stars. Put one on the dealer: 98*-104.")
    parts = found.groups()
    star = parts.index("*") // 3 if "*" in parts else None
    return tuple([int(number) for number in parts[1::3] if number]), star


def _unwrapped(text: str) -> str:
    """Without the brackets or quotes around it. Some shells pass single quotes on."""
    text = unicodedata.normalize("NFKC", text).strip()
    while len(text) > 1 and text[0] + text[-1] in _WRAPPERS:
        text = text[1:-1].strip()
    return text


def _not_a_score(score: object, variant: Variant) -> CribbageError:
    if variant.side_count > 2:
        return CribbageError(
            f"{quoted(score)} is not a score for three. Write yours and then those round to your "
            "left, with a star on the dealer: 98-104*-87."
        )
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
