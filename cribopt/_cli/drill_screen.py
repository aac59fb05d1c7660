"""Drills, drawn in a terminal."""

from functools import partial

from cribopt._cli.output import say, write
from cribopt._cli.prompts import Quit, ask
from cribopt._coach.drill_game import Drill
from cribopt._coach.puzzles import CardPuzzle, Puzzle
from cribopt._controllers.training import Task, TrainController
from cribopt._logs.log_writer import LogWriter
from cribopt._report.document.blocks import Heading
from cribopt._report.feedback import feedback_blocks
from cribopt._report.hints import nudge
from cribopt._report.questions import drill_question
from cribopt._report.score import play_table
from cribopt._report.train import card_setting, closing_blocks, peg_setting
from cribopt._support.choices import PEG


def run_drills(
    controller: TrainController, how_many: int, introduction: str, log: LogWriter | None
) -> None:
    try:
        while drill := controller.next_drill():
            if controller.number == 1:  # Only now, so that a missing table prints nothing.
                say(introduction)
            write("\n")
            say(Heading(f"Drill {controller.number} of {how_many}"))
            try:
                _ask_all(controller, drill)
            finally:  # A drill that was broken off still has its answers.
                if log and (deal := controller.logged):
                    log.append(deal)
    except Quit:
        pass
    except KeyboardInterrupt:
        write("\n")
        raise
    finally:
        if controller.decisions or controller.counts:
            write("\n")
            say(*closing_blocks(controller.decisions, controller.counts))


def _ask_all(controller: TrainController, drill: Drill | Puzzle) -> None:
    is_whole_play = isinstance(drill, Drill) and drill.kind == PEG
    if isinstance(drill, CardPuzzle):
        say(card_setting(drill))
    elif isinstance(drill, Drill) and is_whole_play:
        say(peg_setting(drill))
    while question := controller.question:
        if isinstance(question, CardPuzzle):
            write("\n")
            if question.situation.play.history:
                say(play_table(question.situation.play))
                write("\n")
        hint = {"hint": partial(_hint, question)}
        say(*feedback_blocks(ask(drill_question(question), controller.answer, hint)))
    if is_whole_play:
        write("\n")
        say("The whole play:", play_table(controller.play))


def _hint(question: Task) -> None:
    say(nudge(question))
