"""Nothing is lost: to a reload, another tab, a store that fails or a server that stops."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.phone import Phone
from tests.servers import SITE, Server

pytestmark = pytest.mark.page

STORES = sorted((Path(__file__).parent / "stores").glob("format-?.json"))
# As the page of that format made it, before today's page has loaded.
PLANT = """({ format, shelves }) => new Promise((resolve) => {
  indexedDB.deleteDatabase("cribopt");
  const request = indexedDB.open("cribopt", format);
  request.onupgradeneeded = () => {
    for (const [name, values] of Object.entries(shelves)) {
      const store = request.result.createObjectStore(name);
      for (const [key, value] of Object.entries(values)) store.put(value, key);
    }
  };
  request.onsuccess = () => resolve(request.result.close());
})"""
FAILING = "%s = () => { throw new DOMException('', '%s') }"
FAILURES = {
    "blocks storage": FAILING % ("IDBFactory.prototype.open", "SecurityError"),
    "storage is full": FAILING % ("IDBObjectStore.prototype.put", "QuotaExceededError"),
}


def plant(phone, store):
    phone.page.goto(f"{phone.address}{'manifest.json' if SITE else 'icon.svg'}")
    phone.page.evaluate(PLANT, store)


@pytest.mark.parametrize("path", STORES, ids=lambda path: path.stem)
def test_what_each_release_stored_opens_whole(phone, path):
    store = json.loads(path.read_text())
    plant(phone, store)
    rows = [row for record in store["shelves"]["records"].values() for row in record["rows"]]
    deals = [row for row in rows if "cards" in row or "my_score" in row]
    phone.open("progress?drills=1").sees(f"{len(deals)} deals")
    assert len(phone.download("Export").read_text().splitlines()) == 1 + len(rows)
    phone.open("board").sees("8–4")
    phone.open("play").follow("Against greedy")
    assert "5 of hearts" not in phone.cards(".game > .hand button")
    phone.play_out()


def test_the_lessons_and_the_daily_answers_of_a_stored_release_go_on(phone):
    plant(phone, json.loads(STORES[0].with_stem("format-2").read_text()))
    phone.open("daily?date=2027-01-01").sees("Longest: 1 day")
    expect(phone.page.locator(".verdict.right")).to_be_visible()
    phone.open("daily?date=2027-01-02").sees("for 2 January 2027")
    expect(phone.page.locator(".verdict.wrong")).to_be_visible()
    # This answer was to a hand that has been replaced, so the day is open.
    phone.open("daily?date=2027-01-03").sees("for 3 January 2027")
    phone.tap("Give up")
    phone.sees(" and keep ")
    phone.sees("Longest: 1 day")
    phone.open("train").sees("2 of 8 lessons done")
    phone.open("learn/game").tap("Start the game")
    phone.sees("Are you sure you want to toss 2")


def test_games_under_the_old_rules_of_muggins_keep_their_results(phone):
    plant(phone, json.loads(STORES[0].with_stem("format-1-muggins").read_text()))
    phone.open("play?game=myei2trt-28&target=61").sees("Computer wins, 61 to 32")
    phone.open("progress")
    for title in ("Lost 56-61-32", "Lost 32-61", "Lost 51-61", "Won 61-0"):
        phone.sees(title)
    phone.follow("Lost 51-61")
    expect(phone.page.locator(".graph .deals span")).to_have_count(4)
    phone.open("train?kind=mistakes&seed=86").sees("Your mistakes: 1 of 10")
    expect(phone.playable.first).to_be_visible()
    phone.open("board?target=61").sees("4–0")
    phone.open("play").follow("Against greedy")
    phone.play_out()


def test_a_store_from_a_newer_release_is_left_alone(phone):
    plant(phone, {"format": 999, "shelves": {}})
    phone.open("board").sees("stored by a newer cribopt")


@pytest.mark.parametrize("report", FAILURES)
def test_a_store_that_fails_is_reported_and_the_game_goes_on(phone, report):
    phone.page.add_init_script(FAILURES[report])
    phone.start_game("score=55-55&target=61")
    phone.sees(report)
    phone.play_out()
    assert phone.open("progress").download("Export").read_text().count("\n") > 1


def test_two_tabs_lose_nothing(phone, context):
    other = Phone(context.new_page(), phone.address)
    tabs = phone.open("board"), other.open("board")
    for tab in tabs * 5:
        tab.button("2").dispatch_event("click")
    for tab in tabs:
        tab.sees("20–0")
        tab.start_game("seat=0")
    assert sorted(record["kind"] for record in phone.stored()) == ["board", "game", "game"]
    other.page.goto(phone.page.url)
    phone.toss()
    expect(other.playable).to_have_count(4)


@pytest.mark.skipif(bool(SITE), reason="the site has no server")
def test_a_game_outlasts_a_reload_and_a_restart_of_the_server(context):
    with Server() as server:
        phone = Phone(context.new_page(), server.address)
        phone.start_game("seat=0")
        dealt = phone.cards(".game > .hand button")
        server.stop()
        phone.toss()
        phone.sees("The server is not answering")
        server.start()
        expect(phone.page.locator(".notices p")).to_have_count(0)
        phone.page.wait_for_timeout(1500)
        phone.tap("Toss")
        expect(phone.playable).to_have_count(4)
        phone.page.reload()
        expect(phone.playable).to_have_count(4)
        assert phone.cards(".game > .hand button") == dealt[2:]


@pytest.mark.skipif(bool(SITE), reason="the site has no server")
def test_a_screen_first_opened_while_the_server_is_away_comes_when_it_is_back(context):
    with Server() as server:
        phone = Phone(context.new_page(), server.address).open("board")
        phone.tap("2")
        phone.sees("Odds")
        server.stop()
        phone.follow("Count")
        phone.sees("This screen could not be fetched")
        phone.sees("The server is not answering")
        phone.tap("Try again")
        server.start()
        expect(phone.page.locator(".count .keys")).to_be_visible()
        phone.follow("Board")
        phone.sees("2–0")
