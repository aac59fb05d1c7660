"""Why a toss suits a score, and how its deal may go."""

from cribopt._analysis.discard.at_score import AtScore
from cribopt._analysis.discard.evidence import cuts
from cribopt._analysis.discard.ranking import TossValue, at_score, source_of
from cribopt._analysis.discard.reasons import Comparison
from cribopt._analysis.discard.rollouts import WAYS
from cribopt._analysis.discard.seat_values import SeatValues
from cribopt._analysis.pegging.evidence import CRIB, HAND, PEGGING, Evidence
from cribopt._analysis.winning.goals import SKUNK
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
    skunk_race,
)
from cribopt._rules.cards import RANK_LETTERS, Card, named, pretty
from cribopt._rules.position import DEALER, PONE
from cribopt._rules.variant import SIX_CARD
from cribopt._tables.ranks import JACK_INDEX

# With more holes than this to go, nobody expects the hand to get there.
_IN_REACH = 20
# The holes that one rival can hope to peg, and to count.
_GOOD_PEGGING, _GOOD_HAND = 8, 16
# A player can hope to peg this many, to make up what the hand lacks.
_SOME_PEGGING = 5
_PEGS_SHOWN = 8
_WAYS = dict(zip(WAYS, ("Pegging out", "Counting out", "A later deal"), strict=True))


def outs_sentence(row: TossValue) -> list[str]:
    """Which cuts give the hand enough, if it is near enough to ask."""
    scored, (values, split) = at_score(row), source_of(row)
    race = scored.odds.game
    if row.plays_for == SKUNK and (row.win or 0) < 0.5:
        race = skunk_race(scored.odds.stakes.races, is_winning=False)
    # Of two, the dealer lays the last card or scores before it.
    always_pegs = values.model.variant == SIX_CARD
    if always_pegs and values.role == PONE and race.theirs == 1:
        return ["The dealer always pegs a point, so no hand will be counted."]
    if always_pegs and values.role == DEALER and race.mine == 1:
        return ["As dealer you always peg a point, so all that matters is to peg it in time."]
    outs, there = scored.outs(split, race.mine), going_out(race)
    left = dict(zip(RANK_LETTERS, (cut.left for cut in cuts(row)), strict=True))
    every = sum(left.values())
    enough = values.hand_spread.by_starter[split]
    by_rank = dict(zip(RANK_LETTERS, every * enough[:, race.mine :].sum(axis=1), strict=True))
    if values.role == DEALER:  # His heels counts towards it.
        short = max(race.mine - values.model.variant.heels, 0)
        outs = (*(rank for rank in outs if rank != "J"), *{"J"} & {*scored.outs(split, short)})
        by_rank["J"] = every * enough[JACK_INDEX, short:].sum()
    good = sum(left[rank] for rank in outs)
    # A card without a suit makes this a mean, and only whole cuts are promised.
    suited = int(sum(by_rank.values()) - good + 1e-9)
    unless = ", unless they go out first" * (race.theirs <= _before_my_count(values))
    if not outs and suited:
        return [f"{suited} of {every} cuts put you {there}, by their suit{unless}."]
    if not outs:
        return [f"No cut puts you {there} on the hand alone."] * (race.mine <= _IN_REACH)
    if good == every:
        return [f"Any cut puts you {there}{unless}."]
    hits = [rank for rank in RANK_LETTERS if rank in outs]
    misses = [rank for rank in RANK_LETTERS if left[rank] and rank not in outs]
    ranks = pretty([Card(rank) for rank in min(hits, misses, key=len)])
    which = f"all but {ranks}" if len(misses) < len(hits) else ranks
    if suited:
        which = f"{good} by rank: {which}; {suited} more by suit"
    return [f"{good + suited} of {every} cuts put you {there} ({which}){unless}."]


def _before_my_count(values: SeatValues) -> int:
    """The holes that a rival side can hope to make before my hand is counted."""
    sides, seat = values.model.variant.sides, max(values.seats)
    return max(
        _GOOD_PEGGING * sides.count(side) + _GOOD_HAND * sides[:seat].count(side)
        for side in set(sides) - {sides[seat]}
    )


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
    blocks: list[Block] = [why, f"{CUT_BY_CUT}, and the % chance of {aimed_at}:"]
    blocks.append(_by_cut(scored, race, rows))
    if scored.rollouts:
        if any(scored.ways(source_of(row)[1], race)[:-1].any() for row in rows):
            blocks += [f"The chance of {aimed_at}, by how it comes:", _ways(scored, race, rows)]
        end = "the race to that line" if race.my_line or race.their_line else "the game"
        blocks += [
            f"The pegging with his heels, in % of deals, until {end} ends:",
            _pegging(scored, race, rows),
        ]
        they = " They are the rival who is nearest to the finish." * (len(race.needs) > 2)
        reach = f"±{98 / scored.rollouts**0.5:.0f}%"  # The 95% interval of an even chance.
        blocks.append(f"The pegging is sampled from {scored.rollouts:,} deals: {reach}.{they}")
    return blocks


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
