"""The trainer, on short courses, and the builder of the win table."""

import shutil
from itertools import permutations

import numpy as np
import pytest

from cribopt._engine.arrays import pick
from cribopt._engine.board import BEYOND_THE_BOARD, FOR_POINTS
from cribopt._engine.deal import lay, options
from cribopt._engine.evaluate import for_points
from cribopt._engine.hands import NONE, SIZE, WITH
from cribopt._engine.networks import TOSS_VALUE, Networks, shipped, toss_chances
from cribopt._engine.payoffs import net_points, pegged
from cribopt._engine.policy import RANDOM, SKILLED, play_out
from cribopt._engine.rollout import dealt_at
from cribopt._rules.variant import FIVE_CARD, SIX_CARD, TABLES, THREE_HANDED
from cribopt._solve import win_table
from cribopt._solve.workspace import Workspace
from cribopt._tables import networks, store
from cribopt._tables.ranks import RANKS


def pegging_against_random(each):
    """What seat 0 nets by the policy, above what it nets by laying any card."""
    variant, random = each.variant, np.random.default_rng(0)
    deals = dealt_at(shipped(variant), for_points(variant), 3000, random)
    luck, styles = random.random((16, deals.size)), np.full(deals.hand.shape, RANDOM)
    nets = []
    for styles[0] in (SKILLED, RANDOM):
        ends = play_out(each, deals, styles, luck)
        nets.append(net_points(pegged(for_points(variant), ends), 0).mean())
    return nets[0] - nets[1]


@pytest.mark.slow
@pytest.mark.parametrize("teacher", ["self-play", "the solution"])
def test_a_short_course_learns_to_peg_and_an_interruption_changes_nothing(
    tmp_path, monkeypatch, teacher
):
    from cribopt._solve.training import course, learner

    monkeypatch.setattr(store, "is_solved", lambda _: teacher == "the solution")
    monkeypatch.setattr(course, "ROUND", 512 * 40)
    monkeypatch.setattr(learner, "_SETTLING", 0.2)
    start, plan = course.blank(FIVE_CARD), course.Course(2, (3e-3, 3e-3), (1, 1), for_points=True)
    step = course.compiled_step(start, course.Batch(32, 1, 2, for_points=True))
    monkeypatch.setattr(course, "compiled_step", lambda *_: step)  # It is slow to compile.
    whole, broken = (
        Workspace(shutil.copytree(store.folder(), tmp_path / name), jobs=1)
        for name in ("whole", "broken")
    )
    list(course.train(whole, start, 0, plan))
    next(course.train(broken, start, 0, plan))
    list(course.train(broken, start, 0, plan))
    assert whole.entries == broken.entries
    assert whole.entries[store.named(FIVE_CARD, networks.FILE)]["deals"] == 2 * course.ROUND
    with store.reading_from(whole.folder):
        layers = networks.groups(FIVE_CARD)
    learnt = Networks(FIVE_CARD, layers, start.board, start.usual)
    assert pegging_against_random(learnt) > 0.15 > abs(pegging_against_random(start))


@pytest.mark.slow
@pytest.mark.parametrize("variant", [SIX_CARD, *TABLES[2:]], ids=lambda table: table.title)
def test_self_play_can_be_traced_at_every_table(variant):
    import jax

    from cribopt._solve.training.learner import Batch, compiled_step, new_learner

    each = shipped(variant)
    step, learner = compiled_step(each, Batch(2, 1, 2)), new_learner(each.layers)
    after, loss = jax.eval_shape(step, learner, each.board, None, jax.random.key(0), 1e-3, 1.0)
    assert jax.tree.map(np.shape, after) == jax.tree.map(np.shape, learner) and loss.shape == ()


@pytest.mark.slow
@pytest.mark.parametrize("variant", TABLES, ids=lambda table: table.title)
def test_hands_that_meet_come_from_one_pack_and_each_meets_as_often(variant, monkeypatch):
    import jax

    from cribopt._solve.training import dealing

    monkeypatch.setattr(dealing, "_tosses", lambda *_: None)
    batch = dealing.Batch(3, 2, 8)
    dealt = jax.jit(lambda key: dealing.deal(shipped(variant), key, batch))(jax.random.key(0))
    cards = np.concatenate([*(dealt.hands[:, held] for held in dealt.held), dealt.rest], axis=2)
    assert cards.shape == (3, batch.deals // 3, variant.pack_size)
    assert np.diff(np.sort(cards)).all()
    assert {count for held in dealt.held for count in np.bincount(held)} == {8}


@pytest.mark.slow
def test_a_tosss_examples_are_what_came_of_that_hand_and_toss():
    """The shipped value was checked against rollouts, so it must foretell them, gaps and all."""
    import jax

    from cribopt._solve.training.dealing import Batch, deal
    from cribopt._solve.training.toss_examples import toss_examples

    each, keys = shipped(SIX_CARD), jax.random.split(jax.random.key(0))
    batch = Batch(64, 2, 8)
    some = jax.jit(lambda a, b: toss_examples(each, deal(each, a, batch), b))(*keys)
    scale = some.scale[:, None, None, None]
    stated = toss_chances(each.layers[TOSS_VALUE], some.split, some.cut, some.odds, scale)
    for view in (np.asarray, lambda chance: np.diff(chance, axis=2)):
        slope, offset = np.polyfit(view(stated).ravel(), view(some.chance).ravel(), 1)
        assert (slope, offset) == (pytest.approx(1, abs=0.07), pytest.approx(0, abs=0.02))


@pytest.mark.slow
@pytest.mark.parametrize("variant", [SIX_CARD, FIVE_CARD], ids=lambda table: table.title)
def test_the_solutions_labels_are_what_the_last_hidden_card_makes_of_each_option(variant):
    from cribopt._solve.training.solved_examples import solved_examples

    deals, value, policy, holds = solved_examples(shipped(variant), False, 0)
    assert policy.sum(axis=0) == pytest.approx(1, abs=0.01)
    assert not policy.T[options(variant, deals) == NONE].any()
    mine, theirs = (SIZE[pick(deals.hand, seat)] for seat in (deals.turn, 1 - deals.turn))
    rows = np.flatnonzero((mine == 2) & (theirs == 1) & (deals.need[0] > BEYOND_THE_BOARD))
    some, means = deals.take(rows), np.zeros((2, len(rows)))
    for place, rank in np.ndindex(2, RANKS):
        ends = some._replace(hand=np.where(np.c_[[0, 1]] == some.turn, some.hand, WITH[0, rank]))
        for each in (place, 0, 0):
            ends = lay(variant, ends, options(variant, ends)[:, each])
        gained = some.need - ends.need
        means[place] += holds[rank, rows] * (pick(gained, some.turn) - pick(gained, 1 - some.turn))
    assert len(rows) > 500 and value[:2, rows] == pytest.approx(means, abs=0.02)


@pytest.mark.slow
def test_more_deals_go_on_from_the_shipped_networks(run, tmp_path, monkeypatch):
    from cribopt._solve import build_all, stages
    from cribopt._solve.training import course

    for module in (course, stages):
        monkeypatch.setattr(module, "ROUND", 1024)
    monkeypatch.setattr(
        build_all, "training_stages", lambda *given: stages.training_stages(*given)[:1]
    )
    copy, name = shutil.copytree(store.folder(), tmp_path / "data"), "five-card/networks.npy"
    assert (
        run("solve", "--variant", "five-card", "--more-deals", 1000, "--out", copy).exit_code == 0
    )
    before = store.manifest()
    with store.reading_from(copy):
        assert [each for each in before if store.entry(each) != before[each]] == [name]
        assert store.entry(name)["deals"] == before[name]["deals"] + 1024
        assert pegging_against_random(shipped(FIVE_CARD)) > 0.3


@pytest.mark.slow
def test_valuing_the_tosses_holds_the_other_networks_still(tmp_path, monkeypatch):
    from cribopt._solve.training import course

    monkeypatch.setattr(course, "ROUND", 512)
    workspace = Workspace(shutil.copytree(store.folder(), tmp_path / "data"), jobs=1)
    before, plan = shipped(FIVE_CARD), course.Course(4, (0.1, 0.1), (1, 1), tosses_alone=True)
    list(course.train(workspace, before, 0, plan))
    with store.reading_from(workspace.folder):
        after = shipped(FIVE_CARD).layers
    moved = [
        name for name, was in before.layers.items() if (was["input"] != after[name]["input"]).any()
    ]
    assert moved == [TOSS_VALUE]


@pytest.mark.parametrize("variant", [SIX_CARD, THREE_HANDED], ids=lambda table: table.title)
def test_working_backwards_equals_playing_forwards(variant, monkeypatch):
    monkeypatch.setattr(win_table, "HOLES", 24)
    sides = variant.side_count
    # Two kinds of deal, as steps of (side, points).
    kinds = [[(2, 2), (0, 1), (1, 4), (0, 3), (2, 5)], [(1, 1), (0, 6), (1, 2), (2, 0), (2, 1)]]
    kinds = [[(min(side, sides - 1), points) for side, points in steps] for steps in kinds]
    scored = np.array([[np.eye(sides, dtype=int)[s] * p for s, p in steps] for steps in kinds])
    ends = dealt_at(shipped(variant), for_points(variant), 2, np.random.default_rng(0))
    tally = win_table._Tally(shipped(variant))
    tally.add(win_table._Played(ends, scored.transpose(1, 2, 0)))
    table = win_table.work_backwards(tally.goes_out, tally.totals / 2)

    def forwards(needs):
        chances = np.zeros(sides)
        for steps in kinds:
            left = list(needs)
            for side, points in steps:
                left[side] -= points
                if left[side] <= 0:
                    chances[side] += 0.5
                    break
            else:
                chances += np.roll(forwards(left[1:] + left[:1]), 1) / 2
        return chances

    for needs in [*permutations((3, 9, 14), sides), (23,) * sides, (1,) * sides]:
        assert table[(slice(None), *needs)] == pytest.approx(forwards(needs), abs=1e-6)


@pytest.mark.parametrize("variant", TABLES, ids=lambda table: table.title)
def test_the_usual_deal_and_the_win_table_are_what_the_networks_play(variant):
    each = shipped(variant)
    tally = win_table._Tally(each)
    tally.add(played := win_table._for_points(each, 0))
    assert (played.points.sum(axis=0) >= FOR_POINTS - played.ends.need).all()
    for found, stated in zip(tally.usual, each.usual, strict=True):
        means = [(chances @ np.arange(chances.shape[-1])).mean() for chances in (found, stated)]
        assert means[0] == pytest.approx(means[1], abs=0.25)
    for need in ((1, 1, 1), (3, 5, 4)):
        need = np.array(need[: variant.side_count])
        found = win_table._to_the_score(each, np.array([*need, 2]))
        assert found == pytest.approx(each.board.before_deal(need[:, None])[:, 0], abs=0.03)


@pytest.mark.slow
def test_a_small_win_table_is_near_the_shipped_one(tmp_path, monkeypatch):
    monkeypatch.setattr(win_table, "BATCHES", 24)
    monkeypatch.setattr(win_table, "_GRID_BATCHES", 30)
    monkeypatch.setitem(win_table._GRIDS, 2, (1, 3, 6, 12, 24, 55, 121))
    each, workspace = (
        shipped(FIVE_CARD),
        Workspace(shutil.copytree(store.folder(), tmp_path / "data"), jobs=1),
    )
    assert len(list(win_table.learnt_table(each, workspace))) == win_table.steps(2)
    with store.reading_from(workspace.folder):
        rebuilt = shipped(FIVE_CARD).board.table
    assert 0 < np.abs(rebuilt - each.board.table).mean() < 0.005
