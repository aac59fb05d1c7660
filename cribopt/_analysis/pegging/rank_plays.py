"""Rank the next card of the play."""

from dataclasses import dataclass, field, replace
from typing import Any

from cribopt._analysis.outcomes import read_rollout
from cribopt._analysis.pegging.turn import Question, Reply, Turn
from cribopt._analysis.winning.goals import SAME_POINTS, read_stakes, shortfalls
from cribopt._analysis.winning.races import skunk_chances
from cribopt._engine.situation import Situation
from cribopt._rules.cards import Card, Cards, some_cards, spelled
from cribopt._rules.notation import CardsLike, check_distinct, parse_card, parse_cards
from cribopt._rules.play import Play, PlayedCard, seat_name
from cribopt._rules.position import (
    MATCH_POINTS,
    MatchPointsLike,
    ScoreLike,
    Seats,
    only_role,
    read_seats,
    read_target,
)
from cribopt._rules.sequence import read_sequence, with_turn_for, written
from cribopt._rules.variant import USUAL, Variant, variant_for
from cribopt._support.choices import PEGGING_OPPONENTS
from cribopt._support.errors import CribbageError, check_choice, quoted, read_flag
from cribopt._support.results import Result, TableResult, plain
from cribopt._support.words import counted

_COLUMNS = (
    *("card", "points", "value", "behind"),
    *("win", "win_behind", "match_points", "error", "rolled"),
)
_ALL_KEPT = 'Give the {} that you kept, laid or not, and quote a sequence: --played "4 K"'


@dataclass(frozen=True)
class PlayValue(Result):
    """One card that you could lay.

    `points` is what it scores now, and `value` your points less theirs from here to the end of
    the play, `points` included. At a larger table it is your side's less the mean of the others'.
    The chances need a score. `plays_for` is what the cards are ordered by, as for a toss. With
    `explain`, the best card has the next seat's `replies`. `error` is half the width of a 95%
    interval for its gap to the best card, and `rolled` says that a rollout was asked for.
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
    error: float = 0.0
    rolled: bool = False


@dataclass(frozen=True)
class PlayRanking(TableResult):
    """Your legal cards, best first. There are none where you must say go.

    `played` is the cards laid so far. `opponent_holds` is the chance that an opponent still holds
    each rank, from ace to king. The `method` is "exact" where every hidden hand was searched, and
    otherwise "sampled" from so many `rollouts`. With a score, `chances` is "learnt" or "sampled" in
    the same way.
    """

    keep: tuple[Card, ...]
    role: str
    starter: Card | None
    toss: tuple[Card, ...] | None
    score: tuple[int, ...] | None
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
    players: int = 2
    variant: str = USUAL
    seat: int = 0
    rollouts: int | None = None
    method: str = "exact"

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
    role: str | None = None,
    seat: int | None = None,
    players: int = 2,
    variant: str = USUAL,
    played: CardsLike = "",
    starter: CardsLike | None = None,
    toss: CardsLike | None = None,
    score: ScoreLike | None = None,
    goal: str = "win",
    target: int | None = None,
    match_points: MatchPointsLike = MATCH_POINTS,
    opponent: str = "skilled",
    they_hold: CardsLike | None = None,
    explain: bool = False,
    rollout: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> PlayRanking:
    """Your next card, given those that you kept and the sequence `played` so far.

    Each value is that of the best continuation against the `opponent`: "skilled", "tips" or
    "random". `they_hold` is any cards that you know are still in their hand. `score` is the score
    at this moment, and a star in it can stand for the `role` or `seat`. `explain` adds their
    replies to the best card. `rollout` plays each card out so many times, from a `seed`.
    """
    table = variant_for(players, variant)
    kept = _some_cards(keep, table.kept, _ALL_KEPT.format(some_cards(table.kept)))
    remedy = f"Give the {some_cards(table.tossed)} that you tossed"
    tossed = () if toss is None else _some_cards(toss, table.tossed, remedy)
    cut = None if starter is None else parse_card(starter)
    known = () if they_hold is None else parse_cards(they_hold)
    seen = (*tossed, cut) if cut else tossed
    check_distinct(kept + seen + known)
    seats, target = read_seats(table, role, seat), read_target(target, table)
    stakes = read_stakes(score, table, seats, goal, target, match_points)
    check_choice("opponent", opponent, PEGGING_OPPONENTS)
    explain = read_flag("explain", explain)
    rolling = read_rollout(rollout, seed, jobs, scheduler, progress)
    seat, play = _read_play(played, table, stakes.position.seats if stakes else seats, kept, seen)
    if known:
        _check_they_can_hold(known, play, 1 - seat, kept + seen)
    situation = Situation(play, kept, seat, cut, tossed, known, str(opponent))
    stakes = stakes and stakes.in_seats((seat,))
    return ranking_of(Turn(situation, stakes, rolling), goal, target, explain, is_patient=True)


def _read_play(
    played: CardsLike, variant: Variant, seats: Seats, keep: Cards, seen: Cards
) -> tuple[int, Play]:
    """My seat and the play. Where a role leaves two seats, mine is the one whose turn it is."""
    remedy = f"--seat, from 0 who leads to {variant.players - 1} who deals"
    if not only_role(variant, seats):
        remedy = remedy if variant.players > 2 else "--dealer or --pone"
        raise CribbageError(f"Pegging advice needs your seat. Add {remedy}.")
    plays = {}
    for seat in seats:
        try:
            plays[seat] = read_sequence(
                played, variant, seat=seat, keep=keep, seen=seen, to_play=True
            )
        except CribbageError:
            if len(seats) == 1:
                raise
    found = [(seat, play) for seat, play in plays.items() if play.turn == seat or len(seats) == 1]
    if len(found) != 1:
        read_sequence(played, variant)  # A fault that needs no seat to see has its own message.
        raise CribbageError(
            f"The play does not show whether you are in seat {seats[0]} or {seats[1]}. "
            f"Add {remedy}."
        )
    return found[0]


def _some_cards(text: CardsLike, size: int, remedy: str) -> tuple[Card, ...]:
    cards = parse_cards(text)
    if len(cards) != size:
        given = f"{quoted(spelled(cards))} is not {counted(size, 'card')}"
        given = given if cards else "No cards were given"
        raise CribbageError(f"{given}. {remedy}.")
    return cards


def _check_they_can_hold(known: Cards, play: Play, seat: int, others: Cards) -> None:
    if play.players > 2:
        raise CribbageError("--they-hold is for two players, since it names no seat. Leave it out.")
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


def ranking_of(
    turn: Turn, goal: str, target: int, explain: bool = False, *, is_patient: bool = False
) -> PlayRanking:
    """`rank_plays`, for cards and a play that are already known to be legal.

    Each answer to a reply takes a search of its own. Early in the play those add up, and they are
    left out unless the caller `is_patient`.
    """
    situation, stakes, rollout = turn.situation, turn.stakes, turn.rollout
    play, seat = situation.play, situation.seat
    if play.turn not in (seat, None) and play.left[seat]:
        after = f"after {quoted(written(play))}" if play.history else "to lead"
        mended = with_turn_for(play, seat, situation.keep) if play.history else None
        raise CribbageError(
            f"It is {seat_name(play.turn or 0, play.players)}'s turn {after}. "
            "Add their card, or their go, to --played."
            + f" If an earlier go is missing, write it in, as in '{mended}'."
            * bool(mended)
        )
    if not turn.search.hidden.deals.size:
        raise CribbageError(
            f"No hand explains the opponent's gos by card {len(play.plays)} of "
            f"{quoted(written(play))}, since too few high cards are left. Check the sequence."
        )
    is_sampled = turn.is_sampled and bool(situation.legal)
    rollouts = rollout.play_outs if rollout else turn.search.hidden.deals.size
    return PlayRanking(
        keep=situation.keep,
        role=situation.role,
        starter=situation.starter,
        toss=situation.toss or None,
        score=stakes.position.scores if stakes else None,
        target=int(target),
        goal=str(goal),
        played=play.plays,
        count=play.count,
        plays=_rows(turn, explain, is_patient or turn.search.is_full) if situation.legal else (),
        opponent_holds=tuple(turn.search.their_ranks.tolist()),
        _question=Question(situation, stakes),
        opponent=situation.opponent,
        they_hold=situation.they_hold or None,
        chances=("sampled" if is_sampled else "learnt") if stakes else None,
        players=play.players,
        variant=situation.variant.name,
        seat=seat,
        rollouts=rollouts if is_sampled else None,
        method="sampled" if is_sampled else "exact",
    )


def _rows(turn: Turn, explain: bool, with_answers: bool) -> tuple[PlayValue, ...]:
    at = turn.situation
    columns: dict[str, list[Any]] = {
        "value": turn.net_points,
        "behind": shortfalls(turn.net_points, SAME_POINTS),
        "error": turn.errors,
    }
    if turn.stakes:
        columns["skunk"], columns["skunked"] = skunk_chances(turn.stakes.races, turn.chances)
        columns["win"], columns["match_points"] = turn.wins, turn.match_points
        columns["win_behind"] = shortfalls(turn.wins, turn.same_chance)
    best, *others = (
        PlayValue(
            card=card,
            points=at.play.points_with_go(card),
            plays_for=turn.plays_for,
            rolled=turn.rollout is not None,
            **{name: values[option] for name, values in columns.items()},
        )
        for option in turn.order
        for card in at.legal
        if card.rank - 1 == at.ranks[option]
    )
    if explain:
        best = replace(best, replies=tuple(turn.replies(turn.order[0], with_answers=with_answers)))
    return best, *others
