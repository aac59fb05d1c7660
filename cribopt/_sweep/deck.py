"""The best toss of every deal, as a DataFrame."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import DECK
from cribopt._rules.position import LISTED_ROLES
from cribopt._rules.variant import USUAL, variant_for
from cribopt._sweep.chunk import Chunk
from cribopt._sweep.classes import class_count, over_the_deck
from cribopt._sweep.spelling import as_text, spelled
from cribopt._sweep.tosses import best_tosses

if TYPE_CHECKING:
    import pandas as pd


def sweep(
    *,
    opponent: str = "skilled",
    pegging: bool = True,
    players: int = 2,
    variant: str = USUAL,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> "pd.DataFrame":
    """The best toss of every deal, for both roles, with `rank_discards`'s options.

    A row is a class of deals that differ only by a renaming of suits: `cards` is one of them, and
    `weight` is how many there are. Each seat has the columns `toss`, `hand`, `crib`, `peg` and
    `total`, after `dealer_` or `pone_`. `progress` draws a bar if standard error is a terminal.
    """
    import pandas as pd

    model = Model(variant_for(players, variant), opponent, pegging)
    size = class_count(model.variant)
    columns: dict[str, Any] = {}
    start = 0
    for part in over_the_deck(model, _best, jobs=jobs, scheduler=scheduler, progress=progress):
        for name, values in part.items():
            if name not in columns:
                columns[name] = np.empty(size, values.dtype)
            columns[name][start : start + len(values)] = values
        start += len(part["weight"])
    columns["cards"] = as_text(columns["cards"]).to_pandas()
    every_toss = np.indices((len(DECK),) * model.variant.tossed, np.uint8)
    tosses = as_text(spelled(every_toss.reshape(len(every_toss), -1))).to_pandas()
    for role in LISTED_ROLES:
        toss = pd.Categorical.from_codes(columns[f"{role}_toss"], pd.Index(tosses))
        columns[f"{role}_toss"] = toss.remove_unused_categories()
        if not model.pegging:
            columns[f"{role}_peg"][:] = np.nan
    return pd.DataFrame(columns, copy=False)


def _best(chunk: Chunk) -> dict[str, NDArray[Any]]:
    columns: dict[str, NDArray[Any]] = {}
    for role in LISTED_ROLES:
        means = chunk.means(role)
        best = best_tosses(chunk, means)
        columns = columns or {"cards": spelled(best.cards), "weight": best.weight}
        places = np.ravel_multi_index(tuple(best.tossed), (len(DECK),) * chunk.variant.tossed)
        columns[f"{role}_toss"] = places.astype(np.int16)
        for name, values in means._asdict().items():
            columns[f"{role}_{name}"] = best.of(values)
    return columns
