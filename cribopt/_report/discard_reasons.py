"""Why one toss beats another: what to look for, and then the figures."""

from cribopt._analysis.discard.evidence import crib_share, cuts, sources
from cribopt._analysis.discard.ranking import TossValue
from cribopt._analysis.motifs.motif import Motif
from cribopt._analysis.motifs.names import MOTIFS
from cribopt._analysis.motifs.tosses import motif_in_points, toss_motif
from cribopt._report.document.blocks import Block, Table
from cribopt._report.numbers import number, signed
from cribopt._report.stakes import VISIBLE, shortfall
from cribopt._rules.cards import SUITLESS, named, pretty
from cribopt._support.words import listed

_KINDS = {"fifteen": "fifteens", "pair": "pairs", "run": "runs", "flush": "flush", "nobs": "nobs"}
CUT_BY_CUT = "The hand, cut by cut (+ where the starter's suit can add a flush or nobs)"


def reason(best: TossValue, other: TossValue) -> str:
    """What to look for, and then where the points between two tosses come from."""
    return _after_its_motif(motif_in_points(best, other), best, other, _in_points(best, other))


def reason_at_any_score(best: TossValue, other: TossValue) -> str:
    """The same, but in chances where the score matters."""
    if not shortfall(best, other):
        return reason(best, other)
    motif = toss_motif(best, other)
    if motif and not motif.by_score:
        return reason(best, other)
    from cribopt._report.score_reasons import score_reason  # It loads the networks.

    return _after_its_motif(motif, best, other, score_reason(best, other))


def with_motif(best: TossValue, other: TossValue, figures: str) -> str:
    """What to look for at this score, and then some `figures`."""
    motif = toss_motif(best, other) if shortfall(best, other) else None
    return _after_its_motif(motif, best, other, figures)


def _after_its_motif(motif: Motif | None, best: TossValue, other: TossValue, figures: str) -> str:
    if motif is None:
        return figures
    tip, shown = MOTIFS[motif.name].tip, "" if motif.by_score else _shown(motif, best, other)
    return f"{tip.removesuffix('.')}: {shown}. {figures}" if shown else f"{tip} {figures}"


def _shown(motif: Motif, best: TossValue, other: TossValue) -> str:
    first, second = motif.figures
    match motif.name:
        case "broken-run" | "broken-flush":
            return named(motif.cards)
        case "weak-hand":
            return f"{named(best.keep)} holds {first:g} before the cut, against {second:g}"
        case "few-cuts":
            cuts = listed((pretty([card]) for card in motif.cards), "or")
            return f"{named(best.keep)} gains more from it, above all from {cuts}"
        case "poor-peggers":
            kept, spurned = (
                [card for card in one.keep if card in another.toss]
                for one, another in ((best, other), (other, best))
            )
            return f"here {named(kept)} pegs better than {named(spurned)}" if kept else ""
        case "starved-crib":
            return f"{named(best.toss)} {_in_the_crib(best, other)}"
        case "generous-toss":
            return f"{named(other.toss)} {_in_the_crib(other, best)}"
    return ""


def _in_the_crib(richer: TossValue, poorer: TossValue) -> str:
    first, second = sources(richer), sources(poorer)
    kind = max(first, key=lambda kind: first[kind][1] - second[kind][1])
    if kind in ("flush", "nobs"):
        return f"may make {'a flush' if kind == 'flush' else kind} there"
    return f"makes more {_KINDS[kind]} there"


def _in_points(best: TossValue, other: TossValue) -> str:
    gaps = {
        "in the hand": best.hand - other.hand,
        "on the crib": crib_share(best) * (best.crib - other.crib),
        "in the pegging": (best.peg or 0) - (other.peg or 0),
    }
    ordered = sorted(gaps.items(), key=lambda gap: -abs(gap[1]))
    gains = [f"{number(gap)} {at}" for at, gap in ordered if gap >= VISIBLE]
    costs = [f"{number(-gap)} {at}" for at, gap in ordered if gap <= -VISIBLE]
    sides = [
        f"{verb} {listed(parts)}"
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
