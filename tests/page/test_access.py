"""Every screen suits a screen reader, a thumb and the narrowest phone, in light and dark."""

import json
from pathlib import Path

import pytest

from cribopt._rules.variant import TABLES
from tests.page.test_keeping import STORES, plant

pytestmark = pytest.mark.page

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
AUDIT = """async () => (await axe.run()).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""
TOO_SMALL = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((each) => each.checkVisibility())
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => `small: ${each.outerHTML.slice(0, 90)}`)"""
SIDEWAYS = "() => document.documentElement.scrollWidth > innerWidth ? ['it scrolls sideways'] : []"


def faults(phone):
    phone.settle()
    phone.page.evaluate("() => document.querySelectorAll('details').forEach((d) => d.open = true)")
    if not phone.page.evaluate("() => 'axe' in window"):
        phone.page.evaluate(AXE.read_text("utf-8"))
    found = phone.page.evaluate(TOO_SMALL) + phone.page.evaluate(SIDEWAYS)
    for scheme in ("light", "dark"):
        phone.page.emulate_media(color_scheme=scheme)
        found += phone.page.evaluate(AUDIT)
    return [f"{phone.page.url}: {fault}" for fault in found]


@pytest.mark.parametrize("width", [320, 1280])
def test_every_screen(phone, width):
    store = json.loads(STORES[-1].read_text())
    plant(phone, store)
    games = [key for key, record in store["shelves"]["records"].items() if "choices" in record]
    board = store["shelves"]["settings"]["board six-card 121"]["id"]
    phone.page.set_viewport_size({"width": width, "height": 700})
    places = [
        "toss",
        "toss?cards=TH+TS+TD+TC+5H+KS&toss=5H+KS&score=60-70",
        "count?cards=5H+5S+5C+JD+5D&claim=28",
        "count?of=play&played=K+Q+9+go+2+8+7+7+6",
        "peg?cards=4+5+5+6",
        "peg?cards=4+5+5+6&seat=1&played=T&starter=2D&score=100-100",
        *(f"board{part}" for part in ("", "/map", "/cribs", "/sheets")),
        *("play", "train", "progress?drills=1", f"review?game={games[0]}"),
        *(f"play?game={game}&target=61" for game in games),
        *("train?kind=count&seed=1", "train?kind=peg&seed=1"),
        *("learn", "learn/words", "learn/runs", "daily?date=2027-01-03", "daily?date=2027-01-04"),
        "board/map?score=98-104&seat=1",
        *(f"board/hands?game={board}{more}" for more in ("", "&n=1&cards=5H+5S+JD+4C+6H+KS")),
    ]
    found = [fault for place in places for fault in faults(phone.open(place))]
    phone.open("train?kind=count&seed=1").tap("4")
    found += faults(phone)
    phone.open("count?of=play&played=K").tap("Clear")
    found += faults(phone)
    phone.start_game()
    phone.tap("Hint")
    found += faults(phone)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("table", TABLES[1:], ids=lambda table: table.title)
def test_the_other_tables(phone, table):
    phone.page.set_viewport_size({"width": 320, "height": 700})
    at = f"table={table.title}&score={'-'.join(['20'] * table.side_count)}"
    keep = "+".join("4556"[: table.kept])
    places = (
        "toss?cards=5H+5S+JD+4C+6H&toss=JD&",
        f"peg?cards={keep}&begun=1&",
        "board?",
        "board/map?",
        "board/cribs?",
    )
    found = [fault for place in places for fault in faults(phone.open(place + at))]
    phone.start_game(at)
    assert found + faults(phone) == []
