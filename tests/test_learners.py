"""`novice` and `casual`, and the opponent that a rating suggests."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from cribopt import Game, play_match, review_log
from cribopt._arena.learners import SUBTLE, Casual, Learner, Novice
from cribopt._arena.registry import BUILT_IN
from cribopt._coach import rating
from cribopt._coach.rating import Landmark, suggested_opponent
from cribopt._controllers.setting_up import set_up
from cribopt._rules.variant import SIX_CARD, TABLES
from cribopt._web.api import answer


def tosses_from(cards, player, tries=100):
    """The ranks tossed as pone, at each try."""
    view = Game(seed=0, **set_up(SIX_CARD, 121, 0, (0,), None, cards)._asdict()).view
    views = (replace(view, rng=Random(seed)) for seed in range(tries))
    return ["".join(card[0] for card in player.discard(each)) for each in views]


@pytest.mark.parametrize("player", [Novice, Casual])
def test_the_plain_points_are_always_kept(player):
    assert set(tosses_from("5 5 K K 7 9", player())) == {"79"}


def test_a_fifteen_of_three_cards_is_missed_more_often_by_the_novice():
    novice, casual = (tosses_from("3 4 8 10 Q K", each()) for each in (Novice, Casual))
    broken = [sum(bool(set(toss) & set("348")) for toss in each) for each in (novice, casual)]
    assert broken[0] > broken[1] > 0


def test_an_eye_that_misses_nothing_gives_no_five_away():
    sharp = Learner()
    sharp.eye = 1
    assert not any("5" in toss for toss in tosses_from("A 3 5 7 9 K", sharp, 10))


def test_the_manual_gives_their_chances_of_noticing():
    manual = (Path(__file__).parents[1] / "docs/bots.md").read_text("utf-8")
    for subtlety in range(SUBTLE + 1):
        assert f"| {Casual.eye**subtlety:.0%} | {Novice.eye**subtlety:.0%} |" in manual


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_they_play_at_every_table_and_a_seed_repeats_the_game(table):
    players = (["novice", "casual"] * 2)[: table.players]
    games = [Game(**table.options, seed=3, target=61) for _ in range(2)]
    for game in games:
        game.run(players)
    assert games[0].events == games[1].events
    assert max(games[0].scores) == 61


@pytest.mark.slow
def test_they_are_listed_in_order_of_strength():
    names = list(BUILT_IN)[-4:]
    assert names == ["greedy", "casual", "novice", "random"]
    for stronger, weaker in pairwise(names):
        assert play_match(stronger, weaker, games=600).interval[0] > 0.5


@pytest.mark.slow
@pytest.mark.parametrize(("player", "share"), [("novice", 0.12), ("casual", 0.25)])
def test_they_win_their_share_against_expert(player, share):
    assert play_match(player, "expert", games=600).win_rate == pytest.approx(share, abs=0.05)


@pytest.fixture(scope="module")
def deals(tmp_path_factory):
    log = tmp_path_factory.mktemp("logs") / "deals.csv"
    play_match("random", "random", games=2, target=61, log=log, jobs=1)
    return review_log(log, jobs=1).deals


@pytest.mark.parametrize(
    ("rate", "player"), [(0.01, "novice"), (0.2, "casual"), (0.35, "tips"), (0.49, "expert")]
)
def test_the_nearest_player_is_suggested_but_never_random(deals, monkeypatch, rate, player):
    marks = {"tips": 0.4, "casual": 0.25, "novice": 0.12, "random": 0.01}
    rated = replace(rating.rating_of(deals, SIX_CARD), win_rate=rate)
    monkeypatch.setattr(rating, "landmarks_at", lambda _: [Landmark(*m) for m in marks.items()])
    monkeypatch.setattr(rating, "rating_of", lambda *_: rated)
    assert suggested_opponent(deals) == (player, len(deals))


def test_with_too_few_deals_novice_is_suggested(deals):
    assert suggested_opponent(deals[:2]) == suggested_opponent([]) == ("novice", 0)
    asked = {"table": "six-card", "seed": 0, "action": "suggest"}
    assert json.loads(answer("game", json.dumps(asked)).text)["against"] == "novice"
