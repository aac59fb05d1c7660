"""One seat's pegging with every keep: from the solution, or as it was learnt."""

from typing import NamedTuple

import numpy as np

from cribopt._rules.variant import Variant
from cribopt._tables.keeps import lead_values, side_pegging, usual_side_pegging
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import Floats


class Seat(NamedTuple):
    """Arrays by keep, but for the spread."""

    rates: Floats
    own: Floats
    opponent: Floats
    spread: Floats  # [points]: the chance of pegging that many
    leads: Floats  # [keep, rank]: seat 0's net pegging after each lead, and −∞ for no such lead


def seat_values(variant: Variant, seat: int) -> Seat:
    rates = skilled(variant, seat).keep_rates
    own, *others = side_pegging(variant, np.arange(len(rates)))[seat].T
    spread = usual_side_pegging(variant)[variant.sides[seat]]
    return Seat(rates, own, np.mean(others, axis=0), spread, lead_values(variant))
