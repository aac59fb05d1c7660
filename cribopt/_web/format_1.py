"""Games in a browser's store of format 1, when muggins had other rules.

An overclaim was free, and a card that ended the count was claimed together with its go.
"""

from collections.abc import Iterable

from cribopt._controllers.against_computer import PlayController, Terms
from cribopt._rules import events as ev
from cribopt._rules.record import Choice
from cribopt._rules.show import meant, show_points


def replayed(terms: Terms, choices: Iterable[Choice]) -> PlayController:
    """The game with each claim made into those that peg the same points today."""
    controller = PlayController(terms)
    for choice in choices:
        if isinstance(choice, str):
            controller.replay(choice)
            continue
        claim, worth = meant(choice), _worth(controller.events[-1])
        followed = {type(event) for event in controller.replay(min(claim, worth))}
        if ev.WonGo in followed and ev.SaidGo not in followed:
            controller.replay(1 if claim > worth else 0)
    return controller


def _worth(event: ev.Event) -> int:
    if isinstance(event, ev.Shown):
        return show_points(event.cards, event.starter, crib=event.crib)
    return sum(item.points for item in event.items) if isinstance(event, ev.Laid) else 1
