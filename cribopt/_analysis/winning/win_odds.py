"""The chances of a game, from its score at the start of a deal."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from cribopt._analysis.winning.goals import WIN, Stakes
from cribopt._analysis.winning.races import Race, before_deal, net_match_points, skunk_chances
from cribopt._analysis.winning.trades import trade_at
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
from cribopt._support.errors import read_flag
from cribopt._support.results import Result, TableResult
from cribopt._tables import wins
from cribopt._tables.ranks import Floats

if TYPE_CHECKING:
    from cribopt._analysis.winning.standing import Standing


@dataclass(frozen=True)
class SeatOdds(Result):
    """Your chances in one seat. `win` includes skunks, and `match_points` is net.

    `trade` is how your chance moves if all sides gain two holes. The `stance` follows from it:
    "press" where such trades help you, "defend" where they hurt, and otherwise "neutral".
    `plays_for` is "skunk" where the game is as good as decided but a skunk is not, or else "win".
    With three players, `others_win` is the chances of those round to your left, and `seat` is given
    if it is known. `standing` needs `explain`, and with three players a known seat.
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
    standing: "Standing | None" = None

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
            if standing := record.pop("standing", None):
                record |= _in_columns(standing)
        return records


def _in_columns(standing: dict[str, Any]) -> dict[str, Any]:
    sides = standing.pop("sides")
    names = ("your", "their") if len(sides) == 2 else ("your", "left", "right")
    columns = standing | {"holes": " ".join(map(str, standing["holes"]))}
    for name, side in zip(names, sides, strict=True):
        columns |= {f"{name}_{key}": value for key, value in side.items()}
    return columns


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
    explain: bool = False,
) -> Odds:
    """The chances among strong players, before the deal. `score` is yours first. `explain` adds
    each side's `standing`: by the holes to deal from, and at the finish on average cards."""
    explain = read_flag("explain", explain)
    table = variant_for(players, variant)
    position = read_position(
        score, table, read_seats(table, role, seat), read_target(target, table)
    )
    stakes = Stakes(position, WIN, read_match_points(match_points))
    roles = by_role(table, position.seats)
    odds = {name: _seat_odds(stakes.in_seats(seats), explain) for name, seats in roles.items()}
    each = None
    if table.side_count > 2:
        each = tuple(_seat_odds(stakes.in_seats((at,)), explain) for at in position.seats[::-1])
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


def _seat_odds(stakes: Stakes, explain: bool) -> SeatOdds:
    position, races = stakes.position, stakes.races

    def mine(race: Race) -> Floats:
        return _chances(position, race)[:1]

    win, *others = _chances(position, races[0]).tolist()
    (skunk,), (skunked,) = skunk_chances(races, mine)
    trade, net = trade_at(position), net_match_points(races, mine).item()
    purpose = stakes.plays_for(win, mine)
    odds = SeatOdds(win, skunk, skunked, net, float(trade.net), trade.stance, purpose)
    if explain and (len(others) == 1 or len(position.seats) == 1):
        from cribopt._analysis.winning.standing import standing_at  # It loads the networks.

        odds = replace(odds, standing=standing_at(position))
    if len(others) == 1:
        return odds
    seat = position.seats[0] if len(position.seats) == 1 else None
    return replace(odds, seat=seat, others_win=tuple(others))


def win_map(variant: Variant, seat: int, target: int) -> Floats:
    """[my score, the others' round to my left…]: my chance of winning."""
    side, sides = variant.sides[seat], variant.side_count
    chances = wins.by_side(variant)[side][(slice(target, 0, -1),) * sides]
    return np.asarray(chances.transpose(np.roll(range(sides), -side)), np.float64)
