"""The page's messages name no command-line option and no seat's number."""

import json
import re
from base64 import b64encode
from pathlib import Path

import pytest

from cribopt._rules.variant import TABLES
from cribopt._web.api import ROUTES, answer
from cribopt._web.wording import without_options

COMMAND_WORDS = re.compile(r"--[a-z]|[Ss]eats? (are )?[0-9]")
QUOTED = re.compile(r"(?<!\w)'.*?'(?!\w)")
FOR_PROGRAMS = {route for route, found in ROUTES.items() if found.module == "library"}
CARDS = ["5H", "5S", "JD", "4C", "6H", "KS", "2D"]
LOGS = sorted(Path(__file__).parent.glob("logs/*/*"))


def reply(route, **arguments):
    return answer(route, json.dumps(arguments)).text


def requests_at(table):
    """Every seat, with cards, scores and plays that are right and that are wrong."""
    dealt, keep = CARDS[: table.dealt], CARDS[: table.kept]
    for size in range(len(CARDS) + 1):
        yield "toss", {"cards": CARDS[:size]}
        yield "count", {"cards": CARDS[:size]}
        yield "count", {"cards": CARDS[:size], "crib": True}
        yield "read", {"text": " ".join(CARDS[:size])}
        yield "deals", {"content": encoded(f"cards,role\n{' '.join(CARDS[:size])},pone\n")}
    for played in ("K Q 9 go A", "K Q 9 A go@9", "K Q J 2 A", "K K K K K"):
        yield "sequence", {"played": played}
    for seat in range(table.players):
        for star in range(table.side_count):
            score = "-".join(f"40{'*' * (side == star)}" for side in range(table.side_count))
            yield "toss", {"cards": dealt, "seat": seat, "score": score}
            yield "chances", {"seat": seat, "score": score}
            for role in ("dealer", "pone"):
                yield "read", {"text": f"{' '.join(dealt)} {role} at {score}", "seat": seat}
        for role in ("dealer", "pone"):
            yield "why", {"cards": dealt, "seat": seat, "role": role, "toss": dealt[table.kept :]}
        for played in ("5H 5H", "9 9 9 9", "K Q 9 go A"):
            yield "pegging", {"keep": keep, "seat": seat, "played": played}
        yield "board_odds", {"dealer": seat}
        yield "board_odds", {"dealer": seat, "moves": ["0+2"]}
        yield "drill", {"kind": "discard", "level": "easy", "seed": seat}
    yield "sheet", {"kind": "board", "level": "easy"}


def encoded(text):
    return b64encode(text.encode()).decode()


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_no_answer_or_refusal_names_an_option_or_a_seat_s_number(table):
    replies = [reply(route, table=table.title, **asked) for route, asked in requests_at(table)]
    refusals = [json.loads(text)["error"] for text in replies if text.startswith('{"error":')]
    assert len(refusals) > 15 and all(refusals)
    assert [text for text in refusals if "argument" in text] == []
    assert [text for text in replies if COMMAND_WORDS.search(text)] == []


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.name)
def test_no_import_names_an_option(path):
    said = reply("deals", content=b64encode(path.read_bytes()).decode(), table="six-card")
    assert not COMMAND_WORDS.search(said)


def test_a_row_of_five_cards_is_refused_with_a_remedy_that_the_page_has():
    log = encoded("cards,role,toss\n5H 5S JD 4C 6H,pone,5H\n")
    (error,) = json.loads(reply("deals", content=log, table="six-card"))["errors"]
    assert "'5H 5S JD 4C 6H' is 5 cards. Give the six" in error and "--" not in error


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("It is 5 cards. For a crib, add --crib. Try again.", "It is 5 cards. Try again."),
        ("Add a sixth, or use --players 3 or 4, or count them.", "Add a sixth."),
        ("'a. --b' isn't a card.  It's 1.5.", "'a. --b' isn't a card.  It's 1.5."),
        ("'--x. y' isn't here. Name it with --sheet.", "'--x. y' isn't here."),
    ],
)
def test_only_a_remedy_that_needs_an_option_is_left_out(message, said):
    assert without_options(message) == said
