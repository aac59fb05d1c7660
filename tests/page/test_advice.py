"""Tossing, counting, pegging and keeping score."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from cribopt import rank_discards, win_odds

pytestmark = pytest.mark.page

HAND = "5H 5S JD 4C 6H KS"
TOSSED = ".answer .marked"
ROLLOUT_LAYOUT = """() => [...document.querySelectorAll(".rollout, .rollout button")]
  .map((each) => [each.offsetLeft, each.offsetTop, each.offsetWidth, each.offsetHeight])"""


def test_a_first_visit_has_advice_one_tap_away(phone):
    phone.open().tap("Show me an example")
    phone.sees("+22.22 points")
    assert phone.cards(TOSSED) == ["jack of diamonds", "king of spades"] * 2
    expect(phone.page.locator(TOSSED).first).to_be_in_viewport()


@pytest.mark.parametrize("cards", ["2H 3H 4H 9H JS KD", "2 3 4 9 J K"])
def test_tapped_cards_get_the_command_s_advice_and_reasons(phone, cards):
    phone.open().choose("Pone")
    phone.enter(cards)
    rows = rank_discards(cards, role="pone").pone
    phone.sees(f"{rows[0].total:+.2f} points".replace("-", "−"))
    phone.page.locator("button.toss-row").nth(3).tap()
    phone.sees(f"costs {rows[3].behind:.2f} points")
    expect(phone.page.locator(".cuts li")).to_have_count(13)


def test_a_position_is_in_the_address_and_back_returns_to_it(phone):
    field = phone.open().page.get_by_label("Type or paste cards")
    field.fill("five of hearts, 5♠ J♦ 4♣ 6♥ K♠ at 61-70*")
    field.press("Enter")
    win = f"Wins {rank_discards(HAND, score='61-70*').pone[0].win:.0%}"
    phone.sees(win)
    phone.tap("New hand")
    phone.sees("What should I toss?")
    phone.page.go_back()
    phone.sees(win)
    phone.page.reload()
    phone.sees(win)


def test_bad_input_is_explained_and_stays_text(phone):
    field = phone.open().page.get_by_label("Type or paste cards")
    field.fill("<img src=x>")
    field.press("Enter")
    expect(phone.page.get_by_role("alert")).to_be_visible()
    expect(field).to_have_value("<img src=x>")
    assert phone.page.locator("main img").count() == 0
    phone.open("toss?cards=5H+5H+JD+4C+6H+KS").sees("5H is given twice")
    phone.open("toss?seat=7").sees("This address cannot be read")
    phone.open("constructor").sees("This address cannot be read")


def test_the_keyboard_alone_gets_advice(phone):
    phone.open().button("2").focus()
    for key in ["Enter", "Tab"] * 6:
        phone.page.keyboard.press(key)
    phone.sees("As dealer")
    assert phone.page.url.endswith("cards=2+3+4+5+6+7")


def test_a_toss_leads_into_the_pegging_with_gos_and_undo(phone):
    phone.open(f"toss?cards={HAND}").follow("Peg it as dealer")
    phone.enter("2D")
    phone.tap("Begin the play")
    phone.enter("K")
    phone.sees("Makes 15, for 2 points")
    phone.sees("scores 2 more at once")
    phone.tap("5 of hearts")
    phone.enter("Q 6")
    phone.sees("You: 4")
    phone.tap("Undo")
    phone.enter("4")
    phone.tap("Go")
    phone.sees("Nothing fits")
    phone.tap("Go")
    phone.sees("They: 0 · You: 3")


@pytest.mark.parametrize(
    "place", [f"toss?cards={HAND}&score=60-70", "peg?cards=2+5+8+K&starter=3&begun=1&score=60-70"]
)
def test_a_rollout_can_be_stopped_and_carried_on_and_moves_nothing(phone, place):
    panel, verdict = phone.page.locator(".rollout"), phone.page.locator(".rollout [role=status]")

    def layout():
        return phone.page.evaluate(ROLLOUT_LAYOUT)

    phone.open(place)
    before = layout()
    phone.tap("Roll out")
    expect(verdict).to_contain_text("settled")
    expect(panel.get_by_role("progressbar")).to_be_visible()
    assert layout() == before
    phone.tap("Stop")
    phone.settle()
    stopped_at = verdict.inner_text()
    assert layout() == before and "After 10,000" not in stopped_at
    phone.tap("Roll on")
    expect(verdict).not_to_have_text(stopped_at)
    phone.choose("Dealer")
    expect(phone.button("Stop")).to_have_count(0)
    expect(phone.page.locator("main")).not_to_contain_text("play-outs each")


@pytest.mark.parametrize("score", ["120-120", "60-70"])
def test_a_rollout_says_when_it_overturns_the_advice(phone, score):
    phone.open(f"toss?cards={HAND}&score={score}&seat=0")
    leaders = phone.page.locator(".leaders li")
    advised = leaders.first.locator(".chip").all_text_contents()
    phone.tap("Roll out")
    expect(phone.page.locator(".rollout")).to_contain_text("After 10,000", timeout=60_000)
    expect(phone.button("Stop")).to_have_count(0)
    (now,) = (
        each for each in leaders.all() if each.locator(".chip").all_text_contents() == advised
    )
    is_told = "Go by this" in phone.page.locator(".rollout").inner_text()
    assert is_told == ("Behind" in now.inner_text())


def test_tosses_within_the_error_are_shown_as_level(phone):
    cards, score = "2 3 6 9 Q K", "116-116"
    rows = rank_discards(cards, role="pone", score=score).pone
    level = [row for row in rows if 0 < row.win_behind <= row.error]
    phone.open(f"toss?cards={cards}&score={score}&seat=0").sees("It is close")
    expect(phone.page.locator("button.toss-row .level")).to_have_count(len(level))
    phone.sees(f"Keep, and lead {rows[0].lead}".replace("T", "10"))


def test_a_count_lights_up_each_combination_and_gives_rulings(phone):
    phone.open("count").choose("Crib")
    phone.enter("2H 4H 8H KH 9S")
    phone.sees("in the crib, the starter must match too")
    phone.page.locator("button.move").tap()
    assert phone.cards(".lit") == ["2 of hearts", "4 of hearts", "9 of spades"]
    phone.tap("Say it")
    expect(phone.page.locator(".aloud")).to_have_text("Fifteen two")
    phone.page.get_by_label("Settle a claim of").fill("6")
    phone.sees("4 too many")
    phone.choose("The play")
    phone.enter("8 7 7 6")
    phone.sees("8 7 7 6 is no run")


def test_the_board_keeps_a_game_through_undo_and_a_reload(phone):
    phone.open("board?target=61").tap("8", "12", "Undo")
    phone.choose("Them")
    phone.tap("More", "24", "Next deal")
    phone.sees(f"you win {win_odds('8-24*', target=61).pone.win:.0%}")
    phone.page.reload()
    expect(phone.page.get_by_role("img", name="Board: You 8, Them 24")).to_be_visible()
    phone.choose("Them")
    phone.tap("13", "13", "13")
    phone.sees("Game to them. A skunk!")
    phone.tap("New game", "Undo")
    phone.sees("Game to them")


def test_a_tap_on_the_win_map_reads_that_score(phone):
    phone.open("board/map").page.locator("canvas").tap()
    phone.sees(f"at 60-60*, you win {win_odds('60-60*').pone.win:.0%}")


def test_a_sheet_downloads(phone):
    pdf = PdfReader(phone.open("board/sheets").download("Download the crib sheet"))
    assert len(pdf.pages) == 2


def test_a_picked_card_is_forgotten_with_its_hand(phone):
    phone.open().tap("Show me an example")
    phone.tap("4 of clubs")
    phone.page.go_back()
    phone.enter("2 3")
    assert phone.page.url.endswith("cards=2+3")


def test_a_pasted_toss_is_no_part_of_the_keep(phone):
    field = phone.open("peg").page.get_by_label("Type or paste cards")
    field.fill("5H 5S JD cut 4C")
    field.press("Enter")
    phone.sees("Give 4 cards, and then the starter")
    field.fill(f"{HAND} toss JD KS cut 2D")
    field.press("Enter")
    phone.sees("Lead")
    assert "cards=5H+5S+4C+6H&starter=2D&toss=JD+KS" in phone.page.url


def test_cards_may_be_typed_without_choosing_a_field(phone):
    phone.open().page.keyboard.type("55j46k\n")
    phone.sees("As dealer")
    phone.open("peg?cards=7+8+9+K&seat=1&starter=J&begun=1").sees("2 for his heels")
    phone.page.keyboard.type("t")
    phone.sees("Your turn")
    assert phone.page.url.endswith("played=T")


def test_an_address_with_a_toss_opens_at_it_and_counted_cards_stay_in_sight(phone):
    phone.open("toss?cards=5H+5S+JD+4C+6H+KS&toss=5H+5S")
    expect(phone.page.locator(".toss-row[aria-expanded=true]")).to_be_in_viewport()
    phone.open("count?cards=5H+5S+JD+4C+6D").page.locator("button.move").last.tap()
    expect(phone.page.locator(".lit")).to_be_in_viewport(ratio=1)
