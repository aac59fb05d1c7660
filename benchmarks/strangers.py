"""Whether `peg` does as well as the stored strategy against players that it does not model.

    python benchmarks/strangers.py [points] [middle] [late] [HANDS]

Each of my hands is pegged twice against the same thousand hidden hands, once by the advice and
once by the stored strategy. Without a score the gain is in points a deal, and with one it is a
percentage. `learnt` is the engine's own policy, and its model of the opponent is partly `tips`.
"""

import sys
from functools import cache, partial

import numpy as np
from sampling import margin
from solved_play import stored_weights

from cribopt._analysis.discard.rank_discards import best_toss
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.pegging.turn import Turn
from cribopt._analysis.winning.goals import read_stakes
from cribopt._engine.arrays import drawn, pick
from cribopt._engine.deal import before_the_lead, lay, options, pile_after, points_by_rank
from cribopt._engine.hands import HELD, NONE, PIPS, rank_points
from cribopt._engine.networks import shipped
from cribopt._engine.sampling import evenly_drawn
from cribopt._engine.shows import crib_show, my_show
from cribopt._engine.situation import Situation
from cribopt._rules.cards import DECK, card_of, in_order
from cribopt._rules.play import OPEN_TO_TENS, Play
from cribopt._rules.position import MATCH_POINTS
from cribopt._rules.variant import SIX_CARD
from cribopt._support.parallel import run_tasks
from cribopt._tables.opponents import skilled
from cribopt._tables.piles import piles
from cribopt._tables.ranks import FIRST_ROW, RANKS, left_after, row_of_cards

SEED = 20_270_101
HIDDEN = 1000
HOLES = {"points": (121, 121), "middle": (40, 80), "late": (3, 16)}
RANK = np.arange(RANKS)


def scored(plays):
    return points_by_rank(plays.pile, plays.count)[:, :RANKS]


def counts_after(plays):
    return plays.count[:, None] + PIPS[:RANKS]


def tips(plays):
    is_low_lead = (plays.count[:, None] == 0) & (RANK < 4)
    is_safe = ~np.isin(counts_after(plays), OPEN_TO_TENS)
    return 100 * scored(plays) + 40 * is_safe + 20 * is_low_lead + RANK


def look_ahead(plays):
    """Its own points, less what an unseen card would score next, were it to be among so many."""
    held = HELD[pick(plays.hand, plays.turn)]
    unseen = 4 - held - HELD[plays.laid].sum(axis=0)
    cards = HELD[pick(plays.hand, 1 - plays.turn)].sum(axis=1)
    replies = points_by_rank(pile_after(plays.pile[:, None], RANK), counts_after(plays))
    risk = (replies[..., :RANKS] * unseen[:, None]).sum(axis=2) / unseen.sum(axis=1, keepdims=True)
    return scored(plays) + RANK / 1000 - risk * cards[:, None]


def club(plays):
    """Takes points, leads from a pair, holds an answer to a fifteen, and gets past 15 quickly."""
    held, count = HELD[pick(plays.hand, plays.turn)], counts_after(plays)
    fifteen = (15 - count - 1).clip(0, RANKS - 1)
    has_answer = (count < 15) & (np.take_along_axis(held, fifteen, axis=1) > 0)
    is_bait = (held > 1) & (count + 2 * PIPS[:RANKS] <= 31)
    top = np.where(plays.count, piles().top[plays.pile, 0], -1)
    is_apart = np.abs(RANK - top[:, None]) > 2
    habits = 6 * is_bait + 3 * has_answer + 2 * (count > 15) + 2 * is_apart + (count < 5)
    return 20 * scored(plays) + habits - 9 * np.isin(count, OPEN_TO_TENS)


def learnt(plays):
    luck = np.random.default_rng(SEED).random(plays.size)
    place = drawn(shipped(SIX_CARD).card_policy(plays), luck)
    return options(SIX_CARD, plays)[np.arange(plays.size), place, None] == RANK


STYLES = {
    "tips": tips,
    "look-ahead": look_ahead,
    "greedy": scored,
    "highest": lambda plays: 20 * scored(plays) + RANK,
    "lowest": lambda plays: 20 * scored(plays) - RANK,
    "club": club,
    "learnt": learnt,
}


class Hand:
    """One of my hands, with its toss and starter, and the hidden cards that it may meet."""

    def __init__(self, setting, number):
        self.random = random = np.random.default_rng([SEED, number])
        *dealt, self.starter = (DECK[card] for card in random.permutation(len(DECK))[:7])
        self.setting, self.seat = setting, number % 2
        self.toss = best_toss(tuple(dealt), self.seat, Model(SIX_CARD))
        self.keep = in_order(card for card in dealt if card not in self.toss)
        self.needs = random.integers(*HOLES[setting], size=2, endpoint=True)
        self.advised, self.stored = cache(self.advised), cache(self.stored)

        at, cut = self.situation(Play.start(SIX_CARD)), self.starter.rank - 1
        left = left_after(self.keep + self.toss)
        keeps = skilled(SIX_CARD, 1 - self.seat, pegging=False).keep_chances(left)[:, cut]
        hand = np.tile(FIRST_ROW[SIX_CARD.kept] + evenly_drawn(keeps, HIDDEN, random), (2, 1))
        show = rank_points(SIX_CARD.kept)[hand, cut]
        hand[self.seat], show[self.seat] = row_of_cards(self.keep), my_show(at)[0].argmax()
        need = self.needs[:, None].repeat(HIDDEN, axis=1)
        plays = before_the_lead(SIX_CARD, hand, 0 * hand, show, np.full(HIDDEN, cut), need)
        self.plays = plays._replace(crib=drawn(crib_show(at)[cut], random.random(HIDDEN)))
        self.luck = random.random((2 * SIX_CARD.kept, HIDDEN))
        self.ties = random.random((HIDDEN, RANKS)) / 10_000

    def situation(self, play):
        return Situation(play, self.keep, self.seat, self.starter, self.toss)

    def replayed(self, moves):
        """From each card's seat, the count before it and its rank; and then my own count."""
        play = Play.start(SIX_CARD)
        for seat, count, rank in moves:
            while (play.turn, play.count) != (seat, count):
                play = play.go()
            play = play if rank is None else play.lay(card_of(rank + 1))
        return play

    def advised(self, moves):
        play, stakes = self.replayed(moves), None
        if self.setting != "points":
            score = (121 - self.needs + play.totals)[[self.seat, 1 - self.seat]].tolist()
            stakes = read_stakes(score, SIX_CARD, (self.seat,), "win", 121, MATCH_POINTS)
        return np.eye(RANKS)[Turn(self.situation(play), stakes).best().rank - 1]

    def stored(self, moves):
        at = self.situation(self.replayed(moves))
        return np.bincount([card.rank - 1 for card in at.hand], stored_weights(at), RANKS)

    def result(self, policy, style):
        """`policy` gives the chance of each rank after some moves."""
        plays, history = self.plays, [()] * HIDDEN
        for luck in self.luck:
            ranks = options(SIX_CARD, plays)
            moves, has_choice, is_mine = (
                ranks[:, 0].copy(),
                ranks[:, 1] != NONE,
                plays.turn == self.seat,
            )
            if len(theirs := np.flatnonzero(has_choice & ~is_mine)):
                legal = (ranks[theirs, :, None] == RANK).any(axis=1)
                merit = style(plays.take(theirs)) + self.ties[theirs]
                moves[theirs] = np.where(legal, merit, -np.inf).argmax(axis=1)
            for row in np.flatnonzero(has_choice & is_mine):
                now = self.seat, int(plays.count[row]), None
                moves[row] = drawn(policy((*history[row], now)), luck[row])
            steps = zip(plays.turn.tolist(), plays.count.tolist(), moves.tolist(), strict=True)
            history = [(*before, step) for before, step in zip(history, steps, strict=True)]
            plays = lay(SIX_CARD, plays, moves)
        if self.setting == "points":
            return (plays.need[1 - self.seat] - plays.need[self.seat]).mean()
        return 100 * shipped(SIX_CARD).board.outcome(SIX_CARD, plays)[self.seat].mean()


def gains(setting, number):
    hand = Hand(setting, number)
    return [hand.result(hand.advised, s) - hand.result(hand.stored, s) for s in STYLES.values()]


def main(words):
    hands = next((int(word) for word in words if word.isdigit()), 1200)
    print("| Setting |", " | ".join(STYLES), "|")
    for setting in [word for word in words if word in HOLES] or HOLES:
        work = partial(gains, setting)
        each = np.array(list(run_tasks(work, range(hands), total=hands, progress="Pegging")))
        errors, places = margin(each), 3 if setting == "points" else 2
        cells = (
            f"{m:+.{places}f} ± {e:.{places}f}" for m, e in zip(each.mean(0), errors, strict=True)
        )
        print(f"| {setting} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
