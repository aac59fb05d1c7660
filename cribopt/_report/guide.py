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
AFTERWARDS = "That is a whole game of cribbage. A full one is just the same, but to 121."
_FOR_THE_GO = "for the go: the last card of a count"


def next_step(view: DiscardView | PlayView) -> str:
    return _to_toss(view) if isinstance(view, DiscardView) else _to_lay(view)


def _to_toss(view: DiscardView) -> str:
    keep = richest_keep(view)
    task = f"Toss two, to {'your own' if view.role == DEALER else 'their'} crib."
    if not keep.total:
        return f"{task} Nothing scores yet, so keep cards that are close in rank."
    return f"{task} Keeping {named(keep.hand)} makes sure of {keep.total} points."


def _to_lay(view: PlayView) -> str:
    if len(view.legal) == 1:
        why = "" if len(view.hand) == 1 else f": any other would pass {LIMIT}"
        return f"Lay {pretty(view.legal)}{why}."
    card = richest_card(view)
    if items := play_of(view).lay(card).plays[-1].items:
        points = sum(item.points for item in items)
        return f"Lay {pretty([card])} to score {points}, for {pegged_for(items)}."
    task = "Lay a card. None scores now." if view.count else "Lead any card."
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
