"""The library's own functions, with the JSON of their commands."""

from cribopt._analysis.discard.rank_discards import rank_discards as discard
from cribopt._analysis.pegging.rank_plays import rank_plays as peg
from cribopt._analysis.winning.win_odds import win_odds as odds
from cribopt._rules.show import score_hand as score
from cribopt._sweep.crib_table import crib_table as table

__all__ = ["discard", "odds", "peg", "score", "table"]
