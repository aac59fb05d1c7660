"""A person's run of drills."""

from collections.abc import Iterable
from dataclasses import replace

from cribopt._coach.decisions import Decision
from cribopt._coach.drill_game import Drill, DrillGame, puzzle_in
from cribopt._coach.grading import Method
from cribopt._coach.puzzles import Graded, Puzzle, TossPuzzle
from cribopt._controllers.questions import ClaimQuestion, make_move, question_in, read_claim
from cribopt._logs.deal_log import DRILL, LoggedDeal
from cribopt._rules.cards import Card, Cards
from cribopt._rules.events import Shown
from cribopt._rules.play import Play
from cribopt._rules.sequence import written
from cribopt._rules.show import HandScore, score_hand
from cribopt._support.errors import CribbageError

# A count is asked with its answer, and answered with the claim added.
Task = Puzzle | HandScore
Feedback = Graded | HandScore


class TrainController:
    """Call `next_drill`, and `answer` each `question` until there is none."""

    def __init__(self, drills: Iterable[Drill | Puzzle], method: Method) -> None:
        self._drills, self._method = iter(drills), method
        self.number = 0  # The drill in hand, from 1.
        self.question: Task | None = None
        self.decisions: list[Decision] = []
        self.counts: list[HandScore] = []

    def next_drill(self) -> Drill | Puzzle | None:
        """Deal the next drill, if there is one."""
        drill = next(self._drills, None)
        if drill:
            self.number += 1
            self._table = DrillGame(drill) if isinstance(drill, Drill) else None
            self._last: Graded | None = None
            self.question = self._next_question() if isinstance(drill, Drill) else drill
        return drill

    @property
    def play(self) -> Play:
        """The play of a pegging drill, as far as it has gone."""
        assert self._table
        return self._table.play

    @property
    def logged(self) -> LoggedDeal | None:
        """The drill in hand as a row of a log, as far as it has gone. A count makes no row."""
        if not self._last:
            return None
        puzzle, decision = self._last
        if isinstance(puzzle, TossPuzzle):
            variant, seat = puzzle.model.variant, puzzle.seats[0]
            deal = LoggedDeal(decision.held, decision.role, decision.chosen)
        else:
            at = puzzle.situation
            play = self.play if self._table else at.play.lay(decision.chosen[0])
            # The learner did not choose the toss, so it is left out rather than graded as theirs.
            variant, seat = at.variant, at.seat
            deal = LoggedDeal(at.keep, at.role, None, at.starter, written(play))
        place = seat if variant.players > 2 else None
        score, target = decision.score, puzzle.ranking.target
        return replace(deal, score=score, target=target, variant=variant, seat=place, game=DRILL)

    def answer(self, text: str) -> Feedback:
        """Make the learner's move and grade it. An answer that is refused changes nothing."""
        if (question := self.question) is None:
            raise CribbageError("This drill has no question left.")
        if self._table:
            make_move(self._table.game, text)
        feedback: Feedback
        if isinstance(question, HandScore):
            feedback = self._counted(question.hand, question.starter, question.crib, text)
            self.counts.append(feedback)
        else:
            feedback = self._last = Graded(question, question.judge(text, self.number))
            self.decisions.append(feedback.decision)
        self.question = self._next_question()
        return feedback

    def _counted(self, hand: Cards, starter: Card | None, crib: bool, text: str = "") -> HandScore:
        claim = read_claim(text.strip()) if text else None
        return score_hand(hand, starter, crib=crib, claim=claim, variant=self._method.variant.name)

    def _next_question(self) -> Task | None:
        if not (self._table and self._table.advance()):
            return None
        question = question_in(self._table.game)
        if not isinstance(question, ClaimQuestion):
            return puzzle_in(question, self._method)
        shown = question.about
        assert isinstance(shown, Shown)
        return self._counted(shown.cards, shown.starter, shown.crib)
