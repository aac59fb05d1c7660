"""A tap does what was under the finger when it was made."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.page

HAND = "5H+5S+JD+4C+6H+KS"


def test_a_second_tap_on_toss_does_not_skip_the_grade(phone):
    phone.open("train?kind=discard&seed=1")
    for place in (0, 1):
        phone.page.locator(".felt .hand > button").nth(place).tap()
    phone.tap_again_when(phone.button("Toss"), "document.querySelector('.verdict')")
    expect(phone.button("Next")).to_be_enabled()
    expect(phone.page.locator(".verdict")).to_be_visible()
    phone.tap("Next")
    phone.sees("2 of 10")


def test_a_toss_that_is_opened_stays_under_the_finger(phone):
    rows = phone.open(f"toss?cards={HAND}&seat=0").page.locator("button.toss-row")
    # As in Safari, where the browser does nothing to keep the reader's place.
    phone.page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    rows.nth(0).tap()
    phone.sees("Your hand with each cut")
    rows.nth(3).scroll_into_view_if_needed()
    before = rows.nth(3).bounding_box()
    rows.nth(3).tap()
    expect(rows.nth(3)).to_have_attribute("aria-expanded", "true")
    phone.sees("Your hand with each cut")
    assert rows.nth(3).bounding_box() == pytest.approx(before, abs=1)
