"""One seat's turn in the play: what it believes, and what each of its cards is worth."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from cribopt._analysis.learnt.handover import CARD_HOLES, learnt_share
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.winning.goals import Stakes, tiers
from cribopt._analysis.winning.races import Race, net_match_points
from cribopt._rules.cards import Card
from cribopt._tables import strategy
from cribopt._tables.ranks import Floats

if TYPE_CHECKING:  # Each is slow to import, and is not always needed.
    from cribopt._analysis.pegging.blind_search import BlindSearch
    from cribopt._analysis.pegging.learnt_search import LearntSearch


# The learnt player's greatest say in the order of the cards.
_LEARNT_SAY = 0.5
# A chance that the learnt player overlooks keeps this much of its size, and so still orders cards.
_OVERLOOKED = 0.1


def _blended(blind: Floats, learnt: Floats, share: float) -> Floats:
    """The search's gaps between cards are exact, but for an opponent who ignores the score, so its
    chances are too high. The learnt ones are true on average, with noise in their gaps. Both
    together choose better than either, and the learnt player says how good the best card is."""
    both = blind + share * _LEARNT_SAY * (learnt - blind)
    best = both.argmax()
    level = blind[best] + share * (learnt[best] - blind[best])
    scaled: Floats = both * max(level / (both[best] or 1), _OVERLOOKED)
    return scaled


class Question(NamedTuple):
    """What a ranking keeps of its turn. `chances` has each race's, for each legal card."""

    situation: Situation
    stakes: Stakes | None
    chances: Mapping[Race, Floats]


class Turn:
    """Lists run over the legal cards. Nothing is worked out until it is asked for."""

    def __init__(self, situation: Situation, stakes: Stakes | None = None) -> None:
        self.situation, self.stakes = situation, stakes
        self._searches: dict[Race, LearntSearch] = {}
        self._chances: dict[Race, Floats] = {}

    def _share(self, race: Race) -> float:
        """How much say the learnt player has."""
        at = self.situation
        return learnt_share(race, at.seat, CARD_HOLES) * at.opponent.heeds_score

    @property
    def is_learnt(self) -> bool:
        return bool(self.stakes and any(map(self._share, self.stakes.races)))

    @cached_property
    def _blind(self) -> "BlindSearch":
        strategy.start_loading()
        from cribopt._analysis.pegging.blind_search import BlindSearch

        return BlindSearch(self.situation)

    def _learnt(self, race: Race) -> "LearntSearch":
        from cribopt._analysis.pegging.learnt_search import LearntSearch

        if race not in self._searches:
            self._searches[race] = LearntSearch(self.situation, race)
        return self._searches[race]

    @property
    def net_points(self) -> list[float]:
        """My points less theirs, from here to the end of the play, with the score ignored."""
        points: list[float] = self._blind.net_points.tolist()
        return points

    @cached_property
    def belief(self) -> Floats:
        """[their keep]: the chance of it, and of all that I have seen of them."""
        return self._belief_at(self)

    def _belief_at(self, turn: "Turn") -> Floats:
        """The same at this turn or a later one, by the model that suits the present score."""
        share = self._share(self.stakes.races[0]) if self.stakes else 0
        belief = (1 - share) * turn._blind.belief
        if turn.stakes and share:
            belief += share * turn._learnt(turn.stakes.races[0]).belief
        return belief

    def chance_of(self, later: "Turn") -> float:
        """How likely the opponent is, as I see them now, to bring about a later turn. It is in
        proportion to that chance, for comparing one turn with another."""
        return float(self._belief_at(later) @ self.situation.fit)

    @property
    def their_ranks(self) -> Floats:
        """[rank]: the chance that the opponent still holds at least one."""
        held: Floats = self.belief @ (self.situation.unlaid > 0) / self.belief.sum()
        return held.clip(0, 1)

    def chances(self, race: Race) -> Floats:
        """My chance in a race."""
        if race not in self._chances:
            share = self._share(race)
            chances = self._blind.chances(race, wariness=1 - share)
            if share:
                chances = _blended(chances, self._learnt(race).chances, share)
            self._chances[race] = chances.clip(0, 1)
        return self._chances[race]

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
