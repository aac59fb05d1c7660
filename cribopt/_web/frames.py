"""A game as a film: how the table looks, and what is said, after each thing that happens."""

from collections.abc import Iterator, Sequence

from cribopt._report.commentary import NAMES, Commentary
from cribopt._rules import events as ev
from cribopt._rules.cards import Cards, in_order
from cribopt._rules.notation import without
from cribopt._rules.show import combinations
from cribopt._rules.variant import variant_for
from cribopt._web.blocks import Json
from cribopt._web.lanes import Lanes
from cribopt._web.places import calls_json

# How long the page should leave a frame up: not at all, a moment, a while, or until a tap.
_AT_ONCE, _BRIEF, _LONG, _TAP = "none", "brief", "long", "tap"


class Film:
    """Follows the events that the person in chair 0 may see, from the first."""

    def __init__(self, terms: ev.Started) -> None:
        self._variant, self._names = variant_for(terms.players, terms.variant), NAMES[terms.players]
        self._commentary, self._lanes = Commentary(terms), Lanes(terms.scores)
        self._words: list[str] = []
        self._start_deal(terms.dealer, (), 0)

    def _start_deal(self, dealer: int, hand: Cards, size: int) -> None:
        self._dealer, self._hand, self._holding = dealer, hand, [size] * self._variant.players
        self._keep = hand
        self._crib, self._starter = self._variant.from_pack * bool(size), ""
        self._pile: list[Json] = []
        self._shows: list[Json] = []
        self._count = 0

    def frame(self, pause: str = _AT_ONCE, lit: Sequence[int] = ()) -> Json:
        """`lit` is places in the last of the `shows`, or else in the `pile`."""
        return self._lanes.as_json() | {
            "names": self._names.seats,
            "sides": self._names.sides,
            "deal": self._commentary.deals,
            "dealer": self._dealer,
            "hand": in_order(self._hand),
            "keep": in_order(self._keep),
            "holding": [*self._holding],
            "crib": self._crib,
            "starter": self._starter,
            "pile": [*self._pile],
            "count": self._count,
            "shows": [*self._shows],
            "lit": lit,
            "words": " ".join(self._words),
            "pause": pause,
        }

    def follow(self, event: ev.Event) -> Iterator[Json]:
        if isinstance(event, ev.Dealt) and self._shows:
            yield self.frame(_TAP)
        words = self._commentary.hear(event)
        if words or isinstance(event, ev.Tossed):
            self._words = words
        match event:
            case ev.Dealt():
                self._start_deal(event.dealer, event.hands[0], self._variant.dealt)
                yield self.frame()
            case ev.Tossed(seat, cards):
                self._give_up(seat, cards, self._variant.tossed)
                self._keep = self._hand
                self._crib += self._variant.tossed
                yield self.frame()
            case ev.Cut(starter):
                self._starter = starter
                yield self.frame(_LONG)
            case ev.Laid():
                yield self._laid(event)
            case ev.Shown():
                yield from self._shown(event, words)
            case ev.Scored():
                self._lanes.move(event.side, event.score)
                if event.source in (ev.HAND, ev.CRIB):
                    self._shows[-1] = self._shows[-1] | {"points": event.points}
                yield self.frame(_LONG if words else _BRIEF)
            case ev.SaidGo() | ev.WonGo() | ev.Claimed() | ev.Ended() if words:
                yield self.frame(_LONG)

    def _give_up(self, seat: int, cards: Cards, many: int) -> None:
        self._holding[seat] -= many
        if seat == 0:
            self._hand = without(self._hand, cards)

    def _laid(self, event: ev.Laid) -> Json:
        self._give_up(event.seat, (event.card,), 1)
        before = self._pile if event.count > event.card.value else []
        self._pile, self._count = [*before, {"card": event.card, "seat": event.seat}], event.count
        items = () if self._commentary.counts_own(event.seat) else event.items
        scoring = max((len(item.cards) for item in items), default=0)
        lit = range(len(self._pile) - scoring, len(self._pile))
        return self.frame(_LONG if items else _BRIEF, list(lit))

    def _shown(self, event: ev.Shown, words: list[str]) -> Iterator[Json]:
        cards, title = in_order(event.cards), self._commentary.title_of(event)
        self._hand, self._pile, self._count = (), [], 0
        self._holding, self._crib = [0] * len(self._holding), self._crib * (not event.crib)
        self._shows.append({"title": title, "cards": cards, "points": None})
        self._words = words[:1]
        yield self.frame(_LONG)
        if self._commentary.counts_own(event.seat):
            return
        items, said = combinations(cards, event.starter, crib=event.crib), []
        for call in calls_json((*cards, event.starter), items):
            said.append(call["words"])
            self._words = [", ".join(said).capitalize()]
            yield self.frame(_LONG, call["places"])
        self._words = words[1:]
        if not items:
            self._shows[-1] = self._shows[-1] | {"points": 0}
            yield self.frame(_LONG)
