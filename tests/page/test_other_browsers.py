"""The main jobs in WebKit and Firefox: from a server, and on the site, online and off."""

import shutil
import time
from pathlib import Path

import psutil
import pytest
from selenium.webdriver import Keys

from cribopt import rank_discards, review_log
from tests.log_files import workbook
from tests.page import drivers
from tests.servers import SITE, Host

pytestmark = pytest.mark.browsers

HAND = "5H 5S JD 4C 6H KS"
FAULTS = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""
# Lay the first card that can be laid, or skip, until the game is over.
PLAY_ON = """const main = document.querySelector("main");
const skip = [...main.querySelectorAll(".game .actions button:not([aria-disabled=true])")]
  .find((button) => /Skip|Deal/.test(button.textContent));
(main.querySelector(".felt .hand > button[aria-disabled=false]") ?? skip)?.click();
return main.textContent.includes("You win, 61");"""


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def driver(request, tmp_path_factory):
    with getattr(drivers, request.param)(tmp_path_factory.mktemp("home")) as driver:
        yield driver


def first_visit(driver, address):
    tab = drivers.Tab(driver, address).load()
    tab.open("board").tap("2")
    tab.sees("2–0")
    return tab


@pytest.fixture(scope="module", params=["served", "online", "offline"])
def visit(request, driver):
    """Tests share a second visit, since the engine takes seconds to start."""
    if request.param == "served":
        yield first_visit(driver, request.getfixturevalue("server").address).load()
        return
    with Host(SITE) as host:
        tab = first_visit(driver, host.address)
        tab.open("progress").sees("works here with no network")
        if request.param == "online":
            yield tab.load()
            return
    yield tab.load()


@pytest.fixture
def tab(visit):
    visit.driver.execute_script(FAULTS)
    yield visit
    assert visit.driver.execute_script("return window.faults") == []


def test_typed_cards_get_the_command_s_toss(tab):
    tab.open("toss?seat=0").find("#typed").send_keys(HAND, Keys.ENTER)
    tab.sees(f"{rank_discards(HAND, role='pone').pone[0].total:+.2f} points")


def test_tapped_cards_are_counted(tab):
    tab.open("count").tap(*"45566", among=".key")
    tab.sees("24 points")


def test_a_card_is_advised(tab):
    tab.open("peg?cards=4+5+5+6&seat=1&played=K").sees("Makes 15, for 2 points")


def test_the_board_goes_on_from_the_last_visit(tab):
    tab.open("board").tap("3")
    tab.sees("5–0")
    tab.sees("Odds")


def test_a_game_is_played_reviewed_and_exported(tab, tmp_path):
    # Three fives and a jack put pone out in the first deal.
    tab.open("play?cards=5H+5S+5C+JD+2C+9S&seat=0&score=55-30&target=61")
    tab.tap("Greedy", "Start the game", "2 of clubs", "9 of spades")
    tab.tap("Toss", among="button")
    tab.until("return document.querySelectorAll('.game > .hand button').length === 4")
    tab.until(PLAY_ON)
    tab.tap("Review")
    tab.find(".review .graph")
    (log := tmp_path / "log.csv").write_text(tab.open("progress").download("Export"), "utf-8")
    assert [game.score[0] for game in review_log(log, jobs=1).games] == [61]


def test_a_drill_is_judged(tab):
    tab.open("train?kind=count&seed=1").tap("29")
    assert tab.find(".verdict").text


def test_a_lesson_s_answer_is_judged(tab):
    tab.open("learn/fifteens").tap("29")
    tab.sees("Not quite.")


def test_the_daily_hand_is_answered(tab):
    tab.open("daily?date=2027-01-03").tap("Give up")
    tab.sees(" and keep ")


def test_the_map_says_where_you_stand(tab):
    tab.open("board/map?score=98-104&seat=1").sees("You count out first")


def test_a_workbook_is_imported_and_rated(tab, tmp_path):
    deals = [[HAND, "pone", "JD KS"]] * 12
    (path := tmp_path / "club.xlsx").write_bytes(
        workbook(Deals=[["cards", "role", "toss"], *deals])
    )
    tab.open("progress").find("input[type=file]").send_keys(str(path))
    tab.sees("Imported 12 deals from club.xlsx")
    tab.sees("You would win")


def test_webkit_goes_on_when_it_loses_its_storage_process(tmp_path):
    """The loss would end a WebDriver session, so a script in the page pegs and reports."""
    folder = shutil.copytree(SITE, tmp_path / "site")
    shutil.copy(Path(__file__).with_name("pegger.js"), folder)
    script = '<script type="module" src="pegger.js"></script>'
    (folder / "pegger.html").write_text((folder / "index.html").read_text() + script)

    def reports(count):
        deadline = time.monotonic() + drivers.PATIENCE
        while True:
            said = [path.partition("?")[2] for path, _ in host.sent if "pegger.js?" in path]
            if len(said) >= count or time.monotonic() > deadline:
                return said
            time.sleep(0.1)

    with (
        Host(folder) as host,
        drivers.desktop(tmp_path) as env,
        drivers.running(
            drivers.mini_browser(), f"{host.address}pegger.html#/board", env=env
        ) as ran,
    ):
        assert reports(1) == ["2"]
        children = psutil.Process(ran.pid).children(recursive=True)
        (storage,) = (each for each in children if each.name() == "WebKitNetworkProcess")
        storage.kill()
        assert reports(2) == ["2", "4"]
