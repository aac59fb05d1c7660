"""Drills, drawn in a terminal."""

from cribopt._cli.output import say, write
from cribopt._cli.prompts import Quit, ask
from cribopt._coach.drill_game import PEG, Drill
from cribopt._controllers.training import TrainController
from cribopt._logs.deal_log import LogWriter
from cribopt._report.document.blocks import Heading
from cribopt._report.questions import drill_question
from cribopt._report.score import play_table
from cribopt._report.train import closing_blocks, feedback_blocks, peg_setting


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


def _ask_all(controller: TrainController, drill: Drill) -> None:
    pegging = drill.kind == PEG
    if pegging:
        say(peg_setting(drill))
    while question := controller.question:
        if pegging:
            write("\n")
        if pegging and controller.play.history:
            say(play_table(controller.play))
            write("\n")
        say(*feedback_blocks(ask(drill_question(question), controller.answer)))
    if pegging:
        write("\n")
        say("The whole play:", play_table(controller.play))
