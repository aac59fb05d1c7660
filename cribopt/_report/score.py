"""A hand counted aloud, and a pegging sequence card by card."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cribopt._report.document.blocks import Block, Table
from cribopt._report.near_misses import hand_rulings, rulings
from cribopt._rules.cards import Card, pretty
from cribopt._rules.play import GO, LOWEST_GO, Play, seat_name
from cribopt._rules.sequence import PlayScore, scored_play
from cribopt._rules.show import NINETEEN, Combination, HandScore, settle
from cribopt._support.words import listed

_UNITS = (  # noqa: SIM905 - one word a line would hide the order
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_ALIKE = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}


def in_words(points: int) -> str:
    """A number below 40."""
    if points < 20:
        return _UNITS[points]
    tens = "twenty" if points < 30 else "thirty"
    return f"{tens}-{_UNITS[points % 10]}" if points % 10 else tens


class Call(NamedTuple):
    """One step of a count aloud, and the combinations that it is for."""

    words: str
    items: Sequence[Combination]


def aloud(items: Sequence[Combination]) -> str:
    """A hand as players count it: `Fifteen two, fifteen four, and a pair is six.`"""
    if not items:
        return "Nineteen, as players call a hand that scores nothing."
    return ", ".join(call.words for call in calls(items)).capitalize() + "."


def calls(items: Sequence[Combination]) -> list[Call]:
    said, total = [], 0
    for name, some in _groups(items):
        total += sum(item.points for item in some)
        said.append(Call(f"{name} {in_words(total)}", some))
    if len(said) > 1 and items[-1].kind != "fifteen":
        said[-1] = Call("and " + said[-1].words, said[-1].items)
    return said


def _groups(items: Sequence[Combination]) -> Iterator[tuple[str, list[Combination]]]:
    """What is said before each running total, and what it covers."""
    yield from (("fifteen", [item]) for item in items if item.kind == "fifteen")
    pairs = [item for item in items if item.kind == "pair"]
    alike = Counter(item.cards[0].rank for item in pairs)
    if list(alike.values()) == [1, 1]:
        yield "two pairs are", pairs
    else:
        for rank, many in alike.items():
            yield f"{_ALIKE[2 * many]} is", [item for item in pairs if item.cards[0].rank == rank]
    if runs := [item for item in items if item.kind == "run"]:
        several, length = in_words(len(runs)), in_words(runs[0].points)
        yield f"{several} runs of {length} are" if runs[1:] else f"a run of {length} is", runs
    for item in items:
        if item.kind in ("flush", "nobs"):
            yield "a flush is" if item.kind == "flush" else "one for nobs is", [item]


def pegged_for(items: Iterable[Combination]) -> str:
    """What a card scored for in the play: `fifteen and a run of three`."""
    return " and ".join(map(_name_in_play, items))


def _name_in_play(item: Combination) -> str:
    if item.kind == "pair":
        return _ALIKE[item.points]
    if item.kind == "run":
        return f"a run of {in_words(item.points)}"
    return "the go" if item.kind == GO else item.kind


def items_table(items: Iterable[Combination]) -> Table:
    """Each combination with its cards, and the running total."""
    rows, total = [], 0
    for item in items:
        total += item.points
        rows.append([item.kind.capitalize(), pretty(item.cards), str(item.points), str(total)])
    return Table(["For", "Cards", "Points", "Total"], rows, labels=2)


def hand_blocks(score: HandScore) -> Iterator[Block]:
    cut = f"with starter {pretty([score.starter])}" if score.starter else "with no starter"
    held = f"{'The crib' if score.crib else 'The hand'} {pretty(score.hand)}, {cut},"
    verdict = "" if score.claim is None else "\n" + claim_verdict(score.total, score.claim)
    yield f"{held} scores {score.total}.{verdict}"
    yield aloud(score.items)
    if score.items:
        yield items_table(score.items)
    if said := hand_rulings(score):
        yield "\n".join(said)
    if note := suits_note(score):
        yield note


def claim_verdict(points: int, claim: int) -> str:
    awarded, forfeit = settle(points, claim)
    said = f"A claim of {claim}" + (", meaning 0," if claim == NINETEEN else "")
    if not forfeit:
        return f"{said} is right. You peg {awarded}."
    slip = f"misses {forfeit}" if awarded < points else f"is {forfeit} too many"
    return f"{said} {slip}. Muggins: you peg {awarded}, your opponent {forfeit}."


def suits_note(score: HandScore) -> str:
    if all(card.suit for card in (*score.hand, *filter(None, [score.starter]))):
        return ""
    if not score.possible:
        return "Suits were left out, and could add nothing here."
    chances = " or ".join("a flush" if kind == "flush" else kind for kind in score.possible)
    return f"Suits were left out: {chances} could add to this. Give them to find out."


def play_blocks(score: PlayScore) -> Iterator[Block]:
    play = scored_play(score)
    names = [seat_name(seat, play.players) for seat in range(play.players)]
    totals = [f"{name} pegs {total}" for name, total in zip(names, play.totals, strict=True)]
    yield f"{listed(totals)}.".capitalize()
    if play.variant.has_partners:
        theirs, dealers = play.side_totals
        yield f"Pone's side pegs {theirs}, and the dealer's side {dealers}."
    yield play_table(play)
    if score.near_misses:
        yield "\n".join(rulings(score.near_misses))
    if play.turn is not None and play.count:
        yield f"The count stands at {play.count}, with {names[play.turn]} to play."
    elif play.turn is not None:
        yield f"The count starts again, with {names[play.turn]} to lead."
    elif any(play.left):
        yield "The play is over. The cards that are left are not laid."
    if play.players > 2 and (cards := _laid_without_a_go(play)):
        yield (
            f"No go is written just before {pretty(cards)}, so the next seat is taken to have "
            "played. If it could not, write the go: it changes the seats that follow."
        )


def _laid_without_a_go(play: Play) -> list[Card]:
    """Cards laid so late in a count that their seat might have said go instead."""
    return [
        move.card
        for before, move in pairwise(play.history)
        if before.card and move.card and move.faced >= LOWEST_GO and move.seat != before.seat
    ]


def play_table(play: Play) -> Table:
    """Who laid each card and who said go, with the count and the points."""
    rows, plays = [], iter(play.plays)
    for move in play.history:
        name = seat_name(move.seat, play.players).removeprefix("the ").capitalize()
        if move.card is None:
            rows.append([name, GO, "", "", ""])
        else:
            laid = next(plays)
            points = str(laid.points or "")
            rows.append(
                [name, pretty([laid.card]), pegged_for(laid.items), str(laid.count), points]
            )
    return Table(["Player", "Card", "Scores for", "Count", "Points"], rows, labels=3)
