"""Advice on a toss: the answer first, then every toss."""

from collections.abc import Iterable, Sequence

from cribopt._analysis.discard.ranking import DiscardRanking, TossValue, at_score, chair_of
from cribopt._analysis.discard.seat_values import facing, is_exact
from cribopt._report.discard_reasons import points_explanation
from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import number
from cribopt._report.stakes import (
    GOAL_UNUSED,
    LEVEL,
    NET,
    VISIBLE,
    aim,
    at_stake,
    changed_by_score,
    how_known,
    how_sure,
    is_level,
    level_note,
    shortfall,
    sitting,
    starred,
)
from cribopt._report.toss_columns import CRIB, HAND, MATCH, PEG, TOTAL, columns_for, figures
from cribopt._rules.cards import in_order, named, pretty
from cribopt._rules.position import DEALER
from cribopt._tables.store import is_solved

_BEST, _TIED, _YOURS = "◀", "=", "•"


def ranking_blocks(ranking: DiscardRanking, *, explain: bool = False) -> list[Block]:
    roles = ranking.roles
    blocks: list[Block] = [_advice(ranking)]
    if len(roles) > 1 and ranking.score is None:
        blocks.append(_both_seats(ranking))
    else:
        for role in roles:
            blocks += [f"{_as(ranking, role)}:"] * (len(roles) > 1)
            blocks.append(_one_seat(ranking, role))
            blocks += columns_for(ranking.seat(role)[0]).note
    blocks.append("\n".join(_notes(ranking)))
    if explain:
        for role in roles:
            blocks += explanation(ranking, role)
    return blocks


def _advice(ranking: DiscardRanking) -> str:
    best = {role: ranking.seat(role)[0] for role in ranking.roles}
    lines = [f"Your cards: {pretty(ranking.cards)}"]
    if (
        len(best) > 1
        and ranking.score is None
        and len({row.toss for row in best.values()}) == 1
        and not ranking.rollouts
    ):
        lines.append(f"As dealer or pone, {_choice(best[DEALER])}.")
        lines += [f"As pone, lead {pretty([row.lead])}." for row in best.values() if row.lead]
    else:
        for role in best:
            lines += _seat_advice(ranking, role)
    if ranking.toss:
        lines += [grade_line(ranking, role) for role in best]
    return "\n".join(lines)


def _as(ranking: DiscardRanking, role: str) -> str:
    return sitting(*chair_of(ranking, role))


def _choice(row: TossValue) -> str:
    return f"toss {named(row.toss)} and keep {named(row.keep)}"


def _seat_advice(ranking: DiscardRanking, role: str) -> list[str]:
    rows = ranking.seat(role)
    best = rows[0]
    lead = f" Lead {pretty([best.lead])}." if best.lead else ""
    if ranking.score is None:
        return [f"{_as(ranking, role)}, {_choice(best)}.{lead}", *sureness(ranking, role)]
    score = starred(ranking.score, *chair_of(ranking, role))
    advice = f"{_as(ranking, role)} at {score}, {_choice(best)}.{lead} That {aim(best)}."
    return [advice, *score_lines(rows), *sureness(ranking, role)]


def sureness(ranking: DiscardRanking, role: str) -> list[str]:
    rows = ranking.seat(role)
    return how_sure(rows, [named(row.toss) for row in rows], ranking.rollouts)


def score_lines(rows: Sequence[TossValue]) -> list[str]:
    """What each side needs, and how that changes the advice."""
    from cribopt._report.ways_out import way_out  # It loads the networks.

    best = rows[0]
    lines = [" ".join(at_stake(rows, at_score(best).odds.races) + way_out(best))]
    usual = next(row for row in rows if not row.behind)
    if best.behind >= VISIBLE and not is_level(best, usual):
        from cribopt._report.score_reasons import score_reason

        why = f" {score_reason(best, usual)}" if shortfall(best, usual) else ""
        lines.append(changed_by_score(best, usual, f"{named(usual.toss)} averages") + why)
    return lines


def explanation(ranking: DiscardRanking, role: str) -> list[Block]:
    """The best toss beside the player's own. If theirs is a best one, it is beside the next."""
    rows = ranking.seat(role)
    yours = ranking.find(role, ranking.toss) if ranking.toss else rows[0]
    best, other = rows[0], yours
    if is_tied(yours, best):
        others = [row for row in rows if row is not yours]
        if ranking.score:  # Suits alone seldom move a chance by enough to explain.
            others.sort(key=lambda row: _ranks(row) == _ranks(best) and not shortfall(best, row))
        best, other = yours, next((row for row in others if not is_tied(row, best)), others[0])
    heading = Heading(f"{_as(ranking, role)}: why {named(best.toss)} and not {named(other.toss)}")
    if ranking.score is None:
        return [heading, *points_explanation(best, other)]
    from cribopt._report.score_reasons import score_explanation

    return [heading, *score_explanation(best, other)]


def grade_line(ranking: DiscardRanking, role: str) -> str:
    rows, yours = ranking.seat(role), ranking.find(role, ranking.toss or ())
    best, start = rows[0], f"{_as(ranking, role)}, your toss of {named(yours.toss)}"
    if is_tied(yours, best):
        return f"{start} {'ties for' if _is_shared(rows, best) else 'is the'} best."
    if is_level(best, yours):
        return f"{start} is level with the best, within the error."
    if ranking.score is None:
        return f"{start} costs {number(yours.behind, 2 if yours.behind >= 0.01 else 4)} points."
    if not (cost := shortfall(best, yours)):
        return f"{start} is all but as good at this score."
    extra = yours.total - best.total
    if extra >= VISIBLE:
        return f"{start} costs {cost}, though it averages {number(extra)} more points."
    return f"{start} costs {cost}, and {number(-extra)} points."


def _ranks(row: TossValue) -> list[int]:
    return sorted(card.rank for card in row.toss)


def is_tied(one: TossValue, other: TossValue) -> bool:
    worths = {(round(row.total, 8), round(row.win_behind or 0, 5)) for row in (one, other)}
    return len(worths) == 1


def distinct_tosses(rows: Iterable[TossValue]) -> list[TossValue]:
    """Without suits, several tosses can be the very same. Each is shown once."""
    return list({in_order(row.toss): row for row in rows}.values())


def _is_shared(rows: Iterable[TossValue], row: TossValue) -> bool:
    """Whether a different toss is worth just as much."""
    return len(distinct_tosses(other for other in rows if is_tied(other, row))) > 1


def _marks(ranking: DiscardRanking, role: str, row: TossValue) -> str:
    rows = ranking.seat(role)
    tied = row.tied and _is_shared(rows, row)
    place = _BEST if is_tied(row, rows[0]) else LEVEL if is_level(rows[0], row) else ""
    return place + (_TIED if tied else "")


def _labels(ranking: DiscardRanking, row: TossValue) -> list[str]:
    yours = ranking.toss is not None and in_order(ranking.toss) == in_order(row.toss)
    return [named(row.toss) + _YOURS * yours, named(row.keep)]


def _both_seats(ranking: DiscardRanking) -> Table:
    parts = [CRIB, PEG] if ranking.pegging else [CRIB]
    header = ["Toss", "Keep", HAND, *parts, "Dealer", "", *parts, "Pone", ""]
    rows = []
    for first in distinct_tosses(ranking.seat(DEALER)):
        cells = [*_labels(ranking, first), number(first.hand)]
        for role in ranking.roles:
            row = ranking.find(role, first.toss)
            cells += [*figures(row, row, [*parts, TOTAL]), _marks(ranking, role, row).ljust(2)]
        rows.append(cells)
    return Table(header, rows, labels=2, gap=1 if ranking.pegging else 2)


def _one_seat(ranking: DiscardRanking, role: str) -> Table:
    shown = distinct_tosses(ranking.seat(role))
    columns = columns_for(shown[0]).shown
    rows = [
        [
            *_labels(ranking, row),
            *figures(row, shown[0], columns),
            _marks(ranking, role, row).ljust(2),
        ]
        for row in shown
    ]
    return Table(["Toss", "Keep", *columns, ""], rows, labels=2)


def _notes(ranking: DiscardRanking) -> list[str]:
    key = [f"{_BEST} best", f"{_TIED} ties another toss"] + [f"{_YOURS} yours"] * bool(ranking.toss)
    variant = chair_of(ranking, ranking.roles[0])[0]
    key += [f"Peg: {NET[variant.players]}"] * ranking.pegging
    rows = [(ranking.seat(role)[0], row) for role in ranking.roles for row in ranking.seat(role)]
    notes = ["   ".join(key), *how_valued(ranking)]
    if any(is_level(*pair) for pair in rows):
        notes.insert(1, f"{LEVEL} {level_note(rows[0][0])}")
    is_moot = ranking.opponent == "random" and not ranking.pegging and not ranking.score
    if not is_moot and any(len(chair_of(ranking, role)[1]) > 1 for role in ranking.roles):
        notes.insert(2, "A role with two seats has the mean of both. Add --seat for your own.")
    if not ranking.score and ranking.goal != "win":
        notes.append(GOAL_UNUSED)
    return notes


def how_valued(ranking: DiscardRanking, *, columns: bool = True) -> list[str]:
    variant, notes = chair_of(ranking, ranking.roles[0])[0], []
    cases = f"{ranking.starters} starters × {ranking.cribs // ranking.starters:,}"
    against = f"against {facing(variant.players, ranking.opponent)}"
    if ranking.method == "sampled":
        notes.append(f"The leading tosses' pegging is sampled, {against}.")
    elif is_solved(variant):
        exact = "Points are exact" if ranking.chances == "sampled" else "Exact"
        notes.append(f"{exact} over {cases} opposing tosses, {against}.")
    else:
        notes.append(
            f"Hand and crib are exact over {cases} ways to fill the crib, {against}."
            + " How likely each way is comes from a model of their tosses, good to 0.02."
            * (not is_exact(variant.players, ranking.opponent))
            + " Another's crib costs you half its value." * (variant.side_count > 2)
            + " Peg is learnt by self-play." * ranking.pegging
        )
    if ranking.score:
        bests = [ranking.seat(role)[0] for role in ranking.roles]
        match = any(MATCH in columns_for(best).shown for best in bests)
        notes.append(
            how_known(
                ranking.chances, bests[0], pegging=ranking.pegging, columns=columns, match=match
            )
        )
    if any(card.suit is None for card in ranking.cards):
        notes.append("Suits left out: nobs is averaged, and a flush needs its suits.")
    return notes
