"""A cribbage strategy analyser and discard optimizer.

The names exported here are the whole public library. Each loads on first use, so that a
command pays only for the libraries that it needs.
"""

__version__ = "1.2.0"
# Not taken from `typing`: until the command has started, Ctrl-C in an import is a traceback.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from cribopt._analysis.discard.rank_discards import rank_discards as rank_discards
    from cribopt._analysis.discard.ranking import DiscardRanking as DiscardRanking
    from cribopt._analysis.discard.ranking import TossValue as TossValue
    from cribopt._analysis.pegging.rank_plays import PlayRanking as PlayRanking
    from cribopt._analysis.pegging.rank_plays import PlayValue as PlayValue
    from cribopt._analysis.pegging.rank_plays import rank_plays as rank_plays
    from cribopt._analysis.winning.win_odds import Odds as Odds
    from cribopt._analysis.winning.win_odds import SeatOdds as SeatOdds
    from cribopt._analysis.winning.win_odds import win_odds as win_odds
    from cribopt._arena.duplicate import MatchResult as MatchResult
    from cribopt._arena.duplicate import play_match as play_match
    from cribopt._arena.named_game import Game as Game
    from cribopt._batches.score_hands import score_hands as score_hands
    from cribopt._batches.toss_values import toss_values as toss_values
    from cribopt._charts.plot import plot as plot
    from cribopt._coach.daily import DailyHand as DailyHand
    from cribopt._coach.daily import daily_hand as daily_hand
    from cribopt._coach.review import Review as Review
    from cribopt._coach.review_log import review_log as review_log
    from cribopt._rules.cards import Card as Card
    from cribopt._rules.notation import parse_cards as parse_cards
    from cribopt._rules.play import PlayedCard as PlayedCard
    from cribopt._rules.sequence import PlayScore as PlayScore
    from cribopt._rules.sequence import score_play as score_play
    from cribopt._rules.show import Combination as Combination
    from cribopt._rules.show import HandScore as HandScore
    from cribopt._rules.show import score_hand as score_hand
    from cribopt._rules.views import DiscardView as DiscardView
    from cribopt._rules.views import Player as Player
    from cribopt._rules.views import PlayView as PlayView
    from cribopt._sheets.write import write_sheet as write_sheet
    from cribopt._stats.findings import Statistics as Statistics
    from cribopt._stats.topics import statistics as statistics
    from cribopt._support.errors import CribbageError as CribbageError
    from cribopt._sweep.crib_table import CribAverage as CribAverage
    from cribopt._sweep.crib_table import CribTable as CribTable
    from cribopt._sweep.crib_table import crib_table as crib_table
    from cribopt._sweep.deck import sweep as sweep
    from cribopt._sweep.query.answer import DeckAnswer as DeckAnswer
    from cribopt._sweep.query.query_deck import query_deck as query_deck

_HOMES = {
    "_analysis.discard.rank_discards": "rank_discards",
    "_analysis.winning.win_odds": "Odds SeatOdds win_odds",
    "_analysis.pegging.rank_plays": "PlayRanking PlayValue rank_plays",
    "_analysis.discard.ranking": "DiscardRanking TossValue",
    "_arena.duplicate": "MatchResult play_match",
    "_arena.named_game": "Game",
    "_batches.score_hands": "score_hands",
    "_batches.toss_values": "toss_values",
    "_coach.daily": "DailyHand daily_hand",
    "_coach.review": "Review",
    "_coach.review_log": "review_log",
    "_charts.plot": "plot",
    "_sheets.write": "write_sheet",
    "_rules.cards": "Card",
    "_rules.notation": "parse_cards",
    "_rules.play": "PlayedCard",
    "_rules.sequence": "PlayScore score_play",
    "_rules.show": "Combination HandScore score_hand",
    "_rules.views": "DiscardView Player PlayView",
    "_stats.findings": "Statistics",
    "_stats.topics": "statistics",
    "_support.errors": "CribbageError",
    "_sweep.crib_table": "CribAverage CribTable crib_table",
    "_sweep.deck": "sweep",
    "_sweep.query.answer": "DeckAnswer",
    "_sweep.query.query_deck": "query_deck",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}

if not TYPE_CHECKING:  # Type checkers follow the imports above, and cannot read these.
    __all__ = sorted(_HOME_OF)

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _HOME_OF:
            raise AttributeError(f"module 'cribopt' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"cribopt.{_HOME_OF[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*_HOME_OF, "__version__"]
