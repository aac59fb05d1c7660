"""A whole game, as one state machine that waits for choices and records what follows."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import fields
from random import Random
from typing import Any, Self

from cribopt._rules import events as ev
from cribopt._rules.cards import DECK, Card, in_order, spelled
from cribopt._rules.notation import CardsLike, parse_cards, read_toss
from cribopt._rules.play import GO, Play, PlayedCard, read_card
from cribopt._rules.position import (
    MATCH_POINTS,
    MatchPointsLike,
    from_side,
    read_match_points,
    read_target,
    role_of,
    skunk_in,
)
from cribopt._rules.record import seen_by
from cribopt._rules.show import heels, settle, show_points
from cribopt._rules.variant import BEST_HAND, USUAL, Variant, variant_for
from cribopt._rules.views import DiscardView, Player, PlayView
from cribopt._support.errors import (
    CribbageError,
    check_range,
    quoted,
    read_flag,
)
from cribopt._support.results import plain
from cribopt._support.seeds import check_seed, derived_seed, fresh_seed

DISCARD, PLAY, CLAIM, OVER = "discard", "play", "claim", "over"

# The rules below pause at each choice: they yield whose it is, and are sent the answer.
_Choice = tuple[str, int, DiscardView | PlayView | None]
_Rules = Generator[_Choice, Any, None]


class _GameOver(Exception):
    pass


class Game:
    """A game of cribbage for two, three or four, with seats numbered from 0.

    Give it players with `run`, or make the choices yourself: `phase` says whether seat `turn`
    must `discard`, `play` or `claim`, and each of those returns the events that followed. Gos,
    the cut and the counting need no call. An illegal choice is refused and changes nothing.

    The cards depend on `seed` alone. To set up a position, give `scores` by side, and `packs`:
    for each of the first deals, every hand from the dealer's left, then the card that three
    players deal to the crib, then the starter. A game of five-card from 0-0 starts with three for
    last.
    """

    def __init__(
        self,
        *,
        players: int = 2,
        variant: str = USUAL,
        target: int | None = None,
        match_points: MatchPointsLike = MATCH_POINTS,
        muggins: bool = False,
        seed: int | None = None,
        dealer: int = 0,
        scores: Sequence[int] | None = None,
        packs: Iterable[CardsLike] = (),
    ) -> None:
        self._variant = table = variant_for(players, variant)
        players, target = table.players, read_target(target, table)
        check_range("dealer", dealer, 0, players - 1)
        seed = fresh_seed() if seed is None else seed
        check_seed(seed)
        self._scores = _starting_scores(scores, table.side_count, target)
        worth = read_match_points(match_points)
        self._terms = ev.Started(
            players,
            target,
            worth,
            read_flag("muggins", muggins),
            int(seed),
            int(dealer),
            self.scores,
            table.name,
        )
        self._packs = [_stacked(pack, table) for pack in packs]
        self._rngs = [Random(derived_seed(seed, f"seat {seat}")) for seat in range(players)]
        self._events: list[ev.Event] = [self._terms]
        self._rules = self._game(Random(derived_seed(seed, "shuffle")))
        self._choice: _Choice | None = next(self._rules)

    @classmethod
    def replay(cls, events: Iterable[ev.Event | Mapping[str, Any]]) -> Self:
        """The game that some events, or their `to_dict()`, record, as far as their last choice."""
        try:
            record = [plain(event) for event in events]
            record[0] = {"variant": USUAL, **record[0]}  # Release 1.0 recorded none.
            terms = {field.name: record[0][field.name] for field in fields(ev.Started)}
            packs = [_pack_of(event) for event in record if event["type"] == "dealt"]
            game = cls(**terms, packs=packs)
            for event in record:
                if event["type"] == "tossed":
                    game.discard(event["cards"])
                elif event["type"] == "laid":
                    game.play(event["card"])
                elif event["type"] == "claimed":
                    game.claim(event["claim"])
        except (LookupError, TypeError):
            raise CribbageError(
                "These events do not start a game. Give a game's own events."
            ) from None
        if plain(game.events[: len(record)]) != record:
            raise CribbageError("These events do not follow the rules. Give a game's own events.")
        return game

    @property
    def phase(self) -> str:
        """`discard`, `play`, `claim` (under muggins only) or `over`."""
        return self._choice[0] if self._choice else OVER

    @property
    def turn(self) -> int | None:
        """The seat that must choose."""
        return self._choice[1] if self._choice else None

    @property
    def view(self) -> DiscardView | PlayView | None:
        """What that seat may see, when it must discard or play."""
        return self._choice[2] if self._choice else None

    @property
    def scores(self) -> tuple[int, ...]:
        """By side. Partners sit opposite, so seats 0 and 2 of four are side 0."""
        return tuple(self._scores)

    @property
    def events(self) -> tuple[ev.Event, ...]:
        """Everything that has happened, hidden cards included."""
        return tuple(self._events)

    def events_for(self, seat: int) -> tuple[ev.Event, ...]:
        """The same events as one seat saw them: with no seed, and no card before it is shown."""
        check_range("seat", seat, 0, self._variant.players - 1)
        return seen_by(self._events, seat)

    @property
    def result(self) -> ev.Ended | None:
        """The `winner` (a side), `scores`, `skunk` (0 to 2) and `match_points`, once it is over."""
        last = self._events[-1]
        return last if isinstance(last, ev.Ended) else None

    def discard(self, cards: CardsLike) -> tuple[ev.Event, ...]:
        """Toss cards to the crib."""
        view = self.view
        if not isinstance(view, DiscardView):
            raise self._out_of_turn(DISCARD)
        return self._answer(in_order(read_toss(cards, view.hand, self._variant.tossed)))

    def play(self, card: CardsLike) -> tuple[ev.Event, ...]:
        """Lay a card."""
        view = self.view
        if not isinstance(view, PlayView):
            raise self._out_of_turn(PLAY)
        if type(card) is not Card or card not in view.legal:
            card = read_card(card, view.hand, view.legal)
        return self._answer(card)

    def claim(self, points: int | None = None) -> tuple[ev.Event, ...]:
        """Under muggins, count the card, go, hand or crib of the last event. `None` is right."""
        if self.phase != CLAIM:
            raise self._out_of_turn(CLAIM)
        if points is not None:
            check_range("A claim", points, 0, BEST_HAND)
        return self._answer(points)

    def run(self, players: Sequence[Player]) -> ev.Ended:
        """Play to the end with a player in each seat. They never miscount."""
        if len(players) != self._terms.players:
            raise CribbageError(f"The game has {self._terms.players} seats. Give a player each.")
        while self._choice:
            _, seat, view = self._choice
            if isinstance(view, PlayView):
                self.play(players[seat].play(view))
            elif isinstance(view, DiscardView):
                self.discard(players[seat].discard(view))
            else:
                self.claim()
        assert self.result
        return self.result

    def _out_of_turn(self, phase: str) -> CribbageError:
        if self.phase == OVER:
            return CribbageError(f"The game is over, so nobody can {phase}. Start another.")
        return CribbageError(f"Nobody can {phase} now. Seat {self.turn} must {self.phase}.")

    def _answer(self, answer: object) -> tuple[ev.Event, ...]:
        known = len(self._events)
        try:
            self._choice = self._rules.send(answer)
        except _GameOver:
            self._choice = None
        return tuple(self._events[known:])

    def _game(self, shuffle: Random) -> _Rules:
        players, dealer = self._terms.players, self._terms.dealer
        if not any(self._scores):
            self._peg((dealer + 1) % players, ev.LAST, self._variant.for_last)
        while True:
            pack: Sequence[Card] = shuffle.sample(DECK, self._variant.pack_size)
            yield from self._deal(dealer, self._packs.pop(0) if self._packs else pack)
            dealer = (dealer + 1) % players

    def _deal(self, dealer: int, pack: Sequence[Card]) -> _Rules:
        players, size = self._variant.players, self._variant.dealt
        # These lists run from the dealer's left round to the dealer.
        seats = [(dealer + 1 + place) % players for place in range(players)]
        hands = [in_order(pack[place * size :][:size]) for place in range(players)]
        *crib, starter = pack[players * size :]
        by_seat = tuple(hands[seats.index(seat)] for seat in range(players))
        self._events.append(ev.Dealt(dealer, self.scores, by_seat, tuple(crib), starter))

        keeps, tosses = [], []
        for place, (seat, hand) in enumerate(zip(seats, hands, strict=True)):
            toss = yield DISCARD, seat, DiscardView(hand, **self._in_sight(seat, place))
            self._events.append(ev.Tossed(seat, toss))
            keeps.append(tuple([card for card in hand if card not in toss]))
            tosses.append(toss)
            crib += toss

        self._events.append(ev.Cut(starter))
        self._peg(dealer, ev.HEELS, heels(starter, self._variant))
        yield from self._play(seats, keeps, tosses, starter)
        for seat, keep in zip(seats, keeps, strict=True):
            self._events.append(ev.Shown(seat, keep, starter, crib=False))
            yield from self._count(seat, ev.HAND, show_points(keep, starter))
        self._events.append(ev.Shown(dealer, in_order(crib), starter, crib=True))
        yield from self._count(dealer, ev.CRIB, show_points(crib, starter, crib=True))

    def _play(
        self,
        seats: list[int],
        keeps: list[tuple[Card, ...]],
        tosses: list[tuple[Card, ...]],
        starter: Card,
    ) -> _Rules:
        play, held = Play.start(self._variant), list(keeps)
        while (place := play.turn) is not None:
            seat, hand = seats[place], held[place]
            if legal := play.fitting(hand):
                view = PlayView(
                    hand,
                    **self._in_sight(seat, place),
                    legal=legal,
                    keep=keeps[place],
                    toss=tosses[place],
                    starter=starter,
                    _play=play,
                )
                card = yield PLAY, seat, view
                held[place] = tuple([other for other in hand if other != card])
                play = play.lay(card)
                yield from self._laid(seat, play.plays[-1])
            else:
                self._events.append(ev.SaidGo(seat))
                before, play = play.plays[-1], play.go()
                if go := play.plays[-1].points - before.points:
                    yield from self._go(seats[before.seat], go)

    def _laid(self, seat: int, laid: PlayedCard) -> _Rules:
        """Under muggins a go has its own claim, since its winner cannot always see it coming."""
        muggins = self._terms.muggins
        items = tuple([item for item in laid.items if not (muggins and item.kind == GO)])
        points = sum([item.points for item in items])
        self._events.append(ev.Laid(seat, laid.card, laid.count, items))
        if points or muggins:
            yield from self._count(seat, ev.PEG, points)
        if go := laid.points - points:
            yield from self._go(seat, go)

    def _go(self, seat: int, points: int) -> _Rules:
        self._events.append(ev.WonGo(seat))
        yield from self._count(seat, ev.PEG, points)

    def _in_sight(self, seat: int, place: int) -> dict[str, Any]:
        """The fields that both views have besides the hand."""
        terms, scores = self._terms, from_side(self._scores, seat)
        return {
            "role": role_of(self._variant, place),
            "seat": place,
            "players": terms.players,
            "my_score": scores[0],
            "opp_score": max(scores[1:]),
            "target": terms.target,
            "match_points": terms.match_points,
            "rng": self._rngs[seat],
            "variant": terms.variant,
            "_scores": scores,
        }

    def _count(self, seat: int, source: str, points: int) -> _Rules:
        forfeit = 0
        if self._terms.muggins:
            claim = yield CLAIM, seat, None
            claim = points if claim is None else int(claim)
            self._events.append(ev.Claimed(seat, claim, points))
            points, forfeit = settle(points, claim)
        self._peg(seat, source, points)
        if forfeit:
            # The player on the left is an opponent at any table.
            self._peg((seat + 1) % self._terms.players, ev.MUGGINS, forfeit)

    def _peg(self, seat: int, source: str, points: int) -> None:
        if not points:
            return
        terms, scores = self._terms, self._scores
        side = self._variant.sides[seat]
        scores[side] = min(scores[side] + points, terms.target)
        self._events.append(ev.Scored(seat, side, source, points, scores[side]))
        if scores[side] == terms.target:
            skunk = skunk_in(scores, terms.target)
            self._events.append(ev.Ended(side, self.scores, skunk, terms.match_points[skunk]))
            raise _GameOver


def _pack_of(deal: Mapping[str, Any]) -> list[str]:
    if not all(deal["hands"]):
        raise CribbageError("These events hide some cards. Give a game's own events, whole.")
    first = deal["dealer"] + 1
    hands = deal["hands"][first:] + deal["hands"][:first]
    return [*(card for hand in hands for card in hand), *deal["crib"], deal["starter"]]


def _stacked(pack: CardsLike, variant: Variant) -> tuple[Card, ...]:
    cards = parse_cards(pack)
    if len(cards) != variant.pack_size or not all(card.suit for card in cards):
        raise CribbageError(
            f"{quoted(spelled(cards))} is not a deal. Give {variant.pack_size} cards with suits."
        )
    return cards


def _starting_scores(scores: Sequence[int] | None, sides: int, target: int) -> list[int]:
    if scores is None:
        return [0] * sides
    if not isinstance(scores, tuple | list) or len(scores) != sides:
        raise CribbageError(f"scores cannot be {quoted(scores)}. Give {sides} numbers, one a side.")
    for score in scores:
        check_range("A score", score, 0, target - 1)
    return [int(score) for score in scores]
