"""Games in a log: their scores, luck and errors; fair grades, the rating, and progress."""

import io
import json
from itertools import combinations, pairwise
from pathlib import Path

import pandas as pd
import pytest

from cribopt import CribbageError, play_match, plot, review_log, statistics, win_odds
from cribopt._coach.grading import logged_deal
from cribopt._coach.rating import DEALS_IN_A_GAME
from cribopt._logs.dates import read_dates
from cribopt._logs.finding_games import find_games
from cribopt._logs.reader import read_logs
from cribopt._logs.row import Defaults
from cribopt._rules.variant import SIX_CARD, TABLES

LOGS = Path(__file__).parent / "logs"
MATCH = LOGS / "match-1.1.csv"
SCORES = ["my_score", "opp_score"]
SCORED = "cards,role,toss,my_score,opp_score\n"


def frame():
    """Without the final scores, so that results must come from the cards."""
    return pd.read_csv(MATCH, dtype=str).drop(columns="final_score")


def graded(tmp_path, text, **options):
    (log := tmp_path / "log.csv").write_text(text)
    return review_log(log, **options)


@pytest.fixture(scope="module")
def review():
    return review_log(MATCH)


def test_a_log_of_the_second_form_opens_whole(review):
    header, *rows = (line.split(",") for line in MATCH.read_text().splitlines())
    assert (review.errors, review.notes) == ((), ())
    assert [logged_deal(deal).cells(header) for deal in review.deals] == [
        [int(cell) if cell.isdigit() else cell or None for cell in row] for row in rows
    ]


def test_a_game_s_result_is_its_start_luck_and_errors(review):
    assert [game.first_line for game in review.games] == [2, 6]
    for game, role in zip(review.games, ("dealer", "pone"), strict=True):
        deals = [deal for deal in review.deals if deal.line in game.lines]
        assert game.loss == pytest.approx(sum(d.win_loss for x in deals for d in x.decisions))
        assert game.start + game.luck - game.loss + game.opponent_loss == pytest.approx(game.result)
        assert game.luck_of_deal + game.luck_of_cut + game.other_luck == pytest.approx(game.luck)
        odds = win_odds((0, 0), role=role, target=61)
        assert game.start == game.chances[0] == pytest.approx(getattr(odds, role).win)
        assert (len(game.chances), game.chances[-1]) == (len(deals) + 1, game.result)


def test_their_errors_are_yours_in_the_log_from_their_side(review, tmp_path):
    play_match("greedy", "tips", games=2, seed=11, target=61, log=tmp_path / "theirs.csv")
    theirs = review_log(tmp_path / "theirs.csv").games[::-1]
    for mine, other in zip(review.games, theirs, strict=True):
        assert (mine.result, mine.score) == (1 - other.result, other.score[::-1])
        assert (mine.loss, mine.opponent_loss) == pytest.approx((other.opponent_loss, other.loss))
        assert mine.luck == pytest.approx(-other.luck, abs=1e-6)


def test_without_their_cards_their_errors_are_left_in_the_luck(review):
    blind = review_log(frame().drop(columns=["opp_toss", "opp_keep"]))
    for game, known in zip(blind.games, review.games, strict=True):
        assert (game.opponent_loss, game.loss) == (None, known.loss)
    assert blind.games[0].luck == pytest.approx(
        review.games[0].luck + review.games[0].opponent_loss
    )


def test_games_are_found_from_the_scores_alone(review):
    found = review_log(frame().drop(columns="game")).games
    assert [(game.lines, game.result) for game in found] == [
        (game.lines, game.result) for game in review.games
    ]


def test_a_game_from_paper_needs_no_scores(review):
    paper = review_log(frame().drop(columns=[*SCORES, "opp_keep"]))
    assert [deal.score for deal in paper.deals] == [deal.score for deal in review.deals]
    assert paper.games[0].luck == review.games[0].luck


def test_a_typed_score_that_disagrees_is_reported():
    rows = frame()[:2].assign(my_score=["0", "15"])
    (note,) = review_log(rows).notes
    assert "Line 3: the score is given as 15-6, but the cards of line 2 make it 14-6" in note


def test_an_unfinished_game_has_no_result_and_no_luck():
    review = review_log(frame()[:2])
    (game,) = review.games
    assert (game.result, game.luck, review.summary.record) == (None, None, None)


def test_his_heels_may_win_a_game(tmp_path):
    text = "game,starter," + SCORED + "1,JD,2S 3D 3S 6S 8S JC,dealer,6S 8S,120,100\n"
    (game,) = graded(tmp_path, text).games
    assert (game.result, game.score) == (1, (121, 100))


def test_stray_hands_are_no_game():
    assert review_log(LOGS / "train-1.0.csv").games == ()


@pytest.mark.parametrize("toss", ["5 6", "6 Q"])
def test_a_toss_that_serves_the_score_shows_no_points_lost(run, toss):
    row = f"{SCORED}2 5 5 6 Q Q,pone,{toss},115,119"
    (deal,) = json.loads(run("review", "-", "--format", "json", stdin=row).stdout)["deals"]
    assert deal["severity"] is None
    assert deal["loss"] > 4
    text = run("review", "-", stdin=row).stdout
    assert "You made no mistakes." in text
    assert f"{deal['loss']:.2f}" not in text


def test_a_toss_that_loses_no_chance_is_no_mistake(tmp_path):
    review = graded(tmp_path, SCORED + "A A 4 6 9 9,pone,9 9,120,100")
    assert (review.summary.mistakes, review.summary.discards.mistakes) == ((), 0)


def test_errors_are_named_by_their_size(tmp_path):
    rows = "".join(f"A 2 3 6 7 9,pone,{a} {b}\n" for a, b in combinations("A23679", 2))
    deals = sorted(graded(tmp_path, "cards,role,toss\n" + rows).deals, key=lambda deal: deal.loss)
    assert [*dict.fromkeys(deal.severity for deal in deals)] == [
        None,
        "inaccuracy",
        "mistake",
        "blunder",
    ]


def test_the_rating_falls_with_the_errors_and_narrows_with_the_deals(tmp_path):
    def rated(right, wrong):
        rows = "5 5 J 4 6 K,pone,J K\n" * right + "5 5 J 4 6 K,pone,5 5\n" * wrong
        return graded(tmp_path, "cards,role,toss\n" + rows).summary.rating

    ratings = [rated(60, 0), rated(57, 3), rated(45, 15), rated(0, 60)]
    assert ratings[0].win_rate == pytest.approx(0.5)
    assert (ratings[0].name, ratings[-1].name) == ("expert", "beginner")
    assert all(better.win_rate > worse.win_rate for better, worse in pairwise(ratings))
    assert all(0 <= r.interval[0] <= r.win_rate <= r.interval[1] <= 0.5 + 1e-9 for r in ratings)
    few, many = rated(57, 3), rated(228, 12)
    assert few.win_rate == pytest.approx(many.win_rate)
    assert few.interval[0] < many.interval[0] < many.interval[1] < few.interval[1]


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_the_rating_takes_a_game_to_be_as_long_as_it_is(table):
    found = statistics("games", games=500, **table.options)["game_deals"].value
    assert found == pytest.approx(DEALS_IN_A_GAME[table], abs=0.15)


def test_the_landmarks_are_in_order_of_strength(review):
    marks = review.summary.rating.landmarks
    assert [mark.player for mark in marks] == [
        *("points", "tips", "greedy", "casual", "novice", "random")
    ]
    assert all(better.win_rate > worse.win_rate for better, worse in pairwise(marks))


@pytest.fixture
def months(tmp_path):
    """Two files of tosses, in which the second month is the better."""
    header, hand = "date,club,cards,role,toss\n", "5 5 J 4 6 K,pone"
    (tmp_path / "a.csv").write_text(f"{header}2027-01-31,=Oak,{hand},5 5\n")
    (tmp_path / "b.csv").write_text(f"{header}2027-02-01,Elm,{hand},J K\n2027-02-07,,{hand},J K\n")
    return [tmp_path / "b.csv", tmp_path / "a.csv"]


@pytest.mark.parametrize(
    ("by", "groups"),
    [
        ("month", {"2027-01": 1, "2027-02": 2}),
        ("week", {"2027-01-25": 1, "2027-02-01": 2}),
        ("Club", {"Elm": 1, "=Oak": 1, "": 1}),
        ("file", {"b.csv": 2, "a.csv": 1}),
    ],
)
def test_several_files_are_grouped(months, by, groups):
    review = review_log(months, by=by)
    assert [(group.name, group.deals) for group in review.groups] == list(groups.items())
    assert [(deal.file, deal.line) for deal in review.deals][-1] == ("a.csv", 2)


def test_the_trend_is_drawn(months):
    for log in months:
        header, *rows = log.read_text().splitlines()
        log.write_text("\n".join([header, *rows * 10, *[",,5 5 J 4 6 K,pone,5 5"] * 10]))
    review = review_log(months, by="month")
    (line, *_) = plot(review).axes[0].lines
    assert list(line.get_ydata()) == [group.rating.win_rate for group in review.groups[:2]]


def test_what_cannot_be_grouped_or_would_count_twice_is_refused(months, refused):
    assert "no column 'venue'" in refused("review", *months, "--by", "venue")
    assert "needs dates" in refused("review", LOGS / "play-1.0.csv", "--by", "week")
    assert "given twice" in refused("review", months[0], months[0])
    assert "not a workbook" in refused("review", months[0], "--sheet", "March")


def test_a_date_that_reads_two_ways_is_refused_unless_its_column_settles_it():
    with pytest.raises(CribbageError, match="more than one day"):
        read_dates(["3/2/2027"])
    assert read_dates(["3/2/2027", "13/2/2027"])["3/2/2027"].month == 2
    assert read_dates(["3/2/2027", "2/13/2027"])["3/2/2027"].month == 3


def test_the_page_has_the_games_the_rating_and_red_suits(run, tmp_path):
    (log := tmp_path / "log.csv").write_text(MATCH.read_text().replace("G11.1", "<b>1"))
    run("review", log, "--by", "game", "-o", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert all(part in page for part in ("Games", "By game", "Starter", "14-6", "&lt;b&gt;1"))
    assert '<span class="red">♥' in page
    assert (page.count("<img"), "<b>" in page) == (2, False)


def test_a_match_s_log_does_not_depend_on_the_jobs(tmp_path):
    logs = [tmp_path / "one.csv", tmp_path / "two.csv"]
    for jobs, log in enumerate(logs, 1):
        play_match("greedy", "random", games=60, seed=2, target=61, log=log, jobs=jobs)
    one, two = (pd.read_csv(log).drop(columns="date") for log in logs)
    assert one.equals(two)
    assert one.game.nunique() == 60


@pytest.mark.slow
@pytest.mark.parametrize("player", ["expert", "greedy"])
def test_mean_luck_is_nil_and_every_result_is_found(tmp_path, player):
    match = play_match(player, "expert", games=60, seed=4, log=tmp_path / "log.csv")
    review = review_log(tmp_path / "log.csv")
    record = review.summary.record
    assert (record.finished, record.won / 60) == (60, match.win_rate)
    assert record.luck_interval[0] < 0 < record.luck_interval[1]
    assert (record.loss < 0.001) == (player == "expert") == (not review.summary.mistakes)


def test_a_drill_after_a_game_is_no_part_of_it(tmp_path):
    rows = ["dealer,0,0,G1", "pone,14,9,G1", "dealer,40,50,"]
    log = "cards,role,my_score,opp_score,game\n" + "".join(f"5 5 J 4 6 K,{row}\n" for row in rows)
    assert [game.lines for game in graded(tmp_path, log).games] == [(2, 3)]


def paper():
    return frame()[:4].drop(columns=SCORES)


@pytest.mark.parametrize("label", ["1", None])
@pytest.mark.parametrize("typed", ["9", "59"])
def test_a_mistyped_score_is_reported_and_splits_no_game(typed, label):
    review = review_log(frame()[:4].assign(my_score=["0", "14", typed, "42"], game=label))
    assert [(game.lines, game.result) for game in review.games] == [((2, 3, 4, 5), 0)]
    assert review.notes[0].startswith(f"Line 4: the score is given as {typed}-33")


@pytest.mark.parametrize("row", [0, 1])
@pytest.mark.parametrize(("column", "cell"), [("opp_toss", None), ("cards", "2X")])
def test_no_score_is_worked_out_across_a_gap(review, row, column, cell):
    rows = paper()
    rows.loc[row, column] = cell
    found, true = review_log(rows), {deal.line: deal.score for deal in review.deals}
    assert all(
        d.score in (None, true[d.line]) and (d.line <= row + 2 or not d.score) for d in found.deals
    )
    assert f"Line {row + 3}: the score cannot be worked out" in " ".join(found.notes)
    assert found.summary.record is None


def found_in(rows):
    """Without the grading, which takes the time."""
    (table,) = read_logs(rows, Defaults(SIX_CARD), None)[0].values()
    games, notes = find_games(table, Defaults(SIX_CARD))
    return [(len(game.deals), game.least) for game in games], " ".join(notes)


@pytest.mark.parametrize("labels", ["1...", "1.11", '1"""', "11.1"])
@pytest.mark.parametrize("score", [(None, None), ("14", "6")])
def test_a_label_may_be_left_for_the_one_above(labels, score):
    rows = paper().assign(game=[label.strip(".") for label in labels])
    rows.loc[1, SCORES] = score
    assert found_in(rows) == ([(4, (51, 61))], "")


def test_a_game_s_later_rows_are_never_taken_for_its_first():
    assert "Line 3: the score cannot" in found_in(paper().assign(game=["", *"111"]))[1]
    lost = paper().to_csv(index=False).replace("six-card", "six-card,a,b,c", 1)
    assert found_in(io.StringIO(lost))[0] == []


def test_a_note_says_what_a_game_lacks():
    assert "label its rows" in found_in(paper().drop(columns="game"))[1]
    assert "Line 2: a game needs its scores" in found_in(paper().drop(columns="opp_toss"))[1]
    assert "Lines 5 and 9: if the game ended here" in found_in(frame().drop(columns="played"))[1]


def test_a_final_score_gives_a_result_to_tosses_alone():
    rows = frame()[:4][["cards", "role", "toss", "target", *SCORES]]
    assert found_in(rows.assign(final_score=["", "", "", "51-64"])) == ([(4, (51, 61))], "")
    assert "Put yours first" in found_in(rows.assign(final_score="61 45"))[1]
    assert "another side went out" in found_in(frame()[:4].assign(final_score="61 55"))[1]


def test_scores_under_player_name_no_players():
    rows = frame().rename(columns={"my_score": "Player", "opp_score": "Opponent"})
    assert found_in(rows) == found_in(frame())


def test_a_game_s_first_row_dates_all_of_it():
    review = review_log(frame()[:2].assign(date=["3rd March 2027", None]), by="month")
    assert [(group.name, group.deals) for group in review.groups] == [("2027-03", 2)]


def test_an_error_at_the_skunk_line_is_called_that(run):
    text = run("review", "-", stdin=f"{SCORED}5H 5S JD 4C 6H KS,pone,5H 5S,78,119").stdout
    assert "mistake†" in text
    assert "this cost is at the skunk line" in " ".join(text.split())


def test_an_error_weighs_as_much_on_the_first_deal_as_soon_after(tmp_path):
    first, later = (
        graded(tmp_path, SCORED + f"5 5 J 4 6 K,pone,5 5,{at},{at}\n" * 2).summary.rating.points
        for at in (0, 2)
    )
    assert first == pytest.approx(later, rel=0.05)


@pytest.mark.parametrize("text", ["270314", "202711", "27-03-14"])
def test_a_date_is_not_guessed(text):
    with pytest.raises(CribbageError):
        read_dates([text])


def test_his_heels_may_end_a_game_from_paper():
    rows = frame().loc[[1, 0]].assign(my_score=["54", None], opp_score=["10", None])
    rows.loc[0, "played"] = None
    assert review_log(rows).games[0].result == 1


@pytest.mark.parametrize(("score", "result"), [("19", None), ("39", 1)])
def test_a_crib_that_is_not_given_wins_only_if_it_well_might(score, result):
    rows = frame().loc[[1, 2, 0], ["cards", "role", "toss", "starter", "played", *SCORES, "target"]]
    rows = pd.concat([frame().loc[[0], rows.columns], rows])
    rows.loc[2, "my_score"] = score
    assert review_log(rows).games[0].result == result


def test_each_player_s_games_are_kept_apart():
    both = pd.concat([frame()[:4].assign(player=name) for name in ("Ann", "Bob")])
    review = review_log(both.sort_index(kind="stable"))
    assert ([game.lines for game in review.games], review.notes) == (
        [(2, 4, 6, 8), (3, 5, 7, 9)],
        (),
    )


def test_a_column_game_that_means_something_else_makes_no_games(tmp_path):
    rows = ["pone,J K,20,30", "pone,J K,90,100", "dealer,J K,10,5"]
    text = "game," + SCORED + "".join(f"club,5 5 J 4 6 K,{row}\n" for row in rows)
    assert graded(tmp_path, text).games == ()


def test_a_stray_play_and_drills_leave_a_rating_as_it_was(tmp_path):
    tosses = "cards,role,toss,played,game\n" + "5 5 J 4 6 K,pone,J K,,\n" * 30
    more = "5 5 J 4 6 K,pone,,4 T 5 T go 5 T 6 T,\n" + "5 5 J 4 6 K,pone,5 5,,drill\n" * 5
    assert graded(tmp_path, tosses + more).summary.rating == graded(tmp_path, tosses).summary.rating


def test_one_file_s_dates_do_not_settle_another_s(months):
    for log, day in zip(months, ("3/4/2027", "25/3/2027"), strict=True):
        log.write_text(f"date,cards\n{day},5 5 J 4 6 K\n")
    with pytest.raises(CribbageError, match="more than one day"):
        review_log(months, by="month")


def test_the_log_s_own_columns_can_be_grouped():
    assert [g.name for g in review_log(frame()[:2], by="my_score").groups] == ["0", "14"]
