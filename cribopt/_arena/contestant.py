"""Computer players in a game, with a bot's faults reported as its own."""

from collections.abc import Sequence
from typing import Any

from cribopt._arena.registry import Entrant, described
from cribopt._rules import events as ev
from cribopt._rules.game import Game
from cribopt._rules.notation import as_text
from cribopt._rules.position import MATCH_POINTS, MatchPointsLike
from cribopt._rules.variant import Variant
from cribopt._rules.views import PlayView
from cribopt._support.errors import CribbageError


class Contestant:
    """A fresh player for one game. `replay` is the options that would play that game again."""

    def __init__(self, entrant: Entrant, replay: str) -> None:
        self._entrant, self._replay = entrant, replay
        self._player = entrant.new_player()

    def move(self, game: Game) -> None:
        """Make the choice that the game is waiting for."""
        view = game.view
        if view is None:
            game.claim()
            return
        choice: Any
        try:
            if isinstance(view, PlayView):
                choice, make = self._player.play(view), game.play
            else:
                choice, make = self._player.discard(view), game.discard  # type: ignore[assignment]
            if hasattr(choice, "__next__"):
                choice = as_text(choice)  # A generator runs the bot's code only now.
        except (Exception, SystemExit) as error:
            if self._entrant.built_in:
                raise
            raise self._fault(f"crashed: {described(error)}.") from error
        try:
            make(choice)
        except CribbageError as error:
            raise self._fault(f"made an illegal move. {error}") from error

    def _fault(self, what: str) -> CribbageError:
        return CribbageError(f"{self._entrant.name} {what} Replay it with {self._replay}.")


def play_game(
    entrants: Sequence[Entrant],
    seed: int,
    variant: Variant,
    *,
    target: int,
    match_points: MatchPointsLike = MATCH_POINTS,
) -> tuple[ev.Event, ...]:
    """The events of one game among fresh players, an entrant a side. The first deals first."""
    game = Game(**variant.options, seed=seed, target=target, match_points=match_points)
    replay = f"--games {variant.side_count} --seed {seed}"
    seats = [Contestant(entrants[side], replay) for side in variant.sides]
    while (turn := game.turn) is not None:
        seats[turn].move(game)
    return game.events
