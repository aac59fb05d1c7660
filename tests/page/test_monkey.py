"""Whatever is tapped, the state is that of the taps accepted, and no game vanishes.

`CRIBOPT_MONKEY=N` makes other taps, and N times as many.
"""

import os
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from cribopt import daily_hand
from cribopt._coach.lessons import LESSONS
from cribopt._controllers.against_computer import PlayController, Terms
from tests.browsers import ask
from tests.page.monkey import Monkey
from tests.page.phone import SUITS

pytestmark = pytest.mark.page

TIMES = int(os.environ.get("CRIBOPT_MONKEY", "1"))
SUIT_NAMED = {name: suit for suit, name in SUITS.items()}
RANK_NAMED = {"ace": "A", "10": "T", "jack": "J", "queen": "Q", "king": "K"}


@pytest.fixture
def monkey(phone, request):
    return Monkey(phone, f"{request.node.name} {TIMES}")


def entered(address, name):
    return parse_qs(address.partition("?")[2]).get(name, [""])[0].split()


def card_named(name):
    """Of a key, such as `K, king`, or of a card, such as `king of clubs`."""
    rank, _, suit = name.split(",")[0].partition(" of ")
    return RANK_NAMED.get(rank, rank) + SUIT_NAMED.get(suit, "")


@pytest.mark.parametrize(("place", "size"), [("toss?cards=2+3", 6), ("count?cards=2+3", 5)])
def test_the_cards_are_those_tapped(phone, monkey, place, size):
    phone.open(place)
    cards, picked, touched = ["2", "3"], None, None
    for tap in monkey.run(".inputs .key, .inputs button.card", 14 * TIMES):
        at = len(cards) - 1 if touched is None else touched
        if not tap.is_on:
            assert not cards or (len(cards) == size and picked is None)
        elif tap.place >= 0:
            picked = touched = None if picked == tap.place else tap.place
        elif suit := SUIT_NAMED.get(tap.name):
            cards[at] = cards[at][0] + ("" if cards[at][1:] == suit else suit)
            picked, touched = None, at
        elif tap.name == "Remove a card":
            del cards[at]
            picked = touched = None
        elif picked is not None:
            cards[picked], picked = card_named(tap.name), None
        else:
            cards, touched = [*cards, card_named(tap.name)], None
    assert entered(phone.page.url, "cards") == cards


@pytest.mark.parametrize(
    ("place", "route", "position"),
    [
        ("peg?cards=AC+2H+3S+6H&played=AC", "pegging", {"keep": "AC 2H 3S 6H", "seat": 0}),
        ("count?of=play&played=A", "sequence", {}),
    ],
    ids=["peg", "count"],
)
def test_the_play_is_the_taps_that_the_rules_allow(phone, monkey, place, route, position):
    def after(played, moves):
        return ask(route, table="six-card", **position, played=played, moves=moves)[
            "played"
        ].split()

    phone.open(place)
    played, moves = entered(place, "played"), []
    keys = "[aria-label='The next card'] .key:not(.wide + .wide)"
    for tap in monkey.run(f"{keys}, .holding button.card, .aside > :last-child", 18 * TIMES):
        if tap.name == "Undo" and entered(tap.address, "taps"):
            moves.pop()
        elif tap.name == "Undo":
            played, moves = after(played, moves)[:-1], []
        elif tap.group == "Your cards":
            moves.append(f"{card_named(tap.name)}!")
        elif tap.group == "The next card":
            moves.append("go" if tap.name == "Go" else card_named(tap.name))
    assert entered(phone.page.url, "played") == after(played, moves)


def own_choices(game):
    """A toss is given as one word, and an undo counts."""
    terms = {name: value for name, value in game["terms"].items() if name != "table"}
    controller, own = PlayController(Terms(**terms)), []
    for choice in game["choices"]:
        if choice == "undo":
            own.append("Undo")
        elif controller.question is not None:
            own.append("Toss" if " " in choice else choice)
        controller.replay(choice)
    return own


def test_a_game_has_the_choices_tapped(phone, monkey):
    phone.start_game("seat=0&target=61&score=54-54")
    phone.toss()
    expect(phone.playable).to_have_count(4)
    taps = monkey.run(".game button", 36 * TIMES)
    tapped = [["Toss"]]
    for tap in taps:
        if tap.is_on and tap.name == "Play again":
            tapped.append([])
        elif tap.is_on and (tap.name in ("Toss", "Undo") or (tap.place >= 0 and not tap.is_pick)):
            tapped[-1].append(tap.name if tap.place < 0 else card_named(tap.name))
    phone.skip_to_a_choice()
    games = sorted(phone.stored(), key=lambda game: game["created"])
    assert [own_choices(game) for game in games] == tapped


def test_the_board_has_the_points_tapped(phone, monkey):
    phone.open("board?target=61").tap("13", "13", "13")
    phone.sees("39–0")
    games = [["0+13"] * 3]
    for tap in monkey.run(".inputs :is(.key, input), .actions .button", 24 * TIMES):
        if tap.is_on and tap.name.isdigit():
            games[-1].append(f"{int(tap.group.endswith('Them'))}+{tap.name}")
        elif tap.is_on and tap.name == "Next deal" and "+" in games[-1][-1]:
            games[-1].append("deal")
        elif tap.is_on and tap.name == "New game" and games[-1]:
            games.append([])
        elif tap.is_on and tap.name == "Undo" and games[-1]:
            games[-1] = (as_far_as_the_win(games[-1]) if "Game to" in tap.said else games[-1])[:-1]
        elif tap.is_on and tap.name == "Undo":
            games.pop()
    stored = [as_far_as_the_win(game["moves"]) for game in phone.stored() if game["moves"]]
    assert sorted(stored) == sorted(map(as_far_as_the_win, filter(None, games)))


def as_far_as_the_win(moves):
    return moves[: ask("board", table="six-card", target=61, dealer=0, moves=moves).get("moves")]


def test_each_drill_that_is_answered_is_judged_once(phone, monkey):
    phone.open("train?kind=count&seed=1")
    taps = [tap for tap in monkey.run(".inputs button", 12 * TIMES) if tap.is_on]
    claims = [[tap.name] for tap in taps if tap.group == "Your count"]
    assert [tried["answers"] for run in phone.stored() for tried in run["tries"]] == claims
    assert len(claims) - [tap.name for tap in taps].count("Next") in (0, 1)


def test_a_lesson_goes_on_one_step_for_each_next_that_is_tapped(phone, monkey):
    steps = [(name, at) for name, lesson in LESSONS.items() for at in range(len(lesson.steps))]
    phone.open("learn/play")
    taps = monkey.run(".learn .felt button, .learn .key:nth-child(-n + 2)", 24 * TIMES)
    nexts = sum(tap.is_on and tap.name == "Next" for tap in taps)
    name, at = [*steps, ("game", 0)][steps.index(("play", 0)) + nexts]
    assert nexts and phone.page.url.endswith(f"#/learn/{name}{f'?n={at}' * bool(at)}")


def test_the_daily_hand_keeps_the_one_answer_tapped(phone, monkey):
    cards, picked, given = daily_hand("2027-01-03").cards, [], []
    phone.open("daily?date=2027-01-03")
    taps = monkey.run(".felt .hand button", 5 * TIMES) + monkey.run(".felt button", 14 * TIMES)
    for tap in (tap for tap in taps if tap.is_on):
        if tap.place < 0:
            given.append(" ".join(picked) if tap.name == "Toss" else None)
        elif (card := str(cards[tap.place])) in picked:
            picked.remove(card)
        else:
            picked = [*picked, card][-2:]
    assert len(given) == 1
    assert [answer["toss"] for answer in phone.setting("daily").values()] == given


def test_no_game_vanishes_wherever_the_taps_fall(phone, monkey):
    phone.start_game("seat=0")
    phone.open("board").tap("8", "12")
    phone.sees("20–0")
    games = {record["id"] for record in phone.stored()}
    for place in ("play", "progress", "board/map", "train", "learn", "daily?date=2027-01-03"):
        phone.open(place)
        monkey.run("a[href^='#'], button, summary, [type=radio], [role=switch]", 5 * TIMES)
        expect(phone.page.locator(".screen > *").first).to_be_attached()
    assert len(games) == 2 and games <= {record["id"] for record in phone.stored()}
