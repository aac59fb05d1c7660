"""Players by name: the built-in ones, and a bot author's own `module:Class`."""

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any

from cribopt._rules.views import Player
from cribopt._support.errors import CribbageError, quoted

# Strongest first. Each is imported only when it is asked for.
BUILT_IN = {
    "expert": "cribopt._arena.solved:Expert",
    "points": "cribopt._arena.solved:Points",
    "tips": "cribopt._arena.simple:Tips",
    "greedy": "cribopt._arena.simple:Greedy",
    "casual": "cribopt._arena.learners:Casual",
    "novice": "cribopt._arena.learners:Novice",
    "random": "cribopt._arena.simple:RandomPlayer",
}
RUN = "run:"  # What starts the name of a program. Only `program.py` can start one.
_LONGEST_REASON = 160
_NOT_THE_BOTS = (
    f"{Path(__file__).parents[1]}{os.sep}",
    f"{Path(traceback.__file__).parent}{os.sep}",
    "<frozen",
)

PlayerLike = str | Player | Callable[[], Player]


class PlayerFault(CribbageError):
    """A player could give no answer. The message names it, and says why."""


@dataclass(frozen=True)
class Entrant:
    """A recipe for a player, which another process can follow."""

    name: str
    source: PlayerLike
    folder: str | None = None  # Where to look first for a bot's module.

    @property
    def built_in(self) -> bool:
        return isinstance(self.source, str) and self.source in BUILT_IN.values()

    def seated(self) -> AbstractContextManager["Entrant"]:
        """The entrant for one chair, with anything that must run while it sits there."""
        return nullcontext(self)

    def new_player(self) -> Player:
        """A player for one game, so that nothing carries over from the games before it."""
        made: Any = self.source
        if isinstance(made, str):
            made = _imported(made, self.folder)
        if isinstance(made, type) or (callable(made) and not hasattr(made, "play")):
            try:
                made = made()
            except (Exception, SystemExit) as error:
                if self.built_in:
                    raise
                raise CribbageError(
                    f"Cannot make the player {quoted(self.name)}: {described(error)}. "
                    "Its class must work with no arguments."
                ) from error
        for method in ("discard", "play"):
            if not callable(getattr(made, method, None)):
                raise CribbageError(
                    f"{quoted(self.name)} has no {method} method. "
                    "A player needs discard(view) and play(view)."
                )
        player: Player = made
        return player


class Seated(ExitStack):
    """Entrants in their chairs for some games. No two chairs share a running program."""

    def __init__(self) -> None:
        super().__init__()
        self._chairs: dict[tuple[int, int], Entrant] = {}

    def at(self, chair: int, entrant: Entrant) -> Entrant:
        if (place := (chair, id(entrant))) not in self._chairs:
            self._chairs[place] = self.enter_context(entrant.seated())
        return self._chairs[place]


def entrant(player: PlayerLike) -> Entrant:
    """Check a name, a class or a ready-made player, by making one."""
    if not isinstance(player, str):
        found = Entrant(getattr(player, "__name__", type(player).__name__), player)
    elif player.lower() in BUILT_IN:
        found = Entrant(player.lower(), BUILT_IN[player.lower()])
    else:
        module, _, name = player.partition(":")
        module = module.removesuffix(".py")
        is_class = all(part.isidentifier() for part in (*module.split("."), name))
        if player.startswith(RUN) or not is_class:
            raise CribbageError(
                f"{quoted(player)} is not a player. Use {', '.join(BUILT_IN)}, "
                "module:Class for a bot in this folder, such as mybot:Bot, or run:COMMAND."
            )
        found = Entrant(player, f"{module}:{name}", str(Path.cwd()))
    found.new_player()
    return found


def described(error: BaseException) -> str:
    """A bot's exception in a few words, with the last line of its own code that ran."""
    reason = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":").rstrip(".")
    places = [
        f" ({Path(frame.filename).name}, line {frame.lineno})"
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(_NOT_THE_BOTS)
    ]
    return reason[:_LONGEST_REASON] + "".join(places[-1:])


def _imported(source: str, folder: str | None) -> Any:
    module, _, name = source.partition(":")
    if folder is None:
        return getattr(import_module(module), name)
    try:
        if module not in sys.modules:
            _import_from(folder, module)
        # Even a listed module may still be loading in another thread, which this waits for.
        found = getattr(import_module(module), name, None)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise CribbageError(
                f"There is no module {quoted(module)}. Run from the folder that holds it, "
                "or install it wherever the games are played."
            ) from error
        raise CribbageError(
            f"Cannot import {quoted(module)}: {described(error)}. Fix that and try again."
        ) from error
    if found is None:
        raise CribbageError(f"{quoted(module)} has no {quoted(name)}. Check the name of the class.")
    return found


def _import_from(folder: str, module: str) -> None:
    # The folder comes first for the bot, then last: its other files stay within the bot's reach,
    # and cannot stand in for a library that is imported later.
    if folder not in sys.path:
        sys.path.append(folder)
    invalidate_caches()
    sys.path.insert(0, folder)
    try:
        import_module(module)
    finally:
        sys.path.remove(folder)
