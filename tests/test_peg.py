"""The fast play, the search and the shipped strategy, against the readable rules."""

from random import Random

import numpy as np
import pytest

from cribopt import Card, CribbageError, parse_cards, rank_discards, rank_plays, score_play
from cribopt._analysis.pegging import state as fast
from cribopt._analysis.pegging.blind_search import BlindSearch
from cribopt._analysis.pegging.opposition import RANDOM, SOLUTION, TIPS
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.tree import strategy
from cribopt._analysis.pegging.values import best_values, followed, for_points, usual_pegging
from cribopt._arena.simple import tips_choice
from cribopt._rules.cards import DECK, card_of, in_order
from cribopt._rules.play import Play
from cribopt._rules.position import SEATS
from cribopt._rules.show import show_points
from cribopt._rules.variant import SIX_CARD
from cribopt._sweep.self_play import self_play
from cribopt._tables import store
from cribopt._tables.ranks import GO, kinds, place_of
from tests.reference_play import best_response, cards_of, net_points


@pytest.mark.parametrize("pack", [DECK, DECK[:28], DECK[:8] + DECK[36:], DECK[16:36]])
def test_the_packed_state_follows_the_rules(pack):
    random = Random(1)
    for _ in range(1500):
        cards = random.sample(pack, 8)
        held, play, state, totals = (
            [cards[:4], cards[4:]],
            Play.start(SIX_CARD),
            fast.start_of(SIX_CARD),
            [0, 0],
        )
        while play.turn is not None:
            assert (fast.turn_of(state), fast.count_of(state)) == (play.turn, play.count)
            legal = play.fitting(held[play.turn])
            if legal:
                held[play.turn].remove(card := random.choice(legal))
            play, move = (play.lay(card), card.rank - 1) if legal else (play.go(), GO)
            state, scorer, points = fast.advance(state, move)
            totals[scorer] += points
            assert tuple(totals) == play.totals
        assert fast.is_over(state)


@pytest.mark.parametrize("seed", range(6))
def test_the_search_equals_a_plain_best_response(seed):
    random, seat = Random(seed), seed % 2
    cards = random.sample(DECK, 52)
    keep = in_order(card_of(card.rank) for card in cards[:4])
    weight = np.zeros((kinds(4), 1))
    for _ in range(25):
        weight[place_of(random.sample(cards[4:], 4))] = random.random()
    guesses = [(k, cards_of(k), weight[k, 0] / weight.sum()) for k in np.flatnonzero(weight)]
    plain = best_response(
        strategy(SIX_CARD), Play.start(SIX_CARD), seat, keep, guesses, net_points(seat)
    )
    values, *_ = best_values(SIX_CARD, for_points(weight), seat, place_of(keep))
    assert values.max() == pytest.approx(plain, abs=1e-5)


def by_tips(_plan, play, hand):
    legal = play.fitting(hand)
    return {tips_choice(play, legal) if legal else None: 1.0}


def at_random(_plan, play, hand):
    legal = play.fitting(hand)
    return {card: legal.count(card) / len(legal) for card in legal} or {None: 1.0}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("style", "mix"), [(TIPS, by_tips), (RANDOM, at_random)])
def test_the_search_plays_the_simple_players_as_they_do(style, mix, seed, monkeypatch):
    monkeypatch.setattr("tests.reference_play.stored_mix", mix)
    random, seat = Random(seed), seed % 2
    cards = random.sample(DECK[: 52 if seed < 2 else 36], 36)
    keep = in_order(card_of(card.rank) for card in cards[:4])
    theirs = {place_of(random.sample(cards[4:], 4)) for _ in range(4 if style == RANDOM else 25)}
    weight = np.bincount(list(theirs), minlength=kinds(4))[:, None]
    guesses = [(k, cards_of(k), 1 / len(theirs)) for k in theirs]
    plain = best_response(None, Play.start(SIX_CARD), seat, keep, guesses, net_points(seat))
    pay = for_points(weight, (style,))
    values, *_ = best_values(SIX_CARD, pay, seat, place_of(keep))
    assert values.max() == pytest.approx(plain, abs=1e-5)


def test_keeps_that_no_deck_could_deal_together_stay_in_bounds():
    pegged, net = followed(strategy(SIX_CARD), 0, 0, for_points(np.ones((kinds(4), 1))))
    assert pegged[-1].any() or pegged[:, -1].any()
    assert np.abs(net).max() < fast.PEGS


@pytest.fixture(scope="module")
def deals():
    return self_play(SIX_CARD, 12_000, seed=5)


def test_simulated_deals_score_as_the_rules_do(deals):
    for deal in range(1500):
        play = Play.start(SIX_CARD)
        for move in deals.moves[deal][deals.moves[deal] >= GO].tolist():
            play = play.go() if move == GO else play.lay(card_of(move + 1))
        assert play.totals == tuple(deals.pegged[deal].sum(axis=0))
        for seat in (0, 1):
            keep = [DECK[card] for card in deals.keeps[deal, seat]]
            assert sorted(c.rank for c in play.laid_by(seat)) == [card.rank for card in keep]
            assert deals.hands[deal, seat] == show_points(keep, DECK[deals.starter[deal]])


def test_the_shipped_strategy_plays_to_its_stated_value(deals):
    net = np.diff(deals.pegged.sum(axis=1), axis=1)[:, 0]
    random = Random(2)
    advice = [rank_discards(random.sample(DECK, 6)) for _ in range(1500)]
    for stated in ([each.dealer[0].peg for each in advice], [-each.pone[0].peg for each in advice]):
        error = np.hypot(net.std() / len(net) ** 0.5, np.std(stated) / len(stated) ** 0.5)
        assert np.mean(stated) == pytest.approx(net.mean(), abs=3.5 * error)
    assert 1.2 < net.mean() < 1.36


def test_the_manifest_records_tables_that_meet_their_targets():
    manifest = store.manifest()
    assert manifest["strategy.npy.xz"]["exploitability"] < 0.003
    assert manifest["tosses_pegging.npy"]["exploitability"] < 0.001
    assert manifest["tosses_classical.npy"]["exploitability"] < 0.001
    assert all(store.read(name) for name in manifest)


@pytest.mark.parametrize("role", ["pone", "dealer"])
def test_pegging_values_follow_human_games(published, role):
    ours, theirs = [], []
    for row in published("cribbagepro_pegging_sample.csv"):
        pegged = usual_pegging(SIX_CARD, SEATS[role], place_of(map(Card, row["hand"].split())))
        ours.append((pegged.sum(axis=1) - pegged.sum(axis=0)) @ np.arange(fast.PEGS))
        theirs.append(float(row[f"as_{role}_own"]) - float(row[f"as_{role}_opponent"]))
    assert np.corrcoef(ours, theirs)[0, 1] >= 0.9


def test_the_stored_lead_is_the_one_that_peg_advises():
    random = Random(3)
    for _ in range(25):
        row = random.choice(rank_discards(random.sample(DECK, 6), role="pone").pone)
        best = rank_plays(row.keep, role="pone", toss=row.toss).plays[0]
        assert best.card == row.lead
        assert best.value == pytest.approx(row.peg, abs=0.4)
        solved = Situation(Play.start(SIX_CARD), row.keep, 0, toss=row.toss, opponent=SOLUTION)
        assert row.peg - 0.01 < BlindSearch(solved).net_points.max() < row.peg + 0.25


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
    assert len({ranked(known).plays[0].card for known in ("5 5 8 8", "A 3 3 3", "4 4 4 7")}) > 1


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
    (best, *_) = rank_plays("2 4 7 K", role="pone", opponent="random", explain=True).plays
    later = [
        rank_plays("2 4 7 K", role="pone", opponent="random", played=f"{best.card} {reply.card}")
        for reply in best.replies
    ]
    values = [
        reply.chance * (ranking.plays[0].value - reply.points)
        for reply, ranking in zip(best.replies, later, strict=True)
    ]
    assert sum(values) == pytest.approx(best.value, abs=1e-4)


def test_a_reply_is_one_of_the_cards_that_they_hold(run):
    best = rank_plays("2 4 7 K", role="pone", they_hold="8 8 9 10", explain=True).plays[0]
    assert {reply.card for reply in best.replies} == {"8", "9", "T"}
    text = run("peg", "2 4 7 K", "--pone", "--they-hold", "8 8 8 8", "--explain").stdout
    assert "Then play " in text


def test_a_card_that_ends_the_game_has_no_replies():
    ranking = rank_plays("A 4 7 K", role="dealer", played="8", score="119-120", explain=True)
    assert ranking.to_dict()["plays"][0]["replies"] == []
