"""What an answer was worth, and why: for a drill, and for `why` in a game."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cribopt._coach.decisions import Decision, value_of
from cribopt._coach.puzzles import CardPuzzle, Graded, Puzzle, TossPuzzle, rival_card, rival_toss
from cribopt._controllers.training import Feedback
from cribopt._report.decisions import cost_of
from cribopt._report.discard_reasons import reason_at_any_score
from cribopt._report.document.blocks import Block, Table
from cribopt._report.near_misses import hand_rulings
from cribopt._report.numbers import number, signed
from cribopt._report.score import aloud, items_table
from cribopt._report.stakes import (
    VISIBLE,
    VISIBLE_CHANCE,
    Chances,
    aim,
    chance_cells,
    chance_headers,
    is_certain,
)
from cribopt._rules.cards import SUITLESS, SUITS, Card, named, pretty
from cribopt._rules.show import HandScore, meant

if TYPE_CHECKING:
    from cribopt._analysis.pegging.rank_plays import PlayValue
    from cribopt._engine.situation import Situation

NEAR_ENOUGH = "Near enough"
_CALLED = {"inaccuracy": "An inaccuracy.", "mistake": "A mistake.", "blunder": "A blunder."}


def feedback_blocks(feedback: Feedback) -> Iterator[Block]:
    if isinstance(feedback, HandScore):
        yield from _count_answer(feedback)
    else:
        yield from _answer(*feedback, opening="", right="Right.")


def why_chosen(graded: Graded) -> Iterator[Block]:
    verb = "tossed" if isinstance(graded.puzzle, TossPuzzle) else "laid"
    opening = f"You {verb} {named(graded.decision.chosen)}. "
    return _answer(*graded, opening=opening, right="That was best.")


def why_best(puzzle: Puzzle) -> Iterator[Block]:
    return _answer(puzzle, puzzle.judge(puzzle.best), opening="", right="")


def is_a_best(decision: Decision) -> bool:
    """Whether a choice loses too little to print."""
    if decision.goal_loss is None:
        return decision.loss < VISIBLE
    return decision.goal_loss < VISIBLE_CHANCE


def _answer(puzzle: Puzzle, decision: Decision, *, opening: str, right: str) -> Iterator[Block]:
    is_best = is_a_best(decision)
    called = _CALLED.get(decision.severity or "", f"{NEAR_ENOUGH}.")
    verdict = opening + (right if is_best else f"{called} That costs {cost_of(decision)}.")
    if isinstance(puzzle, TossPuzzle):
        yield f"{verdict} {_about_tosses(puzzle, decision, is_best)}".strip()
    else:
        better = "" if is_best else f" Lay {pretty(decision.best)}."
        yield f"{verdict}{better}\n{_about_cards(puzzle, decision, is_best)}".strip()
        yield _cards_table(puzzle)


def _about_tosses(puzzle: TossPuzzle, decision: Decision, is_best: bool) -> str:
    best, other = puzzle.options[0], puzzle.ranking.find(puzzle.role, decision.chosen)
    said = f"Toss {named(best.toss)} and keep {named(best.keep)}."
    if is_best:
        best, other = other, rival_toss(puzzle.options, other)
        said = f"{named(other.toss)} is {number(other.behind)} points behind."
        said = "" if puzzle.stakes else said
    said += f"\n{reason_at_any_score(best, other)}"
    if puzzle.stakes:
        chances = _side_by_side(named(best.toss), best, named(other.toss), other)
        said += f"\nTossing {chances}"
    return said.lstrip("\n")


def _side_by_side(one: str, first: Chances, other: str, second: Chances) -> str:
    if aim(first) != aim(second):
        return f"{one} {aim(first)}, and {other} {aim(second)}."
    roughly = "" if is_certain([first, second]) else ", in round figures"
    return f"{one} or {other} {aim(first)}{roughly}."


def _about_cards(puzzle: CardPuzzle, decision: Decision, is_best: bool) -> str:
    from cribopt._report.card_reasons import card_reason  # It loads the networks.

    best, other = puzzle.options[0], value_of(decision.chosen[0], puzzle.options)
    if is_best:
        if (rival := rival_card(puzzle.options, other)) is None:
            return "You have no other card to lay."
        best, other = other, rival
    why = card_reason(puzzle.turn, best, other)
    if not puzzle.stakes:
        return why
    said = _side_by_side(pretty([best.card]), best, pretty([other.card]), other)
    return f"{why}\n{said}"


def _cards_table(puzzle: CardPuzzle) -> Table:
    """With a score, the chances take the count's room on a phone."""
    from cribopt._analysis.pegging.turn import goes_out  # It loads the networks.

    at, best, stakes = puzzle.situation, puzzle.options[0], puzzle.stakes

    def answered_by(option: "PlayValue") -> str:
        is_out = goes_out(at, stakes, option.card.rank - 1)
        return pretty([] if is_out else scoring_replies(at, option.card)) or "nothing"

    rows = [
        [
            pretty([option.card]),
            answered_by(option),
            *([] if stakes else [str(at.play.count + option.card.value)]),
            str(option.points),
            signed(option.value),
            *chance_cells(option, best)[:2],
        ]
        for option in {option.card: option for option in puzzle.options}.values()
    ]
    header = ["Card", "They score with", *([] if stakes else ["Count"]), "Points", "Net"]
    return Table([*header, *chance_headers(best)[:2]], rows, labels=2)


def scoring_replies(at: "Situation", card: Card) -> list[Card]:
    """The ranks that an opponent could still hold, and that would score if laid next."""
    after, sides = at.play.lay(card), at.variant.sides
    if after.turn is None or sides[after.turn] == sides[at.seat]:
        return []
    laid = (played.card for played in at.play.plays)
    seen = [each.rank for each in (*at.hand, *at.toss, at.starter, *laid) if each]
    unseen = (card for card in SUITLESS if seen.count(card.rank) < len(SUITS))
    replies = (rank for rank in after.fitting(unseen) if not after.reneged(after.turn, rank))
    return [rank for rank in replies if after.points_for(rank)]


def is_right(score: HandScore) -> bool:
    return score.claim is not None and meant(score.claim) == score.total


def _count_answer(score: HandScore) -> Iterator[Block]:
    if is_right(score):
        ruling = "Right."
    elif score.awarded != score.total:
        ruling = f"It is {score.total}, so you missed {score.muggins}."
    else:
        ruling = f"It is only {score.total}, so you claimed {score.muggins} too many."
    yield "\n".join([ruling, aloud(score.items), *hand_rulings(score)])
    if score.items and not is_right(score):
        yield items_table(score.items)
