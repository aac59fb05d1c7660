"""The tallies of every chunk, added up into one role's answer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import spelled
from cribopt._sweep.query.answer import DealCount, RuleCost, RuleMistake, SeatAnswer, TossCount
from cribopt._sweep.query.conditions import Sum
from cribopt._sweep.query.parser import TAKEN
from cribopt._sweep.query.rules import MOST_TAKEN
from cribopt._sweep.query.shapes import size_of
from cribopt._sweep.query.tally import WORST, Question, Tally, cards_of
from cribopt._tables.ranks import cards_at


def seat_answer(
    question: Question, model: Model, tallies: Sequence[Tally], games: Callable[[float], float]
) -> SeatAnswer:
    """`games` gives the share of games lost, from the points lost on all these deals together."""
    if not tallies:
        nothing = _count(model, {"deals": 0, "matching": 0}, games)
        return SeatAnswer(None, **nothing, hand_distribution=(), tosses=(), groups=())
    keys, group = np.unique(np.hstack([each.groups for each in tallies]), return_inverse=True)
    sums = {
        name: np.bincount(group, np.hstack([each.sums[name] for each in tallies]), len(keys))
        for name in tallies[0].sums
    }
    groups = [
        DealCount(
            _label(question, model, key),
            **_count(model, {name: each[at] for name, each in sums.items()}, games),
        )
        for at, key in enumerate(keys.tolist() if question.by else [])
    ]
    if isinstance(question.by, str) and question.by != TAKEN:
        groups.sort(key=lambda each: -each.matching)
    mistakes = [mistake for each in tallies for mistake in each.worst]
    worst = sorted(mistakes, key=lambda each: (-round(each.cost, 9), each.cards))[:WORST]
    scores = np.sum([each.scores for each in tallies], axis=0)
    return SeatAnswer(
        None,
        **_count(model, {name: each.sum() for name, each in sums.items()}, games, worst),
        hand_distribution=tuple((scores / scores.sum()).tolist()) if scores.any() else (),
        tosses=_tosses(model, tallies),
        groups=tuple(groups),
    )


def _count(
    model: Model,
    sums: Mapping[str, Any],
    games: Callable[[float], float],
    worst: Sequence[RuleMistake] = (),
) -> dict[str, Any]:
    """The fields of a `DealCount`."""
    deals, matching = int(sums["deals"]), int(sums["matching"])

    def mean(name: str, over: str = "matching") -> Any:
        return float(sums[name] / sums[over]) if sums[over] else None

    rule = None
    if matching and "cost" in sums:
        means = ("right", "cost", "right_at_random", "cost_at_random", "applies")
        rule = RuleCost(
            **{name: mean(name) for name in means},
            games=games(sums["cost"]),
            games_at_random=games(sums["cost_at_random"]),
            worth=mean("worth", "applies"),
            chance=mean("chance", "applies"),
            worst=tuple(worst),
        )
    return {
        "deals": deals,
        "matching": matching,
        "share": mean("matching", "deals") or 0.0,
        "one_in": mean("deals"),
        **{name: mean(name) for name in ("hand", "crib", "total")},
        "peg": mean("peg") if model.pegging else None,
        "rule": rule,
    }


def _label(question: Question, model: Model, key: int) -> str:
    if question.by == TAKEN:
        return f"{key} or more" if key == MOST_TAKEN else str(key)
    if isinstance(question.by, str):
        return spelled(cards_at(size_of(model.variant, question.by), key))
    return str(key) if isinstance(question.by, Sum) else ("no", "yes")[key]


def _tosses(model: Model, tallies: Sequence[Tally]) -> tuple[TossCount, ...]:
    """Each example is from the chunk that makes that toss most often, and so is a usual one."""
    by_chunk = np.array([each.tosses for each in tallies])
    deals, variant, counted = by_chunk.sum(axis=0), model.variant, []
    for toss in np.argsort(-deals, kind="stable")[: np.count_nonzero(deals)].tolist():
        example = tallies[int(by_chunk[:, toss].argmax())].examples[:, toss]
        counted.append(
            TossCount(
                ranks=cards_at(variant.tossed, toss),
                deals=int(deals[toss]),
                share=float(deals[toss] / deals.sum()),
                cards=cards_of(example[: variant.dealt]),
                toss=cards_of(example[variant.dealt :]),
            )
        )
    return tuple(counted)
