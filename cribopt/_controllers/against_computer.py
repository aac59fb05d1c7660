"""A person's games against the computer."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cribopt._arena.contestant import Contestant
from cribopt._arena.registry import Entrant, Seated, entrant
from cribopt._coach.decisions import SEVERITIES
from cribopt._coach.grading import GradedDeal, Method, grade_deal
from cribopt._coach.puzzles import CardPuzzle, Graded, Puzzle
from cribopt._coach.summary import Summary, summarise
from cribopt._controllers.hint import puzzle_at
from cribopt._controllers.questions import Question, make_move, question_in
from cribopt._controllers.setting_up import Setting, set_up
from cribopt._logs.deal_log import LoggedDeal
from cribopt._logs.from_game import Chosen, chosen_by, logged_deals
from cribopt._rules import events as ev
from cribopt._rules.cards import Cards
from cribopt._rules.game import Game
from cribopt._rules.notation import parse_cards
from cribopt._rules.position import MATCH_POINTS, MatchPointsLike, read_seats, read_target
from cribopt._rules.record import Choice, choices_in, seen_by
from cribopt._rules.variant import USUAL, variant_for
from cribopt._rules.views import DiscardView, PlayView, play_of
from cribopt._support.errors import CribbageError
from cribopt._support.seeds import derived_seed

# The person's chair, and so their side too.
YOU = 0
_PARTNER = "expert"
# Among the choices, these take back the person's last: at their wish, or at the tutor's doubt.
_UNDO, _DOUBT = "undo", "doubt"
_DOUBTED = SEVERITIES[1:]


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
    # Where the first game starts from, and the person's first hand.
    score: str | None = None
    role: str | None = None
    seat: int | None = None
    cards: str | None = None
    tutor: bool = False


class _Made(NamedTuple):
    """A toss or a card that the person chose, after so many of the game's choices."""

    after: int
    view: DiscardView | PlayView
    answer: str


class PlayController:
    """Call `advance` for the computer's moves, then `answer` the `question`, until `result`.

    The terms and `choices` are the whole state: give them to a new controller to carry on. The
    computer's are among them, so a new engine changes no old move, and so is each `undo`.

    With a tutor, a mistake or a blunder does not stand at once. It is `doubted`, and the `question`
    is the same until it gets that answer again, or a sound one.

    An `opponent` stands in for `terms.against`. If it is a program, close `seated` afterwards.
    """

    def __init__(
        self, terms: Terms, choices: Iterable[Choice] = (), opponent: Entrant | None = None
    ) -> None:
        self.terms, self.variant = terms, variant_for(terms.players, terms.variant)
        self._method = Method(goal=terms.goal, match_points=terms.match_points)
        self.target = read_target(terms.target, self.variant)
        self.opponent, self.seated = opponent or entrant(terms.against), Seated()
        self._games: list[Game] = []
        # The choices up to the latest undo, and how many of them still stand.
        self._earlier: list[Choice] = []
        self._standing = 0
        self._first: Chosen = {}  # In this game, what was chosen at each turn before any undo.
        self._grades: dict[tuple[int, LoggedDeal], GradedDeal] = {}
        seats = read_seats(self.variant, terms.role, terms.seat)
        self._start_game(
            set_up(self.variant, self.target, terms.seed, seats, terms.score, terms.cards)
        )
        for choice in choices:
            self.replay(choice)

    def replay(self, choice: Choice) -> tuple[ev.Event, ...]:
        """Make one of a saved game's `choices`, and return what the person sees follow from it."""
        if choice in (_UNDO, _DOUBT):
            self._take_back(str(choice))
            return ()
        if self.result:
            self.next_game()
        return seen_by(self._move(str(choice)), YOU)

    @property
    def choices(self) -> list[Choice]:
        return self._earlier + self._standing_choices()[self._standing :]

    def _standing_choices(self) -> list[Choice]:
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
        """The game as it now stands, with the first choices beside any that an undo changed."""
        return logged_deals(self._game.events, YOU, self._first)

    @property
    def match_points(self) -> list[float]:
        """By side, over all the games that have ended."""
        totals = [0.0] * self.variant.side_count
        for game in self._games:
            if game.result:
                totals[game.result.winner] += game.result.match_points
        return totals

    @property
    def may_undo(self) -> bool:
        return bool(self._made)

    @property
    def has_just_undone(self) -> bool:
        return self.choices[-1:] in ([_UNDO], [_DOUBT])

    @property
    def doubted(self) -> Cards:
        """The toss or card that the tutor has just asked about, if any."""
        choices = self.choices
        return parse_cards(str(choices[-2])) if choices[-1:] == [_DOUBT] else ()

    def advance(self) -> None:
        """Make the computer's moves, up to the person's turn or the end of the game."""
        while (turn := self._game.turn) is not None and turn != YOU:
            self._computers[turn].move(self._game)

    def answer(self, text: str) -> tuple[ev.Event, ...]:
        """Make the person's move, and return what they see follow from it."""
        if self.question is None:
            raise CribbageError("It is not your turn.")
        doubted, made = self.doubted, len(self._made)
        events = self._move(text)
        if self.terms.tutor and len(self._made) > made:
            chosen = parse_cards(str(self.choices[-1]))
            if set(chosen) != set(doubted) and self._is_doubtful(self._made[-1].view, chosen):
                self._take_back(_DOUBT)
                return ()
        return seen_by(events, YOU)

    def _is_doubtful(self, view: DiscardView | PlayView, chosen: Cards) -> bool:
        """As `review` would grade it. The view has nothing of what followed."""
        puzzle = puzzle_at(view, self.terms.goal)
        if isinstance(puzzle, CardPuzzle):
            return puzzle.judge_in_a_log(chosen[0], None).severity in _DOUBTED
        return puzzle.judge(chosen).severity in _DOUBTED

    def undo(self) -> str:
        """Go back to the person's last toss or card that had an alternative, and return it."""
        return self._take_back(_UNDO)

    def _take_back(self, mark: str) -> str:
        if not self.may_undo:
            raise CribbageError("There is no choice to take back in this game.")
        self._first = {**chosen_by(self._game.events, YOU), **self._first}
        self._earlier, last = [*self.choices, mark], self._made.pop()
        choices = choices_in(self._games.pop().events)
        self._deal_cards()
        for choice in choices[: last.after]:
            make_move(self._game, str(choice))
        self._standing = len(self._standing_choices())
        return str(choices[last.after])

    def hint(self) -> Puzzle:
        """The choice in hand. Its first option is the best."""
        if not isinstance(question := self.question, DiscardView | PlayView):
            raise CribbageError("Hints are for a toss or a card.")
        return puzzle_at(question, self.terms.goal)

    def last_choice(self) -> Graded | None:
        """The person's last toss or card that had an alternative, though it be `doubted`."""
        if doubted := self.doubted:
            return Graded(puzzle := self.hint(), puzzle.judge(doubted))
        if not self._made:
            return None
        puzzle = puzzle_at(self._made[-1].view, self.terms.goal)
        return Graded(puzzle, puzzle.judge(self._made[-1].answer))

    def costs(self) -> Summary | None:
        """What the person's choices cost in the finished deals, if there are any."""
        graded = self.graded_deals()
        return summarise([each for deal in graded for each in deal.decisions]) if graded else None

    def graded_deals(self) -> list[GradedDeal]:
        numbered = list(enumerate(self.deals, 1))
        for number, deal in numbered:
            if (number, deal) not in self._grades:
                self._grades[number, deal] = grade_deal(deal, self._method, number)[0]
        return [self._grades[each] for each in numbered]

    def next_game(self) -> None:
        if not self.result or self.number == self.terms.games:
            raise CribbageError("There is no next game to start yet.")
        self._start_game(Setting(self._next_dealer()))

    @property
    def next_seat(self) -> int:
        """The person's seat in the first deal of another game, once this one is over."""
        return self.variant.players - 1 - self._next_dealer()

    def _next_dealer(self) -> int:
        assert self.result
        return self.variant.next_first_dealer(self._setting.dealer, self.result.winner)

    def _move(self, text: str) -> tuple[ev.Event, ...]:
        view, is_yours, before = self._game.view, self._game.turn == YOU, self._game.events
        events = make_move(self._game, text)
        if (
            is_yours
            and view
            and (isinstance(view, DiscardView) or play_of(view).has_choice(view.hand))
        ):
            self._made.append(_Made(len(choices_in(before)), view, text))
        return events

    def _start_game(self, setting: Setting) -> None:
        self._setting = setting
        self._made: list[_Made] = []
        self._first = {}
        self._deal_cards()

    def _deal_cards(self) -> None:
        terms = self.terms
        self._game = Game(
            **self.variant.options,
            target=self.target,
            match_points=terms.match_points,
            muggins=terms.muggins,
            seed=derived_seed(terms.seed, f"game {self.number}"),
            **self._setting._asdict(),
        )
        self._games.append(self._game)
        self._computers = {
            seat: Contestant(
                entrant(_PARTNER) if side == YOU else self.seated.at(seat, self.opponent),
                f"--seed {terms.seed}",
            )
            for seat, side in enumerate(self.variant.sides)
            if seat != YOU
        }
