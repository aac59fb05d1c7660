"""Drills of one motif, and the habits and errors that lead to them."""

import re

import pytest
from playwright.sync_api import expect

from cribopt._analysis.motifs.names import MOTIFS

pytestmark = pytest.mark.page

# Two games' worth of one error.
BROKEN_RUNS = b"cards,role,toss\n" + b"2H 6H 7S 8C 9S KS,pone,9S KS\n" * 18


def test_every_motif_is_listed_and_a_card_is_judged_by_the_one_chosen(phone):
    phone.open("train").page.get_by_role("button", name="One idea").tap()
    expect(phone.page.locator("main a.item")).to_have_count(len(MOTIFS))
    phone.follow("Do not offer a run.")
    phone.sees("1 of 10")
    phone.sees("Do not offer a run.")
    phone.playable.first.tap()
    expect(phone.page.locator(".verdict")).to_contain_text("nets")
    phone.tap("Next")
    phone.sees("2 of 10")
    phone.page.reload()
    phone.sees("2 of 10")
    assert "kind=offered-run" in phone.page.url


def test_the_level_goes_with_the_motif(phone):
    phone.open("train?level=easy").page.get_by_role("button", name="One idea").tap()
    phone.follow("Feed your own crib.")
    phone.sees("Toss two to your crib")
    assert "level=easy" in phone.page.url


def test_a_habit_has_its_cost_in_a_game_and_leads_to_its_drill(phone):
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": BROKEN_RUNS}
    phone.open("progress").page.get_by_label("Import a log").set_input_files(file)
    phone.sees("Breaking up a run")
    expect(phone.page.locator(".habits")).to_contain_text(
        re.compile(r"Keep a run together\.18 times · costs \d\.\d\d points a game")
    )
    phone.follow("Breaking up a run")
    phone.sees("1 of 10")
    phone.toss()
    expect(phone.page.locator(".verdict")).to_contain_text("Against")
    assert "kind=broken-run" in phone.page.url
