"""The learnt player's machinery and its training, at every table."""

from collections import defaultdict
from random import Random

import numpy as np
import pytest

from cribopt._analysis.learnt.board import Board
from cribopt._analysis.learnt.features import card_features
from cribopt._analysis.learnt.hands import row_of
from cribopt._analysis.learnt.player import LearntPlayer, shipped_player
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.replies import OUTPUTS, by_output, by_reply
from cribopt._analysis.learnt.rollout import (
    after_tosses,
    next_moves,
    once_a_sight,
    play_on,
    weigh_tosses,
)
from cribopt._analysis.learnt.search import Guesses, search
from cribopt._rules.cards import DECK, card_of
from cribopt._rules.play import Play
from cribopt._rules.show import heels, show_points
from cribopt._rules.variant import SIX_CARD
from cribopt._rules.variant import TABLES as EVERY_TABLE
from cribopt._solve.learning.course import Course, learn
from cribopt._solve.workspace import Workspace
from cribopt._sweep.learnt_deals import deal_packs
from cribopt._tables import networks, show, store
from cribopt._tables.ranks import GO, splits

TABLES = pytest.mark.parametrize("variant", EVERY_TABLE, ids=lambda table: table.title)


def dealt(variant, packs, seed, needs=100):
    """Some deals at the lead, with each seat's first split, and the cards of each."""
    packs = deal_packs(variant, packs, np.random.default_rng(seed))
    hands, split = packs.hands[packs.meeting], np.zeros_like(packs.meeting)
    return after_tosses(variant, hands, split, packs.rest, needs, 0), hands, packs.rest


@TABLES
def test_bulk_deals_are_dealt_and_shown_as_the_rules_say(variant):
    plays, hands, rest = dealt(variant, 20, seed=1)
    split = splits(variant)
    for deal in range(len(plays)):
        cards = [*hands[deal].ravel(), *rest[deal]]
        assert len(set(cards)) == variant.pack_size
        starter = DECK[cards[-1]]
        keeps = [[DECK[card] for card in hand[split.keeps[0]]] for hand in hands[deal]]
        crib = [DECK[card] for card in (*hands[deal][:, split.tosses[0]].ravel(), *rest[deal, :-1])]
        assert plays.show[:, deal].tolist() == [show_points(keep, starter) for keep in keeps]
        assert plays.crib[deal] == show_points(crib, starter, crib=True)
        assert plays.need[-1, deal] == 100 - heels(starter, variant)


@TABLES
@pytest.mark.parametrize("pack", [DECK, DECK[:28], DECK[:8] + DECK[36:]], ids=len)
def test_bulk_plays_follow_the_rules(variant, pack):
    random = Random(1)
    for _ in range(40):
        cards = random.sample(pack, variant.kept * variant.players)
        held = [cards[seat :: variant.players] for seat in range(variant.players)]
        play, fast = Play.start(variant), Plays.start(variant, 1)
        fast.hand[:, 0] = row_of([[card.rank - 1 for card in hand] for hand in held])
        fast.need[:] = 100
        while play.turn is not None:
            assert (fast.turn[0], fast.count[0], fast.is_over[0]) == (play.turn, play.count, False)
            legal = play.fitting(held[play.turn])
            assert set(np.flatnonzero(fast.legal()[0]) + 1) == {card.rank for card in legal}
            if legal:
                held[play.turn].remove(card := random.choice(legal))
                assert fast.points_by_rank()[0, card.rank - 1] == play.points_for(card)
                later, back = play.lay(card), card_of(random.randint(1, 13))
                if later.count and later.fitting([back]):
                    points = fast.points_after_reply(np.array([back.rank - 1]))
                    assert points[0, card.rank - 1] == later.points_for(back)
            play = later if legal else play.go()
            fast.move(np.array([card.rank - 1 if legal else GO]))
            assert np.array_equal(100 - fast.need[:, 0], np.bincount(variant.sides, play.totals))
        assert fast.is_over[0]


def toy_board(variant, holes=10):
    """Chances that fall with the holes to go, and favour no seat."""
    strength = np.exp(-np.indices((holes,) * variant.side_count) / 4)
    return Board((strength / strength.sum(axis=0)).astype(np.float32))


@TABLES
def test_the_show_is_counted_in_order_and_then_the_deal_passes(variant):
    needs = np.random.default_rng(2).integers(3, 20, (variant.side_count, 1))
    plays, board = dealt(variant, 10, seed=2, needs=needs + 4)[0], toy_board(variant, 30)
    for deal, chances in enumerate(board.after_show(plays).T):
        left, sides = plays.need[:, deal].copy(), (*variant.sides, variant.sides[-1])
        for side, points in zip(sides, [*plays.show[:, deal], plays.crib[deal]], strict=True):
            left[side] -= points
            if left[side] <= 0:
                assert chances.tolist() == np.eye(len(left))[side].tolist()
                break
        else:
            assert chances == pytest.approx(board.table[(slice(None), *left)], abs=1e-6)


@TABLES
def test_a_seat_is_told_nothing_of_the_hidden_cards(variant):
    plays, other = (dealt(variant, 3, seed, needs=8)[0] for seed in (3, 4))
    plays.move(plays.legal().argmax(axis=1))
    swapped, seat = plays.take(np.arange(len(plays))), np.zeros(len(plays), np.int16)
    swapped.crib[:] = other.crib
    for field in ("hand", "toss", "show"):
        getattr(swapped, field)[1:] = getattr(other, field)[1:]
    seen, again = (card_features(toy_board(variant), each, seat, seat) for each in (plays, swapped))
    assert all(map(np.array_equal, seen, again))


@pytest.mark.parametrize("field", ["show", "toss"])
def test_a_seat_sees_its_own_show_and_toss(field):
    plays = dealt(SIX_CARD, 3, seed=3, needs=14)[0]
    before = shipped_player(SIX_CARD).choices(plays).chance
    getattr(plays, field)[0] += 1
    assert np.abs(shipped_player(SIX_CARD).choices(plays).chance - before).mean() > 0.002


def test_a_flush_and_nobs_make_a_toss_likelier_to_count_out():
    def chance(cards):
        hand, needs = np.array([[DECK.index(card) for card in cards.split()]]), [[6], [6]]
        random = np.random.default_rng(0)
        tosses = weigh_tosses(
            shipped_player(SIX_CARD), hand, np.array([0]), np.int16(needs), random
        )
        return tosses.chance.max()

    assert chance("2H 4H 6C 8H TD QH") > chance("2H 4S 6C 8H TD QS") + 0.15


def test_the_slopes_by_reply_are_those_of_the_outputs():
    random = np.random.default_rng(5)
    plays = dealt(SIX_CARD, 1, seed=5, needs=6)[0]
    plays.move(plays.legal().argmax(axis=1))
    replies = card_features(toy_board(SIX_CARD), plays, plays.last, plays.last)[2]
    outputs = random.normal(size=(len(plays), OUTPUTS)).astype(np.float32)
    values = by_reply(outputs, replies)
    slopes = random.normal(size=values.shape).astype(np.float32)
    slopes[0] = 0  # The other heads are linear, so they equal their slopes times the outputs.
    assert values[0].sum(axis=0) == pytest.approx(1)
    linear = (by_output(slopes, replies) * outputs).sum()
    assert (slopes * values).sum() == pytest.approx(linear, abs=1e-2)


def plain_search(player, guesses, seat):
    """The weighted worth of (a single play, its weight) pairs that look the same to the seat."""
    first = guesses[0][0]
    if first.is_over[0]:
        return sum(weight * player.board.after_show(play)[seat, 0] for play, weight in guesses)
    branches = defaultdict(list)
    for play, weight in guesses:
        options = dict.fromkeys(np.flatnonzero(play.legal()[0]).tolist() or [GO], 1.0)
        if first.turn[0] != seat and len(options) > 1:
            options = dict(zip(options, player.choices(play).mix.tolist(), strict=True))
        for move, chance in options.items():
            (after := play.take(np.array([0]))).move(np.array([move]))
            branches[move].append((after, weight * chance))
    worths = [plain_search(player, some, seat) for some in branches.values()]
    return max(worths) if first.turn[0] == seat else sum(worths)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_learnt_search_equals_a_plain_one(seat, monkeypatch):
    monkeypatch.setattr("cribopt._analysis.learnt.search._RARE_MOVE", 0)
    player, plays = shipped_player(SIX_CARD), dealt(SIX_CARD, 1, seed=7, needs=7)[0]
    plays = plays.take(np.arange(3) * (4 if seat else 1))  # One hand of mine, and three of theirs.
    plays.starter[:], plays.need[:], plays.show[seat] = 0, 7, 3
    plays.move(np.full(3, plays.legal()[0].argmax()) if seat == 0 else plays.legal().argmax(axis=1))
    weights = np.array([0.5, 0.3, 0.2])
    nodes = np.unique(plays.top, return_inverse=True)[1]
    fast = search(
        player, Guesses(plays, weights, nodes), seat, lambda p: player.board.after_show(p)[seat]
    )
    for node, values in enumerate(fast):
        some = [(plays.take(np.array([at])), weights[at]) for at in np.flatnonzero(nodes == node)]
        found = values.max() if seat else values.sum()
        assert found == pytest.approx(plain_search(player, some, seat), abs=1e-5)


def test_the_player_pegs_out_whenever_it_can():
    plays = dealt(SIX_CARD, 60, seed=8, needs=np.array([[9], [4]]))[0]
    plays.need[1] = 2
    plays.move(next_moves(shipped_player(SIX_CARD), plays))
    can = (plays.legal() & (plays.points_by_rank() >= 2)).any(axis=1)
    plays.move(next_moves(shipped_player(SIX_CARD), plays))
    assert can.any() and np.array_equal(plays.need[1] <= 0, can)


@pytest.mark.parametrize("needs", [4, 9, 100])
def test_asking_once_for_each_sight_changes_no_play_out(needs):
    deals = dealt(SIX_CARD, 30, 5, needs)[0]
    plays = deals.take(np.arange(len(deals)).repeat(3))
    plays.luck[:] = np.arange(len(plays))
    assert len(np.unique(plays.sights())) <= len(deals)
    again = plays.take(np.arange(len(plays)))
    play_on(shipped_player(SIX_CARD), plays)
    play_on(shipped_player(SIX_CARD), again, choose=once_a_sight)
    assert (plays.need.clip(0) == again.need.clip(0)).all()


def trained(folder, course, stops, **workers):
    """The networks after a course that is taken in stretches, each in a fresh workspace."""
    folder.mkdir()
    for size, name in show.FILES.items():
        Workspace(folder).put(name, show.points_by_kind(size))
    with store.reading_from(folder):
        for stop in stops:
            steps = learn(
                Workspace(folder, **workers), course, toy_board(course.variant), range(stop)
            )
            assert len(list(steps)) == stop
        return networks.layers(course.variant)


@pytest.mark.slow
def test_training_depends_on_neither_jobs_nor_interruptions(tmp_path, cluster):
    course = Course(SIX_CARD, rounds=2, tasks=2, deals=64)
    alone = trained(tmp_path / "alone", course, [2], jobs=1)
    for name, workers in {"jobs": 2, "scheduler": cluster}.items():
        other = trained(tmp_path / name, course, [1, 2], **{name: workers})
        assert networks.packed(other).tobytes() == networks.packed(alone).tobytes()


def chance_in_seat(player, seat, others):
    """The mean chance after one deal, in which every side needs 4."""
    plays = dealt(player.variant, 300, seed=9, needs=4)[0]
    while len(live := np.flatnonzero(~plays.is_over)):
        part = plays.take(live)
        part.move(np.where(part.turn == seat, next_moves(player, part), next_moves(others, part)))
        plays.cells[:, live] = part.cells
    return player.board.after_show(plays)[player.variant.sides[seat]].mean()


@pytest.mark.slow
@TABLES
def test_a_short_course_beats_no_training_at_every_table(tmp_path, variant):
    course, board = Course(variant, 16, 2, 256), toy_board(variant)
    novice, pupil = (
        LearntPlayer(variant, trained(tmp_path / str(n), course, [n]), board) for n in (0, 16)
    )
    # Every seat counts, since one seat's gain swings by 0.01 with the processor's rounding.
    gains = [
        chance_in_seat(pupil, seat, novice) - chance_in_seat(novice, seat, novice)
        for seat in range(variant.players)
    ]
    assert np.mean(gains) > 0.02
