"""One deal from a given score, to see what a way of playing is worth there."""

from cribopt._rules.events import Dealt
from cribopt._rules.game import Game
from cribopt._rules.views import DiscardView, Player, PlayView
from cribopt._tables import wins
from cribopt._tables.wins import LEVELS, LONGEST

Scores = tuple[int, int]


def play_deal(player: Player, scores: Scores, seed: int) -> Scores:
    """The dealer's score and pone's after a deal, with the same kind of player in both seats."""
    game = Game(seed=seed, scores=scores)
    while view := game.view:
        if isinstance(view, PlayView):
            events = game.play(player.play(view))
        elif isinstance(view, DiscardView):
            events = game.discard(player.discard(view))
        if isinstance(events[-1], Dealt):
            break
    return game.scores[0], game.scores[1]


def chance_after(scores: Scores) -> float:
    """The chance of whoever has just dealt, by the win table."""
    dealt, pone = scores
    if LONGEST in scores:
        return float(dealt == LONGEST)
    return float(wins.by_score()[pone, dealt, LEVELS:].sum())
