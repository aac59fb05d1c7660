"""What a drill says of an answer, and of a whole run."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cribopt._analysis.discard.ranking import DiscardRanking
from cribopt._coach.decisions import Decision, value_of
from cribopt._coach.drill_game import Drill
from cribopt._coach.drills import runner_up
from cribopt._coach.summary import summarise
from cribopt._controllers.training import CardFeedback, Feedback, TossFeedback
from cribopt._report.discard_reasons import reason
from cribopt._report.document.blocks import Block, Heading, Table
from cribopt._report.numbers import counted, number, signed
from cribopt._report.review import summary_blocks, verdict
from cribopt._report.score import aloud, items_table
from cribopt._report.stakes import sitting
from cribopt._rules.cards import SUITS, Card, Cards, card_of, pretty
from cribopt._rules.notation import without
from cribopt._rules.play import Play
from cribopt._rules.show import HandScore, meant
from cribopt._rules.views import PlayView, play_of

if TYPE_CHECKING:
    from cribopt._analysis.pegging.rank_plays import PlayValue

_UNSEEN = 0.005  # points that print as 0.00


def feedback_blocks(feedback: Feedback) -> Iterator[Block]:
    if isinstance(feedback, TossFeedback):
        yield _toss_answer(*feedback)
    elif isinstance(feedback, CardFeedback):
        yield from _card_answer(*feedback)
    else:
        yield from _count_answer(feedback)


def _toss_answer(decision: Decision, ranking: DiscardRanking) -> str:
    tosses = ranking.seat(decision.role)
    best, chosen = tosses[0], ranking.find(decision.role, decision.chosen)
    if decision.loss >= _UNSEEN:
        better = f"Toss {pretty(best.toss)} and keep {pretty(best.keep)}."
        return f"{_cost(decision)} {better}\n{reason(best, chosen)}"
    rival = runner_up(tosses)
    second = f"{pretty(rival.toss)} is {number(rival.behind)} points behind."
    return f"Right. {second}\n{reason(best, rival)}"


def is_right(score: HandScore) -> bool:
    return score.claim is not None and meant(score.claim) == score.total


def _count_answer(score: HandScore) -> Iterator[Block]:
    if is_right(score):
        ruling = "Right."
    elif score.muggins:
        ruling = (
            f"It is {score.total}. Muggins: your opponent takes the {score.muggins} you missed."
        )
    else:
        ruling = f"It is only {score.total}."
    flush = any(item.kind == "flush" for item in score.items)
    if len({card.suit for card in score.hand}) == 1 and not flush:
        ruling += " A flush in the crib needs the starter too."
    yield f"{ruling}\n{aloud(score.items)}"
    if score.items and not is_right(score):
        yield items_table(score.items)


def peg_setting(drill: Drill) -> str:
    kept = f"{pretty(drill.keep)}, and the starter is {pretty([drill.starter])}"
    return f"{sitting(drill.variant, (drill.seat,))} you kept {kept}. Play it out."


def _card_answer(
    decision: Decision, view: PlayView, options: "Sequence[PlayValue]"
) -> Iterator[Block]:
    play = play_of(view)
    best, chosen = options[0], value_of(decision.chosen[0], options)
    unseen = _unseen_ranks([*decision.held, view.starter, *(laid.card for laid in play.plays)])
    if decision.loss >= _UNSEEN:
        why = _why(play, decision.held, unseen, best, chosen)
        yield f"{_cost(decision)} Lay {pretty([best.card])}.\n{why}"
    else:
        rival = next(option for option in options if option.card.rank != chosen.card.rank)
        yield f"Right.\n{_why(play, decision.held, unseen, chosen, rival)}"
    rows = [
        [
            pretty([option.card]),
            pretty(_scoring_replies(play, option.card, unseen)) or "nothing",
            str(play.count + option.card.value),
            str(option.points),
            signed(option.value),
        ]
        for option in options
    ]
    yield Table(["Card", "They score with", "Count", "Points", "Net to the end"], rows, labels=2)


def _cost(decision: Decision) -> str:
    return f"{'' if decision.cause else 'Near enough. '}That costs {number(decision.loss)} points."


def _why(play: Play, held: Cards, unseen: Cards, better: "PlayValue", other: "PlayValue") -> str:
    one, another = pretty([better.card]), pretty([other.card])
    now = better.points - other.points
    later = better.value - other.value - now
    if now > 0:
        return f"{one} scores {now} more at once than {another}."
    if now < 0:
        return f"{another} scores {-now} more at once, but {one} nets {number(later)} more after."
    if later < _UNSEEN:
        return f"{one} and {another} are worth the same."
    said = f"{one} nets {number(later)} more than {another} in the rest of the play."
    threats, their_threats = (_scoring_replies(play, each.card, unseen) for each in (better, other))
    if len(threats) < len(their_threats):
        return f"{said} It leaves them fewer ranks to score with."
    after, rest = play.lay(better.card), without(held, [better.card])
    for reply in threats:
        answered = after.lay(reply)
        answers = [card for card in answered.fitting(rest) if answered.points_for(card)]
        if answers and answered.turn == play.turn:
            trap = f"their {pretty([reply])}, you score with {pretty(answers[:1])}"
            return f"{said} After {trap}."
    return said


def _unseen_ranks(seen: Sequence[Card]) -> Cards:
    """The ranks that the opponent could still hold."""
    ranks = [card.rank for card in seen]
    return tuple(card_of(rank) for rank in range(1, 14) if ranks.count(rank) < len(SUITS))


def _scoring_replies(play: Play, card: Card, unseen: Cards) -> list[Card]:
    """The ranks that would score if an opponent laid one next."""
    after, sides = play.lay(card), play.variant.sides
    if after.turn is None or sides[after.turn] == sides[play.turn or 0]:
        return []
    replies = (rank for rank in after.fitting(unseen) if not after.reneged(after.turn, rank))
    return [rank for rank in replies if after.points_for(rank)]


def closing_blocks(decisions: Sequence[Decision], counts: Sequence[HandScore]) -> Iterator[Block]:
    right = sum(decision.cause is None for decision in decisions) + sum(map(is_right, counts))
    lines = [f"You got {right} of {len(decisions) + len(counts)} right."]
    summary = summarise(decisions)
    if summary.mistakes:
        lines.append(verdict(summary))
    if counts:
        missed = counted(sum(score.muggins or 0 for score in counts), "point")
        hands = f"{sum(map(is_right, counts))} of {counted(len(counts), 'hand')}"
        lines.append(f"You counted {hands} correctly, and gave {missed} to muggins.")
    yield Heading("Summary")
    yield "\n".join(lines)
    yield from summary_blocks(summary, "Drill")
