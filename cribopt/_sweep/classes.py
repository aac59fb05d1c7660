"""Every deal of the deck, in chunks."""

from collections.abc import Callable, Generator, Mapping
from functools import partial
from typing import TypeVar

import numpy as np

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.position import Seats, by_role, read_seats
from cribopt._rules.variant import Variant
from cribopt._support.errors import read_flag
from cribopt._support.parallel import run_tasks
from cribopt._sweep.chunk import Chunk
from cribopt._sweep.crib_chances import prepare
from cribopt._sweep.suits import classes_of
from cribopt._tables.ranks import Ints, deals

R = TypeVar("R")

# Large enough to be worth a call of numpy, and small enough to stay in the processor's cache.
_CLASSES_A_CHUNK, _DEALS_A_CHUNK = 16_000, 256


def every_chair(variant: Variant) -> dict[str, Seats]:
    return by_role(variant, read_seats(variant))


def in_chunks(variant: Variant, ranks: Ints) -> list[Ints]:
    """Deals of `ranks`[deal, place] in groups of one shape, each [place, deal]."""
    shapes = (np.diff(ranks) > 0) @ (1 << np.arange(variant.dealt - 1))
    chunks = []
    for alike in (ranks[shapes == shape] for shape in sorted(set(shapes.tolist()))):
        size = min(_CLASSES_A_CHUNK // len(classes_of(variant, alike[0]).weight), _DEALS_A_CHUNK)
        chunks += [some.T.copy() for some in np.array_split(alike, -(-len(alike) // size))]
    return chunks


def class_count(variant: Variant) -> int:
    """How many classes the whole deck has."""
    chunks = in_chunks(variant, deals(variant.dealt))
    return sum(len(classes_of(variant, each[:, 0]).weight) * each.shape[1] for each in chunks)


def _reduced(
    model: Model, chairs: Mapping[str, Seats], reduce: Callable[[Chunk], R], ranks: Ints
) -> R:
    return reduce(Chunk(model, chairs, ranks))


def over_the_deck(
    model: Model,
    reduce: Callable[[Chunk], R],
    *,
    chairs: Mapping[str, Seats] | None = None,
    ranks: Ints | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Generator[R, None, None]:
    """`reduce` of each chunk, in order. It runs in the workers, so only its result travels.

    Unless `chairs` and `ranks`[deal, place] narrow it, this is every role and every deal.
    """
    label = "Valuing every deal" if read_flag("progress", progress) else None
    variant, chairs = model.variant, chairs or every_chair(model.variant)
    chunks = in_chunks(variant, deals(variant.dealt) if ranks is None else ranks)
    if scheduler is None and chunks:
        list(run_tasks(partial(prepare, model), chairs.values(), total=2, jobs=jobs, threads=True))
    return run_tasks(
        partial(_reduced, model, chairs, reduce),
        chunks,
        total=len(chunks),
        jobs=jobs,
        scheduler=scheduler,
        progress=label,
        threads=True,
    )
