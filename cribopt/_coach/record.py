"""A player's record over their finished games."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from statistics import fmean, stdev

from cribopt._coach.games import ReviewedGame
from cribopt._rules.position import skunk_in
from cribopt._support.results import Z95, Result


@dataclass(frozen=True, slots=True)
class Record(Result):
    """The `finished` games. `game_points` and `spread` are totals.

    The spread is over the `scored` games, whose final score is known, and any other win counts as
    no skunk. The rest are means over the games that are `split` into luck and errors, and the luck
    has a 95% interval, given two or more.
    """

    finished: int
    won: int
    start: float | None
    luck: float | None
    luck_interval: tuple[float, float] | None
    loss: float | None
    opponent_loss: float | None
    game_points: float
    spread: int | None
    scored: int
    split: int
    skunks_won: int
    skunks_lost: int


def record_of(games: Sequence[ReviewedGame]) -> Record | None:
    if not (ended := [game for game in games if game.result is not None]):
        return None
    split = [game for game in ended if game.luck is not None]
    lucks, interval = [game.luck or 0 for game in split], None
    if len(split) > 1:
        reach = Z95 * stdev(lucks) / sqrt(len(split))
        interval = (fmean(lucks) - reach, fmean(lucks) + reach)
    is_known = any(game.opponent_loss is not None for game in split)
    spreads = [game.spread for game in ended if game.spread is not None]
    skunks = [game.result for game in ended if game.score and skunk_in(game.score, game.target)]
    return Record(
        finished=len(ended),
        won=sum(game.result or 0 for game in ended),
        start=fmean(game.start for game in split) if split else None,
        luck=fmean(lucks) if split else None,
        luck_interval=interval,
        loss=fmean(game.loss for game in split) if split else None,
        opponent_loss=fmean(game.opponent_loss or 0 for game in split) if is_known else None,
        game_points=fsum(game.game_points or 0 for game in ended),
        spread=sum(spreads) if spreads else None,
        scored=len(spreads),
        split=len(split),
        skunks_won=skunks.count(1),
        skunks_lost=skunks.count(0),
    )
