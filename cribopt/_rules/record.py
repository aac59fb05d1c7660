"""What can be read from a game's events."""

from collections.abc import Iterable
from dataclasses import replace

from cribopt._rules import events as ev
from cribopt._rules.cards import spelled
from cribopt._rules.play import Play

# A toss or a card as text, or a count under muggins.
Choice = str | int


def seen_by(events: Iterable[ev.Event], seat: int) -> tuple[ev.Event, ...]:
    """The same events, with nothing left in them that a seat may not know."""
    return tuple(_masked(event, seat) for event in events)


def _masked(event: ev.Event, seat: int) -> ev.Event:
    match event:
        case ev.Started():
            return replace(event, seed=None)  # The seed gives away every card.
        case ev.Dealt():
            hands = tuple(hand if at == seat else () for at, hand in enumerate(event.hands))
            return replace(event, hands=hands, crib=(), starter=None)
        case ev.Tossed() if event.seat != seat:
            return replace(event, cards=())
    return event


def choices_in(events: Iterable[ev.Event]) -> list[Choice]:
    """Every seat's choices, in order. With the terms of the game, they replay it."""
    choices: list[Choice] = []
    for event in events:
        match event:
            case ev.Tossed():
                choices.append(spelled(event.cards))
            case ev.Laid():
                choices.append(str(event.card))
            case ev.Claimed():
                choices.append(event.claim)
    return choices


def play_after(play: Play, event: ev.Event) -> Play:
    """The state of the play, once one more event has happened."""
    if isinstance(event, ev.Laid):
        return play.lay(event.card)
    return play.go() if isinstance(event, ev.SaidGo) else play
