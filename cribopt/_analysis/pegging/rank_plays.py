"""Rank the next card of the play."""

from dataclasses import dataclass, field, replace
from typing import Any

from cribopt._analysis.pegging.opposition import OPPOSITIONS
from cribopt._analysis.pegging.replies import Reply, likely_replies
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.turn import Question, Turn
from cribopt._analysis.winning.goals import (
    SAME_CHANCE,
    SAME_POINTS,
    Stakes,
    chances_are,
    read_stakes,
    shortfalls,
    tiers,
)
from cribopt._analysis.winning.races import skunk_chances
from cribopt._rules.cards import Card, Cards, spelled
from cribopt._rules.notation import CardsLike, check_distinct, parse_card, parse_cards
from cribopt._rules.play import Play, PlayedCard, seat_name
from cribopt._rules.position import LISTED_ROLES, MATCH_POINTS, SEATS, MatchPointsLike, ScoreLike
from cribopt._rules.sequence import read_sequence
from cribopt._rules.variant import SIX_CARD
from cribopt._support.errors import CribbageError, check_choice, quoted, read_flag
from cribopt._support.results import Result, TableResult, plain

_COLUMNS = ("card", "points", "value", "behind", "win", "win_behind", "match_points")
_ALL_FOUR = 'Give the four cards that you kept, laid or not, and quote a sequence: --played "4 K"'


@dataclass(frozen=True)
class PlayValue(Result):
    """One card that you could lay.

    `points` is what it scores now, and `value` your points less theirs from here to the end of
    the play, `points` included. The chances need a score. `plays_for` is what the cards are ordered
    by, as for a toss. With `explain`, the best card has the opponent's `replies`.
    """

    card: Card
    points: int
    value: float
    behind: float
    win: float | None = None
    win_behind: float | None = None
    match_points: float | None = None
    plays_for: str = "points"
    skunk: float | None = None
    skunked: float | None = None
    replies: tuple[Reply, ...] | None = None


@dataclass(frozen=True)
class PlayRanking(TableResult):
    """Your legal cards, best first. There are none where you must say go.

    `played` is the cards laid so far. `opponent_holds` is the chance that they still hold each
    rank, from ace to king. With a score, `chances` says whether those are "modelled" or, near the
    end, "learnt".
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
    _question: Question = field(repr=False, compare=False)
    opponent: str = "skilled"
    they_hold: tuple[Card, ...] | None = None
    chances: str | None = None

    def _records(self) -> list[dict[str, Any]]:
        return [{name: plain(getattr(row, name)) for name in _COLUMNS} for row in self.plays]

    def _columns(self) -> list[str]:
        return list(_COLUMNS)


def question_of(ranking: PlayRanking) -> Question:
    """What a ranking advises on."""
    return ranking._question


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
    opponent: str = "skilled",
    they_hold: CardsLike | None = None,
    explain: bool = False,
) -> PlayRanking:
    """Your next card, given the four that you kept and the sequence `played` so far.

    Each value is that of the best continuation against the `opponent`: "skilled", "tips" or
    "random". `they_hold` is any cards that you know are still in their hand. `score` is the score
    at this moment, and a star in it can stand for the `role`. `explain` adds their replies to the
    best card.
    """
    kept = _some_cards(keep, SIX_CARD.kept, _ALL_FOUR)
    tossed = (
        ()
        if toss is None
        else _some_cards(toss, SIX_CARD.tossed, "Give the two cards that you tossed")
    )
    cut = None if starter is None else parse_card(starter)
    known = () if they_hold is None else parse_cards(they_hold)
    seen = (*tossed, cut) if cut else tossed
    check_distinct(kept + seen + known)
    stakes = read_stakes(score, role, goal, target, match_points)
    role = stakes.position.role if stakes else role
    if role is None:
        raise CribbageError("Pegging advice needs your seat. Add --dealer or --pone.")
    check_choice("role", role, LISTED_ROLES)
    check_choice("opponent", opponent, tuple(OPPOSITIONS))
    explain = read_flag("explain", explain)
    play = read_sequence(played, seat=SEATS[role], keep=kept, seen=seen)
    _check_they_can_hold(known, play, 1 - SEATS[role], kept + seen)
    situation = Situation(play, kept, role, cut, tossed, known, OPPOSITIONS[opponent])
    return _ranking(situation, stakes, goal, target, str(opponent), explain)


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
    situation = Situation(play, tuple(keep), role, starter, tuple(toss or ()))
    return _ranking(situation, stakes, goal, target)


def _some_cards(text: CardsLike, size: int, remedy: str) -> tuple[Card, ...]:
    cards = parse_cards(text)
    if len(cards) != size:
        given = f"{quoted(spelled(cards))} is not {size} cards" if cards else "No cards were given"
        raise CribbageError(f"{given}. {remedy}.")
    return cards


def _check_they_can_hold(known: Cards, play: Play, seat: int, others: Cards) -> None:
    laid, remedy = play.laid_by(seat), "Give --they-hold only cards that they have yet to lay."
    if len(known) > play.left[seat]:
        left = f"{play.left[seat] or 'no'} card{'' if play.left[seat] == 1 else 's'} left"
        raise CribbageError(f"They cannot hold {quoted(spelled(known))}, with {left}. {remedy}")
    for card in known:
        if card.suit and card in laid:
            raise CribbageError(f"They have already laid {card}. {remedy}")
        if go := play.reneged(seat, card):
            raise CribbageError(
                f"They cannot hold {card}, since they said go at {go.faced}. Check the sequence."
            )
    check_distinct(others + laid + known)


def _ranking(
    situation: Situation,
    stakes: Stakes | None,
    goal: str,
    target: int,
    opponent: str = "skilled",
    explain: bool = False,
) -> PlayRanking:
    play, seat = situation.play, situation.seat
    if play.turn == 1 - seat and play.left[seat]:
        after = f"after {quoted(play.spelled())}" if play.history else "to lead"
        raise CribbageError(
            f"It is {seat_name(1 - seat, play.players)}'s turn {after}. "
            "Add their card, or their go, to --played."
        )
    turn = Turn(situation, stakes)
    if not turn.belief.any():
        raise CribbageError(
            f"No hand explains the opponent's gos by card {len(play.plays)} of "
            f"{quoted(play.spelled())}, since too few high cards are left. Check the sequence."
        )
    races = stakes.races if stakes and situation.legal else []
    return PlayRanking(
        situation.keep,
        situation.role,
        situation.starter,
        situation.toss or None,
        (stakes.position.mine, stakes.position.theirs) if stakes else None,
        int(target),
        str(goal),
        play.plays,
        play.count,
        _rows(turn, explain) if situation.legal else (),
        tuple(turn.their_ranks.tolist()),
        Question(situation, stakes, {race: turn.chances(race) for race in races}),
        opponent,
        situation.they_hold or None,
        chances_are(turn.is_learnt) if stakes else None,
    )


def _rows(turn: Turn, explain: bool) -> tuple[PlayValue, ...]:
    legal, net = turn.situation.legal, turn.net_points
    points = [turn.situation.play.lay(card).plays[-1].points for card in legal]
    columns: list[Any] = [legal, points, net, shortfalls(net, SAME_POINTS)]
    if turn.stakes:
        purpose = [turn.stakes.plays_for(max(turn.wins))] * len(legal)
        columns += [turn.wins, shortfalls(turn.wins, SAME_CHANCE), turn.match_points, purpose]
        columns += skunk_chances(turn.stakes.races, turn.chances)
    rows = [PlayValue(*row) for row in zip(*columns, strict=True)]
    best, *others = (rows[at] for tier in tiers(net, turn.aims) for at in tier)
    return replace(best, replies=likely_replies(turn, best.card)) if explain else best, *others
