"""What separates two cards at a score, from playing each out against the same hidden hands."""

import numpy as np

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
from cribopt._analysis.winning.goals import WIN
from cribopt._analysis.winning.races import Race
from cribopt._rules.cards import Card
from cribopt._tables.ranks import Floats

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


def _in_race(question: Question, race: Race, cards: tuple[Card, Card]) -> list[Evidence]:
    situation, player = question.situation, shipped_player()
    before = LearntSearch(situation, race).sample(_ROLLOUTS)
    after = before.take(np.tile(np.arange(_ROLLOUTS), 2))
    after.move(np.repeat([card.rank - 1 for card in cards], _ROLLOUTS))
    play_on(player, after, choose=once_a_sight)
    stated = question.chances[race][[situation.legal.index(card) for card in cards]]
    won = player.board.after_show(after)[situation.seat].astype(np.float64).reshape(2, -1)
    weights = np.array([sum(agreeing_with(*each)) for each in zip(stated, won, strict=True)])
    found = []
    for source, seat in ((PEGGING, situation.seat), (THEIR_PEGGING, 1 - situation.seat)):
        need = int(before.need[seat, 0])
        points = np.arange(min(need, _MOST_POINTS) + 1)
        pegged = np.minimum(need - after.need[seat], points[-1]).reshape(2, -1)
        chances = ((pegged[:, :, None] == points) * weights[:, :, None]).sum(axis=1)
        worth = [_with_need(after, seat, need - each)[situation.seat] for each in points.tolist()]
        found += thresholds(race, source, chances, np.array(worth))
    return found


def _with_need(plays: Plays, seat: int, need: int) -> Floats:
    """[side]: the mean chance after some plays, had a seat ended them needing so many."""
    changed = plays.take(np.arange(len(plays)))
    changed.need[seat] = need
    if need <= 0:
        changed.need[1 - seat] = changed.need[1 - seat].clip(1)
    chances: Floats = shipped_player().board.after_show(changed).mean(axis=1, dtype=np.float64)
    return chances
