"""The learnt player's weights: one record, with a field for each layer, such as `cards 0`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cribopt._rules.variant import Variant
from cribopt._tables import store
from cribopt._tables.ranks import Singles

FILE = "networks.npy"


def packed(networks: Mapping[str, Sequence[Singles]]) -> NDArray[Any]:
    layers = {f"{name} {at}": w for name, each in networks.items() for at, w in enumerate(each)}
    fields = [(name, "<f4", layer.shape) for name, layer in layers.items()]
    return np.array([tuple(layers.values())], fields)


@store.cached
def layers(variant: Variant) -> dict[str, list[Singles]]:
    """Each network's layers, in order."""
    (record,) = store.array(store.named(variant, FILE))
    networks: dict[str, list[Singles]] = {}
    for field in record.dtype.names:
        networks.setdefault(field.split()[0], []).append(np.array(record[field]))
    return networks
