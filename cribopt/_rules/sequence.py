"""A pegging sequence as people write it, read into the state of the play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from cribopt._rules.cards import Card, spelled
from cribopt._rules.notation import CardsLike, as_text, check_distinct, pick, without
from cribopt._rules.play import GO, LIMIT, LOWEST_GO, Play, PlayedCard, seat_name
from cribopt._rules.sequence_steps import Step, steps_of
from cribopt._rules.variant import SIX_CARD, Variant, variant_for
from cribopt._support.errors import CribbageError, quoted
from cribopt._support.results import TableResult


@dataclass(frozen=True, slots=True)
class PlayScore(TableResult):
    """A pegging sequence, scored. Seat 0 leads and the last seat deals."""

    plays: tuple[PlayedCard, ...]
    totals: tuple[int, ...]
    _play: Play = field(repr=False, compare=False)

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


def score_play(sequence: CardsLike, *, players: int = 2) -> PlayScore:
    """Score the cards of the play, listed in the order laid, with `go` where it is needed.

    >>> score_play("4 6 5").totals
    (5, 0)
    """
    play = read_sequence(sequence, variant=variant_for(players))
    return PlayScore(play.plays, play.totals, play)


def read_sequence(
    sequence: CardsLike,
    *,
    variant: Variant = SIX_CARD,
    seat: int | None = None,
    keep: Sequence[Card] | None = None,
    seen: Sequence[Card] = (),
) -> Play:
    """The play after a sequence, whose cards stay as they were written.

    `keep` is the four cards of `seat`, where they are known. `seen` are cards that nobody can
    lay, such as that seat's toss and the starter.
    """
    check_distinct((*(keep or ()), *seen))
    reader = _Reader(steps_of(as_text(sequence)), seat if keep else None, keep or (), seen)
    start = Play.start(variant)
    # At a larger table a go may also be meant for the next seat that has not yet said it.
    for repeats in (True, False) if variant.players > 2 else (True,):
        for play in reader.readings(start, repeats=repeats):
            return play
    guesses = set(reader.readings(start, guess=True)) if keep else set()
    if len(guesses) == 1:
        return guesses.pop()
    if guesses:
        one, other = sorted(play.spelled() for play in guesses)[:2]
        raise CribbageError(
            f"A go is missing, and the sequence could be '{one}' or '{other}'. Write in each go."
        )
    # The reading that got furthest is the one that the writer most likely meant.
    raise CribbageError(max(reader.faults, key=lambda fault: fault[0])[1])


class _IllegalError(Exception):
    """One reading of a sequence breaks a rule."""


class _Reader:
    def __init__(
        self, steps: list[Step], seat: int | None, keep: Sequence[Card], seen: Sequence[Card]
    ) -> None:
        self.steps, self.seat, self.keep, self.seen = steps, seat, keep, seen
        self.faults: list[tuple[int, str]] = []

    def readings(
        self, play: Play, done: int = 0, gos: int = 0, *, repeats: bool = True, guess: bool = False
    ) -> Iterator[Play]:
        """The legal ends of the steps that remain. `gos` were written since the last card."""
        if done == len(self.steps):
            yield play
            return
        step = self.steps[done]
        try:
            if step.card:
                after, gos = self._lay(play, step.card), 0
            elif step.mark:
                after = self._marked(play, *step.mark)
            elif step.doubt:
                _refuse_if_true(step, play)
                after = play
            else:
                after, gos = play if _is_spare(play, gos, repeats) else self._go(play), gos + 1
        except _IllegalError as fault:
            self.faults.append((done, f"At position {step.position}, {quoted(step.text)}: {fault}"))
        else:
            yield from self.readings(after, done + 1, gos, repeats=repeats, guess=guess)
        if guess and step.card and play.turn is not None and not self._why_no_go(play):
            yield from self.readings(play.go(), done, guess=True)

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

    def _lay(self, play: Play, card: Card) -> Play:
        while not play.fitting([card]):
            play = self._go(play)
        seat = play.turn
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


def _is_spare(play: Play, gos: int, repeats: bool) -> bool:
    """Whether a written go tells nothing new: its seat is out of cards, or has said it already."""
    if not play.plays:
        return False
    last = play.plays[-1]
    seat = (last.seat + 1 + gos) % play.players
    if not play.count:
        return not play.left[seat] or (last.count < LIMIT and gos < play.players)
    return repeats and seat != play.turn
