"""Why a toss suits a score, and how its deal may go."""

from cribopt._analysis.discard.at_score import AtScore
from cribopt._analysis.discard.evidence import cuts
from cribopt._analysis.discard.ranking import TossValue, at_score, source_of
from cribopt._analysis.discard.reasons import Comparison
from cribopt._analysis.discard.rollouts import WAYS
from cribopt._analysis.pegging.evidence import CRIB, HAND, PEGGING, Evidence
from cribopt._analysis.winning.races import Race
from cribopt._report.discard_reasons import CUT_BY_CUT, by_cut, cut_points
from cribopt._report.document.blocks import Block, Table
from cribopt._report.numbers import chance, gap, in_100
from cribopt._report.stakes import (
    VISIBLE_CHANCE,
    aim,
    going_out,
    how_often,
    pegging_reason,
    shortfall,
)
from cribopt._rules.cards import named
from cribopt._rules.position import DEALER

# A player can hope to peg this many, to make up what the hand lacks.
_SOME_PEGGING = 5
_PEGS_SHOWN = 8
_WAYS = dict(zip(WAYS, ("Pegging out", "Counting out", "A later deal"), strict=True))


def score_reason(best: TossValue, other: TossValue) -> str:
    """One sentence on the largest part of what puts the first toss ahead."""
    comparison = Comparison(best, other)
    return _reason(comparison, best) or _parts(comparison)


def _reason(comparison: Comparison, best: TossValue) -> str:
    """Nothing, if no one threshold of the largest part is telling."""
    part = max(comparison.parts, key=comparison.parts.__getitem__)
    evidence = comparison.evidence(part)
    choice = f"Toss {named(best.toss)}" if part == CRIB else f"Keep {named(best.keep)}"
    return f"{choice}, and {_clause(evidence, best)}." if evidence else ""


def _clause(evidence: Evidence, best: TossValue) -> str:
    race, points, first, second = evidence.race, evidence.points, evidence.first, evidence.second
    if evidence.source == HAND:
        every = sum(cut.left for cut in cuts(best))
        some, others = (f"{round(share * every):g}" for share in (first, second))
        others += " with the other keep"
        if not 0 <= race.mine - points <= _SOME_PEGGING:
            return f"{some} of {every} cuts give you {points} or more, against {others}"
        given = f" if you peg {race.mine - points}" * (points < race.mine)
        return f"{some} of {every} cuts put you {going_out(race)}{given}, against {others}"
    if evidence.source != CRIB:
        return pegging_reason(evidence, evidence.source == PEGGING)
    event = f"your crib makes {points} or more"
    if source_of(best)[0].role != DEALER:
        event, first, second = f"their crib stays under {points}", 1 - first, 1 - second
    return how_often(event, first, second)


def score_explanation(best: TossValue, other: TossValue) -> list[Block]:
    comparison, scored = Comparison(best, other), at_score(best)
    race, rows = comparison.race, (best, other)
    why = f"Tossing {named(best.toss)} {aim(best)}, and {named(other.toss)} {aim(other)}."
    if shortfall(best, other):
        reasons = _reason(comparison, best), _parts(comparison)
        why = " ".join(filter(None, (why, *reasons)))
    else:
        why += " The score hardly separates them."
    if not (race.my_line or race.their_line):
        aimed_at = "winning"
    else:
        aimed_at = f"getting {going_out(race)}" if race.my_line else "a skunk"
    by_cuts: list[Block] = [
        f"{CUT_BY_CUT}, and the % chance of {aimed_at}:",
        _by_cut(scored, race, rows),
    ]
    if not scored.rollouts:
        return [why, *by_cuts]
    blocks: list[Block] = [why]
    pegging, show, _ = scored.ways(source_of(best)[1], race) + scored.ways(
        source_of(other)[1], race
    )
    if pegging or show:
        blocks += [f"The chance of {aimed_at}, by how it comes:", _ways(scored, race, rows)]
    end = "the race to that line" if race.my_line or race.their_line else "the game"
    by_pegs: list[Block] = [
        f"The pegging with his heels, in % of deals, until {end} ends:",
        _pegging(scored, race, rows),
    ]
    blocks += by_pegs + by_cuts if pegging > show else by_cuts + by_pegs
    they = " They are the rival who is nearest to the finish." if len(race.needs) > 2 else ""
    reach = f"±{98 / scored.rollouts**0.5:.0f}%"  # The 95% interval of an even chance.
    return [*blocks, f"The pegging is sampled from {scored.rollouts:,} deals: {reach}.{they}"]


def _parts(comparison: Comparison) -> str:
    parts = sorted(comparison.parts.items(), key=lambda part: -part[1])
    said = [
        f"the {name} {'gains' if part > 0 else 'gives up'} {gap(abs(part))}"
        for name, part in parts
        if abs(part) >= VISIBLE_CHANCE
    ]
    return f"Of the chance, {'; '.join(said)}." if said else ""


def _by_cut(scored: AtScore, race: Race, rows: tuple[TossValue, TossValue]) -> Table:
    lines = []
    for row in rows:
        chances = zip(cuts(row), scored.odds.by_starter(race)[source_of(row)[1]], strict=True)
        lines.append(cut_points(row))
        lines.append(
            ["  chance", *(f"{in_100(each)} " if cut.left else "- " for cut, each in chances)]
        )
    return by_cut(rows[0], lines)


def _ways(scored: AtScore, race: Race, rows: tuple[TossValue, TossValue]) -> Table:
    lines = []
    for row in rows:
        ways = scored.ways(source_of(row)[1], race)
        lines.append([named(row.keep), *map(chance, ways), chance(ways.sum())])
    names = [name.replace("out", "past") if race.my_line else name for name in _WAYS.values()]
    return Table(["Keep", *names, "In all"], lines)


def _pegging(scored: AtScore, race: Race, rows: tuple[TossValue, TossValue]) -> Table:
    shown = range(1, min(max(race.mine, race.theirs), _PEGS_SHOWN) + 1)
    lines = []
    for title, need, axis in (
        ("You peg at least", race.mine, 1),
        ("They peg under", race.theirs, 0),
    ):
        for row in rows:
            spread = scored.outlook(source_of(row)[1], race).with_heels.sum(axis=axis)
            parts = (spread[points:] if axis else spread[:points] for points in shown)
            cells = [in_100(part.sum()) for part in parts][:need]
            label = title * (row is rows[0])
            lines.append([label, named(row.keep), *cells, *[""] * (len(shown) - len(cells))])
    return Table(["", "Keep", *map(str, shown)], lines, labels=2)
