"""What a drill says before its question, and of a whole run."""

from collections.abc import Iterator, Sequence

from cribopt._coach.decisions import Decision
from cribopt._coach.drill_game import Drill
from cribopt._coach.puzzles import CardPuzzle
from cribopt._coach.summary import summarise
from cribopt._report.decisions import DRILL, summary_blocks, verdict
from cribopt._report.document.blocks import Block, Heading
from cribopt._report.feedback import is_right
from cribopt._report.stakes import sitting, the_score
from cribopt._rules.cards import Card, Cards, pretty
from cribopt._rules.show import HandScore
from cribopt._rules.variant import Variant
from cribopt._support.words import counted


def _kept(variant: Variant, seat: int, keep: Cards, toss: Cards, starter: Card | None) -> str:
    tossed = f" and tossed {pretty(toss)}" if toss else ""
    cut = f", and the starter is {pretty([starter])}" if starter else ""
    return f"{sitting(variant, (seat,))} you kept {pretty(keep)}{tossed}{cut}."


def peg_setting(drill: Drill) -> str:
    return f"{_kept(drill.variant, drill.seat, drill.keep, (), drill.starter)} Play it out."


def card_setting(puzzle: CardPuzzle) -> str:
    at = puzzle.situation
    kept = _kept(at.variant, at.seat, at.keep, at.toss, at.starter)
    return f"{the_score(puzzle.stakes)}\n{kept}" if puzzle.stakes else kept


def closing_blocks(decisions: Sequence[Decision], counts: Sequence[HandScore]) -> Iterator[Block]:
    right = sum(decision.cause is None for decision in decisions) + sum(map(is_right, counts))
    lines = [f"You got {right} of {len(decisions) + len(counts)} right."]
    summary = summarise(decisions)
    if summary.mistakes:
        lines.append(verdict(summary))
    if counts:
        missed = counted(sum(score.muggins or 0 for score in counts), "point")
        hands = f"{sum(map(is_right, counts))} of {counted(len(counts), 'hand')}"
        lines.append(f"You counted {hands} correctly, and were out by {missed} in all.")
    yield Heading("Summary")
    yield "\n".join(lines)
    yield from summary_blocks(summary, DRILL)
