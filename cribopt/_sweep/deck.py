"""The best toss of every deal, as a DataFrame."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cribopt._analysis.discard.seat_values import Model
from cribopt._rules.cards import DECK
from cribopt._rules.position import LISTED_ROLES, SEATS
from cribopt._rules.variant import USUAL, variant_for
from cribopt._sweep.classes import Chunk, over_the_deck
from cribopt._tables.ranks import splits

if TYPE_CHECKING:
    import pandas as pd

_SPACED = np.array([f"{card} " for card in DECK], "S3")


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
    parts = list(over_the_deck(model, _best, jobs=jobs, scheduler=scheduler, progress=progress))
    columns: dict[str, Any] = {}
    for name in list(parts[0]):
        columns[name] = np.concatenate([part.pop(name) for part in parts])
    columns["cards"] = columns["cards"].astype(str).astype(object)
    for role in LISTED_ROLES:
        tosses, codes = np.unique(columns[f"{role}_toss"], return_inverse=True)
        columns[f"{role}_toss"] = pd.Categorical.from_codes(codes, pd.Index(tosses.astype(str)))
        if not model.pegging:
            columns[f"{role}_peg"][:] = np.nan
    return pd.DataFrame(columns, copy=False)


def _best(chunk: Chunk) -> dict[str, NDArray[Any]]:
    columns = {"cards": _spelled(chunk.cards), "weight": chunk.weight}
    each = np.arange(len(chunk.weight))
    by_seat = chunk.best()
    for role in LISTED_ROLES:
        seat = SEATS[role]
        best = by_seat[seat]
        places = splits(chunk.variant).tosses[best]
        columns[f"{role}_toss"] = _spelled(np.take_along_axis(chunk.cards, places, axis=1))
        columns[f"{role}_hand"] = chunk.hand[each, best]
        for name in ("crib", "peg", "total"):
            columns[f"{role}_{name}"] = getattr(chunk, name)[seat, each, best]
    return columns


def _spelled(cards: NDArray[np.uint8]) -> NDArray[np.bytes_]:
    """Rows of DECK indexes as text. The narrower type drops the last space."""
    width = _SPACED.itemsize * cards.shape[1]
    return np.ascontiguousarray(_SPACED[cards]).view(f"S{width}")[:, 0].astype(f"S{width - 1}")
