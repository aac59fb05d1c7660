"""Drills of one motif, dealt until it is what puts the best choice ahead of its rival."""

from collections.abc import Iterator
from itertools import combinations, islice
from math import inf
from random import Random

from cribopt._analysis.motifs.cards import Choice, may_be
from cribopt._analysis.motifs.names import LATE_MOTIFS, TOSS_MOTIFS
from cribopt._analysis.pegging.turn import card_with
from cribopt._coach.endgame_drills import kept_from, late_cards, late_tosses
from cribopt._coach.grading import Method
from cribopt._coach.puzzles import CardPuzzle, Puzzle, TossPuzzle, runner_up
from cribopt._engine.evaluate import card_opinions, for_points
from cribopt._engine.situation import Situation
from cribopt._rules.cards import DECK, JACK, SUITLESS, Card, Cards, in_order
from cribopt._rules.notation import without
from cribopt._rules.play import Play
from cribopt._rules.position import DEALER, PONE, Seats, role_of
from cribopt._support.choices import EASY, HARD, MEDIUM
from cribopt._support.errors import CribbageError

# The least and most points by which the best choice leads at a first look. Its rival must be an
# error too.
_LEADS = {EASY: (0.6, inf), MEDIUM: (0.3, 2.0), HARD: (0.2, 0.8)}
# So that a hopeless search still ends.
_MOST_TOSSES, _MOST_DEALS, _MOST_SEARCHED = 4000, 3200, 400
_DEALS_AT_ONCE = 16
_ROLES = {"generous-toss": PONE, "starved-crib": DEALER}
# In the others, the two cards score alike at once.
_OF_POINTS = ("missed-points", "unsafe-pair", "greedy-play")
# These are clearest, and quickest to find, with so many cards in hand.
_HELD = {"last-card": (3,), "lost-go": (2, 3), "missed-31": (2, 3), "missed-trap": (2, 3)}


def motif_drill(random: Random, seats: Seats, method: Method, level: str, motif: str) -> Puzzle:
    """In whichever of the `seats` it first turns up."""
    if role := _ROLES.get(motif):
        seats = tuple(seat for seat in seats if role_of(method.variant, seat) == role)
        if not seats:
            raise CribbageError(f"The motif {motif} is for the other role. Use --{role}.")
    for puzzle in _likely(random, seats, method, level, motif):
        if (found := puzzle.motif) and found.name == motif and puzzle.judge(puzzle.rival).severity:
            return puzzle
    raise CribbageError(f"No drill of {motif} turned up. Try another level, seat or motif.")


def _likely(
    random: Random, seats: Seats, method: Method, level: str, motif: str
) -> Iterator[Puzzle]:
    batches, (least, most) = range(_MOST_DEALS // _DEALS_AT_ONCE), _LEADS[level]
    if motif in LATE_MOTIFS:
        late = late_tosses if motif in TOSS_MOTIFS else late_cards
        for _ in batches:
            yield from late(random, random.choice(seats), method, HARD, _DEALS_AT_ONCE)
    elif motif in TOSS_MOTIFS:
        for _ in range(_MOST_TOSSES):
            held = in_order(random.sample(DECK, method.variant.dealt))
            puzzle = TossPuzzle(held, (random.choice(seats),), method.model)
            if least <= runner_up(puzzle.options).behind <= most:
                yield puzzle
    else:
        choices = (each for _ in batches for each in _choices(random, method, least, most))
        likely = (each.at for each in choices if each.at.seat in seats and _suits(motif, each))
        yield from (CardPuzzle(at.hand, at) for at in islice(likely, _MOST_SEARCHED))


def _suits(motif: str, choice: Choice) -> bool:
    at = choice.at
    is_level = at.play.points_for(choice.better) == at.play.points_for(choice.worse)
    is_in_time = motif not in _HELD or len(at.hand) in _HELD[motif]
    if motif == "no-answer" and _answered(at, choice.better) <= _answered(at, choice.worse):
        return False
    if motif == "missed-trap" and not _could_trap(at.hand):
        return False
    return (is_level or motif in _OF_POINTS) and is_in_time and may_be(motif, choice)


def _could_trap(hand: Cards) -> bool:
    """Whether two of the cards make a run with a five or a jack."""
    pairs = combinations({card.rank for card in hand}, 2)
    threes = ({*pair, caught} for pair in pairs for caught in (5, JACK))
    return any(len(three) == 3 and max(three) - min(three) == 2 for three in threes)


def _answered(at: Situation, card: Card) -> int:
    """How many ranks of reply to a card I could score on."""
    after, rest = at.play.lay(card), without(at.hand, [card])
    if after.turn is None:
        return 0
    plays = (after.lay(reply) for reply in after.fitting(SUITLESS))
    return sum(any(map(play.points_for, play.fitting(rest))) for play in plays)


def _choices(random: Random, method: Method, least: float, most: float) -> list[Choice]:
    """From some deals that the network plays, all at once: each turn at which it has a clear best
    card, with the next best. That is many times as quick as a search."""
    variant, found = method.variant, []
    deals: list[tuple[Play, list[Cards], Card]] = []
    for _ in range(_DEALS_AT_ONCE):
        starter, *cards = random.sample(DECK, variant.pack_size)
        seats = range(variant.players)
        keeps = [kept_from(cards[seat :: variant.players], seat, variant) for seat in seats]
        deals.append((Play.start(variant), keeps, starter))
    while deals := [deal for deal in deals if deal[0].turn is not None]:
        turns = [
            Situation(play, keeps[play.turn or 0], play.turn or 0, cut)
            for play, keeps, cut in deals
        ]
        asked = [(at, for_points(variant)) for at in turns if len(at.ranks) > 1]
        opinions = iter(card_opinions(asked) if asked else ())
        for place, at in enumerate(turns):
            cards = list(at.legal)
            if len(at.ranks) > 1:
                gaps = next(opinions).gaps
                order = (-gaps).argsort()
                cards = [card_with(at, at.ranks[option]) for option in order]
                if least <= -gaps[order[1]] <= most:
                    found.append(Choice(at, cards[0], cards[1]))
            deals[place] = (at.play.lay(cards[0]) if cards else at.play.go(), *deals[place][1:])
    random.shuffle(found)
    return found
