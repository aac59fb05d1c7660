"""The figures of a table of tosses, and which of them a position needs."""

from typing import NamedTuple

import numpy as np

from cribopt._analysis.discard.evidence import crib_worth
from cribopt._analysis.discard.ranking import TossValue, at_score
from cribopt._analysis.winning.goals import DECIDED, WIN
from cribopt._report.numbers import gap, number, signed
from cribopt._report.stakes import chance_cells, chance_headers
from cribopt._rules.cards import pretty

HAND, RANGE, CRIB, PEG, TOTAL = "Hand", "Range", "Crib", "Peg", "Total"
BEHIND, LEAD, MATCH = "Behind", "Lead", "Match"


class Columns(NamedTuple):
    """The headings that are `shown`, in order, and the parts of the deal that cannot matter."""

    shown: list[str]
    idle: list[str]

    @property
    def note(self) -> list[str]:
        if not self.idle:
            return []
        parts = " and the ".join(self.idle).lower()
        they = "it moves" if len(self.idle) == 1 else "each moves"
        return [f"Left out: the {parts}. Here {they} your chance by under {gap(DECIDED)}."]


def columns_for(best: TossValue) -> Columns:
    """Late in the game the chances come first, and whatever cannot matter is left out."""
    peg = [] if best.peg is None else [PEG]
    lead = [LEAD] if best.lead else []
    if best.win is None:
        return Columns([HAND, RANGE, CRIB, *peg, TOTAL, BEHIND, *lead], [])
    odds, chances = at_score(best).odds, chance_headers(best)
    if not odds.game.is_in_reach:
        return Columns([HAND, CRIB, *peg, TOTAL, *lead, *chances], [])
    races = [race for race in odds.races if race.worth] or [odds.game]
    hand, crib = np.max([odds.worth_of_show(race) for race in races], axis=(0, 2))
    idle = []
    if crib < DECIDED:  # It is counted last, so a hand matters wherever the crib does.
        idle = [HAND, CRIB] if hand < DECIDED else [CRIB]
    left_out = [*idle, TOTAL] if idle else []
    # With no skunk to be had, match points only restate the chance of winning.
    if races == [odds.game] and best.plays_for == WIN:
        left_out.append(MATCH)
    every = [*chances, HAND, CRIB, *peg, TOTAL, *lead]
    return Columns([name for name in every if name not in left_out], idle)


def figures(row: TossValue, best: TossValue, columns: list[str]) -> list[str]:
    cells = {
        HAND: number(row.hand),
        CRIB: signed(crib_worth(row)),
        PEG: signed(row.peg or 0),
        TOTAL: number(row.total),
        BEHIND: number(row.behind),
        LEAD: pretty([row.lead] if row.lead else []),
        **dict(zip(chance_headers(best), chance_cells(row, best), strict=True)),
    }
    if RANGE in columns:  # It needs the whole spread of the hand, which takes time.
        cells[RANGE] = f"{row.hand_min}-{row.hand_max}"
    return [cells[name] for name in columns]
