"""Rank the tosses of a deal."""

from collections.abc import Callable, Sequence
from functools import cache
from math import comb
from operator import itemgetter
from typing import Any

from cribopt._analysis.goals import (
    GOALS,
    SAME_CHANCE,
    SAME_POINTS,
    Stakes,
    read_stakes,
    shortfalls,
    tiers,
)
from cribopt._analysis.means import splits
from cribopt._analysis.prospects import Model, Prospects, prospects_of
from cribopt._analysis.tosses import DiscardRanking, TossValue, read_toss
from cribopt._rules.cards import DECK, Cards, in_order, spelled
from cribopt._rules.notation import CardsLike, parse_deal
from cribopt._rules.position import MATCH_POINTS, PONE, MatchPointsLike, ScoreLike, roles_for
from cribopt._support.errors import CribbageError
from cribopt._tables.keeps import leads
from cribopt._tables.ranks import KEPT


def rank_discards(
    cards: CardsLike,
    *,
    role: str | None = None,
    opponent: str = "skilled",
    pegging: bool = True,
    players: int = 2,
    score: ScoreLike | None = None,
    goal: str = "win",
    target: int = 121,
    match_points: MatchPointsLike = MATCH_POINTS,
    toss: CardsLike | None = None,
) -> DiscardRanking:
    """Every toss of a deal, best first, for `role` ("dealer" or "pone") or for both.

    Hand and crib are exact means over every starter and every opposing toss, weighted by how
    the `opponent` ("skilled" or "random") throws. With a `score`, the `goal` ("win" or
    "match-points") orders the tosses. `toss` names a choice of your own, to be graded.
    """
    model = Model(opponent, pegging, players)
    dealt, own_toss = _read_deal(cards, toss, model)
    stakes = read_stakes(score, role, goal, target, match_points)
    if stakes and players > 2:
        raise CribbageError("Advice by score is for two players. Leave out --score or --players.")
    ordered = in_order(dealt)
    choices = _choices(dealt, ordered)
    roles = roles_for(stakes.position.role if stakes else role)
    seats = {
        seat.role: _ranked(seat, choices, stakes) for seat in prospects_of(ordered, model, roles)
    }
    starters = len(DECK) - len(dealt)
    return DiscardRanking(
        dealt,
        model.opponent,
        model.pegging,
        model.players,
        starters,
        starters * comb(starters - 1, 2 * KEPT - len(dealt)),
        own_toss,
        (stakes.position.mine, stakes.position.theirs) if stakes else None,
        target,
        goal,
        **seats,
    )


def best_toss(dealt: Cards, role: str, model: Model, stakes: Stakes | None = None) -> Cards:
    """The first row of `rank_discards`, without the work that only the other rows need."""
    ordered = in_order(dealt)
    (seat,) = prospects_of(ordered, model, (role,))
    aims = _odds(seat, stakes, (stakes.goal,))[0] if stakes else None
    best = tiers(seat.total.tolist(), aims)[0][0]
    return tuple(ordered[place] for place in splits(len(dealt)).tosses[best])


def _odds(seat: Prospects, stakes: Stakes, goals: Sequence[str]) -> list[list[float]]:
    from cribopt._analysis.toss_odds import toss_odds  # Needs numba, which is slow to import.

    return toss_odds(seat, stakes, goals)


def _read_deal(
    cards: CardsLike, toss: CardsLike | None, model: Model
) -> tuple[Cards, Cards | None]:
    dealt, bracketed = parse_deal(cards)
    if len(dealt) != model.dealt:
        raise CribbageError(_wrong_size(dealt, model))
    named = bracketed if toss is None else read_toss(toss, dealt)
    if named and bracketed and in_order(named) != in_order(bracketed):
        raise CribbageError(
            f"Two tosses are named, ({spelled(bracketed)}) and {spelled(named)}. Give only one."
        )
    return dealt, named and read_toss(named, dealt)


def _wrong_size(dealt: Cards, model: Model) -> str:
    size = "no cards" if not dealt else "1 card" if len(dealt) == 1 else f"{len(dealt)} cards"
    given = f"{spelled(dealt)} is {size}." if dealt else "No cards were given."
    if len(dealt) > 6:
        return (
            f"{given} A deal is {model.dealt} cards. Keep an option's value in one piece: "
            '--toss "5 K" or --score 98-104.'
        )
    if model.players > 2:
        return f"{given} With {model.players} players a deal is five, such as 5H 5S JD 4C 6H."
    if len(dealt) == 5:
        return f"{given} Add a sixth, or use --players 3 or 4, or count them with 'cribopt score'."
    return f"{given} A deal is six cards, such as 5H 5S JD 4C 6H KS."


def _choices(dealt: Cards, ordered: Cards) -> list[tuple[Cards, Cards]]:
    """The toss and keep of each split of the ordered cards, each in the order typed."""
    typed_at = tuple(sorted(range(len(dealt)), key=lambda at: ordered.index(dealt[at])))
    return [(toss(dealt), keep(dealt)) for toss, keep in _pickers(typed_at)]


@cache
def _pickers(typed_at: tuple[int, ...]) -> list[tuple[Callable[[Cards], Cards], ...]]:
    def picker(places: list[int]) -> Callable[[Cards], Any]:
        typed = sorted(typed_at[place] for place in places)
        return itemgetter(*typed) if len(typed) > 1 else itemgetter(slice(typed[0], typed[0] + 1))

    split = splits(len(typed_at))
    pairs = zip(split.tosses.tolist(), split.keeps.tolist(), strict=True)
    return [(picker(toss), picker(keep)) for toss, keep in pairs]


def _ranked(
    seat: Prospects, choices: Sequence[tuple[Cards, Cards]], stakes: Stakes | None
) -> tuple[TossValue, ...]:
    hand, crib, total = seat.hand.tolist(), seat.crib.tolist(), seat.total.tolist()
    peg = [None] * len(total) if seat.peg is None else seat.peg.tolist()
    behind = shortfalls(total, SAME_POINTS)
    extras, aims = _extras(seat, choices, stakes)
    rows = []
    for tier in tiers(total, aims):
        for at in tier:
            # Filling the fields directly is three times as fast as a frozen class's __init__.
            row = object.__new__(TossValue)
            fields = {
                "toss": choices[at][0],
                "keep": choices[at][1],
                "hand": hand[at],
                "crib": crib[at],
                "peg": peg[at],
                "total": total[at],
                "behind": behind[at],
                "tied": len(tier) > 1,
                "_prospects": seat,
                "_split": at,
            }
            object.__setattr__(row, "__dict__", fields | extras[at] if extras else fields)
            rows.append(row)
    return tuple(rows)


def _extras(
    seat: Prospects, choices: Sequence[tuple[Cards, Cards]], stakes: Stakes | None
) -> tuple[dict[int, dict[str, Any]], list[float] | None]:
    """The optional fields of each split, and the values that a goal ranks by."""
    extras: dict[int, dict[str, Any]] = {}
    if seat.role == PONE and seat.model.pegging:
        for at, lead in enumerate(leads()[seat.holding.keeps, seat.holding.tosses].tolist()):
            extras[at] = {"lead": min([card for card in choices[at][1] if card.rank == lead + 1])}
    if stakes is None:
        return extras, None
    wins, worth = _odds(seat, stakes, GOALS)
    for at, behind in enumerate(shortfalls(wins, SAME_CHANCE)):
        extras.setdefault(at, {}).update(win=wins[at], win_behind=behind, match_points=worth[at])
    return extras, wins if stakes.goal == "win" else worth
