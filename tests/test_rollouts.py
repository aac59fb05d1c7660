"""Errors, and the rollouts that check them."""

import json
from random import Random

import numpy as np
import pytest

from cribopt import CribbageError, rank_discards, rank_plays
from cribopt._rules.cards import DECK

HAND, KEEP = "5H 5S JD 4C 6H KS", "3 4 9 Q"


def said(result):
    return " ".join(result.stdout.split())


def test_what_is_exact_has_no_error():
    assert {row.error for row in rank_discards(HAND).dealer} == {0}
    searched = rank_plays(KEEP, role="pone", played="4 K 3 A")
    assert (searched.method, searched.rollouts, {row.error for row in searched.plays}) == (
        "exact",
        None,
        {0},
    )


@pytest.mark.parametrize("score", [None, "60-60", "115-116"])
def test_the_best_choice_has_the_error_of_the_runner_up(score):
    lead = rank_plays(KEEP, seat=0, players=2 if score else 4, score=score)
    assert (lead.method, lead.plays[0].error) == ("sampled", lead.plays[1].error)
    assert lead.plays[1].error > 0 and not lead.plays[0].rolled
    best, second, *_ = rank_discards("A 3 6 9 Q", seat=0, players=4, score=score).pone
    assert best.error == second.error > 0


def test_a_toss_s_error_goes_by_its_position():
    early, late, decided = (
        rank_discards("A 2 4 7 9 K", role="pone", score=score).pone[1].error
        for score in ("30-30", "117-117", "30-110")
    )
    assert decided < early < late / 3


def test_a_card_s_error_covers_its_gap_in_a_long_rollout():
    random, misses = Random(1), []
    for _ in range(8):
        keep = random.sample(DECK, 4)
        stated, rolled = (
            rank_plays(keep, seat=0, players=3, rollout=n, seed=7, jobs=1).plays
            for n in (None, 5000)
        )
        long = {row.card: row for row in rolled}
        for row in (row for row in stated if row.error and row.card.rank != stated[0].card.rank):
            gap = long[stated[0].card].value - long[row.card].value
            misses.append(abs(gap - row.behind) / row.error)
    assert np.mean(np.less(misses, 1)) > 0.75 and np.mean(misses) > 0.15


def test_every_toss_is_listed_and_the_leaders_and_your_own_are_rolled():
    stated = rank_discards(HAND, role="pone")
    ranking = rank_discards(HAND, role="pone", toss="5H 5S", rollout=2000, jobs=1)
    rolled = {row.toss for row in ranking.pone if row.rolled}
    assert (len(ranking.pone), ranking.rollouts, ranking.method) == (15, 2000, "sampled")
    assert {("5H", "5S"), *(row.toss for row in stated.pone[:4])} <= rolled and len(rolled) < 9
    for row in ranking.pone:
        exact = stated.find("pone", row.toss)
        assert (row.hand, row.crib) == (exact.hand, exact.crib)
        assert row.peg == pytest.approx(exact.peg, abs=0.4)
        assert (row.peg != exact.peg) == row.rolled


@pytest.mark.parametrize(
    "table", [{}, {"players": 3}, {"players": 4}, {"variant": "five-card"}], ids=str
)
def test_a_rollout_finds_about_the_chances_that_were_stated(table):
    hand, score = (
        HAND.split()[: 5 if table else 6],
        (30, 35, 28)[: 3 if table == {"players": 3} else 2],
    )
    stated, rolled = (
        rank_discards(hand, role="pone", score=score, rollout=n, jobs=1, **table)
        for n in (None, 4000)
    )
    assert rolled.chances == "sampled"
    for row in rolled.pone[:3]:
        assert row.win == pytest.approx(stated.find("pone", row.toss).win, abs=0.012)


def test_a_rollout_goes_by_its_seed_and_not_by_where_it_runs():
    def rolled(**how):
        card = rank_plays(KEEP, role="pone", score="112-114", rollout=2600, **how)
        toss = rank_discards(HAND, score="112-114*", rollout=2600, **how)
        return [row.win for row in (*card.plays, *toss.pone)]

    alone = rolled(seed=3, jobs=1)
    assert rolled(seed=3, jobs=2) == pytest.approx(alone, abs=1e-9)
    assert rolled(seed=4, jobs=1) != alone


@pytest.mark.parametrize(
    ("keep", "toss", "starter", "played", "score", "best"),
    [
        ("6C AD 5D 2C", "4C 4D", "AC", "7C 6C 2D AD 5C", "117*-110", "2C"),
        ("6C 6D QC 2D", "QD 7C", "TC", "AC 6C 5D 6D 2C", "116*-120", "2D"),
    ],
)
def test_a_rollout_keeps_what_a_rare_hand_settles(run, keep, toss, starter, played, score, best):
    question = {"toss": toss, "starter": starter, "played": played, "score": score}
    exact, rolled = (rank_plays(keep, rollout=n, **question).plays for n in (None, 200))
    assert rolled[0].card == exact[0].card == best
    assert [row.win in (0, 1) for row in rolled] == [row.win in (0, 1) for row in exact]
    words = [word for name, value in question.items() for word in (f"--{name}", value)]
    assert "every hand that fits the play, and" in said(run("peg", keep, *words, "--explain"))
    assert "Leave out --rollout" in said(run("peg", keep, *words, "--rollout", 200))


def test_a_rollout_of_a_full_search_samples_its_hands():
    question = {"role": "pone", "played": "4 K 3 A", "jobs": 1}
    exact, rolled = (rank_plays(KEEP, rollout=n, **question) for n in (None, 1000))
    assert rolled.rollouts == 1000 and all(row.rolled for row in rolled.plays)
    assert rolled.plays[0].value == pytest.approx(exact.plays[0].value, abs=0.05)


def test_play_outs_that_all_win_are_no_certainty():
    rows = rank_discards("AS 9S 6H KC 6D JS", score="120*-110", rollout=100, jobs=1).dealer
    assert rows[0].rolled and 0.995 <= rows[0].win < 1
    assert rows[0].win_by_starter["J"] == 1
    assert rank_discards(HAND, score="120*-60", rollout=100, jobs=1).dealer[0].win == 1


def test_a_sampled_reply_is_certain_only_if_the_next_turn_is():
    question = {"role": "dealer", "score": "118-117"}
    best = rank_plays("A 4 7 K", played="8", explain=True, **question).plays[0]
    assert best.card == "7"
    for reply in best.replies:
        if reply.win == 1:
            score = (120, 117 + reply.points)
            later = rank_plays("A 4 7 K", played=f"8 7 {reply.card}", role="dealer", score=score)
            assert later.plays[0].win == 1
    assert 0.99 < next(reply.win for reply in best.replies if reply.card == "K") < 1


def test_a_reply_s_play_outs_that_all_end_alike_are_no_certainty():
    question = {"score": "117-118*", "starter": "AD", "explain": True, "jobs": 1}
    searched, rolled = (
        rank_plays("5 5 J J", rollout=count, **question).plays[0] for count in (None, 100)
    )
    assert searched.card == rolled.card
    open_replies = {reply.card for reply in searched.replies if 0 < reply.win < 1}
    wins = [reply.win for reply in rolled.replies if reply.card in open_replies]
    assert all(0 < win < 1 for win in wins) and any(abs(win - 0.5) >= 0.495 for win in wins)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_replies_and_the_cuts_add_up_to_the_rolled_chance(players):
    score = (117, 118, 116)[: 3 if players == 3 else 2]
    question = {"score": score, "players": players, "seat": 0, "explain": True, "jobs": 1}
    card = rank_plays("5C JS 9D 8C", starter="AD", rollout=2600, **question).plays[0]
    assert sum(reply.chance for reply in card.replies) == pytest.approx(1)
    assert sum(reply.chance * reply.win for reply in card.replies) == pytest.approx(card.win)

    cards = HAND.split()[: 6 if players == 2 else 5]
    toss = rank_discards(cards, rollout=len(DECK) * 10 - len(cards) * 10, **question).pone[0]
    cuts = [toss.win_by_starter[each[0]] for each in DECK if each not in cards]
    assert np.mean(cuts) == pytest.approx(toss.win)
    need = 121 - score[0]
    assert toss.wins_by["pegging"] == pytest.approx(toss.pegs_at_least[need], abs=0.002)


def test_a_toss_that_was_not_rolled_has_the_luck_of_the_best_in_its_error(run):
    ranking = rank_discards("2 3 4 5 5 J", role="dealer", rollout=500, jobs=1)
    assert not ranking.dealer[-1].rolled and 0.1 < ranking.dealer[-1].error < 0.5
    assert ranking.to_frame()["rolled"].tolist() == [row.rolled for row in ranking.dealer]
    assert "each of the first 4 tosses" in said(run("discard", "A 2 7 9 Q K", "--rollout", 100))


def test_all_of_five_tosses_are_rolled_and_so_is_a_leader_s_twin():
    five = rank_discards("7H 6C 5C 8S AH", players=3, seat=0, rollout=100, jobs=1)
    assert all(row.rolled for row in five.pone)
    random = Random(2)
    for _ in range(12):
        rows = rank_discards(random.sample(DECK[:20], 6), role="pone", rollout=100, jobs=1).pone
        kinds = {(*sorted(card.rank for card in row.toss), row.rolled) for row in rows}
        assert len(kinds) == len({kind[:2] for kind in kinds})


def test_the_output_says_whether_a_lead_is_settled(run):
    clear = said(run("peg", "4 5 5 K", "--dealer", "--played", "Q", "--rollout", 500))
    assert "After 500 play-outs each, 5 is ahead of" in clear and "That is settled." in clear
    close = said(run("peg", "10 Q K K", "--pone", "--they-hold", "2", "--rollout", 100))
    assert "± " in close
    level = said(run("discard", "A 2 7 9 Q K", "--pone", "--score", "60-60", "--rollout", 100))
    assert "That is not settled." in level and "≈ level with the best" in level


def test_the_json_says_what_was_rolled(run):
    words = ("discard", HAND, "--dealer", "--rollout", 200, "--seed", 5, "--format", "json")
    answer = json.loads(run(*words).stdout)
    assert (answer["rollouts"], answer["dealer"][0]["rolled"], answer["dealer"][-1]["rolled"]) == (
        200,
        True,
        False,
    )


@pytest.mark.parametrize("count", [0, 99, 10**7, 1.5, "many", True])
def test_a_rollout_of_no_sensible_size_is_refused(count):
    for question in (
        lambda **n: rank_discards(HAND, **n),
        lambda **n: rank_plays(KEEP, role="pone", **n),
    ):
        with pytest.raises(CribbageError, match="100 to 1,000,000"):
            question(rollout=count)


def test_a_rollout_without_the_pegging_is_refused(refused):
    assert "--no-pegging" in refused("discard", HAND, "--no-pegging", "--rollout", 100)


@pytest.mark.parametrize("role", ["pone", "dealer"])
def test_discard_against_tips_pegs_better_and_as_a_rollout_finds(role):
    usual, stated = (
        rank_discards(HAND, role=role, opponent=o).seat(role)[0] for o in ("skilled", "tips")
    )
    rolled = rank_discards(HAND, role=role, opponent="tips", rollout=2500).find(role, stated.toss)
    assert stated.peg != usual.peg and rolled.peg == pytest.approx(stated.peg, abs=0.5)
