"""Keeping score on the Board, and a run of drills, under a real thumb."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.page

SHORT = {"width": 375, "height": 553}
SAID = "document.querySelector('.said').textContent.includes('%s')"


def places(phone, *names):
    return [phone.button(name).bounding_box() for name in names]


def is_in_view(phone, locator):
    box = locator.bounding_box()
    return (
        box["y"] >= 0
        and box["y"] + box["height"] <= phone.page.locator(".tabs").bounding_box()["y"]
    )


@pytest.mark.parametrize("table", ["six-card", "three-handed", "doubles"])
def test_the_board_s_controls_fit_a_short_screen_and_never_move(phone, table):
    phone.page.set_viewport_size(SHORT)
    controls = ("2", "13", "Undo", "Next deal", "New game")
    before = places(phone.open(f"board?table={table}"), *controls)
    assert is_in_view(phone, phone.button("Undo"))
    steps = (
        (["13"], ": 13–0"),
        (["Next deal"], "tap its points"),
        (["13"] * 9, "A double skunk!"),
        (["Undo"], ": 117–0"),
        (["New game"], "Undo brings back the last game"),
    )
    for keys, said in steps:
        phone.tap(*keys)
        phone.sees(said)
        assert places(phone, *controls) == before


def test_a_second_tap_does_what_the_first_did_or_nothing(phone):
    phone.open("board?target=31").tap("13", "12")
    phone.tap_again_when(phone.button("9"), SAID % "Game to you")
    phone.sees("Game to you")
    phone.tap_again_when(phone.button("Undo"), SAID % ": 25–0")
    phone.sees(": 13–0")
    phone.tap_again_when(phone.button("Next deal"), SAID % "tap its")
    phone.tap_again_when(phone.button("New game"), SAID % "Undo brings back")
    assert [game["moves"] for game in phone.stored()] == [["0+13", "deal"]]


def test_every_game_that_is_left_can_be_carried_on(phone):
    phone.open("board")
    for points in ("5", "7"):
        phone.tap(points)
        phone.sees(f": {points}–0")
        phone.tap("New game")
        phone.sees("Undo brings back")
    phone.tap("2")
    phone.sees(": 2–0")
    phone.page.reload()
    left = phone.page.get_by_role("button", name="in deal 1")
    expect(left).to_have_count(2)
    left.last.tap()
    phone.sees(": 5–0")
    expect(left).to_have_count(2)
    left.first.tap()
    phone.sees(": 2–0")


def test_doubles_show_who_deals_and_the_odds_follow_the_deal(phone):
    phone.open("board?table=doubles").choose("Partner")
    expect(phone.page.get_by_role("radio", name="Us Partner deals")).to_be_attached()
    phone.tap("2")
    phone.sees("any more pegging, Right's hand, your hand")
    phone.tap("Next deal")
    expect(phone.page.get_by_role("radio", name="Them Right deals")).to_be_attached()
    phone.sees("As first player at 2-0*")


def test_a_drill_s_buttons_keep_their_places_and_its_verdict_is_in_view(phone):
    phone.page.set_viewport_size(SHORT)
    before = places(phone.open("train?kind=discard&seed=1"), "Hint", "Toss", "Next")
    phone.toss()
    expect(phone.button("Next")).to_be_enabled()
    assert places(phone, "Hint", "Toss", "Next") == before
    assert is_in_view(phone, phone.page.locator(".verdict p").first)


def test_a_run_of_drills_ends_with_one_count_and_what_was_lost(phone):
    phone.open("train?kind=count&seed=1&level=easy")
    lost = 0
    for number in range(1, 11):
        phone.sees(f"Counting: {number} of 10")
        phone.tap("29")
        said = phone.page.locator(".verdict").inner_text()
        lost += int(re.search(r"you claimed (\d+) too many", said)[1])
        phone.tap("Next")
    phone.sees(f"You lost {lost}.00 points")
    assert re.findall(r"\d+ of \d+", phone.page.locator("main").inner_text()) == ["0 of 10"]
    phone.sees(f"Claiming too much in a count10{lost}.00")


def test_an_endgame_s_table_is_not_cut_off(phone):
    phone.page.set_viewport_size(SHORT)
    terms = {"kind": "endgame", "table": "six-card", "seed": 2, "level": "easy"}
    phone.open("train")
    number = next(
        number
        for number in range(10)
        if phone.ask("drill", terms | {"number": number})["question"]["kind"] == "card"
    )
    phone.open(f"train?kind=endgame&seed=2&level=easy&n={number}").playable.last.tap()
    table = phone.page.locator(".verdict .scrolls")
    assert table.evaluate("(table) => table.scrollWidth - table.clientWidth") == 0


def test_a_hand_with_its_starter_that_is_removed_can_be_put_back(phone):
    phone.page.set_viewport_size(SHORT)
    phone.open("board").tap("2")
    phone.follow("Add your hands")
    phone.follow("Deal 1")
    phone.enter("2 4 9 K 5 7 A")
    phone.page.evaluate("scrollTo(0, 0)")
    assert is_in_view(phone, phone.button("Save"))
    phone.tap("Save")
    phone.follow("Deal 1")
    phone.tap("Remove")
    phone.sees("Removed. Save puts it back.")
    assert phone.stored()[0]["hands"] == [""]
    phone.tap("Save")
    phone.sees("tossed")
    assert phone.stored()[0]["hands"] == ["2 4 9 K 5 7 A"]
