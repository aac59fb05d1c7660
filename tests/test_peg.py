"""Advice on a card, for points."""

from random import Random

import numpy as np
import pytest

from cribopt import CribbageError, parse_cards, rank_discards, rank_plays, score_play
from cribopt._arena.simple import tips_choice
from cribopt._rules.cards import DECK
from cribopt._rules.play import Play
from cribopt._rules.variant import SIX_CARD


def test_the_stored_lead_is_as_good_as_the_one_that_peg_advises():
    random, costs = Random(3), []
    for _ in range(25):
        row = random.choice(rank_discards(random.sample(DECK, 6), role="pone").pone)
        plays = rank_plays(row.keep, role="pone", toss=row.toss).plays
        # A second sample judges them, since `peg`'s own favours its choice.
        again = rank_plays(row.keep, role="pone", toss=row.toss, rollout=1000, seed=1).plays
        values = {play.card: play.value for play in again}
        costs.append(values[plays[0].card] - values[row.lead])
        assert plays[0].value == pytest.approx(row.peg, abs=0.4 + plays[0].error)
    assert np.mean(costs) < 0.08  # About half the error of one gap.


def test_a_go_is_evidence():
    ranking = rank_plays("K 9 2 4", role="pone", played="K Q 4 go")
    assert ranking.count == 24
    assert ranking.opponent_holds[:7] == (0,) * 7
    assert [(row.card, row.points) for row in ranking.plays] == [("2", 0)]


def test_seen_cards_cannot_be_held():
    ranking = rank_plays("5H 5S 6C 7D", role="pone", toss="5D K", starter="5C")
    assert ranking.opponent_holds[4] == 0
    assert rank_plays("5H 5S 6C 7D", role="pone").opponent_holds[4] > 0.1


def test_there_are_no_rows_where_you_must_say_go(run):
    assert rank_plays("K Q J 10", role="dealer", played="K Q 9").plays == ()
    assert "say go" in run("peg", "K Q J 10", "--dealer", "--played", "K Q 9").stdout


def test_the_last_card_is_valued_exactly():
    (row,) = rank_plays("A 2 3 4", role="dealer", played="A A 2 2 6 3 5").plays
    assert (row.points, row.value) == (6, pytest.approx(6))


def test_advice_stays_sound_after_plays_that_the_solution_never_makes():
    random = Random(4)
    for _ in range(60):
        cards = random.sample(DECK, 8)
        held, play = [cards[:4], cards[4:]], Play.start(SIX_CARD)
        while play.turn is not None:
            legal = play.fitting(held[play.turn])
            if play.turn == 1 and legal:
                ranking = rank_plays(cards[4:], role="dealer", played=play.spelled())
                assert sorted(row.card for row in ranking.plays) == sorted(legal)
                assert all(abs(row.value) < 25 for row in ranking.plays)
                assert all(ranking.opponent_holds[card.rank - 1] > 0 for card in held[0])
            if legal:
                held[play.turn].remove(card := random.choice(legal))
            play = play.lay(card) if legal else play.go()
    assert rank_plays("K 9 2 4", role="dealer", played="5").plays[0].card == "K"


def test_a_renege_is_refused_with_its_position():
    with pytest.raises(CribbageError, match=r"\b6\b"):
        rank_plays("K 9 8 8", role="pone", played="K Q 9 go go 2")


def test_a_weaker_opponent_is_worth_more():
    values = [
        rank_plays("3 7 J K", role="pone", opponent=name).plays[0].value
        for name in ("skilled", "tips", "random")
    ]
    assert values[0] < min(values[1:])


@pytest.mark.parametrize("score", [None, "60-60", "112-114"])
def test_cards_that_they_hold_are_certain_and_change_the_advice(score):
    def ranked(known):
        return rank_plays("3 4 J K", role="pone", they_hold=known, score=score, starter="9")

    assert ranked("5").opponent_holds[4] == pytest.approx(1)
    assert ranked("3 3 8 8").opponent_holds == pytest.approx(np.isin(range(13), (2, 7)) * 1)
    assert len({ranked(known).plays[0].card for known in ("A 3 3 3", "2 3 Q Q", "4 4 4 7")}) > 1


def test_knowing_their_whole_hand_gives_the_true_value_against_tips():
    keep, theirs = "3 4 J K", "5 6 7 10"
    held, play = [list(parse_cards(keep)), list(parse_cards(theirs))], Play.start(SIX_CARD)
    stated = rank_plays(keep, role="pone", they_hold=theirs, opponent="tips").plays[0].value
    while play.turn is not None:
        card = (legal := play.fitting(held[play.turn])) and tips_choice(play, legal)
        if legal and play.turn == 0:
            known = {"played": play.spelled(), "they_hold": held[1] or None, "opponent": "tips"}
            card = rank_plays(keep, role="pone", **known).plays[0].card
        if legal:
            held[play.turn].remove(card)
        play = play.lay(card) if legal else play.go()
    assert stated == pytest.approx(play.totals[0] - play.totals[1])


@pytest.mark.parametrize(
    ("played", "known", "said"),
    [
        ("", "5 6 7 8 9", "with 4 cards left"),
        ("", "KS", "KS is given twice"),
        ("4 7H", "7H", "already laid 7H"),
        ("4 7", "7 7 7 7", "with 3 cards left"),
        ("4 4", "4 4 4", "five 4s"),
        ("KS Q 4 go", "2", "said go at 24"),
        ("", "zebra", "zebra"),
    ],
)
def test_cards_that_they_cannot_hold_are_refused(refused, played, known, said):
    assert said in refused("peg", "KS 9 2 4", "--pone", "--played", played, "--they-hold", known)


@pytest.mark.parametrize(
    "question",
    [
        {"role": "pone"},
        {"role": "dealer", "played": "10", "opponent": "tips"},
        {"role": "pone", "played": "K Q", "score": "60-60", "starter": "3"},
        {"role": "dealer", "played": "9", "score": "115-117", "starter": "3"},
        {"role": "pone", "score": "104-105", "starter": "3"},
    ],
)
def test_each_follow_up_is_what_peg_then_advises(question):
    best, *others = rank_plays("2 4 7 K", explain=True, **question).plays
    assert sum(reply.chance for reply in best.replies) == pytest.approx(1)
    assert [row.replies for row in others] == [None] * len(others)
    for reply in best.replies:
        later = question | {"played": f"{question.get('played', '')} {best.card} {reply.card}"}
        if reply.card != "go":
            assert reply.points == score_play(later["played"]).plays[-1].points
        if "score" in question:
            mine, theirs = map(int, question["score"].split("-"))
            later["score"] = (mine + best.points, theirs + reply.points)
            if max(later["score"]) > 120:
                assert reply.then is None
                continue
        rows = rank_plays("2 4 7 K", **later).plays
        assert reply.then == (rows[0].card if rows else "go")


def test_the_replies_average_to_the_value_of_the_card():
    question = {"role": "pone", "opponent": "random"}
    best = rank_plays("2 4 7 K", played="2 A", explain=True, **question).plays[0]
    later = [
        rank_plays("2 4 7 K", played=f"2 A {best.card} {reply.card}", **question)
        for reply in best.replies
    ]
    values = [
        reply.chance * (ranking.plays[0].value - reply.points)
        for reply, ranking in zip(best.replies, later, strict=True)
    ]
    assert best.points + sum(values) == pytest.approx(best.value, abs=1e-4)


def test_a_reply_is_one_of_the_cards_that_they_hold(run):
    best = rank_plays(
        "2 4 7 K", role="pone", they_hold="8 8 9 10", opponent="random", explain=True
    ).plays[0]
    assert {reply.card for reply in best.replies} == {"8", "9", "T"}
    text = run("peg", "2 4 7 K", "--pone", "--they-hold", "8 8 8 8", "--explain").stdout
    assert "Then play " in text


def test_a_card_that_ends_the_game_has_no_replies():
    ranking = rank_plays("A 4 7 K", role="dealer", played="8", score="119-120", explain=True)
    assert ranking.to_dict()["plays"][0]["replies"] == []
