"""The toss screen."""

from dataclasses import replace
from functools import lru_cache

from cribopt._analysis.discard.evidence import cuts
from cribopt._analysis.discard.rank_discards import Terms, ranking_of, read_dealt
from cribopt._analysis.discard.ranking import DiscardRanking, TossValue, chair_of
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.winning.goals import SKUNK, WIN, Stakes, read_stakes
from cribopt._logs.note_line import sort_line
from cribopt._logs.own_cards import toss_left_by
from cribopt._report.discard import (
    distinct_tosses,
    explanation,
    grade_line,
    how_valued,
    is_tied,
    score_lines,
    sureness,
)
from cribopt._report.numbers import in_100, number, signed
from cribopt._report.stakes import (
    NET,
    aim,
    chance_headers,
    is_certain,
    is_level,
    lead_over,
    sitting,
)
from cribopt._report.toss_columns import CRIB, HAND, PEG, TOTAL, columns_for, figures
from cribopt._rules.cards import RANK_LETTERS, in_order
from cribopt._rules.notation import CardsLike, as_text, parse_cards, parse_deal, read_toss, without
from cribopt._rules.position import (
    DEALER,
    MATCH_POINTS,
    ScoreLike,
    Seats,
    only_role,
    read_position,
    read_seats,
    read_target,
)
from cribopt._rules.variant import Variant
from cribopt._support.errors import CribbageError, check_choice, quoted
from cribopt._web.blocks import Json, as_json
from cribopt._web.facts import table_named
from cribopt._web.leaders import leaders


def read(text: str, table: str, seat: int | None = None, target: int | None = None) -> Json:
    """Typed or pasted cards, with any toss, starter and score that the line names. The `seat`
    stays unless the line rules it out."""
    variant = table_named(table)
    fields = sort_line(as_text(text), variant)
    if "played" in fields:
        raise CribbageError(f"Leave the play out of {quoted(text)}, and tap it in afterwards.")
    if "target" in fields:
        raise CribbageError(f"Leave the target out of {quoted(text)}, and choose it at the top.")
    cards, toss = parse_deal(fields.get("cards") or fields.get("keep", ""), variant.kept)
    if "toss" in fields:
        if not cards:
            raise CribbageError(f"Give the cards that you were dealt, and then {quoted(text)}.")
        toss = read_toss(fields["toss"], cards, variant.tossed)
    if "keep" in fields and len(cards) == variant.dealt:
        toss = toss_left_by(fields["keep"], variant.kept, cards, toss)
    seats, scores = read_seats(variant, fields.get("role")), None
    if "score" in fields:
        scores, seats, *_ = read_position(
            fields["score"], variant, seats, read_target(target, variant)
        )
    if len(seats) < variant.players and seat not in seats:
        seat = seats[-1 if only_role(variant, seats) == DEALER else 0]
    return {
        "cards": cards,
        "keep": without(cards, toss or ()),
        "toss": toss,
        "starter": parse_cards(fields.get("starter", "")),
        "seat": seat,
        "score": scores,
    }


def toss(
    cards: CardsLike,
    table: str,
    seat: int | None = None,
    score: ScoreLike | None = None,
    target: int | None = None,
) -> Json:
    """The advice and the ranked tosses for each role."""
    ranking = _ranking(cards, table, seat, score, target, explain=False)
    notes = [f"Peg is {NET[ranking.players]}.", *how_valued(ranking, columns=False)]
    return {
        "roles": [_role(ranking, role) for role in ranking.roles],
        "notes": notes,
    }


def why(
    cards: CardsLike,
    table: str,
    role: str,
    toss: CardsLike,
    seat: int | None = None,
    score: ScoreLike | None = None,
    target: int | None = None,
) -> Json:
    """One toss's reasons, cuts and spread."""
    ranking = _ranking(cards, table, seat, score, target, explain=True)
    check_choice("role", role, ranking.roles)
    row = ranking.find(role, toss)
    ranking = replace(ranking, toss=row.toss)
    heading, reason, *details = explanation(ranking, role)
    wins = (row.plays_for != SKUNK and row.win_by_starter) or {}
    return {
        "reasons": as_json([grade_line(ranking, role), reason]),
        "details": as_json([heading, *details]),
        "cuts": [
            {"rank": rank, **cut._asdict(), "win": in_100(wins[rank]) if rank in wins else None}
            for rank, cut in zip(RANK_LETTERS, cuts(row), strict=True)
        ],
        "hand": _spread(row.hand_distribution, row.hand),
        "crib": _spread(row.crib_distribution, row.crib),
    }


def _spread(chances: tuple[float, ...], mean: float) -> Json:
    return {"chances": [round(each, 6) for each in chances], "mean": number(mean)}


def read_setting(
    variant: Variant,
    role: str | None,
    seat: int | None,
    score: ScoreLike | None,
    target: int | None,
) -> tuple[Seats, Stakes | None, int]:
    """Where you may be sitting, what is at stake, and the target."""
    seats, target = read_seats(variant, role, seat), read_target(target, variant)
    stakes = read_stakes(score, variant, seats, WIN, target, MATCH_POINTS)
    return stakes.position.seats if stakes else seats, stakes, target


def _ranking(
    cards: CardsLike,
    table: str,
    seat: int | None,
    score: ScoreLike | None,
    target: int | None,
    explain: bool,
) -> DiscardRanking:
    variant = table_named(table)
    seats, stakes, target = read_setting(variant, None, seat, score, target)
    terms = Terms(None, target, WIN, explain and bool(stakes))
    return _ranked(read_dealt(cards, None, variant)[0], Model(variant), seats, stakes, terms)


# People open one toss of a deal after another.
_ranked = lru_cache(maxsize=4)(ranking_of)


def _role(ranking: DiscardRanking, role: str) -> Json:
    """Exact advice has no `leaders` to roll out."""
    rows = ranking.seat(role)
    variant, seats = chair_of(ranking, role)
    is_exact = is_certain(rows) if ranking.score else ranking.method == "exact"
    # A phone has room for one chance: that of what the tosses play for.
    ordered_by = chance_headers(rows[0])[rows[0].plays_for == SKUNK] if ranking.score else TOTAL
    every = columns_for(rows[0])
    columns = [name for name in every.shown if name in (HAND, CRIB, PEG, TOTAL, ordered_by)]
    return {
        "role": role,
        "seats": seats,
        "title": sitting(variant, seats),
        "worth": aim(rows[0]).capitalize() if ranking.score else f"{signed(rows[0].total)} points",
        "columns": columns,
        "ordered_by": ordered_by,
        "notes": every.note,
        "lines": (score_lines(rows) if ranking.score else []) + sureness(ranking, role),
        "leaders": None if is_exact else leaders(rows, [row.toss for row in rows]),
        "rows": [_row(row, rows[0], columns) for row in distinct_tosses(rows)],
    }


def _row(row: TossValue, best: TossValue, columns: list[str]) -> Json:
    """`behind` is of what the tosses are ordered by."""
    return {
        "toss": in_order(row.toss),
        "keep": in_order(row.keep),
        "lead": row.lead,
        "figures": figures(row, best, columns),
        "behind": lead_over(best, row),
        "is_level": is_level(best, row) or (row is not best and is_tied(best, row)),
    }
