"""What the page keeps: imports, games on the board, and stores of format 1."""

import json
from pathlib import Path

import pytest

from cribopt._rules.variant import TABLES
from tests.browsers import Browser, ask, grades_of

HEADER, *MATCH = (Path(__file__).parent / "logs/match-1.1.csv").read_text().splitlines()
GAME, LOST = MATCH[:4], (4, False, (51, 61))
TOSSES = [
    "5H 5S JD 4C 6H KS,pone,5H KS",
    "2C 4H 7D 8S 9D KS,pone,7D 8S",
    "2C 4D 9H JH 3H 7H,dealer,7H 9H",
    "AC 2H 6H 7S 8S 9S,dealer,8S 9S",
]
RESULTS = ["2027-01-05,Red,121,97", "2027-01-05,Blue,84,121", "2027-01-05,Green,121,90"]
STORE = json.loads((Path(__file__).parent / "page/stores/format-1-muggins.json").read_text())
RECORDS = list(STORE["shelves"]["records"].values())


def log(rows, header=HEADER):
    return "\n".join([header, *rows])


def tosses(rows):
    return log(rows, "cards,role,toss")


def results(rows):
    return log(rows, "Date,Opponent,Me,Them")


@pytest.mark.parametrize("name", ["club.csv", "club (1).csv"])
@pytest.mark.parametrize(
    "first",
    [
        GAME[:1],
        GAME[:2],
        GAME[2:],
        [GAME[0], GAME[1].replace("AD AH", "AD ZZ"), *GAME[2:]],
        [GAME[0].replace("4S 6C", "ZZ 6C"), *GAME[1:]],
        [GAME[0], GAME[1].replace(",14,6,", ",14,7,"), *GAME[2:]],
        [*GAME[:3], GAME[3].replace("51 61", "50 61")],
    ],
    ids=["one row", "first half", "second half", "bad row", "bad first", "edit", "result"],
)
def test_a_file_imported_again_brings_its_game_up_to_date(first, name):
    browser, whole = Browser(), Browser()
    browser.take(log(first))
    assert "Game G11.1 of 2026-12-29 is up to date" in browser.take(log(GAME), name)
    whole.take(log(GAME))
    assert browser.games == [LOST]
    assert [row | {"game": ""} for row in browser.rows] == [r | {"game": ""} for r in whole.rows]
    assert "4 deals that you had already" in browser.take(log(GAME))


@pytest.mark.parametrize("has_labels", [True, False])
def test_rows_that_grow_into_games_count_once(has_labels):
    rows = [row if has_labels else row.replace("G11.1", "").replace("G11.2", "") for row in MATCH]
    browser = Browser()
    for size in range(1, len(rows) + 1):
        browser.take(log(rows[:size]))
        assert len(browser.rows) == size
    assert browser.games == [LOST, (4, True, (61, 53))]


def test_halves_in_two_files_are_one_game_and_an_older_file_takes_nothing_away():
    browser = Browser()
    browser.take(log(GAME[:2]), "monday.csv")
    said = browser.take(log(GAME[2:]), "tuesday.csv")
    assert "2 rows added. It was unfinished, and is now lost 51-61." in said
    browser.take(log(GAME[:2]), "monday.csv")
    assert browser.games == [LOST]


def test_games_with_one_label_in_two_files_stay_apart():
    browser = Browser()
    browser.take(log(GAME).replace("G11.1", "1"))
    browser.take(log(MATCH[4:]).replace("G11.2", "1"))
    again = Browser()
    again.take(browser.export())
    assert browser.games == again.games == [LOST, (4, True, (61, 53))]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("9D KS", "9D QS", "cards was"), (",7D 8S", ",2C KS", "toss was 7D 8S, and is now 2C KS")],
)
def test_an_edited_deal_counts_once(old, new, said):
    edited = tosses(TOSSES).replace(old, new)
    browser, fresh = Browser(), Browser()
    browser.take(tosses(TOSSES))
    assert said in browser.take(edited)
    fresh.take(edited)
    assert browser.rows == fresh.rows


def test_deals_that_a_file_no_longer_has_are_kept():
    browser = Browser()
    browser.take(tosses(TOSSES[:3]))
    assert "no longer has 1 deal" in browser.take(tosses(TOSSES[1:]))
    assert len(browser.rows) == 4
    browser.take(tosses(["AS 2S 3S 4S 5S 6S,pone,AS 2S"]))
    assert len(browser.rows) == 5


def test_results_alone_give_the_record_and_can_be_corrected():
    browser = Browser()
    assert "Imported 3 results" in browser.take(results(RESULTS).replace("97", "79"))
    assert "It was won 121-79, and is now won 121-97" in browser.take(results(RESULTS))
    again = Browser()
    again.take(browser.export())
    shown = again.progress()
    assert [game["title"] for game in shown["games"]] == ["Won 121-97", "Lost 84-121", "Won 121-90"]
    assert "+18" in shown["record"]
    assert (shown["deals"], shown["rating"], shown["tallies"]) == (0, None, [])


def test_a_file_of_new_results_with_an_old_name_replaces_none():
    browser = Browser()
    browser.take(log(["121,97", "84,121"], "Me,Them"))
    browser.take(log(["121,60", "100,121", "121,118"], "Me,Them"))
    assert len(browser.games) == 5
    browser.take(log(["121,60", "100,121", "121,117", "121,97"], "Me,Them"))
    assert [score for *_, score in browser.games[:2]] == [(121, 97), (84, 121)]
    assert [score[1] for *_, score in browser.games[2:]] == [60, 121, 117, 97]


def test_two_files_of_one_night_s_results_both_count():
    browser = Browser()
    browser.take(results(RESULTS[:2]), "early.csv")
    browser.take(results(RESULTS[2:]), "late.csv")
    assert len(browser.games) == 3


def test_a_result_does_not_depend_on_what_else_the_browser_keeps():
    no_crib = "3D 8C 8H 9H QS KC,dealer,QS KC,3S,9D 9H 9S 3D JD 8C TS 8H,{},10,61,,A,,9D 9S TS JD"
    for score in range(35, 55):
        rows = [no_crib.format(score), *MATCH[4:]]
        together, apart, alone = Browser(), Browser(), Browser()
        together.take(log(rows))
        assert Browser(together.rows[:1]).games == together.games[:1]
        for browser in (apart, alone):
            browser.take(log(rows[:1]))
        apart.take(log(rows[1:]), "next.csv")
        assert apart.games[:1] == alone.games
        if together.games[0][1] and alone.games[0][1] is None:
            return
    pytest.fail("At no score did the next game show that the crib had won.")


def test_a_game_of_scores_alone_can_grow_and_be_corrected():
    header, rows = "game,role,my_score,opp_score,final_score", ["1,dealer,0,0,", "1,pone,17,9,"]
    rows += ["1,dealer,35,27,", "1,pone,52,41,61-50"]
    browser = Browser()
    for some in (rows[:2], rows[:3], [*rows[:2], "1,dealer,33,27,", rows[3]], rows):
        browser.take(log(some, header))
    assert browser.games == [(4, True, (61, 50))]


def test_a_game_with_gaps_shows_and_its_errors_name_no_made_up_position():
    rows = [
        "1,dealer,0,0,,,",
        "1,pone,17,9,5 5 x x 4 6,5 5,",
        "1,dealer,35,27,4 7 8 9,,",
        "1,pone,52,41,2C 4H 7D 8S 9D KS,7D 8S,61-50",
    ]
    browser = Browser()
    browser.take(log(rows, "game,role,my_score,opp_score,cards,toss,final_score"))
    shown = browser.progress()
    assert [(game["title"], len(game["chances"])) for game in shown["games"]] == [("Won 61-50", 5)]
    assert all((error["position"] is None) == (error["line"] == 2) for error in shown["errors"])


def test_exported_drills_come_back_as_drills():
    rows = []
    for number in range(4):
        terms = {"kind": "endgame", "table": "six-card", "seed": 2, "number": number}
        asked = ask("drill", **terms, level="easy")["question"]
        answer = " ".join(asked["legal"][: asked["size"]])
        rows.append(ask("drill", **terms, level="easy", answers=[answer])["row"])
    here, there = Browser(rows), Browser()
    assert "4 deals that you had already" in here.take(here.export())
    there.take(here.export())
    assert (there.games, [row["game"] for row in there.rows]) == ([], ["drill"] * 4)


def test_the_drills_are_the_errors_listed_and_those_are_sorted():
    browser = Browser()
    browser.take(log(GAME).replace("6C 8S,JD,8C QC 4D 4S 7C QH 9D TH", "4S QC,JD,"))
    browser.take(tosses(TOSSES[:2]), "tosses.csv")
    graded = {"rows": browser.rows, "grades": grades_of(browser.rows)}
    errors = ask("review", **graded)["errors"]
    costs = [float(error["cost"].split()[0].rstrip("%")) for error in errors if error["score"]]
    assert len(costs) > 1 and costs == sorted(costs, reverse=True)
    assert ask("mistakes", **graded)["lines"][: len(errors)] == [error["line"] for error in errors]


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
@pytest.mark.parametrize("target", [31, 75])
def test_a_game_on_the_board_is_one_game_and_takes_a_hand(table, target):
    terms = {"table": table.title, "target": target, "seed": 1, "dealer": 0}
    moves = ["0+9", "1+2", "deal"] * 9
    assert ask("board_log", **terms, moves=moves[:4])["rows"] == []
    hand = " ".join(["2C", "9D", "KS", "7H", "5H", "5S"][-table.dealt :])
    kept = ask("board_log", **terms, moves=moves, hands=["", hand + " AC"])
    here, there = Browser(kept["rows"]), Browser()
    there.take(here.export())
    scores = tuple(ask("board", table=table.title, target=target, dealer=0, moves=moves)["scores"])
    assert here.games == there.games == [(len(kept["deals"]), True, scores)]
    assert [(error["line"], error["kind"]) for error in here.progress()["errors"]] == [(2, "toss")]


def test_a_file_never_changes_a_game_that_was_played_here():
    terms = {"table": "six-card", "target": 31, "seed": 1, "dealer": 0}
    browser = Browser(ask("board_log", **terms, moves=["0+20", "deal", "0+20"])["rows"])
    assert "left as it is" in browser.take(browser.export().replace("31 0", "31 9"))
    assert browser.games == [(2, True, (31, 0))]


@pytest.mark.parametrize("old", [each for each in RECORDS if each["kind"] == "game"])
def test_a_game_of_format_1_keeps_its_scores_and_its_result(old):
    new = ask("old_game", **old["terms"], choices=old["choices"])
    shown = ask("game", **old["terms"], choices=new["choices"])
    assert shown["rows"] == new["rows"]
    # After an undo, the old rows have the scores of the first try.
    scores = () if "undo" in old["choices"] else ("my_score", "opp_score")
    for column in ("cards", "final_score", "game", *scores):
        assert [row.get(column) for row in new["rows"]] == [row.get(column) for row in old["rows"]]
    assert (new["result"] or {}).items() >= (old["result"] or {}).items()
    assert (shown["question"] is None) == bool(old["result"])


def test_a_game_of_format_1_that_was_imported_in_two_goes_is_one():
    rows = [row for each in RECORDS if each["kind"] == "import" for row in each["rows"]]
    browser = Browser(ask("old_rows", rows=rows)["rows"])
    browser.sources = ["club.csv"] * len(rows)
    assert len({row["game"] for row in browser.rows}) == 1
    assert "4 deals that you had already" in browser.take(log(GAME))


@pytest.mark.parametrize(("seed", "seat"), [(1, 0), (2, 0), (3, 1), (4, 1)])
def test_the_loser_deals_the_next_game(seed, seat):
    terms = {"table": "six-card", "seed": seed, "against": "random", "score": "120-120"}
    step = ask("game", **terms, seat=seat)
    while not step["result"]:
        asked = step["question"]
        move = {"answer": " ".join(asked["legal"][: asked["size"]])} if asked else {}
        action = "answer" if asked else "advance"
        step = ask("game", **terms, seat=seat, choices=step["choices"], action=action, **move)
    assert step["result"]["next_seat"] == (0 if step["result"]["won"] else 1)


@pytest.mark.parametrize(
    ("days", "name"),
    [
        (("2027-01-05", "2027-01-12"), "club.csv"),
        (("2027-01-05", "2027-01-12"), "next.csv"),
        (("", ""), "next.csv"),
    ],
)
def test_another_night_of_wins_and_losses_replaces_none(days, name):
    browser = Browser()
    for day, results, file in zip(days, ("WLWW", "WWLW"), ("club.csv", name), strict=True):
        browser.take("Date,Result\n" + "".join(f"{day},{each}\n" for each in results), file)
    assert "".join("W" if won else "L" for _, won, _ in browser.games) == "WLWWWWLW"


def test_an_export_adds_nothing_though_two_imports_have_the_same_results():
    browser = Browser()
    browser.take("Me,Them\n121,97\n84,121\n", "one.csv")
    browser.take("Me,Them\n121,97\n84,121\n121,116\n", "two.csv")
    before = browser.games
    browser.take(browser.export(), "export.csv")
    assert (len(before), browser.games) == (5, before)
