"""The one function that the page calls. It knows nothing of HTTP, and keeps nothing."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from cribopt._support.errors import CribbageError, TableError, quoted
from cribopt._support.results import plain
from cribopt._web.arguments import read_arguments
from cribopt._web.wording import without_options

_SMALL, _LARGE = 64_000, 16_000_000
# The fields of an answer that list messages.
_MESSAGES = ("errors", "notes")


class Route(NamedTuple):
    """A function of `routes/`, which is imported when it is first asked for."""

    module: str
    longest: int = _SMALL  # In bytes of JSON.


ROUTES = {
    **dict.fromkeys(("discard", "score", "peg", "odds", "table"), Route("library")),
    **dict.fromkeys(("read", "toss", "why"), Route("toss")),
    **dict.fromkeys(("count", "sequence"), Route("count")),
    **dict.fromkeys(("board", "board_odds", "board_log", "chances", "cribs"), Route("board")),
    **dict.fromkeys(("deals", "merge", "old_rows", "export"), Route("files", _LARGE)),
    **dict.fromkeys(("review", "mistakes"), Route("review", _LARGE)),
    **dict.fromkeys(("game", "old_game"), Route("game")),
    **dict.fromkeys(("roll_tosses", "roll_cards"), Route("rollout")),
    **dict.fromkeys(("lesson", "guide"), Route("learn")),
    "daily": Route("daily"),
    "pegging": Route("pegging"),
    "sheet": Route("sheet"),
    "drill": Route("drill"),
    "grade": Route("review"),
}


class Reply(NamedTuple):
    """JSON: the answer, or `{"error": "…"}` for input that was refused.

    `lacks` names a table whose data would not load. A browser fetches it, and asks again.
    """

    text: str
    is_refusal: bool = False
    lacks: str | None = None


def answer(route: str, arguments: str | bytes) -> Reply:
    """Answer a route, given its arguments as a JSON object."""
    # The library's routes are for programs, and answer just as the commands do.
    say = str if ROUTES.get(route) == Route("library") else without_options
    try:
        if route not in ROUTES:
            raise CribbageError(f"There is no route {quoted(route)}.")
        module, longest = ROUTES[route]
        if len(arguments) > longest:
            raise too_long(route)
        function: Callable[..., Any] = getattr(
            import_module(f"cribopt._web.routes.{module}"), route
        )
        result = plain(function(**read_arguments(arguments, function)))
    except TableError as error:
        return refusal(say(str(error)))._replace(lacks=error.table)
    except CribbageError as error:
        return refusal(say(str(error)))
    for field in _MESSAGES:
        if field in result:
            result[field] = [say(each) if isinstance(each, str) else each for each in result[field]]
    return Reply(json.dumps(result, allow_nan=False, separators=(",", ":")))


def refusal(message: str) -> Reply:
    return Reply(json.dumps({"error": message}), is_refusal=True)


def too_long(route: str) -> CribbageError:
    return CribbageError(f"The request is over {ROUTES[route].longest // 1000:,} kB. Send less.")
