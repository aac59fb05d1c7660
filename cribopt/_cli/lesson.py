"""A person answering drills: the questions, the log, and the summary at the end."""

from functools import partial

from cribopt._cli.output import say, write
from cribopt._cli.prompts import ask, read_claim
from cribopt._coach.decisions import Decision
from cribopt._coach.drills import DiscardDrill, Drill, PegDrill
from cribopt._logs.deal_log import LogWriter
from cribopt._report import train as report
from cribopt._report.score import play_table
from cribopt._rules.notation import read_toss
from cribopt._rules.play import Play
from cribopt._rules.show import HandScore, score_hand


class Lesson:
    def __init__(self, log: LogWriter | None) -> None:
        self._log = log
        self._decisions: list[Decision] = []
        self._counts: list[HandScore] = []

    def take(self, drill: Drill, number: int) -> None:
        if isinstance(drill, DiscardDrill):
            self._discard(drill, number)
        elif isinstance(drill, PegDrill):
            self._peg(drill, number)
        else:
            self._count(drill)

    def close(self) -> None:
        if self._decisions or self._counts:
            write("\n")
            say(*report.closing_blocks(self._decisions, self._counts))

    def _discard(self, drill: DiscardDrill, number: int) -> None:
        toss = ask(
            report.toss_question(drill), partial(read_toss, dealt=drill.ranking.cards, size=2)
        )
        if self._log:
            self._log.append(drill.logged(toss))
        self._decisions.append(drill.judge(toss, number))
        say(report.toss_answer(drill, self._decisions[-1]))

    def _count(self, drill: HandScore) -> None:
        claim = ask(report.count_question(drill), read_claim)
        self._counts.append(score_hand(drill.hand, drill.starter, crib=drill.crib, claim=claim))
        say(*report.count_answer(self._counts[-1]))

    def _peg(self, drill: PegDrill, number: int) -> None:
        say(report.peg_setting(drill))
        play, answered = drill.next_choice(Play.start()), False
        try:
            while play.turn is not None:
                if play.history:
                    write("\n")
                    say(play_table(play))
                write("\n")
                card = ask(report.card_question(drill, play), partial(drill.read_card, play))
                options = drill.options(play)
                self._decisions.append(drill.judge(play, options, card, number))
                answer = list(report.card_answer(drill, play, options, self._decisions[-1]))
                play, answered = play.lay(card), True
                say(*answer)
                play = drill.next_choice(play)
        finally:  # A deal that was broken off still has its answers.
            if self._log and answered:
                self._log.append(drill.logged(play))
        write("\n")
        say("The whole play:", play_table(play))
