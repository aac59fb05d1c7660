"""Advice in a line, for a person who is in the middle of a game."""

from cribopt._analysis.discard.rank_discards import rank_discards
from cribopt._arena.simple import tips_choice
from cribopt._report.text import percent, signed
from cribopt._rules.cards import in_order, pretty
from cribopt._rules.views import DiscardView, PlayView, play_of


def toss_hint(view: DiscardView, goal: str) -> str:
    ranking = rank_discards(
        view.hand,
        role=view.role,
        players=view.players,
        score=view.score if view.players == 2 else None,
        goal=goal,
        target=view.target,
        match_points=view.match_points,
    )
    best = ranking.seat(view.role)[0]
    advice = f"toss {pretty(in_order(best.toss))} and keep {pretty(in_order(best.keep))}"
    return f"Hint: {advice} ({signed(best.total)} points{_chance(best.win)})."


def play_hint(view: PlayView, goal: str) -> str:
    if view.players > 2:
        card = tips_choice(play_of(view), view.legal)
        return f"Hint: lay {pretty([card])}, by rule of thumb. This play is not solved."

    from cribopt._analysis.pegging.rank_plays import (
        rank_position,  # Needs numba, which is slow to import.
    )

    best = rank_position(
        play_of(view),
        view.keep,
        view.role,
        starter=view.starter,
        toss=view.toss,
        score=view.score,
        goal=goal,
        target=view.target,
        match_points=view.match_points,
    ).plays[0]
    worth = f"{signed(best.value)} points in the rest of the play"
    return f"Hint: lay {pretty([best.card])} ({worth}{_chance(best.win)})."


def _chance(win: float | None) -> str:
    return "" if win is None else f", {percent(win)} to win"
