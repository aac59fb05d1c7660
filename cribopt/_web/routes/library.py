"""The library's own functions, with the JSON of their commands."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._analysis.pegging.rank_plays import rank_plays
from cribopt._analysis.winning.win_odds import win_odds as odds
from cribopt._rules.show import score_hand as score
from cribopt._support.choices import LEAST_PLAY_OUTS
from cribopt._support.errors import check_range
from cribopt._sweep.crib_table import crib_table as table

__all__ = ["discard", "odds", "peg", "score", "table"]

_MOST_PLAY_OUTS = 10_000
_NOT_FOR_REQUESTS = ("jobs", "scheduler", "progress")


def _in_this_process(rank: Callable[..., Any]) -> Callable[..., Any]:
    """A request is checked against the signature, which here has no say in where the work runs."""

    def route(**arguments: Any) -> Any:
        if "rollout" in arguments:
            check_range("rollout", arguments["rollout"], LEAST_PLAY_OUTS, _MOST_PLAY_OUTS)
        return rank(**arguments, jobs=1)

    whole = signature(rank)
    allowed = [each for each in whole.parameters.values() if each.name not in _NOT_FOR_REQUESTS]
    route.__signature__ = whole.replace(parameters=allowed)  # type: ignore[attr-defined]
    return route


discard, peg = _in_this_process(rank_discards), _in_this_process(rank_plays)
