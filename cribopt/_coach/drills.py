"""Seeded drills, dealt until one comes up in which the decision matters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._analysis.discard.ranking import DiscardRanking, TossValue
from cribopt._coach.drill_game import COUNT, DISCARD, KINDS, PEG, Drill, DrillGame, options_in
from cribopt._coach.grading import Method
from cribopt._rules.cards import DECK, Card, in_order
from cribopt._rules.position import DEALER, LISTED_ROLES, PONE, other_role
from cribopt._rules.show import HandScore, score_hand
from cribopt._rules.variant import SIX_CARD
from cribopt._rules.views import PlayView

_DEALT = SIX_CARD.dealt
# In points. A smaller lead is not worth learning, and past the larger the answer is obvious.
CLEAR_TOSS, OBVIOUS_TOSS = 0.5, 2.0
CLEAR_CARD = 0.3


def drills(kind: str | None, seed: int, role: str | None, method: Method) -> Iterator[Drill]:
    """Drills without end, of one kind or of each in turn. Answers do not change later ones."""
    for number in count():
        dealer = Random(f"{seed}/{number}")
        seat = role or dealer.choice(LISTED_ROLES)
        match kind or KINDS[number % len(KINDS)]:
            case "discard":
                yield _discard_drill(dealer, seat, method)
            case "count":
                yield _count_drill(dealer, seat)
            case _:
                yield _peg_drill(dealer, seat, method)


def ranked_tosses(cards: Sequence[Card], role: str, method: Method) -> DiscardRanking:
    hand = in_order(cards)
    return rank_discards(hand, role=role, opponent=method.opponent, pegging=method.pegging)


def _spare(used: Sequence[Card]) -> list[Card]:
    """Cards for the parts of a deal that the learner never sees."""
    return [card for card in DECK if card not in used]


def _dealt(
    kind: str, role: str, mine: Sequence[Card], theirs: Sequence[Card], starter: Card
) -> Drill:
    """Each hand is the front of its cards: first the keep, then the toss."""
    hands, kept = (mine, theirs) if role == PONE else (theirs, mine), SIX_CARD.kept
    keeps = tuple(tuple(hand[:kept]) for hand in hands)
    return Drill(kind, role, keeps, tuple(tuple(hand[kept:_DEALT]) for hand in hands), starter)


def runner_up(tosses: tuple[TossValue, ...]) -> TossValue:
    """The best toss of other ranks than the best. One that differs in suit alone is no rival."""
    best = [card.rank for card in in_order(tosses[0].toss)]
    return next(row for row in tosses if [card.rank for card in in_order(row.toss)] != best)


def _discard_drill(dealer: Random, role: str, method: Method) -> Drill:
    # In half, keeping the best hand is wrong. If it always were, that would be the lesson.
    trap = dealer.random() < 0.5
    while True:
        ranking = ranked_tosses(dealer.sample(DECK, _DEALT), role, method)
        tosses = ranking.seat(role)
        tempting = max(tosses, key=lambda row: row.hand)
        if CLEAR_TOSS <= runner_up(tosses).behind <= OBVIOUS_TOSS and trap == (
            tempting.behind >= CLEAR_TOSS
        ):
            starter, *theirs = _spare(ranking.cards)
            return _dealt(DISCARD, role, ranking.cards, theirs, starter)


def _kinds(score: HandScore) -> set[str]:
    return {item.kind for item in score.items}


def _busy(score: HandScore) -> bool:
    return len(score.items) >= 4 and len(_kinds(score)) >= 2


# What people miscount, each with how often it is dealt.
_PITFALLS: dict[Callable[[HandScore], bool], int] = {
    _busy: 5,
    lambda score: sum(len(item.cards) > 2 for item in score.items if item.kind == "fifteen") > 1: 2,
    lambda score: "nobs" in _kinds(score) and len(score.items) > 2: 1,
    # Four of a suit, which is a flush in a hand but not in a crib.
    lambda score: len({card.suit for card in score.hand}) == 1: 1,
    lambda score: score.total == 0: 1,
}


def _count_drill(dealer: Random, role: str) -> Drill:
    (wanted,) = dealer.choices(list(_PITFALLS), list(_PITFALLS.values()))
    crib = dealer.random() < 1 / 3  # as in a deal: two hands and a crib
    while True:
        *hand, starter = dealer.sample(DECK, SIX_CARD.kept + 1)
        if wanted(score_hand(in_order(hand), starter, crib=crib)):
            break
    spare, kept, tossed = _spare([*hand, starter]), SIX_CARD.kept, SIX_CARD.tossed
    if not crib:
        return _dealt(COUNT, role, hand + spare[:tossed], spare[tossed:], starter)
    mine, theirs = spare[:kept] + hand[:tossed], spare[kept : 2 * kept] + hand[tossed:]
    return replace(_dealt(COUNT, DEALER, mine, theirs, starter), crib=True)


def _peg_drill(dealer: Random, role: str, method: Method) -> Drill:
    while True:
        starter, *cards = dealer.sample(DECK, SIX_CARD.pack_size)
        mine, theirs = (
            ranked_tosses(dealt, seat, method).seat(seat)[0]
            for dealt, seat in ((cards[:_DEALT], role), (cards[_DEALT:], other_role(role)))
        )
        drill = _dealt(PEG, role, mine.keep + mine.toss, theirs.keep + theirs.toss, starter)
        if _has_a_clear_card(drill):
            return drill


def _has_a_clear_card(drill: Drill) -> bool:
    """Whether best play meets a choice with a clear answer, other than to take the most points."""
    trial = DrillGame(drill)
    while trial.advance():
        view = trial.game.view
        assert isinstance(view, PlayView)
        best, *rest = options_in(view)
        rival = next(option for option in rest if option.card.rank != best.card.rank)
        if rival.behind >= CLEAR_CARD and best.points <= max(option.points for option in rest):
            return True
        trial.game.play(best.card)
    return False
