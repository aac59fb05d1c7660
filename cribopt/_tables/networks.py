"""The networks' file: one record, with a field for each array, such as `card_value input`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._tables import store
from cribopt._tables.ranks import Singles

FILE = "networks.npy"
# The group that is no network, but the usual deal that the networks were trained with.
USUAL = "usual"


def packed(groups: Mapping[str, Mapping[str, Any]]) -> NDArray[Any]:
    """Weights are stored in half precision, which is far finer than they are known."""
    arrays = {
        f"{group} {name}": np.asarray(array, "<f4" if group == USUAL else "<f2")
        for group, each in groups.items()
        for name, array in each.items()
    }
    fields = [(name, array.dtype, array.shape) for name, array in arrays.items()]
    return np.array([tuple(arrays.values())], fields)


def groups(variant: Variant) -> dict[str, dict[str, Singles]]:
    (record,) = store.array(store.named(variant, FILE))
    found: dict[str, dict[str, Singles]] = {}
    for field in record.dtype.names:
        group, name = field.split()
        found.setdefault(group, {})[name] = record[field].astype(np.float32)
    return found
