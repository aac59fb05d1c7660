"""Whether `peg` does as well as the stored strategy against players that it does not model.

    python benchmarks/strangers.py [points] [middle] [late] [HANDS]

Each of my hands is pegged twice against the same thousand hidden hands, once by the advice and
once as `points` would. Without a score the gain is in points a deal, and with one it is in chances
of 100. The advice was tuned against `tips`, `look-ahead`, `club` and `learnt`, on other seeds.
"""

import sys
from functools import cache, partial

import numpy as np
from sampling import margin

from cribopt._analysis.discard.rank_discards import best_toss
from cribopt._analysis.discard.seat_values import Model
from cribopt._analysis.learnt.hands import HELD, row_of
from cribopt._analysis.learnt.player import shipped_player
from cribopt._analysis.learnt.plays import FITS, PIPS, Plays
from cribopt._analysis.learnt.rollout import LUCKS, drawn_columns, evenly_drawn, next_moves
from cribopt._analysis.pegging.playout import stored_choice
from cribopt._analysis.pegging.situation import Situation
from cribopt._analysis.pegging.solved_turn import SolvedTurn
from cribopt._analysis.pegging.tree import strategy
from cribopt._analysis.winning.goals import read_stakes
from cribopt._rules.cards import DECK, card_of, in_order
from cribopt._rules.play import OPEN_TO_TENS, Play
from cribopt._rules.position import MATCH_POINTS
from cribopt._rules.variant import SIX_CARD
from cribopt._support.parallel import run_tasks
from cribopt._tables import show
from cribopt._tables.opponents import skilled
from cribopt._tables.ranks import FIRST_ROW, GO, RANKS, place_of

SEED = 20_270_101
HIDDEN = 1000
HOLES = {"points": (121, 121), "middle": (40, 80), "late": (3, 16)}
RANK = np.arange(RANKS)


def counts_after(plays):
    return plays.count[:, None] + PIPS[:RANKS]


def tips(plays):
    is_low_lead = (plays.count[:, None] == 0) & (RANK < 4)
    is_safe = ~np.isin(counts_after(plays), OPEN_TO_TENS)
    return 100 * plays.points_by_rank() + 40 * is_safe + 20 * is_low_lead + RANK


def look_ahead(plays):
    """Its own points, less what an unseen card would score next, were it to be among so many."""
    held = HELD[plays.of(plays.hand, plays.turn)]
    unseen = 4 - held - HELD[plays.laid].sum(axis=0)
    cards = HELD[plays.of(plays.hand, 1 - plays.turn)].sum(axis=1)
    merit = plays.points_by_rank() + RANK / 1000
    for rank in RANK:
        able = np.flatnonzero(plays.legal()[:, rank])
        after = plays.take(able)
        after.move(np.full(len(able), rank))
        risk = (after.points_by_rank() * FITS[after.count] * unseen[able]).sum(axis=1)
        merit[able, rank] -= risk / unseen[able].sum(axis=1) * cards[able]
    return merit


def club(plays):
    """Takes points, leads from a pair, holds an answer to a fifteen, and gets past 15 quickly."""
    held, count = HELD[plays.of(plays.hand, plays.turn)], counts_after(plays)
    fifteen = (15 - count - 1).clip(0, RANKS - 1)
    has_answer = (count < 15) & (np.take_along_axis(held, fifteen, axis=1) > 0)
    is_bait = (held > 1) & (count + 2 * PIPS[:RANKS] <= 31)
    is_apart = np.abs(RANK - plays.top[:, None]) > 2
    habits = 6 * is_bait + 3 * has_answer + 2 * (count > 15) + 2 * is_apart + (count < 5)
    return 20 * plays.points_by_rank() + habits - 9 * np.isin(count, OPEN_TO_TENS)


def learnt(plays):
    return next_moves(shipped_player(SIX_CARD), plays)[:, None] == RANK


STYLES = {
    "tips": tips,
    "look-ahead": look_ahead,
    "greedy": Plays.points_by_rank,
    "highest": lambda plays: 20 * plays.points_by_rank() + RANK,
    "lowest": lambda plays: 20 * plays.points_by_rank() - RANK,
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
        keeps = skilled(SIX_CARD, 1 - self.seat, pegging=False).keep_chances(at.left)[:, cut]
        theirs = evenly_drawn(keeps, HIDDEN)
        self.plays = plays = Plays.start(SIX_CARD, HIDDEN)
        plays.hand[:] = FIRST_ROW[SIX_CARD.kept] + theirs
        plays.show[:] = show.points(4)[theirs, cut]
        plays.hand[self.seat] = row_of([card.rank - 1 for card in self.keep])
        plays.show[self.seat] = at.my_show[0].argmax()
        plays.crib[:] = drawn_columns(at.crib.repeat(HIDDEN, axis=0), random.random(HIDDEN))
        plays.starter[:], plays.need[:] = cut, self.needs[:, None]
        plays.luck[:] = random.integers(LUCKS, size=HIDDEN)
        self.ties = random.random((HIDDEN, RANKS)) / 10_000

    def situation(self, play):
        return Situation(play, self.keep, self.seat, self.starter, self.toss)

    def replayed(self, moves):
        play = Play.start(SIX_CARD)
        for move in moves:
            play = play.go() if move == GO else play.lay(card_of(move + 1))
        return play

    def advised(self, moves):
        play, stakes = self.replayed(moves), None
        if self.setting != "points":
            score = (121 - self.needs + play.totals)[[self.seat, 1 - self.seat]].tolist()
            stakes = read_stakes(score, SIX_CARD, (self.seat,), "win", 121, MATCH_POINTS)
        return [SolvedTurn(self.situation(play), stakes).best().rank - 1]

    def stored(self, moves):
        """The strategy mixes, so this gives its card at even steps of luck."""
        hand = self.situation(self.replayed(moves)).hand
        choose = partial(
            stored_choice, strategy(SIX_CARD), np.array(moves, np.intp), place_of(hand)
        )
        return [hand[choose(luck)].rank - 1 for luck in (np.arange(16) + 0.5) / 16]

    def result(self, policy, style):
        plays, history = self.plays.take(np.arange(HIDDEN)), np.zeros((HIDDEN, 0), np.intp)
        while len(live := np.flatnonzero(~plays.is_over)):
            part = plays.take(live)
            legal = part.legal()
            moves = np.where(legal.any(axis=1), legal.argmax(axis=1), GO)
            has_choice, is_mine = legal.sum(axis=1) > 1, part.turn == self.seat
            if len(theirs := np.flatnonzero(has_choice & ~is_mine)):
                merit = style(part.take(theirs)) + self.ties[live[theirs]]
                moves[theirs] = np.where(legal[theirs], merit, -np.inf).argmax(axis=1)
            for row in np.flatnonzero(has_choice & is_mine):
                cards = policy(tuple(history[live[row]].tolist()))
                moves[row] = cards[(part.luck[row] >> history.shape[1]) % len(cards)]
            part.move(moves)
            plays.cells[:, live] = part.cells
            history = np.column_stack([history, np.zeros(HIDDEN, np.intp)])
            history[live, -1] = moves
        if self.setting == "points":
            return (plays.need[1 - self.seat] - plays.need[self.seat]).mean()
        return 100 * shipped_player(SIX_CARD).board.after_show(plays)[self.seat].mean()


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
