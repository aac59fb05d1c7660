"""A person's games against the computer."""

from collections.abc import Iterable
from dataclasses import dataclass

from cribopt._arena.contestant import Contestant
from cribopt._arena.registry import entrant
from cribopt._coach.from_game import finished_deals
from cribopt._coach.grading import Method, grade_deal
from cribopt._coach.summary import Summary, summarise
from cribopt._controllers.hint import CardHint, TossHint, card_hint, toss_hint
from cribopt._controllers.questions import Question, make_move, question_in
from cribopt._logs.deal_log import LoggedDeal
from cribopt._rules import events as ev
from cribopt._rules.game import Game
from cribopt._rules.position import MATCH_POINTS, MatchPointsLike, read_target
from cribopt._rules.record import Choice, choices_in, seen_by
from cribopt._rules.variant import USUAL, variant_for
from cribopt._rules.views import DiscardView, PlayView
from cribopt._support.errors import CribbageError
from cribopt._support.seeds import derived_seed

# The person's chair, and so their side too.
YOU = 0
_PARTNER = "expert"


@dataclass(frozen=True)
class Terms:
    """What is agreed before the first deal."""

    seed: int
    against: str = "expert"
    players: int = 2
    games: int = 1
    target: int | None = None
    match_points: MatchPointsLike = MATCH_POINTS
    muggins: bool = False
    goal: str = "win"
    variant: str = USUAL


class PlayController:
    """Call `advance` for the computer's moves, then `answer` the `question`, until `result`.

    The terms and `choices` are the whole state: give them to a new controller to carry on, or
    fewer choices to go back. The computer's are among them, so a new engine changes no old move.
    """

    def __init__(self, terms: Terms, choices: Iterable[Choice] = ()) -> None:
        self.terms, self.variant = terms, variant_for(terms.players, terms.variant)
        self._method = Method(goal=terms.goal, match_points=terms.match_points)
        self.target, self.opponent = read_target(terms.target, self.variant), entrant(terms.against)
        self._games: list[Game] = []
        self._start_game(derived_seed(terms.seed, "cut") % terms.players)
        for choice in choices:
            if self.result:
                self.next_game()
            make_move(self._game, str(choice))

    @property
    def choices(self) -> list[Choice]:
        return [choice for game in self._games for choice in choices_in(game.events)]

    @property
    def number(self) -> int:
        """The game in hand, from 1. What follows is about that game."""
        return len(self._games)

    @property
    def events(self) -> tuple[ev.Event, ...]:
        """All that has happened, as far as the person may know it."""
        return self._game.events_for(YOU)

    @property
    def question(self) -> Question | None:
        """`None` while the computer is to move, and once the game is over."""
        return question_in(self._game) if self._game.turn == YOU else None

    @property
    def result(self) -> ev.Ended | None:
        return self._game.result

    @property
    def deals(self) -> list[LoggedDeal]:
        """The deals in which the person has nothing left to choose."""
        return list(finished_deals(self._game.events, YOU))

    @property
    def match_points(self) -> list[float]:
        """By side, over all the games that have ended."""
        totals = [0.0] * self.variant.side_count
        for game in self._games:
            if game.result:
                totals[game.result.winner] += game.result.match_points
        return totals

    def advance(self) -> None:
        """Make the computer's moves, up to the person's turn or the end of the game."""
        while (turn := self._game.turn) is not None and turn != YOU:
            self._computers[turn].move(self._game)

    def answer(self, text: str) -> tuple[ev.Event, ...]:
        """Make the person's move, and return what they see follow from it."""
        if self.question is None:
            raise CribbageError("It is not your turn.")
        return seen_by(make_move(self._game, text), YOU)

    def hint(self) -> TossHint | CardHint:
        question = self.question
        if isinstance(question, DiscardView):
            return toss_hint(question, self.terms.goal)
        if isinstance(question, PlayView):
            return card_hint(question, self.terms.goal)
        raise CribbageError("Hints are for a toss or a card.")

    def costs(self) -> Summary | None:
        """What the person's choices cost in the finished deals, if there are any."""
        graded = [
            grade_deal(deal, self._method, number)[0].decisions
            for number, deal in enumerate(self.deals, 1)
        ]
        return summarise([each for deal in graded for each in deal]) if graded else None

    def next_game(self) -> None:
        if not self.result or self.number == self.terms.games:
            raise CribbageError("There is no next game to start yet.")
        self._start_game(self.variant.next_first_dealer(self._first_dealer, self.result.winner))

    def _start_game(self, dealer: int) -> None:
        terms = self.terms
        self._first_dealer = dealer
        self._game = Game(
            **self.variant.options,
            target=self.target,
            match_points=terms.match_points,
            muggins=terms.muggins,
            seed=derived_seed(terms.seed, f"game {self.number}"),
            dealer=dealer,
        )
        self._games.append(self._game)
        self._computers = {
            seat: Contestant(
                entrant(_PARTNER) if side == YOU else self.opponent, f"--seed {terms.seed}"
            )
            for seat, side in enumerate(self.variant.sides)
            if seat != YOU
        }
