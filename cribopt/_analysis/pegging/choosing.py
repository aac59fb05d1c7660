"""The computer's cards, which must come far more quickly than advice does."""

from collections.abc import Sequence

import numpy as np

from cribopt._analysis.pegging.payoffs import needs_in
from cribopt._analysis.pegging.turn import Question, Turn, card_with
from cribopt._analysis.winning.races import before_deal
from cribopt._engine.evaluate import card_opinions, for_points
from cribopt._rules.cards import Card
from cribopt._tables.ranks import Ints

# The 95% error of the value network in the gap between two cards, in points at that score.
_OPINION_ERROR = 0.5
# A choice within that error is searched, if the error is worth more of a chance than this.
_TOLERANCE = 0.025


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
        is_close = np.count_nonzero(gaps > -_OPINION_ERROR) > 1
        is_last = sum(at.play.left) - len(at.hand) <= 1 and stakes and stakes.is_near_the_end
        if is_last or (is_close and worth * _OPINION_ERROR > _TOLERANCE):
            cards.append(Turn(at, stakes).best())
        else:
            cards.append(card_with(at, at.ranks[gaps.argmax()]))
    return cards


def chosen_card(question: Question) -> Card:
    return chosen_cards([question])[0]
