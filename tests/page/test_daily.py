"""The daily hand: answering, the streak and sharing."""

from datetime import datetime

import pytest
from PIL import Image
from playwright.sync_api import expect

import cribopt
from tests.page.test_access import faults

pytestmark = pytest.mark.page

SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ text, files }) => { window.shared = [text, files[0].type]; };"""


def arrive(phone, time):
    """Auckland's mornings are still the day before in UTC."""
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Pacific/Auckland"})
    set_clock(phone, time)


def set_clock(phone, time):
    phone.page.clock.set_fixed_time(datetime.fromisoformat(f"{time}+13:00"))


def answer(phone, date, which="toss"):
    hand = cribopt.daily_hand(date, answer=True)
    expect(phone.playable).to_have_count(6)
    for card in getattr(hand.answer, which):
        phone.page.locator(".felt .hand > button").nth(hand.cards.index(card)).tap()
    phone.tap("Toss")
    expect(phone.page.locator(".verdict")).to_be_visible()


def next_morning(phone, day):
    set_clock(phone, f"2027-01-{day:02}T08:00")
    phone.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees(f"for {day} January 2027")


def test_a_streak_counts_right_first_answers_given_on_the_local_day(phone):
    arrive(phone, "2027-01-01T08:00")
    phone.open("train").follow("The daily hand")
    phone.sees("for 1 January 2027")
    answer(phone, "2027-01-01")
    next_morning(phone, 2)
    phone.sees("Streak: 1 day")
    answer(phone, "2027-01-02")
    phone.sees("Streak: 2 days")

    next_morning(phone, 4)
    phone.sees("Streak: 0 days")
    phone.follow("The day before")
    phone.sees("for 3 January 2027")
    answer(phone, "2027-01-03")
    phone.follow("Today's hand")
    phone.sees("for 4 January 2027")
    answer(phone, "2027-01-04")
    phone.sees("Streak: 1 dayLongest: 2 days")

    next_morning(phone, 5)
    answer(phone, "2027-01-05", "obvious")
    phone.page.reload()
    expect(phone.page.locator(".verdict.wrong")).to_be_visible()
    expect(phone.playable).to_have_count(0)
    phone.sees("Streak: 0 days")


def test_the_link_and_the_picture_are_shared_without_the_answer(phone):
    phone.page.add_init_script(SHARE_SHEET)
    phone.page.set_viewport_size({"width": 320, "height": 700})
    phone.open("daily?date=2027-02-30").sees("The date cannot be '2027-02-30'")
    phone.open("daily?date=2027-01-03")
    before = phone.download("Save picture")
    with Image.open(before) as picture:
        assert picture.size == (1200, 630)
    phone.tap("Give up")
    phone.sees(" and keep ")
    assert faults(phone) == []
    assert phone.download("Save picture").read_bytes() == before.read_bytes()
    phone.tap("Share")
    text, kind = phone.page.evaluate("() => window.shared")
    assert text.endswith(f"to their crib.\n{phone.address}#/daily?date=2027-01-03")
    assert (kind, "keep" in text) == ("image/png", False)
