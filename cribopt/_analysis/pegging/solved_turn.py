"""A turn between two players, searched against the solution and, near the end, the learnt play."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from cribopt._analysis.learnt.handover import CARD_HOLES, learnt_share
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.turn import Reply, Turn
from cribopt._analysis.winning.goals import Stakes, chances_are
from cribopt._analysis.winning.races import Race
from cribopt._rules.cards import RANK_LETTERS, SUITLESS, Card
from cribopt._rules.notation import without
from cribopt._rules.play import GO, LOWEST_GO, Play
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


class SolvedTurn(Turn):
    def __init__(self, situation: Situation, stakes: Stakes | None = None) -> None:
        super().__init__(situation, stakes)
        self._searches: dict[Race, LearntSearch] = {}
        self._chances: dict[Race, Floats] = {}

    def _share(self, race: Race) -> float:
        """How much say the learnt player has."""
        at = self.situation
        share = learnt_share(at.variant, race, at.seat, CARD_HOLES[at.variant])
        return share * at.opponent.heeds_score

    @property
    def chances_are(self) -> str:
        return chances_are(bool(self.stakes and any(map(self._share, self.stakes.races))))

    @cached_property
    def _blind(self) -> "BlindSearch":
        strategy.start_loading(self.situation.variant)
        from cribopt._analysis.pegging.blind_search import BlindSearch

        return BlindSearch(self.situation)

    def _learnt(self, race: Race) -> "LearntSearch":
        from cribopt._analysis.pegging.learnt_search import LearntSearch

        if race not in self._searches:
            self._searches[race] = LearntSearch(self.situation, race)
        return self._searches[race]

    @property
    def net_points(self) -> list[float]:
        points: list[float] = self._blind.net_points.tolist()
        return points

    @cached_property
    def belief(self) -> Floats:
        """[their keep]: the chance of it, and of all that I have seen of them."""
        return self._belief_at(self)

    def _belief_at(self, turn: "SolvedTurn") -> Floats:
        """The same at this turn or a later one, by the model that suits the present score."""
        share = self._share(self.stakes.races[0]) if self.stakes else 0
        belief = (1 - share) * turn._blind.belief
        if turn.stakes and share:
            belief += share * turn._learnt(turn.stakes.races[0]).belief
        return belief

    @property
    def is_possible(self) -> bool:
        return bool(self.belief.any())

    @property
    def their_ranks(self) -> Floats:
        held: Floats = self.belief @ (self.situation.unlaid > 0) / self.belief.sum()
        return held.clip(0, 1)

    def chances(self, race: Race) -> Floats:
        if race not in self._chances:
            share = self._share(race)
            chances = self._blind.chances(race, wariness=1 - share)
            if share:
                chances = _blended(chances, self._learnt(race).chances, share)
            self._chances[race] = chances.clip(0, 1)
        return self._chances[race]

    def replies(self, card: Card) -> list[Reply]:
        laid = self.situation.play.lay(card)
        ranks = laid.fitting(SUITLESS)
        answers = {RANK_LETTERS[reply.rank - 1]: laid.lay(reply) for reply in ranks}
        answers |= {GO: laid.go()} if laid.count >= LOWEST_GO else {}
        afters = {name: self._moved_on(play) for name, play in answers.items()}
        # In proportion to how likely the opponent is, as I see them now, to bring each about.
        weights = {
            name: float(self._belief_at(after) @ self.situation.fit)
            for name, after in afters.items()
        }
        return [
            Reply(
                name,
                weight / sum(weights.values()),
                0 if name == GO else answers[name].plays[-1].points,
                self._follow_up(afters[name], name),
            )
            for name, weight in weights.items()
            if weight > 0
        ]

    def _moved_on(self, play: Play) -> "SolvedTurn":
        """The turn at a later point of the play, with its points added to the score.

        It leaves out the cards known to be held, since the reply may have been one of them.
        """
        at, stakes = self.situation, self.stakes
        if stakes:
            position = stakes.position.after(play.side_totals, at.play.side_totals)
            stakes = stakes._replace(position=position)
        return SolvedTurn(replace(at, play=play, they_hold=()), stakes)

    def _follow_up(self, after: "SolvedTurn", reply: str) -> str | None:
        at = after.situation
        if (after.stakes and after.stakes.position.is_over) or at.play.turn is None or not at.hand:
            return None
        if not at.legal:
            return GO
        if held := self.situation.they_hold:
            laid = [card for card in held if card[0] == reply][:1]
            after = SolvedTurn(replace(at, they_hold=without(held, laid)), after.stakes)
        return after.best()
