"""One seat's turn in the play: what it believes, and what each of its cards is worth."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.winning.goals import Stakes, tiers
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._rules.cards import Card
from cribopt._support.results import Result
from cribopt._tables.ranks import Floats


@dataclass(frozen=True)
class Reply(Result):
    """One answer to your card: a rank such as `T`, or `go`, with its chance and what it scores.

    `then` is your best card after it, or `go`. It is `None` if you have no card left, or if the
    game has ended, and wherever cards are valued by play-outs, as at a larger table.
    """

    card: str
    chance: float
    points: int
    then: str | None


class Question(NamedTuple):
    """What a ranking keeps of its turn. `chances` has each race's, for each legal card."""

    situation: Situation
    stakes: Stakes | None
    chances: Mapping[Race, Floats]


class Turn(ABC):
    """Lists run over the legal cards. Nothing is worked out until it is asked for."""

    rollouts: int | None = None  # The play-outs behind each figure, where there are any.

    def __init__(self, situation: Situation, stakes: Stakes | None = None) -> None:
        self.situation, self.stakes = situation, stakes

    @property
    @abstractmethod
    def chances_are(self) -> str:
        """The word for how the chances are found."""

    @property
    @abstractmethod
    def is_possible(self) -> bool:
        """Whether any hidden hands explain the play so far."""

    @property
    @abstractmethod
    def net_points(self) -> list[float]:
        """My points less theirs, from here to the end of the play, with the score ignored."""

    @property
    @abstractmethod
    def their_ranks(self) -> Floats:
        """[rank]: the chance that an opponent still holds at least one."""

    @abstractmethod
    def chances(self, race: Race) -> Floats:
        """My chance in a race."""

    @abstractmethod
    def replies(self, card: Card) -> list[Reply]:
        """What may follow one of my cards, which leaves another seat to play."""

    @property
    def wins(self) -> list[float]:
        assert self.stakes
        chances: list[float] = self.chances(self.stakes.races[0]).tolist()
        return chances

    @property
    def match_points(self) -> list[float]:
        assert self.stakes
        worths: list[float] = net_match_points(self.stakes.races, self.chances).tolist()
        return worths

    @property
    def aims(self) -> list[float] | None:
        """What the cards are ordered by, before points."""
        return self.stakes.aims(self.wins, lambda: self.match_points) if self.stakes else None

    def best(self) -> Card:
        """The card that heads the ranking. Points are searched only if they are needed."""
        legal = self.situation.legal
        level = list(range(len(legal)))
        if legal[0].rank != legal[-1].rank and self.stakes:
            level = tiers([0.0] * len(legal), self.aims)[0]
        if len({legal[at].rank for at in level}) > 1:
            level = tiers(self.net_points, self.aims)[0]
        return legal[level[0]]
