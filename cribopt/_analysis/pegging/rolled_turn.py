"""A turn without the compiled search: the learnt opinion of each card, and play-outs."""

from functools import cached_property

import numpy as np

from cribopt._analysis.learnt.board import A_POINT, LEVEL
from cribopt._analysis.learnt.hands import HELD
from cribopt._analysis.learnt.player import LearntPlayer, level_player, shipped_player, stake
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.rollout import among_strangers, drawn_columns, once_a_sight, play_on
from cribopt._analysis.pegging.hidden_hands import HiddenHands
from cribopt._analysis.pegging.learnt_search import by_case, opinions
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.turn import Reply, Turn
from cribopt._analysis.winning.goals import WIN, Stakes, chances_are
from cribopt._analysis.winning.races import Race
from cribopt._rules.cards import RANK_LETTERS, Card, card_of
from cribopt._rules.play import GO
from cribopt._support.effort import is_quick
from cribopt._tables.keeps import net_of
from cribopt._tables.ranks import RANKS, Floats

# The hidden hands that each card is played out against, by the cards that I hold. With few left,
# a play-out is short.
ROLLOUTS = {4: 400, 3: 700, 2: 2000, 1: 500, 0: 500}
QUICK_ROLLOUTS = {4: 150, 3: 400, 2: 1000, 1: 200, 0: 200}
# The network's usual error in a card's points, and in its chance for each unit of stake.
_POINTS_ERROR, _CHANCE_ERROR = 0.2, 0.016
# Every card meets the same hands, and the same question gets the same answer.
_SEED = 0


def _afforded(at: Situation, stakes: Stakes | None) -> int:
    if not is_quick():
        return ROLLOUTS[len(at.hand)]
    # A score means playing out twice, and a larger table takes longer each time.
    return QUICK_ROLLOUTS[len(at.hand)] * 2 // (at.variant.players if stakes else 2)


class RolledTurn(Turn):
    """Without `rolls_out`, the network's opinion stands alone, which is many times as quick."""

    def __init__(
        self, situation: Situation, stakes: Stakes | None = None, *, rolls_out: bool = True
    ) -> None:
        super().__init__(situation, stakes)
        self.rollouts = _afforded(situation, stakes) if rolls_out else None
        self._ranks = np.array([card.rank - 1 for card in situation.legal], np.intp)
        self._chances: dict[Race, Floats] = {}
        self._opinions: dict[Race, Floats] = {}

    @property
    def chances_are(self) -> str:
        return chances_are(True) if self.situation.opponent.heeds_score else "sampled"

    @property
    def _level(self) -> Race:
        """Where the learnt player pegs for points alone."""
        return Race((LEVEL,) * self.situation.variant.side_count)

    @property
    def _a_point(self) -> float:
        """The chance that a net point is worth there."""
        return A_POINT

    def _player(self, race: Race) -> LearntPlayer:
        return (level_player if race.mine == LEVEL else shipped_player)(self.situation.variant)

    def _hidden(self, race: Race) -> HiddenHands:
        return HiddenHands(self.situation, self._player(race), race.by_side(self.situation.seat))

    @property
    def _game(self) -> Race:
        return self.stakes.races[0] if self.stakes else self._level

    @cached_property
    def _sample(self) -> Plays:
        """The hidden hands, as the others would have played them at the present score."""
        random = np.random.default_rng(_SEED)
        plays = self._hidden(self._game).sample(self.rollouts or 0, random)
        if self.stakes:
            cribs = self.situation.cribs_with(plays.starter)
            plays.crib[:] = drawn_columns(cribs, random.random(len(plays)))
        return plays

    @property
    def is_possible(self) -> bool:
        return len(self._sample) > 0

    @property
    def their_ranks(self) -> Floats:
        sides = np.array(self.situation.variant.sides)
        hands = self._sample.hand[sides != sides[self.situation.seat]]
        held: Floats = HELD[hands].any(axis=0).mean(axis=0)
        return held

    def played_out(self, race: Race, ranks: list[int]) -> Plays:
        """Each of some ranks against every set of hidden hands, to the end of the play."""
        at, count = self.situation, len(self._sample)
        plays = self._sample.take(np.tile(np.arange(count), len(ranks)))
        plays.need[:] = np.array(race.by_side(at.seat))[:, None]
        plays.move(np.repeat(ranks, count))
        style = self._hidden(race).style
        choose = among_strangers(at.seat, style) if style else once_a_sight
        play_on(self._player(race), plays, choose=choose)
        return plays

    def worths(self, race: Race | None) -> Floats:
        """[legal card, play-out]: my chance in a race, or without one my net points."""
        at, (ranks, places) = self.situation, np.unique(self._ranks, return_inverse=True)
        plays = self.played_out(race or self._level, ranks.tolist())
        side = at.variant.sides[at.seat]
        if race:
            worth = self._player(race).board.after_show(plays)[side]
        else:
            pegged = np.array(self._level.needs) - np.roll(plays.need, -side, axis=0).T
            worth = net_of(pegged.astype(np.float64))
        by_card: Floats = worth.astype(np.float64).reshape(len(ranks), -1)[places]
        return by_card

    def _rolled(self, race: Race | None, opinion: Floats) -> Floats:
        """An opinion of each card, corrected by play-outs. Each counts by how sure it is."""
        worth = self.worths(race)
        found: Floats = worth.mean(axis=1)
        if not self.situation.opponent.heeds_score:  # The network knows only skilled players.
            return found
        error = _POINTS_ERROR
        if race:
            error = _CHANCE_ERROR * float(stake(np.array(race.needs, np.int16)))
        doubt = len(self._sample) * error**2
        # Most of the luck of the hidden hands is the same for every card, and leaves their gaps.
        common, change = worth.mean(axis=0), found - opinion
        level = change.mean() * doubt / (doubt + common.var())
        gaps = (change - change.mean()) * doubt / (doubt + (worth - common).var(axis=1).mean())
        rolled: Floats = opinion + level + gaps
        return rolled

    @cached_property
    def _net_points(self) -> Floats:
        plays, weight = self._hidden(self._level).in_sight()
        choices = self._player(self._level).choices(plays)
        by_rank = by_case(choices, choices.gain, weight, np.zeros(len(plays), np.intp))[0]
        opinion: Floats = by_rank[self._ranks] / self._a_point
        return self._rolled(None, opinion) if self.rollouts else opinion

    @property
    def net_points(self) -> list[float]:
        points: list[float] = self._net_points.tolist()
        return points

    def _opinion(self, race: Race) -> Floats:
        if race not in self._opinions:
            plays, weight = self._hidden(race).in_sight()
            by_rank = opinions(plays, weight, np.zeros(len(plays), np.intp))[0]
            self._opinions[race] = by_rank[self._ranks]
        return self._opinions[race]

    @cached_property
    def _deciding(self) -> Race:
        """The race that most separates the cards. There is time to play out only one."""
        assert self.stakes
        if self.stakes.plays_for(self._opinion(self._game).max()) == WIN:
            return self._game
        return max(self.stakes.races, key=lambda race: race.worth * np.ptp(self._opinion(race)))

    def chances(self, race: Race) -> Floats:
        if race not in self._chances:
            at, chances = self.situation, self._opinion(race)
            is_strange = race == self._game and not at.opponent.heeds_score
            if self.rollouts and (race == self._deciding or is_strange):
                chances = self._rolled(race, chances)
            if race != self._game:  # One is played out and the other not, so they could cross.
                chances = (np.maximum if race.my_line else np.minimum)(
                    chances, self.chances(self._game)
                )
            pegs_out = [at.play.points_with_go(card) >= race.mine for card in at.legal]
            self._chances[race] = np.where(pegs_out, 1, chances.clip(0, 1))
        return self._chances[race]

    def replies(self, card: Card) -> list[Reply]:
        plays, laid = self._sample.take(np.arange(len(self._sample))), self.situation.play.lay(card)
        plays.move(np.full(len(plays), card.rank - 1))
        able = np.flatnonzero(plays.legal().any(axis=1))
        style = self._hidden(self._game).style or self._player(self._game).card_chances
        shares = style(plays.take(able)).sum(axis=0) / len(plays) if len(able) else np.zeros(RANKS)
        replies = [
            Reply(RANK_LETTERS[rank], share, laid.points_with_go(card_of(rank + 1)), None)
            for rank, share in enumerate(shares.tolist())
            if share
        ]
        return replies + [Reply(GO, 1 - len(able) / len(plays), 0, None)] * (len(able) < len(plays))
