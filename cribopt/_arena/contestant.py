"""Computer players in a game, with a bot's faults reported as its own."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from cribopt._arena.registry import Entrant, PlayerFault, Seated, described
from cribopt._rules import events as ev
from cribopt._rules.game import Game
from cribopt._rules.notation import as_text
from cribopt._rules.position import MATCH_POINTS, MatchPointsLike
from cribopt._rules.variant import Variant
from cribopt._rules.views import PlayView, play_of
from cribopt._support.errors import CribbageError


class Contestant:
    """A fresh player for one game. `replay` is the options that would play that game again."""

    def __init__(self, entrant: Entrant, replay: str) -> None:
        self._entrant, self._replay = entrant, replay
        self._player = entrant.new_player()

    def waits_with(self, game: Game) -> type | None:
        """Its class, if that can make the card that is due together with those of other games."""
        view, can_wait = game.view, self._entrant.built_in and hasattr(self._player, "choose")
        if can_wait and isinstance(view, PlayView) and play_of(view).has_choice(view.legal):
            return type(self._player)
        return None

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
        except PlayerFault as fault:
            raise self._fault(fault) from None
        except (Exception, SystemExit) as error:
            if self._entrant.built_in:
                raise
            raise self._fault(f"{self._entrant.name} crashed: {described(error)}.") from error
        try:
            make(choice)
        except CribbageError as error:
            raise self._fault(f"{self._entrant.name} made an illegal move. {error}") from error

    def _fault(self, what: object) -> CribbageError:
        return CribbageError(f"{what} Replay it with {self._replay}.")


class Seating(NamedTuple):
    """An entrant for each side, of whom the first deals first, the seed of their cards, and the
    `scores` that they start from."""

    entrants: Sequence[Entrant]
    seed: int
    scores: tuple[int, ...] | None = None


def play_games(
    seatings: Sequence[Seating],
    variant: Variant,
    *,
    target: int,
    match_points: MatchPointsLike = MATCH_POINTS,
) -> list[tuple[ev.Event, ...]]:
    """The events of each game, among fresh players.

    A game waits whenever it needs a network, which is then asked about all the games at once.
    A bot of the user's may remember, so its games are played one after another.
    """
    is_built_in = all(each.built_in for seating in seatings for each in seating.entrants)
    events = []
    terms: dict[str, Any] = variant.options | {"target": target, "match_points": match_points}
    with Seated() as seated:
        for some in [seatings] if is_built_in else [[seating] for seating in seatings]:
            tables = []
            for entrants, seed, scores in some:
                game = Game(**terms, seed=seed, scores=scores)
                replay = f"--games {variant.side_count} --seed {seed}"
                chairs = [seated.at(at, entrants[side]) for at, side in enumerate(variant.sides)]
                tables.append((game, [Contestant(each, replay) for each in chairs]))
            _play_together(tables)
            events += [game.events for game, _ in tables]
    return events


def _play_together(tables: list[tuple[Game, list[Contestant]]]) -> None:
    while tables := [(game, seats) for game, seats in tables if game.turn is not None]:
        waiting: dict[type, list[Game]] = defaultdict(list)
        for game, seats in tables:
            while (turn := game.turn) is not None:
                if kind := seats[turn].waits_with(game):
                    waiting[kind].append(game)
                    break
                seats[turn].move(game)
        for kind, games in waiting.items():
            for game, card in zip(games, kind().choose([game.view for game in games]), strict=True):
                game.play(card)
