"""What one chunk adds to an answer."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.winning.goals import SAME_POINTS
from cribopt._rules.cards import DECK, Cards
from cribopt._sweep.chunk import Chunk, Means
from cribopt._sweep.query.answer import RuleMistake
from cribopt._sweep.query.conditions import Condition, Sum
from cribopt._sweep.query.evaluation import Evaluation, places_of
from cribopt._sweep.query.parser import TAKEN
from cribopt._sweep.query.rules import Judgement
from cribopt._sweep.scores import score_counts
from cribopt._sweep.tosses import Bytes, Tosses, best_of_every_deal
from cribopt._tables.ranks import Floats, Ints, kinds

WORST = 5


class Question(NamedTuple):
    condition: Condition | None
    given: Condition | None
    rules: tuple[Condition, ...]
    by: str | Sum | Condition | None
    wants_rows: bool


class Tally(NamedTuple):
    """One role's sums over deals. All but `sums["deals"]` are over those that match."""

    groups: Ints
    sums: dict[str, Floats]  # [group]
    scores: Floats  # [score]
    tosses: Floats  # [toss]
    examples: Bytes  # [the cards dealt and then those tossed, toss]
    worst: list[RuleMistake]


class Rows(NamedTuple):
    """The matching deals, for a file."""

    cards: Bytes  # [place, deal]
    weight: Ints  # [deal]
    best: Ints  # [deal]: its split
    columns: dict[str, NDArray[Any]]  # [split, deal]


def tally(question: Question, chunk: Chunk) -> dict[str, tuple[Tally, Rows | None]]:
    return {role: _for_role(question, chunk, chunk.means(role)) for role in chunk.chairs}


def _for_role(question: Question, chunk: Chunk, means: Means) -> tuple[Tally, Rows | None]:
    evaluation = Evaluation(chunk, means)
    judged = Judgement(question.rules, chunk, means) if question.rules else None

    def meeting(tosses: Tosses, condition: Condition | None) -> Tosses:
        return tosses.where(tosses.of(evaluation.meets(condition))) if condition else tosses

    given = meeting(best_of_every_deal(chunk, means), question.given)
    matching = meeting(given, question.condition)
    keys = _keys(question.by, chunk, evaluation, judged)
    figures = {name: matching.of(values) for name, values in means._asdict().items()}
    if judged:
        figures |= {name: matching.of(values) for name, values in judged.figures().items()}

    offset, weight = keys.min(), matching.weight.astype(np.float64)
    deals = np.bincount(given.of(keys) - offset, given.weight)
    groups, group = np.flatnonzero(deals), matching.of(keys) - offset
    weighted = {"matching": weight} | {name: weight * each for name, each in figures.items()}
    sums = {"deals": deals} | {
        name: np.bincount(group, each, len(deals)) for name, each in weighted.items()
    }

    toss, tossed, size = matching.of(chunk.tosses), matching.tossed, kinds(chunk.variant.tossed)
    examples, last = (
        np.zeros((len(matching.cards) + len(tossed), size), np.uint8),
        np.full(size, -1),
    )
    np.maximum.at(last, toss, np.arange(len(toss)))
    rows = last[last >= 0]
    examples[:, last >= 0] = np.vstack([matching.cards[:, rows], tossed[:, rows]])
    counted = Tally(
        groups=groups + offset,
        sums={name: np.asarray(each[groups], np.float64) for name, each in sums.items()},
        scores=score_counts(matching.kept, tossed, matching.weight),
        tosses=np.asarray(np.bincount(toss, weight, size), np.float64),
        examples=examples,
        worst=_worst(chunk, matching, judged, figures["cost"]) if judged else [],
    )
    return counted, _rows(matching, means, judged) if question.wants_rows else None


def _keys(
    by: str | Sum | Condition | None, chunk: Chunk, evaluation: Evaluation, judged: Judgement | None
) -> Ints:
    """The group of each toss, with the axes of the chunk."""
    if by is None:
        return np.zeros((1, 1, 1), np.intp)
    if isinstance(by, str):
        return judged.taken() if judged and by == TAKEN else places_of(chunk, by)
    if isinstance(by, Sum):
        return np.asarray(np.floor(evaluation.value(by) + SAME_POINTS), np.intp)
    return evaluation.meets(by).astype(np.intp)


def cards_of(places: Bytes) -> Cards:
    return tuple(DECK[place] for place in sorted(places.tolist()))


def _worst(chunk: Chunk, best: Tosses, judged: Judgement, cost: Floats) -> list[RuleMistake]:
    """The costliest deals, no two with the same ranks."""
    mistakes: list[RuleMistake] = []
    left = cost.round(9)
    while len(mistakes) < WORST and left.max(initial=0) > 0:
        row = left.argmax()
        suits, ranks = best.suits[row], best.ranks[row]
        taken = judged.following.split.reshape(chunk.shape[1:])[suits, ranks]
        cards, places = best.cards[:, row], chunk.split.tosses
        tosses = (cards_of(cards[places[split]]) for split in (taken, best.split[row]))
        mistakes.append(RuleMistake(cards_of(cards), next(tosses), next(tosses), float(cost[row])))
        left[best.ranks == ranks] = 0
    return mistakes


def _rows(matching: Tosses, means: Means, judged: Judgement | None) -> Rows:
    columns = means._asdict() | ({"allowed": judged.allowed} if judged else {})
    picked = {name: matching.of_every_split(values) for name, values in columns.items()}
    return Rows(matching.cards, matching.weight, matching.split, picked)
