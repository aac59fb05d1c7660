"""The two tips about the play: leads over every keep, and the count of 21 in sampled deals."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from cribopt._analysis.learnt.board import A_POINT, LEVEL
from cribopt._analysis.learnt.player import level_player
from cribopt._analysis.learnt.plays import PIPS
from cribopt._analysis.learnt.rollout import next_moves
from cribopt._analysis.pegging.blind_search import BlindSearch
from cribopt._analysis.pegging.opposition import SOLUTION
from cribopt._analysis.pegging.playout import NO_MOVE
from cribopt._analysis.pegging.situation import Situation
from cribopt._rules.cards import DECK, Card, card_of
from cribopt._rules.play import Play
from cribopt._rules.variant import Variant
from cribopt._stats.advice import SUMS, Evidence, compare
from cribopt._stats.keep_pegging import seat_values
from cribopt._stats.pegging import CLOSE
from cribopt._stats.sampling import Workers, batches, sampled_mean
from cribopt._sweep.learnt_deals import dealt_at
from cribopt._sweep.self_play import Small, self_play
from cribopt._tables.ranks import GO, RANKS, Floats, Ints, counts
from cribopt._tables.store import is_solved

DEALS = 10_000
_DEALS_A_TASK = 1000
_FORBIDDEN_COUNT = 21
# No card makes fifteen on an ace, two, three or four.
_LOW_RANKS = 4
_LEAD_CASES = (
    "you hold a low pair",
    "you hold a high pair and no low one",
    "you hold one low card and no pair",
    "you hold several low cards and no pair",
)
_COUNT_CASES = ("the card that makes 21 scores nothing", "the card that makes 21 scores")


def lead_evidence(variant: Variant, workers: Workers) -> Evidence:
    pone = seat_values(variant, 0, workers)
    is_low = np.tile(np.arange(RANKS) < _LOW_RANKS, (len(pone.leads), 1))
    judged = compare(pone.leads, is_low, CLOSE)
    low, high = np.split(counts(variant.kept)[judged.at], [_LOW_RANKS], axis=1)
    case = np.select(
        [low.max(axis=1) > 1, high.max(axis=1) > 1, low.sum(axis=1) == 1], [0, 1, 2], 3
    )
    rates = pone.rates[judged.at]
    return Evidence(_LEAD_CASES, judged.by_case(case, len(_LEAD_CASES), rates))


def _choices(
    variant: Variant, keeps: Small, moves: Small
) -> Iterator[tuple[Play, tuple[Card, ...], Sequence[Card]]]:
    """Each point of a deal with two ranks to choose from: the seat's keep, and its legal cards."""
    kept = [tuple(card_of(DECK[card].rank) for card in keep) for keep in keeps]
    held, play = [list(keep) for keep in kept], Play.start(variant)
    for move in moves[moves != NO_MOVE].tolist():
        seat = play.turn
        assert seat is not None
        if len(set(legal := play.fitting(held[seat]))) > 1:
            yield play, kept[seat], legal
        if move == GO:
            play = play.go()
        else:
            held[seat].remove(card_of(move + 1))
            play = play.lay(card_of(move + 1))


def _count_tally(variant: Variant, deals: tuple[Small, Small, Small]) -> tuple[Floats, Ints]:
    """[deal, case, SUMS], and how many choices each deal had in all."""
    sums = np.zeros((len(deals[0]), len(_COUNT_CASES), len(SUMS)))
    choices = np.zeros(len(sums), np.intp)
    for deal, (keeps, starter, moves) in enumerate(zip(*deals, strict=True)):
        for play, keep, legal in _choices(variant, keeps, moves):
            choices[deal] += 1
            if all(play.count + card.value != _FORBIDDEN_COUNT for card in legal):
                continue
            turn = Situation(play, keep, play.turn or 0, DECK[starter], opponent=SOLUTION)
            follows = [play.count + card.value != _FORBIDDEN_COUNT for card in turn.legal]
            judged = compare(BlindSearch(turn).net_points[None], np.array([follows]), CLOSE)
            if len(judged.at):
                scores = play.points_for(turn.legal[judged.breaking[0]]) > 0
                sums[deal, int(scores)] += judged.sums[:, 0]
    return sums, choices


def _learnt_tally(variant: Variant, seed: int, task: int) -> tuple[Floats, Ints]:
    """The same by the learnt player's values, for one deal from each of some packs."""
    player, needs = level_player(variant), np.full(variant.side_count, LEVEL)
    plays = dealt_at(player, needs, _DEALS_A_TASK, np.random.default_rng([seed, task]))
    plays = plays.take(np.arange(0, len(plays), len(plays) // _DEALS_A_TASK))
    sums = np.zeros((len(plays), len(_COUNT_CASES), len(SUMS)))
    choices, live = np.zeros(len(plays), np.intp), np.arange(len(plays))
    while len(live):
        if len(rows := np.flatnonzero(plays.legal().sum(axis=1) > 1)):
            options = player.choices(chooser := plays.take(rows))
            values = np.full((len(rows), RANKS), -np.inf)
            values[options.deal, options.rank] = options.gain / A_POINT
            follows = chooser.count[:, None] + PIPS[:RANKS] != _FORBIDDEN_COUNT
            judged = compare(values, follows, CLOSE)
            scores = chooser.points_by_rank()[judged.at, judged.breaking] > 0
            sums[live[rows[judged.at]], scores.astype(np.intp)] += judged.sums.T
            choices[live[rows]] += 1
        plays.move(next_moves(player, plays))
        going = np.flatnonzero(~plays.is_over)
        plays, live = plays.take(going), live[going]
    return sums, choices


def count_evidence(variant: Variant, seed: int, workers: Workers) -> Evidence:
    some = batches(DEALS, _DEALS_A_TASK)
    if is_solved(variant):
        deals = self_play(variant, DEALS, seed)
        tasks = [(deals.keeps[rows], deals.starter[rows], deals.moves[rows]) for rows in some]
        parts = workers.map(partial(_count_tally, variant), tasks, "Playing deals")
    else:
        parts = workers.map(
            partial(_learnt_tally, variant, seed), range(len(some)), "Playing deals"
        )
    sums, choices = (np.concatenate(part) for part in zip(*parts, strict=True))
    by_deal = dict(zip(SUMS, sums.sum(axis=1).T, strict=True))
    _, interval = sampled_mean(by_deal["worth"], by_deal["decisions"])
    return Evidence(_COUNT_CASES, sums.sum(axis=0) / choices.sum(), interval)
