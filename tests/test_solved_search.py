"""Advice for points at a table for two, against the solver's own strategy and search."""

from random import Random

import numpy as np
import pytest

from cribopt import rank_plays
from cribopt._engine import belief
from cribopt._engine.deal import options
from cribopt._engine.evaluate import for_points
from cribopt._engine.hands import NONE
from cribopt._engine.networks import shipped
from cribopt._engine.policy import SOLVED, card_chances
from cribopt._engine.situation import Situation
from cribopt._rules.cards import DECK, card_of, in_order
from cribopt._rules.play import Play
from cribopt._rules.variant import FIVE_CARD, SIX_CARD
from cribopt._solve.pegging.by_lead import by_lead
from cribopt._solve.pegging.tree import strategy
from cribopt._solve.pegging.values import best_values, opponents
from cribopt._tables import solution, store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import left_after, place_of
from tests.reference_play import stored_mix


def turns_of_the_solution(variant, random, pack):
    """One seat follows it, and the other lays any card."""
    cards = [card_of(card.rank) for card in random.sample(pack, 2 * variant.kept)]
    keeps, seat = (cards[: variant.kept], cards[variant.kept :]), random.randrange(2)
    play = Play.start(variant)
    while play.turn is not None and all(play.left):
        at = Situation(play, in_order(keeps[play.turn]), play.turn)
        mix = dict.fromkeys(at.legal or [None], 1)
        if play.turn == seat and len(at.ranks) > 1:
            yield at, (mix := stored_mix(strategy(variant), play, at.hand))
        (card,) = random.choices(list(mix), list(mix.values()))
        play = play.lay(card) if card else play.go()


@pytest.mark.parametrize("variant", [SIX_CARD, FIVE_CARD], ids=lambda each: each.title)
@pytest.mark.parametrize("pack", [DECK, DECK[:20], DECK[:8] + DECK[32:]], ids=len)
def test_the_solved_style_lays_each_card_as_often_as_the_strategy(variant, pack):
    random, mixed = Random(1), 0
    for _ in range(400):
        for at, mix in turns_of_the_solution(variant, random, pack):
            deals = at.public(for_points(variant)).take(np.array([len(at.play.plays)]))
            ranks = options(variant, deals)
            (chances,) = card_chances(shipped(variant), deals, ranks, np.array([SOLVED]))
            expected = [0 if rank == NONE else mix[card_of(rank + 1)] for rank in ranks[0].tolist()]
            assert chances == pytest.approx(expected, abs=1e-6)
            mixed += chances.max() < 1
    assert mixed > 5


@pytest.mark.parametrize("variant", [FIVE_CARD, pytest.param(SIX_CARD, marks=pytest.mark.slow)])
def test_the_shipped_layout_is_that_of_the_shipped_strategy(variant):
    groups, stored = by_lead(variant), store.archive(store.named(variant, solution.FILE))
    assert set(groups) == set(stored)
    assert all(np.array_equal(groups[name], stored[name]) for name in groups)


def test_without_the_allowance_for_tips_a_lead_is_worth_what_the_exact_search_says(monkeypatch):
    monkeypatch.setattr(belief, "_SHARES_OF_TIPS", (0, 0))
    random = Random(2)
    for _ in range(4):
        starter, *keep = random.sample(DECK, 5)
        keeps = skilled(SIX_CARD, 1).keep_chances(left_after(keep))[:, [starter.rank - 1]]
        no_moves = np.zeros(0, np.intp)
        exact = best_values(strategy(SIX_CARD), opponents(keeps), 0, place_of(keep), no_moves)
        lead = rank_plays(keep, role="pone", starter=starter)
        assert lead.method == "exact"
        ranks = [card.rank for card in in_order(keep)]
        for row in lead.plays:
            assert row.value == pytest.approx(exact[ranks.index(row.card.rank), 0], abs=0.02)
