"""Words and columns that advice by score shares between tosses and plays."""

from collections.abc import Sequence
from typing import Protocol

from cribopt._analysis.winning.goals import in_endgame
from cribopt._report.numbers import percent, signed
from cribopt._rules.position import DEALER

_SURE = 0.9995
# Fewer points than this print as 0.00.
VISIBLE = 0.005


class Chances(Protocol):
    @property
    def behind(self) -> float: ...
    @property
    def win(self) -> float | None: ...
    @property
    def match_points(self) -> float | None: ...


def starred(score: tuple[int, int], role: str) -> str:
    """`98*-104`: yours first, with a star on the dealer."""
    return f"{score[0]}*-{score[1]}" if role == DEALER else f"{score[0]}-{score[1]}*"


def chance_cells(row: Chances) -> list[str]:
    if row.win is None or row.match_points is None:
        return []
    return [percent(row.win, 2), signed(row.match_points, 3)]


def chance_headers(row: Chances) -> list[str]:
    return [] if row.win is None else ["Win", "Match"]


def aim(row: Chances, goal: str) -> str:
    """What a choice achieves of the goal."""
    if goal == "win":
        return f"wins {percent(row.win or 0, 2)}"
    return f"nets {signed(row.match_points or 0, 3)} match points"


def foregone(rows: Sequence[Chances], goal: str) -> str | None:
    """A sentence, if the result is all but settled and the advice is the one for points."""
    chances = [row.win for row in rows if row.win is not None]
    if goal != "win" or not chances or rows[0].behind >= VISIBLE:
        return None
    if min(chances) > _SURE or max(chances) < 1 - _SURE:
        verb = "wins" if chances[0] > 0.5 else "loses"
        return f"Every choice all but surely {verb}, so play for points."
    return None


def modelled(score: tuple[int, int], target: int) -> str:
    """What the chances assume, with a warning where that matters most."""
    note = (
        "Win and Match (net match points) are modelled: the opponent plays this deal for points, "
        "and both sides play strongly afterwards."
    )
    if in_endgame(*score, target):
        note += (
            " This near the end they are too high against an opponent who heeds the score, and far "
            "too high in the last few holes. Use them to compare choices."
        )
    return note
