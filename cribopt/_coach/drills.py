"""Seeded drills, dealt until one comes up in which the decision matters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._analysis.discard.ranking import DiscardRanking, TossValue
from cribopt._coach.decisions import Decision, judge_card, judge_toss
from cribopt._coach.grading import Method, has_choice
from cribopt._logs.deal_log import LoggedDeal
from cribopt._rules.cards import DECK, Card, Cards, in_order, spelled
from cribopt._rules.notation import parse_card, pick
from cribopt._rules.play import GO, LIMIT, Play
from cribopt._rules.position import LISTED_ROLES, SEATS, other_role
from cribopt._rules.show import HandScore, score_hand
from cribopt._rules.variant import SIX_CARD
from cribopt._support.errors import CribbageError

if TYPE_CHECKING:
    from cribopt._analysis.pegging.rank_plays import PlayValue

KINDS = ("discard", "count", "peg")

_DEALT = SIX_CARD.dealt
# In points. A smaller lead is not worth learning, and past the larger the answer is obvious.
CLEAR_TOSS, OBVIOUS_TOSS = 0.5, 2.0
CLEAR_CARD = 0.3


@dataclass(frozen=True)
class DiscardDrill:
    role: str
    ranking: DiscardRanking

    def judge(self, toss: Cards, number: int) -> Decision:
        best, chosen = self.ranking.seat(self.role)[0], self.ranking.find(self.role, toss)
        return judge_toss(best, chosen, self.role, line=number)

    def logged(self, toss: Cards) -> LoggedDeal:
        return LoggedDeal(self.ranking.cards, self.role, toss)


@dataclass(frozen=True)
class PegDrill:
    """The play of one deal. Every choice of the seat is the learner's, so a log of it is theirs."""

    role: str
    keep: Cards
    starter: Card
    _their_keep: Cards

    def held(self, play: Play) -> Cards:
        return play.unplayed(SEATS[self.role], self.keep)

    def next_choice(self, play: Play) -> Play:
        """Play the opponent's cards and any forced ones, up to the learner's choice or the end."""
        while play.turn is not None:
            mine = play.turn == SEATS[self.role]
            keep = self.keep if mine else self._their_keep
            fitting = play.fitting(play.unplayed(play.turn, keep))
            if not has_choice(play, fitting):
                play = play.lay(fitting[0]) if fitting else play.go()
            elif mine:
                break
            else:
                play = play.lay(self._ranked(play, keep, other_role(self.role))[0].card)
        return play

    def read_card(self, play: Play, answer: str) -> Card:
        fitting = play.fitting(self.held(play))
        if answer.lower() == GO:
            raise CribbageError(f"A player who can play must. Choose from {spelled(fitting)}.")
        (card,) = pick([parse_card(answer, "Your play")], self.held(play))
        if card not in fitting:
            raise CribbageError(
                f"{card} would take the count past {LIMIT}. Choose from {spelled(fitting)}."
            )
        return card

    def options(self, play: Play) -> "tuple[PlayValue, ...]":
        """The learner's cards, best first."""
        return self._ranked(play, self.keep, self.role)

    def judge(
        self, play: Play, options: "tuple[PlayValue, ...]", card: Card, number: int
    ) -> Decision:
        return judge_card(options, card, play, self.held(play), self.role, line=number)

    def logged(self, play: Play) -> LoggedDeal:
        # The learner did not choose the toss, so it is left out rather than graded as theirs.
        return LoggedDeal(self.keep, self.role, starter=self.starter, played=play.spelled())

    def _ranked(self, play: Play, keep: Cards, role: str) -> "tuple[PlayValue, ...]":
        from cribopt._analysis.pegging.rank_plays import (
            rank_position,  # Needs numba, which is slow to import.
        )

        return rank_position(play, keep, role, starter=self.starter).plays


Drill = DiscardDrill | HandScore | PegDrill


def drills(kind: str | None, seed: int, role: str | None, method: Method) -> Iterator[Drill]:
    """Drills without end, of one kind or of each in turn. Answers do not change later ones."""
    for number in count():
        dealer = Random(f"{seed}/{number}")
        seat = role or dealer.choice(LISTED_ROLES)
        match kind or KINDS[number % len(KINDS)]:
            case "discard":
                yield _discard_drill(dealer, seat, method)
            case "count":
                yield _count_drill(dealer)
            case _:
                yield _peg_drill(dealer, seat, method)


def _ranking(cards: list[Card], role: str, method: Method) -> DiscardRanking:
    hand = in_order(cards)
    return rank_discards(hand, role=role, opponent=method.opponent, pegging=method.pegging)


def runner_up(tosses: tuple[TossValue, ...]) -> TossValue:
    """The best toss of other ranks than the best. One that differs in suit alone is no rival."""
    best = [card.rank for card in in_order(tosses[0].toss)]
    return next(row for row in tosses if [card.rank for card in in_order(row.toss)] != best)


def _discard_drill(dealer: Random, role: str, method: Method) -> DiscardDrill:
    # In half, keeping the best hand is wrong. If it always were, that would be the lesson.
    trap = dealer.random() < 0.5
    while True:
        ranking = _ranking(dealer.sample(DECK, _DEALT), role, method)
        tosses = ranking.seat(role)
        tempting = max(tosses, key=lambda row: row.hand)
        if CLEAR_TOSS <= runner_up(tosses).behind <= OBVIOUS_TOSS and trap == (
            tempting.behind >= CLEAR_TOSS
        ):
            return DiscardDrill(role, ranking)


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


def _count_drill(dealer: Random) -> HandScore:
    (wanted,) = dealer.choices(list(_PITFALLS), list(_PITFALLS.values()))
    crib = dealer.random() < 1 / 3  # as in a deal: two hands and a crib
    while True:
        *hand, starter = dealer.sample(DECK, SIX_CARD.kept + 1)
        if wanted(score := score_hand(in_order(hand), starter, crib=crib)):
            return score


def _peg_drill(dealer: Random, role: str, method: Method) -> PegDrill:
    while True:
        starter, *cards = dealer.sample(DECK, 2 * _DEALT + 1)
        mine, theirs = (
            _ranking(dealt, seat, method).seat(seat)[0].keep
            for dealt, seat in ((cards[:_DEALT], role), (cards[_DEALT:], other_role(role)))
        )
        drill = PegDrill(role, mine, starter, theirs)
        if _has_a_clear_card(drill):
            return drill


def _has_a_clear_card(drill: PegDrill) -> bool:
    """Whether best play meets a choice with a clear answer, other than to take the most points."""
    play = drill.next_choice(Play.start())
    while play.turn is not None:
        best, *rest = drill.options(play)
        rival = next(option for option in rest if option.card.rank != best.card.rank)
        if rival.behind >= CLEAR_CARD and best.points <= max(option.points for option in rest):
            return True
        play = drill.next_choice(play.lay(best.card))
    return False
