"""Games against the computer, drawn in a terminal."""

from cribopt._cli.output import say, write
from cribopt._cli.prompts import Quit, ask
from cribopt._controllers.against_computer import PlayController
from cribopt._controllers.questions import ClaimQuestion
from cribopt._logs.deal_log import LogWriter
from cribopt._report.commentary import Commentary, introduction, standing
from cribopt._report.document.blocks import Heading
from cribopt._report.hints import hint_line
from cribopt._report.questions import game_question
from cribopt._report.review import summary_blocks, verdict
from cribopt._rules import events as ev


def play_games(controller: PlayController, log: LogWriter | None) -> None:
    games = controller.terms.games
    say(introduction(controller))
    while True:
        if games > 1:
            write(f"\nGame {controller.number} of {games}.\n")
        try:
            _Screen(controller, log).play_out()
        except Quit:
            _show_costs(controller)
            return
        _show_costs(controller)
        last = controller.number == games
        if games > 1:
            totals = standing(controller.variant, controller.match_points)
            write(f"\n{'Final match points' if last else 'Match points so far'}: {totals}.\n")
        if last:
            return
        controller.next_game()


def _show_costs(controller: PlayController) -> None:
    if summary := controller.costs():
        write("\n")
        say(Heading("Your decisions"), verdict(summary), *summary_blocks(summary, "Deal"))


class _Screen:
    """One game. It remembers only how much has been told and logged."""

    def __init__(self, controller: PlayController, log: LogWriter | None) -> None:
        started = controller.events[0]
        assert isinstance(started, ev.Started)
        self._controller, self._log, self._commentary = controller, log, Commentary(started)
        self._told = self._logged = 0

    def play_out(self) -> None:
        controller = self._controller
        while True:
            self._record()
            try:
                controller.advance()
            finally:  # Ctrl-C or a bot's crash must not lose a deal that has just finished.
                self._record()
            self._tell()
            if (question := controller.question) is None:
                return
            commands = {"board": lambda: write(self._commentary.board())}
            if not isinstance(question, ClaimQuestion):
                commands = {"hint": lambda: say(hint_line(controller.hint())), **commands}
            ask(game_question(question), controller.answer, commands)

    def _tell(self) -> None:
        events = self._controller.events
        write(self._commentary.tell(events[self._told :]))
        self._told = len(events)

    def _record(self) -> None:
        if self._log:
            for deal in self._controller.deals[self._logged :]:
                self._logged += 1
                self._log.append(deal)
