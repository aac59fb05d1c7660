"""What separates two cards at a score, from the lines of the search that valued them."""

from functools import partial

import numpy as np

from cribopt._analysis.pegging.evidence import Evidence, pegging_thresholds
from cribopt._analysis.pegging.payoffs import needs_in
from cribopt._analysis.pegging.turn import Turn
from cribopt._analysis.winning.goals import WIN
from cribopt._rules.cards import Card


def card_evidence(turn: Turn, cards: tuple[Card, Card]) -> Evidence | None:
    """Why the first card is the better."""
    at, plays_for = turn.situation, turn.plays_for
    search, options = turn.search, [at.ranks.index(card.rank - 1) for card in cards]
    weights = turn.payoffs.weights(plays_for) * (search.lines.option == np.c_[options])
    rows = np.flatnonzero(weights.any(axis=0))
    ends, found = search.lines.ends.take(rows), []
    for race in list(turn.payoffs.races)[: 1 if plays_for == WIN else None]:
        if race.worth:
            won = partial(search.chances, needs_in(race, at.seat))
            found += pegging_thresholds(race, at.seat, search.need, ends, weights[:, rows], won)
    return max(found, key=lambda each: each.weight * each.race.worth, default=None)
