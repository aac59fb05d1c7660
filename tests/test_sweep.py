"""The sweep of every deal, and the crib tables made from it."""

import csv
from math import comb

import numpy as np
import pytest

from cribopt import crib_table, parse_cards, rank_discards, sweep
from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import DECK, spelled
from cribopt._rules.variant import SIX_CARD
from cribopt._sweep.classes import value_chunk
from cribopt._sweep.crib_table import swept_rows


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


def test_a_chunk_values_the_tosses_that_are_not_chosen_too():
    chunk = value_chunk(Model(SIX_CARD, "random", False), 20)
    for at in range(0, len(chunk.weight), 997):
        cards = spelled(DECK[card] for card in chunk.cards[at])
        rows = rank_discards(cards, opponent="random", pegging=False).pone
        assert sorted(chunk.total[0, at]) == pytest.approx(sorted(row.total for row in rows))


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
