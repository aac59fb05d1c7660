"""What one choice cost, and the kind of mistake that it was."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cribopt._analysis.discard.ranking import DiscardRanking, TossValue, at_score
from cribopt._analysis.motifs.names import MOTIFS
from cribopt._analysis.motifs.tosses import toss_motif
from cribopt._analysis.winning.goals import WIN, Stakes
from cribopt._analysis.winning.races import Race, before_deal
from cribopt._rules.cards import Card, in_order
from cribopt._rules.sequence import written
from cribopt._support.results import Result

if TYPE_CHECKING:
    from cribopt._analysis.pegging.rank_plays import PlayRanking, PlayValue
    from cribopt._analysis.pegging.turn import Turn
    from cribopt._engine.situation import Situation

TOSS, PEG = "toss", "peg"
SEVERITIES = ("inaccuracy", "mistake", "blunder")
# The least loss for each, in points and in chances. A loss within its own error is none.
_POINTS, _CHANCES = (0.15, 0.8, 2.0), (0.004, 0.02, 0.05)

# An error's cause is its motif. These are for the errors in which none is found.
POOR_LEAD, POOR_REPLY, BOARD_POSITION = "poor-lead", "poor-reply", "board-position"
CAUSES = {name: words.habit for name, words in MOTIFS.items()} | {
    POOR_LEAD: "Other errors in leading",
    POOR_REPLY: "Other errors in the play",
    BOARD_POSITION: "Playing for points against the score",
}


@dataclass(frozen=True, slots=True)
class Decision(Result):
    """One toss or one card of the play (`kind` is `toss` or `peg`), beside the best choice.

    `loss` is points short of the choice with the most points, and `win_loss` is its like in the
    chance of winning. Given a `score`, `best` serves the goal and so may give up points. The choice
    is then judged by `goal_loss` alone: the chance given up, or where match points are played for,
    the chance that is worth as many. `severity` is `inaccuracy`, `mistake` or `blunder`, and
    `cause` names its motif; both are `None` for a sound choice. `played` and `count` are the play
    before a card. `sheet` and `file` are given where there are several. `chances` says whether
    those were "learnt", "sampled" or "modelled", and `plays_for` is "win", "skunk" or
    "match-points".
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
    file: str | None = None
    severity: str | None = None
    goal_loss: float | None = None
    score: tuple[int, ...] | None = None
    starter: Card | None = None
    chances: str | None = None
    plays_for: str | None = None


def _graded(
    best: "TossValue | PlayValue", chosen: "TossValue | PlayValue", stakes: Stakes | None
) -> tuple[str | None, float | None]:
    """A choice's severity and its `goal_loss`."""
    if stakes is None:
        return _severity(chosen.behind, _POINTS) if chosen.behind > chosen.error else None, None
    game, lost, error = stakes.races[0], (best.win or 0) - (chosen.win or 0), chosen.error
    if best.plays_for != WIN and game.worth:
        worth = ((best.match_points or 0) - (chosen.match_points or 0)) / game.worth
        # A choice that reopens a won game is last, whatever its match points.
        lost = worth if worth > 0 or best.plays_for == stakes.goal else lost
        error /= game.worth
    return _severity(lost, _CHANCES) if lost > error else None, max(lost, 0.0)


def _severity(loss: float, steps: Sequence[float]) -> str | None:
    return (None, *SEVERITIES)[sum(loss >= step for step in steps)]


def judge_toss(
    ranking: DiscardRanking, role: str, toss: tuple[Card, ...], line: int | None = None
) -> Decision:
    best, chosen = ranking.seat(role)[0], ranking.find(role, toss)
    stakes = at_score(best).odds.stakes if ranking.score else None
    severity, goal_loss = _graded(best, chosen, stakes)
    cause = None
    if severity:
        motif = toss_motif(best, chosen)
        cause = motif.name if motif else BOARD_POSITION
    choice = in_order(chosen.keep + chosen.toss), chosen.toss, best.toss
    return Decision(
        TOSS,
        line,
        role,
        *choice,
        chosen.behind,
        chosen.win_behind,
        cause,
        severity=severity,
        goal_loss=goal_loss,
        score=ranking.score,
        chances=ranking.chances,
        plays_for=best.plays_for if stakes else None,
    )


def value_of(card: Card, options: "Sequence[PlayValue]") -> "PlayValue":
    """Found by rank, since suits do not matter in the play and may have been left out."""
    return next(option for option in options if option.card.rank == card.rank)


def judge_card(
    turn: "Turn", ranking: "PlayRanking", card: Card, line: int | None = None
) -> Decision:
    at, stakes = turn.situation, turn.stakes
    best, chosen = ranking.plays[0], value_of(card, ranking.plays)
    severity, goal_loss = _graded(best, chosen, stakes)
    cause = severity and _card_cause(turn, best, chosen)
    return Decision(
        PEG,
        line,
        at.role,
        at.hand,
        (card,),
        (best.card,),
        chosen.behind,
        chosen.win_behind,
        cause,
        written(at.play),
        ranking.count,
        severity=severity,
        goal_loss=goal_loss,
        score=ranking.score,
        starter=at.starter,
        chances=ranking.chances,
        plays_for=best.plays_for if stakes else None,
    )


def sound_card(at: "Situation", stakes: Stakes | None, card: Card, line: int | None) -> Decision:
    """A card that loses nothing."""

    def chances(race: Race) -> tuple[float, ...]:
        return before_deal(at.variant, at.seat, race)[:1]

    return Decision(
        kind=PEG,
        line=line,
        role=at.role,
        held=at.hand,
        chosen=(card,),
        best=(card,),
        loss=0.0,
        win_loss=0.0 if stakes else None,
        cause=None,
        played=written(at.play),
        count=at.play.count,
        goal_loss=0.0 if stakes else None,
        score=stakes.position.scores if stakes else None,
        starter=at.starter,
        chances="learnt" if stakes else None,
        plays_for=stakes.plays_for(chances(stakes.races[0])[0], chances) if stakes else None,
    )


def _card_cause(turn: "Turn", best: "PlayValue", chosen: "PlayValue") -> str:
    from cribopt._analysis.motifs.cards import card_motif  # Tosses alone do without it.

    if motif := card_motif(turn, best, chosen):
        return motif.name
    if best.value - chosen.value < _POINTS[0]:
        return BOARD_POSITION
    return POOR_REPLY if turn.situation.play.count else POOR_LEAD
