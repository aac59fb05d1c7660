"""A topic of statistics, laid out for people."""

from collections.abc import Callable, Iterator, Sequence

from cribopt._report.stats_words import KIND_NAMES, listed, shown
from cribopt._report.text import Block, Heading, Table, number, percent
from cribopt._stats.results import Finding, Statistics


def statistics_blocks(result: Statistics) -> list[Block]:
    """The answer, the findings beside the published ones, the topic's tables, and the method."""
    answer, *details = _LAYOUTS[result.topic](result)
    return [answer, *_compared(result.findings), *details, result.method]


def _compared(findings: Sequence[Finding]) -> Iterator[Block]:
    reasons = list(dict.fromkeys(one.reason for one in findings if one.reason))
    marks = {reason: f" ({place})" for place, reason in enumerate(reasons, 1)}
    if not any(one.published for one in findings):
        yield Table(("Figure", "Computed"), [(one.label, shown(one)) for one in findings])
        return
    rows = [
        (
            one.label,
            shown(one),
            one.published or "",
            (one.source or "") + marks.get(one.reason or "", ""),
        )
        for one in findings
    ]
    yield Table(("Figure", "Computed", "Published", "By"), rows)
    if reasons:
        yield "\n".join(f"{mark.strip()} {reason}" for reason, mark in marks.items())


def _side_by_side(header: Sequence[str], rows: Sequence[Sequence[str]], labels: int = 0) -> Table:
    """A long, narrow table, folded in half."""
    half = -(-len(rows) // 2)
    right = [*rows[half:], [""] * len(header)]
    folded = [(*left, "", *rest) for left, rest in zip(rows[:half], right, strict=False)]
    return Table((*header, "", *header), folded, labels)


def _hands(result: Statistics) -> Iterator[Block]:
    scores = result._rows("hand_scores")
    impossible = [row["score"] for row in scores if not row["hands"]]
    yield (
        f"A random hand averages {shown(result['hand_mean'])} points, and a random crib "
        f"{shown(result['crib_mean'])}. Neither can score {listed(impossible, 'or')}."
    )
    yield Heading("Where the points come from")
    yield Table(
        ("Combination", "Hand", "Crib", "Hands that score it"),
        [
            (
                KIND_NAMES[row["kind"]],
                *(number(row[column], 4) for column in ("hand", "crib")),
                percent(row["share_of_hands"]),
            )
            for row in result._rows("hand_sources")
        ],
    )
    yield Heading("Ways to make each score")
    yield _side_by_side(
        ("Score", "Hands", "Cribs"),
        [(str(row["score"]), f"{row['hands']:,}", f"{row['cribs']:,}") for row in scores],
    )


_LAYOUTS: dict[str, Callable[[Statistics], Iterator[Block]]] = {
    "hands": _hands,
}
