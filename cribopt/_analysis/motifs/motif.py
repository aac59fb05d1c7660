"""A motif as it was found, and whether the points or the score are to be asked for one."""

from typing import NamedTuple, Protocol

from cribopt._rules.cards import Cards

# Away from the end, a point is seldom worth more of a chance than this.
_MOST_A_POINT = 0.06


class Motif(NamedTuple):
    """`name` is one of MOTIFS. The rest is what the engine's figures showed of it, where the motif
    has such a thing: `cards` that score, what they are laid `on`, and a figure for the better
    choice and the worse. One that is `by_score` was found in chances, and not in points."""

    name: str
    cards: Cards = ()
    on: Cards = ()
    figures: tuple[float, float] = (0.0, 0.0)
    by_score: bool = False


class Valued(Protocol):
    @property
    def behind(self) -> float: ...
    @property
    def win(self) -> float | None: ...


def points_suffice(better: Valued, worse: Valued) -> bool:
    """Whether the gap in points is enough to account for any gap in chances."""
    points = worse.behind - better.behind
    return points > 0 and points * _MOST_A_POINT >= (better.win or 0) - (worse.win or 0)
