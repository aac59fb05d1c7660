"""What a toss offers at a score, in a player's terms. Each figure waits until it is wanted."""

from collections.abc import Mapping
from types import MappingProxyType

import numpy as np

from cribopt._analysis.discard.rollouts import WAYS, Outlook, Played, outlook, played_out
from cribopt._analysis.discard.toss_odds import TossOdds
from cribopt._analysis.outcomes import Rollout
from cribopt._analysis.pegging.turn import Turn
from cribopt._analysis.winning.races import Race
from cribopt._engine.situation import Situation
from cribopt._rules.cards import RANK_LETTERS, Cards
from cribopt._rules.play import Play
from cribopt._tables.ranks import Floats

# The play-outs behind each sampled figure of a toss, and their seed. It is fixed, so that a
# question always gets one answer.
_SAMPLE: tuple[int, tuple[int, ...]] = 1000, (0,)
# Enough to tell which way most wins come, without slowing the advice.
_ROUGH_PLAY_OUTS = 200


class AtScore:
    """For one seat. `rollouts` is `None` unless the sampled figures were asked for. They are of the
    pegging, so a model that leaves it out has none. After a `rollout` they are of its deals."""

    def __init__(self, odds: TossOdds, explain: bool, rollout: Rollout | None = None) -> None:
        self.odds = odds
        self._count, self._seed = rollout.first_task if rollout else _SAMPLE
        self.rollouts = self._count if explain and odds.values.model.pegging else None
        self._played: dict[tuple[int, Race, int], list[Played]] = {}
        self._leads: dict[Cards, int] = {}

    def searched_lead(self, keep: Cards, toss: Cards) -> int:
        """The rank index that advice on the play would lead, before the cut."""
        if keep not in self._leads:
            model = self.odds.values.model
            at = Situation(Play.start(model.variant), keep, 0, toss=toss, opponent=model.opponent)
            self._leads[keep] = Turn(at, self.odds.stakes).best().rank - 1
        return self._leads[keep]

    def outs(self, split: int, need: int) -> tuple[str, ...]:
        """The starter ranks with which the hand is sure to show so many."""
        chances = self.odds.values.hand_spread.by_starter[split]
        is_sure = chances.any(axis=1) & ~chances[:, :need].any(axis=1)
        return tuple(RANK_LETTERS[rank] for rank in np.flatnonzero(is_sure))

    def win_by_starter(self, split: int) -> Mapping[str, float]:
        chances = self.odds.by_starter(self.odds.game)[split].tolist()
        left = np.flatnonzero(self.odds.values.holding.left)
        return MappingProxyType({RANK_LETTERS[rank]: chances[rank] for rank in left})

    def played(self, split: int, race: Race, count: int | None = None) -> list[Played]:
        """Deals with a split, in which everyone plays for one race."""
        count = count or self._count
        if (split, race, count) not in self._played:
            values = self.odds.values
            self._played[split, race, count] = played_out(
                self.odds.cards, values.model, values.seats, race, [split], count, self._seed
            )
        return self._played[split, race, count]

    def outlook(self, split: int, race: Race) -> Outlook:
        return outlook(self.odds.values.model, race, self.played(split, race))

    def ways(self, split: int, race: Race) -> Floats:
        """[way]: the split's chance, shared out as the wins of its play-outs came."""
        chances: Floats = self.odds.chances(race)[split] * self.outlook(split, race).wins_by
        return chances

    def rough_ways(self, split: int, race: Race) -> dict[str, float]:
        """The share of the split's wins that come each way, from a few play-outs."""
        played = self.played(split, race, _ROUGH_PLAY_OUTS)
        shares = outlook(self.odds.values.model, race, played).wins_by
        return dict(zip(WAYS, shares.tolist(), strict=True))

    def wins_by(self, split: int) -> Mapping[str, float] | None:
        if not self.rollouts:
            return None
        chances = self.ways(split, self.odds.game).tolist()
        return MappingProxyType(dict(zip(WAYS, chances, strict=True)))

    def pegs_at_least(self, split: int, *, mine: bool) -> tuple[float, ...] | None:
        if not self.rollouts:
            return None
        chances = self.outlook(split, self.odds.game).pegged.sum(axis=int(mine))
        return (1.0, *chances[::-1].cumsum()[-2::-1].clip(0, 1).tolist())
