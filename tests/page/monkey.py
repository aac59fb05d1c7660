"""Someone who taps at a person's pace, sometimes twice, and never waits for the page."""

from itertools import pairwise
from random import Random
from typing import NamedTuple

from playwright.sync_api import expect

from tests.page.slow_engine import SlowEngine

# In milliseconds.
PACE, DOUBLE_TAP, LAG = (150, 350), (40, 200), (100, 700)
# This hears of a tap only if the page lets it through, and before the page acts on it.
_LISTEN = """window.taps = [];
document.addEventListener("click", ({ target, clientX, clientY }) => {
  const control = target.closest("a[href], button, summary, input");
  if (!control) return;
  const label = control.labels?.[0]?.textContent ?? control.textContent;
  taps.push({
    name: control.getAttribute("aria-label") ?? label.trim(),
    group: control.closest("[role=group], [role=radiogroup]")?.getAttribute("aria-label") ?? "",
    place: [...control.closest(".felt")?.querySelectorAll(".hand .card") ?? []].indexOf(control),
    is_pick: control.hasAttribute("aria-pressed"),
    is_on: control.getAttribute("aria-disabled") !== "true",
    said: document.querySelector(".said")?.textContent ?? "",
    address: location.hash,
    at: [clientX, clientY, performance.now()],
  });
}, true);"""
_IN_VIEW = """(selector) => [...document.querySelectorAll(selector)].flatMap((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const at = [x + width / 2, y + height / 2];
  const weight = control.getAttribute("aria-disabled") === "true" ? 1 : 6;
  return control.contains(document.elementFromPoint(...at)) ? [[at, weight]] : [];
})"""


class Tap(NamedTuple):
    """One that the page let through. `place` is that of a card on the table."""

    name: str
    group: str
    place: int
    is_pick: bool  # Whether it only picks a card, or puts one down.
    is_on: bool
    said: str
    address: str
    at: list[float]  # x, y and the time.


class Monkey:
    """Make one before the page is opened."""

    def __init__(self, phone, seed):
        self.phone, self.page, self.random = phone, phone.page, Random(seed)
        self.engine = SlowEngine(self.page)
        self.page.add_init_script(_LISTEN)

    def run(self, selector, times):
        """Tap so many controls that are in view, let the page catch up, and give what it took."""
        page, random = self.page, self.random
        expect(page.locator(selector).first).to_be_attached()
        self.engine.lag([random.randint(*LAG) for _ in range(23)])
        page.evaluate("taps.length = 0")
        for _ in range(times):
            if targets := page.evaluate(_IN_VIEW, selector):
                (at,) = random.choices(*zip(*targets, strict=True))
                page.touchscreen.tap(*at)
                if random.random() < 0.35:
                    page.wait_for_timeout(random.randint(*DOUBLE_TAP))
                    page.touchscreen.tap(*at)
            page.wait_for_timeout(random.randint(*PACE))
        self.engine.release()
        self.phone.settle()
        expect(page.locator(".said", has_text="Tapped")).to_have_count(0)
        taps = [Tap(**tap) for tap in page.evaluate("taps")]
        assert taps and not changes_of_meaning(taps)
        return taps


def changes_of_meaning(taps):
    """The double taps whose two halves pressed different controls."""
    return [
        (first, second)
        for first, second in pairwise(taps)
        if first.at[:2] == second.at[:2]
        and second.at[2] - first.at[2] < 400
        and second.is_on
        and first.name != second.name
        and first.group != "Who scores"  # A side's name has its score in it.
    ]
