"""The one record of a game, which a review, the page's import and Progress all read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from cribopt._logs.deal_log import LoggedDeal, Scores

_ID = re.compile(r"(?:.*-)?G[0-9a-f]{8}")


@dataclass(frozen=True, slots=True)
class GameRecord:
    """`deals` are all of its rows by line, each with its score if that is known or bounded.

    `won` is `None` for a game with no result. `least` and `most` bound the final score, or else the
    last that was reached. They are `None` where the rows give only who won.
    """

    id: str
    deals: Mapping[int, LoggedDeal]
    won: bool | None
    least: Scores | None
    most: Scores | None

    @property
    def score(self) -> Scores | None:
        """The final score or the last, if it is known exactly."""
        return self.least if self.least == self.most else None

    @property
    def first(self) -> LoggedDeal:
        return next(iter(self.deals.values()))

    @property
    def date(self) -> str | None:
        return next((deal.date for deal in self.deals.values() if deal.date), None)


def is_id(label: str) -> bool:
    """Whether a label is one that no other game has, as those that `play` writes."""
    return bool(_ID.fullmatch(label))


def id_for(label: str, *facts: object) -> str:
    """People's own labels, such as `1`, come round again, so they get an ending from `facts`."""
    ending = "G" + sha256(repr((label, *facts)).encode()).hexdigest()[:8]
    return f"{label}-{ending}" if label else ending


def label_in(game_id: str) -> str:
    """The label that an id was made from."""
    return game_id.rpartition("-")[0]
