"""The computer's cards, which must come far more quickly than advice does."""

from collections.abc import Sequence

import numpy as np

from cribopt._analysis.pegging.payoffs import needs_in
from cribopt._analysis.pegging.turn import Question, Turn, card_with
from cribopt._analysis.winning.races import before_deal
from cribopt._engine.evaluate import card_opinions, for_points
from cribopt._rules.cards import Card
from cribopt._tables.ranks import Ints

# The value network's choice is searched if the runner-up is within so many points at that score,
# and a point is worth so much of a chance. With few cards hidden, a search is five times as quick
# and finds more.
_SEARCHED, _SEARCHED_LATE, _FEW_HIDDEN = (1, 0.065), (1.5, 0.025), 2


def _needs(question: Question) -> Ints:
    at, stakes = question
    if stakes is None:
        return for_points(at.variant)
    return needs_in(
        stakes.race_in_doubt(before_deal(at.variant, at.seat, stakes.races[0])[0]), at.seat
    )


def chosen_cards(questions: Sequence[Question]) -> list[Card]:
    """The value network's card for each. It is searched as advice is in two cases: where the
    network is in doubt about much of a chance, and where one hidden card may settle the game."""
    opinions = card_opinions([(question.situation, _needs(question)) for question in questions])
    cards = []
    for (at, stakes), (gaps, worth) in zip(questions, opinions, strict=True):
        hidden = sum(at.play.left) - len(at.hand)
        within, least_worth = _SEARCHED_LATE if hidden <= _FEW_HIDDEN else _SEARCHED
        is_in_doubt = np.count_nonzero(gaps > -within) > 1 and worth > least_worth
        if is_in_doubt or (hidden <= 1 and stakes and stakes.is_near_the_end):
            cards.append(Turn(at, stakes).best())
        else:
            cards.append(card_with(at, at.ranks[gaps.argmax()]))
    return cards


def chosen_card(question: Question) -> Card:
    return chosen_cards([question])[0]
