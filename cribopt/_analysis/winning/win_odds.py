"""The chances of a game, from its score at the start of a deal."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from cribopt._analysis.winning.goals import WIN, Stakes
from cribopt._analysis.winning.races import Race, before_deal, net_match_points, skunk_chances
from cribopt._rules.position import (
    DEALER,
    LISTED_ROLES,
    MATCH_POINTS,
    PONE,
    MatchPointsLike,
    Position,
    ScoreLike,
    by_role,
    read_match_points,
    read_position,
    read_seats,
    read_target,
    role_of,
)
from cribopt._rules.variant import USUAL, Variant, variant_for
from cribopt._support.results import Result, TableResult
from cribopt._tables import wins
from cribopt._tables.ranks import Floats

# A trade of this many points each way decides the stance, if it moves the chance this much.
TRADE = 2
_WORTH_NOTING = 0.003


@dataclass(frozen=True)
class SeatOdds(Result):
    """Your chances in one seat. `win` includes skunks, and `match_points` is net.

    `trade` is how your chance moves if all sides gain two holes. The `stance` follows from it:
    "press" where such trades help you, "defend" where they hurt, and otherwise "neutral".
    `plays_for` is "skunk" where the game is as good as decided but a skunk is not, or else "win".
    With three players, `others_win` is the chances of those round to your left, and `seat` is given
    if it is known.
    """

    win: float
    skunk: float
    skunked: float
    match_points: float
    trade: float
    stance: str
    plays_for: str = WIN
    seat: int | None = None
    others_win: tuple[float, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in super().to_dict().items() if value is not None}


@dataclass(frozen=True)
class Odds(TableResult):
    """The chances at a `score`, yours first. A role that was not asked for is `None`.

    With three players, `seats` has each seat that you may be in, and `pone` is the mean of those
    that do not deal.
    """

    score: tuple[int, ...]
    target: int
    dealer: SeatOdds | None = None
    pone: SeatOdds | None = None
    chances: str = "modelled"
    players: int = 2
    variant: str = USUAL
    seats: tuple[SeatOdds, ...] | None = None
    _races: tuple[Race, ...] = field(default=(), repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in super().to_dict().items() if value is not None}

    def _records(self) -> list[dict[str, Any]]:
        records = [{"role": role, **seat.to_dict()} for role, seat in seats_of(self)]
        for record in records:
            others = record.pop("others_win", ())
            record |= zip(("left_wins", "right_wins"), others, strict=False)
        return records


def seats_of(odds: Odds) -> list[tuple[str, SeatOdds]]:
    """Each role that was asked for, or with three players each seat, with its role."""
    if odds.seats:
        table = variant_for(odds.players, odds.variant)
        return [(role_of(table, each.seat or 0), each) for each in odds.seats]
    return [(role, seat) for role in LISTED_ROLES if (seat := getattr(odds, role))]


def races_of(odds: Odds) -> tuple[Race, ...]:
    return odds._races


def win_odds(
    score: ScoreLike,
    *,
    role: str | None = None,
    seat: int | None = None,
    players: int = 2,
    variant: str = USUAL,
    target: int | None = None,
    match_points: MatchPointsLike = MATCH_POINTS,
) -> Odds:
    """The chances among strong players, before the deal. `score` is yours first."""
    table = variant_for(players, variant)
    position = read_position(
        score, table, read_seats(table, role, seat), read_target(target, table)
    )
    stakes = Stakes(position, WIN, read_match_points(match_points))
    roles = by_role(table, position.seats)
    odds = {name: _seat_odds(stakes.in_seats(seats)) for name, seats in roles.items()}
    each = None
    if table.side_count > 2:
        each = tuple(_seat_odds(stakes.in_seats((at,))) for at in reversed(position.seats))
    return Odds(
        position.scores,
        position.target,
        odds.get(DEALER),
        odds.get(PONE),
        players=table.players,
        variant=table.name,
        seats=each,
        _races=tuple(stakes.races),
    )


def _chances(position: Position, race: Race) -> Floats:
    """[side from mine], as the mean over the seats that I may be in."""
    each = [before_deal(position.variant, seat, race) for seat in position.seats]
    chances: Floats = np.mean(each, axis=0)
    return chances


def _seat_odds(stakes: Stakes) -> SeatOdds:
    position, races = stakes.position, stakes.races

    def mine(race: Race) -> Floats:
        return _chances(position, race)[:1]

    win, *others = _chances(position, races[0]).tolist()
    (skunk,), (skunked,) = skunk_chances(races, mine)
    trade = _trade(position, races[0])
    stance = "neutral" if abs(trade) < _WORTH_NOTING else "press" if trade > 0 else "defend"
    net = net_match_points(races, mine).item()
    odds = SeatOdds(win, skunk, skunked, net, trade, stance, stakes.plays_for(win))
    if len(others) == 1:
        return odds
    seat = position.seats[0] if len(position.seats) == 1 else None
    return replace(odds, seat=seat, others_win=tuple(others))


def win_map(variant: Variant, seat: int, target: int) -> Floats:
    """[my score, the others' round to my left…]: my chance of winning."""
    side, sides = variant.sides[seat], variant.side_count
    chances = wins.by_side(variant)[side][(slice(target, 0, -1),) * sides]
    return np.asarray(chances.transpose(np.roll(range(sides), -side)), np.float64)


def _trade(position: Position, game: Race) -> float:
    # At the last holes there is no room ahead, so the trade is measured up to the score.
    back = max(TRADE + 1 - min(game.needs), 0)
    before = [min(need + back, position.target) for need in game.needs]
    first, then = (
        _chances(position, Race(tuple([need - holes for need in before])))[0]
        for holes in (0, TRADE)
    )
    return float(then - first)
