"""A person at the table: the questions of one game, and what it cost them."""

from collections.abc import Mapping
from functools import partial

from cribopt._arena.contestant import Contestant
from cribopt._cli.output import say, write
from cribopt._cli.prompts import ask, read_claim
from cribopt._coach.from_game import decisions_in, finished_deals
from cribopt._coach.grading import Method
from cribopt._coach.summary import summarise
from cribopt._logs.deal_log import LoggedDeal, LogWriter
from cribopt._report.commentary import YOU, Commentary
from cribopt._report.hints import play_hint, toss_hint
from cribopt._report.review import summary_blocks, verdict
from cribopt._report.text import Heading
from cribopt._rules import events as ev
from cribopt._rules.cards import pretty
from cribopt._rules.game import Game
from cribopt._rules.position import DEALER
from cribopt._rules.views import DiscardView, PlayView


class Sitting:
    """One game, with the person in seat 0 and a computer in each of the others."""

    def __init__(
        self, game: Game, computers: Mapping[int, Contestant], goal: str, log: LogWriter | None
    ) -> None:
        terms = game.events[0]
        assert isinstance(terms, ev.Started)
        self._game, self._computers, self._terms, self._log = game, computers, terms, log
        self._method = Method(goal=goal, match_points=terms.match_points)
        self._commentary = Commentary(terms)
        self._commands = {"board": lambda: write(self._commentary.board())}
        self._told = 0
        self._deals: list[LoggedDeal] = []

    def play_out(self) -> ev.Ended:
        game = self._game
        while (turn := game.turn) is not None:
            if turn == YOU:
                self._tell()
                self._ask()
            else:
                self._computers[turn].move(game)
            self._record()
        self._tell()
        assert game.result
        return game.result

    def show_costs(self) -> None:
        """Grade the deals that were finished."""
        if not self._deals:
            return
        summary = summarise(
            [
                decision
                for number, deal in enumerate(self._deals, 1)
                for decision in decisions_in(deal, self._terms.players, self._method, number)
            ]
        )
        write("\n")
        say(Heading("Your decisions"), verdict(summary), *summary_blocks(summary, "Deal"))

    def _tell(self) -> None:
        events = self._game.events
        write(self._commentary.tell(events[self._told :]))
        self._told = len(events)

    def _record(self) -> None:
        for deal in list(finished_deals(self._game.events, YOU))[len(self._deals) :]:
            self._deals.append(deal)
            if self._log:
                self._log.append(deal)

    def _ask(self) -> None:
        view = self._game.view
        if isinstance(view, DiscardView):
            self._ask_toss(view)
        elif isinstance(view, PlayView):
            self._ask_card(view)
        elif isinstance(self._game.events[-1], ev.Shown):
            self._game.claim(ask("Your count:", read_claim, self._commands))
        else:
            claim = ask("Your points [0]:", lambda text: read_claim(text or "0"), self._commands)
            self._game.claim(claim)

    def _ask_toss(self, view: DiscardView) -> None:
        crib = "your crib" if view.role == DEALER else "their crib"
        many = "two" if view.toss_size == 2 else "one"
        hint = partial(toss_hint, view, self._method.goal)
        question = f"You hold {pretty(view.hand)}. Toss {many} to {crib}:"
        ask(question, self._game.discard, {"hint": lambda: say(hint()), **self._commands})

    def _ask_card(self, view: PlayView) -> None:
        only = pretty(view.legal) if len(view.legal) == 1 else ""
        hint = partial(play_hint, view, self._method.goal)
        task = f"Play on {view.count}" if view.count else "Lead"
        question = f"You hold {pretty(view.hand)}. {task}{f' [{only}]' if only else ''}:"
        commands = {
            "hint": lambda: say(hint()),
            "go": lambda: say(f"You can lay {pretty(view.legal)}, and a player who can play must."),
            **self._commands,
        }
        ask(question, lambda answer: self._game.play(answer or only), commands)
