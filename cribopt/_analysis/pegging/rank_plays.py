"""Rank the next card of the play."""

from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any

from cribopt._analysis.winning.goals import (
    GOALS,
    SAME_CHANCE,
    SAME_POINTS,
    Stakes,
    read_stakes,
    shortfalls,
    tiers,
)
from cribopt._rules.cards import Card, spelled
from cribopt._rules.notation import CardsLike, check_distinct, parse_card, parse_cards
from cribopt._rules.play import Play, PlayedCard, seat_name
from cribopt._rules.position import LISTED_ROLES, MATCH_POINTS, SEATS, MatchPointsLike, ScoreLike
from cribopt._rules.sequence import read_sequence
from cribopt._rules.variant import SIX_CARD
from cribopt._support.errors import CribbageError, check_choice, quoted
from cribopt._support.results import Result, TableResult, plain

if TYPE_CHECKING:
    from cribopt._analysis.pegging.turn import Turn

_ALL_FOUR = 'Give the four cards that you kept, laid or not, and quote a sequence: --played "4 K"'


@dataclass(frozen=True)
class PlayValue(Result):
    """One card that you could lay.

    `points` is what it scores now, and `value` your points less theirs from here to the end of
    the play, `points` included. The chances need a score.
    """

    card: Card
    points: int
    value: float
    behind: float
    win: float | None = None
    win_behind: float | None = None
    match_points: float | None = None


@dataclass(frozen=True)
class PlayRanking(TableResult):
    """Your legal cards, best first. There are none where you must say go.

    `played` is the cards laid so far. `opponent_holds` is the chance that they still hold each
    rank, from ace to king.
    """

    keep: tuple[Card, ...]
    role: str
    starter: Card | None
    toss: tuple[Card, ...] | None
    score: tuple[int, int] | None
    target: int
    goal: str
    played: tuple[PlayedCard, ...]
    count: int
    plays: tuple[PlayValue, ...]
    opponent_holds: tuple[float, ...]
    _play: Play = field(repr=False, compare=False)

    def _records(self) -> list[dict[str, Any]]:
        return [plain(asdict(row)) for row in self.plays]

    def _columns(self) -> list[str]:
        return [column.name for column in fields(PlayValue)]


def ranked_play(ranking: PlayRanking) -> Play:
    """The state of the play that a ranking advises on."""
    return ranking._play


def rank_plays(
    keep: CardsLike,
    *,
    role: str | None,
    played: CardsLike = "",
    starter: CardsLike | None = None,
    toss: CardsLike | None = None,
    score: ScoreLike | None = None,
    goal: str = "win",
    target: int = 121,
    match_points: MatchPointsLike = MATCH_POINTS,
) -> PlayRanking:
    """Your next card, given the four that you kept and the sequence `played` so far.

    Each value is that of the best continuation against the solved strategy. `score` is the score
    at this moment, and a star in it can stand for the `role`.
    """
    kept = _some_cards(keep, SIX_CARD.kept, _ALL_FOUR)
    tossed = (
        ()
        if toss is None
        else _some_cards(toss, SIX_CARD.tossed, "Give the two cards that you tossed")
    )
    cut = None if starter is None else parse_card(starter)
    seen = (*tossed, cut) if cut else tossed
    check_distinct(kept + seen)
    stakes = read_stakes(score, role, goal, target, match_points)
    role = stakes.position.role if stakes else role
    if role is None:
        raise CribbageError("Pegging advice needs your seat. Add --dealer or --pone.")
    check_choice("role", role, LISTED_ROLES)
    play = read_sequence(played, seat=SEATS[role], keep=kept, seen=seen)
    return _ranking(play, kept, role, cut, tossed, stakes, goal, target)


def rank_position(
    play: Play,
    keep: tuple[Card, ...],
    role: str,
    *,
    starter: Card | None = None,
    toss: tuple[Card, ...] | None = None,
    score: ScoreLike | None = None,
    goal: str = "win",
    target: int = 121,
    match_points: MatchPointsLike = MATCH_POINTS,
) -> PlayRanking:
    """`rank_plays`, for cards and a play that are already known to be legal."""
    stakes = read_stakes(score, role, goal, target, match_points)
    return _ranking(play, tuple(keep), role, starter, tuple(toss or ()), stakes, goal, target)


def _some_cards(text: CardsLike, size: int, remedy: str) -> tuple[Card, ...]:
    cards = parse_cards(text)
    if len(cards) != size:
        given = f"{quoted(spelled(cards))} is not {size} cards" if cards else "No cards were given"
        raise CribbageError(f"{given}. {remedy}.")
    return cards


def _ranking(
    play: Play,
    keep: tuple[Card, ...],
    role: str,
    starter: Card | None,
    toss: tuple[Card, ...],
    stakes: Stakes | None,
    goal: str,
    target: int,
) -> PlayRanking:
    seat = SEATS[role]
    if play.turn == 1 - seat and play.left[seat]:
        after = f"after {quoted(play.spelled())}" if play.history else "to lead"
        raise CribbageError(
            f"It is {seat_name(1 - seat, play.players)}'s turn {after}. "
            "Add their card, or their go, to --played."
        )
    from cribopt._analysis.pegging.turn import Turn  # Bad input need not wait for numba.

    turn = Turn(play, keep, role, starter, toss)
    if not turn.is_possible:
        raise CribbageError(
            f"No hand explains the opponent's gos by card {len(play.plays)} of "
            f"{quoted(play.spelled())}, since too few high cards are left. Check the sequence."
        )
    return PlayRanking(
        keep,
        role,
        starter,
        toss or None,
        (stakes.position.mine, stakes.position.theirs) if stakes else None,
        int(target),
        str(goal),
        play.plays,
        play.count,
        _rows(turn, play, stakes) if turn.legal else (),
        tuple(turn.their_ranks.clip(0, 1).tolist()),
        play,
    )


def _rows(turn: "Turn", play: Play, stakes: Stakes | None) -> tuple[PlayValue, ...]:
    net = turn.net_points
    points = [play.lay(card).plays[-1].points for card in turn.legal]
    columns: list[Any] = [turn.legal, points, net, shortfalls(net, SAME_POINTS)]
    aims = None
    if stakes:
        wins, worth = (turn.odds(stakes, goal) for goal in GOALS)
        columns += [wins, shortfalls(wins, SAME_CHANCE), worth]
        aims = wins if stakes.goal == "win" else worth
    rows = [PlayValue(*row) for row in zip(*columns, strict=True)]
    return tuple(rows[at] for tier in tiers(net, aims) for at in tier)
