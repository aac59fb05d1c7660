"""A search for a short way of counting tosses that a person can remember.

A toss counts the points in its keep, with its own points added or taken away, and then a bonus for
each of a few conditions. The bonuses are chosen on a sample of deals, and measured on them all.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import DECK
from cribopt._rules.position import DEALER, LISTED_ROLES
from cribopt._rules.variant import Variant
from cribopt._stats.findings import Statistics, by_rows, finding
from cribopt._stats.rule_candidates import CANDIDATES
from cribopt._stats.sampling import Sums, Workers
from cribopt._support.errors import CribbageError
from cribopt._sweep.chunk import Chunk
from cribopt._sweep.classes import over_the_deck
from cribopt._sweep.query.conditions import Condition, Extreme
from cribopt._sweep.query.evaluation import Evaluation
from cribopt._sweep.query.parser import read_condition
from cribopt._sweep.query.rules import allowed_by, at_random
from cribopt._sweep.tosses import best_tosses
from cribopt._tables.ranks import Flags

MOST_RULES, SAMPLE = 8, 40_000
# In half points.
_BONUSES = (2, -2, 1, -1, 4, -4)
# A rule that saves less than this, in points a deal, is not worth remembering.
_LEAST_GAIN = 0.004
_NO_TOSS = -100


class Rule(NamedTuple):
    advice: str
    term: str  # Its part of the count, with a sign.
    bonus: float | None = None


class Sample(NamedTuple):
    """One role's sampled deals. Arrays are [split, deal]."""

    halves: NDArray[np.int8]  # The count before any bonus, in half points.
    lost: NDArray[np.float32]
    meets: dict[str, Flags]


def _opening(variant: Variant, role: str) -> list[Rule]:
    keep = Rule("Count the keep before the cut", "+ points")
    if variant.tossed == 1:
        return [keep]
    if role == DEALER:
        return [keep, Rule("Add the toss's points", "+ toss points")]
    return [keep, Rule("Subtract the toss's points", "- toss points")]


def _count(rules: Sequence[Rule]) -> str:
    return "most" + " ".join(rule.term for rule in rules).removeprefix("+")


def _read(model: Model, text: str) -> Condition:
    return read_condition(text, model, "The rule")


def _sampled(candidates: dict[str, Condition], seed: int, chunk: Chunk) -> dict[str, Sample]:
    random = np.random.default_rng([seed, chunk.dealt.item(0)])
    share, samples = SAMPLE / comb(len(DECK), chunk.variant.dealt), {}
    for role in chunk.chairs:
        means = chunk.means(role)
        evaluation, deals = Evaluation(chunk, means), best_tosses(chunk, means)
        picked = deals.where(random.random(len(deals.weight)) < share * deals.weight).of_every_split
        opening = _read(chunk.model, _count(_opening(chunk.variant, role)))
        assert isinstance(opening, Extreme)
        total = picked(means.total)
        samples[role] = Sample(
            halves=(2 * picked(evaluation.value(opening.of))).astype(np.int8),
            lost=(total.max(axis=0) - total).astype(np.float32),
            meets={text: picked(evaluation.meets(each)) for text, each in candidates.items()},
        )
    return samples


def _samples(model: Model, seed: int, workers: Workers) -> dict[str, Sample]:
    candidates = {}
    for text in CANDIDATES:
        with suppress(CribbageError):  # It cannot happen at this table.
            candidates[text] = _read(model, text)
    parts = list(over_the_deck(model, partial(_sampled, candidates, seed), **workers._asdict()))

    def joined(each: Sequence[NDArray[Any]]) -> NDArray[Any]:
        return np.ascontiguousarray(np.hstack(each))

    return {
        role: Sample(
            joined([part[role].halves for part in parts]),
            joined([part[role].lost for part in parts]),
            {text: joined([part[role].meets[text] for part in parts]) for text in candidates},
        )
        for role in LISTED_ROLES
    }


def _leaders(sample: Sample, halves: NDArray[np.int8], among: Flags) -> tuple[NDArray[Any], ...]:
    """[deal]: the highest count `among` some tosses, how many have it, and what those lose."""
    halves = halves + np.int8(_NO_TOSS) * ~among
    highest = halves.max(axis=0)
    leads = halves == highest
    return highest, leads.sum(axis=0, dtype=np.uint8), np.einsum("sd,sd->d", sample.lost, leads)


def _best_bonus(sample: Sample, chosen: dict[str, int]) -> tuple[float, str, int]:
    """The bonus that does best beside those `chosen`: its cost, condition and half points."""
    halves = sample.halves + sum(
        np.int8(each) * sample.meets[text] for text, each in chosen.items()
    )
    options = []
    for text in [each for each in sample.meets if each not in chosen]:
        with_it, without = (
            _leaders(sample, halves, among) for among in (sample.meets[text], ~sample.meets[text])
        )
        for bonus in _BONUSES:
            lead = with_it[0].astype(np.int16) + bonus - without[0]
            ties, lost = (with_it[at] * (lead >= 0) + without[at] * (lead <= 0) for at in (1, 2))
            options.append((round(float((lost / ties).mean(dtype=np.float64)), 6), text, bonus))
    return min(options, key=lambda option: option[0])


def search(sample: Sample, most: int) -> dict[str, int]:
    """Add the best bonus while one helps, and then swap each for a better until none has one."""
    chosen: dict[str, int] = {}
    _, ties, lost = _leaders(sample, sample.halves, np.ones(sample.lost.shape, bool))
    cost = float((lost / ties).mean())
    while len(chosen) < most and (best := _best_bonus(sample, chosen))[0] < cost - _LEAST_GAIN:
        cost, text, chosen[text] = best
    untried = list(chosen)
    while untried:
        old = untried.pop(0)
        others = {text: bonus for text, bonus in chosen.items() if text != old}
        if (best := _best_bonus(sample, others))[0] < cost:
            cost, text, bonus = best
            chosen, untried = others | {text: bonus}, list(others)
    return chosen


def _rules(variant: Variant, role: str, sample: Sample) -> list[Rule]:
    rules = _opening(variant, role)
    chosen = search(sample, MOST_RULES - len(rules))
    for text, halves in sorted(chosen.items(), key=lambda each: (-each[1], each[0])):
        term = f"{'+' if halves > 0 else '-'} {abs(halves) / 2:g} if ({text})"
        rules.append(Rule(CANDIDATES[text], term, halves / 2))
    return rules


def _tally(counts: dict[str, list[Condition]], chunk: Chunk) -> Sums:
    """For each role, [count, right or cost]."""
    sums: Sums = {}
    for role, each in counts.items():
        means = chunk.means(role)
        lost = means.total.max(axis=0) - means.total
        by_deal = [at_random(allowed_by([count], chunk, means), lost) for count in each]
        sums[role] = np.sum(by_deal, axis=-1) @ chunk.classes.weight
    return sums


def rule_statistics(variant: Variant, seed: int, workers: Workers) -> Statistics:
    model, deals = Model(variant), comb(len(DECK), variant.dealt)
    samples = _samples(model, seed, workers)
    rules = {role: _rules(variant, role, sample) for role, sample in samples.items()}
    counts = {
        role: [_read(model, _count(each[: at + 1])) for at in range(len(each))]
        for role, each in rules.items()
    }
    sums = workers.sum_over_deck(model, partial(_tally, counts))
    rows = [
        {"role": role, "advice": rule.advice, "bonus": rule.bonus, "right": right, "cost": cost}
        | {"rule": str(count)}
        for role, each in rules.items()
        for rule, count, (right, cost) in zip(each, counts[role], sums[role] / deals, strict=True)
    ]
    findings = tuple(
        finding(
            f"{role}_cost", f"Points lost a deal as {role}", sums[role][-1, 1] / deals, places=3
        )
        for role in rules
    )
    method = (
        f"The rules are chosen on about {SAMPLE:,} deals with seed {seed}. Their figures are over "
        f"all {deals:,} deals, against {model.in_words}, taking a toss at random where several "
        f"count the same.{model.caveats}"
    )
    return Statistics("rules", method, findings, (by_rows("toss_rules", rows),))
