"""What `rank_discards` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cribopt._analysis.discard.seat_values import SeatValues
from cribopt._rules.cards import Card, in_order, spelled
from cribopt._rules.notation import CardsLike, read_toss
from cribopt._rules.position import DEALER, LISTED_ROLES, PONE, Seats
from cribopt._rules.variant import USUAL, Variant, variant_for
from cribopt._support.errors import check_choice
from cribopt._support.results import Result, TableResult, plain
from cribopt._tables.keeps import leads

if TYPE_CHECKING:
    from cribopt._analysis.discard.at_score import AtScore

_COLUMNS = (
    *("toss", "keep", "hand", "hand_min", "hand_max", "crib", "crib_min", "crib_max", "peg"),
    *("total", "behind", "tied", "lead", "win", "win_behind", "match_points", "error", "rolled"),
)
_AT_A_SCORE = (
    *("plays_for", "skunk", "skunked", "outs", "win_by_starter"),
    *("wins_by", "pegs_at_least", "they_peg_at_least"),
)


@dataclass(frozen=True)
class TossValue(Result):
    """One toss, from the side of the player who makes it.

    `crib` is the points in the crib, whoever gets them. `peg` is your pegging less theirs.
    `behind` is how far `total` falls short of the toss with the most points, and `tied` says that
    another toss is worth the same. `error` is half the width of a 95% interval for its
    gap to the best toss, and `rolled` says that it was played out.

    The rest need a score. `plays_for` is what the tosses are ordered by: the goal, or "skunk" where
    the game is as good as decided, or "points" without a score. `wins_by`, `pegs_at_least` and
    `they_peg_at_least` are sampled, and need `explain`.
    """

    toss: tuple[Card, ...]
    keep: tuple[Card, ...]
    hand: float
    crib: float
    peg: float | None
    total: float
    behind: float
    tied: bool
    _seat: SeatValues = field(repr=False, compare=False)
    _split: int = field(repr=False, compare=False)
    _is_advised: bool = field(repr=False, compare=False)
    win: float | None = None
    win_behind: float | None = None
    match_points: float | None = None
    plays_for: str = "points"
    skunk: float | None = None
    skunked: float | None = None
    _at_score: "AtScore | None" = field(default=None, repr=False, compare=False)
    error: float = 0.0
    rolled: bool = False

    @property
    def lead(self) -> Card | None:
        """The best lead, for seat 0."""
        model, held, split = self._seat.model, self._seat.holding, self._split
        if self._seat.seats != (0,) or not model.pegging:
            return None
        if not (scored := self._at_score):
            rank = leads(model.variant)[held.keeps[split], held.tosses[split]]
        elif self._is_advised and scored.odds.stakes.is_near_the_end:
            rank = scored.searched_lead(self.keep, self.toss)
        else:
            rank = scored.odds.leads[split]
        return min(card for card in self.keep if card.rank == rank + 1)

    @property
    def hand_distribution(self) -> tuple[float, ...]:
        """The chance of each score of the hand, from 0 to 29."""
        return tuple(self._seat.hand_spread.overall[self._split].tolist())

    @property
    def crib_distribution(self) -> tuple[float, ...]:
        """The chance of each score of the crib, from 0 to 29."""
        return tuple(self._seat.crib_spread.overall[self._split].tolist())

    @property
    def hand_min(self) -> int:
        return _possible(self.hand_distribution)[0]

    @property
    def hand_max(self) -> int:
        return _possible(self.hand_distribution)[-1]

    @property
    def crib_min(self) -> int:
        return _possible(self.crib_distribution)[0]

    @property
    def crib_max(self) -> int:
        return _possible(self.crib_distribution)[-1]

    @property
    def outs(self) -> tuple[str, ...] | None:
        """The starter ranks with which the hand alone reaches the target, whatever their suit."""
        return (
            self._at_score.outs(self._split, self._at_score.odds.game.mine)
            if self._at_score
            else None
        )

    @property
    def win_by_starter(self) -> Mapping[str, float] | None:
        """The chance of winning with each rank that can be cut."""
        return self._at_score.win_by_starter(self._split) if self._at_score else None

    @property
    def wins_by(self) -> Mapping[str, float] | None:
        """`win`, split among `pegging` out (or his heels), the `show`, and a `later` deal."""
        return self._at_score.wins_by(self._split) if self._at_score else None

    @property
    def pegs_at_least(self) -> tuple[float, ...] | None:
        """The chance of pegging each number of points or more, before the game ends."""
        return self._at_score.pegs_at_least(self._split, mine=True) if self._at_score else None

    @property
    def they_peg_at_least(self) -> tuple[float, ...] | None:
        """The same for the opponent. Neither counts his heels."""
        return self._at_score.pegs_at_least(self._split, mine=False) if self._at_score else None

    def to_dict(self) -> dict[str, Any]:
        names = (*_COLUMNS, "hand_distribution", "crib_distribution", *_AT_A_SCORE)
        return {name: plain(getattr(self, name)) for name in names}


def _possible(distribution: tuple[float, ...]) -> list[int]:
    return [score for score, chance in enumerate(distribution) if chance]


@dataclass(frozen=True)
class DiscardRanking(TableResult):
    """Every toss, best first, for `dealer` and `pone`. A seat that was not asked for is `None`.

    `toss` is the player's own choice, if they named one, and `score` is theirs first. With a score,
    `chances` says whether those are "learnt", "sampled" by a rollout, or "modelled" without the
    pegging. `rollouts` is the number of play-outs of each rolled toss, or else behind each sampled
    field. `seats` is where the player may be sitting: at a
    larger table, a role's figures are the mean over its seats among those. `method` says
    whether the points are "exact", or partly "modelled", "learnt" or "sampled".
    """

    cards: tuple[Card, ...]
    opponent: str
    pegging: bool
    players: int
    starters: int
    cribs: int
    toss: tuple[Card, ...] | None
    score: tuple[int, ...] | None
    target: int
    goal: str
    dealer: tuple[TossValue, ...] | None = None
    pone: tuple[TossValue, ...] | None = None
    chances: str | None = None
    rollouts: int | None = None
    variant: str = USUAL
    seats: tuple[int, ...] = (0, 1)
    method: str = "exact"

    @property
    def roles(self) -> tuple[str, ...]:
        """The seats that were ranked."""
        return tuple(role for role in LISTED_ROLES if getattr(self, role))

    def seat(self, role: str) -> tuple[TossValue, ...]:
        """The tosses of one seat, best first."""
        check_choice("role", role, self.roles)
        return (self.dealer if role == DEALER else self.pone) or ()

    def find(self, role: str, toss: CardsLike) -> TossValue:
        """The value of one toss."""
        wanted = in_order(
            read_toss(toss, self.cards, variant_for(self.players, self.variant).tossed)
        )
        return next(row for row in self.seat(role) if in_order(row.toss) == wanted)

    def to_dict(self) -> dict[str, Any]:
        fields = super().to_dict()
        for role in (DEALER, PONE):
            if fields[role] is None:
                del fields[role]
        if self.toss:
            fields["yours"] = {role: self.find(role, self.toss).to_dict() for role in self.roles}
        return fields

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"role": role}
            | {name: plain(getattr(row, name)) for name in _COLUMNS}
            | {"toss": spelled(row.toss), "keep": spelled(row.keep)}
            | ({"yours": row is self.find(role, self.toss)} if self.toss else {})
            for role in self.roles
            for row in self.seat(role)
        ]


def source_of(row: TossValue) -> tuple[SeatValues, int]:
    """The arrays that a row was read from, and its split in them."""
    return row._seat, row._split


def at_score(row: TossValue) -> "AtScore":
    """What a row's chances were read from. It must have been ranked with a score."""
    assert row._at_score
    return row._at_score


def chair_of(ranking: DiscardRanking, role: str) -> tuple[Variant, Seats]:
    """The table, and the seats that a role's figures are for."""
    values = source_of(ranking.seat(role)[0])[0]
    return values.model.variant, values.seats
