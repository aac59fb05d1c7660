"""Rank the tosses of a deal."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import comb
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cribopt._analysis.discard.ranking import DiscardRanking, TossValue
from cribopt._analysis.discard.seat_values import Model, SeatValues, seat_values_of
from cribopt._analysis.winning.goals import (
    SAME_CHANCE,
    SAME_POINTS,
    Stakes,
    read_stakes,
    shortfalls,
    tiers,
)
from cribopt._analysis.winning.races import skunk_chances
from cribopt._rules.cards import DECK, Cards, in_order, spelled
from cribopt._rules.notation import CardsLike, parse_deal, read_toss
from cribopt._rules.position import (
    DEALER,
    MATCH_POINTS,
    PONE,
    MatchPointsLike,
    ScoreLike,
    Seats,
    by_role,
    read_seats,
    read_target,
)
from cribopt._rules.variant import CRIB_SIZE, SIX_CARD, USUAL, Variant, variant_for
from cribopt._support.errors import CribbageError, read_flag
from cribopt._tables.ranks import splits
from cribopt._tables.store import is_solved

if TYPE_CHECKING:
    from cribopt._analysis.discard.at_score import AtScore
    from cribopt._analysis.outcomes import Rollout

# The 95% error in the gap between two tosses at a larger table: of the learnt pegging, and without
# that of the modelled crib.
_ERRORS = {"exact": 0.0, "learnt": 0.15, "modelled": 0.02}


def rank_discards(
    cards: CardsLike,
    *,
    role: str | None = None,
    opponent: str = "skilled",
    pegging: bool = True,
    players: int = 2,
    variant: str = USUAL,
    seat: int | None = None,
    score: ScoreLike | None = None,
    goal: str = "win",
    target: int | None = None,
    match_points: MatchPointsLike = MATCH_POINTS,
    toss: CardsLike | None = None,
    explain: bool = False,
    rollout: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> DiscardRanking:
    """Every toss of a deal, best first, for `role` ("dealer" or "pone") or for both.

    With three or four `players`, `seat` says where you sit: 0 leads, and the last deals.

    Hand and crib are exact means over every starter and every opposing toss, weighted by how
    the `opponent` ("skilled", "tips" or "random") throws. With a `score`, the `goal` ("win" or
    "match-points") orders the tosses. `toss` names a choice of your own, to be graded. With a
    score, `explain` adds how each toss's wins come and what each side will peg. `rollout` plays the
    leading tosses out so many times, from a `seed`.
    """
    table = variant_for(players, variant)
    model = Model(table, opponent, pegging)
    dealt, own_toss = read_dealt(cards, toss, table)
    places, target = read_seats(table, role, seat), read_target(target, table)
    stakes = read_stakes(score, table, places, goal, target, match_points)
    terms = Terms(own_toss, target, str(goal), read_flag("explain", explain))
    if rollout is not None:
        from cribopt._analysis.outcomes import read_rollout

        if not model.pegging:
            raise CribbageError("A rollout plays the pegging. Leave out --no-pegging or --rollout.")
        terms = terms._replace(rollout=read_rollout(rollout, seed, jobs, scheduler, progress))
    return ranking_of(dealt, model, stakes.position.seats if stakes else places, stakes, terms)


class Terms(NamedTuple):
    """The rest of a question."""

    toss: Cards | None
    target: int
    goal: str
    explain: bool = False
    rollout: "Rollout | None" = None


def ranking_of(
    dealt: Cards, model: Model, places: Seats, stakes: Stakes | None, terms: Terms
) -> DiscardRanking:
    """`rank_discards`, for cards and a score that are already known to be legal."""
    table = model.variant
    ordered = in_order(dealt)
    choices = _choices(table, dealt, ordered)
    seats, rollouts = {}, None
    for values in seat_values_of(ordered, model, list(by_role(table, places).values())):
        scored = (
            _at_score(ordered, values, stakes, terms.explain, terms.rollout) if stakes else None
        )
        rollouts, errors = scored.rollouts if scored else None, {}
        if terms.rollout:
            from cribopt._analysis.discard.rolling import roll_leaders

            own = [
                at
                for at, (toss, _) in enumerate(choices)
                if in_order(toss) == in_order(terms.toss or ())
            ]
            errors = roll_leaders(
                ordered, values, scored.odds if scored else None, own, terms.rollout
            )
            rollouts = terms.rollout.play_outs
        seats[values.role] = _ranked(values, choices, scored, errors)
    starters = len(DECK) - len(dealt)
    chances = "sampled" if terms.rollout else "learnt" if model.pegging else "modelled"
    return DiscardRanking(
        cards=dealt,
        opponent=model.opponent,
        pegging=model.pegging,
        players=table.players,
        starters=starters,
        cribs=starters * comb(starters - 1, CRIB_SIZE - table.tossed),
        toss=terms.toss,
        score=stakes.position.scores if stakes else None,
        target=terms.target,
        goal=terms.goal,
        dealer=seats.get(DEALER),
        pone=seats.get(PONE),
        chances=chances if stakes else None,
        rollouts=rollouts,
        variant=table.name,
        seats=places,
        method="sampled" if terms.rollout and not stakes else model.method,
    )


def best_toss(dealt: Cards, seat: int, model: Model, stakes: Stakes | None = None) -> Cards:
    """The first row of `rank_discards`, without the work that only the other rows need."""
    ordered = in_order(dealt)
    (values,) = seat_values_of(ordered, model, [(seat,)])
    aims = _at_score(ordered, values, stakes).odds.aims if stakes else None
    best = tiers(values.total.tolist(), aims)[0][0]
    return tuple(ordered[place] for place in splits(model.variant).tosses[best])


def _at_score(
    cards: Cards,
    seat: SeatValues,
    stakes: Stakes,
    explain: bool = False,
    rollout: "Rollout | None" = None,
) -> "AtScore":
    # Advice without a score is the main job, and should not wait for the networks to load.
    from cribopt._analysis.discard.at_score import AtScore
    from cribopt._analysis.discard.toss_odds import TossOdds

    return AtScore(TossOdds(cards, seat, stakes), explain, rollout)


def read_dealt(
    cards: CardsLike, toss: CardsLike | None, variant: Variant
) -> tuple[Cards, Cards | None]:
    dealt, bracketed = parse_deal(cards, variant.kept)
    if len(dealt) != variant.dealt:
        raise CribbageError(_wrong_size(dealt, variant))
    named = bracketed if toss is None else read_toss(toss, dealt, variant.tossed)
    if named and bracketed and in_order(named) != in_order(bracketed):
        raise CribbageError(
            f"Two tosses are named, ({spelled(bracketed)}) and {spelled(named)}. Give only one."
        )
    return dealt, named and read_toss(named, dealt, variant.tossed)


def _wrong_size(dealt: Cards, variant: Variant) -> str:
    size = "no cards" if not dealt else "1 card" if len(dealt) == 1 else f"{len(dealt)} cards"
    given = f"{spelled(dealt)} is {size}." if dealt else "No cards were given."
    if len(dealt) > SIX_CARD.dealt:
        return (
            f"{given} A deal is {variant.dealt} cards. Keep an option's value in one piece: "
            '--toss "5 K" or --score 98-104.'
        )
    if variant != SIX_CARD:
        table = f"With {variant.players} players" if variant.name == USUAL else f"In {variant.name}"
        return f"{given} {table} a deal is five, such as 5H 5S JD 4C 6H."
    if len(dealt) == SIX_CARD.dealt - 1:
        return (
            f"{given} Add a sixth, or use --variant five-card or --players 3 or 4, or count them "
            "with 'cribopt score'."
        )
    return f"{given} A deal is six cards, such as 5H 5S JD 4C 6H KS."


def _choices(variant: Variant, dealt: Cards, ordered: Cards) -> list[tuple[Cards, Cards]]:
    """The toss and keep of each split of the ordered cards, each in the order typed."""
    typed_at = tuple(sorted(range(len(dealt)), key=lambda at: ordered.index(dealt[at])))
    return [(toss(dealt), keep(dealt)) for toss, keep in _pickers(variant, typed_at)]


@cache
def _pickers(
    variant: Variant, typed_at: tuple[int, ...]
) -> list[tuple[Callable[[Cards], Cards], ...]]:
    def picker(places: list[int]) -> Callable[[Cards], Any]:
        typed = sorted(typed_at[place] for place in places)
        return itemgetter(*typed) if len(typed) > 1 else itemgetter(slice(typed[0], typed[0] + 1))

    split = splits(variant)
    pairs = zip(split.tosses.tolist(), split.keeps.tolist(), strict=True)
    return [(picker(toss), picker(keep)) for toss, keep in pairs]


def _ranked(
    seat: SeatValues,
    choices: Sequence[tuple[Cards, Cards]],
    scored: "AtScore | None",
    rolled: Mapping[int, float],
) -> tuple[TossValue, ...]:
    """`rolled` has the error of each split that was played out. Those come first, and the others
    are measured from the best of them."""
    hand, crib, total = seat.hand.tolist(), seat.crib.tolist(), seat.total.tolist()
    peg = [None] * len(total) if seat.peg is None else seat.peg.tolist()
    behind = shortfalls(total, SAME_POINTS, () if scored else rolled)
    order = tiers(total, scored.odds.aims if scored else None)
    order.sort(key=lambda tier: tier[0] not in rolled)
    errors, at_a_score = [0.0] * len(total), [dict[str, Any]()] * len(total)
    if scored:
        odds = scored.odds
        columns = {"win": odds.wins, "win_behind": shortfalls(odds.wins, SAME_CHANCE, rolled)}
        columns["match_points"] = odds.match_points
        columns["skunk"], columns["skunked"] = skunk_chances(odds.races, odds.chances)
        shared = {"plays_for": odds.plays_for, "_at_score": scored}
        at_a_score = [
            shared | dict(zip(columns, row, strict=True))
            for row in zip(*columns.values(), strict=True)
        ]
    if scored or rolled or not is_solved(seat.model.variant):
        errors = _errors(seat, scored, rolled, order)
    rows = [
        TossValue(
            *choices[at],
            hand=hand[at],
            crib=crib[at],
            peg=peg[at],
            total=total[at],
            behind=behind[at],
            tied=len(tier) > 1,
            _seat=seat,
            _split=at,
            _is_advised=tier is order[0],
            error=errors[at],
            rolled=at in rolled,
            **at_a_score[at],
        )
        for tier in order
        for at in tier
    ]
    return tuple(rows)


def _errors(
    seat: SeatValues, scored: "AtScore | None", rolled: Mapping[int, float], order: list[list[int]]
) -> list[float]:
    """[split]. The best tosses have the error of the runner-up."""
    best, keeps = order[0][0], seat.holding.keeps
    if scored:
        errors = (scored.odds.errors + scored.odds.errors[best]) / 2
    else:
        errors = np.full(len(keeps), _ERRORS[seat.model.method])
    # Tosses of the same ranks differ only by their suits, which are counted exactly.
    errors[keeps == keeps[best]] = 0
    if rolled:  # The others are measured from a value that has its own luck.
        errors = np.hypot(errors, rolled[best])
    errors[list(rolled)] = list(rolled.values())
    errors[order[0]] = errors[order[1][0]] if order[1:] else 0
    each: list[float] = errors.tolist()
    return each
