"""Where the learnt player takes over from the solution, which ignores the score.

Far from the end the score changes little, and the solution is the sharper of the two. So it is in a
race that is hopeless by a long way, whose slight chances the networks do not resolve. The two
estimates are mixed over a stretch of the board, so that no hole has a jump.
"""

from cribopt._analysis.winning.races import Race
from cribopt._tables import wins

# Holes to go at which the learnt player has the whole say, and at which it has none.
TOSS_HOLES, CARD_HOLES = (18, 30), (14, 20)
# For a side that is far from the end: the chances at which it has the whole say, and none.
_HOPES = (0.015, 0.003)
# The learnt player's least say in the gaps between tosses. It has the whole say once both sides
# need the first of these, and its least while one needs the second.
_LEAST_SAY, _SAY_HOLES = 0.5, (6, 12)
# The same for the play-outs of a toss, by the holes that the sides need in all.
_ROLLED_HOLES = (12, 18)


def learnt_share(race: Race, seat: int, stretch: tuple[int, int]) -> float:
    dealer = float(wins.dealer_wins()[race.by_seat(seat)])
    leader, trailer = (_ramp(need, *stretch) for need in sorted(race[:2]))
    return leader * max(trailer, _ramp(min(dealer, 1 - dealer), *_HOPES))


def say_between_tosses(race: Race) -> float:
    return _LEAST_SAY + (1 - _LEAST_SAY) * _ramp(max(race[:2]), *_SAY_HOLES)


def rolled_share(race: Race) -> float:
    return _ramp(sum(race[:2]), *_ROLLED_HOLES)


def _ramp(value: float, whole: float, none: float) -> float:
    return min(max((none - value) / (none - whole), 0.0), 1.0)
