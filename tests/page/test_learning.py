"""A beginner's way through the page."""

import pytest
from playwright.sync_api import expect

from cribopt._coach.exercises import Lay, Toss
from cribopt._coach.lessons import LESSONS
from tests.page.test_access import faults
from tests.test_learn import right_answer

pytestmark = pytest.mark.page

# The middle of some text, where it first comes in an element.
MIDDLE_OF = """(element, text) => {
  const range = document.createRange();
  const node = [...element.childNodes].find((each) => each.nodeValue?.includes(text));
  range.setStart(node, node.nodeValue.indexOf(text));
  range.setEnd(node, node.nodeValue.indexOf(text) + text.length);
  const { x, y, width, height } = range.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


def answer(phone, exercise):
    if isinstance(exercise, Toss | Lay):
        for card in exercise.best:
            phone.page.locator(".felt .hand > button").nth(exercise.view.hand.index(card)).tap()
        phone.tap(*["Toss"] if isinstance(exercise, Toss) else [])
    else:
        phone.tap(right_answer(exercise))


def test_a_first_visit_leads_through_the_lessons_to_the_end_of_a_game(phone):
    phone.open().follow("Learn to play")
    phone.follow("Start")
    phone.tap("9")
    phone.sees("Not quite.")
    for lesson in LESSONS.values():
        for teaching, exercise in lesson.steps:
            phone.sees(teaching.replace("**", ""))
            answer(phone, exercise)
            phone.sees("Right.")
            phone.tap("Next")
    phone.tap("Start the game")
    phone.sees("Guide: Toss two")
    phone.page.reload()
    phone.sees("Guide: Toss two")
    expect(phone.button("Hint")).to_have_count(0)
    phone.play_until(phone.button("Deal"))
    expect(phone.page.locator(".scored")).to_contain_text("Your hand: ")
    assert faults(phone) == []
    phone.play_out()
    phone.sees("That is a whole game")
    phone.open("train").page.reload()
    phone.sees("8 of 8 lessons done")
    phone.open("play")
    expect(phone.page.get_by_role("radio", name="Novice")).to_be_checked()
    expect(phone.page.locator("main")).not_to_contain_text("Going by")


def test_the_answer_that_makes_31_shows_that_count(phone):
    answer(phone.open("learn/go"), LESSONS["go"].steps[0].exercise)
    expect(phone.page.locator(".running")).to_have_text("Count 31")
    expect(phone.page.locator(".spread.finished")).to_have_count(0)


def test_a_finished_count_is_dimmed_until_the_next_lead(phone):
    phone.open("count?of=play").enter("K Q J A")
    expect(phone.page.locator(".spread.finished .card")).to_have_count(4)
    phone.enter("2")
    expect(phone.page.locator(".spread:not(.finished) .card")).to_have_count(1)


def test_a_word_gives_its_meaning_at_a_tap_and_in_the_glossary(phone):
    prose = phone.open().page.locator(".welcome p").first
    phone.page.touchscreen.tap(*prose.evaluate(MIDDLE_OF, "nobs"))
    expect(phone.page.locator(".notices")).to_contain_text("Nobs: A jack")
    phone.page.touchscreen.tap(*prose.evaluate(MIDDLE_OF, "your"))
    expect(phone.page.locator(".notices")).not_to_contain_text("Nobs")
    phone.follow("What the words mean")
    first = phone.page.locator(".glossary").first
    expect(first).to_contain_text("Pone")
    expect(first).not_to_contain_text("Muggins")
    phone.tap("Back")
    phone.sees("What should I toss?")


def test_the_lessons_suit_a_screen_reader_and_the_narrowest_phone(phone):
    phone.page.set_viewport_size({"width": 320, "height": 700})
    parts = ("", "/words", "/board", "/crib", "/play?n=1", "/game", "/starter?n=2")
    found = [fault for part in parts for fault in faults(phone.open(f"learn{part}"))]
    phone.tap("3")
    assert found + faults(phone) == []
