"""What one choice cost, and the kind of mistake that it was."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cribopt._analysis.discard.evidence import crib_share
from cribopt._analysis.discard.ranking import TossValue
from cribopt._rules.cards import Card, in_order
from cribopt._rules.play import OPEN_TO_TENS, Play
from cribopt._rules.position import PONE
from cribopt._rules.sequence import written
from cribopt._support.results import Result

if TYPE_CHECKING:
    from cribopt._analysis.pegging.rank_plays import PlayValue

TOSS, PEG = "toss", "peg"
# A smaller loss is still counted, but is too fine a point to call a mistake.
SLIGHT_POINTS, SLIGHT_CHANCE = 0.05, 0.001

CAUSES = {
    "weak-hand": "Keeping too little in hand",
    "generous-toss": "Giving away too much as pone",
    "starved-crib": "Starving your own crib",
    "poor-peggers": "Keeping cards that peg badly",
    "poor-lead": "Leading the wrong card",
    "missed-points": "Passing up points in the play",
    "greedy-play": "Taking points that cost more later",
    "open-count": "Making the count 5 or 21",
    "poor-reply": "Misjudging what can follow your card",
    "board-position": "Playing for points against the score",
}


@dataclass(frozen=True, slots=True)
class Decision(Result):
    """One toss or one card of the play (`kind` is `toss` or `peg`), beside the best choice.

    `loss` is points short of the choice with the most points, and `win_loss` is its like in the
    chance of winning. Given a score, `best` serves the goal and so may give up points. `cause`
    names the kind of mistake, and is `None` for a sound choice. `played` and `count` are the play
    before a card. `sheet` is given where a workbook has deals on several.
    """

    kind: str
    line: int | None
    role: str
    held: tuple[Card, ...]
    chosen: tuple[Card, ...]
    best: tuple[Card, ...]
    loss: float
    win_loss: float | None
    cause: str | None
    played: str | None = None
    count: int | None = None
    sheet: str | None = None


def judge_toss(best: TossValue, chosen: TossValue, role: str, line: int | None = None) -> Decision:
    cause = None
    if best.total - chosen.total >= SLIGHT_POINTS:
        # Blame the part of the total in which most was lost.
        crib = crib_share(best) * (best.crib - chosen.crib)
        lost = {
            "weak-hand": best.hand - chosen.hand,
            "generous-toss" if role == PONE else "starved-crib": crib,
            "poor-peggers": (best.peg or 0) - (chosen.peg or 0),
        }
        cause = max(lost, key=lost.__getitem__)
    elif _misses_goal(best, chosen):
        cause = "board-position"
    held = in_order(chosen.keep + chosen.toss)
    return Decision(
        TOSS, line, role, held, chosen.toss, best.toss, chosen.behind, chosen.win_behind, cause
    )


def value_of(card: Card, options: "Sequence[PlayValue]") -> "PlayValue":
    """Found by rank, since suits do not matter in the play and may have been left out."""
    return next(option for option in options if option.card.rank == card.rank)


def judge_card(
    options: "Sequence[PlayValue]",
    card: Card,
    play: Play,
    held: tuple[Card, ...],
    role: str,
    line: int | None = None,
) -> Decision:
    best, chosen, cause = options[0], value_of(card, options), None
    if best.value - chosen.value >= SLIGHT_POINTS:
        cause = _pegging_cause(best, chosen, play.count)
    elif _misses_goal(best, chosen):
        cause = "board-position"
    return Decision(
        PEG,
        line,
        role,
        in_order(held),
        (card,),
        (best.card,),
        chosen.behind,
        chosen.win_behind,
        cause,
        written(play),
        play.count,
    )


def _pegging_cause(best: "PlayValue", chosen: "PlayValue", count: int) -> str:
    if not count:
        return "poor-lead"
    if chosen.points != best.points:
        return "missed-points" if chosen.points < best.points else "greedy-play"
    return "open-count" if count + chosen.card.value in OPEN_TO_TENS else "poor-reply"


def _misses_goal(best: "TossValue | PlayValue", chosen: "TossValue | PlayValue") -> bool:
    aim = "win" if best.plays_for == "win" else "match_points"
    gap: float = (getattr(best, aim) or 0) - (getattr(chosen, aim) or 0)
    return gap >= SLIGHT_CHANCE
