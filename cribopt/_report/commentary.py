"""A game's events in words, as the person in seat 0 may hear them."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from cribopt._coach.rating import Suggestion
from cribopt._controllers.against_computer import YOU, PlayController
from cribopt._report.document.text import WIDTH
from cribopt._report.score import aloud, in_words, pegged_for
from cribopt._report.text_board import board
from cribopt._rules import events as ev
from cribopt._rules.cards import Cards, pretty
from cribopt._rules.play import GO, LIMIT
from cribopt._rules.position import DEALER, Pegs
from cribopt._rules.show import combinations, meant
from cribopt._rules.variant import SIX_CARD, Variant, variant_for
from cribopt._rules.views import DiscardView, PlayView
from cribopt._support.words import counted


class Names(NamedTuple):
    seats: tuple[str, ...]
    sides: tuple[str, ...]
    lanes: tuple[str, ...]  # The board has room for five letters.


_THREE = ("You", "Left", "Right")
NAMES = {
    2: Names(("You", "Computer"), ("You", "Computer"), ("You", "Comp.")),
    3: Names(_THREE, _THREE, _THREE),
    4: Names(("You", "Left", "Partner", "Right"), ("Us", "Them"), ("Us", "Them")),
}
_SKUNKS = ("", " A skunk!", " A double skunk!")
_LAST_CARD = "last card"


def introduction(controller: PlayController) -> str:
    terms = controller.terms
    game = "" if controller.variant == SIX_CARD else f" {controller.variant.title}"
    against = f"against {controller.opponent.name}"
    lines = [f"Playing{game} to {controller.target} {against}, with seed {terms.seed}."]
    lines.append("Type cards such as 5H or just 5, or hint, why, undo, board or quit.")
    lines.append("For what a word means, type ? crib, say. To be taught, run cribopt learn.")
    if terms.tutor:
        lines.append("The tutor asks before a mistake stands. Your first choice is graded.")
    if terms.muggins:
        lines.append("Muggins: count your own points. They take what you miss or overclaim.")
        lines.append("Count each card by itself. A go is asked for afterwards.")
    return "\n".join(lines)


def what_is_asked(view: DiscardView | PlayView) -> str:
    """A toss or a card, for someone who does not know the words for them."""
    if isinstance(view, PlayView):
        return f"Pick a card. It adds to the count, up to {LIMIT} at most."
    whose = "you" if view.role == DEALER else "them"
    cards = "a card" if view.toss_size == 1 else f"{in_words(view.toss_size)} cards"
    return f"Pick {cards}. The crib is an extra hand for {whose}."


def doubt(view: DiscardView | PlayView, chosen: Cards) -> str:
    """The tutor's question. It does not say what is better, or by how much."""
    verb = "lay" if isinstance(view, PlayView) else "toss"
    return f"There is a better choice. Are you sure you want to {verb} {pretty(chosen)}?"


def whom_to_play(suggestion: Suggestion) -> str:
    player, deals = suggestion
    if not deals:
        return f"If in doubt, start with {player}. After a game, your rating suggests an opponent."
    return f"Going by your last {deals} deals, {player} is your closest match."


def standing(variant: Variant, figures: Iterable[float]) -> str:
    """`You 98, Computer 104`."""
    sides = zip(NAMES[variant.players].sides, figures, strict=True)
    return ", ".join(f"{name} {figure:g}" for name, figure in sides)


class Commentary:
    """Follows one game. Give it each event once, in order."""

    def __init__(self, terms: ev.Started) -> None:
        self._terms, self._variant = terms, variant_for(terms.players, terms.variant)
        self._names = NAMES[terms.players]
        self.pegs = [Pegs(score) for score in terms.scores]
        self.deals = self._cards_to_lay = 0
        self._lines: list[str] = []
        self._withheld = ""  # The true count of your own cards, until you have claimed.

    def board(self) -> str:
        lanes = list(zip(self._names.lanes, self.pegs, strict=True))
        return f"{board(lanes, self._terms.target)}\n{self.scores()}\n"

    def scores(self) -> str:
        return f"{standing(self._variant, (pegs.front for pegs in self.pegs))}."

    def tell(self, events: Iterable[ev.Event]) -> str:
        """Laid out for a terminal, with the board and the scores."""
        lines: list[str] = []
        for event in events:
            if isinstance(event, ev.Dealt | ev.Ended):
                lines.append("\n" + self.board())
            lines += [""] * isinstance(event, ev.Shown) + self.hear(event)
            if isinstance(event, ev.Scored):
                lines[-1] += f" [{self._names.sides[event.side]} {event.score}]"
        return "".join(
            (line if "\n" in line else textwrap.fill(line, WIDTH, subsequent_indent="  ")) + "\n"
            for line in lines
        )

    def hear(self, event: ev.Event) -> list[str]:
        """What is said of the next event."""
        self._lines = []
        add = self._lines.append
        match event:
            case ev.Dealt(dealer=dealer):
                self.deals += 1
                self._cards_to_lay = self._variant.players * self._variant.kept
                add(f"Deal {self.deals}. {self._does(dealer, 'deal')}.")
            case ev.Cut(starter):
                add(f"The starter is {pretty([starter])}.")
            case ev.Laid(seat, card, count):
                self._cards_to_lay -= 1
                laid = f"{self._does(seat, 'lay')} {pretty([card])}"
                called = _called(event, is_last=not self._cards_to_lay)
                if self.counts_own(seat):
                    self._withheld = called.capitalize() + "." if event.items else ""
                    add(f"{laid}: {in_words(count)}.")
                else:
                    add(f"{laid}: {called}.")
            case ev.SaidGo(seat):
                add(f"{self._does(seat, 'say')} go.")
            case ev.WonGo(seat) if self.counts_own(seat):
                self._withheld = f"One for {self._go}."
                add("Nobody can play, and you laid the last card.")
            case ev.WonGo(seat):
                add(f"{self._does(seat, 'take')} one for {self._go}.")
            case ev.Shown():
                self._show(event)
            case ev.Claimed(seat, claim, points) if seat == YOU:
                if points or meant(claim) or self._withheld:
                    add(f"{_verdict(claim, points)} {self._withheld}".rstrip())
            case ev.Scored():
                self._score(event)
            case ev.Ended():
                add(self._ending(event))
        return self._lines

    @property
    def _go(self) -> str:
        return "the go" if self._cards_to_lay else _LAST_CARD

    def title_of(self, event: ev.Shown) -> str:
        whose = "Your" if event.seat == YOU else f"{self._names.seats[event.seat]}'s"
        return f"{whose} {'crib' if event.crib else 'hand'}"

    def _show(self, event: ev.Shown) -> None:
        cards = f"{pretty(event.cards)}, with {pretty([event.starter])}"
        self._lines.append(f"{self.title_of(event)}: {cards}.")
        count = aloud(combinations(event.cards, event.starter, crib=event.crib))
        if self.counts_own(event.seat):
            self._withheld = count
        else:
            self._lines.append(count)

    def _score(self, event: ev.Scored) -> None:
        self.pegs[event.side] = self.pegs[event.side].moved_to(event.score)
        if event.source == ev.HEELS:
            self._lines.append(f"{self._does(event.seat, 'take')} two for his heels.")
        elif event.source == ev.LAST:
            taken = f"{self._does(event.seat, 'take')} {in_words(event.points)}"
            self._lines.append(f"{taken} for last.")
        elif event.source == ev.MUGGINS:
            taken = f"{self._does(event.seat, 'take')} {in_words(event.points)}"
            self._lines.append(f"Muggins! {taken}.")

    def _ending(self, event: ev.Ended) -> str:
        if self._variant.has_partners:
            winner = "You and Partner win" if event.winner == YOU else "They win"
        else:
            winner = self._does(event.winner, "win")
        first, *others = sorted(event.scores, reverse=True)
        worth = f"{event.match_points:g} match point{'s' * (event.match_points != 1)}"
        scores = " and ".join(map(str, others))
        return f"{winner}, {first} to {scores}, for {worth}.{_SKUNKS[event.skunk]}"

    def _does(self, seat: int, verb: str) -> str:
        return f"{self._names.seats[seat]} {verb}{'s' * (seat != YOU)}"

    def counts_own(self, seat: int) -> bool:
        return self._terms.muggins and seat == YOU


def _called(laid: ev.Laid, is_last: bool) -> str:
    """`ten`, `fifteen for two`, `twenty, and a pair for two`."""
    count, points = in_words(laid.count), sum(item.points for item in laid.items)
    others = [item for item in laid.items if item.kind != count]
    if is_last:
        others = [replace(item, kind=_LAST_CARD) if item.kind == GO else item for item in others]
    also = f", and {pegged_for(others)}" if others else ""
    return f"{count}{also} for {in_words(points)}" if points else count


def _verdict(claim: int, points: int) -> str:
    if meant(claim) < points:
        return f"You missed {counted(points - meant(claim), 'point')}."
    return "Right." if meant(claim) == points else f"Too many: it scores {points}."
