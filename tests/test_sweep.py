"""The sweep of every deal, and the crib tables made from it."""

import csv
from itertools import combinations, product
from math import comb

import numpy as np
import pytest

from cribopt import crib_table, parse_cards, rank_discards, sweep
from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import DECK
from cribopt._rules.variant import SIX_CARD, TABLES
from cribopt._sweep.chunk import Chunk
from cribopt._sweep.classes import every_chair, in_chunks
from cribopt._sweep.crib_table import swept_rows
from cribopt._tables.ranks import deals


@pytest.mark.slow
def test_the_sweep_covers_every_deal_and_agrees_with_single_hands():
    frame = sweep()
    assert (len(frame), frame.weight.sum()) == (962_988, comb(52, 6))
    for row in frame.sample(150, random_state=0).to_dict("records"):
        ranking = rank_discards(row["cards"])
        for role in ranking.roles:
            best = ranking.seat(role)[0]
            assert parse_cards(row[f"{role}_toss"]) == best.toss
            for name in ("hand", "crib", "peg", "total"):
                assert row[f"{role}_{name}"] == pytest.approx(getattr(best, name), abs=1e-9)


@pytest.mark.slow
def test_five_card_sweeps_do_not_depend_on_jobs():
    one, two = (sweep(players=3, opponent="random", pegging=False, jobs=jobs) for jobs in (1, 2))
    assert one.equals(two)
    assert one.weight.sum() == comb(52, 5)
    assert one.pone_peg.isna().all()


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
@pytest.mark.parametrize(("opponent", "pegging"), [("skilled", True), ("random", False)])
def test_a_chunk_of_any_shape_values_every_toss_as_discard_does(table, opponent, pegging):
    model, random = Model(table, opponent, pegging), np.random.default_rng(0)
    for ranks in in_chunks(table, random.permutation(deals(table.dealt))[:60]):
        chunk = Chunk(model, every_chair(table), ranks)
        means = {role: chunk.means(role) for role in chunk.chairs}
        for deal, suits in enumerate(random.integers(chunk.shape[1], size=ranks.shape[1])):
            cards = [DECK[card] for card in 4 * ranks[:, deal] + chunk.classes.suits[:, suits]]
            ranking = rank_discards(cards, **model.options)
            for role, name in product(means, ("hand", "crib", "total")):
                values = {row.toss: getattr(row, name) for row in ranking.seat(role)}
                expected = [values[toss] for toss in combinations(cards, table.tossed)]
                ours = getattr(means[role], name)[:, suits, deal]
                np.testing.assert_allclose(ours, expected, rtol=0, atol=1e-10)


@pytest.mark.slow
def test_the_stored_crib_table_is_current():
    stored = crib_table(pegging=False).rows
    fresh = swept_rows(Model(SIX_CARD, "skilled", False))
    assert [(row.role, row.low, row.high) for row in stored] == [tuple(r[2:5]) for r in fresh]
    assert [row.value for row in stored] == pytest.approx([float(r[5]) for r in fresh], abs=1e-8)


@pytest.mark.parametrize(("role", "name", "gap"), [("dealer", "own", 0.05), ("pone", "opp", 0.08)])
def test_the_classical_tables_match_hessel_s(published, role, name, gap):
    theirs = {(r["low"], r["high"]): float(r["value"]) for r in published(f"hessel_{name}.csv")}
    ours = crib_table(role=role, pegging=False).rows
    assert np.mean([abs(row.value - theirs[row.low, row.high]) for row in ours]) <= gap


def test_table_csv_has_91_rows_a_seat(run):
    header, *rows = csv.reader(run("table", "--format", "csv").stdout.splitlines())
    assert header == ["role", "low", "high", "value"]
    assert [row[0] for row in rows] == ["dealer"] * 91 + ["pone"] * 91
