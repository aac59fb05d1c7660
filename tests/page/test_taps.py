"""A tap does what was under the finger when it was made."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.page.slow_engine import SlowEngine

pytestmark = pytest.mark.page

HAND = "5H+5S+JD+4C+6H+KS"
PEG = "peg?cards=4C+5H+5S+6H&begun=1"
PLACES = """() => [...document.querySelectorAll(".keys .key, .aside .button, .hand .card")]
  .map((each) => [each.offsetLeft, each.offsetTop, each.offsetWidth, each.offsetHeight])"""

TAP_AFTER_EACH_REFUSAL = """async (ranks) => {
  for (const rank of ranks) {
    document.querySelector(`.key[aria-label="${rank}"]`).click();
    while (!document.querySelector("main > .notices").textContent.startsWith(rank))
      await new Promise((resolve) => setTimeout(resolve, 10));
  }
}"""
CLEAR = """() => [...document.querySelectorAll(".key")]
  .find((key) => key.textContent === "Clear").click()"""


@pytest.fixture
def engine(phone):
    return SlowEngine(phone.page)


def entered(phone, name):
    return parse_qs(phone.page.url.partition("?")[2]).get(name, [""])[0]


def type_in(phone, text):
    field = phone.page.get_by_label("Type or paste cards")
    field.fill(text)
    field.press("Enter")
    expect(field).to_have_value("")


@pytest.mark.parametrize("place", [PEG, "count?of=play"])
def test_taps_show_at_once_and_outlast_a_slow_engine_and_a_reload(phone, engine, place):
    phone.open(place)
    engine.hold()
    phone.enter("4 K 6 9 Go Go 5 8 5 8 2")
    phone.tap("Undo")
    phone.sees("Tapped 4 K 6 9 Go Go 5 8 5 8")
    expect(phone.page.locator(".pile .card")).to_have_count(8)
    phone.page.reload()
    phone.sees("The play is over")
    assert [word[0] for word in entered(phone, "played").split()] == list("4K69gg5858")


def test_a_tap_that_breaks_a_rule_is_named_and_the_rest_stand(phone, engine):
    phone.open(PEG)
    engine.hold()
    phone.enter("4 K Q 6")
    engine.release()
    phone.sees("Q was not taken: it is your turn")
    assert entered(phone, "played") == "4C K 6H"
    phone.button("Go").tap(force=True)
    phone.sees("Go was not taken: any card fits on 20")


def test_a_refusal_counts_those_that_it_replaces_and_goes_with_the_play(phone):
    phone.open("count?of=play&played=K+Q+9")
    # The page makes these taps itself, so that a busy machine cannot make them late.
    phone.page.evaluate(TAP_AFTER_EACH_REFUSAL, ["5", "6", "7"])
    phone.sees("7 was not taken: the count is 29, and cannot pass 31. 2 other taps also had no")
    phone.page.evaluate(CLEAR)
    assert phone.page.locator("main > .notices p").all_text_contents() == [
        "Cleared the play.Put back"
    ]


def test_of_two_cards_that_look_the_same_the_one_that_was_tapped_is_laid(phone):
    places = phone.open("peg?cards=5+4+5+5&begun=1").page.locator(".holding .hand .card")

    def gaps():
        return places.evaluate_all("all => all.map((each) => each.matches('.gap'))")

    places.nth(3).tap()
    assert gaps() == [False, False, False, True]
    phone.enter("2")
    phone.sees("Your turn")
    places.nth(2).tap()
    phone.sees("Tap their card")
    assert gaps() == [False, False, True, True]
    phone.tap("Undo")
    phone.sees("Your turn")
    assert gaps() == [False, False, False, True]


def test_nothing_on_peg_moves_from_the_lead_to_the_end_of_the_game(phone):
    phone.open(f"{PEG}&score=100-119")
    before = phone.page.evaluate(PLACES)
    for key in ["4", "K", "6", "9", "Go", "Go", "5", "8", "5", "8"]:
        phone.enter(key)
        expect(phone.page.locator(".said")).not_to_contain_text("Tapped")
        assert phone.page.evaluate(PLACES) == before
    phone.sees("That ends the game. They win.")


def test_a_starter_can_be_added_in_the_middle_of_the_play(phone):
    phone.open(f"{PEG}&played=4C+K").tap("Add the starter")
    phone.enter("JD")
    phone.tap("Back to the play")
    phone.sees("2 for his heels")
    assert (entered(phone, "starter"), entered(phone, "played")) == ("JD", "4C K")


@pytest.mark.parametrize(
    ("place", "act", "said"),
    [
        (f"{PEG}&played=4C+K", lambda phone: phone.choose("Dealer"), "Cleared the play."),
        (f"{PEG}&played=4C+K", lambda phone: phone.tap("New hand"), "the cards and the play."),
        ("count?of=play&played=4+K", lambda phone: phone.tap("Clear"), "Cleared the play."),
        (f"toss?cards={HAND}", lambda phone: type_in(phone, "10-9"), "Replaced the cards."),
        (
            f"toss?cards={HAND}&score=60-70",
            lambda phone: phone.tap("New hand"),
            "Cleared the cards and the score.",
        ),
        (
            f"toss?cards={HAND}",
            lambda phone: phone.page.get_by_label("Table and target").select_option("doubles 121"),
            "Cleared the cards.",
        ),
    ],
    ids=["seat", "new keep", "clear", "text", "new hand", "table"],
)
def test_what_is_thrown_away_can_be_put_back(phone, place, act, said):
    act(phone.open(place))
    phone.sees(said)
    expect(phone.button("Put back")).to_be_in_viewport(ratio=1)
    phone.tap("Put back")
    assert phone.page.url.endswith(place)


def test_a_typed_score_or_starter_leaves_the_cards(phone):
    type_in(phone.open(f"toss?cards={HAND}"), "61-70*")
    assert (entered(phone, "cards"), entered(phone, "score")) == (HAND.replace("+", " "), "61-70")
    type_in(phone.open("count?cards=5H+5S+JD+4C"), "cut 6H")
    assert entered(phone, "cards") == "5H 5S JD 4C 6H"


def test_a_corrected_card_takes_a_suit_and_the_next_rank_is_another_card(phone):
    phone.open("toss?cards=2+3+4").page.locator(".felt .hand button").nth(1).tap()
    phone.enter("9H K Q")
    assert entered(phone, "cards") == "2 9H 4 K Q"


def test_a_second_tap_does_not_press_what_the_first_put_in_its_place(phone):
    phone.open(f"toss?cards={HAND}&score=60-70")
    phone.tap_again_when(phone.button("Roll out"), "document.body.textContent.includes('Stop')")
    expect(phone.button("Stop")).to_be_enabled()
    phone.tap("Stop")
    expect(phone.button("Stop")).to_have_count(0)


def test_a_second_tap_on_toss_does_not_skip_the_grade(phone):
    phone.open("train?kind=discard&seed=1")
    for place in (0, 1):
        phone.page.locator(".felt .hand > button").nth(place).tap()
    phone.tap_again_when(phone.button("Toss"), "document.querySelector('.verdict')")
    expect(phone.button("Next")).to_be_enabled()
    expect(phone.page.locator(".verdict")).to_be_visible()


def test_a_late_skip_starts_no_game(phone):
    phone.start_game("target=61&score=60-60")
    box = phone.button("Toss").bounding_box()
    phone.play_out()
    assert phone.button("Skip").bounding_box() == box
    expect(phone.button("Skip")).to_be_disabled()


def test_a_card_shows_as_chosen_before_the_engine_answers(phone, engine):
    phone.start_game("seat=0")
    phone.toss()
    expect(phone.playable).to_have_count(4)
    engine.hold()
    phone.playable.first.tap()
    expect(phone.page.locator(".game > .hand [aria-pressed=true]")).to_have_count(1)
    engine.release()
    expect(phone.page.locator(".game > .hand .gap")).to_have_count(1)


def test_a_reload_or_another_screen_does_not_skip_the_show(phone):
    phone.start_game("seat=0")
    phone.play_until(phone.button("Deal"))
    shown = phone.page.locator(".show li").all_text_contents()
    for interrupt in (phone.page.reload, lambda: (phone.follow("Toss"), phone.follow("Play"))):
        interrupt()
        phone.play_until(phone.button("Deal"))
        assert phone.page.locator(".show li").all_text_contents() == shown
    phone.tap("Deal")
    expect(phone.playable).to_have_count(6)
    phone.page.reload()
    expect(phone.playable).to_have_count(6)


@pytest.mark.parametrize(("way_out", "cards"), [("Try again", 4), ("Undo", 6)])
def test_a_refused_move_of_the_computer_s_leaves_a_way_on(phone, engine, way_out, cards):
    phone.start_game("seat=0")
    engine.refuse("advance")
    phone.toss()
    expect(phone.page.get_by_role("alert")).to_be_in_viewport()
    engine.release()
    phone.tap(way_out)
    expect(phone.playable).to_have_count(cards)


def test_a_toss_that_is_opened_stays_under_the_finger(phone):
    rows = phone.open(f"toss?cards={HAND}&seat=0").page.locator("button.toss-row")
    # As in Safari, where the browser does nothing to keep the reader's place.
    phone.page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    rows.nth(0).tap()
    phone.sees("Your hand with each cut")
    rows.nth(3).scroll_into_view_if_needed()
    before = rows.nth(3).bounding_box()
    rows.nth(3).tap()
    expect(rows.nth(3)).to_have_attribute("aria-expanded", "true")
    phone.sees("Your hand with each cut")
    assert rows.nth(3).bounding_box() == pytest.approx(before, abs=1)
