"""The chances of a game, from its score at the start of a deal."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from cribopt._analysis.winning.goals import WIN, Stakes
from cribopt._analysis.winning.races import Race
from cribopt._rules.position import (
    DEALER,
    LISTED_ROLES,
    MATCH_POINTS,
    PONE,
    MatchPointsLike,
    Position,
    ScoreLike,
    read_match_points,
    read_position,
    roles_for,
)
from cribopt._support.results import Result, TableResult
from cribopt._tables import wins
from cribopt._tables.ranks import Floats

_SKUNK, _SKUNKED = (0, 1, 1, 0, 0, 0), (0, 0, 0, 0, 1, 1)
# A trade of this many points each way decides the stance, if it moves the chance this much.
TRADE = 2
_WORTH_NOTING = 0.003


@dataclass(frozen=True)
class SeatOdds(Result):
    """Your chances in one seat. `win` includes skunks, and `match_points` is net.

    `trade` is how your chance moves if both players gain two holes. The `stance` follows from it:
    "press" where such trades help you, "defend" where they hurt, and otherwise "neutral".
    `plays_for` is "skunk" where the game is as good as decided but a skunk is not, or else "win".
    """

    win: float
    skunk: float
    skunked: float
    match_points: float
    trade: float
    stance: str
    plays_for: str = WIN


@dataclass(frozen=True)
class Odds(TableResult):
    """The chances at a `score`, yours first. A seat that was not asked for is `None`."""

    score: tuple[int, int]
    target: int
    dealer: SeatOdds | None = None
    pone: SeatOdds | None = None
    chances: str = "modelled"
    _races: tuple[Race, ...] = field(default=(), repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in super().to_dict().items() if value is not None}

    def _records(self) -> list[dict[str, Any]]:
        return [{"role": role, **asdict(seat)} for role, seat in seats_of(self).items()]


def seats_of(odds: Odds) -> dict[str, SeatOdds]:
    """The seats that were asked for, by role."""
    return {role: seat for role in LISTED_ROLES if (seat := getattr(odds, role))}


def races_of(odds: Odds) -> tuple[Race, ...]:
    return odds._races


def win_odds(
    score: ScoreLike,
    *,
    role: str | None = None,
    target: int = 121,
    match_points: MatchPointsLike = MATCH_POINTS,
) -> Odds:
    """The chances between two strong players, before the deal. `score` is yours first."""
    mine, theirs, role, target = read_position(score, role, target)
    points = read_match_points(match_points)
    worth = wins.ending_worths(points, target)
    stakes, seats = Stakes(Position(mine, theirs, role, target), WIN, points), {}
    for seat in roles_for(role):
        endings = _endings(seat, target)[mine, theirs]
        win, skunk, skunked, net = (
            float(endings @ each) for each in (wins.WIN, _SKUNK, _SKUNKED, worth)
        )
        trade = _trade(mine, theirs, seat, target)
        stance = "neutral" if abs(trade) < _WORTH_NOTING else "press" if trade > 0 else "defend"
        purpose = stakes.plays_for(win)
        seats[seat] = SeatOdds(min(win, 1.0), skunk, skunked, net, trade, stance, purpose)
    return Odds(
        (mine, theirs), target, seats.get(DEALER), seats.get(PONE), _races=tuple(stakes.races)
    )


def _endings(role: str, target: int) -> Floats:
    """[my score, theirs, ending], from my side."""
    table = wins.by_score(target)
    return table if role == DEALER else np.roll(table, wins.LEVELS, axis=2).transpose(1, 0, 2)


def win_map(role: str, target: int = 121) -> Floats:
    """[my score, theirs]: my chance of winning."""
    chances: Floats = _endings(role, target) @ np.array(wins.WIN)
    return chances


def _trade(mine: int, theirs: int, role: str, target: int) -> float:
    # At the last holes there is no room ahead, so the trade is measured up to the score.
    back = max(max(mine, theirs) + TRADE - (target - 1), 0)
    mine, theirs = max(mine - back, 0), max(theirs - back, 0)
    chances = win_map(role, target)
    return float(chances[mine + TRADE, theirs + TRADE] - chances[mine, theirs])
