"""Advice as a browser gives it, with no compiled search."""

import json
import subprocess
import sys
from random import Random
from statistics import mean

import pytest

from cribopt import rank_discards, rank_plays
from cribopt._analysis.pegging.rolled_turn import RolledTurn
from cribopt._rules.cards import DECK
from cribopt._support.effort import quickly
from cribopt._web.api import answer

BARRED = ("numba", "pandas", "matplotlib", "joblib", "reportlab", "click", "starlette")
GAME = f"""
import json, sys
sys.modules.update(dict.fromkeys({BARRED}))
from cribopt._support.effort import quickly
from cribopt._web.api import answer

def ask(route, **arguments):
    reply = answer(route, json.dumps(arguments))
    assert not reply.is_refusal, reply.text
    return json.loads(reply.text)

with quickly():
    for against in ("expert", "points"):
        terms = dict(table="six-card", seed=1, against=against, score="108-108")
        step = ask("game", **terms)
        while not step["result"]:
            at, move = dict(terms, choices=step["choices"]), dict(action="advance")
            if step["question"]:
                cards = ask("game", **at, action="hint")["cards"]
                move = dict(action="answer", answer=" ".join(cards))
            step = ask("game", **at, **move)
    rows = step["rows"][:1]
    ask("review", rows=rows, grades=ask("grade", rows=rows)["grades"])
    ask("discard", cards="5H 5S JD 4C 6H KS", role="pone", score="116-116")
    asked = dict(kind="peg", table="six-card", seed=1, level="hard")
    laid = ask("drill", **asked)["question"]["legal"][:1]
    assert "is quick" in json.dumps(ask("drill", **asked, answers=laid)["answered"])
    ask("drill", kind="peg", table="six-card", seed=1, level="easy")
    ask("sheet", kind="worksheet", table="six-card", problems=3)
"""


@pytest.mark.slow
def test_the_page_s_work_needs_numpy_alone():
    done = subprocess.run([sys.executable, "-c", GAME], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_tosses_are_the_same_until_the_end_is_near():
    for score in (None, "60-70*"):
        with quickly():
            quick = rank_discards("5H 5S JD 4C 6H KS", score=score).to_dict()
        assert quick == rank_discards("5H 5S JD 4C 6H KS", score=score).to_dict()


@pytest.mark.parametrize(("keep", "played"), [("4 5 5 6", "T"), ("A 4 7 K", "8"), ("2 3 9 Q", "9")])
def test_a_clear_card_is_found_quickly_too(keep, played):
    full = rank_plays(keep, role="dealer", played=played).plays[0]
    with quickly():
        ranking = rank_plays(keep, role="dealer", played=played)
    assert ranking.rollouts and ranking.plays[0].card == full.card


@pytest.mark.parametrize(("variant", "kept"), [("six-card", 4), ("five-card", 3)])
def test_quick_points_are_near_those_of_the_search(variant, kept):
    random, gaps, losses = Random(1), [], []
    for _ in range(20):
        *keep, starter, lead = random.sample(DECK, kept + 2)
        asked = {"role": "dealer", "played": lead, "starter": starter, "variant": variant}
        full = {play.card: play for play in rank_plays(keep, **asked).plays}
        with quickly():
            quick = rank_plays(keep, **asked).plays
        gaps += [abs(play.value - full[play.card].value) for play in quick]
        losses.append(full[quick[0].card].behind)
    assert mean(gaps) < 0.3 and mean(losses) < 0.05


def test_a_quick_card_promises_no_follow_up_and_its_points_ignore_the_score():
    asked = {"table": "six-card", "keep": "4 5 6 9", "seat": 1, "played": "4", "explain": True}
    with quickly():
        reasons = answer("pegging", json.dumps(asked)).text
        rankings = [rank_plays("2 4 4 5", role="pone", score=at) for at in (None, "114-117")]
    assert "likely to follow" in reasons and "no more choices" not in reasons
    plain, scored = ({play.card: play.value for play in each.plays} for each in rankings)
    assert plain == scored


# Each of these sets out to deal a card, where a suitable one is rare.
@pytest.mark.parametrize(
    ("table", "level", "seed", "number"),
    [("six-card", "easy", 666444, 1), ("five-card", "hard", 23, 0), ("doubles", "hard", 23, 0)],
)
def test_dealing_an_endgame_plays_out_few_positions(monkeypatch, table, level, seed, number):
    played_out, positions = RolledTurn.played_out, set()

    def counted(turn, *arguments):
        positions.add((turn.situation.keep, turn.situation.starter))
        assert len(positions) <= 5
        return played_out(turn, *arguments)

    monkeypatch.setattr(RolledTurn, "played_out", counted)
    asked = {"kind": "endgame", "table": table, "level": level, "seed": seed, "number": number}
    with quickly():
        reply = answer("drill", json.dumps(asked))
    assert positions and json.loads(reply.text)["question"]["legal"]
