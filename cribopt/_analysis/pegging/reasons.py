"""What separates two cards at a score, from playing each out against the same hidden hands."""

import numpy as np

from cribopt._analysis.learnt.board import shipped_board
from cribopt._analysis.learnt.player import shipped_player
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.rollout import once_a_sight, play_on
from cribopt._analysis.pegging.evidence import (
    PEGGING,
    THEIR_PEGGING,
    Evidence,
    agreeing_with,
    thresholds,
)
from cribopt._analysis.pegging.learnt_search import LearntSearch
from cribopt._analysis.pegging.turn import Question
from cribopt._analysis.pegging.turns import learnt_turn
from cribopt._analysis.winning.goals import WIN
from cribopt._analysis.winning.races import Race
from cribopt._rules.cards import Card
from cribopt._tables.ranks import Floats
from cribopt._tables.store import is_searched

_ROLLOUTS = 1000
_MOST_POINTS = 8


def card_evidence(question: Question, plays_for: str, cards: tuple[Card, Card]) -> Evidence | None:
    """Why the first card is the better. The play-outs are the learnt player's, so they can speak
    only for a skilled opponent."""
    if not question.situation.opponent.heeds_score:
        return None
    races = list(question.chances)[: 1 if plays_for == WIN else None]
    found = [each for race in races if race.worth for each in _in_race(question, race, cards)]
    return max(found, key=lambda each: each.weight * each.race.worth, default=None)


def _played_out(question: Question, race: Race, ranks: list[int]) -> Plays:
    situation = question.situation
    if not is_searched(situation.variant):
        return learnt_turn(situation, question.stakes).played_out(race, ranks)
    plays = LearntSearch(situation, race).sample(_ROLLOUTS).take(np.tile(np.arange(_ROLLOUTS), 2))
    plays.move(np.repeat(ranks, _ROLLOUTS))
    play_on(shipped_player(situation.variant), plays, choose=once_a_sight)
    return plays


def _in_race(question: Question, race: Race, cards: tuple[Card, Card]) -> list[Evidence]:
    """Of several rivals, *they* are the one who is nearest to the finish."""
    situation, after = question.situation, _played_out(question, race, [c.rank - 1 for c in cards])
    needs, mine = race.by_side(situation.seat), situation.variant.sides[situation.seat]
    stated = question.chances[race][[situation.legal.index(card) for card in cards]]
    won = shipped_board(after.variant).after_show(after)[mine].astype(np.float64).reshape(2, -1)
    weights = np.array([sum(agreeing_with(*each)) for each in zip(stated, won, strict=True)])
    found = []
    for source, side in ((PEGGING, mine), (THEIR_PEGGING, race.nearest_rival(situation.seat))):
        need = needs[side]
        points = np.arange(min(need, _MOST_POINTS) + 1)
        pegged = np.minimum(need - after.need[side], points[-1]).reshape(2, -1)
        chances = ((pegged[:, :, None] == points) * weights[:, :, None]).sum(axis=1)
        worth = [_with_need(after, side, need - each)[mine] for each in points.tolist()]
        found += thresholds(race, source, chances, np.array(worth))
    return found


def _with_need(plays: Plays, side: int, need: int) -> Floats:
    """[side]: the mean chance after some plays, had a side ended them needing so many."""
    changed = plays.take(np.arange(len(plays)))
    if need <= 0:
        changed.need[:] = changed.need.clip(1)
    changed.need[side] = need
    chances: Floats = shipped_board(plays.variant).after_show(changed).mean(1, dtype=np.float64)
    return chances
