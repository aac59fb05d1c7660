"""Advice on a toss: the answer first, then every toss."""

from collections.abc import Iterable

from cribopt._analysis.discard.ranking import DiscardRanking, TossValue
from cribopt._report.discard_reasons import explanation, named, score_reason
from cribopt._report.document.blocks import Block, Table
from cribopt._report.numbers import number, signed
from cribopt._report.stakes import (
    VISIBLE,
    aim,
    chance_cells,
    chance_headers,
    foregone,
    modelled,
    starred,
)
from cribopt._rules.cards import in_order, pretty
from cribopt._rules.position import DEALER
from cribopt._rules.variant import variant_for
from cribopt._tables.store import is_solved

_BEST, _TIED, _YOURS = "◀", "=", "•"


def ranking_blocks(ranking: DiscardRanking, *, explain: bool = False) -> list[Block]:
    roles = ranking.roles
    blocks: list[Block] = [_advice(ranking)]
    if len(roles) > 1 and ranking.score is None:
        blocks.append(_both_seats(ranking))
    else:
        for role in roles:
            blocks += [f"As {role}:"] * (len(roles) > 1)
            blocks.append(_one_seat(ranking, role))
    blocks.append("\n".join(_notes(ranking)))
    if explain:
        for role in roles:
            blocks += explanation(ranking, role)
    return blocks


def _advice(ranking: DiscardRanking) -> str:
    best = {role: ranking.seat(role)[0] for role in ranking.roles}
    lines = [f"Your cards: {pretty(ranking.cards)}"]
    if len(best) > 1 and ranking.score is None and len({row.toss for row in best.values()}) == 1:
        lines.append(f"As dealer or pone, {_choice(best[DEALER])}.")
        lines += [f"As pone, lead {pretty([row.lead])}." for row in best.values() if row.lead]
    else:
        for role in best:
            lines += _seat_advice(ranking, role)
    if ranking.toss:
        lines += [_grade(ranking, role) for role in best]
    return "\n".join(lines)


def _choice(row: TossValue) -> str:
    return f"toss {named(row.toss)} and keep {named(row.keep)}"


def _seat_advice(ranking: DiscardRanking, role: str) -> list[str]:
    rows = ranking.seat(role)
    best = rows[0]
    if ranking.score is None:
        lead = f" Lead {pretty([best.lead])}." if best.lead else ""
        return [f"As {role}, {_choice(best)}.{lead}"]
    at = starred(ranking.score, role)
    lines = [f"As {role} at {at}, {_choice(best)}. That {aim(best, ranking.goal)}."]
    if settled := foregone(rows, ranking.goal):
        lines.append(settled)
    if best.behind >= VISIBLE:
        usual = next(row for row in rows if not row.behind)
        lines.append(
            f"The score changes the advice: {named(usual.toss)} averages "
            f"{number(best.behind)} more points, but {aim(usual, ranking.goal)}. "
            + score_reason(ranking, role, best, usual)
        )
    return lines


def _grade(ranking: DiscardRanking, role: str) -> str:
    rows, yours = ranking.seat(role), ranking.find(role, ranking.toss or ())
    best, start = rows[0], f"As {role}, your toss of {named(yours.toss)}"
    if _worth(yours) == _worth(best):
        return f"{start} {'ties for' if _is_shared(rows, best) else 'is the'} best."
    if ranking.score is None:
        return f"{start} costs {number(yours.behind, 2 if yours.behind >= 0.01 else 4)} points."
    if ranking.goal == "win":
        cost = f"{number(100 * (yours.win_behind or 0))} in 100 of your winning chance"
    else:
        cost = f"{number((best.match_points or 0) - (yours.match_points or 0), 3)} match points"
    extra = yours.total - best.total
    if extra >= VISIBLE:
        return f"{start} costs {cost}, though it averages {number(extra)} more points."
    return f"{start} costs {cost}, and {number(-extra)} points."


def _worth(row: TossValue) -> tuple[float, float]:
    return round(row.total, 8), row.win_behind or 0


def distinct_tosses(rows: Iterable[TossValue]) -> list[TossValue]:
    """Without suits, several tosses can be the very same. Each is shown once."""
    return list({in_order(row.toss): row for row in rows}.values())


def _is_shared(rows: Iterable[TossValue], row: TossValue) -> bool:
    """Whether a different toss is worth just as much."""
    return len(distinct_tosses(other for other in rows if _worth(other) == _worth(row))) > 1


def _marks(ranking: DiscardRanking, role: str, row: TossValue) -> str:
    rows = ranking.seat(role)
    tied = row.tied and _is_shared(rows, row)
    return _BEST * (_worth(row) == _worth(rows[0])) + _TIED * tied


def _labels(ranking: DiscardRanking, row: TossValue) -> list[str]:
    yours = ranking.toss is not None and in_order(ranking.toss) == in_order(row.toss)
    return [named(row.toss) + _YOURS * yours, named(row.keep), number(row.hand)]


def _values(row: TossValue) -> list[str]:
    peg = [] if row.peg is None else [signed(row.peg)]
    return [signed(row.total - row.hand - (row.peg or 0)), *peg, number(row.total)]


def _both_seats(ranking: DiscardRanking) -> Table:
    middle = ["Peg"] * ranking.pegging
    header = ["Toss", "Keep", "Hand", "Crib", *middle, "Dealer", "", "Crib", *middle, "Pone", ""]
    rows = []
    for first in distinct_tosses(ranking.seat(DEALER)):
        cells = _labels(ranking, first)
        for role in ranking.roles:
            row = ranking.find(role, first.toss)
            cells += [*_values(row), _marks(ranking, role, row).ljust(2)]
        rows.append(cells)
    return Table(header, rows, labels=2, gap=1 if ranking.pegging else 2)


def _one_seat(ranking: DiscardRanking, role: str) -> Table:
    shown = distinct_tosses(ranking.seat(role))
    plain = ranking.score is None
    leads = plain and shown[0].lead is not None
    header = ["Toss", "Keep", "Hand", *["Range"] * plain, "Crib", *["Peg"] * ranking.pegging]
    header += ["Total", "Behind", *["Lead"] * leads, *chance_headers(shown[0]), ""]
    rows = [
        [
            *_labels(ranking, row),
            *[f"{row.hand_min}-{row.hand_max}" for _ in range(plain)],
            *_values(row),
            number(row.behind),
            *[pretty([row.lead]) for _ in range(leads) if row.lead],
            *chance_cells(row),
            _marks(ranking, role, row).ljust(2),
        ]
        for row in shown
    ]
    return Table(header, rows, labels=2, gap=2 if plain else 1)


def _notes(ranking: DiscardRanking) -> list[str]:
    key = [f"{_BEST} best", f"{_TIED} ties another toss"] + [f"{_YOURS} yours"] * bool(ranking.toss)
    key += ["Peg: your pegging less theirs"] * ranking.pegging
    notes = ["   ".join(key)]
    cases = f"{ranking.starters} starters × {ranking.cribs // ranking.starters:,}"
    variant = variant_for(ranking.players)
    if not is_solved(variant):
        notes.append(
            f"With {ranking.players} players this is the plain mean, without pegging: exact over "
            f"{cases} ways to fill the crib at random."
            + " Another's crib costs you half its value."
            * (variant.side_count > 2)
        )
    else:
        notes.append(f"Exact over {cases} opposing tosses, against a {ranking.opponent} opponent.")
    if ranking.score:
        notes.append(modelled(ranking.score, ranking.target))
    elif ranking.goal != "win":
        notes.append("--goal needs --score, so these are ranked by points.")
    if any(card.suit is None for card in ranking.cards):
        notes.append("Suits left out: nobs is averaged, and a flush needs its suits typed.")
    return notes
