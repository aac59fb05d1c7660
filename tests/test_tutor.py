"""The tutor's question, and what else a newcomer is told at the table."""

import csv
import json
import re
from dataclasses import replace

import pytest

from cribopt import Game
from cribopt._controllers.against_computer import PlayController, Terms
from cribopt._report.commentary import Commentary
from cribopt._rules import events as ev
from cribopt._rules.cards import spelled
from cribopt._rules.variant import TABLES
from cribopt._rules.views import DiscardView
from cribopt._web.api import answer

HAND, BLUNDER = "5H 5S 6H 7C JD KS", "5H 5S"
TERMS = Terms(1, "novice", role="pone", cards=HAND, tutor=True)
PLAY = ("play", "--tutor", "--against=novice", "--seed=1", "--pone", f"--cards={HAND}")


def test_a_blunder_waits_with_nothing_shown_until_it_is_chosen_again():
    controller = PlayController(TERMS)
    before = controller.events
    assert controller.answer(BLUNDER) == ()
    assert (spelled(controller.doubted), controller.events) == (BLUNDER, before)
    assert controller.last_choice().decision.severity == "blunder"

    reloaded = PlayController(TERMS, controller.choices)
    assert reloaded.doubted == controller.doubted
    assert reloaded.answer("5s 5h") and not reloaded.doubted
    assert not reloaded.deals  # A choice that stands is not one taken back.


def test_another_mistake_is_doubted_too_and_the_first_is_graded():
    controller = PlayController(TERMS)
    controller.answer(BLUNDER)
    assert controller.answer("5H 6H") == ()
    assert controller.answer(spelled(controller.hint().best))
    (deal,) = PlayController(replace(TERMS, tutor=False), controller.choices).deals
    assert spelled(deal.first_toss) == BLUNDER != spelled(deal.toss)


def test_a_doubt_hides_a_card_that_would_end_the_game(monkeypatch):
    controller = PlayController(Terms(3, "novice", score="119-60", role="pone", tutor=True))
    monkeypatch.setattr(controller, "_is_doubtful", lambda *_: True)
    while controller.advance() or not controller.result:
        question, before = controller.question, controller.events
        is_toss = isinstance(question, DiscardView)
        choice = spelled(question.hand[:2] if is_toss else question.legal[:1])
        if not controller.answer(choice):
            assert (controller.events, controller.result) == (before, None)
            controller.answer(choice)
    assert controller.choices[-2] == "doubt"
    assert PlayController(controller.terms, controller.choices).events == controller.events


@pytest.mark.parametrize(
    "table",
    [TABLES[0], *(pytest.param(table, marks=pytest.mark.slow) for table in TABLES[1:])],
    ids=lambda table: table.title,
)
def test_the_tutor_doubts_just_what_review_calls_a_mistake_or_a_blunder(table):
    controller, doubted = PlayController(Terms(4, "casual", **table.options, tutor=True)), []
    while len(controller.deals) < 4:
        question = controller.advance() or controller.question
        if len(controller.deals) == 4:
            break
        is_toss = isinstance(question, DiscardView)
        choice = spelled(question.hand[: table.tossed] if is_toss else question.legal[:1])
        if not controller.answer(choice):
            doubted.append(choice)
            controller.answer(choice)
    decisions = [each for deal in controller.graded_deals() for each in deal.decisions]
    errors = [each for each in decisions if each.severity in ("mistake", "blunder")]
    assert doubted and doubted == [spelled(each.chosen) for each in errors]


def test_at_a_terminal_the_tutor_gives_no_answer_away(run, tmp_path):
    log = tmp_path / "deals.csv"
    printed = run(*PLAY, "--log", log, stdin=f"{BLUNDER}\n\n6 7\n").stdout
    asked = printed.split("Are you sure")[1].split("You hold")[0]
    assert set(re.findall(r"\w+[♣♦♥♠]", asked)) == {"5♥", "5♠"}
    (row,) = csv.DictReader(log.read_text().splitlines())
    assert (row["first_toss"], row["toss"]) == (BLUNDER, "6H 7C")


@pytest.mark.parametrize(("typed", "held"), [("yes", "6♥ 7♣ J♦ K♠"), ("hint\n6 7", "5♥ 5♠ J♦ K♠")])
def test_the_tutor_takes_a_yes_or_another_choice(run, typed, held):
    assert f"You hold {held}. Lead" in run(*PLAY, stdin=f"{BLUNDER}\n{typed}\n").stdout


def test_the_page_is_asked_only_with_the_tutor_on():
    def asked(**more):
        game = {"table": "six-card", "seed": 1, "seat": 0, "cards": HAND, **more}
        return json.loads(answer("game", json.dumps(game)).text)

    assert asked(action="answer", answer=BLUNDER)["choices"] == [BLUNDER]
    saved = asked(action="answer", answer=BLUNDER, tutor=True)["choices"]
    assert asked(choices=saved)["question"]["doubt"]["cards"] == BLUNDER.split()


@pytest.mark.parametrize("muggins", [False, True])
@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_only_the_last_card_of_a_deal_is_called_last_card(table, muggins):
    game = Game(**table.options, seed=1, muggins=muggins, target=121)
    game.run(["random"] * table.players)
    commentary, calls, laid = Commentary(game.events[0]), set(), 0
    for event in game.events:
        laid = 0 if isinstance(event, ev.Dealt) else laid + isinstance(event, ev.Laid)
        for call in re.findall(r"(?:for|and) (the go|last card)", " ".join(commentary.hear(event))):
            calls.add((call, laid == table.players * table.kept))
    assert ("the go", False) in calls and calls <= {("the go", False), ("last card", True)}
    assert ("last card", True) in calls or table.one_count
