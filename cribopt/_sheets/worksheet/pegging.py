"""Pegging to score card by card, and the answers."""

from collections.abc import Callable
from random import Random

from cribopt._report.document.blocks import Rich
from cribopt._report.document.drawings import Pegging, Turn
from cribopt._report.document.pages import Section
from cribopt._report.near_misses import rulings
from cribopt._report.score import pegged_for
from cribopt._rules.cards import pretty
from cribopt._rules.play import GO, Play
from cribopt._rules.variant import Variant
from cribopt._sheets.worksheet.part import Part, Side
from cribopt._sheets.worksheet.pegging_lessons import deal_plays, near_misses
from cribopt._sheets.worksheet.plan import Plan

_TASK = (
    "The players lay these cards in turn, from the left. Under each card, write the count and "
    "the points that it pegs."
)
_GO = "**Go** after a card means that nobody could lay another. No other card pegs for a go."
_NO_GO = "None of them pegs for a go or for last card."
_KEY = "Under each card are the count and the points that it pegs, and then the reasons."


def pegging_part(rng: Random, variant: Variant, plan: Plan) -> Part:
    def side(lead: str, draw: Callable[[int, Play], Pegging]) -> Side:
        columns = 1 if plan.large_print else 2
        return Side(
            [Rich(lead)],
            lambda level: [Section("", [draw(*it) for it in level], 1, columns, divisible=True)],
        )

    levels = deal_plays(rng, variant, plan)
    has_go = any(turn.then_go for level in levels for play in level for turn in _turns(play))
    task = f"{_TASK} {_GO if has_go else _NO_GO}"
    return Part("Pegging", levels, side(task, _problem), side(_KEY, _answer))


def _turns(play: Play) -> list[Turn]:
    return [
        Turn(it.card, any(item.kind == GO for item in it.items), str(it.count), str(it.points))
        for it in play.plays
    ]


def _problem(place: int, play: Play) -> Pegging:
    return Pegging(place, [Turn(turn.card, turn.then_go) for turn in _turns(play)])


def _answer(place: int, play: Play) -> Pegging:
    scores = [
        f"**{pretty([laid.card])} pegs {laid.points}** for {pegged_for(laid.items)}."
        for laid in play.plays
        if laid.points
    ]
    lines = [" ".join(scores) or "Nothing scores.", *rulings(near_misses(play))]
    return Pegging(place, _turns(play), "\n".join(lines))
