"""Wording that the deck's text and chart share."""

from math import floor, log10

from cribopt._analysis.discard.seat_values import facing_with
from cribopt._report.numbers import percent
from cribopt._report.stats_words import ranks
from cribopt._sweep.query.answer import DealCount, DeckAnswer
from cribopt._sweep.query.conditions import SUBJECTS
from cribopt._sweep.query.parser import TAKEN


def share_of(share: float, places: int = 1) -> str:
    """A percentage, with the places that it needs to differ from none and from all."""
    nearest = min(share, 1 - share)
    if nearest < 1e-12:
        return percent(share, 0)
    return percent(share, max(places, -1 - floor(log10(nearest))))


def one_in(odds: float) -> str:
    """To three figures: `1 in 378,000`."""
    places = 2 - floor(log10(odds))
    rounded = f"{round(odds, places):,.{max(places, 0)}f}"
    return f"1 in {rounded.rstrip('0').rstrip('.') if places > 0 else rounded}"


def how_many(count: DealCount) -> str:
    """`8,008 of 20,358,520 deals: 0.039%, or 1 in 2,540`."""
    if not count.deals:
        return "no deal is as given"
    if not count.one_in or count.matching == count.deals:
        return f"{'all' if count.one_in else 'none'} of {count.deals:,} deals"
    odds = f", or {one_in(count.one_in)}" if count.share <= 0.5 else ""
    return f"{count.matching:,} of {count.deals:,} deals: {share_of(count.share)}{odds}"


def asked(answer: DeckAnswer) -> str:
    """The deals in question."""
    if answer.condition and answer.given:
        return f"“{answer.condition}”, given “{answer.given}”"
    return f"“{text}”" if (text := answer.condition or answer.given) else "every deal"


def grouping(answer: DeckAnswer) -> str:
    return "the points taken from the hand" if answer.by == TAKEN else answer.by or ""


def group_heading(answer: DeckAnswer) -> str:
    return grouping(answer)[:1].upper() + grouping(answer)[1:]


def group_name(answer: DeckAnswer, count: DealCount) -> str:
    name = count.group or ""
    return ranks(name) if answer.by in SUBJECTS else name.replace("-", "−")


def is_by_figure(answer: DeckAnswer) -> bool:
    names = {count.group for role in answer.roles for count in answer.seat(role).groups}
    return answer.by not in (None, *SUBJECTS, TAKEN) and not names <= {"yes", "no"}


def method_of(answer: DeckAnswer) -> str:
    facing = facing_with(answer.players, answer.opponent, answer.pegging)
    if answer.method == "exact":
        return f"Exact over every deal, tossing for points against {facing}."
    part = "pegging is learnt, and the crib" if answer.method == "learnt" else "crib is"
    return f"Every deal is counted, tossing for points against {facing}. The {part} modelled."
