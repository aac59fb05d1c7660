"""The motif that puts one card ahead of another.

The scores that follow the two cards fall into a few groups, within which one score often just takes
the place of another: a go for last card, or my answer for their reply. So a motif stands only where
its whole group gains enough too.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cribopt._analysis.motifs.ledger import FIFTEEN, GO, PAIR, RUN, THIRTY_ONE, Ledger, Mask
from cribopt._analysis.motifs.motif import Motif, points_suffice
from cribopt._analysis.pegging.evidence import PEGGING
from cribopt._analysis.pegging.rank_plays import PlayValue
from cribopt._analysis.pegging.reasons import card_evidence
from cribopt._analysis.pegging.turn import Turn, goes_out
from cribopt._engine.situation import Situation
from cribopt._rules.cards import JACK, SUITLESS, Card
from cribopt._rules.notation import without
from cribopt._rules.play import LOWEST_GO, OPEN_TO_TENS, pegged

# The least shares of the gap for a motif's group, and for the motif itself.
_GROUP_SHARE, _OWN_SHARE = 1 / 2, 1 / 3
# Where no motif stands, one with this share of the gap is still worth a mention.
_PART_SHARE = 1 / 4
# A group or a motif may stand for one that gains more, if it gains this share of that.
_NEARLY = 0.7
# Chances closer than this show nothing that a player could see.
_TELLING = 0.02
# Fewer points than the first of these separate nothing. The second is an error at any score.
_LEAST, _CLEAR = 0.05, 0.15
# With no more holes than this to go, a side may well peg out.
_PEGGING_HOLES = 8


class Choice(NamedTuple):
    """Two cards of one turn, as they look before any search."""

    at: Situation
    better: Card
    worse: Card

    def held(self, card: Card) -> int:
        return sum(each.rank == card.rank for each in self.at.hand)


def _any(choice: Choice) -> bool:
    return True


def _scores_more(choice: Choice) -> bool:
    return choice.at.play.points_for(choice.better) > choice.at.play.points_for(choice.worse)


def _scores_less(choice: Choice) -> bool:
    return choice.at.play.points_for(choice.better) < choice.at.play.points_for(choice.worse)


def _declines_a_pair(choice: Choice) -> bool:
    return [card.rank for card in choice.at.play.pile[-1:]] == [choice.worse.rank]


def _avoids_5_and_21(choice: Choice) -> bool:
    count = choice.at.play.count
    better, worse = (count + card.value in OPEN_TO_TENS for card in (choice.better, choice.worse))
    return worse and not better


def _leads_low(choice: Choice) -> bool:
    return not choice.at.play.count and choice.better.value < 5 <= choice.worse.value


def _leaves(kind: str) -> Callable[[Choice], bool]:
    """Whether some rank would score so on the worse card."""

    def fits(choice: Choice) -> bool:
        after = choice.at.play.lay(choice.worse)
        replies = (pegged((*after.pile, c), after.count + c.value) for c in after.fitting(SUITLESS))
        return after.players > 2 or any(item.kind == kind for each in replies for item in each)

    return fits


def _is_from_a_pair(choice: Choice) -> bool:
    return choice.held(choice.better) > 1


def _can_follow(choice: Choice) -> bool:
    """Whether I would score on the better card, if nobody else could play."""
    after = choice.at.play.lay(choice.better)
    rest = after.fitting(without(choice.at.hand, [choice.better]))
    is_free = after.count >= LOWEST_GO or after.turn == choice.at.seat
    return is_free and any(after.points_for(card) for card in rest)


def _is_lone(choice: Choice) -> bool:
    return choice.held(choice.better) == 1 and len(choice.at.hand) > 2


def _taken(s: Ledger) -> Mask:
    """What the card itself scores."""
    return s.is_now & ~s.are(GO)


def _replies(s: Ledger) -> Mask:
    """What they score with their next card, in this count."""
    return ~s.is_ours & s.in_this_count & s.is_first_round & ~s.are(GO)


def _answers(s: Ledger) -> Mask:
    """What my next card scores on theirs, in this count."""
    return s.is_my_next & s.in_this_count & ~s.follows_mine & s.are(FIFTEEN, PAIR, RUN)


def _exchange(s: Ledger) -> Mask:
    return _replies(s) | _answers(s)


def _endings(s: Ledger) -> Mask:
    """The other 31s, and the gos."""
    return s.are(THIRTY_ONE, GO) & ~_taken(s) & ~_replies(s)


def _later(s: Ledger) -> Mask:
    """The other fifteens, pairs and runs."""
    return ~(_taken(s) | _exchange(s) | _endings(s))


def _ours_later(s: Ledger) -> Mask:
    return _later(s) & s.is_ours


def _theirs_later(s: Ledger) -> Mask:
    return _later(s) & ~s.is_ours


def _replies_with(*kinds: int) -> Callable[[Ledger], Mask]:
    return lambda s: _replies(s) & s.are(*kinds)


def _third_cards(s: Ledger) -> Mask:
    return _answers(s) & s.are(PAIR) & (s.holes > 2)


def _traps(s: Ledger) -> Mask:
    """My pairs and runs on their five or jack."""
    is_caught = s.is_mine & ~s.follows_mine & np.isin(s.previous, (5, JACK))
    return is_caught & s.are(PAIR, RUN)


def _my_31(s: Ledger) -> Mask:
    return s.is_mine & s.in_this_count & s.are(THIRTY_ONE)


def _follow_ups(s: Ledger) -> Mask:
    """What my next card scores on this one."""
    return s.is_my_next & s.follows_mine


def _together(s: Ledger) -> Mask:
    """What one of the cards that I keep scores on another."""
    return s.is_mine & s.follows_mine & ~s.is_now & ~s.is_my_next


def _by_the_card_held(s: Ledger) -> Mask:
    """What I score with whichever of the two cards is left."""
    return s.is_mine & np.isin(s.rank, (s.better, s.worse))


def _on_the_card_held(s: Ledger) -> Mask:
    return s.follows_mine & np.isin(s.previous, (s.better, s.worse))


class Rule(NamedTuple):
    """The scores of its group that a motif is about, and the choices that it can be said of."""

    name: str
    scores: Callable[[Ledger], Mask]
    fits: Callable[[Choice], bool] = _any


# In each group, the more particular come first.
_GROUPS: dict[Callable[[Ledger], Mask], list[Rule]] = {
    _taken: [Rule("missed-points", _taken, _scores_more)],
    _exchange: [
        Rule("unsafe-pair", _replies_with(PAIR), _declines_a_pair),
        Rule("greedy-play", _replies, _scores_less),
        Rule("open-count", _replies_with(FIFTEEN, THIRTY_ONE), _avoids_5_and_21),
        Rule("unsafe-lead", _replies_with(FIFTEEN), _leads_low),
        Rule("offered-run", _replies_with(RUN), _leaves("run")),
        Rule("offered-fifteen", _replies_with(FIFTEEN), _leaves("fifteen")),
        Rule("offered-31", _replies_with(THIRTY_ONE), _leaves("thirty-one")),
        Rule("offered-pair", _replies_with(PAIR)),
        Rule("missed-triple", _third_cards, _is_from_a_pair),
        Rule("missed-trap", _traps),
        Rule("no-answer", _answers),
    ],
    _endings: [
        Rule("missed-31", _my_31),
        Rule("last-card", lambda s: s.is_last),
        Rule("lost-go", lambda s: s.in_this_count),
    ],
    _ours_later: [
        Rule("missed-trap", _traps),
        Rule("lone-card", _together, _is_lone),
        Rule("no-follow-up", _follow_ups, _can_follow),
        Rule("spent-card", _by_the_card_held),
    ],
    _theirs_later: [Rule("risky-card", _on_the_card_held)],
}


def may_be(name: str, choice: Choice) -> bool:
    """False where a search could not find the motif."""
    rules = (rule for group in _GROUPS.values() for rule in group if rule.name == name)
    return any(rule.fits(choice) for rule in rules)


def card_motif(turn: Turn, better: PlayValue, worse: PlayValue) -> Motif | None:
    """Near the end, it is first looked for in the chances, if points are not the whole story."""
    stakes, is_by_points = turn.stakes, points_suffice(better, worse)
    if stakes and stakes.is_near_the_end:
        is_by_score = min(stakes.races[0].needs) <= _PEGGING_HOLES or not is_by_points
        if is_by_score and (motif := _motif_in_chances(turn, better, worse)):
            return motif
    if is_by_points or better.value - worse.value >= _CLEAR:
        return _motif_in_points(turn, better.card, worse.card)
    return None


def _motif_in_chances(turn: Turn, better: PlayValue, worse: PlayValue) -> Motif | None:
    """From the one threshold of either side's pegging that does most to separate them."""
    if goes_out(turn.situation, turn.stakes, better.card.rank - 1):
        return Motif("slow-pegging", by_score=True)
    evidence = card_evidence(turn, (better.card, worse.card))
    if not evidence or evidence.weight < _OWN_SHARE * ((better.win or 0) - (worse.win or 0)):
        return None
    return Motif("slow-pegging" if evidence.source == PEGGING else "loose-defence", by_score=True)


def _motif_in_points(turn: Turn, better: Card, worse: Card) -> Motif | None:
    ledger, choice = Ledger(turn, better, worse), Choice(turn.situation, better, worse)
    if ledger.gap < _LEAST:
        return None
    groups = [(group(ledger), rules) for group, rules in _GROUPS.items()]
    groups.sort(key=lambda each: -ledger.gain(each[0]))
    for group, rules in groups:
        if ledger.gain(group) < max(_GROUP_SHARE * ledger.gap, _NEARLY * ledger.gain(groups[0][0])):
            break
        found = {rule.name: group & rule.scores(ledger) for rule in rules if rule.fits(choice)}
        gains = {name: ledger.gain(scores) for name, scores in found.items()}
        least = max(_OWN_SHARE * ledger.gap, _NEARLY * max(gains.values(), default=0))
        for name, scores in found.items():
            if gains[name] >= least and (motif := _described(name, ledger, scores)):
                return motif
    return None


def largest_part(turn: Turn, better: Card, worse: Card) -> Motif | None:
    """For a gap in points that no one motif carries."""
    ledger, choice = Ledger(turn, better, worse), Choice(turn.situation, better, worse)
    parts = [
        (rule.name, group(ledger) & rule.scores(ledger))
        for group, rules in _GROUPS.items()
        if ledger.gain(group(ledger)) >= _PART_SHARE * ledger.gap
        for rule in rules
        if rule.fits(choice)
    ]
    for name, scores in sorted(parts, key=lambda part: -ledger.gain(part[1])):
        is_large = ledger.gain(scores) >= max(_PART_SHARE * ledger.gap, _LEAST)
        if is_large and (motif := _described(name, ledger, scores)):
            return motif
    return None


def _described(name: str, ledger: Ledger, scores: Mask) -> Motif | None:
    """Its figures are the chances of the score that it names. They must bear it out."""
    match name:
        case "missed-points":
            return Motif(name)
        case "lost-go" | "last-card":
            scores = scores & ledger.is_ours
        case "unsafe-pair":
            scores = scores & ~ledger.after_better
        case "missed-trap":
            caught = [card.rank for card in ledger.main_ranks(scores, ledger.previous)]
            scores = scores & np.isin(ledger.previous, caught)
        case "spent-card":
            scores = scores & (ledger.rank == ledger.worse)
        case "risky-card":
            scores = scores & (ledger.previous == ledger.better)
    first, second = ledger.chances(scores)
    if (first - second if ledger.is_ours[scores].any() else second - first) < _TELLING:
        return None
    cards, on = (ledger.main_ranks(scores, ranks) for ranks in (ledger.rank, ledger.previous))
    return Motif(name, cards, on, (first, second))
