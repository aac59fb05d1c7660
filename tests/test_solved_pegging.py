"""The solver's play, its search and the shipped strategy, against the readable rules."""

from random import Random

import numpy as np
import pytest

from cribopt import Card, rank_discards
from cribopt._arena.simple import tips_choice
from cribopt._rules.cards import DECK, card_of, in_order
from cribopt._rules.play import Play
from cribopt._rules.position import SEATS
from cribopt._rules.variant import SIX_CARD
from cribopt._solve.pegging import state as fast
from cribopt._solve.pegging.styles import TIPS
from cribopt._solve.pegging.tree import strategy
from cribopt._solve.pegging.values import best_values, followed, opponents
from cribopt._tables import keeps, store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import GO, kinds, left_after, place_of
from tests.reference_play import best_response, cards_of, less, net_points, stored_mix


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
    values = best_values(strategy(SIX_CARD), opponents(weight), seat, place_of(keep))
    assert values.max() == pytest.approx(plain, abs=1e-5)


def by_tips(_plan, play, hand):
    legal = play.fitting(hand)
    return {tips_choice(play, legal) if legal else None: 1.0}


@pytest.mark.parametrize("seed", range(4))
def test_the_search_plays_tips_as_that_player_does(seed, monkeypatch):
    monkeypatch.setattr("tests.reference_play.stored_mix", by_tips)
    random, seat = Random(seed), seed % 2
    cards = random.sample(DECK[: 52 if seed < 2 else 36], 36)
    keep = in_order(card_of(card.rank) for card in cards[:4])
    theirs = {place_of(random.sample(cards[4:], 4)) for _ in range(25)}
    weight = np.bincount(list(theirs), minlength=kinds(4))[:, None]
    guesses = [(k, cards_of(k), 1 / len(theirs)) for k in theirs]
    plain = best_response(None, Play.start(SIX_CARD), seat, keep, guesses, net_points(seat))
    values = best_values(strategy(SIX_CARD), opponents(weight, TIPS), seat, place_of(keep))
    assert values.max() == pytest.approx(plain, abs=1e-5)


def test_keeps_that_no_deck_could_deal_together_stay_in_bounds():
    pegged, net = followed(strategy(SIX_CARD), 0, 0, opponents(np.ones((kinds(4), 1))))
    assert pegged[-1].any() or pegged[:, -1].any()
    assert np.abs(net).max() < fast.PEGS


def net_by_the_strategy(keeps, random):
    play, held = Play.start(SIX_CARD), [in_order(card_of(c.rank) for c in keep) for keep in keeps]
    while (seat := play.turn) is not None:
        mix = stored_mix(strategy(SIX_CARD), play, held[seat])
        (card,) = random.choices(list(mix), list(mix.values()))
        play, held[seat] = (
            (play.lay(card), less(held[seat], card)) if card else (play.go(), held[seat])
        )
    return play.totals[1] - play.totals[0]


@pytest.mark.slow
def test_the_shipped_strategy_plays_to_its_stated_value():
    random, nets, stated = Random(2), [], []
    for _ in range(8000):
        cards = random.sample(DECK, 12)
        pone, dealer = (
            rank_discards(cards[:6], role="pone").pone[0],
            rank_discards(cards[6:], role="dealer").dealer[0],
        )
        nets.append(net_by_the_strategy((pone.keep, dealer.keep), random))
        stated.append((-pone.peg, dealer.peg))
    error = np.std(nets) / len(nets) ** 0.5
    assert np.mean(stated, axis=0) == pytest.approx([np.mean(nets)] * 2, abs=3.5 * error)
    assert 1.2 < np.mean(stated) < 1.36


def test_a_best_response_gains_little_on_the_stored_value_of_a_keep():
    random = Random(3)
    for _ in range(25):
        row = random.choice(rank_discards(random.sample(DECK, 6), role="pone").pone)
        theirs = (
            skilled(SIX_CARD, 1)
            .keep_chances(left_after(row.keep + row.toss))
            .sum(axis=1, keepdims=True)
        )
        values = best_values(strategy(SIX_CARD), opponents(theirs), 0, place_of(row.keep))
        assert row.peg - 0.01 < values.max() < row.peg + 0.25
        assert (
            values[[card.rank for card in in_order(row.keep)].index(row.lead.rank)]
            > values.max() - 0.15
        )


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
        keep = place_of(map(Card, row["hand"].split()))
        ours.append(keeps.net_of(keeps.side_pegging(SIX_CARD, keep))[SEATS[role]])
        theirs.append(float(row[f"as_{role}_own"]) - float(row[f"as_{role}_opponent"]))
    assert np.corrcoef(ours, theirs)[0, 1] >= 0.9
