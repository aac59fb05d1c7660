"""A pegging sequence as people write it, read into the state of the play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from cribopt._rules.cards import Card, spelled
from cribopt._rules.near_misses import NearMiss, in_the_play
from cribopt._rules.notation import CardsLike, as_text, check_distinct, pick, without
from cribopt._rules.play import GO, LIMIT, LOWEST_GO, Play, PlayedCard, seat_name
from cribopt._rules.sequence_steps import Step, steps_of
from cribopt._rules.variant import USUAL, Variant, variant_for
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.results import TableResult


@dataclass(frozen=True, slots=True)
class PlayScore(TableResult):
    """A pegging sequence, scored. Seat 0 leads and the last seat deals."""

    plays: tuple[PlayedCard, ...]
    totals: tuple[int, ...]
    _play: Play = field(repr=False, compare=False)
    near_misses: tuple[NearMiss, ...] = ()

    def _columns(self) -> list[str]:
        return ["card", "seat", "count", "points", "items"]

    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                "card": str(played.card),
                "seat": played.seat,
                "count": played.count,
                "points": played.points,
                "items": " ".join(item.kind for item in played.items),
            }
            for played in self.plays
        ]


def scored_play(score: PlayScore) -> Play:
    """The state of the play that a sequence ends in."""
    return score._play


def score_play(sequence: CardsLike, *, players: int = 2, variant: str = USUAL) -> PlayScore:
    """Score the cards of the play, listed in the order laid, with `go` where it is needed.

    >>> score_play("4 6 5").totals
    (5, 0)
    """
    play = read_sequence(sequence, variant_for(players, variant))
    misses = tuple(in_the_play(play.plays, LIMIT))
    return PlayScore(play.plays, play.totals, play, misses)


def read_sequence(
    sequence: CardsLike,
    variant: Variant,
    *,
    seat: int | None = None,
    keep: Sequence[Card] | None = None,
    seen: Sequence[Card] = (),
    to_play: bool = False,
) -> Play:
    """The play after a sequence, whose cards stay as they were written.

    `keep` is the cards of `seat`, where they are known, and `to_play` says that its turn is meant
    to be next. `seen` are cards that nobody can lay, such as that seat's toss and the starter.
    """
    check_distinct((*(keep or ()), *seen))
    steps = steps_of(as_text(sequence))
    reader = _Reader(steps, seat if keep else None, keep or (), seen, to_play)
    start = Play.start(variant)
    if plays := list(reader.readings(start)):
        plays = [play for play in plays if to_play and play.turn == seat] or plays
        if other := next((play for play in plays if play.plays != plays[0].plays), None):
            raise CribbageError(
                f"A go could be a seat's first or another's repeat, so this is either "
                f"'{_with_seats(plays[0])}' or '{_with_seats(other)}'. Write one of those."
            )
        return plays[0]
    guesses = set(reader.readings(start, guess=True)) if keep else set()
    guesses = {play for play in guesses if to_play and play.turn == seat} or guesses
    if len(guesses) == 1:
        return guesses.pop()
    if guesses:
        one, another = sorted(map(written, guesses))[:2]
        raise CribbageError(
            f"A go is missing, and the sequence could be '{one}' or '{another}'. Write in each go."
        )
    # The reading that got furthest is the one that the writer most likely meant.
    raise CribbageError(max(reader.faults, key=lambda fault: fault[0])[1])


def written(play: Play) -> str:
    """A sequence that reads back as this play. Gos name their seats only where they must."""
    text = play.spelled()
    if play.players == 2 or GO not in text:
        return text
    readings = _Reader(steps_of(text), None, (), ()).readings(Play.start(play.variant))
    return text if all(each.plays == play.plays for each in readings) else _with_seats(play)


def with_turn_for(play: Play, seat: int, keep: Sequence[Card]) -> str | None:
    """The same cards with the fewest gos added that make it a seat's turn, if any do."""
    reader = _Reader(steps_of(written(play)), seat, keep, ())
    guesses = reader.readings(Play.start(play.variant), guess=True)
    fitting = [each for each in guesses if each.turn == seat]
    return written(min(fitting, key=lambda each: len(each.history))) if fitting else None


def _with_seats(play: Play) -> str:
    words: list[str] = []
    gos: list[str] = []
    for seat, card, faced in play.history:
        if card is None:
            gos.append(f"{GO}@{seat}")
        else:
            # The gos that end a count are understood from the card that follows them.
            words, gos = [*words, *gos * (faced > 0), card], []
    return " ".join(words + gos)


class _IllegalError(Exception):
    """One reading of a sequence breaks a rule."""


class _Reader:
    def __init__(
        self,
        steps: list[Step],
        seat: int | None,
        keep: Sequence[Card],
        seen: Sequence[Card],
        to_play: bool = False,
    ) -> None:
        self.to_play = to_play
        self.steps, self.seat, self.keep, self.seen = steps, seat, keep, seen
        self.faults: list[tuple[int, str]] = []

    def readings(
        self, play: Play, done: int = 0, gos: int = 0, *, guess: bool = False
    ) -> Iterator[Play]:
        """The legal ends of the steps that remain. `gos` turns have gone since the last card."""
        if done == len(self.steps):
            yield play
            return
        step = self.steps[done]
        try:
            for after, turns in self._meanings(play, step, gos):
                yield from self.readings(after, done + 1, turns, guess=guess)
        except _IllegalError as fault:
            self.faults.append((done, f"At position {step.position}, {quoted(step.text)}: {fault}"))
        if guess and step.card and play.turn is not None and not self._why_no_go(play):
            yield from self.readings(play.go(), done, guess=True)

    def _meanings(self, play: Play, step: Step, gos: int) -> Iterator[tuple[Play, int]]:
        if step.card:
            yield self._lay(play, step.card), 0
        elif step.mark:
            yield self._marked(play, *step.mark), gos
        elif step.doubt:
            _refuse_if_true(step, play)
            yield play, gos
        elif step.seat is not None:
            yield self._go_by(play, step.seat), _turns_to(play, step.seat)
        else:
            if is_spare := _is_spare(play, gos):
                yield play, gos + 1
            # At a larger table a repeat may have been left out, so that the go is a later seat's.
            may_be_new = play.players > 2 or self._hands_me_the_turn(play, step)
            if not is_spare or (may_be_new and not self._why_no_go(play)):
                yield self._go(play), _turns_to(play, play.turn or 0)

    def _hands_me_the_turn(self, play: Play, go: Step) -> bool:
        """Whether a last go could be the opponent's, when I have asked what to lay next."""
        if not self.to_play or self.seat is None or go is not self.steps[-1]:
            return False
        return play.turn != self.seat and play.left[self.seat] > 0

    def _why_no_go(self, play: Play) -> str | None:
        if not play.count:
            return "nobody says go on a count of 0, and 31 needs no go. Remove it."
        if play.count < LOWEST_GO:
            return f"any card fits on {play.count}, so nobody can say go. Remove it."
        mine = self.seat is not None and play.turn == self.seat
        if mine and (fits := play.fitting(play.unplayed(play.turn or 0, self.keep))):
            return (
                f"you could lay {fits[0]} on {play.count}, and a player who can play must. "
                "Check the order of the cards."
            )
        return None

    def _go(self, play: Play) -> Play:
        if reason := self._why_no_go(play):
            raise _IllegalError(reason)
        return play.go()

    def _go_by(self, play: Play, seat: int) -> Play:
        """Any seat whose turn comes first has said go too."""
        if seat >= play.players:
            raise _IllegalError(f"a table of {play.players} has no such seat. Check the players.")
        if play.plays and (seat in play.passed or not play.left[seat]):
            while play.count and _turns_to(play, play.turn or 0) < _turns_to(play, seat):
                play = self._go(play)
            return play
        while play.turn != seat:
            play = self._go(play)
        return self._go(play)

    def _lay(self, play: Play, card: Card) -> Play:
        while not play.fitting([card]):
            play = self._go(play)
        seat = play.turn
        if seat is None and any(play.left):
            raise _IllegalError(
                f"the play ended at {play.plays[-1].count}, and five-card has no second count. "
                "Remove the cards that were not laid."
            )
        if seat is None:
            raise _IllegalError(
                f"all {len(play.plays)} cards have been laid. "
                "Remove the extra ones, or check the number of players."
            )
        if go := play.reneged(seat, card):
            raise _IllegalError(
                f"{seat_name(seat, play.players)} could have laid it on {go.faced} instead of "
                "saying go, which is a renege. Check the order of the cards and gos."
            )
        after = play.lay(card)
        self._check_pack(after, card)
        return after

    def _check_pack(self, play: Play, card: Card) -> None:
        """Refuse a card that its player cannot have held."""
        mine = () if self.seat is None else play.laid_by(self.seat)
        try:
            held = pick(mine, self.keep)
        except CribbageError:
            rest = spelled(without(self.keep, mine[:-1]))
            raise _IllegalError(
                f"it is your turn, and you hold {rest}. Check your seat and the order of the cards."
            ) from None
        # Where either the keep or the sequence gives a suit, the card has it.
        known = [laid if laid.suit else kept for laid, kept in zip(mine, held, strict=True)]
        others = [played.card for played in play.plays if played.seat != self.seat]
        cards = [*known, *without(self.keep, held), *self.seen, *others]
        if card.suit and cards.count(card) > 1:
            if card in self.keep and play.plays[-1].seat != self.seat:
                raise _IllegalError(
                    f"that card is yours, but {seat_name(play.plays[-1].seat, play.players)} "
                    "would lay it. Check your seat and the order of the cards."
                )
            raise _IllegalError(f"{card} is given twice, and a pack has only one. Change one.")
        if sum(other.rank == card.rank for other in cards) > 4:
            raise _IllegalError(
                f"that makes five {card[0]}s, and a pack has only four. Change one."
            )

    def _marked(self, play: Play, count: int | None, points: int | None) -> Play:
        """Check a forum mark. One that includes the point for a go shows that the count ended."""
        last = play.plays[-1]
        before_go = sum(item.points for item in last.items if item.kind != GO)
        if count == last.count and points in (None, before_go, last.points):
            return play
        if count == last.count and points == before_go + 1 and play.count >= LOWEST_GO:
            while play.count:
                play = self._go(play)
            return play
        raise _IllegalError(
            f"{last.card} makes the count {last.count} and scores {last.points}. "
            f"Correct the mark to ({last.count}-{last.points}), or check the cards."
        )


def _refuse_if_true(step: Step, play: Play) -> None:
    """Refuse cards that could as well be a mark about the card before them."""
    assert step.doubt
    (count, points), last = step.doubt, play.plays[-1]
    with_go = last.points + (play.count >= LOWEST_GO)
    if count in (None, last.count) and points in (None, last.points, with_go):
        raise CribbageError(
            f"{quoted(step.text)} after {last.card} could be cards, or a mark of its score. Put a "
            f"mark in parentheses, as ({last.count}-{last.points}), and spaces between cards."
        )


def _turns_to(play: Play, seat: int) -> int:
    """How many turns have gone since the last card, once a seat has had its own."""
    return (seat - play.plays[-1].seat - 1) % play.players + 1


def _is_spare(play: Play, gos: int) -> bool:
    """Whether a written go may tell nothing new: its seat has no cards, or has said it already."""
    if not play.plays:
        return False
    last = play.plays[-1]
    seat = (last.seat + 1 + gos) % play.players
    if not play.count:
        return not play.left[seat] or (last.count < LIMIT and gos < play.players)
    return seat != play.turn
