"""Which cards of a hand make each combination, so that the page can light them up."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from cribopt._report.score import calls
from cribopt._rules.cards import Cards, in_order
from cribopt._rules.show import Combination
from cribopt._web.blocks import Json


def calls_json(cards: Cards, items: Sequence[Combination]) -> list[Json]:
    """The count aloud, a step at a time. The starter is the last of the `cards`."""
    places = dict(zip(map(id, items), places_of(cards, items), strict=True))
    return [
        {"words": words, "places": sorted({at for item in some for at in places[id(item)]})}
        for words, some in calls(items)
    ]


def places_of(cards: Cards, items: Sequence[Combination]) -> list[tuple[int, ...]]:
    """Without suits, two combinations can be spelt alike. Each gets different cards."""
    seen: Counter[tuple[str, Cards]] = Counter()
    found = []
    for item in items:
        wanted = in_order(item.cards)
        every = combinations(range(len(cards)), len(wanted))
        fits = [some for some in every if in_order(cards[at] for at in some) == wanted]
        found.append(fits[seen[item.kind, wanted]])
        seen[item.kind, wanted] += 1
    return found
