"""Why one toss averages more points than another."""

from cribopt._analysis.discard.evidence import crib_share, cuts, sources
from cribopt._analysis.discard.ranking import TossValue
from cribopt._report.document.blocks import Block, Table
from cribopt._report.numbers import number, signed
from cribopt._report.stakes import VISIBLE
from cribopt._rules.cards import SUITLESS, named, pretty

_KINDS = {"fifteen": "fifteens", "pair": "pairs", "run": "runs", "flush": "flush", "nobs": "nobs"}
CUT_BY_CUT = "The hand, cut by cut (+ where the starter's suit can add a flush or nobs)"


def reason(best: TossValue, other: TossValue) -> str:
    """One sentence on where the points between two tosses come from."""
    first, second = sources(best), sources(other)
    kind = max(first, key=lambda kind: first[kind][0] - second[kind][0])
    gaps = {
        "in the hand": best.hand - other.hand,
        "on the crib": crib_share(best) * (best.crib - other.crib),
        "in the pegging": (best.peg or 0) - (other.peg or 0),
    }
    mostly = {"in the hand": f" (mostly {_KINDS[kind]})"}
    ordered = sorted(gaps.items(), key=lambda gap: -abs(gap[1]))
    gains = [f"{number(gap)} {at}{mostly.get(at, '')}" for at, gap in ordered if gap >= VISIBLE]
    costs = [f"{number(-gap)} {at}" for at, gap in ordered if gap <= -VISIBLE]
    sides = [
        f"{verb} {' and '.join(parts)}"
        for verb, parts in (("gains", gains), ("gives up", costs))
        if parts
    ]
    verdict = ", and ".join(sides) or "averages almost the same points"
    return f"Against {named(other.toss)}, tossing {named(best.toss)} {verdict}."


def points_explanation(best: TossValue, other: TossValue) -> list[Block]:
    cut_by_cut = by_cut(best, [cut_points(best), cut_points(other)])
    return [reason(best, other), _by_source(best, other), f"{CUT_BY_CUT}:", cut_by_cut]


def _by_source(best: TossValue, other: TossValue) -> Table:
    first, second = sources(best), sources(other)
    lines = []
    for at, (part, share) in enumerate((("Hand", 1.0), ("Crib", crib_share(best)))):
        one, two = (share * (row.crib if at else row.hand) for row in (best, other))
        lines.append((part, one, two))
        lines += [
            (f"  {name}", share * first[kind][at], share * second[kind][at])
            for kind, name in _KINDS.items()
        ]
    if best.peg is not None and other.peg is not None:
        lines.append(("Net pegging", best.peg, other.peg))
    lines.append(("Total", best.total, other.total))
    header = ["Points to you", f"Toss {named(best.toss)}", f"Toss {named(other.toss)}", "Gain"]
    return Table(header, [[name, number(a), number(b), signed(a - b)] for name, a, b in lines])


def by_cut(row: TossValue, lines: list[list[str]]) -> Table:
    """Lines with a cell for each rank of starter, under the cards that a deal leaves of each."""
    header = ["Starter", *(pretty([card]) + " " for card in SUITLESS)]
    return Table(header, [["Cards left", *(f"{cut.left} " for cut in cuts(row))], *lines], gap=1)


def cut_points(row: TossValue) -> list[str]:
    points = (
        f"{cut.least}{'+' if cut.most > cut.least else ' '}" if cut.left else "- "
        for cut in cuts(row)
    )
    return [named(row.keep), *points]
