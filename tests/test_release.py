"""What a release's manual showed stays: each name, argument, flag, choice and JSON field.

`cases/released.txt` lists them, a line each, in one of `FORMS`. `python tests/test_release.py`
prints that list for today's code and manual.
"""

import inspect
import json
import re
from functools import cache
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import cribopt
from cribopt._cli.main import cli
from cribopt._web.api import ROUTES

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests/cases"
RELEASED = (CASES / "released.txt").read_text("utf-8").splitlines()
# Between them, a command's examples fill every list and optional part of its JSON.
EXAMPLES = {
    "daily": [["--date", "2027-01-03"]],
    "discard": [["5H 5S JD 4C 6H KS", "--toss", "JD KS", "--score", "60-60", "--explain"]],
    "match": [["random", "random", "--games", "2", "--jobs", "1"]],
    "odds": [["98-104"], ["98-104-87", "--players", "3"]],
    "peg": [
        ["4 5 5 6", "--dealer", "--played", played, "--explain"] for played in ("10", "10 5 5")
    ],
    "review": [
        [str(CASES / "deals.csv"), "--jobs", "1"],
        [str(CASES.parent / "logs/match-1.1.csv"), "--by", "game", "--jobs", "1"],
    ],
    "score": [["2H 4H 8H KH 9S", "--crib", "--claim", "6"], ["--play", "8 7 7 6"]],
    "stats": [["hands"]],
    "table": [[]],
}
# Their keys are ranks or a user's own headings.
MAPPINGS = ("win_by_starter", "by_name")


def exported(name):
    return getattr(cribopt, name) if name in cribopt.__all__ else None


def has_name(name):
    return exported(name) is not None


def has_attribute(name, attribute):
    owner = exported(name)
    return hasattr(owner, attribute) or attribute in getattr(owner, "__dataclass_fields__", ())


def has_argument(name, position, argument):
    """It can be given by keyword and, if it has a position, at that position too."""
    parameters = inspect.signature(exported(name)).parameters if has_name(name) else {}
    if argument not in parameters:
        return False
    kind = parameters[argument].kind
    if position is None:
        return kind in (kind.POSITIONAL_OR_KEYWORD, kind.KEYWORD_ONLY)
    return kind == kind.POSITIONAL_OR_KEYWORD and list(parameters).index(argument) == int(position)


def has_flag(name, flag, choice):
    command = cli.get_command(click.Context(cli), name)
    for parameter in command.params if command else ():
        is_argument = isinstance(parameter, click.Argument)
        if flag in (["ARGUMENT"] if is_argument else parameter.opts + parameter.secondary_opts):
            return choice is None or choice in map(str, getattr(parameter.type, "choices", ()))
    return False


def fields_in(value):
    """The dotted path of every field. The items of a list share its path."""
    if isinstance(value, list):
        for item in value:
            yield from fields_in(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield key
            yield from (f"{key}.{inner}" for inner in fields_in(item) if key not in MAPPINGS)


@cache
def printed_fields(command):
    lines = ([command, *words, "--format", "json"] for words in EXAMPLES[command])
    results = (CliRunner().invoke(cli, line, catch_exceptions=False) for line in lines)
    return set(fields_in([json.loads(result.stdout) for result in results]))


def has_field(command, path):
    return path in printed_fields(command)


def has_route(route):
    return route in ROUTES and ROUTES[route].module == "library"


FORMS = {
    r"(\w+)": has_name,
    r"(\w+)\.(\w+)": has_attribute,
    r"(\w+)\((?:(\d+): )?(\w+)\)": has_argument,
    r"cribopt (\w+) (-[\w-]+|ARGUMENT)(?: (\S+))?": has_flag,
    r"json (\w+)\.([\w.]+)": has_field,
    r"POST /api/(\w+)": has_route,
}


def is_kept(line):
    for form, check in FORMS.items():
        if match := re.fullmatch(form, line):
            return check(*match.groups())
    raise ValueError(f"No check reads the line {line!r}. Add its form to FORMS.")


def library_lines(name):
    owner = exported(name)
    yield name
    if inspect.isclass(owner) and not issubclass(owner, str | Exception):
        attributes = {*dir(owner), *getattr(owner, "__dataclass_fields__", ())}
        yield from (f"{name}.{each}" for each in attributes if not each.startswith("_"))
    if inspect.isfunction(owner) or name == "Game":
        for place, each in enumerate(inspect.signature(owner).parameters.values()):
            yield f"{name}({f'{place}: ' * (each.kind != each.KEYWORD_ONLY)}{each.name})"


def command_lines(name):
    for each in cli.get_command(click.Context(cli), name).params:
        is_argument = isinstance(each, click.Argument)
        for flag in ["ARGUMENT"] if is_argument else each.opts + each.secondary_opts:
            for choice in ("", *getattr(each.type, "choices", ())):
                yield f"cribopt {name} {flag} {choice}".strip()
    if name in EXAMPLES:
        yield from (f"json {name}.{path}" for path in printed_fields(name))


def todays_lines():
    lines = {f"POST /api/{route}" for route in ROUTES if has_route(route)}
    commands = cli.list_commands(click.Context(cli))
    return sorted(lines.union(*map(library_lines, cribopt.__all__), *map(command_lines, commands)))


@cache
def words_in_the_manual():
    """Those that it sets as code. An option shows the keyword that mirrors it."""
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    text = "\n".join(page.read_text("utf-8") for page in pages if page.stem != "architecture")
    code = re.findall(r"```(?:pycon|python|json).*?```|`[^`\n]+`", text, re.DOTALL)
    options = {option.replace("-", "_") for option in re.findall(r"--([\w-]+)", text)}
    return options.union(re.findall(r"\w+", " ".join(code)))


def is_shown(line):
    """The manual lists every flag and route, but not every field."""
    names = re.findall(r"[A-Za-z]\w*", re.sub(r"^json \w+", "", line))
    return line.startswith(("cribopt ", "POST ")) or words_in_the_manual().issuperset(names)


def test_nothing_that_a_manual_showed_has_gone():
    assert [line for line in RELEASED if not is_kept(line)] == []


def test_only_what_the_manual_shows_is_listed_for_a_release():
    assert is_shown("score_hand(1: starter)") and is_shown("json score.total")
    assert not is_shown("HandScore.never_mentioned")


def test_every_line_would_notice_a_renaming():
    renamed = [re.sub(r"(?<!ARGUMENT)\b(?=\)?$)", "_gone", line) for line in RELEASED]
    renamed = [line.replace(" ARGUMENT", "_gone ARGUMENT") for line in renamed]
    assert [line for line in renamed if is_kept(line)] == []


@pytest.mark.parametrize(
    "line",
    [
        "score_hand(0: starter)",
        "score_hand(2: crib)",
        "Gone.to_dict",
        "gone(cards)",
        "cribopt table ARGUMENT",
        "cribopt train ARGUMENT gone",
        "cribopt discard --toss JD",
        "json odds.win",
    ],
)
def test_a_name_in_the_wrong_place_is_not_kept(line):
    assert not is_kept(line)


@pytest.mark.parametrize("line", ["", "Game.run.seed", "plot(path=None)", "csv discard.toss"])
def test_a_line_of_an_unknown_form_fails(line):
    with pytest.raises(ValueError, match="No check reads"):
        is_kept(line)


if __name__ == "__main__":
    print(*filter(is_shown, todays_lines()), sep="\n")
