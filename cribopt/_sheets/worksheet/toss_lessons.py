"""Tosses to choose: deals with one right answer."""

from random import Random
from typing import NamedTuple

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._analysis.discard.ranking import TossValue
from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import DECK, Cards, in_order
from cribopt._rules.position import LISTED_ROLES
from cribopt._sheets.worksheet.dealing import deal_levels
from cribopt._sheets.worksheet.plan import Plan
from cribopt._support.choices import LEVELS

# In points a deal: a lead that anyone can see, and the least that makes a fair question.
_PLAIN_LEAD, _FAIR_LEAD = 2.0, 0.3


class Choice(NamedTuple):
    """A deal and its best toss. The `rival` is the toss that tempts most."""

    cards: Cards
    role: str
    best: TossValue
    rival: TossValue


def deal_tosses(rng: Random, model: Model, plan: Plan) -> list[list[Choice]]:
    """Deals for each level, for each seat in turn.

    An easy one has a plain answer, a medium one a close rival, and in a hard one the best toss
    gives up the best hand.
    """

    def deal(lesson: tuple[str, str]) -> Choice:
        level, role = lesson
        while True:
            cards = in_order(rng.sample(DECK, model.variant.dealt))
            tosses = rank_discards(cards, role=role, **model.options).seat(role)
            best, second = tosses[:2]
            greedy = max(tosses, key=lambda toss: round(toss.hand, 9))
            if second.behind < _FAIR_LEAD:
                continue
            if level == "easy" and greedy is best and second.behind >= _PLAIN_LEAD:
                return Choice(cards, role, best, second)
            if level == "medium" and greedy is best and second.behind < _PLAIN_LEAD / 2:
                return Choice(cards, role, best, second)
            if level == "hard" and greedy.hand - best.hand >= _FAIR_LEAD:
                return Choice(cards, role, best, greedy)

    # The seats alternate across levels too, so that a short sheet has both.
    roles, counts = list(LISTED_ROLES), plan.tosses
    turns = [sum(counts[:at]) % len(roles) for at in range(len(LEVELS))]
    lessons = [
        [(level, role) for role in roles[turn:] + roles[:turn]]
        for level, turn in zip(LEVELS, turns, strict=True)
    ]
    new_ranks = not plan.has_usual_problems
    return deal_levels(lessons, counts, deal, lambda it: it.cards, new_ranks=new_ranks)
