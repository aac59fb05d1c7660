"""The one record of a game: its identity, undos and muggins, and logs of earlier releases."""

import io
from pathlib import Path

import pandas as pd
import pytest

from cribopt import review_log
from cribopt._coach.grading import Method, logged_deal
from cribopt._coach.own_mistakes import OwnMistakes
from cribopt._logs.finding_games import games_in
from cribopt._logs.identity import brought_up_to_date
from cribopt._logs.records import read_records
from cribopt._logs.row import Defaults
from tests.log_files import HAND, read

LOGS = Path(__file__).parent / "logs"


def match(**changes):
    return pd.read_csv(LOGS / "match-1.1.csv", dtype=str).assign(**changes)


def records(rows, source="log.csv"):
    text = rows if isinstance(rows, str) else rows.to_csv(index=False)
    return read_records(read(text), Defaults(), source)


def stored(games):
    """As the page keeps them."""
    return games_in([deal.as_row() for game in games for deal in game.deals.values()])


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("play-1.0.csv", [(59, 61)]),
        ("train-1.0.csv", []),
        ("match-1.1.csv", [(51, 61), (61, 53)]),
        ("play-1.1.csv", [(18, 61), (43, 61), (52, 61), (23, 61, 33), (61, 33)]),
    ],
)
def test_a_log_of_an_earlier_release_opens_whole(name, scores):
    header, *rows = (line.split(",") for line in (LOGS / name).read_text().splitlines())
    review = review_log(LOGS / name)
    assert (review.errors, [game.score for game in review.games]) == ((), scores)
    assert all(deal.decisions for deal in review.deals)
    assert [logged_deal(deal).cells(header) for deal in review.deals] == [
        [int(cell) if cell.isdigit() else cell or None for cell in row] for row in rows
    ]


@pytest.mark.parametrize(
    "log", [*sorted(LOGS.glob("club/[!a]*.csv")), LOGS / "play-1.1.csv"], ids=lambda log: log.stem
)
def test_a_game_is_the_same_apart_from_its_file(log):
    games = records(log.read_text()).games
    again = stored(games)
    assert (
        [(g.id, g.won, g.least, g.most) for g in again]
        == [(g.id, g.won, g.least, g.most) for g in games]
        != []
    )
    assert not any(update.is_changed for update in brought_up_to_date(again, games))


def test_drills_are_no_games_even_where_their_scores_rise():
    rows = [f"{HAND},{role},J K,{at},{at},Drill\n" for role, at in (("pone", 0), ("dealer", 9))]
    found = records("cards,role,toss,my_score,opp_score,game\n" + "".join(rows))
    assert (found.games, found.deals, len(found.drills)) == ([], [], 2)


@pytest.mark.parametrize("labels", [[*"11112222"], None])
@pytest.mark.parametrize("line", [0, 1, 3])
@pytest.mark.parametrize("change", [{"cards": "2X"}, {"toss": None, "played": None}])
def test_a_corrected_row_brings_its_game_up_to_date(labels, line, change):
    rows = match(game=labels)
    before = rows.copy()
    before.loc[line, list(change)] = list(change.values())
    kept = stored(records(before).games)
    first, second = brought_up_to_date(kept, records(rows, "log (1).csv").games)
    assert (len(kept), first.is_changed, second.is_changed) == (2, True, False)
    assert [first.after.id, second.after.id] == [game.id for game in kept]
    assert (len(first.after.deals), first.after.score) == (4, (51, 61))


@pytest.mark.parametrize("rest", [slice(0, 4), slice(2, 4), slice(1, 4)])
def test_a_game_read_in_two_goes_is_one(rest):
    kept = stored(records(match()[:2]).games)
    (update,) = brought_up_to_date(kept, records(match()[rest]).games)
    assert (update.before, len(update.after.deals), update.after.score) == (kept[0], 4, (51, 61))


def test_another_game_with_the_same_label_is_new():
    kept = stored(records(match(game="1")[:4]).games)
    (update,) = brought_up_to_date(kept, records(match(game="1")[4:]).games)
    assert (update.before, update.after.id == kept[0].id) == (None, False)


def test_two_score_cards_are_not_taken_for_each_other():
    kept = stored(records("Game,Spread\n1,+24\n2,-5\n", "may.csv").games)
    june, corrected = (
        records("Game,Spread\n1,+24\n2,-6\n", name).games for name in ("june.csv", "may.csv")
    )
    assert [update.before for update in brought_up_to_date(kept, june)] == [None, None]
    assert [update.is_changed for update in brought_up_to_date(kept, corrected)] == [False, True]


@pytest.fixture(scope="module")
def plain():
    return review_log(match()[:4])


@pytest.mark.parametrize(
    ("column", "first", "kind"), [("first_toss", "5C JC", "toss"), ("first_laid", "5C", "peg")]
)
def test_an_undo_is_graded_by_the_first_choice_and_is_no_luck(plain, column, first, kind):
    review = review_log(match()[:4].assign(**{column: [None, first, None, None]}))
    (game,), (before,) = review.games, plain.games
    decision = next(each for each in review.deals[1].decisions if each.kind == kind)
    assert (" ".join(decision.chosen), decision in game.mistakes) == (first, True)
    assert (game.score, game.chances, review.notes) == (before.score, before.chances, ())
    assert (game.luck, game.loss) == pytest.approx((before.luck, before.loss))
    assert game.luck_of_cut == before.luck_of_cut
    assert game.taken_back > 0 == before.taken_back


def test_a_first_choice_that_could_not_be_made_is_a_bad_row():
    review = review_log(match()[:2].assign(first_toss=["2C 3C", None], first_laid=[None, "KS"]))
    assert [error.line for error in review.errors] == [2, 3]
    assert len(review.games[0].lines) == 2


def test_muggins_are_an_error_and_the_score_is_worked_out_with_them():
    rows = match()[:2].assign(muggins=["-4 4", None], final_score=[None, "50 61"])
    review = review_log(rows.drop(columns=["my_score", "opp_score"]))
    honest = review_log(rows.drop(columns="muggins")).games[0]
    (game,) = review.games
    assert (review.deals[1].score, review.notes) == ((10, 10), ())
    assert game.muggins == pytest.approx(honest.chances[1] - game.chances[1])
    assert game.loss == pytest.approx(
        game.muggins + sum(each.win_loss for deal in review.deals for each in deal.decisions)
    )
    assert game.start + game.luck - game.loss + game.opponent_loss == pytest.approx(game.result)


def test_muggins_that_lose_a_won_game_cost_all_of_it():
    rows = match()[7:].assign(muggins="-9 9", final_score="58 61")
    assert review_log(rows).games[0].muggins == 1


def test_a_column_muggins_may_be_the_user_s_own(plain):
    assert review_log(match()[:4].assign(muggins="yes")).games == plain.games


def test_drills_serve_the_errors_in_the_order_that_they_are_listed():
    scored = [f"{HAND},pone,{toss},60,60\n" for toss in ("4 K", "6 K", "4 6", "4 J", "6 J", "5 4")]
    text = "cards,role,toss,my_score,opp_score\n" + "".join(scored) + f"{HAND},pone,5 5,,\n"
    review = review_log(io.StringIO(text))
    listed = [error.line for error in review.summary.mistakes]
    lines = OwnMistakes(review.deals, Method(), 0, None).lines
    assert (len(listed), lines[:6], len(lines)) == (6, listed, 7)
