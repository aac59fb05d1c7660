"""Advice near the end of a game: that its chances are true, and what it tells a player."""

import json
import pickle
import re
from itertools import product
from random import Random

import numpy as np
import pytest

from cribopt import Game, rank_discards, rank_plays, win_odds
from cribopt._analysis.discard.ranking import at_score
from cribopt._analysis.discard.reasons import Comparison
from cribopt._analysis.pegging.rank_plays import question_of
from cribopt._analysis.pegging.reasons import card_evidence
from cribopt._analysis.pegging.turn import Turn
from cribopt._analysis.winning.goals import aims_for, read_stakes
from cribopt._arena.solved import Expert
from cribopt._report.ways_out import outs_sentence
from cribopt._rules.cards import DECK, RANK_LETTERS, in_order
from cribopt._rules.show import show_points
from cribopt._rules.variant import SIX_CARD

NOT_YET = pytest.mark.xfail(strict=True, reason="See the last holes in docs/figures.md.")


def said(result):
    return " ".join(result.stdout.split())


def best_chance(cards, role, score):
    return rank_discards(cards, role=role, score=score).seat(role)[0].win


@pytest.mark.parametrize(
    ("score", "role"),
    [
        *product([(120, 120), (110, 110)], ["pone", "dealer"]),
        pytest.param((118, 118), "pone", marks=pytest.mark.slow),
        pytest.param((118, 118), "dealer", marks=pytest.mark.slow),
        pytest.param((116, 113), "pone", marks=pytest.mark.slow),
        pytest.param((116, 113), "dealer", marks=pytest.mark.slow),
    ],
)
def test_the_best_toss_averages_to_the_odds(score, role):
    random = Random(1)
    hands = [random.sample(DECK, 6) for _ in range(300)]
    best = [best_chance(hand, role, score) for hand in hands]
    stated = getattr(win_odds(score), role).win
    assert np.mean(best) == pytest.approx(stated, abs=0.015 + 2 * np.std(best) / len(best) ** 0.5)


def test_pone_has_next_to_no_chance_of_pegging_seven_before_the_dealer_pegs_one():
    assert rank_discards("2 3 4 4 5 K", score="114-120*").pone[0].win < 0.01


@pytest.mark.parametrize("games", [25, pytest.param(150, marks=[pytest.mark.slow, NOT_YET])])
def test_both_seats_chances_add_to_one_at_each_card(games):
    expert, random, sums = Expert(), Random(2), []
    for seed in range(games):
        game, stated = Game(seed=seed, scores=random.choices(range(116, 121), k=2)), []
        while (view := game.view) and game.phase == "discard":
            game.discard(expert.discard(view))
        while (view := game.view) and game.phase == "play":
            known = {"played": view.played, "starter": view.starter, "toss": view.toss}
            best = rank_plays(view.keep, role=view.role, score=view.score, **known).plays[0]
            stated.append((view.role, best.win))
            game.play(best.card)
        sums += [
            a + b
            for (one, a), (two, b) in zip(stated[::2], stated[1::2], strict=False)
            if one != two
        ]
    assert np.mean(sums) == pytest.approx(1, abs=0.015 + 2 * np.std(sums) / len(sums) ** 0.5)


@pytest.mark.parametrize("rollout", [None, 5000])
def test_a_hand_that_a_solver_of_both_seats_has_valued(rollout):
    stated = rank_discards("A 2 4 7 9 K", score="120-120*", rollout=rollout, jobs=1).pone[0].win
    assert stated == pytest.approx(0.48, abs=0.02)


@pytest.mark.parametrize("score", ["114-117*", "112*-108", "97-99*", "60*-60", "120*-120"])
def test_the_explained_fields_agree_with_each_other(score):
    ranking = rank_discards("2H 4H 4S 5H JH KD", score=score, explain=True)
    (role,), need = ranking.roles, 121 - ranking.score[0]
    starters = [card for card in DECK if card not in ranking.cards]
    for row in (ranking.seat(role)[0], ranking.seat(role)[-1]):
        by_cut = [row.win_by_starter[RANK_LETTERS[card.rank - 1]] for card in starters]
        assert np.mean(by_cut) == pytest.approx(row.win) == sum(row.wins_by.values())
        short = {card[0] for card in starters if show_points(row.keep, card) < need}
        assert row.outs == tuple(rank for rank in RANK_LETTERS if rank not in short)
        for chances in (row.pegs_at_least, row.they_peg_at_least):
            assert chances[0] == 1 and list(chances) == sorted(chances, reverse=True)
        if role == "pone":
            assert sum(row.pegs_at_least[need:]) == pytest.approx(row.wins_by["pegging"], abs=0.02)
        if score == "60*-60":
            assert row.wins_by["later"] == pytest.approx(row.win)
            net = sum(row.pegs_at_least) - sum(row.they_peg_at_least)
            assert net == pytest.approx(row.peg, abs=0.4)
        if score == "120*-120":
            assert (row.wins_by["pegging"], row.win_by_starter["J"]) == pytest.approx((row.win, 1))


def test_the_json_has_the_fields_of_a_score(run):
    words = ("discard", "5 5 5 5 J K", "--score", "110-115*", "--format", "json")
    plain, full = (json.loads(run(*words, *more).stdout) for more in ((), ("--explain",)))
    assert (plain["chances"], plain["rollouts"], plain["pone"][0]["wins_by"]) == (
        "learnt",
        None,
        None,
    )
    assert set(plain["pone"][0]["win_by_starter"]) == set(RANK_LETTERS) - {"5"}
    assert set(full["pone"][0]["wins_by"]) == {"pegging", "show", "later"}
    assert [row["win"] for row in full["pone"]] == [row["win"] for row in plain["pone"]]


def test_the_same_question_gets_the_same_answer():
    def answers():
        toss = rank_discards("2 4 4 5 Q K", score="114-117*", explain=True)
        card = rank_plays("A 4 7 K", role="dealer", played="9", score="118-117", explain=True)
        return pickle.loads(pickle.dumps((toss, card)))

    (toss, card), (toss_again, card_again) = answers(), answers()
    assert (toss.pone[0].to_dict(), card) == (toss_again.pone[0].to_dict(), card_again)


def lead_costs(score):
    """For some tosses, what the lead of `discard` gives up against that of `peg`. A second sample
    judges them, since `peg`'s own favours its choice."""
    random = Random(3)
    for _ in range(4):
        for row in rank_discards(random.sample(DECK, 6), role="pone", score=score).pone[::5]:
            question = {"role": "pone", "toss": row.toss, "score": score}
            if (best := rank_plays(row.keep, **question).plays[0].card).rank == row.lead.rank:
                yield 0
                continue
            rolled = rank_plays(row.keep, rollout=2500, seed=1, **question).plays
            wins = {play.card: play.win for play in rolled}
            yield wins[best] - wins[row.lead]


@pytest.mark.parametrize(
    ("score", "most"),
    [
        ((120, 120), 0.01),
        ((114, 117), 0.01),
        ((109, 104), 0.002),
        ((95, 97), 0.002),
        ((60, 60), 0.002),
    ],
)
def test_the_lead_of_a_toss_is_nearly_as_good_as_the_one_that_peg_advises(score, most):
    assert np.mean([*lead_costs(score)]) < most


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("opponent", ["skilled", "tips"])
def test_near_the_end_the_advised_toss_has_the_lead_that_peg_advises(players, opponent):
    random = Random(players)
    for _ in range(3):
        score = random.choices(range(105, 121), k=3 if players == 3 else 2)
        question = {"seat": 0, "score": score, "players": players, "opponent": opponent}
        best = rank_discards(random.sample(DECK, 6 if players == 2 else 5), **question).pone[0]
        assert best.lead == rank_plays(best.keep, toss=best.toss, **question).plays[0].card


def test_the_advice_says_what_you_need_the_outs_and_the_lead(run):
    best = rank_discards("2 4 4 5 Q K", score="114-117*").pone[0]
    outs = sum(4 - "2445QK".count(rank) for rank in best.outs)
    text = said(run("discard", "2 4 4 5 Q K", "--score", "114-117*"))
    assert f"Lead {best.lead}. That wins {best.win:.0%}." in text
    assert "You need 7 and they need 4." in text
    assert f"{outs} of 46 cuts put you out" in text


@pytest.mark.parametrize("score", ["120-120", "116-118", "100-104", "60-60"])
def test_chances_are_printed_no_finer_than_they_are_known(run, score):
    for words in (("discard", "A 3 4 7 9 K", "--explain", "--score"), ("odds",)):
        assert not re.search(r"wins? \d+\.\d+%", run(*words, score).stdout)


def test_a_crib_that_is_never_counted_is_no_reason(run):
    text = said(run("discard", "A 3 4 7 9 K", "--dealer", "--score", "120-120", "--explain"))
    why = text[text.index("why") :]
    assert "crib" not in why.lower() and "gives up" not in why
    assert "crib" not in text[: text.index("Toss Keep")]


@pytest.mark.parametrize(
    ("cards", "score", "tosses", "part", "source"),
    [
        ("5 5 J K 2 8", "113-100*", ("2 8", "5 5"), "hand", "hand"),
        ("5 5 A 3 9 K", "60*-60", ("5 5", "5 K"), "crib", "crib"),
        ("A 2 4 9 Q K", "120-120*", ("Q K", "A 2"), "pegging", "pegging"),
    ],
)
def test_the_reason_is_the_largest_part_of_the_gap(cards, score, tosses, part, source):
    ranking = rank_discards(cards, score=score)
    first, second = (ranking.find(ranking.roles[0], toss) for toss in tosses)
    comparison = Comparison(first, second)
    assert sum(comparison.parts.values()) == pytest.approx(first.win - second.win)
    assert max(comparison.parts, key=comparison.parts.get) == part
    assert source in comparison.evidence(part).source


def test_without_the_pegging_it_is_never_the_reason(run):
    words = ("discard", "A 4 4 3 10 Q", "--score", "113*-108", "--no-pegging", "--explain")
    assert not re.search(r"the pegging|you peg \w+ (or|in)|hold them", said(run(*words)))


def test_a_lost_game_is_played_for_the_skunk_line(run):
    cards, score = "5S 5C TH 4D KD AH", "82-112*"
    rows = rank_discards(cards, score=score).pone
    assert (rows[0].plays_for, in_order(rows[0].keep)) == ("skunk", ("5C", "5S", "TH", "KD"))
    assert rows[0].match_points == max(row.match_points for row in rows)
    assert win_odds(score).pone.plays_for == "skunk"
    for words in (("discard", cards, "--score"), ("odds",), ("peg", "2 8 9 K", "--score")):
        text = said(run(*words, score))
        assert "as good as lost, so play for the skunk line: you need 9" in text
        assert "for points." not in text


def test_a_won_game_is_played_for_a_skunk_but_not_put_at_risk():
    stakes = read_stakes("112*-82", SIX_CARD, (0, 1), "win", 121, "2/3/3")
    assert stakes.plays_for(0.999, lambda race: [0.1, 0.3]) == "skunk"
    aims = aims_for("skunk", [0.999, 0.996, 0.98], lambda: [2.1, 2.3, 2.6])
    assert np.argsort(aims).tolist() == [2, 0, 1]


def test_a_sure_win_is_not_given_up_for_a_skunk_that_is_all_but_impossible(run):
    best = rank_discards("5 6 7 8 K Q", score="115-90*").pone[0]
    assert (best.plays_for, best.win, set(best.toss)) == ("win", 1, {"Q", "K"})
    assert win_odds("114-90*").pone.plays_for == "win"
    text = said(run("discard", "A 2 3 4 5 6", "--score", "119-90*", "--goal", "match-points"))
    assert "no hand will be counted" not in text


@pytest.mark.parametrize(("score", "points"), [("91-119*", "2/3/3"), ("82-112*", "1/1/1")])
def test_with_no_skunk_at_stake_a_decided_game_is_still_played_to_win(score, points):
    assert win_odds(score, match_points=points).pone.plays_for == "win"


def test_an_opponent_who_tosses_at_random_is_easier_to_beat():
    skilled, careless = (
        rank_discards("2 4 4 5 Q K", score="112*-112", opponent=name).dealer[0].win
        for name in ("skilled", "random")
    )
    assert careless > skilled + 0.05


@pytest.mark.parametrize("score", ["82-112*", "112*-82", "50*-70", "100-100*"])
def test_the_chances_of_a_skunk_add_up_to_the_match_points(score):
    toss = rank_discards("2 5 6 8 9 Q", score=score)
    (role,) = toss.roles
    card = rank_plays("2 5 6 8", role=role, played="9" * (role == "dealer"), score=score).plays[0]
    for row in (toss.seat(role)[0], card):
        assert row.match_points == pytest.approx(4 * row.win - 2 + row.skunk - row.skunked)


def test_a_reason_never_claims_more_wins_than_the_card_has():
    ranking = rank_plays("A 4 7 K", role="dealer", played="8", score="118-117")
    best, worst = ranking.plays[0], ranking.plays[-1]
    evidence = card_evidence(Turn(*question_of(ranking)), (best.card, worst.card))
    pegs_out = evidence.source == "pegging" and evidence.points == 3
    assert evidence.weight > 0
    assert not pegs_out or evidence.first <= best.win + 1e-6


@pytest.mark.parametrize("score", ["113-120*", "120*-113"])
def test_no_outs_are_promised_when_the_dealer_needs_one(run, score):
    text = said(run("discard", "J 2 9 8 K 6", "--score", score))
    assert re.search("always pegs? a point", text) and not re.search("puts? you out", text)


@pytest.mark.parametrize(("score", "is_queried"), [("0-0", True), ("2-2", False)])
def test_a_score_from_before_the_pegging_is_queried(run, score, is_queried):
    text = said(run("peg", "5 5 6 7", "--dealer", "--played", "10 5 5", "--score", score))
    assert ("Check --score" in text) == is_queried


@pytest.mark.parametrize(
    ("cards", "score", "sentence"),
    [
        ("2H 4H 8H QH KS 9C", "116-117*", "35 of 46 cuts put you out (31 by rank: all but 6 10"),
        ("2H 4D 8C QS KS 6C", "119*-118", "36 of 46 cuts put you out (all but 10 Q K)"),
    ],
)
def test_the_cuts_that_put_you_out_count_suits_and_his_heels(cards, score, sentence):
    ranking = rank_discards(cards, score=score)
    best = ranking.seat(ranking.roles[0])[0]
    assert sentence in outs_sentence(best, at_score(best).odds.game, is_threatened=False)[0]


def test_a_won_game_is_explained_by_the_skunk_that_is_played_for(run):
    text = said(run("discard", "5 5 J 4 6 K", "--score", "115-60*", "--explain"))
    assert "the % chance of a skunk" in text
    assert "until the race to that line ends" in text


def test_the_plan_names_a_reply_that_ends_the_game(run):
    known = ("--they-hold", "3 8 5 5", "--starter", "2", "--explain")
    text = said(run("peg", "3 7 J K", "--score", "110-119*", *known))
    assert re.search("on [358], they go out", text)
    assert "Every choice loses." in text


def test_odds_call_no_game_certain(run):
    assert "you win <1% of games" in said(run("odds", "25-57*", "--target", "61"))
