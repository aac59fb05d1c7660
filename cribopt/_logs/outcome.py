"""What a logged deal scored, as far as its cards show."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from cribopt._logs.deal_log import LoggedDeal, Scores
from cribopt._logs.gaps import known
from cribopt._logs.own_play import OwnPlay
from cribopt._logs.unseen_points import Shown, most_points
from cribopt._rules.cards import DECK, Card, Cards, card_of
from cribopt._rules.show import heels, show_points
from cribopt._rules.variant import CRIB_SIZE


class Exit(NamedTuple):
    """A side that may have gone out, and the lowest that the scores can have been then."""

    side: int
    least: Scores

    @classmethod
    def of(cls, side: int, least: Sequence[int], target: int) -> "Exit":
        return cls(side, (*least[:side], target, *least[side + 1 :]))


class Outcome(NamedTuple):
    """Sides go from the player's own, round to the left. Missing suits leave a range of scores."""

    least: Scores
    most: Scores
    lacks: str | None = None  # What was not known, if the count stopped: "play", "hand" or "crib".
    exits: tuple[Exit, ...] = ()  # One for each side that may have gone out.
    is_over: bool = False  # Whether one surely did.

    @property
    def sure_exit(self) -> Exit | None:
        """That of the side that won, whatever the suits were."""
        return self.exits[0] if self.is_over and len(self.exits) == 1 else None


class _Step(NamedTuple):
    seat: int
    points: int
    unseen: int = 0  # The most that missing suits add.


def keep_of(deal: LoggedDeal, own: OwnPlay, seat: int) -> Cards | None:
    if seat == own.seat:
        return own.keep
    return _whole(deal.opp_keep) or (None if own.play.left[seat] else own.play.laid_by(seat))


def _whole(cards: Cards | None) -> Cards | None:
    return cards if cards and known(cards) == cards else None


def _steps(deal: LoggedDeal, own: OwnPlay | None) -> Iterator[_Step | str]:
    """In the order of counting, up to the first thing that is not known."""
    dealer, starter = deal.variant.players - 1, deal.starter
    if starter is None or not known([starter]) or deal.role is None:
        yield "play"
        return
    yield _Step(dealer, heels(starter, deal.variant))
    if own is None:
        yield "play"
        return
    yield from (_Step(played.seat, played.points) for played in own.play.plays)
    if own.play.turn is not None:
        yield "play"
        return
    yield from _show_steps(deal, own, starter)


def _show_steps(deal: LoggedDeal, own: OwnPlay, starter: Card) -> Iterator[_Step | str]:
    players, crib = deal.variant.players, (*(own.toss or ()), *(_whole(deal.opp_toss) or ()))
    hands = [(seat, Shown(keep_of(deal, own, seat) or ())) for seat in range(players)]
    hands.append((players - 1, Shown(crib if len(crib) == CRIB_SIZE else (), is_crib=True)))
    # A side's hands are bounded together, since they cannot both have one card.
    shown, most = defaultdict[int, list[Shown]](list), Counter[int]()
    for seat, hand in hands:
        if not hand.cards:
            yield "crib" if hand.is_crib else "hand"
            return
        side, points = deal.variant.sides[seat], hand.points(starter)
        shown[side].append(hand)
        before, most[side] = most[side], most_points(shown[side], starter)
        yield _Step(seat, points, most[side] - before - points)


def is_complete(deal: LoggedDeal, own: OwnPlay | None) -> bool:
    """Whether a deal's cards are enough to work out what it scored."""
    return not any(isinstance(step, str) for step in _steps(deal, own))


def outcome_of(deal: LoggedDeal, own: OwnPlay | None) -> Outcome:
    """The deal must have a score."""
    assert deal.score
    if deal.score_after:
        return Outcome(deal.score_after, deal.score_after)
    counted = outcome_by_cards(deal, own)
    if not deal.muggins:
        return counted
    least, most = (
        tuple([points + more for points, more in zip(scores, deal.muggins, strict=True)])
        for scores in (counted.least, counted.most)
    )
    if counted.lacks or counted.exits or max(most) >= deal.target:
        # Who went out depends on when the points were taken, which the row does not say.
        return Outcome(deal.score, deal.most_score or deal.score, "play")
    return Outcome(least, most)


def outcome_by_cards(deal: LoggedDeal, own: OwnPlay | None) -> Outcome:
    """Had nobody miscounted."""
    assert deal.score
    least, most = list(deal.score), list(deal.most_score or deal.score)
    seat, target = own.seat if own else deal.seats[0], deal.target
    lacks, exits = None, dict[int, Exit]()
    for step in _steps(deal, own):
        if isinstance(step, str):
            lacks = step
            break
        side = (step.seat - seat) % len(least)
        least[side] = min(least[side] + step.points, target)
        most[side] = min(most[side] + step.points + step.unseen, target)
        if most[side] == target:
            exits.setdefault(side, Exit.of(side, least, target))
        if least[side] == target:
            break
    return Outcome(tuple(least), tuple(most), lacks, tuple(exits.values()), target in least)


def chance_of_crib(deal: LoggedDeal, points: int) -> float:
    """That the crib makes so many, with any cards beside the player's toss, and with nobs."""
    assert deal.starter
    toss, starter = deal.toss or (), deal.starter
    unseen = Counter(card.rank for card in DECK) - Counter(
        card.rank for card in (*deal.cards, starter)
    )
    ways = Counter(combinations(sorted(unseen.elements()), CRIB_SIZE - len(toss)))
    cribs = ((*toss, *(card_of(rank, None) for rank in ranks)) for ranks in ways)
    counts = (show_points(crib, starter, crib=True) + 1 for crib in cribs)
    made = sum(n for n, count in zip(ways.values(), counts, strict=True) if count >= points)
    return made / ways.total()
