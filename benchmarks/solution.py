"""How good the shipped tables are, measured afresh from the files in data/.

    python benchmarks/solution.py [FOLDER OF PUBLISHED TABLES]

The folder, if you have it, holds hessel_own.csv, hessel_opp.csv (low,high,value) and
cribbagepro_pegging_sample.csv. They are other people's work, so the project does not carry them.
"""

import csv
import random
import sys
from pathlib import Path

import numpy as np
from sampling import mean_of

from cribopt import crib_table, parse_cards, rank_discards
from cribopt._rules.cards import DECK
from cribopt._rules.position import LISTED_ROLES, SEATS
from cribopt._rules.variant import SIX_CARD
from cribopt._solve import discard_game
from cribopt._solve.pegging import equilibrium
from cribopt._solve.pegging.tree import strategy
from cribopt._solve.pegging.values import best_values, followed, opponents
from cribopt._tables import keeps, store
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import kinds, left_after, place_of

SAMPLES, TOSSES = 2000, kinds(SIX_CARD.tossed)


def stored_shares(pegging):
    """The shipped policy as [seat, deal, split]. Of equal splits, the first takes the share."""
    kept, tosses = discard_game.choices(SIX_CARD)
    splits = kept * TOSSES + tosses
    first = (splits[:, :, None] == splits[:, None, :]).argmax(axis=2) == np.arange(15)
    policies = [skilled(SIX_CARD, seat, pegging) for seat in (0, 1)]
    tables = [np.bincount(p.keep * TOSSES + p.toss, p.share, kinds(4) * TOSSES) for p in policies]
    return np.array([table[splits] * first for table in tables])


def exploitability():
    shares = stored_shares(True)
    rates = equilibrium.keep_rates(SIX_CARD, shares)
    print(f"pegging, as shipped: {equilibrium.exploitability(SIX_CARD, rates):.4f}")
    values = discard_game.seat_values(
        SIX_CARD, shares, equilibrium.pone_net(SIX_CARD, strategy(SIX_CARD))
    )
    print(f"discards with pegging: {discard_game.gain(SIX_CARD, shares, values):.5f}")
    classical = stored_shares(False)
    values = discard_game.seat_values(SIX_CARD, classical)
    print(f"classical: {discard_game.gain(SIX_CARD, classical, values):.5f}")


def what_is_left_out():
    """Points a deal gained over the stored strategy by seeing more, as the mean of both seats."""
    shuffler, gains = random.Random(0), {"suits": [], "toss": [], "toss and starter": []}
    net = np.subtract.outer(np.arange(32), np.arange(32))
    for role in LISTED_ROLES * SAMPLES:
        cards = shuffler.sample(DECK, 6)
        rows = rank_discards(cards, role=role).seat(role)
        by_rank = rank_discards([card[0] for card in cards], role=role).seat(role)[0]
        alike = [row.behind for row in rows if place_of(row.toss) == place_of(by_rank.toss)]
        gains["suits"].append(np.mean(alike))

        keep, seat, plan = place_of(rows[0].keep), SEATS[role], strategy(SIX_CARD)
        weight = skilled(SIX_CARD, 1 - seat).keep_chances(left_after(cards))
        unseen = weight.sum(axis=1, keepdims=True)
        stored = (followed(plan, seat, keep, opponents(unseen))[0] * net).sum()
        for name, lanes in (("toss", unseen), ("toss and starter", weight)):
            best = best_values(plan, opponents(lanes), seat, keep).max(axis=0)
            gains[name].append(best @ lanes.sum(axis=0) - stored)
    for name, values in gains.items():
        print(f"seeing the {name}: {mean_of(values, 4)}")


def published(folder):
    def rows(name):
        return list(csv.DictReader((folder / name).read_text().splitlines()))

    for role, whose in zip(LISTED_ROLES, ("own", "opp"), strict=True):
        theirs = {(r["low"], r["high"]): float(r["value"]) for r in rows(f"hessel_{whose}.csv")}
        for pegging in (False, True):
            ours = crib_table(role=role, pegging=pegging).rows
            gap = np.mean([abs(r.value - theirs[r.low, r.high]) for r in ours if r.value])
            print(f"gap to Hessel as {role}, pegging {pegging}: {gap:.3f}")
        pairs = []
        for row in rows("cribbagepro_pegging_sample.csv"):
            sides = keeps.side_pegging(SIX_CARD, place_of(parse_cards(row["hand"])))
            ours = keeps.net_of(sides)[SEATS[role]]
            pairs.append((ours, float(row[f"as_{role}_own"]) - float(row[f"as_{role}_opponent"])))
        print(f"correlation with humans as {role}: {np.corrcoef(pairs, rowvar=False)[0, 1]:.3f}")


if __name__ == "__main__":
    sizes = [path.stat().st_size for path in store.folder().rglob("*") if path.is_file()]
    print(f"data/: {sum(sizes) / 1e6:.1f} MB")
    exploitability()
    what_is_left_out()
    if sys.argv[1:]:
        published(Path(sys.argv[1]))
