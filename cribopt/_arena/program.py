"""The player `run:COMMAND`: a program that reads and writes a line of JSON for each choice.

Nothing that the page imports may import this module, and the import contract checks that.
"""

import json
import os
import select
import shlex
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from typing import Any

from cribopt._arena.registry import RUN, Entrant, PlayerFault, PlayerLike, entrant
from cribopt._rules.cards import Card
from cribopt._rules.views import DiscardView, PlayView
from cribopt._support.choices import TIMEOUT
from cribopt._support.errors import CribbageError, quoted

_MOST_TIMEOUT = 86_400
_SECONDS_TO_EXIT = 1
_LONGEST_ANSWER = 500  # Bytes.
# This waits for the end of its input, which comes however this process ends, and then kills a
# group. It does so as an orphan, since joblib kills a worker together with its descendants.
_GUARD = 'exec 3<&0; { read -r _ <&3; kill -s KILL -- "-$1"; } &'
# This waits for a line, so that a program never starts before its guard.
_LAUNCH = 'read -r _ && exec "$@"'
_encode = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
_decode = json.JSONDecoder().decode


@dataclass(frozen=True, kw_only=True)
class Command(Entrant):
    """A program, which runs for as long as it is seated."""

    folder: str
    words: tuple[str, ...]
    timeout: float

    @contextmanager
    def seated(self) -> Iterator[Entrant]:
        with _running(self.words, self.folder) as process:
            yield Entrant(self.name, Program(process, self.name, self.timeout))


def entrant_or_command(player: PlayerLike, timeout: float = TIMEOUT) -> Entrant:
    """As `entrant`, and `run:COMMAND` too."""
    is_number = isinstance(timeout, Real) and not isinstance(timeout, bool)
    if not (is_number and 0 < timeout <= _MOST_TIMEOUT):
        raise CribbageError(
            f"timeout cannot be {quoted(timeout)}. "
            f"Give a number of seconds above 0, up to {_MOST_TIMEOUT:,}."
        )
    if not (isinstance(player, str) and player.startswith(RUN)):
        return entrant(player)
    if sys.platform == "win32":
        raise CribbageError(f"{quoted(player)} needs Linux or macOS. Use WSL, or module:Class.")
    try:
        words = tuple(shlex.split(player.removeprefix(RUN)))
    except ValueError:
        words = ()
    if not words or "\0" in player:
        raise CribbageError(
            f'{quoted(player)} is not a command. Write one as in a shell: "run:node bot.js".'
        )
    return Command(player, player, folder=str(Path.cwd()), words=words, timeout=float(timeout))


@contextmanager
def _running(words: Sequence[str], folder: str) -> Iterator[Popen[bytes]]:
    """A program in a process group of its own. Nothing in the group outlives this block."""
    name, *arguments = words
    if not (program := shutil.which(Path(folder, name) if "/" in name else name)):
        raise CribbageError(
            f"Cannot run {quoted(name)}: it is missing or not executable. One in this folder needs "
            './ in front, as in run:./bot. Quote any arguments: "run:python3 bot.py".'
        )
    with ExitStack() as stack:
        process = stack.enter_context(_shell(_LAUNCH, program, *arguments, cwd=folder))
        stack.callback(process.kill)
        stack.callback(_shell(_GUARD, str(process.pid), stderr=DEVNULL).communicate)
        assert process.stdin
        os.write(process.stdin.fileno(), b"\n")
        yield process
        process.stdin.close()
        with suppress(TimeoutExpired):
            process.wait(_SECONDS_TO_EXIT)


def _shell(script: str, *arguments: str | os.PathLike[str], **options: Any) -> Popen[bytes]:
    """In a session of its own, out of the reach of Ctrl-C."""
    words = ["/bin/sh", "-c", script, "cribopt", *arguments]
    return Popen(words, stdin=PIPE, stdout=PIPE, start_new_session=True, **options)


class Program:
    """A player whose choices are those of a running program."""

    def __init__(self, process: Popen[bytes], name: str, timeout: float) -> None:
        assert process.stdin
        assert process.stdout
        self._process, self._name, self._timeout = process, name, timeout
        self._questions, self._answers = process.stdin.fileno(), process.stdout.fileno()
        os.set_blocking(self._questions, False)
        self._ready = select.poll()
        self._ready.register(self._answers, select.POLLIN)

    def discard(self, view: DiscardView) -> Any:
        return self._ask({"ask": "discard", **_shared(view), "toss_size": view.toss_size})

    def play(self, view: PlayView) -> Any:
        plays = [
            {"card": laid.card, "seat": laid.seat, "count": laid.count, "points": laid.points}
            for laid in view.plays
        ]
        answer = self._ask(
            {
                "ask": "play",
                **_shared(view),
                "legal": view.legal,
                "keep": view.keep,
                "toss": view.toss,
                "starter": view.starter,
                "count": view.count,
                "pile": view.pile,
                "plays": plays,
                "played": view.played,
                "points_for": {card: view.points_for(card) for card in view.legal},
            }
        )
        return Card(answer) if answer in view.legal else answer  # A card needs no parsing.

    def _ask(self, question: dict[str, Any]) -> Any:
        # If it has gone or does not read, what it has printed says best what is wrong.
        with suppress(BrokenPipeError, BlockingIOError):
            os.write(self._questions, f"{_encode(question)}\n".encode())
        line = self._line().decode(errors="replace").strip()
        with suppress(ValueError):
            answer = _decode(line)
            # Not numbers, which could be ranks, places in the hand or places in the pack.
            if type(answer) is str or (type(answer) is list and set(map(type, answer)) <= {str}):
                return answer
        example = ["5H", "KS"][: question["toss_size"]] if "toss_size" in question else "5H"
        first, more, _ = line.partition("\n")
        raise self._fault(
            f"printed {quoted(first)}{' and more' if more else ''}. Answer with one line of JSON, "
            f"such as {_encode(example)}, and send all else to standard error."
        )

    def _line(self) -> bytes:
        """What it has printed, by the time that this ends a line."""
        line, deadline = b"", time.monotonic() + self._timeout
        while b"\n" not in line:
            if not self._ready.poll(1000 * max(deadline - time.monotonic(), 0)):
                raise self._stopped(
                    f"gave no answer in {self._timeout:g} s. End each with a newline, and flush it."
                )
            if not (more := os.read(self._answers, _LONGEST_ANSWER)):
                with suppress(TimeoutExpired):
                    self._process.wait(_SECONDS_TO_EXIT)
                raise self._stopped("closed its standard output before it answered.")
            line += more
            if len(line.partition(b"\n")[0]) >= _LONGEST_ANSWER:
                raise self._fault(
                    f"printed {quoted(line.decode(errors='replace'))}. "
                    f"Answer with one line of JSON, of under {_LONGEST_ANSWER} bytes."
                )
        return line

    def _stopped(self, if_alive: str) -> PlayerFault:
        if (status := self._process.poll()) is None:
            return self._fault(if_alive)
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        return self._fault(f"{how} before it answered.")

    def _fault(self, what: str) -> PlayerFault:
        return PlayerFault(f"{self._name} {what}")


def _shared(view: DiscardView | PlayView) -> dict[str, Any]:
    """The fields of both views. A generator cannot be sent, so `rng` is a seed for one."""
    return {
        "hand": view.hand,
        "role": view.role,
        "seat": view.seat,
        "players": view.players,
        "my_score": view.my_score,
        "opp_score": view.opp_score,
        "score": view.score,
        "scores": view.scores,
        "variant": view.variant,
        "target": view.target,
        "match_points": view.match_points,
        "rng": view.rng.getrandbits(31),
    }
