"""A cribbage strategy analyser and discard optimizer.

The names exported here are the whole public library. Each loads on first use, so that a
command pays only for the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.0.0"

if TYPE_CHECKING:
    from cribopt._rules.cards import Card as Card

_HOMES = {
    "_support.errors": "CribbageError",
    "_rules.cards": "Card",
    "_rules.notation": "parse_cards",
    "_rules.show": "score_hand HandScore Combination",
    "_rules.sequence": "score_play PlayScore",
    "_rules.game": "Game",
    "_rules.views": "Player DiscardView PlayView",
    "_analysis.discard": "rank_discards",
    "_analysis.peg": "rank_plays",
    "_analysis.odds": "win_odds",
    "_sweep.deck": "sweep",
    "_sweep.crib_table": "crib_table",
    "_arena.match": "play_match",
    "_coach.review": "review_log",
    "_stats.topics": "statistics",
    "_report.plotting": "plot",
    "_report.sheets.write": "write_sheet",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
__all__ = sorted(_HOME_OF)

if not TYPE_CHECKING:  # Type checkers would take any misspelt name for a lazy one.

    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module 'cribopt' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"cribopt.{_HOME_OF[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
