"""The rules for two, three and four, against OpenSpiel's. It needs `pip install open_spiel`.

    python benchmarks/open_spiel_rules.py [DEALS]

OpenSpiel plays each deal at random, and `Game` replays it. Every turn and the scores must agree.
"""

import sys
from collections import Counter
from random import Random

import pyspiel

from cribopt import Game
from cribopt._rules import events as ev
from cribopt._rules.variant import USUAL, variant_for


def their_deal(players, random):
    """The cards dealt, each choice as (seat, cards), and the scores after the show."""
    state = pyspiel.load_game("cribbage", {"players": players}).new_initial_state()
    dealt, choices = [], []
    while "Round: 0" in str(state):
        seat, action = state.current_player(), random.choice(state.legal_actions())
        verb, *cards = state.action_to_string(seat, action).split()
        if verb == "Deal":
            dealt += cards
        elif verb == "Choose":
            choices.append((seat, cards))
        state.apply_action(action)
    (scores,) = (line for line in str(state).splitlines() if line.startswith("Scores:"))
    return dealt, choices, [int(word) for word in scores.split()[1:]]


def compared(players, random):
    variant, (dealt, choices, theirs) = variant_for(players, USUAL), their_deal(players, random)
    # They deal to the dealer first, who is seat 0.
    size, held = variant.dealt, players * variant.dealt
    game = Game(players=players, packs=[dealt[size:held] + dealt[:size] + dealt[held:]])
    tosses = dict(choices[:players])
    while game.phase == "discard":
        game.discard(tosses[game.turn])
    for seat, cards in choices[players:]:
        if game.turn != seat:
            return "a turn differs"
        game.play(cards)
    ours = list(game.scores)
    if ours == theirs[: len(ours)]:
        return "agree"
    crib = next(event for event in game.events if isinstance(event, ev.Shown) and event.crib)
    ours[0] += len(crib.cards) * (len({card.suit for card in crib.cards}) == 1)
    return "they pay a crib flush of four" if ours == theirs[: len(ours)] else "the scores differ"


if __name__ == "__main__":
    deals = int(sys.argv[1]) if sys.argv[1:] else 10_000
    for players in (2, 3, 4):
        random = Random(players)
        print(players, "players:", dict(Counter(compared(players, random) for _ in range(deals))))
