"""One deal from a given score, to see what a way of playing is worth there."""

from cribopt import Game, win_odds
from cribopt._rules.events import Dealt

TARGET = 121


def play_deal(player, scores, seed, packs=()):
    """The dealer's score and pone's after a deal, with the same player in both seats."""
    game = Game(seed=seed, scores=scores, packs=packs)
    while view := game.view:
        if game.phase == "play":
            events = game.play(player.play(view))
        else:
            events = game.discard(player.discard(view))
        if isinstance(events[-1], Dealt):
            break
    return game.scores


def chance_after(scores):
    """The chance of whoever has just dealt, by the win table."""
    if TARGET in scores:
        return float(scores[0] == TARGET)
    return win_odds(scores, role="pone").pone.win
