"""Games as people keep them: results, score cards, scores, keeps and forgotten cards."""

import io
import json
import re
from itertools import combinations_with_replacement
from pathlib import Path

import pandas as pd
import pytest

from cribopt import CribbageError, parse_cards, play_match, plot, review_log
from cribopt._coach.grading import Method
from cribopt._coach.own_mistakes import OwnMistakes
from cribopt._logs.endings import read_ending
from cribopt._logs.finding_games import find_games
from cribopt._logs.row import Defaults
from cribopt._logs.unseen_points import Shown, most_points
from tests.log_files import HAND, read, row, workbook

LOGS = Path(__file__).parent / "logs"
CLUB = LOGS / "club"


def reviewed(text, **options):
    return review_log(io.StringIO(text), **options)


def results(review):
    assert review.errors == ()
    return [(game.result, game.score) for game in review.games]


def said(review):
    return " ".join(review.notes)


def test_a_game_that_ends_on_61_is_a_game_to_61():
    review = review_log(CLUB / "game_to_61.csv")
    assert (results(review), review.games[0].target) == ([(1, (61, 50))], 61)
    assert "Line 5: the final score has a side on 61, so it is read as a game to 61" in said(review)
    told = review_log(CLUB / "game_to_61.csv", target=61)
    assert (review.deals, review.games) == (told.deals, told.games)


def test_a_target_that_is_given_is_not_overruled():
    review = review_log(CLUB / "game_to_61.csv", target=121)
    assert results(review) == [(None, (55, 41))]
    assert "Line 5: the final_score is not used" in said(review)


def test_a_short_game_leaves_the_game_before_it_as_long_as_it_was():
    rows = ["0,0,", "40,35,", "90,88,", "0,0,", "30,20,", "50,45,55-61"]
    review = reviewed("my_score,opp_score,final_score\n" + "\n".join(rows))
    assert [(game.target, game.result) for game in review.games] == [(121, None), (61, 0)]


def test_a_result_may_have_a_letter():
    review = review_log(CLUB / "result_with_a_letter.csv")
    assert (results(review), review.notes) == ([(1, (121, 115))], ())


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("121 115", (True, (121, 115))),
        ("Won (124–115)", (True, (121, 115))),
        ("115:121 L", (False, (115, 121))),
        ("L 121-115", (False, (115, 121))),
        ("lost by 37", (False, (84, 121))),
        ("+24", (True, (121, 97))),
        ("w", (True, None)),
        ("W 100-90", (True, None)),
        *(
            (text, None)
            for text in ("W 115-121", "121-121", "98-104", "L +5", "24", "well", "+122", "W 2-1")
        ),
    ],
)
def test_an_ending_is_read_unless_it_contradicts_itself(text, ending):
    assert read_ending(text, 2, 121) == ending


def test_games_written_at_once_are_told_apart_by_their_labels():
    review = review_log(CLUB / "two_games_interleaved.csv")
    assert [game.lines for game in review.games] == [(2, 5, 7, 9, 10), (3, 4, 6, 8, 11)]
    assert (results(review), review.notes) == ([(0, (39, 61)), (0, (53, 61))], ())


@pytest.mark.parametrize("dropped", [[], ["my_score", "opp_score", "final_score"]])
@pytest.mark.parametrize("labels", ["12", "AB"])
def test_games_may_take_turns_row_by_row(labels, dropped):
    rows = pd.read_csv(LOGS / "match-1.1.csv", dtype=str).loc[[0, 4, 1, 5, 2, 6, 3, 7]]
    games = find_games(
        read(rows.assign(game=[*labels] * 4).drop(columns=dropped).to_csv(index=False)), Defaults()
    ).games
    assert [(len(game.deals), game.score) for game in games] == [(4, (51, 61)), (4, (61, 53))]


@pytest.mark.parametrize("dropped", [[], ["my_score", "opp_score", "final_score"]])
def test_a_label_may_come_round_again(dropped):
    rows = pd.read_csv(LOGS / "match-1.1.csv", dtype=str).drop(columns=["date", *dropped])
    games = find_games(read(pd.concat([rows, rows]).to_csv(index=False)), Defaults()).games
    assert [game.score for game in games] == [(51, 61), (61, 53)] * 2
    assert len({game.id for game in games}) == 4


def test_a_column_game_may_number_the_deals():
    rows = pd.read_csv(LOGS / "match-1.1.csv", dtype=str).assign(game=[*"1234"] * 2)
    games = find_games(read(rows.to_csv(index=False)), Defaults()).games
    assert [game.score for game in games] == [(51, 61), (61, 53)]


THREE_GAMES = {
    "results": (CLUB / "results_only.csv").read_text(),
    "score card": (CLUB / "score_card.csv").read_text(),
    "one heading over two": "Game,Game Points,Spread,,Opponent\n,,+,-,\n1,2,24,,Red\n"
    "2,0,,37,Blue\n3,3,31,,Green\n4,,,,Gold\n",
    "signs alone": "GP;+;−\n2;24;0\n0;0;37\n3;31;0\n",
    "sums with no word": "Game,GP,+,-\n1,2,24,\n2,0,,37\n3,3,31,\n,5,55,37\n",
    "a net spread": "Opponent,Spread\nRed,24\nBlue,-37\nGreen,31\n,18\n",
    "exponents": "Me;Them\n1.21E2;97,0\n84;121\n121;90\n",
    "signed": "Opponent,Spread\nRed,24\nBlue,-37\nGreen,31\n",
    "margin": "Winner,Margin\nme,24\nthem,37\nme,31\n",
    "winner first": "W/L,Score\nW,121-97\nL,121-84\nW,121-90\n",
    "our own names": "my_score,opp_score\n121,97\n84,121\n121,90\n",
    "a net line": "Game,GP,+,-\n1,2,24,\n2,0,,37\n3,3,31,\nNet,,18,\n",
    "games to come": "Game,GP,+,-\n1,2,24,0\n2,0,0,37\n3,3,31,0\n4,0,0,0\n5,0,,\n",
    "brackets": "Opponent,Spread\nRed,24\nBlue,(37)\nGreen,31\n",
    "a dated list": "2027-01-05 W 121-97\n2027-01-05 lost by 37\n3. 121-90\n",
    "a list with a heading's word": "W 121-97\nL 84-121\nW 121-90\nResults\n",
    "a list": "Club night\nW 121-97\nL 84-121\n121-90\n",
}


@pytest.mark.parametrize("form", THREE_GAMES)
def test_results_alone_give_the_record_and_no_luck(form):
    review = reviewed(THREE_GAMES[form])
    assert results(review) == [(1, (121, 97)), (0, (84, 121)), (1, (121, 90))]
    record = review.summary.record
    assert (record.finished, record.won, record.game_points, record.spread) == (3, 2, 5, 18)
    assert (record.skunks_won, record.skunks_lost, record.luck, review.deals) == (1, 1, None, ())


def test_a_score_card_is_printed_grouped_and_drawn(run, tmp_path):
    card, page = CLUB / "score_card.csv", tmp_path / "card.html"
    text = " ".join(run("review", card, "--by", "opponent", "-o", page).stdout.split())
    assert all(part in text for part in ("Game points: 5. Spread: +18.", "Blue 0 of 1 −37"))
    assert page.read_text().count("<img") == 1
    assert run("review", card, "-o", page).exit_code == 0
    assert [bar.get_height() for bar in plot(review_log(card)).axes[0].patches] == [24, -37, 31]


def test_game_points_follow_the_scheme_unless_the_card_gives_them():
    assert (
        review_log(CLUB / "results_only.csv", match_points="1/2/2").summary.record.game_points == 3
    )
    card = review_log(CLUB / "score_card.csv", match_points="1/2/2")
    assert card.summary.record.game_points == 5
    assert "Lines 2 and 4: the game points are not what the score earns" in said(card)


def test_a_win_with_no_score_adds_no_spread():
    review = reviewed("Date,Result\n2027-01-05,W\n2027-01-05,L 100-121\n")
    record = review.summary.record
    assert results(review) == [(1, None), (0, (100, 121))]
    assert (record.game_points, record.spread, record.scored) == (2, -21, 1)


def test_a_mistyped_result_is_a_bad_row_and_no_part_of_the_next():
    review = reviewed("Me,Them\n121,50\n112,80\n121,119\n")
    assert ([game.rows for game in review.games], review.errors[0].line) == ([(2,), (4,)], 3)


@pytest.mark.parametrize(
    "text",
    ["Result,Me,Them\nL,121,97\nW,121,118\n", "Game,GP,+,-\n1,0,12,\n2,2,3,\n"],
    ids=["scores", "points"],
)
def test_a_result_whose_cells_disagree_is_a_bad_row(text):
    review = reviewed(text)
    assert [error.line for error in review.errors] == [2]
    assert [game.score for game in review.games] == [(121, 118)]


def test_a_winner_with_a_score_short_of_the_target_gets_a_note():
    review = reviewed("Result\nW 45-30\nW 121-97\n")
    assert results(review) == [(1, None), (1, (121, 97))]
    assert "Line 2: only who won is used" in said(review)


def test_a_sheet_of_results_is_not_counted_beside_the_deals():
    book = workbook(Deals=[["cards"], [HAND]], Card=[["Me", "Them"], [121, 97]])
    assert review_log(io.BytesIO(book)).games == ()
    assert "Name it with --sheet" in said(review_log(io.BytesIO(book)))
    assert results(review_log(io.BytesIO(book), sheet="Card")) == [(1, (121, 97))]


SCORES = [(0, 0), (12, 8), (40, 30), (80, 66), (121, 98)]
ROLES = ["dealer", "pone"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Me,Them,Dealer\n"
        + "".join(f"{a},{b},{r}\n" for (a, b), r in zip(SCORES[1:], ROLES, strict=True)),
        "Deal,Me,Them,First crib\n"
        + "".join(f"{n},{a},{b},me\n" for n, (a, b) in enumerate(SCORES[1:])),
        "role,my_score,opp_score\ndealer" + "".join(f",{a},{b}\n" for a, b in SCORES),
        "cards,role,Score\n"
        + "".join(f"{HAND},{r},{a}-{b}\n" for (a, b), r in zip(SCORES[1:], ROLES, strict=True)),
    ],
    ids=["after each deal", "first crib", "before each deal", "beside cards"],
)
def test_the_scores_of_a_game_give_its_graph(text, run):
    review = reviewed(text)
    assert [(deal.role, deal.score) for deal in review.deals] == list(
        zip(ROLES, SCORES, strict=False)
    )
    assert (results(review), len(review.games[0].chances)) == ([(1, (121, 98))], 5)
    again = reviewed(run("review", "-", "--format", "csv", stdin=text).stdout)
    assert [game.chances for game in again.games] == [review.games[0].chances]


def test_an_unfinished_game_stands_at_the_score_after_its_last_deal():
    assert results(reviewed("Me,Them\n12,8\n40,30\n")) == [(None, (40, 30))]


@pytest.mark.parametrize("target", [61, 91])
def test_scores_alone_may_be_of_a_short_game(target):
    for text in (f"Me,Them\n{target},50\n", f"Me,Them\n8,12\n30,25\n{target},50\n"):
        (game,) = reviewed(text).games
        assert (game.result, game.score, game.target) == (1, (target, 50), target)


@pytest.mark.parametrize("slip", ["8,71", "119,71", "80,7"])
def test_a_mistyped_score_does_not_part_a_game_of_scores_alone(slip):
    review = reviewed(f"Me,Them\n8,12\n30,25\n45,60\n{slip}\n104,99\n121,110\n")
    assert results(review) == [(1, (121, 110))]
    assert "a score is lower than the one before it" in said(review)


def test_a_result_stands_where_the_deals_have_no_scores():
    deals = [f"{game},{HAND},pone,J K,{result}\n" for game, result in ("1W", "1W", "2L", "2L")]
    review = reviewed("game,cards,role,toss,result\n" + "".join(deals))
    assert [(game.rows, game.result, game.luck) for game in review.games] == [
        ((2, 3), 1, None),
        ((4, 5), 0, None),
    ]
    assert reviewed("round,cards,role,toss,result\n" + "".join(deals)).games == ()


def test_a_game_with_gaps_has_its_result_its_graph_and_the_grades_that_agree():
    review = review_log(CLUB / "with_gaps.csv")
    (game,) = review.games
    assert (results(review), len(game.lines), len(game.chances)) == ([(1, (121, 104))], 8, 9)
    # As pone, two jacks are a poor toss and a jack and a king the best.
    assert {d.line: (len(d.decisions), d.ungraded) for d in review.deals if d.cards} == {
        3: (0, 1),
        5: (0, 0),
        6: (0, 1),
        8: (2, 1),
    }
    assert json.loads(json.dumps(review.to_dict()))["deals"][1]["toss"] == ["x", "x"]


@pytest.mark.parametrize("toss", ["x x", "5 5", "4 6", "4 x"])
@pytest.mark.parametrize("role", ["dealer", "pone"])
def test_a_toss_with_ten_cards_is_graded_just_where_every_way_agrees(role, toss):
    (deal,) = reviewed(f"cards,role,toss\n5 5 x x 4 6,{role},{toss}").deals
    pairs = {
        pair for each in combinations_with_replacement("TJQK", 2) for pair in (each, each[::-1])
    }
    rows = (f"5 5 {a} {b} 4 6,{role},{toss.replace('x', a, 1).replace('x', b)}\n" for a, b in pairs)
    ways = reviewed("cards,role,toss\n" + "".join(rows)).deals
    verdicts = {
        (bool(way.severity), way.severity and re.sub("[TJQK]", "x", str(way.best))) for way in ways
    }
    assert (deal.loss is not None) == (len(verdicts) == 1) == (not deal.ungraded)
    if deal.loss is not None:
        assert deal.loss in [way.loss for way in ways]
        assert all(bool(way.severity) == bool(deal.severity) for way in ways)


def test_a_card_laid_before_a_gap_is_graded_as_ever():
    header = "cards,role,toss,starter,played\n3 4 5 5 Q K,dealer,Q K,6,"
    gapped, whole = (reviewed(header + played).deals[0] for played in ("9 5 ? 4", "9 5"))
    assert gapped.plays[:1] == whole.plays


@pytest.mark.parametrize(
    ("cells", "held", "before", "best"),
    [("8 9 x x,dealer,7 9", "8 9 x x", "7", "8"), ("2 3 9 9,pone,2 x 9", "3 9 9", None, "3")],
)
def test_an_error_among_gaps_shows_no_card_that_was_not_given(run, cells, held, before, best):
    text = f"cards,role,played\n{cells}\n"
    review = reviewed(text)
    (error,) = review.summary.mistakes
    assert (error.held, error.chosen, error.best) == (tuple(held.split()), ("9",), (best,))
    assert error.played == before
    assert held in run("review", "-", stdin=text).stdout
    assert OwnMistakes(review.deals, Method(), 0, None)[0].best == (best,)


def test_a_slip_in_the_cards_loses_no_score_and_no_result():
    review = reviewed((CLUB / "result_with_a_letter.csv").read_text().replace("3H 8H", "3H 8Z"))
    (game,), (error,) = review.games, review.errors
    assert (error.line, game.lines, game.score) == (4, (2, 3, 4), (121, 115))


@pytest.mark.parametrize(
    ("fields", "cards", "toss"),
    [
        ({"cards": "55XX46", "toss": "xx"}, "5 5 x x 4 6", "x x"),
        ({"cards": "5-5-4-6 (x-x)"}, "5 5 4 6 x x", "x x"),
        ({"cards": "5 5 Q K 4 6", "toss": "x x"}, "5 5 Q K 4 6", "Q K"),
        ({"cards": "5 5 Q K 4 J", "toss": "x x"}, "5 5 Q K 4 J", ""),
        ({"cards": "5 5 x ? 4 6", "toss": "Q 2"}, "5 5 Q 2 4 6", "Q 2"),
        ({"cards": "5 5 x ? 4 6", "keep": "5 5 4 6"}, "5 5 x ? 4 6", "x ?"),
        ({"toss": "?"}, HAND, ""),
        ({"cards": "4 7 8 9", "toss": "Q K"}, "4 7 8 9 Q K", "Q K"),
        ({"cards": "4 7 8 9", "starter": "2"}, "4 7 8 9", ""),
        ({"cards": "?", "toss": "Q K", "score": "4-9"}, "? ? ? ? Q K", "Q K"),
    ],
)
def test_a_row_has_all_that_its_cells_show_of_its_cards(fields, cards, toss):
    deal = row(**fields)
    assert (" ".join(deal.cards), " ".join(deal.toss or ())) == (cards, toss)


@pytest.mark.parametrize(
    "fields",
    [
        {"cards": "5? 5? J? 4? 6? K?"},
        {"cards": "5H 5X JD 4C 6H"},
        {"cards": "5 5 x 4 6"},
        {"cards": "5 5 x 2 4 6", "toss": "x x"},
        {"cards": "5 5 x x 4 6", "toss": "2 x"},
        {"cards": "4 7 8 9", "toss": "7 8"},
        {"cards": "5 5 x x 4 6", "toss": "x x", "keep": "5 5 x 4"},
    ],
)
def test_a_gap_hides_no_slip(fields):
    with pytest.raises(CribbageError):
        row(**fields)


def test_a_play_that_no_way_makes_legal_is_a_bad_row():
    (error,) = reviewed("cards,role,toss,played\nA 2 3 x x 9,pone,x 9,7 x\n").errors
    assert "no way to fill the gaps is legal" in error.message


def test_no_score_that_suits_could_change_is_given_as_known(run):
    paper = CLUB / "paper_without_suits.csv"
    review = review_log(paper)
    (game,) = review.games
    # One hole short without a flush or nobs, and nothing says that the game ended there.
    assert (game.result, game.score, game.score_range[0]) == (None, None, (120, 92))
    assert (game.estimated, len(game.chances)) == (game.lines[1:], 9)
    assert [deal.score for deal in review.deals] == [(0, 0)] + [None] * 8
    assert {each.score for deal in review.deals[1:] for each in deal.decisions} == {None}
    assert review.to_frame().my_score.count() == 1
    assert "who won depends on flushes and nobs" in said(review)


# Each pegs 1 and shows 4. Pone's hand and the crib may each have a flush of 5 too.
LAST_DEAL = "2 4 6 8 T K,pone,T K,9,8 Q 6 go 4 2 Q 9 K,A 3,9 Q Q K"


@pytest.mark.parametrize("is_followed", [False, True])
@pytest.mark.parametrize(
    ("score", "won"),
    [
        ("116,119", True),
        ("115,60", None),
        ("116,120", False),
        ("110,116", False),
        ("111,116", None),
        ("60,115", None),
    ],
)
def test_without_suits_a_result_is_given_just_where_it_is_certain(score, won, is_followed):
    header = "game,cards,role,toss,starter,played,opp_toss,opp_keep,my_score,opp_score\n"
    text = f"{header}G00000001,{LAST_DEAL},{score}\n" + f"G00000002,{LAST_DEAL},0,0" * is_followed
    games, notes = find_games(read(text), Defaults())
    assert games[0].won is won
    assert any("so give a final_score" in note for note in notes) == (won is None)


@pytest.mark.parametrize(
    ("hands", "starter", "most"),
    [
        (["2 4 6 8"], "K", 5),
        (["2 4 6 8"], "8", 2 + 4),
        (["2 4 8 J"], "K", 6),
        (["2 4 8 J"], "8", 2 + 4),  # Nobs would need a second eight of that suit.
        (["2H 4H 6H 8H"], "K", 5),
        (["2H 4S 8 J"], "K", 1),
        (["2 2 8 J", "4 4 8 J"], "K", 2 + 2 + 1),
    ],
)
def test_suits_are_bounded_by_what_one_pack_allows(hands, starter, most):
    shown = [Shown(parse_cards(hand), is_crib=at > 0) for at, hand in enumerate(hands)]
    assert most_points(shown, *parse_cards(starter)) == most


def test_games_without_suits_get_bounds_that_hold_and_no_wrong_result(tmp_path):
    play_match("greedy", "random", games=30, seed=3, log=(log := tmp_path / "log.csv"), jobs=1)
    rows = pd.read_csv(log, dtype=str).drop(columns=["my_score", "opp_score", "final_score"])
    paper = re.sub(r"\b([2-9ATJQK])[CDHS]\b", r"\1", rows.to_csv(index=False))
    found, true = (find_games(read(text), Defaults()).games for text in (paper, log.read_text()))
    for game, truth in zip(found, true, strict=True):
        assert game.won in (None, truth.won)
        if max(game.least) == 121 > min(game.most):
            assert game.won == truth.won
        bounds = [
            (deal.score, truth.deals[line].score, deal.most_score or deal.score)
            for line, deal in game.deals.items()
        ]
        bounds += [] if game.won is None else [(game.least, truth.score, game.most)]
        assert all(a <= b <= c for each in bounds for a, b, c in zip(*each, strict=True))
    assert sum(game.won is not None for game in found) == 8


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((CLUB / "another_program.csv").read_text(), "heading 'north_cards_dealt' to cards"),
        (f"Stuff;Me;Opp\n{HAND};61;70\n", "heading 'Stuff' to cards"),
        ("Date,Ann,Bob\n2027-01-05,121,97\n", "its header, on line 1, has no cards column"),
        ("Me,Them\n12,8\n4,16\n9,9\n", "could be points made in the deal"),
        ("Winner,Score\nAnn,121-97\nBob,121-84\n", "does not say which games are your wins"),
        ("Opponent,Won,Lost\nAl,1,2\nBo,0,3\n", "a row counts several games"),
        ("Opponent,Result\nAl,W 2-1\nBo,L 0-3\n", "Give each game a row"),
        ("Game,Spread\n1,24\n2,37\n", "does not say who won"),
        ("cards,role\n5H 5S,pone\n5H,pone\n", "No row of 'standard input' can be used. Line 2:"),
        ("my_score,opp_score\n61,70\n", "its scores make no game"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_used_gets_one_message(run, text, message):
    result = run("review", "-", stdin=text)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
    assert "no header" not in result.stderr
