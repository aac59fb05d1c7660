"""One more step of a rollout, on the toss screen or the peg screen."""

from collections.abc import Sequence

from cribopt._analysis.discard import rank_discards as tosses
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.pegging import rank_plays as plays
from cribopt._analysis.pegging.turn import Turn
from cribopt._analysis.winning.goals import WIN
from cribopt._report.stakes import Chances, how_sure
from cribopt._rules.cards import Cards, named
from cribopt._rules.notation import CardsLike
from cribopt._rules.position import ScoreLike, read_target
from cribopt._support.errors import CribbageError
from cribopt._web.blocks import Json
from cribopt._web.facts import table_named
from cribopt._web.leaders import leaders
from cribopt._web.rollout_step import RolloutStep, step_after
from cribopt._web.routes.pegging import has_a_card_to_lay, read_turn
from cribopt._web.routes.toss import read_setting


def roll_tosses(
    cards: CardsLike,
    table: str,
    role: str,
    seat: int | None = None,
    score: ScoreLike | None = None,
    target: int | None = None,
    steps: int = 0,
    totals: str = "",
) -> Json:
    """`steps` and `totals` are those of the last answer."""
    variant, step = table_named(table), step_after(steps, totals)
    seats, stakes, target = read_setting(variant, role, seat, score, target)
    dealt = tosses.read_dealt(cards, None, variant)[0]
    terms = tosses.Terms(None, target, WIN, rollout=step)
    ranking = tosses.ranking_of(dealt, Model(variant), seats, stakes, terms)
    rows = [row for row in ranking.seat(role) if row.rolled]
    return _so_far(rows, [row.toss for row in rows], step) | {"steps": steps + 1}


def roll_cards(
    keep: CardsLike,
    table: str,
    seat: int,
    toss: CardsLike = "",
    starter: CardsLike = "",
    played: CardsLike = "",
    score: ScoreLike | None = None,
    target: int | None = None,
    steps: int = 0,
    totals: str = "",
) -> Json:
    """The same for a card. `score` is from before the cut."""
    variant, step = table_named(table), step_after(steps, totals)
    target = read_target(target, variant)
    at, stakes = read_turn(variant, keep, seat, toss, starter, played, score, target)
    if not has_a_card_to_lay(at, stakes):
        raise CribbageError("You have no card to lay here. Roll out on your own turn.")
    rows = plays.ranking_of(Turn(at, stakes, step), WIN, target).plays
    return _so_far(rows, [(row.card,) for row in rows], step) | {"steps": steps + 1}


def _so_far(rows: Sequence[Chances], choices: Sequence[Cards], step: RolloutStep) -> Json:
    said = how_sure(rows, [named(cards) for cards in choices], step.play_outs)
    return {
        "leaders": leaders(rows, choices),
        "verdict": " ".join(said)
        or f"After {step.play_outs:,} play-outs each, nothing separates them.",
        "totals": step.totals,
    }
