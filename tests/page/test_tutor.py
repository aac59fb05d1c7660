"""The tutor, and the lobby's suggestion and scores."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.page

# Tossing the first two cards of this hand is a blunder.
SET_UP = "cards=5H+5S+6H+7C+JD+KS&seat=0&score=45-44&target=61"


def test_the_tutor_asks_over_a_reload_and_the_first_choice_is_kept(phone):
    phone.open("play").page.get_by_role("switch", name="Tutor").check()
    phone.start_game(SET_UP)
    phone.toss()
    phone.sees("Are you sure")
    phone.page.reload()
    phone.sees("Are you sure")
    expect(phone.playable).to_have_count(0)
    phone.tap("Choose again")
    for place in (0, 2):
        phone.playable.nth(place).tap()
    phone.tap("Toss", "I am sure")
    phone.sees("Lead")
    first = phone.stored()[0]["rows"][0]
    assert (first["first_toss"], first["toss"]) == ("5H 5S", "5H 6H")


def test_a_newcomer_meets_novice_and_can_carry_on_from_the_score(phone):
    phone.open(f"play?{SET_UP}").tap("Start the game")
    phone.sees("Against novice")
    phone.open("play").sees("You 45, Computer 44")


def test_a_game_played_brings_a_suggestion_from_its_rating(phone):
    phone.start_game()
    phone.play_out()
    deals = len(phone.stored()[0]["rows"])
    phone.open("play").sees(f"Going by your last {deals} deals")
    expect(phone.page.get_by_role("radio", name="Suggested")).to_have_count(1)
    expect(phone.page.get_by_role("radio", name="Greedy")).to_be_checked()
