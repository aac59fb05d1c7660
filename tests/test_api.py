"""The one function behind the page."""

import csv
import io
import json
from base64 import b64encode
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribopt import rank_discards, rank_plays, review_log, score_hand, win_odds
from cribopt._report.numbers import chance
from cribopt._rules.variant import TABLES
from cribopt._web.api import ROUTES, answer
from cribopt._web.arguments import parameters_of
from tests.browsers import ask, grades_of
from tests.test_page_wording import COMMAND_WORDS, FOR_PROGRAMS, QUOTED

MATCH = Path(__file__).parent / "logs/match-1.1.csv"
HAND, SIX = "5H 5S JD 4C 6H KS", "six-card"
ROW = {"cards": HAND, "role": "pone", "toss": "5H KS"}
FIGURES, WHOLE = ("behind", "error"), {"rollout": 1500, "jobs": 1}
EVERY_TABLE = pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)


def refusal(route, **arguments):
    reply = answer(route, json.dumps(arguments))
    assert reply.is_refusal
    return json.loads(reply.text)["error"]


def imported(content, **more):
    return ask("deals", content=b64encode(content).decode(), table=SIX, **more)


@pytest.mark.parametrize(
    ("route", "arguments", "words"),
    [
        ("discard", {"cards": HAND, "score": [60, 70]}, [HAND, "--score", "60-70"]),
        ("score", {"hand": "5H 5S JD 4C", "starter": "6H", "claim": 9}, [HAND[:-3], "--claim", 9]),
        (
            "peg",
            {"keep": "4 5 5 6", "seat": 1, "played": "T"},
            ["4556", "--dealer", "--played", "T"],
        ),
        ("odds", {"score": "98*-104"}, ["98*-104"]),
        ("table", {"pegging": False}, ["--no-pegging"]),
    ],
)
def test_the_library_s_routes_give_the_command_s_json(run, route, arguments, words):
    assert ask(route, **arguments) == json.loads(run(route, *words, "--format", "json").stdout)


def parameters(route):
    module = import_module(f"cribopt._web.routes.{ROUTES[route].module}")
    return parameters_of(getattr(module, route))


def test_no_request_can_name_a_file_a_module_or_workers():
    names = {name for route in ROUTES for name in parameters(route)}
    assert names.isdisjoint({"path", "log", "output", "jobs", "scheduler", "progress"})
    assert "against cannot be" in refusal("game", table=SIX, seed=1, against="os:getcwd")
    assert "no argument 'jobs'" in refusal("table", jobs=2)


@pytest.mark.parametrize("route", ["discard", "peg"])
def test_a_request_s_rollout_is_limited_and_runs_in_this_process(route, monkeypatch):
    for name, value in {"jobs": 2, "scheduler": "anywhere", "progress": True}.items():
        assert f"no argument '{name}'" in refusal(route, **SOUND[route], **{name: value})
    assert "100 to 10,000" in refusal(route, **SOUND[route], rollout=10_001)
    monkeypatch.delattr("cribopt._support.parallel._on_cores")
    monkeypatch.setattr("cribopt._analysis.outcomes._PLAY_OUTS_A_TASK", 50)
    asked = SOUND[route] | {"role": "dealer", "rollout": 100, "seed": 3}
    rank = rank_discards if route == "discard" else rank_plays
    assert ask(route, **asked) == rank(**asked, jobs=1).to_dict()
    assert ask(route, **asked) != ask(route, **asked | {"seed": 4})


@pytest.mark.parametrize(
    "text", ["[]", "{", '{"cards": NaN}', "[" * 50_000, b"\xff", '{"seat": %s}' % ("9" * 5000)]
)
def test_what_is_not_an_object_is_refused(text):
    assert "JSON object" in answer("discard", text).text


def test_work_past_a_limit_is_refused():
    assert "64 kB" in refusal("discard", cards="5" * 70_000)
    assert "0 to 4" in refusal("grade", rows=[ROW] * 5)
    assert "10,000" in refusal("review", rows=[ROW] * 10_001, grades=[])
    assert "1 to 36" in refusal("sheet", kind="worksheet", table=SIX, problems=37)
    assert "1,500" in refusal("game", table=SIX, seed=1, choices=["undo"] * 1501)


GRADE = '[null,null,null,[["toss","4C 5H 5S 6H JD KS","5H KS","JD KS",7.6,null,null,"weak-hand","blunder",null,null,null]]]'  # noqa: E501
# A request that each route accepts, for the fuzzer to spoil.
SOUND = {
    "discard": {"cards": HAND},
    "score": {"hand": "5H 5S JD 4C 6H"},
    "peg": {"keep": "4 5 5 6", "role": "dealer", "played": "T"},
    "odds": {"score": "60-70"},
    "table": {},
    "read": {"text": HAND, "table": SIX},
    "toss": {"cards": HAND, "table": SIX},
    "why": {"cards": HAND, "table": SIX, "role": "pone", "toss": "JD KS"},
    "count": {"cards": "5H 5S JD 4C 6H", "table": SIX},
    "sequence": {"table": SIX, "played": "K Q 9"},
    "pegging": {"keep": "4 5 5 6", "table": SIX, "seat": 1, "played": "T"},
    "roll_tosses": {"cards": HAND, "table": SIX, "role": "pone"},
    "roll_cards": {"keep": "4 5 5 6", "table": SIX, "seat": 1, "played": "T"},
    "board": {"table": SIX, "dealer": 0, "moves": ["0+4"]},
    "board_odds": {"table": SIX, "dealer": 0, "moves": ["0+4"]},
    "board_log": {"table": SIX, "seed": 1, "dealer": 0, "moves": ["0+4"], "hands": [HAND]},
    "old_game": {"table": SIX, "seed": 1, "against": "greedy", "muggins": True},
    "old_rows": {"rows": [ROW]},
    "merge": {"found": [ROW], "name": "a.csv", "rows": [ROW], "sources": ["a.csv"]},
    "chances": {"score": "60-70", "table": SIX, "seat": 0},
    "cribs": {"table": SIX},
    "sheet": {"kind": "board", "table": SIX},
    "game": {"table": SIX, "seed": 1, "against": "greedy", "action": "advance"},
    "drill": {"kind": "count", "table": SIX, "seed": 1},
    "lesson": {"name": "play", "answers": ["8"]},
    "guide": {"seed": 1},
    "daily": {"date": "2027-01-03", "toss": "4C 4D"},
    "deals": {"content": b64encode(HAND.encode()).decode(), "table": SIX},
    "export": {"rows": [ROW]},
    "grade": {"rows": [ROW]},
    "review": {"rows": [ROW], "grades": [GRADE]},
    "mistakes": {"rows": [ROW], "grades": [GRADE]},
}
WORDS = f"5 5H T go undo pone dealer 60-70 60*-70 0+4 deal hint answer mistakes easy {SIX}".split()
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-2, 130)
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=8)
    | st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join)
)
COLUMNS = st.sampled_from([*ROW, "played", "my_score", "opp_score", "date", "game", "x"])
ROWS = st.dictionaries(COLUMNS, SCALARS.map(str), max_size=2).map(lambda cells: [ROW | cells])
VALUES = SCALARS | st.lists(SCALARS | st.lists(SCALARS, max_size=1), max_size=4) | ROWS


def is_answered_or_refused(route, arguments):
    reply = answer(route, json.dumps(arguments))
    fields = json.loads(reply.text)
    if route not in FOR_PROGRAMS:
        assert not COMMAND_WORDS.search(QUOTED.sub("", fields.get("error", "")))
    return reply.is_refusal == ("error" in fields) and "\n" not in fields.get("error", "")


def spoil(route, data):
    names = st.sampled_from(list(parameters(route)))
    return SOUND[route] | data.draw(st.dictionaries(names, VALUES, min_size=1, max_size=2))


@pytest.mark.parametrize("route", ROUTES)
def test_a_sound_request_is_answered(route):
    assert "error" not in ask(route, **SOUND[route])


@pytest.mark.parametrize("route", ROUTES)
@settings(max_examples=25)
@given(data=st.data())
def test_any_request_is_answered_or_refused(route, data):
    assert is_answered_or_refused(route, spoil(route, data))


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
@settings(max_examples=400)
@given(data=st.data())
def test_many_more_requests_are_answered_or_refused(route, data):
    assert is_answered_or_refused(route, spoil(route, data))


@given(st.sampled_from(["review", "mistakes", "drill"]), st.integers(0, 11), VALUES)
def test_a_damaged_grade_is_read_or_refused(route, place, value):
    grade = json.loads(GRADE)
    grade[-1][0][place] = value
    drill = SOUND["drill"] | {"kind": "mistakes"} if route == "drill" else {}
    assert is_answered_or_refused(route, drill | {"rows": [ROW], "grades": [json.dumps(grade)]})


def test_pasted_text_brings_its_toss_seat_and_score():
    reading = ask("read", text="5♥ 5♠ J♦ 4♣ 6♥ K♠ at 61-70*, toss 5H KS", table=SIX)
    assert reading == {
        "cards": HAND.split(),
        "keep": ["5S", "JD", "4C", "6H"],
        "toss": ["5H", "KS"],
        "starter": [],
        "seat": 0,
        "score": [61, 70],
    }


def test_a_toss_typed_without_its_hand_asks_for_the_hand():
    assert "Give the cards that you were dealt" in refusal("read", text="toss J K", table=SIX)


@EVERY_TABLE
@pytest.mark.parametrize("score", [None, 50])
def test_the_toss_screen_gives_the_command_s_advice(table, score):
    cards, score = HAND.split()[: table.dealt], score and [score] * table.side_count
    (shown,) = ask("toss", cards=cards, table=table.title, seat=0, score=score)["roles"]
    rows = rank_discards(cards, seat=0, score=score, **table.options).pone
    assert [set(row["toss"]) for row in shown["rows"]] == [set(row.toss) for row in rows]
    position = {"cards": cards, "table": table.title, "seat": 0, "score": score}
    why = ask("why", **position, role="pone", toss=rows[-1].toss)
    assert why["hand"]["chances"] == pytest.approx(rows[-1].hand_distribution, abs=1e-6)


def percents(leaders):
    """Each choice's gap to the best, and its error."""
    return {
        frozenset(each["cards"]): [float((each[name] or "0").rstrip("%")) for name in FIGURES]
        for each in leaders["choices"]
    }


@pytest.mark.parametrize("route", ["roll_tosses", "roll_cards"])
def test_a_rollout_in_steps_is_the_command_s(route, monkeypatch):
    asked, step = SOUND[route] | {"score": "100-100"}, {"steps": 0, "totals": ""}
    for _ in range(3):
        step = ask(route, **asked, steps=step["steps"], totals=step["totals"])
    assert step["verdict"].startswith("After 1,500 play-outs each") and "settled" in step["verdict"]

    monkeypatch.setattr("cribopt._analysis.outcomes._PLAY_OUTS_A_TASK", 500)
    del asked["table"]
    if route == "roll_tosses":
        rows = {frozenset(row.toss): row for row in rank_discards(**asked, **WHOLE).pone}
    else:
        rows = {frozenset([row.card]): row for row in rank_plays(**asked, **WHOLE).plays}
    (_, at_best), *others = percents(step["leaders"]).items()
    assert at_best == [0, 0] and others
    for cards, (behind, error) in others:
        assert behind == pytest.approx(100 * rows[cards].win_behind, abs=0.051)
        assert error == pytest.approx(100 * rows[cards].error, abs=0.051)


def test_a_rollout_refuses_another_s_totals_and_another_s_turn():
    totals = ask("roll_cards", **SOUND["roll_cards"])["totals"]
    for spoilt in (totals[8:], "/" * len(totals), "é"):
        assert "Start it again" in refusal(
            "roll_cards", **SOUND["roll_cards"], steps=1, totals=spoilt
        )
    assert "no card to lay" in refusal("roll_cards", **SOUND["roll_cards"] | {"played": ""})


def peg_advice(keep, seat, score, **more):
    return ask("pegging", keep=keep, table=SIX, seat=seat, score=score, explain=True, **more)[
        "advice"
    ]


def test_a_certain_result_is_not_offered_a_rollout_or_called_rough():
    assert not ask("toss", cards="K K Q Q 9 8", table=SIX, seat=0, score="100-120")["roles"][0][
        "leaders"
    ]
    for score in ("100-120", "60-120"):
        lost = peg_advice("K K Q 9", 0, score)
        assert (lost["worth"], lost["leaders"]) == ("Wins 0%", None)
        assert "round figures" not in str(lost["reasons"])
    won = peg_advice("A 4 7 K", 1, "119-117", played="8")
    assert "That pegs out" in won["worth"] and not won["leaders"]


def test_each_card_shows_the_chance_that_it_is_played_for():
    advice = peg_advice("2 3 J K", 0, "82-112", starter="9")
    assert advice["worth"] == f"Escapes a skunk in {advice['values'][advice['card']]} of games"
    assert "You win" not in str(advice["reasons"])


def test_the_reason_for_a_card_is_given_once():
    assert str(peg_advice("A 4 7 K", 1, "118-117", played="8")["reasons"]).count("you peg out") == 1


def test_the_leaders_that_are_shown_are_those_that_are_rolled():
    question = {"cards": "5H 5S JD 4C 6H KS", "table": SIX, "seat": 0, "score": "120-120"}
    stated, rolled = (
        ask("toss", **question)["roles"][0],
        ask("roll_tosses", role="pone", **question),
    )
    ranks = [
        {tuple(card[0] for card in choice["cards"]) for choice in each["leaders"]["choices"]}
        for each in (stated, rolled)
    ]
    assert ranks[0] == ranks[1] and len(ranks[0]) == 4


def test_only_advice_with_an_error_has_leaders_to_roll_out():
    assert not ask("toss", **SOUND["toss"])["roles"][0]["leaders"]
    assert ask("toss", **SOUND["toss"], score="60-60")["roles"][0]["leaders"]
    assert not ask("pegging", **SOUND["pegging"] | {"played": "T 5 K 6 A"})["advice"]["leaders"]
    lead = {"keep": "2 5 8 K", "table": SIX, "seat": 0}
    assert not ask("pegging", **lead)["advice"]["leaders"]
    assert ask("pegging", **lead, score="60-60")["advice"]["leaders"]


def test_combinations_that_are_spelt_alike_light_up_different_cards():
    count = ask("count", cards="5 5 5 J 5", table=SIX)
    assert count["total"] == score_hand("5 5 5 J 5").total
    assert len({(item["kind"], *item["places"]) for item in count["items"]}) == 14
    assert count["calls"][-1] == {
        "words": "and four of a kind is twenty-eight",
        "places": [0, 1, 2, 4],
    }


def test_pegging_adds_his_heels_and_the_play_to_the_score():
    position = {"keep": "4 5 5 6", "starter": "J", "played": "T 5 5", "seat": 1}
    shown = ask("pegging", table=SIX, score="100-110", **position)
    assert shown["score"] == [104, 112]
    assert shown["advice"]["card"] == rank_plays(score="104-112", **position).plays[0].card


def test_the_board_s_pegs_leapfrog_and_a_skunk_is_called():
    shown = ask("board", table=SIX, dealer=0, moves=["0+4", "1+2", "0+8", "0+1", "deal"])
    assert (shown["scores"], shown["pegs"], shown["dealer"]) == ([13, 2], [[12, 13], [0, 2]], 1)
    odds = ask("board_odds", table=SIX, dealer=0, moves=["0+13", "1+2", "deal"])["odds"]
    assert odds["shares"][0] == win_odds("13-2*").pone.win
    ended = ask("board", table=SIX, target=61, dealer=0, moves=["1+29", "1+1", *["0+29"] * 4])
    assert (ended["scores"], ended["winner"], ended["skunk"]) == ([61, 30], 0, 1)


def first_answer(step):
    asked = step["question"]
    return " ".join(asked["legal"][: asked["size"]]) if "legal" in asked else "2"


@EVERY_TABLE
@pytest.mark.parametrize("muggins", [False, True])
def test_a_game_is_played_out_and_shows_no_card_early(table, muggins):
    score = "-".join(["48"] * table.side_count)
    terms = {"table": table.title, "seed": 3, "against": "greedy", "target": 61, "score": score}
    step, frames = ask("game", **terms, muggins=muggins), []
    while not step["result"]:
        move = {"action": "answer", "answer": first_answer(step)} if step["question"] else {}
        step = ask(
            "game",
            **terms,
            muggins=muggins,
            choices=step["choices"],
            **(move or {"action": "advance"}),
        )
        frames += step["frames"]
    assert frames[-1]["scores"] == step["result"]["scores"] and "win" in frames[-1]["words"]
    assert all(frame["holding"][0] == len(frame["hand"]) for frame in frames)
    assert not any(frame["starter"] for frame in frames if table.dealt in frame["holding"])


def test_a_review_from_stored_grades_is_the_command_s():
    rows = imported(MATCH.read_bytes())["rows"] * 2
    for row in rows[8:]:
        rows[rows.index(row, 8)] = row | {"game": row["game"] + "b"}
    shown = ask("review", rows=rows, grades=grades_of(rows[:8]) * 2)
    exported = ask("export", rows=rows)
    review = review_log(io.StringIO(exported["header"] + exported["lines"]), jobs=1)
    assert shown["rating"]["win_rate"] == pytest.approx(review.summary.rating.win_rate, abs=1e-5)
    assert len(shown["games"]) == 4
    for game, expected in zip(shown["games"], review.games, strict=True):
        assert game["chances"] == pytest.approx(expected.chances, abs=1e-4)
        assert (game["result"], game["errors"]) == (expected.result, len(expected.mistakes))
    for error in shown["errors"]:
        at = error["position"]
        position = {
            name: at[name]
            for name in ("table", "seat", "toss", "starter", "played", "score", "target")
        }
        assert [ask("pegging", keep=at["cards"], **position)["advice"]["card"]] == error["best"]


def test_an_export_is_the_log_that_was_imported():
    exported = ask("export", rows=imported(MATCH.read_bytes())["rows"])
    rows = csv.DictReader((exported["header"] + exported["lines"]).splitlines())
    for row, old in zip(rows, csv.DictReader(MATCH.read_text().splitlines()), strict=True):
        assert row.pop("game").startswith(old.pop("game"))
        assert row == dict.fromkeys(row, "") | old
    assert ",'=1+1," in ask("export", rows=[ROW | {"game": "=1+1"}])["lines"]


def test_an_import_says_what_it_left_out():
    log = f"cards,role,toss,date,club\n{HAND},pone,5H KS,3/4/26,Oak\n{HAND},,,,\n5H,pone,5H,,\n"
    found = imported(log.encode())
    assert [row["toss"] for row in found["rows"]] == ["5H KS"]
    assert [error[:6] for error in found["errors"]] == ["Line 4"]
    assert all(words in " ".join(found["notes"]) for words in ("dates", "1 deal", "'club'"))


@pytest.mark.parametrize("kind", ["discard", "count", "peg", "endgame", "mistakes"])
def test_a_drill_is_asked_and_judged(kind):
    terms = {
        "kind": kind,
        "table": SIX,
        "seed": 2,
        "level": "easy",
        "rows": [ROW],
        "grades": [GRADE],
    }
    asked = ask("drill", **terms)
    judged = ask("drill", **terms, answers=[first_answer(asked)])
    assert judged["answered"]["cards"] == asked["question"]["cards"]
    assert (judged["row"] is None) == (kind in ("count", "mistakes"))
    if best := judged["answered"]["best"]:
        assert ask("drill", **terms, answers=[" ".join(best)])["answered"]["is_right"]


def test_a_role_that_leaves_two_seats_is_not_dropped():
    def seat(role, before):
        return ask("read", text=f"5H 5S JD 4C 6H {role}", table="doubles", seat=before)["seat"]

    assert [seat("dealer", 0), seat("dealer", 1), seat("pone", None), seat("", 2)] == [3, 1, 0, 2]


def test_a_game_is_reviewed_as_it_ended_and_not_as_its_cards_would():
    rows = imported(MATCH.read_bytes())["rows"][:4]
    rows[-1] = rows[-1] | {"final_score": "61 60"}
    (game,) = ask("review", rows=rows, grades=grades_of(rows))["games"]
    assert (game["result"], game["title"]) == (1, "Won 61-60")


def test_an_endgame_drill_is_to_the_target_asked_for():
    terms = {"kind": "endgame", "table": SIX, "target": 61, "seed": 2, "level": "easy"}
    assert (
        ask("drill", **terms, answers=[first_answer(ask("drill", **terms))])["row"]["target"]
        == "61"
    )


def test_tosses_for_the_skunk_line_show_that_chance():
    asked = {"table": "six-card", "cards": "5S 5C TH 4D KD AH", "score": "82-112*"}
    (role,) = json.loads(answer("toss", json.dumps(asked)).text)["roles"]
    assert role["ordered_by"] == role["columns"][0] == "Skunked"
    best, next_best = rank_discards(asked["cards"], score=asked["score"]).pone[:2]
    assert [row["figures"][0] for row in role["rows"][:2]] == [
        chance(best.skunked),
        chance(next_best.skunked),
    ]
    assert best.skunked < 0.05 and next_best.skunked > 0.2
    assert (behind := [round(row["behind"], 4) for row in role["rows"]]) == sorted(behind)


def test_a_toss_that_ties_with_the_best_is_marked_as_level():
    (pone,) = ask("toss", cards="KD 4C 9H 9S 4H 7D", table=SIX, seat=0)["roles"]
    assert [row["is_level"] for row in pone["rows"][:3]] == [False, True, False]
