"""Playing, reviewing, training and progress."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from cribopt import review_log
from cribopt._rules.variant import TABLES
from tests.log_files import workbook

pytestmark = pytest.mark.page

LOGS = Path(__file__).parents[1] / "logs"
# Tossing the first two cards of this hand is a blunder.
SET_UP = "cards=5H+5S+6H+7C+JD+KS&seat=0&score=45-45&target=61"


def test_a_game_is_played_reviewed_and_exported(phone):
    phone.start_game(SET_UP)
    phone.tap("Hint")
    phone.sees("Hint: toss")
    phone.play_out()
    phone.follow("Review the game")
    phone.follow("Open the blunder in deal 1")
    phone.sees("your toss of 5♥︎ 5♠︎ costs")
    phone.page.go_back()
    title = phone.page.locator(".review h2").first.inner_text()
    phone.follow("Your progress")
    phone.sees(title)
    (game,) = review_log(phone.download("Export"), jobs=1).games
    assert title.endswith("-".join(map(str, game.score)))


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_a_game_with_muggins_ends_at_every_table(phone, table):
    phone.open("play").page.get_by_role("switch").check()
    score = "-".join(["54"] * table.side_count)
    phone.start_game(f"table={table.title}&target=61&score={score}")
    phone.play_out()
    (game,) = phone.stored()
    assert game["terms"]["muggins"] and max(game["result"]["scores"]) == 61


def test_undo_takes_a_toss_back_and_the_first_is_graded(phone):
    phone.start_game(SET_UP)
    phone.toss()
    phone.tap("Why?")
    phone.sees("A blunder")
    phone.tap("Undo")
    expect(phone.playable).to_have_count(6)
    assert [row["toss"] for row in phone.stored()[0]["rows"]] == ["5H 5S"]


@pytest.mark.parametrize("kind", ["Tosses", "Counting", "Pegging", "Endgames"])
def test_each_drill_is_asked_and_judged(phone, kind):
    phone.open("train?level=easy").page.get_by_role("button", name=kind).tap()
    phone.tap("Hint")
    phone.sees("Hint:")
    if kind == "Counting":
        phone.tap("29")
    elif phone.button("Toss").count():
        phone.toss()
    else:
        phone.playable.first.tap()
    expect(phone.page.locator(".verdict")).to_be_visible()
    phone.tap("Next")
    expect(phone.button("Hint")).to_be_visible()
    assert len(phone.stored()[0]["tries"][0]["marks"]) == 1


def import_file(phone, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    phone.page.get_by_label("Import a log").set_input_files(file)


def test_an_imported_workbook_is_rated_and_its_mistakes_are_drilled(phone):
    deals = [["2026-03-02", "5H 5S JD 4C 6H KS", "pone", "JD KS"]] * 11
    deals += [["2026-03-03", "2C 4H 7D 8S 9D KS", "pone", "7D 8S"], ["", "5H", "pone", ""]]
    content = workbook(Deals=[["date", "cards", "role", "toss"], *deals])
    import_file(phone.open("progress"), "<b>club.xlsx", content)
    phone.sees("Imported 12 deals from <b>club.xlsx")
    phone.sees("Line 14")
    phone.sees("You would win")
    import_file(phone, "again.xlsx", content)
    phone.sees("12 deals that you had already")
    phone.follow("Drill your mistakes")
    phone.sees("1 of 1")
    for rank in ("2", "king"):
        phone.page.get_by_role("button", name=f"{rank} of").tap()
    phone.tap("Toss", "Next")
    phone.sees("1 of 1 right")


def test_a_long_review_can_be_stopped_and_carried_on(phone):
    header, *rows = (LOGS / "match-1.1.csv").read_text().splitlines()
    more = [row.replace("G11", f"G{copy}") for copy in range(4) for row in rows]
    import_file(phone.open("progress"), "long.csv", "\n".join([header, *more]).encode())
    phone.tap("Stop")
    phone.page.get_by_role("button", name="Grade the other").tap()
    phone.wait_for_grading()
    phone.sees("You won 4 of 8 games")
