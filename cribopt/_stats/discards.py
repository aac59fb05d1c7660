"""Hands and cribs as they are played: the best toss of every deal, from the sweep."""

from dataclasses import replace
from math import comb
from typing import Any

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import SAME_POINTS
from cribopt._rules.cards import DECK, RANK_LETTERS
from cribopt._rules.position import DEALER, LISTED_ROLES, PONE, SEATS
from cribopt._rules.variant import BEST_HAND, DOUBLES, SIX_CARD, THREE_HANDED
from cribopt._stats import cuts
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
from cribopt._sweep.classes import Chunk
from cribopt._tables.ranks import COPIES, KEPT, TOSSES, Floats, hands, index_of, splits
from cribopt._tables.show import SCORES

# Simpler ways to choose a toss, by what they look at.
SHORTCUTS = ("hand", "hand and crib")


def _tally(chunk: Chunk) -> Sums:
    """Sums over deals, each [seat, ...]."""
    split, each = splits(chunk.cards.shape[1]), np.arange(len(chunk.weight))
    cards = chunk.cards.astype(np.intp)
    means, scores, tosses, shortcuts = [], [], [], []
    for best, crib, peg, total in zip(
        chunk.best(), chunk.crib, chunk.peg, chunk.total, strict=True
    ):
        keep, toss = (np.take_along_axis(cards, part[best], axis=1) for part in split[:2])
        means.append([chunk.weight @ part[each, best] for part in (chunk.hand, crib, peg)])
        scores.append(cuts.score_counts(keep, toss, chunk.weight))
        tosses.append(np.bincount(index_of(toss // COPIES), chunk.weight, TOSSES))
        shortcuts.append(
            [_missed(seen, total) @ chunk.weight for seen in (chunk.hand, total - peg)]
        )
    sums = {"means": means, "scores": scores, "tosses": tosses, "shortcuts": shortcuts}
    return {"deals": chunk.weight.sum(), **{name: np.array(part) for name, part in sums.items()}}


def _missed(seen: Floats, total: Floats) -> Floats:
    """[chance of a worse toss, points lost; class], choosing at random among the best `seen`."""
    chosen = seen >= seen.max(axis=1, keepdims=True) - SAME_POINTS
    lost = total.max(axis=1, keepdims=True) - total
    return np.array([each.mean(axis=1, where=chosen) for each in (lost > SAME_POINTS, lost)])


def _by_role(by_seat: Floats) -> dict[str, Any]:
    return {role: by_seat[SEATS[role]] for role in LISTED_ROLES}


def _per_deal(model: Model, workers: Workers) -> Sums:
    sums = workers.sum_over_deck(model, _tally)
    return {name: total / sums["deals"] for name, total in sums.items()}


def odds_of_best_hand(ways: int, dealt: int) -> float:
    """One in how many deals hold a keep that scores 29, and then cut its starter."""
    others = comb(len(DECK) - KEPT - 1, dealt - KEPT)
    return comb(len(DECK), dealt) * (len(DECK) - dealt) / (ways * others)


def discard_statistics(
    model: Model, random: HandStatistics, workers: Workers, *, larger_tables: bool = True
) -> Statistics:
    """`random` has the hands that nobody chose, to compare with."""
    models = [
        model,
        *(Model("random", False, each) for each in (THREE_HANDED, DOUBLES) if larger_tables),
    ]
    played = [_per_deal(each, workers) for each in models]
    two = played[0]
    means = by_rows(
        "played_means",
        (
            {"players": each.variant.players, "role": role, "hand": hand, "crib": crib}
            | {"peg": peg if each.pegging else None}
            for each, sums in zip(models, played, strict=True)
            for role, (hand, crib, peg) in _by_role(sums["means"]).items()
        ),
    )
    spread = two["scores"] / two["scores"].sum(axis=1, keepdims=True)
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
            for role, missed in _by_role(two["shortcuts"]).items()
            for shortcut, (worse, cost) in zip(SHORTCUTS, missed, strict=True)
            if model.pegging or shortcut == SHORTCUTS[0]
        ),
    )
    findings = _findings(model, played, random.hand.counts[BEST_HAND])
    tables = (scores, _toss_rates(two["tosses"]), shortcuts, means)
    dealt = model.variant.dealt
    method = (
        f"Exact over all {comb(len(DECK), dealt):,} deals, each tossed for the most points "
        f"against a {model.opponent} opponent, {'with' if model.pegging else 'without'} pegging."
    )
    return Statistics("discards", method, findings, tables)


def _toss_rates(rates: Floats) -> StatisticsTable:
    return by_rows(
        "toss_rates",
        (
            {"role": role, "low_rank": RANK_LETTERS[low], "high_rank": RANK_LETTERS[high]}
            | {"share": shares[toss]}
            for role, shares in _by_role(rates).items()
            for (low, high), toss in sorted(zip(hands(2).tolist(), range(TOSSES), strict=True))
        ),
    )


def _findings(model: Model, played: list[Sums], ways: int) -> tuple[Finding, ...]:
    two, *larger = played
    hand, crib, _ = (_by_role(part) for part in two["means"].T)
    (crib_blind, crib_cost), (peg_blind, peg_cost) = two["shortcuts"].mean(axis=0)
    findings = [
        finding("played_hand", "Played hand", np.mean(list(hand.values()))),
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
    findings.append(
        finding("odds_of_29", "Being dealt 29", odds_of_best_hand(ways, SIX_CARD.dealt), "one in")
    )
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
