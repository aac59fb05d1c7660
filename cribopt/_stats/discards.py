"""Hands and cribs as they are played: the best toss of every deal, from the sweep."""

from dataclasses import replace
from math import comb
from typing import Any

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import DECK
from cribopt._rules.position import DEALER, LISTED_ROLES, PONE, ROLES, SEATS, role_of
from cribopt._rules.variant import BEST_HAND, DOUBLES, SIX_CARD, THREE_HANDED
from cribopt._stats.findings import (
    Finding,
    Statistics,
    StatisticsTable,
    by_columns,
    by_rows,
    finding,
)
from cribopt._stats.hands import HandStatistics
from cribopt._stats.sampling import Sums, Workers
from cribopt._sweep.chunk import Chunk
from cribopt._sweep.crib_table import listed_tosses, toss_letters
from cribopt._sweep.query.rules import at_random
from cribopt._sweep.scores import score_counts
from cribopt._sweep.tosses import best_tosses, greatest
from cribopt._tables.ranks import Floats, kinds
from cribopt._tables.show import SCORES

# Simpler ways to choose a toss, by what they look at.
SHORTCUTS = ("hand", "hand and crib")


def _tally(chunk: Chunk) -> Sums:
    """Sums over deals, each [seat, ...]."""
    means, scores, tosses, shortcuts = [], [], [], []
    for role in ROLES:
        seat = chunk.means(role)
        best = best_tosses(chunk, seat)
        means.append([best.weight @ best.of(part) for part in (seat.hand, seat.crib, seat.peg)])
        scores.append(score_counts(best.kept, best.tossed, best.weight))
        tosses.append(np.bincount(best.of(chunk.tosses), best.weight, kinds(chunk.variant.tossed)))
        shortcuts.append(
            [_missed(seen, seat.total) @ best.weight for seen in (seat.hand, seat.total - seat.peg)]
        )
    sums = {"means": means, "scores": scores, "tosses": tosses, "shortcuts": shortcuts}
    return {"deals": best.weight.sum(), **{name: np.array(part) for name, part in sums.items()}}


def _missed(seen: Floats, total: Floats) -> Floats:
    """[chance of a worse toss, points lost; deal], choosing at random among the best `seen`."""
    right, lost = at_random(greatest(seen), total.max(axis=0) - total)
    return np.array([1 - right, lost]).reshape(2, -1)


def _by_role(by_seat: Floats) -> dict[str, Any]:
    return {role: by_seat[SEATS[role]] for role in LISTED_ROLES}


def _per_deal(model: Model, workers: Workers) -> Sums:
    sums = workers.sum_over_deck(model, _tally)
    return {name: total / sums["deals"] for name, total in sums.items()}


def odds_of_best_hand(ways: int, dealt: int) -> float:
    """One in how many deals hold a keep that scores 29, and then cut its starter."""
    others = comb(len(DECK) - SIX_CARD.kept - 1, dealt - SIX_CARD.kept)
    return comb(len(DECK), dealt) * (len(DECK) - dealt) / (ways * others)


def discard_statistics(
    model: Model, random: HandStatistics, workers: Workers, *, larger_tables: bool = True
) -> Statistics:
    """`random` has the hands that nobody chose, to compare with."""
    others = (THREE_HANDED, DOUBLES) if larger_tables and model.variant == SIX_CARD else ()
    models = [model, *(Model(each, "random", False) for each in others)]
    played = [_per_deal(each, workers) for each in models]
    own = played[0]
    means = by_rows(
        "played_means",
        (
            {"players": each.variant.players, "role": role, "hand": hand, "crib": crib}
            | {"peg": peg if each.pegging else None}
            for each, sums in zip(models, played, strict=True)
            for role, (hand, crib, peg) in _by_role(sums["means"]).items()
        ),
    )
    spread = own["scores"] / own["scores"].sum(axis=1, keepdims=True)
    scores = by_columns(
        "played_scores",
        score=range(SCORES),
        **_by_role(spread),
        random=np.divide(random.hand.counts, sum(random.hand.counts)),
    )
    shortcuts = by_rows(
        "shortcuts",
        (
            {"role": role, "looks_at": shortcut, "worse_toss": worse, "cost": cost}
            for role, missed in _by_role(own["shortcuts"]).items()
            for shortcut, (worse, cost) in zip(SHORTCUTS, missed, strict=True)
            if model.pegging or shortcut == SHORTCUTS[0]
        ),
    )
    findings = _findings(model, played, random.hand.counts[BEST_HAND])
    tables = (scores, _toss_rates(model.variant.tossed, own["tosses"]), shortcuts, means)
    dealt = model.variant.dealt
    method = (
        f"Exact over all {comb(len(DECK), dealt):,} deals, each tossed for the most points "
        f"against {model.in_words}.{model.caveats}"
    )
    return Statistics("discards", method, findings, tables)


def _toss_rates(size: int, rates: Floats) -> StatisticsTable:
    columns = ("role", "low_rank", "high_rank", "share")
    return by_rows(
        "toss_rates",
        (
            dict(zip(columns, (role, *toss_letters(ranks), shares[toss]), strict=True))
            for role, shares in _by_role(rates).items()
            for ranks, toss in listed_tosses(size)
        ),
    )


def _over_seats(model: Model, by_role: dict[str, float]) -> float:
    seats = range(model.variant.players)
    return float(np.mean([by_role[role_of(model.variant, seat)] for seat in seats]))


def _findings(model: Model, played: list[Sums], ways: int) -> tuple[Finding, ...]:
    own, *larger = played
    hand, crib, _ = (_by_role(part) for part in own["means"].T)
    (crib_blind, crib_cost), (peg_blind, peg_cost) = own["shortcuts"].mean(axis=0)
    findings = [
        finding("played_hand", "Played hand", _over_seats(model, hand)),
        finding("dealer_hand", "Dealer's hand", hand[DEALER]),
        finding("pone_hand", "Pone's hand", hand[PONE]),
        finding("played_crib", "Played crib", crib[DEALER]),
    ]
    if model.opponent == "random":
        # The published cribs come from two players who both choose.
        findings[-1] = replace(findings[-1], reason="Here pone tosses at random, and gives more.")
    findings += [
        finding("crib_blind_cost", "Cost of ignoring the crib", crib_cost),
        finding("crib_blind_tosses", "Worse tosses, crib ignored", crib_blind, "share"),
    ]
    if model.pegging:
        findings += [
            finding("peg_blind_cost", "Cost of ignoring pegging", peg_cost),
            finding("peg_blind_tosses", "Worse tosses, pegging ignored", peg_blind, "share"),
        ]
    if ways:
        odds = odds_of_best_hand(ways, model.variant.dealt)
        findings.append(finding("odds_of_29", "Being dealt 29", odds, "one in"))
    if larger:
        three, four = (sums["means"][:, 0] for sums in larger)
        findings += [
            finding(
                "odds_of_29_from_five",
                "Being dealt 29 in five cards",
                odds_of_best_hand(ways, THREE_HANDED.dealt),
                "one in",
            ),
            # Of three players, two do not have the crib.
            finding(
                "three_player_hand", "Hand with three players", np.average(three, weights=(2, 1))
            ),
            finding("four_player_hand", "Hand with four players", four.mean()),
        ]
    return tuple(findings)
