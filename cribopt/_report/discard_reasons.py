"""Why one toss beats another."""

from cribopt._analysis.discard.evidence import chance_to_show, crib_share, cuts, sources
from cribopt._analysis.discard.ranking import DiscardRanking, TossValue
from cribopt._analysis.winning.goals import SAME_POINTS
from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import number, percent, signed
from cribopt._report.stakes import VISIBLE, aim
from cribopt._rules.cards import Card, card_of, in_order, pretty
from cribopt._rules.position import DEALER

_KINDS = {"fifteen": "fifteens", "pair": "pairs", "run": "runs", "flush": "flush", "nobs": "nobs"}
# Holes that a player can hope to peg, when the show alone falls short.
_SOME_PEGGING = (0, 1, 2, 3, 4)
# With a player this near the end, their show is likely enough that the pegging decides.
_PEGGING_RANGE = 10


def named(cards: tuple[Card, ...]) -> str:
    return pretty(in_order(cards))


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


def score_reason(ranking: DiscardRanking, role: str, best: TossValue, other: TossValue) -> str:
    """One sentence on why the score favours a toss."""
    mine, theirs = ranking.score or (0, 0)
    need = ranking.target - mine
    for pegged in _SOME_PEGGING:
        first, second = (chance_to_show(row, need - pegged) for row in (best, other))
        if first > second + 0.02:
            given = f"If you peg {pegged}, " if pegged else "With no pegging, "
            if role == DEALER:
                return (
                    f"{given}hand and crib put you out {percent(first, 0)} of the time, "
                    f"against {percent(second, 0)}."
                )
            outs = [f"{round(chance * ranking.starters, 1):g}" for chance in (first, second)]
            return f"{given}{outs[0]} of {ranking.starters} cuts put you out, against {outs[1]}."
    if role != DEALER and other.crib - best.crib > 0.1 and chance_to_show(best, need) < 0.99:
        return (
            f"It holds the dealer back, with a crib of {number(best.crib)} "
            f"against {number(other.crib)}."
        )
    if ranking.pegging and min(need, ranking.target - theirs) <= _PEGGING_RANGE:
        return (
            f"You need {need} and they need {ranking.target - theirs}, so the pegging counts "
            "for more than the show, and this keep pegs better at that score."
        )
    if best.hand > other.hand and role != DEALER:
        return "Here your own points matter more than theirs, and this keep scores more."
    return "Its spread of scores suits this position better than its average suggests."


def explanation(ranking: DiscardRanking, role: str) -> list[Block]:
    """The best toss beside the player's own, or else beside the runner-up."""
    rows = ranking.seat(role)
    best = rows[0]
    worse = [
        row for row in rows if abs(row.total - best.total) > SAME_POINTS or row.win_behind
    ] or rows[1:]
    yours = ranking.find(role, ranking.toss) if ranking.toss else None
    other = yours if yours and yours in worse else worse[0]
    why = reason(best, other)
    if ranking.score:
        why += f" It {aim(best, ranking.goal)}, where the other {aim(other, ranking.goal)}."
        if other.total > best.total:
            why += " " + score_reason(ranking, role, best, other)
    return [
        Heading(f"As {role}: why {named(best.toss)} and not {named(other.toss)}"),
        why,
        _by_source(best, other),
        "The hand, cut by cut (+ where the starter's suit can add a flush or nobs):",
        _by_cut(best, other),
    ]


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


def _by_cut(best: TossValue, other: TossValue) -> Table:
    header = ["Starter", *(pretty([card_of(rank)]) + " " for rank in range(1, 14))]
    rows = [["Cards left", *(f"{cut.left} " for cut in cuts(best))]]
    for row in (best, other):
        points = (
            f"{cut.least}{'+' if cut.most > cut.least else ' '}" if cut.left else "- "
            for cut in cuts(row)
        )
        rows.append([named(row.keep), *points])
    return Table(header, rows, gap=1)
