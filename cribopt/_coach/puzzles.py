"""One decision, set apart from its game: what can be chosen, and how a choice is graded."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from cribopt._analysis.discard import rank_discards as tosses
from cribopt._analysis.discard.ranking import DiscardRanking, TossValue
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.motifs.motif import Motif
from cribopt._analysis.motifs.tosses import toss_motif
from cribopt._analysis.winning.goals import WIN, Stakes
from cribopt._coach.decisions import Decision, judge_card, judge_toss, sound_card
from cribopt._rules.cards import Card, Cards, in_order
from cribopt._rules.notation import CardsLike, read_toss
from cribopt._rules.play import read_card
from cribopt._rules.position import Seats, role_of
from cribopt._rules.variant import Variant

if TYPE_CHECKING:  # These load the networks, which tosses do without.
    from cribopt._analysis.pegging.rank_plays import PlayRanking, PlayValue
    from cribopt._analysis.pegging.turn import Turn
    from cribopt._engine.situation import Situation

# A smaller gap in points, or in chances, is a tie.
_TIED, _TIED_CHANCE = 0.005, 0.0005
# A card that is behind by less has little to teach.
_CLOSE, _CLOSE_CHANCE = 0.1, 0.002


def _goal_and_target(stakes: Stakes | None, variant: Variant) -> tuple[str, int]:
    return (stakes.goal, stakes.position.target) if stakes else (WIN, variant.target)


@dataclass(frozen=True)
class TossPuzzle:
    """`held` is in the order shown. `role` and `options` are for `seats` that share one role."""

    held: Cards
    seats: Seats
    model: Model
    stakes: Stakes | None = None

    @property
    def role(self) -> str:
        return role_of(self.model.variant, self.seats[0])

    @cached_property
    def ranking(self) -> DiscardRanking:
        goal, target = _goal_and_target(self.stakes, self.model.variant)
        terms = tosses.Terms(None, target, goal)
        return tosses.ranking_of(self.held, self.model, self.seats, self.stakes, terms)

    @property
    def options(self) -> tuple[TossValue, ...]:
        """Best first."""
        return self.ranking.seat(self.role)

    @property
    def best(self) -> Cards:
        return self.options[0].toss

    @property
    def for_points(self) -> Cards:
        """The toss with the most points."""
        return next(row.toss for row in self.options if not row.behind)

    @property
    def rival(self) -> Cards:
        return rival_toss(self.options, self.options[0]).toss

    @property
    def motif(self) -> Motif | None:
        """What puts the best toss ahead of its rival."""
        return toss_motif(self.options[0], rival_toss(self.options, self.options[0]))

    def judge(self, answer: CardsLike, line: int | None = None) -> Decision:
        toss = in_order(read_toss(answer, self.held, self.model.variant.tossed))
        return judge_toss(self.ranking, self.role, toss, line)


@dataclass(frozen=True)
class CardPuzzle:
    """`held` is in the order shown."""

    held: Cards
    situation: "Situation"
    stakes: Stakes | None = None
    explain: bool = False

    @cached_property
    def turn(self) -> "Turn":
        """Its search gives the ranking, and then the motifs."""
        from cribopt._analysis.pegging.turn import Turn

        return Turn(self.situation, self.stakes)

    @cached_property
    def ranking(self) -> "PlayRanking":
        from cribopt._analysis.pegging.rank_plays import ranking_of

        terms = _goal_and_target(self.stakes, self.situation.variant)
        return ranking_of(self.turn, *terms, explain=self.explain)

    @property
    def options(self) -> "tuple[PlayValue, ...]":
        """Best first."""
        return self.ranking.plays

    @property
    def best(self) -> Cards:
        return (self.options[0].card,)

    @property
    def for_points(self) -> Card:
        """The card that nets the most points."""
        return next(row.card for row in self.options if not row.behind)

    @property
    def rival(self) -> Cards:
        rival = rival_card(self.options, self.options[0])
        return (rival.card,) if rival else ()

    @property
    def motif(self) -> Motif | None:
        """What puts the best card ahead of its rival."""
        from cribopt._analysis.motifs.cards import card_motif

        rival = rival_card(self.options, self.options[0])
        return card_motif(self.turn, self.options[0], rival) if rival else None

    def judge(self, answer: CardsLike, line: int | None = None) -> Decision:
        card = read_card(answer, self.held, self.situation.legal)
        return judge_card(self.turn, self.ranking, card, line)

    def judge_in_a_log(self, card: Card, line: int | None) -> Decision:
        """The card that `expert` would lay is taken as sound. That spares most of the searches."""
        from cribopt._analysis.pegging.choosing import chosen_card
        from cribopt._analysis.pegging.turn import Question

        if chosen_card(Question(self.situation, self.stakes)).rank == card.rank:
            return sound_card(self.situation, self.stakes, card, line)
        return judge_card(self.turn, self.ranking, card, line)


Puzzle = TossPuzzle | CardPuzzle


class Graded(NamedTuple):
    puzzle: Puzzle
    decision: Decision


def runner_up(options: Sequence[TossValue]) -> TossValue:
    """The best toss of other ranks than the best. One that differs in suit alone is no rival."""
    best = [card.rank for card in in_order(options[0].toss)]
    return next(row for row in options if [card.rank for card in in_order(row.toss)] != best)


def rival_toss(options: Sequence[TossValue], best: TossValue) -> TossValue:
    """What to set beside a best toss: the one that tempts with the most points, if the score rules
    that out, or else the next of other ranks that does not tie with it."""
    if best.behind >= _TIED:
        return next(row for row in options if not row.behind)
    worse = [row for row in options if row.behind >= _TIED or (row.win_behind or 0) >= _TIED_CHANCE]
    return runner_up([best, *worse, *options])


def rival_card(options: "Sequence[PlayValue]", best: "PlayValue") -> "PlayValue | None":
    """The same for a card, if one of another rank can be laid."""
    if best.behind >= _TIED:
        return next(row for row in options if not row.behind)
    others = [row for row in options if row.card.rank != best.card.rank]
    worse = [
        row for row in others if row.behind >= _CLOSE or (row.win_behind or 0) >= _CLOSE_CHANCE
    ]
    return next(iter(worse or others), None)
