"""An iPhone SE under Safari's bars shows 375 by 553 pixels, and what matters fits in them."""

import pytest
from playwright.sync_api import expect

from cribopt._coach.lessons import LESSONS
from cribopt._rules.variant import TABLES

pytestmark = pytest.mark.page

# Whatever lies over a corner or the middle, or is not there to see, hides a thing.
HIDDEN = """(selector) => {
  const all = [...document.querySelectorAll(selector)];
  const isSeen = (each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const at = (y) => document.elementFromPoint((left + right) / 2, y);
    return [top + 2, bottom - 2].every((y) => each.contains(at(y)));
  };
  if (!all.length) return [selector];
  return all.filter((each) => !isSeen(each)).map((each) => each.outerHTML);
}"""
CUT_OFF = """() => [...document.querySelectorAll(".scrolls")]
  .filter((table) => table.scrollWidth > table.clientWidth).map((table) => table.ariaLabel)"""


@pytest.fixture(autouse=True)
def short(phone):
    phone.page.set_viewport_size({"width": 375, "height": 553})


def hidden(phone, *selectors):
    phone.page.evaluate("scrollTo(0, 0)")
    return [each[:80] for selector in selectors for each in phone.page.evaluate(HIDDEN, selector)]


def test_peg_shows_the_pile_the_keys_and_the_advice_together(phone):
    phone.open("peg?cards=4C+5H+5S+6H&starter=2D&played=4C+K&score=100-100").sees("Makes")
    assert hidden(phone, ".pile .card", ".running", ".hand button", ".key", ".answer h2") == []


@pytest.mark.parametrize("table", ["six-card", "doubles"])
def test_no_banner_covers_the_keys_of_the_play(phone, table):
    phone.open(f"peg?table={table}&cards=4C+5H+5S+6H&played=4C+K").choose("Dealer")
    phone.sees("Cleared the play.")
    assert hidden(phone, ".key", ".hand button", ".notices .button") == []
    phone.button("Go").tap(force=True)
    phone.sees("Go was not taken")
    assert hidden(phone, ".key", ".hand button", ".notices .fault") == []
    way_back = phone.button("Put back").bounding_box()
    chooser = phone.page.get_by_label("Table and target").bounding_box()
    assert way_back["x"] + way_back["width"] < chooser["x"]
    phone.tap("Put back")
    expect(phone.page.locator("main > .notices p")).to_have_count(0)


def test_peg_says_above_the_keys_that_the_play_is_held_up(phone):
    phone.open("peg?table=doubles&cards=4C+5H+5S+6H&begun=1&score=121-3")
    expect(phone.page.locator(".said")).to_contain_text("Held up")
    assert hidden(phone, ".said") == []


@pytest.mark.parametrize("place", ["toss?cards=5+5+J+4+6+K", "count?cards=5+5+5+J+5"])
def test_a_new_hand_brings_the_cards_and_the_keys_into_view(phone, place):
    phone.open(place).tap("New hand")
    expect(phone.page.locator(".bar")).to_be_in_viewport(ratio=1)
    assert phone.page.evaluate(HIDDEN, ".key, .hand .gap") == []


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_a_game_shows_the_pile_the_count_and_the_answer_to_why_together(phone, table):
    phone.start_game(f"table={table.title}&seat=0&score={'-'.join(['20'] * table.side_count)}")
    phone.toss()
    expect(phone.playable).to_have_count(table.kept)
    phone.playable.first.tap()
    phone.tap("Why?")
    expect(phone.page.locator(".help")).to_contain_text("Cost")
    seen = (".laid:last-child .card", ".running", ".help > p:first-of-type", ".game .button")
    assert hidden(phone, *seen, ".game > .hand button") + phone.page.evaluate(CUT_OFF) == []


@pytest.mark.parametrize("width", [320, 375])
def test_the_pad_for_a_count_leaves_the_cards_in_view(phone, width):
    phone.page.set_viewport_size({"width": width, "height": 553})
    phone.open("play").page.get_by_role("switch", name="Muggins").check()
    phone.start_game("seat=0")
    phone.play_until(phone.page.locator(".claims"))
    assert hidden(phone, ".claims .key", ".pile .card", ".running", ".said") == []
    phone.play_until(phone.page.locator(".screen:has(.show) .claims"))
    assert hidden(phone, ".claims .key", ".show .card", ".said") == []


@pytest.mark.parametrize("play", ["played=3+4&seat=0", "played=3&seat=1", "played=7+8+6&seat=1"])
def test_no_cost_is_cut_off_by_a_long_list_of_replies(phone, play):
    phone.open(f"peg?cards=2D+3C+5H+8S&score=100-100&{play}").sees("Cost")
    assert phone.page.evaluate(CUT_OFF) == []


def test_a_first_visit_shows_the_example_and_the_way_to_the_lessons(phone):
    phone.open().sees("Learn to play")
    expect(phone.page.get_by_text("The engine is starting")).to_have_count(0)
    assert hidden(phone, ".key", ".welcome .button") == []


def test_each_step_of_a_lesson_shows_its_words_its_table_and_a_way_to_answer(phone):
    found = []
    for name, lesson in LESSONS.items():
        for at in range(len(lesson.steps)):
            phone.open(f"learn/{name}?n={at}")
            unseen = hidden(phone, ".teaching p", ".felt > *", ".key:first-child, .hand button")
            found += [f"{name} {at}: {each}" for each in unseen]
    assert found == []


def test_the_guide_shows_with_the_cards_and_the_buttons(phone):
    phone.open("learn/game").tap("Start the game")
    phone.sees("Guide: Toss two")
    assert hidden(phone, ".guide p", ".game > .hand button", ".game .button") == []
    phone.toss()
    expect(phone.playable).to_have_count(4)
    phone.settle()
    assert hidden(phone, ".guide p", ".running", ".game > .hand button", ".game .button") == []


def test_the_daily_hand_shows_with_its_verdict(phone):
    phone.open("daily?date=2027-01-03").toss()
    expect(phone.page.locator(".verdict")).to_be_visible()
    seen = (".said", ".felt .card", ".felt .button", ".verdict > p:first-of-type")
    assert hidden(phone, *seen) + phone.page.evaluate(CUT_OFF) == []
