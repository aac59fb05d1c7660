"""What the opponent may answer to a card, and what to lay next."""

from dataclasses import dataclass, replace

from cribopt._analysis.pegging.turn import Turn
from cribopt._rules.cards import RANK_LETTERS, Card, card_of
from cribopt._rules.notation import without
from cribopt._rules.play import GO, LOWEST_GO, Play
from cribopt._support.results import Result


@dataclass(frozen=True)
class Reply(Result):
    """One answer to your card: a rank such as `T`, or `go`, with its chance and what it scores.

    `then` is your best card after it, or `go`. It is `None` if you have no card left, or if the
    game has ended.
    """

    card: str
    chance: float
    points: int
    then: str | None


def likely_replies(turn: Turn, card: Card) -> tuple[Reply, ...]:
    """The likeliest first. There are none if the opponent is not next, or if the card pegs out."""
    at = turn.situation
    laid = at.play.lay(card)
    if laid.turn != 1 - at.seat or _is_won(_moved_on(turn, laid)):
        return ()
    ranks = laid.fitting(card_of(rank) for rank in range(1, len(RANK_LETTERS) + 1))
    answers = {RANK_LETTERS[reply.rank - 1]: laid.lay(reply) for reply in ranks}
    answers |= {GO: laid.go()} if laid.count >= LOWEST_GO else {}
    afters = {name: _moved_on(turn, play) for name, play in answers.items()}
    weights = {name: turn.chance_of(after) for name, after in afters.items()}
    replies = [
        Reply(
            name,
            weight / sum(weights.values()),
            0 if name == GO else answers[name].plays[-1].points,
            _follow_up(turn, afters[name], name),
        )
        for name, weight in weights.items()
        if weight > 0
    ]
    return tuple(sorted(replies, key=lambda reply: -reply.chance))


def _moved_on(turn: Turn, play: Play) -> Turn:
    """The turn at a later point of the play, with its points added to the score.

    It leaves out the cards known to be held, since the reply may have been one of them.
    """
    at, stakes = turn.situation, turn.stakes
    if stakes:
        position, now, before = stakes.position, play.totals, at.play.totals
        mine, theirs = (now[seat] - before[seat] for seat in (at.seat, 1 - at.seat))
        position = position._replace(mine=position.mine + mine, theirs=position.theirs + theirs)
        stakes = stakes._replace(position=position)
    return Turn(replace(at, play=play, they_hold=()), stakes)


def _is_won(turn: Turn) -> bool:
    return bool(turn.stakes and max(turn.stakes.position[:2]) >= turn.stakes.position.target)


def _follow_up(turn: Turn, after: Turn, reply: str) -> str | None:
    if _is_won(after) or not after.situation.hand:
        return None
    if not after.situation.legal:
        return GO
    if held := turn.situation.they_hold:
        laid = [card for card in held if card[0] == reply][:1]
        after = Turn(replace(after.situation, they_hold=without(held, laid)), after.stakes)
    return after.best()
