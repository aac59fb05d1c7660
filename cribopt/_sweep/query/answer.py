"""What `query_deck` returns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cribopt._rules.cards import Cards
from cribopt._rules.position import DEALER, LISTED_ROLES
from cribopt._support.errors import check_choice
from cribopt._support.results import Result, TableResult

_COUNTS = ("deals", "matching", "share", "one_in", "hand", "crib", "peg", "total")
_OF_A_RULE = (
    *("right", "cost", "games", "right_at_random", "cost_at_random", "games_at_random"),
    *("applies", "worth", "chance"),
)


@dataclass(frozen=True)
class RuleMistake(Result):
    """A deal on which the rules take `toss`, and lose `cost` points to the `best`."""

    cards: Cards
    toss: Cards
    best: Cards
    cost: float


@dataclass(frozen=True)
class RuleCost(Result):
    """What some rules do, over the matching deals, if the best toss that they allow is taken.

    `right` is how often that is a best toss, `cost` the points lost a deal, and `games` an estimate
    of the share of games that this loses. The three `_at_random` are for a toss drawn from those
    allowed, and so owe nothing to judgement.

    `applies` is how often they forbid some toss. Over those deals, `worth` is the best allowed less
    the best forbidden, and `chance` the share of tosses allowed.
    """

    right: float
    cost: float
    games: float
    right_at_random: float
    cost_at_random: float
    games_at_random: float
    applies: float
    worth: float | None
    chance: float | None
    worst: tuple[RuleMistake, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class TossCount(Result):
    """The matching `deals` whose best toss has these `ranks`, with the `cards` of one of them."""

    ranks: Cards
    deals: int
    share: float
    cards: Cards
    toss: Cards


@dataclass(frozen=True)
class DealCount(Result):
    """The `deals` that are given, and how many are `matching`. The rest are means over those that
    match, with the best toss, and are `None` if there are none. `group` names a group of `by`."""

    group: str | None
    deals: int
    matching: int
    share: float
    one_in: float | None
    hand: float | None
    crib: float | None
    peg: float | None
    total: float | None
    rule: RuleCost | None


@dataclass(frozen=True)
class SeatAnswer(DealCount):
    """One role's answer. `hand_distribution` is the kept hand's chance of each score from 0 to 29,
    and `tosses` has the commonest first."""

    hand_distribution: tuple[float, ...] = field(repr=False)
    tosses: tuple[TossCount, ...] = field(repr=False)
    groups: tuple[DealCount, ...] = field(repr=False)


@dataclass(frozen=True)
class DeckAnswer(TableResult):
    """The answer for `dealer` and `pone`. A role that was not asked for is `None`.

    `condition`, `given`, `rules` and `by` are as they were read, with brackets. Every deal is
    counted, and `method` says whether the points of a toss are "exact", "modelled" or "learnt".
    """

    condition: str | None
    given: str | None
    rules: tuple[str, ...]
    by: str | None
    opponent: str
    pegging: bool
    players: int
    variant: str
    seats: tuple[int, ...]
    target: int
    method: str
    dealer: SeatAnswer | None
    pone: SeatAnswer | None

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(role for role in LISTED_ROLES if getattr(self, role))

    def seat(self, role: str) -> SeatAnswer:
        check_choice("role", role, self.roles)
        answer = self.dealer if role == DEALER else self.pone
        assert answer
        return answer

    def _columns(self) -> list[str]:
        return ["role", *(["group"] if self.by else []), *_COUNTS, *(_OF_A_RULE * bool(self.rules))]

    def _counts(self) -> Iterator[tuple[str, DealCount]]:
        for role in self.roles:
            for count in self.seat(role).groups if self.by else [self.seat(role)]:
                yield role, count

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"role": role}
            | {
                name: getattr(count.rule if name in _OF_A_RULE else count, name, None)
                for name in self._columns()[1:]
            }
            for role, count in self._counts()
        ]
