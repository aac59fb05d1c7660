"""Games against the computer, drawn in a terminal."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from cribopt._cli.output import say, write
from cribopt._cli.prompts import Quit, ask
from cribopt._coach.puzzles import Puzzle
from cribopt._coach.rating import suggested_opponent
from cribopt._controllers.against_computer import PlayController
from cribopt._controllers.questions import ClaimQuestion
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.log_writer import LogWriter
from cribopt._report.commentary import (
    Commentary,
    doubt,
    introduction,
    standing,
    what_is_asked,
    whom_to_play,
)
from cribopt._report.decisions import summary_blocks, verdict
from cribopt._report.document.blocks import Heading
from cribopt._report.feedback import why_best, why_chosen
from cribopt._report.hints import hint_line
from cribopt._report.questions import game_question
from cribopt._rules import events as ev
from cribopt._rules.cards import pretty, spelled
from cribopt._rules.notation import parse_cards
from cribopt._rules.views import DiscardView, PlayView
from cribopt._support.errors import CribbageError

_YES, _NO = ("y", "yes"), ("", "n", "no")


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
            _suggest_an_opponent(controller)
            return
        controller.next_game()


def _show_costs(controller: PlayController) -> None:
    if summary := controller.costs():
        write("\n")
        say(Heading("Your decisions"), verdict(summary), *summary_blocks(summary, "Deal"))


def _suggest_an_opponent(controller: PlayController) -> None:
    suggestion = suggested_opponent(controller.graded_deals())
    if suggestion.deals and suggestion.player != controller.opponent.name:
        write("\n")
        say(f"{whom_to_play(suggestion)}\nTry cribopt play --against {suggestion.player}")


def _nothing(answer: str) -> None:
    if answer:
        raise CribbageError("The game is over.")


class _Undone(Exception):
    """The question that was being asked no longer stands."""


class _Screen:
    """One game. It remembers only how much has been told and logged, and any hint just given."""

    def __init__(self, controller: PlayController, log: LogWriter | None) -> None:
        self._controller, self._log = controller, log
        self._logged: list[LoggedDeal] = []
        self._hint: Puzzle | None = None
        self._unexplained = {DiscardView, PlayView} if controller.number == 1 else set()
        self._start_telling()

    def _start_telling(self) -> None:
        started = self._controller.events[0]
        assert isinstance(started, ev.Started)
        self._commentary, self._told = Commentary(started), 0

    def play_out(self) -> None:
        try:
            self._take_turns()
        finally:  # Ctrl-C or a bot's crash must not lose a deal whose cards are all laid.
            self._record()

    def _take_turns(self) -> None:
        controller = self._controller
        while True:
            controller.advance()
            # A count may yet end the game, and the deal's row then has the final score.
            if not isinstance(controller.question, ClaimQuestion):
                self._record()
            write(self._news())
            question, self._hint = controller.question, None
            commands = {"why": self._why, "undo": self._undo, "board": self._board}
            if question is None:
                with suppress(_Undone):
                    return self._look_back(commands)
                continue
            with suppress(_Undone):
                if isinstance(question, ClaimQuestion):
                    ask(game_question(question), controller.answer, commands)
                else:
                    self._choose(question, {"hint": self._give_hint, **commands})

    def _choose(
        self, view: DiscardView | PlayView, commands: Mapping[str, Callable[[], None]]
    ) -> None:
        controller = self._controller
        if type(view) in self._unexplained:
            self._unexplained.remove(type(view))
            say(what_is_asked(view))
        if doubted := controller.doubted:
            say(doubt(view, doubted))
            if ask("Type yes, no, hint or another choice [no]:", self._think_again, commands):
                return
        ask(game_question(view), controller.answer, commands)

    def _think_again(self, answer: str) -> bool:
        """Whether the answer to the tutor was a choice."""
        if answer.lower() in _NO:
            return False
        is_sure = answer.lower() in _YES
        self._controller.answer(spelled(self._controller.doubted) if is_sure else answer)
        return True

    def _look_back(self, commands: Mapping[str, Callable[[], None]]) -> None:
        """A position is set up to be studied, and its last choice most of all."""
        if self._controller.terms.score and self._controller.number == 1:
            ask("Type why or undo, or press Enter to go on:", _nothing, commands)

    def _board(self) -> None:
        write(self._commentary.board())

    def _give_hint(self) -> None:
        self._hint = self._hint or self._controller.hint()
        say(hint_line(self._hint))

    def _why(self) -> None:
        if self._hint:
            say(*why_best(self._hint))
        elif last := self._controller.last_choice():
            say(*why_chosen(last))
        else:
            say("Type hint and then why, or why after a choice of your own.")

    def _undo(self) -> None:
        taken = parse_cards(self._controller.undo())
        self._start_telling()
        self._news()  # It has been told before.
        say(f"You take back {pretty(taken)}. {self._commentary.scores()}")
        raise _Undone

    def _news(self) -> str:
        events, told = self._controller.events, self._told
        self._told = len(events)
        return self._commentary.tell(events[told:])

    def _record(self) -> None:
        """What an undo takes back stays in the log until something is played in its place."""
        if self._log and not self._controller.has_just_undone:
            deals = self._controller.deals
            self._log.rewrite(self._logged, deals)
            self._logged = deals
