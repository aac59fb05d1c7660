"""Where the learnt player's chances take over from a model that ignores the score.

Far from the end the score changes little, and the model is the sharper of the two. So it is in a
race that is hopeless by a long way, whose slight chances the networks do not resolve. The two
estimates are mixed over a stretch of the board, so that no hole has a jump.
"""

from cribopt._analysis.winning.races import Race, before_deal
from cribopt._rules.variant import DOUBLES, FIVE_CARD, SIX_CARD, THREE_HANDED, Variant
from cribopt._tables.store import is_solved

# Holes to go at which the learnt player has the whole say, and at which it has none. They go with
# what a side scores in a deal. The cards of a larger table are learnt at every score.
TOSS_HOLES = {SIX_CARD: (18, 30), FIVE_CARD: (8, 16), THREE_HANDED: (14, 26), DOUBLES: (24, 40)}
CARD_HOLES = {SIX_CARD: (14, 20), FIVE_CARD: (6, 12)}
# For a side that is far from the end: the chances at which it has the whole say, and none.
_HOPES = (0.015, 0.003)
# The learnt player's least say in the gaps between tosses, and the holes to go at which it has the
# whole say and its least.
_LEAST_SAY, _SAY_HOLES = 0.5, (6, 12)
# The same for the play-outs of a toss, by the holes that the two nearest sides need in all.
_ROLLED_HOLES = (12, 18)


def learnt_share(variant: Variant, race: Race, seat: int, stretch: tuple[int, int]) -> float:
    chance = before_deal(variant, seat, race)[0]
    leader, trailer = (_ramp(need, *stretch) for need in (min(race.needs), max(race.needs)))
    return leader * max(trailer, _ramp(min(chance, 1 - chance), *_HOPES))


def say_between_tosses(variant: Variant, race: Race) -> float:
    # A larger table's model knows too little of the order of the points, once anyone is near.
    need = max(race.needs) if is_solved(variant) else min(race.needs) // 2
    return _LEAST_SAY + (1 - _LEAST_SAY) * _ramp(need, *_SAY_HOLES)


def rolled_share(race: Race) -> float:
    return _ramp(sum(sorted(race.needs)[:2]), *_ROLLED_HOLES)


def _ramp(value: float, whole: float, none: float) -> float:
    return min(max((none - value) / (none - whole), 0.0), 1.0)
