"""The guide to a first game: what to do next, and why points were scored.

Its reasons come from the scorer alone, so that a beginner could have seen them for themselves.
"""

from collections.abc import Iterator, Sequence

from cribopt._coach.exercises import richest_card, richest_keep
from cribopt._controllers.against_computer import YOU
from cribopt._controllers.learning import certain_points, guided_choice
from cribopt._report.document.blocks import Block, Heading
from cribopt._report.score import items_table, pegged_for
from cribopt._rules import events as ev
from cribopt._rules.cards import Card, in_order, named, pretty
from cribopt._rules.notation import without
from cribopt._rules.play import GO, LIMIT, OPEN_TO_TENS, Play
from cribopt._rules.position import DEALER
from cribopt._rules.show import Combination, combinations, show_points
from cribopt._rules.views import DiscardView, PlayView, play_of
from cribopt._support.words import counted, listed

THE_SHOW = (
    "Now the show. Each hand is scored with the starter: pone's, then the dealer's, and last "
    "the dealer's crib."
)
AFTERWARDS = "That is a whole game of cribbage. A full one is just the same, but to 121."
_FOR_THE_GO = "for the go: the last card of a count"
_PASSED_OVER = "Another choice scores more now, but wins less often."


def next_step(view: DiscardView | PlayView) -> str:
    return _to_toss(view) if isinstance(view, DiscardView) else _to_lay(view)


def _to_toss(view: DiscardView) -> str:
    toss = guided_choice(view)
    keep, points = named(without(view.hand, toss)), certain_points(view, toss)
    task = f"Toss two, to {'your own' if view.role == DEALER else 'their'} crib."
    advice = f"Keeping {keep} makes sure of {points} points." if points else f"Keep {keep}."
    if points < richest_keep(view).total:
        return f"{task} {advice} {_PASSED_OVER}"
    return f"{task} {advice}" if points else f"{task} Nothing scores yet. {advice}"


def _to_lay(view: PlayView) -> str:
    if len(view.legal) == 1:
        why = "" if len(view.hand) == 1 else f": any other would pass {LIMIT}"
        return f"Lay {pretty(view.legal)}{why}."
    (card,) = guided_choice(view)
    play, task = play_of(view), f"{'Lay' if view.count else 'Lead'} {pretty([card])}"
    laid = play.lay(card).plays[-1]
    if laid.points:
        task += f" to score {laid.points}, for {pegged_for(laid.items)}"
    if laid.points < play.points_with_go(richest_card(view)):
        return f"{task}. {_PASSED_OVER}"
    if laid.points:
        return f"{task}."
    task = f"No card scores now. {task}." if view.count else f"{task}."
    risky = [each for each in in_order(view.legal) if _is_open_to_tens(play, each)]
    if not risky or card in risky:
        return task
    names, made = listed([pretty([each]) for each in risky]), view.count + risky[0].value
    return f"{task} Avoid {names}: any 10, J, Q or K would then make {made + 10}."


def _is_open_to_tens(play: Play, card: Card) -> bool:
    after = play.lay(card)
    return after.count in OPEN_TO_TENS and after.turn != play.turn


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
