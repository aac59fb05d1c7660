"""A turn between two players in a browser, where play-outs stand in for the compiled search."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from cribopt._analysis.learnt.handover import CARD_HOLES, learnt_share
from cribopt._analysis.learnt.player import LearntPlayer
from cribopt._analysis.pegging.opposition import OPPOSITIONS
from cribopt._analysis.pegging.rolled_turn import RolledTurn
from cribopt._analysis.winning.races import Race, before_deal
from cribopt._rules.position import from_side
from cribopt._rules.variant import FIVE_CARD, SIX_CARD
from cribopt._tables.ranks import Floats

# These networks never learnt the level stretch. Pone's and the dealer's holes to go, in an even
# game that is too far from the end for the score to matter much.
_MID_GAME = {SIX_CARD: (75, 81), FIVE_CARD: (38, 40)}
# Away from the end, play-outs against the learnt player alone lean on its quirks. So it mixes its
# cards more there, as the solution does, and two other views have these shares of the gaps between
# cards: the network's own opinion, and play-outs against an ordinary player.
_MORE_MIXED = 2
_SAYS = np.array([0.2, 0.25])


class QuickTurn(RolledTurn):
    @property
    def _level(self) -> Race:
        return Race(from_side(_MID_GAME[self.situation.variant], self.situation.seat))

    @property
    def _a_point(self) -> float:
        at, (mine, theirs) = self.situation, self._level.needs
        ahead, behind = (
            before_deal(at.variant, at.seat, Race((mine - gain, theirs + gain)))[0]
            for gain in (1, -1)
        )
        return (ahead - behind) / 4

    @cached_property
    def _unscored(self) -> "QuickTurn":
        return QuickTurn(self.situation, rolls_out=bool(self.rollouts))

    @property
    def net_points(self) -> list[float]:
        """As in the search, these ignore the score, and so what it says of the hidden hands."""
        return self._unscored.net_points if self.stakes else super().net_points

    def _mid_game_share(self, race: Race) -> float:
        at = self.situation
        return 1 - learnt_share(at.variant, race, at.seat, CARD_HOLES[at.variant])

    def _player(self, race: Race) -> LearntPlayer:
        player, mixed = super()._player(race), 1 + _MORE_MIXED * self._mid_game_share(race)
        return replace(player, temperature=mixed * player.temperature)

    def _rolled(self, race: Race | None, opinion: Floats) -> Floats:
        at, rolled = self.situation, super()._rolled(race, opinion)
        share = self._mid_game_share(race or self._level)
        if not (share and at.opponent.heeds_score and at.play.left[1 - at.seat]):
            return rolled
        ordinary = QuickTurn(replace(at, opponent=OPPOSITIONS["tips"]), self.stakes)
        change = share * _SAYS @ (np.array([opinion, ordinary.worths(race).mean(axis=1)]) - rolled)
        steadied: Floats = rolled + change - change.mean()
        return steadied
