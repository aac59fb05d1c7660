"""Position on the Board, and a late toss."""

import pytest
from playwright.sync_api import expect

from cribopt import win_odds

pytestmark = pytest.mark.page


def test_the_map_marks_the_holes_and_says_where_you_stand(phone):
    holes = win_odds("98*-104", explain=True).dealer.standing.holes
    phone.open("board/map?score=98-104&seat=1").sees("You count out first")
    expect(phone.page.locator(".hole.yours")).to_have_text(list(map(str, holes)))
    phone.choose("Pone")
    expect(phone.page.locator(".hole.theirs")).to_have_count(len(holes))


def test_the_board_says_where_you_stand_between_deals(phone):
    phone.open("board").tap("13", "Next deal")
    phone.sees("As pone at 13-0*")
    phone.sees("Where you stand")
    phone.sees("You count out first")


def test_a_late_toss_has_win_first_and_a_typed_cut_is_answered(phone):
    phone.open("toss?cards=2+4+4+5+Q+K&score=118-118&seat=1").sees("Left out: the hand")
    expect(phone.page.locator(".heads span")).to_have_text(["Toss", "Win", "Peg"])
    field = phone.page.locator("form input").last
    field.fill("cut 2D")
    field.press("Enter")
    expect(phone.page.get_by_text("You toss before the cut")).to_be_visible()
