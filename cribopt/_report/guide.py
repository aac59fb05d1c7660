"""The guide to a first game: what to do next, and why points were scored.

It goes by the scorer alone, so that its advice is what a beginner could have seen for themselves.
"""

from collections.abc import Iterator, Sequence

from cribopt._coach.exercises import richest_card, richest_keep
from cribopt._controllers.against_computer import YOU
from cribopt._report.document.blocks import Block, Heading
from cribopt._report.score import items_table, pegged_for
from cribopt._rules import events as ev
from cribopt._rules.cards import named, pretty
from cribopt._rules.play import GO, LIMIT, OPEN_TO_TENS
from cribopt._rules.position import DEALER
from cribopt._rules.show import Combination, combinations, show_points
from cribopt._rules.views import DiscardView, PlayView, play_of
from cribopt._support.words import counted

THE_SHOW = (
    "Now the show. Each hand is scored with the starter: pone's, then the dealer's, and last "
    "the dealer's crib."
)
AFTERWARDS = "That is a whole game of cribbage, and you have met all its rules."
_FOR_THE_GO = "for the go, since no other card could follow"


def next_step(view: DiscardView | PlayView) -> str:
    return _to_toss(view) if isinstance(view, DiscardView) else _to_lay(view)


def _to_toss(view: DiscardView) -> str:
    keep = richest_keep(view)
    crib = "You deal, so the crib is yours" if view.role == DEALER else "The crib is theirs"
    if not keep.total:
        return f"{crib}. Toss two. Nothing scores yet, so keep cards that are close in rank."
    return f"{crib}. Toss two. Keeping {named(keep.hand)} makes sure of {keep.total} points."


def _to_lay(view: PlayView) -> str:
    card = richest_card(view)
    if items := play_of(view).lay(card).plays[-1].items:
        points = sum(item.points for item in items)
        return f"Lay a card. {pretty([card])} would score {points}, for {pegged_for(items)}."
    if len(view.legal) == 1:
        why = "your last card" if len(view.hand) == 1 else f"the only card that fits under {LIMIT}"
        return f"Lay {pretty(view.legal)}, {why}."
    task = "Lay a card. None scores now." if view.count else "Lead any card, to start a count."
    risky = [card for card in view.legal if view.count + card.value in OPEN_TO_TENS]
    if not 0 < len(risky) < len(view.legal):
        return task
    made = view.count + risky[0].value
    return f"{task} Avoid {pretty(risky[:1])}: any 10, J, Q or K would then make {made + 10}."


def why_scored(events: Sequence[ev.Event], at: int) -> list[str]:
    """The reasons, if that event is a score from the cut or the play."""
    scored, cause = events[at], events[at - 1]
    if not isinstance(scored, ev.Scored):
        return []
    who = "You score" if scored.seat == YOU else "Computer scores"
    match cause:
        case ev.Cut():
            return [f"{who} {scored.points} for his heels, since the starter is a jack."]
        case ev.WonGo():
            return [f"{who} {scored.points} {_FOR_THE_GO}."]
        case ev.Laid(count=count, items=items):
            return [f"{who} {item.points} {_reason(item, count)}." for item in items]
    return []


def _reason(item: Combination, count: int) -> str:
    if item.kind == GO:
        return _FOR_THE_GO
    if item.kind in ("pair", "run"):
        return f"for {pegged_for([item])}: {named(item.cards)}"
    return f"for making the count {count}: {' + '.join(pretty([card]) for card in item.cards)}"


def why_shown(shown: ev.Shown) -> Iterator[Block]:
    if items := combinations(shown.cards, shown.starter, crib=shown.crib):
        yield items_table(items)


def since_your_move(events: Sequence[ev.Event]) -> list[str]:
    """Why points were scored by the person's last move of this deal, and after it."""
    lines: list[str] = []
    for at, event in enumerate(events):
        if isinstance(event, ev.Dealt) or (isinstance(event, ev.Laid) and event.seat == YOU):
            lines = []
        lines += why_scored(events, at)
    return lines


def latest_points(events: Sequence[ev.Event]) -> list[Block]:
    """How each point was scored in the last deal that has had its cut."""
    blocks: list[Block] = []
    for at, event in enumerate(events):
        if isinstance(event, ev.Cut):
            blocks = []
        blocks += why_scored(events, at)
        if isinstance(event, ev.Shown):
            total = show_points(event.cards, event.starter, crib=event.crib)
            whose = "Your" if event.seat == YOU else "Computer's"
            title = f"{whose} {'crib' if event.crib else 'hand'}: {counted(total, 'point')}"
            blocks += [Heading(title), *why_shown(event)]
    return blocks
