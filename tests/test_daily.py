"""The daily hand: the same for everyone, hard, and silent about its answer until asked."""

import datetime
import json
import sys

import pexpect
import pytest
from PIL import Image

import cribopt
from cribopt._coach import daily_list, daily_search
from cribopt._coach.daily import puzzle_of
from cribopt._rules.cards import pretty, spelled
from tests.browsers import ask

SCORED, UNSCORED = "2027-01-03", "2027-01-02"
DATES = [daily_list.FIRST_DAY + datetime.timedelta(days) for days in range(daily_list.DAYS)]


@pytest.mark.parametrize(
    ("date", "role", "cards", "score"),
    [
        ("2027-01-01", "dealer", "AC 2H 3C 4H 5H TS", (98, 96)),
        (UNSCORED, "dealer", "4D 5H 7C 7H 8C QS", None),
        (SCORED, "pone", "2C 4C 4D 5S 9D KH", (107, 105)),
        ("2030-01-03", "pone", "2C 4C 4D 5S 9D KH", (107, 105)),
    ],
)
def test_a_date_keeps_its_hand(date, role, cards, score):
    hand = cribopt.daily_hand(date)
    assert (hand.role, spelled(hand.cards), hand.score) == (role, cards, score)


def test_no_hand_repeats_in_three_years_and_most_have_a_score():
    hands = [daily_list.listed_for(day) for day in DATES]
    assert len({hand.line for hand in hands}) == len(daily_list.lines()) == len(DATES)
    assert 0.7 < sum(hand.score is not None for hand in hands) / len(hands) < 0.9


@pytest.mark.parametrize("step", [7, pytest.param(1, marks=pytest.mark.slow)])
def test_the_answer_is_the_advice_leads_clearly_and_is_not_the_best_hand(step):
    """If new networks fail this, run python -m cribopt._coach.daily_search."""
    for day in DATES[::step]:
        hand = cribopt.daily_hand(day, answer=True)
        rows = cribopt.rank_discards(hand.cards, role=hand.role, score=hand.score).seat(hand.role)
        best, second = rows[:2]
        lead = best.win - second.win if hand.score else best.total - second.total
        assert (hand.answer.toss, hand.answer.lead) == (best.toss, pytest.approx(lead))
        assert lead > 2.9 * second.error == 2.9 * hand.answer.error, day
        assert lead > (0.019 if hand.score else 0.39), day
        assert best.hand < max(row.hand for row in rows) - 0.09, day


def test_the_search_keeps_a_hard_hand_and_replaces_an_easy_one(tmp_path, monkeypatch):
    first, second = daily_list.lines()[:2]
    file = tmp_path / "hands.txt"
    monkeypatch.setattr(daily_list, "FILE", file)
    monkeypatch.setattr(daily_list, "DAYS", 2)
    monkeypatch.setattr(daily_list, "lines", lambda: [second, "dealer,AC 2D 5C 5D 5H JS,"])
    file.touch()
    daily_search.rewrite_list()
    assert file.read_text().splitlines() == [second, second]
    assert daily_search.is_hard(puzzle_of(daily_list.read_line(first)))


def test_without_a_date_it_is_the_local_day():
    before, hand = datetime.date.today(), cribopt.daily_hand()
    assert hand.date in (str(before), str(datetime.date.today()))
    assert cribopt.daily_hand(datetime.datetime(2027, 1, 3, 23, 59)).date == SCORED


@pytest.mark.parametrize("form", ["table", "json", "csv", "markdown"])
def test_a_pipe_gets_the_question_alone_and_its_input_is_not_read(run, form):
    hand = cribopt.daily_hand(SCORED, answer=True)
    shown = run("daily", "--date", SCORED, "--format", form, stdin="TC KH\n").stdout
    assert f"#/daily?date={SCORED}" in shown
    # The keep may be four neighbours among the six, so look for it outside them.
    shown = shown.replace(pretty(hand.cards), "").replace(spelled(hand.cards), "")
    keep = hand.answer.keep
    assert not [text for text in (pretty(keep), spelled(keep), "lead", "%") if text in shown]


@pytest.mark.parametrize("date", [SCORED, UNSCORED])
def test_the_command_the_library_and_the_page_grade_alike(run, date):
    answer = cribopt.daily_hand(date, answer=True).answer
    for toss, is_right in ((spelled(answer.toss), True), (spelled(answer.obvious), False)):
        hand = cribopt.daily_hand(date, toss=toss, site="https://example.org/crib/#/toss")
        words = "daily", "--date", date, "--toss", toss, "--site", "https://example.org/crib/"
        assert json.loads(run(*words, "--format", "json").stdout) == hand.to_dict()
        assert hand.link == f"https://example.org/crib/#/daily?date={date}"
        assert (hand.yours.severity is None) == is_right
        assert ask("daily", date=date, toss=toss)["verdict"]["is_right"] == is_right
        shown = run(*words).stdout
        assert ("Right." in shown) == is_right
        assert max(map(len, shown.splitlines())) <= 80


def test_a_newcomer_meets_no_star_and_is_told_what_win_is():
    reply = json.dumps(ask("daily", date="2027-01-03", explain=True))
    assert "The score is" in reply and "*" not in reply
    assert "Win is your chance of winning the game: an estimate, not exact." in reply


def test_what_the_page_shares_is_the_same_before_and_after_the_answer():
    before, after = (ask("daily", date=SCORED, explain=explain) for explain in (False, True))
    assert after["verdict"]["best"]
    assert before == after | {"verdict": None}


def test_the_picture_is_the_same_before_and_after_the_answer(run, tmp_path):
    before, after = tmp_path / "before.png", tmp_path / "after.png"
    run("daily", "--date", SCORED, "-o", before)
    run("daily", "--date", SCORED, "-o", after, "--answer")
    assert before.read_bytes() == after.read_bytes()
    with Image.open(before) as picture:
        assert picture.size == (1200, 630)


@pytest.mark.parametrize(
    ("option", "text"),
    [
        *(("--date", text) for text in ("", "today", "2027-02-30", "2027-W01-1", "20270103")),
        *(("--date", text) for text in ("0001-01-01", "9999-12-31", "3/1/2027")),
        ("--toss", "AH"),
        ("--site", "example.org"),
        ("-o", "hand.gif"),
    ],
)
def test_bad_input_gets_one_line_that_names_it(refused, option, text):
    assert text in refused("daily", "--date", SCORED, option, text)


@pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs a pseudo-terminal")
def test_a_terminal_is_asked_until_it_answers():
    words = ["-m", "cribopt", "daily", "--date", UNSCORED]
    with pexpect.spawn(sys.executable, words, encoding="utf-8", timeout=120) as terminal:
        for typed in ("K K K", "answer"):
            terminal.expect("quit:")
            assert "keep" not in terminal.before
            terminal.sendline(typed)
        terminal.expect(pexpect.EOF)
        assert " and keep " in terminal.before
