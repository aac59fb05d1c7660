"""Break a long run of bands into pages."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from cribopt._report.document.blocks import Table
from cribopt._report.document.pages import Band, Section


def paginate(
    bands: Sequence[Band], height_of: Callable[[Band], float], room: float, gap: float
) -> list[list[Band]]:
    """The bands of each page, where a page is `room` high and bands are at least `gap` apart."""
    pages: list[list[Band]] = [[]]
    left, waiting = room, list(bands)
    while waiting:
        band = waiting.pop(0)
        # Measuring from the shortest start up spares measuring the whole of a long band.
        fitting = list(takewhile(lambda cut: height_of(cut[0]) <= left, _cuts(band)))  # noqa: B023
        start, rest = fitting[-1] if fitting else ((), band)
        if not start and not pages[-1]:
            start, rest = next(_cuts(band))  # No page would hold it any better.
        if start:
            pages[-1].append(start)
            left -= height_of(start) + gap
        if rest:
            pages.append([])
            left, waiting = room, [rest, *waiting]
    return pages


def _cuts(band: Band) -> Iterator[tuple[Band, Band]]:
    """Each way to part a band into a start and the rest. The last leaves it whole."""
    match band:
        case [Section(blocks=[Table() as table], divisible=True) as section]:
            for at in range(1, len(table.rows)):
                start, rest = (table._replace(rows=it) for it in (table.rows[:at], table.rows[at:]))
                yield [section._replace(blocks=[start])], [Section("", [rest], divisible=True)]
        case [Section(blocks=blocks, divisible=True) as section]:
            for at in range(section.columns, len(blocks), section.columns):
                remainder = section._replace(heading="", blocks=blocks[at:])
                yield [section._replace(blocks=blocks[:at])], [remainder]
    yield band, ()
