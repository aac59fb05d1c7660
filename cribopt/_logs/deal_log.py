"""The deal log: its columns, and what one row holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from cribopt._rules.cards import ANY_CARD, ANY_TEN, Card, Cards, in_order, spelled
from cribopt._rules.position import Seats, read_seats
from cribopt._rules.variant import SIX_CARD, Variant

# Later releases may add columns, but never rename these or change their meaning.
COLUMNS = ("cards", "role", "toss", "starter", "played", "my_score", "opp_score", "target")
GAME_COLUMNS = ("date", "game", "opp_toss", "opp_keep", "final_score")
TABLE_COLUMNS = ("variant", "players", "seat_number", "third_score")
RECORD_COLUMNS = ("first_toss", "first_laid", "muggins", "game_points")
ALL_COLUMNS = COLUMNS + GAME_COLUMNS + TABLE_COLUMNS + RECORD_COLUMNS
# The last is read but never written, since a log has the score before each deal.
ROW_FIELDS = (*ALL_COLUMNS, "score_after")
# What `game` holds for a drill, and `final_score` for a result with no score.
DRILL, WON, LOST = "drill", "won", "lost"

Scores = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class LoggedDeal:
    """One row: a deal as one player saw it and finally played it, or else only a game's result.

    `cards` are those dealt, those kept, or none. `played` is a pegging sequence with its gos, and
    may stop early. `seat` is given at a larger table, if it is known. `opp_toss` is the rest of
    the crib, and `opp_keep` the other hand of two. Any card may be a `Gap`.

    Scores go from the player's own side round to the left. `score` is at the start of the deal.
    Where missing suits leave it open, it counts no flush or nobs, and `most_score` counts them
    all. `final_score` is the game's, and `won` stands in for one that is not known.

    After an undo, `first_toss` is the toss first chosen, and `first_laid` the card first chosen at
    each of the player's turns. `muggins` is what each side gained or lost by that rule.
    """

    cards: Cards
    role: str | None = None
    toss: Cards | None = None
    starter: Card | None = None
    played: str = ""
    score: Scores | None = None
    target: int = 121
    variant: Variant = SIX_CARD
    seat: int | None = None
    opp_toss: Cards | None = None
    opp_keep: Cards | None = None
    game: str | None = None
    date: str | None = None
    final_score: Scores | None = None
    first_toss: Cards | None = None
    first_laid: Cards = ()
    muggins: Scores | None = None
    won: bool | None = None
    game_points: float | None = None
    most_score: Scores | None = None
    score_after: Scores | None = None

    @property
    def seats(self) -> Seats:
        """Where the player may have sat."""
        return read_seats(self.variant, self.role, self.seat)

    @property
    def known_score(self) -> Scores | None:
        return None if self.most_score else self.score

    @property
    def is_drill(self) -> bool:
        return self.game == DRILL

    @property
    def has_result(self) -> bool:
        return self.final_score is not None or self.won is not None

    @property
    def is_result_alone(self) -> bool:
        return self.has_result and not (self.cards or self.score)

    @property
    def has_gaps(self) -> bool:
        """In the player's own cards, or in the play."""
        in_play = (*self.played.split(), self.starter) if self.played else ()
        return not {ANY_TEN, ANY_CARD}.isdisjoint((*self.cards, *in_play))

    def cells(self, columns: Sequence[str]) -> list[str | int | None]:
        mine, theirs, third, *_ = (*(self.known_score or ()), None, None, None)
        result = None if self.won is None else WON if self.won else LOST
        cells = {
            "cards": spelled(self.cards) or None,
            "role": self.role,
            "toss": _in_order(self.toss),
            "starter": self.starter,
            "played": self.played or None,
            "my_score": mine,
            "opp_score": theirs,
            "target": self.target,
            "date": self.date,
            "game": self.game,
            "opp_toss": _in_order(self.opp_toss),
            "opp_keep": _in_order(self.opp_keep),
            "final_score": _spaced(self.final_score) or result,
            "variant": self.variant.name,
            "players": self.variant.players,
            "seat_number": self.seat,
            "third_score": third,
            "first_toss": _in_order(self.first_toss),
            "first_laid": spelled(self.first_laid) or None,
            "muggins": _spaced(self.muggins),
            "game_points": None if self.game_points is None else f"{self.game_points:g}",
            "score_after": _spaced(self.score_after),
        }
        return [cells[column] for column in columns]

    def as_row(self) -> dict[str, str]:
        """The filled cells, which `read_deal` reads back. A score that is left open is not one."""
        cells = zip(ROW_FIELDS, self.cells(ROW_FIELDS), strict=True)
        return {name: str(cell) for name, cell in cells if cell is not None}


def _in_order(cards: Cards | None) -> str | None:
    # A spreadsheet takes `5-5` for a date and `5 A` for a time, but leaves `5 5` and `A 5`.
    return spelled(in_order(cards)) if cards else None


def _spaced(numbers: Scores | None) -> str | None:
    return " ".join(map(str, numbers)) if numbers else None
