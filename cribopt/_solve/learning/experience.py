"""Self-play, turned into examples for the three networks.

In each deal one seat explores and the others play as they would, so what the explorer learns of
their hands is true. It tries several tosses, and later every legal card, against the same hidden
cards. Each is valued at the explorer's next choice, by the networks as they stand.

Errors in those values would add up from one choice to the one before. So a value also gets a
*correction*: how much better the play that was followed turned out than the networks expected.
"""

from typing import NamedTuple

import numpy as np

from cribopt._analysis.learnt.board import LEVEL
from cribopt._analysis.learnt.features import Sight, card_features, score_features, toss_features
from cribopt._analysis.learnt.player import (
    CARD_NET,
    KEEP_NET,
    TOSS_NET,
    Choices,
    LearntPlayer,
    stake,
)
from cribopt._analysis.learnt.plays import Plays
from cribopt._analysis.learnt.replies import Replies
from cribopt._analysis.learnt.rollout import (
    LUCKS,
    Tosses,
    after_tosses,
    drawn_columns,
    drawn_rows,
    next_moves,
    play_on,
)
from cribopt._sweep.learnt_deals import Packs, deal_packs, tosses_of
from cribopt._tables.ranks import COPIES, GO, Floats, Ints, Shorts, Singles, index_of, splits, tally
from cribopt._tables.ranks import hands as hands_of_size
from cribopt._tables.show import is_flush

# So many tosses are valued in each deal, and the first few of them are played out.
_TOSSES_TRIED, _TOSSES_PLAYED = 6, 3
# The explorer's tosses are this many times as widely spread as the player's, and none has less
# than this share of the best one's chance.
_TOSS_SPREAD, _RAREST_TOSS = 4, 0.01
_STRAY_CARDS = 0.25
# Nobody else knows a seat's toss, so the networks also learn to play without it.
_TOSSES_HIDDEN = 0.12
# Of the plays that are all but certain, only this share is followed further.
_CERTAIN, _CERTAIN_FOLLOWED = 0.005, 0.25
# Lopsided scores get this share of an even one's deals.
_LOPSIDED = 0.04
# Scores get no more deals below so many holes to go.
_NEAREST = 8
# A pack has many meetings of its hands, which soon stop teaching anything new.
_DEALS_A_PACK = 32


class Syllabus(NamedTuple):
    """Where deals start. A share is on the `level` stretch, and the others are at scores, which
    get fewer by the power `decay` of the holes to go."""

    decay: float = 1.7
    level: float = 0.0


class Examples(NamedTuple):
    """Rows for one network. Those of one `group` were tried against the same cards."""

    features: Shorts
    guess: Singles  # The log-odds that the network corrects.
    targets: Singles  # [row, output]
    group: Ints  # Ascending.
    # [row, plane, reply], and of no width but for cards. Their last target is the reply that came.
    replies: Replies

    def take(self, rows: Ints | slice) -> "Examples":
        return Examples(*[np.ascontiguousarray(field[rows]) for field in self])  # type: ignore[arg-type]


def _no_replies(rows: int) -> Replies:
    return np.zeros((rows, 0, 0), np.int8)


def score_shares(player: LearntPlayer, decay: float) -> Floats:
    """[each side's holes to go…]: how often a deal starts there. Close finishes come first, since
    there the play changes from hole to hole."""
    table = player.board.table.astype(np.float64)
    holes = np.indices(table.shape[1:])
    doubt = 1 - (table**2).sum(axis=0)
    distance = np.maximum(holes.sum(axis=0), _NEAREST) ** (decay + len(table) - 2)
    shares: Floats = (doubt + _LOPSIDED / 2) / distance * holes.all(axis=0)
    shares /= shares.sum()
    return shares


def experience(
    player: LearntPlayer, syllabus: Syllabus, deals: int, seed: tuple[int, ...]
) -> dict[str, Examples]:
    variant, random = player.variant, np.random.default_rng(seed)
    count = max(deals // _DEALS_A_PACK, 1)
    shares = score_shares(player, syllabus.decay)
    cells = random.choice(shares.size, count, p=shares.ravel())
    needs = np.array(np.unravel_index(cells, shares.shape), np.int16)
    needs[:, : round(count * syllabus.level)] = LEVEL
    packs = deal_packs(variant, count, random, repeats=variant.players)
    tosses = tosses_of(player, packs, needs, random)

    # In a random order, so that any run of examples is a fair sample of them.
    order = random.permutation(len(packs.meeting))[: count * _DEALS_A_PACK]
    explorer, meeting = order % variant.players, packs.meeting[order]
    deal_needs = needs[:, packs.pack[meeting[:, 0]]]
    split = drawn_columns(tosses.mix[meeting.ravel()], random.random(meeting.size))
    split = split.reshape(meeting.shape)
    tried = _tosses_to_try(tosses, meeting[np.arange(len(order)), explorer], random)

    deal = np.arange(len(order)).repeat(tried.shape[1])
    split, seat = split[deal], explorer[deal]
    split[np.arange(len(deal)), seat] = tried.ravel()
    luck = random.integers(LUCKS, size=len(order))[deal]
    hands, rest = packs.hands[meeting[deal]], packs.rest[order[deal]]
    plays = after_tosses(variant, hands, split, rest, deal_needs[:, deal], luck)
    undecided = np.flatnonzero(~plays.is_over)
    toss_examples = _toss_examples(player, plays, seat, deal)

    played = np.flatnonzero(np.arange(len(deal)) % tried.shape[1] < _TOSSES_PLAYED)
    followed = plays.take(played)
    hidden = np.flatnonzero(random.random(len(played)) < _TOSSES_HIDDEN)
    followed.toss[seat[played][hidden], hidden] = 0
    card_examples, corrections = _card_examples(player, followed, random)

    # A toss that was not played out takes the mean correction of those that were.
    by_try = corrections.reshape(len(order), _TOSSES_PLAYED)
    usual = by_try.mean(axis=1, keepdims=True).repeat(tried.shape[1] - _TOSSES_PLAYED, axis=1)
    toss_examples.targets[:, 0] += np.hstack([by_try, usual]).ravel() * ~plays.is_over
    return {
        TOSS_NET: toss_examples.take(undecided),
        CARD_NET: card_examples,
        KEEP_NET: _keep_examples(player, packs, tosses, needs),
    }


def _tosses_to_try(tosses: Tosses, hands: Ints, random: np.random.Generator) -> Ints:
    """[deal, try]: different splits, drawn one after another (the Gumbel top-k trick)."""
    mix = tosses.mix[hands]
    weights = (mix / mix.max(axis=1, keepdims=True)) ** (1 / _TOSS_SPREAD) + _RAREST_TOSS
    keys: Floats = np.log(weights) + random.gumbel(size=weights.shape)
    return (-keys).argsort(axis=1)[:, :_TOSSES_TRIED]


def _valued(player: LearntPlayer, plays: Plays, seat: Ints | Shorts) -> Singles:
    """Play on to the next choice of `seat`[deal], and return its chance of winning there."""
    play_on(player, plays, until=seat)
    chances = player.board.after_show(plays)[plays.side_of(seat), np.arange(len(plays))]
    if len(live := np.flatnonzero(~plays.is_over)):
        chances[live] = _expected(player.choices(plays.take(live)), chances[live])
    return chances


def _expected(choices: Choices, after_show: Singles) -> Singles:
    """[deal]: the chance of the seat to choose, given what it would be with no more pegging."""
    merit: Singles = np.add.reduceat(choices.mix * choices.merit, choices.starts)
    return merit + choices.of_show * after_show


def _toss_examples(player: LearntPlayer, plays: Plays, seat: Ints, deal: Ints) -> Examples:
    """It leaves each play at the explorer's first choice."""
    keep, toss, show = (plays.of(field, seat) for field in (plays.hand, plays.toss, plays.show))
    sight = Sight(seat, plays.need, toss, plays.starter, show)
    features, guess = toss_features(player.variant, player.board, keep, sight)
    chances = _valued(player, plays, seat)[:, None]
    return Examples(features, guess, chances, deal, _no_replies(len(deal)))


class _Turn(NamedTuple):
    """One choice in each of some deals."""

    examples: Examples
    deal: Ints
    surprise: Singles  # [deal]: what its cards were found to be worth, less what was expected.
    row_deal: Ints
    scales: Singles  # [row, target]: how much of a correction each takes.


def _card_examples(
    player: LearntPlayer, plays: Plays, random: np.random.Generator
) -> tuple[Examples, Singles]:
    """The examples, and the correction to each play's value at its first choice."""
    turns: list[_Turn] = []
    corrections, deal, going = (
        np.zeros(len(plays), np.float32),
        np.arange(len(plays)),
        ~plays.is_over,
    )
    while going.any():
        plays, deal = plays.take(np.flatnonzero(going)), deal[going]
        choices, row = player.choices(plays), np.arange(len(plays))
        group = deal[choices.deal] * player.variant.kept + len(turns)
        examples = _tried_cards(player, plays.take(choices.deal), choices.after, group)
        found = np.add.reduceat(choices.mix * examples.targets[:, 1], choices.starts)
        expected = _expected(
            choices, player.board.after_show(plays)[plays.side_of(plays.turn), row]
        )
        # A card that led to the end of the play was valued without the networks.
        is_guess = ~choices.after.is_over
        scales = np.column_stack([is_guess / stake(plays.need)[choices.deal], is_guess])
        turns.append(_Turn(examples, deal, found - expected, deal[choices.deal], scales))

        even = 1 / np.bincount(choices.deal)[choices.deal]
        mix = (1 - _STRAY_CARDS) * choices.mix + _STRAY_CARDS * even
        picks = drawn_rows(mix, choices.starts, random.random(len(plays)))
        plays = choices.after.take(picks)
        is_open = np.abs(choices.chance[picks] - 0.5) < 0.5 - _CERTAIN
        going = ~plays.is_over & (is_open | (random.random(len(plays)) < _CERTAIN_FOLLOWED))

    for turn in reversed(turns):
        turn.examples.targets[:, :2] += corrections[turn.row_deal, None] * turn.scales
        corrections[turn.deal] += turn.surprise
    fields = zip(*(turn.examples for turn in turns), strict=True)
    examples = Examples(*map(np.concatenate, fields))
    return examples.take(examples.group.argsort(kind="stable")), corrections


def _tried_cards(player: LearntPlayer, before: Plays, after: Plays, group: Ints) -> Examples:
    """It leaves each play `after` a card at the explorer's next choice."""
    seat, side = before.turn, before.side_of(before.turn)
    scored = before.of(before.need, side) - after.of(after.need, side)
    features, guess, replies = card_features(player.board, after, seat, scored)
    reply = np.full(len(after), GO)
    answered = np.flatnonzero((after.turn != seat) & ~after.is_over)
    part = after.take(answered)
    reply[answered] = next_moves(player, part)
    part.move(reply[answered])
    after.cells[:, answered] = part.cells

    chance = _valued(player, after, seat)
    gain = chance - player.board.after_show(before)[side, np.arange(len(side))]
    targets = np.column_stack([gain / stake(before.need), chance, reply]).astype(np.float32)
    return Examples(features, guess, targets, group, replies.transpose(2, 0, 1))


def _keep_examples(player: LearntPlayer, packs: Packs, tosses: Tosses, needs: Shorts) -> Examples:
    """A row for each seat of each pack. Its targets are the share of each keep, then of flushes."""
    variant = player.variant
    keeps, kinds = packs.hands[:, splits(variant).keeps], len(hands_of_size(variant.kept))
    row = packs.pack * variant.players + packs.seat
    rows, mix = row.max() + 1, tosses.mix / np.bincount(row)[0]
    shares = tally(row[:, None] * kinds + index_of(keeps // COPIES), mix, rows * kinds)
    flushes = tally(row, (mix * is_flush(keeps)).sum(axis=1), rows)
    pack, seat = np.divmod(np.arange(rows), variant.players)
    return Examples(
        score_features(variant, seat, needs[:, pack]),
        np.zeros(rows, np.float32),
        np.column_stack([shares.reshape(rows, kinds), flushes]).astype(np.float32),
        np.arange(rows),
        _no_replies(rows),
    )
