"""The library's `Game`. The rules know no player, so names are looked up here."""

from collections.abc import Sequence

from cribopt._arena.registry import PlayerFault, PlayerLike, Seated
from cribopt._rules import events as ev
from cribopt._rules import game
from cribopt._rules.views import Player
from cribopt._support.errors import CribbageError, quoted


class Game(game.Game):
    __doc__ = game.Game.__doc__

    def run(self, players: Sequence[PlayerLike]) -> ev.Ended:
        """Play to the end with a player in each seat. They never miscount.

        A player is an object, a class, or a name as `play_match` takes it, such as `"expert"`.
        """
        if isinstance(players, str):
            raise CribbageError(f"{quoted(players)} is one player. Give a list, with one a seat.")
        with Seated() as seated:
            made = [_made(player, chair, seated) for chair, player in enumerate(players)]
            try:
                return super().run(made)
            except PlayerFault as fault:
                terms = self.events[0]
                assert isinstance(terms, ev.Started)
                raise CribbageError(f"{fault} Replay it with seed={terms.seed}.") from None


def _made(player: PlayerLike, chair: int, seated: Seated) -> Player:
    if not isinstance(player, str) and not callable(player) and hasattr(player, "play"):
        return player
    from cribopt._arena.program import entrant_or_command

    return seated.at(chair, entrant_or_command(player)).new_player()
