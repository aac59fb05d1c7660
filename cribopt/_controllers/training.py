"""A person's run of drills."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cribopt._analysis.discard.ranking import DiscardRanking
from cribopt._coach.decisions import Decision, judge_card, judge_toss
from cribopt._coach.drill_game import DISCARD, Drill, DrillGame, options_in
from cribopt._coach.drills import ranked_tosses
from cribopt._coach.grading import Method
from cribopt._controllers.questions import ClaimQuestion, Question, make_move, question_in
from cribopt._logs.deal_log import LoggedDeal
from cribopt._rules import events as ev
from cribopt._rules.play import Play
from cribopt._rules.sequence import written
from cribopt._rules.show import HandScore, score_hand
from cribopt._rules.views import DiscardView, PlayView, play_of
from cribopt._support.errors import CribbageError

if TYPE_CHECKING:
    from cribopt._analysis.pegging.rank_plays import PlayValue


class TossFeedback(NamedTuple):
    decision: Decision
    ranking: DiscardRanking


class CardFeedback(NamedTuple):
    """`view` is what the learner saw before the card, and `options` are best first."""

    decision: Decision
    view: PlayView
    options: "tuple[PlayValue, ...]"


Feedback = TossFeedback | CardFeedback | HandScore


class TrainController:
    """Call `next_drill`, and `answer` each `question` until there is none.

    The drills and `answers` are the whole state: give them to a new controller to carry on.
    """

    def __init__(
        self, drills: Iterable[Drill], method: Method, answers: Iterable[str] = ()
    ) -> None:
        self._drills, self._method = iter(drills), method
        self.number = 0  # The drill in hand, from 1.
        self.question: Question | None = None
        self.answers: list[str] = []
        self.decisions: list[Decision] = []
        self.counts: list[HandScore] = []
        for answer in answers:
            if self.question is None:
                self.next_drill()
            self.answer(answer)

    def next_drill(self) -> Drill | None:
        """Deal the next drill, if there is one."""
        drill = next(self._drills, None)
        if drill:
            self._table, self.number = DrillGame(drill), self.number + 1
            self._advance()
        return drill

    @property
    def play(self) -> Play:
        return self._table.play

    @property
    def logged(self) -> LoggedDeal | None:
        """The drill in hand as a row of a log, as far as it has gone. A count makes no row."""
        if not self.decisions or self.decisions[-1].line != self.number:
            return None
        drill, last = self._table.drill, self.decisions[-1]
        variant, seat = drill.variant, drill.seat if drill.variant.players > 2 else None
        deal = LoggedDeal(drill.keep, drill.role, target=variant.target, variant=variant, seat=seat)
        if drill.kind == DISCARD:
            return replace(deal, cards=last.held, toss=last.chosen)
        # The learner did not choose the toss, so it is left out rather than graded as theirs.
        return replace(deal, starter=drill.starter, played=written(self.play))

    def answer(self, text: str) -> Feedback:
        """Make the learner's move and grade it. An answer that is refused changes nothing."""
        if self.question is None:
            raise CribbageError("This drill has no question left.")
        move = make_move(self._table.game, text)[0]
        self.answers.append(text)
        feedback = self._graded(self.question, move)
        if isinstance(feedback, HandScore):
            self.counts.append(feedback)
        else:
            self.decisions.append(feedback.decision)
        self._advance()
        return feedback

    def _advance(self) -> None:
        self.question = question_in(self._table.game) if self._table.advance() else None

    def _graded(self, question: Question, move: ev.Event) -> Feedback:
        match question, move:
            case DiscardView(hand=hand, role=role, seat=seat), ev.Tossed(cards=toss):
                ranking = ranked_tosses(hand, seat, self._method)
                best, chosen = ranking.seat(role)[0], ranking.find(role, toss)
                return TossFeedback(judge_toss(best, chosen, role, line=self.number), ranking)
            case PlayView() as view, ev.Laid(card=card):
                options, play = options_in(view), play_of(view)
                decision = judge_card(options, card, play, view.hand, view.role, line=self.number)
                return CardFeedback(decision, view, options)
            case ClaimQuestion(ev.Shown() as shown), ev.Claimed(claim=claim):
                cards, name = (*shown.cards, shown.starter), self._method.variant.name
                return score_hand(cards, crib=shown.crib, claim=claim, variant=name)
        raise AssertionError("A move always answers the question that was asked.")
