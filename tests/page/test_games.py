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
    phone.open("play").page.get_by_role("switch", name="Muggins").check()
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
    for card in phone.playable.all()[-2:]:
        card.tap()
    phone.tap("Toss")
    phone.play_out()
    first = phone.stored()[0]["rows"][0]
    assert (first["first_toss"], first["toss"]) == ("5H 5S", "JD KS")
    phone.follow("Review the game")
    phone.follow("Open the blunder in deal 1")
    phone.sees("your toss of 5♥︎ 5♠︎ costs")


def test_the_loser_deals_when_you_play_again(phone):
    phone.start_game("target=61&score=60-60")
    phone.play_out()
    (game,) = phone.stored()
    phone.tap("Play again")
    phone.sees("to their crib" if game["result"]["won"] else "to your crib")
    assert [each["terms"]["seat"] for each in phone.stored() if not each["result"]] == [
        0 if game["result"]["won"] else 1
    ]


def test_a_game_on_the_board_goes_into_progress_and_takes_a_hand(phone):
    phone.open("board").page.get_by_label("Table and target").select_option("six-card 35")
    for key, said in (("13", "13–0"), ("Next deal", "tap its"), ("13", "26–0"), ("9", "Game to")):
        phone.tap(key)
        phone.sees(said)
    phone.tap("New game")
    phone.sees("First deal")
    phone.open("progress").sees("Spread: +35")
    phone.follow("Won 35-0")
    phone.follow("Add your hands")
    phone.follow("Deal 1")
    phone.enter("2C 4H 9D KS 5H 5H")
    phone.tap("Save")
    expect(phone.page.locator(".problem")).to_be_visible()
    phone.tap("spades", "Save")
    phone.sees("tossed")
    phone.follow("Review the game")
    phone.sees("Discards")
    (game,) = review_log(phone.open("progress").download("Export"), jobs=1).games
    assert (game.score, len(game.lines)) == ((35, 0), 2)
    phone.open("board?target=35").tap("Undo")
    phone.sees("Game to you")
    phone.tap("Undo")
    phone.sees("26–0")
    phone.open("progress").sees("Left at")


def test_a_shared_drill_brings_no_answer(phone):
    phone.open("train?kind=discard&seed=1").toss()
    expect(phone.page.locator(".verdict")).to_be_visible()
    phone.page.reload()
    expect(phone.page.locator(".verdict")).to_be_visible()
    assert phone.page.url.endswith("train?kind=discard&seed=1")
    phone.open("train?kind=discard&seed=2&answers=AC+2H").sees("Toss two")
    expect(phone.page.locator(".verdict")).to_have_count(0)
    assert len(phone.stored()) == 1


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


def test_a_file_imported_again_is_brought_up_to_date(phone):
    header, *rows = (LOGS / "match-1.1.csv").read_text().splitlines()
    import_file(phone.open("progress"), "club.csv", "\n".join([header, *rows[:2]]).encode())
    phone.sees("Left at")
    import_file(phone, "club.csv", "\n".join([header, *rows[:4]]).encode())
    phone.sees("2 rows added. It was unfinished, and is now lost 51-61.")
    import_file(phone, "card.csv", b"Me,Them\n121,97")
    phone.sees("Spread: +14")
    assert sorted(len(record["rows"]) for record in phone.stored()) == [1, 4]
    phone.follow("Won 121-97")
    phone.sees("no graph")
    phone.open("progress").follow("Lost 51-61")
    expect(phone.page.locator(".graph .deals span")).to_have_count(4)


def test_a_long_review_can_be_stopped_and_carried_on(phone):
    header, *rows = (LOGS / "match-1.1.csv").read_text().splitlines()
    more = [row.replace("G11", f"G{copy}") for copy in range(4) for row in rows]
    import_file(phone.open("progress"), "long.csv", "\n".join([header, *more]).encode())
    phone.tap("Stop")
    phone.page.get_by_role("button", name="Grade the other").tap()
    phone.wait_for_grading()
    phone.sees("You won 4 of 8 games")
