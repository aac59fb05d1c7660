"""The deal as array code, against the readable rules, under numpy and under JAX."""

from random import Random

import numpy as np
import pytest

from cribopt._arena.simple import tips_choice
from cribopt._engine.board import FOR_POINTS, Board
from cribopt._engine.deal import (
    Deals,
    after_show,
    after_tosses,
    better_ranks,
    lay,
    options,
    points_for,
)
from cribopt._engine.features import score_features
from cribopt._engine.hands import NONE, shown
from cribopt._engine.networks import shipped
from cribopt._engine.policy import RANDOM, SKILLED, TIPS, card_chances, drawn_cards
from cribopt._engine.rollout import dealt_at
from cribopt._engine.situation import public_deals
from cribopt._rules.cards import DECK
from cribopt._rules.play import Play
from cribopt._rules.show import heels, show_points
from cribopt._rules.variant import TABLES
from cribopt._solve.pile_table import build_pile_table
from cribopt._tables import piles, store
from cribopt._tables.ranks import splits

EVERY_TABLE = pytest.mark.parametrize("variant", TABLES, ids=lambda table: table.title)
PUBLIC = ("laid", "floor", "first", "latest", "declined", "need", "count", "pile", "turn")


def dealt(variant, count, need=FOR_POINTS, pack=range(52), seed=0):
    """Deals with any tosses, and each one's keeps, crib and starter as cards."""
    random = np.random.default_rng(seed)
    packs = random.permuted(np.tile(pack, (count, 1)), axis=1)
    hands = np.array(np.split(packs[:, : variant.players * variant.dealt], variant.players, axis=1))
    rest, split = packs[:, -variant.from_pack - 1 :], splits(variant)
    chosen = random.integers(len(split.keeps), size=hands.shape[:2])
    needs = np.broadcast_to(need, (variant.side_count, count))
    cards = []
    for at in range(count):
        seats = list(zip(hands[:, at], chosen[:, at], strict=True))
        keeps = [[DECK[card] for card in hand[split.keeps[each]]] for hand, each in seats]
        crib = [DECK[card] for hand, each in seats for card in hand[split.tosses[each]]]
        cards.append((keeps, crib + [DECK[card] for card in rest[at, :-1]], DECK[rest[at, -1]]))
    return after_tosses(variant, hands, chosen, rest, needs), cards


def to_a_card(play, held):
    while play.turn is not None and not play.fitting(held[play.turn]):
        play = play.go()
    return play


def test_the_stored_piles_are_the_scorer_s():
    assert np.array_equal(build_pile_table(), store.array(piles.FILE))


@pytest.mark.parametrize(("size", "crib"), [(3, False), (4, False), (4, True)])
def test_a_show_is_the_scorer_s(size, crib):
    random = np.random.default_rng(size)
    for pack in (np.arange(52), np.r_[0:52:4, 41:44], np.r_[12:24, 36:52]):
        cards = random.permuted(np.tile(pack, (700, 1)), axis=1)[:, : size + 1]
        plain = [show_points([DECK[c] for c in row[1:]], DECK[row[0]], crib=crib) for row in cards]
        assert shown(cards[:, 1:], cards[:, 0], crib=crib).tolist() == plain


@EVERY_TABLE
@pytest.mark.parametrize("pack", [range(52), range(28), [*range(8), *range(32, 52)]], ids=len)
def test_plays_follow_the_rules_until_a_side_is_out(variant, pack):
    count, random = 150, Random(1)
    start = np.random.default_rng(1).choice([2, 5, 9, 99, 99], (variant.side_count, count))
    deals, cards = dealt(variant, count, start, pack)
    plays, held = [Play.start(variant)] * count, [keeps for keeps, _, _ in cards]
    for at, (keeps, crib, starter) in enumerate(cards):
        assert deals.show[:, at].tolist() == [show_points(keep, starter) for keep in keeps]
        assert deals.crib[at] == show_points(crib, starter, crib=True)
        assert start[-1, at] - deals.need[-1, at] == heels(starter, variant)
    for _ in range(variant.players * variant.kept + 1):
        ranks, moves = options(variant, deals), np.full(count, NONE)
        tips, by_chance = (
            card_chances(None, deals, ranks, np.full(count, s)) for s in (TIPS, RANDOM)
        )
        for at, play in enumerate(plays):
            need = start[:, at] - play.totals_with_heels(cards[at][2])
            assert deals.need[:, at].tolist() == need.tolist()
            assert deals.is_over[at] == (play.turn is None or need.min() <= 0)
            if deals.is_over[at]:
                continue
            legal, seen = play.fitting(held[at][play.turn]), public_deals(play, need)
            offered = [rank + 1 for rank in ranks[at] if rank != NONE]
            assert offered == sorted({card.rank for card in legal})
            for field in PUBLIC:
                assert np.array_equal(getattr(seen, field)[..., -1], getattr(deals, field)[..., at])
            assert offered[tips[at].argmax()] == tips_choice(play, legal).rank
            assert by_chance[at, 0] * len(legal) == pytest.approx(
                [c.rank for c in legal].count(offered[0])
            )
            held[at][play.turn].remove(card := random.choice(legal))
            moves[at], plays[at] = card.rank - 1, to_a_card(play.lay(card), held[at])
        deals = lay(variant, deals, moves)
    assert deals.is_over.all()


@EVERY_TABLE
def test_the_show_is_counted_in_order_and_then_the_deal_passes(variant):
    sides, random = variant.side_count, np.random.default_rng(2)
    deals, _ = dealt(variant, 300, random.integers(1, 30, (sides, 300)))
    table = random.random((sides, *[30] * sides))
    chances = Board(table).outcome(variant, deals)
    for at in range(deals.size):
        need = deals.need[:, at].copy()
        for side, points in zip(
            (*variant.sides, -1), (*deals.show[:, at], deals.crib[at]), strict=True
        ):
            need[side] -= points if need.min() > 0 else 0
        assert (
            after_show(variant, deals.need, deals.show, deals.crib)[:, at].tolist() == need.tolist()
        )
        later = np.roll(table[(slice(None), *np.roll(need, -1).clip(0))], 1)
        assert chances[:, at] == pytest.approx(1.0 * (need <= 0) if need.min() <= 0 else later)


def midway(variant, need, count=200):
    random, networks = np.random.default_rng(3), shipped(variant)
    deals = dealt_at(networks, np.full(variant.side_count, need), count, random)
    for _ in range(variant.players):
        styles = np.full(deals.hand.shape, SKILLED)
        deals = lay(variant, deals, drawn_cards(networks, deals, styles, random.random(count)))
    return deals.take(np.flatnonzero(~deals.is_over))


@EVERY_TABLE
def test_a_seat_is_told_its_own_cards_and_nothing_of_the_hidden_ones(variant):
    deals, features = midway(variant, 20), shipped(variant).card_features
    is_mover = deals.turn == np.arange(variant.players)[:, None]
    seen = features(deals)
    for field in ("hand", "toss", "show"):
        own, other = getattr(deals, field), np.roll(getattr(deals, field), 1, axis=1)
        hidden = deals._replace(**{field: np.where(is_mover, own, other)}, crib=deals.crib[::-1])
        assert all(map(np.array_equal, features(hidden), seen))
        mine = deals._replace(**{field: np.where(is_mover, other, own)})
        assert not np.array_equal(features(mine).position, seen.position)


@EVERY_TABLE
def test_the_policy_goes_out_whenever_a_card_scores_enough(variant):
    deals, networks = midway(variant, 4, 600), shipped(variant)
    ranks, policy = options(variant, deals), networks.card_policy(deals)
    after = [lay(variant, deals._replace(hand=deals.hand), rank) for rank in ranks.T]
    goes_out = np.array([each.need.min(axis=0) < 0 for each in after]).T & (ranks != NONE)
    is_out = np.array([each.need.min(axis=0) <= 0 for each in after]).T & (ranks != NONE)
    assert goes_out.any(axis=1).sum() > 3
    assert (policy * is_out).sum(axis=1)[goes_out.any(axis=1)] == pytest.approx(1)


@EVERY_TABLE
def test_asking_once_for_deals_that_look_alike_changes_nothing(variant):
    deals, networks = midway(variant, 12), shipped(variant)
    deals = deals.take(np.random.default_rng(0).integers(deals.size, size=700))
    ranks = options(variant, deals)
    has_choice = ranks[:, 1] != NONE
    once = card_chances(networks, deals, ranks, np.full(deals.size, SKILLED))
    assert once[has_choice] == pytest.approx(networks.card_policy(deals)[has_choice], abs=1e-4)


@EVERY_TABLE
def test_a_deal_for_points_is_told_from_every_real_score(variant):
    needs = np.array([[FOR_POINTS - 60, *range(1, 122)]] * variant.side_count)
    for_points, *real = score_features(variant, np.zeros(122, np.intp), needs).tolist()
    assert for_points not in real


@pytest.mark.slow
@EVERY_TABLE
def test_jax_computes_what_numpy_does(variant):
    import jax

    networks, deals = shipped(variant), midway(variant, 15)
    need, hands = np.arange(9, 9 + variant.side_count), np.arange(0, 52, 2)[: variant.dealt][None]

    def work(deals, need, hands):
        splits = networks.first_guess(0).splits(networks.board, need, hands)
        values = networks.toss_values(0, need, splits, networks.toss_features(0, need, splits))
        after = lay(variant, deals, options(variant, deals)[:, 0])
        return *after, networks.board.outcome(variant, after), networks.card_values(deals), values

    compiled = jax.jit(work)(Deals(*deals), need, hands)
    for ours, theirs in zip(work(deals, need, hands), compiled, strict=True):
        assert np.asarray(theirs) == pytest.approx(ours, abs=2e-3)


def test_the_better_ranks_are_those_that_score_more():
    random = np.random.default_rng(1)
    pile, count, laid = random.integers([len(piles.piles().points), 31, NONE], size=(50_000, 3)).T
    each = points_for(pile[:, None], count[:, None], np.arange(NONE))
    points = points_for(pile, count, laid)
    bits = better_ranks(pile, count, points)[:, None] >> np.arange(NONE) & 1
    assert np.array_equal(bits, each > points[:, None])
