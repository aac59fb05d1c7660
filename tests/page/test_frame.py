"""What surrounds every screen suits an older phone, and one on its side."""

import pytest

from cribopt._web.server import PAGE

pytestmark = pytest.mark.page

WIDTH, NOTCH = 844, 47
EDGES = """() => [...document.querySelectorAll(".brand, .bar select, .tabs a, .screen")]
  .flatMap((each) => [each.getBoundingClientRect().left, each.getBoundingClientRect().right])"""


def test_nothing_lies_under_the_notch_of_a_phone_on_its_side(phone, context):
    phone.page.set_viewport_size({"width": WIDTH, "height": 390})
    insets = {"insets": {"left": NOTCH, "right": NOTCH}}
    context.new_cdp_session(phone.page).send("Emulation.setSafeAreaInsetsOverride", insets)
    edges = phone.open("board").page.evaluate(EDGES)
    assert (round(min(edges)), round(max(edges))) == (NOTCH, WIDTH - NOTCH)


def test_no_colour_needs_safari_17():
    sheets = {path.name: path.read_text("utf-8") for path in PAGE.rglob("*.css")}
    assert "prefers-color-scheme: dark" in sheets["base.css"]
    assert [name for name, text in sheets.items() if "light-dark(" in text] == []
