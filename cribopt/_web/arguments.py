"""A request's JSON, checked against the keywords of the function that it is for."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from inspect import Parameter, signature
from typing import Any, NamedTuple, NoReturn, get_args

from cribopt._support.errors import CribbageError, one_of, quoted

_MOST_DIGITS = 20
_LONGEST_CELL = 4000


class _Kind(NamedTuple):
    name: str
    fits: Callable[[Any], bool]


def _is_list(value: Any, *types: type) -> bool:
    return isinstance(value, list) and all(type(item) in types for item in value)


def _is_row(row: dict[str, Any]) -> bool:
    return all(isinstance(cell, str) and len(cell) <= _LONGEST_CELL for cell in row.values())


_TEXT = _Kind("text", lambda value: isinstance(value, str))
_WHOLE = _Kind("a whole number", lambda value: type(value) is int)
_FLAG = _Kind("true or false", lambda value: isinstance(value, bool))
_TEXTS = _Kind("a list of text", lambda value: _is_list(value, str))
_ITEMS = _Kind("a list", lambda value: _is_list(value, str, int))
_CARDS = _Kind("text or a list", lambda value: _TEXT.fits(value) or _ITEMS.fits(value))
_NUMBERS = _Kind("text or a list", lambda value: _TEXT.fits(value) or _is_list(value, int, float))
_ROWS = _Kind("rows of text", lambda value: _is_list(value, dict) and all(map(_is_row, value)))

# A name means the same in every route. Any that is not here is text.
_KINDS = {
    name: kind
    for kind, names in {
        _CARDS: "cards hand keep toss starter played they_hold",
        _NUMBERS: "score match_points",
        _WHOLE: "players seat target claim seed number problems dealer rollout steps watched",
        _FLAG: "pegging explain crib muggins tutor large_print every_error",
        _TEXTS: "moves answers grades hands sources namesakes",
        _ITEMS: "choices",
        _ROWS: "rows found",
    }.items()
    for name in names.split()
}


def read_arguments(text: str | bytes, function: Callable[..., Any]) -> dict[str, Any]:
    """A null is an argument left out."""
    given = {name: value for name, value in _parsed(text).items() if value is not None}
    wanted = parameters_of(function)
    for name, value in given.items():
        if name not in wanted:
            raise CribbageError(f"There is no argument {quoted(name)}. Use {one_of(wanted)}.")
        if not (kind := _KINDS.get(name, _TEXT)).fits(value):
            raise CribbageError(f"{name} must be {kind.name}.")
    for name, is_required in wanted.items():
        if is_required and name not in given:
            raise CribbageError(f"The argument {name} is missing.")
    return given


@cache
def parameters_of(function: Callable[..., Any]) -> Mapping[str, bool]:
    """Whether each is required. The keys of a `**keywords: Unpack[TypedDict]` are among them."""
    found: dict[str, bool] = {}
    for name, parameter in signature(function).parameters.items():
        if parameter.kind is Parameter.VAR_KEYWORD:
            (keywords,) = get_args(parameter.annotation)
            found |= {key: key in keywords.__required_keys__ for key in keywords.__annotations__}
        else:
            found[name] = parameter.default is Parameter.empty
    return found


def _parsed(text: str | bytes) -> dict[str, Any]:
    try:
        given = json.loads(text or "{}", parse_constant=_refuse, parse_int=_whole)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise CribbageError(
            'Send the arguments as a JSON object, such as {"cards": "5 5 J 4 6 K"}.'
        )
    return given


def _whole(digits: str) -> int:
    return int(digits) if len(digits) <= _MOST_DIGITS else _refuse(digits)


def _refuse(word: str) -> NoReturn:
    raise ValueError(word)
