"""Who won a game and by what score: as a row says, or else as its cards show."""

from cribopt._logs.game_builder import GameBuilder, dealer_of
from cribopt._logs.game_record import GameRecord
from cribopt._logs.outcome import Exit, chance_of_crib
from cribopt._rules.variant import BEST_HAND

# If a crib that is not given would go out more seldom, the game was more likely abandoned.
_LEAST_CHANCE = 0.02
CARDS = "starter, played, opp_toss, and opp_keep if they did not lay it all"
_NO_RESULT = f"{{}}: if the game ended here, give its final_score, or all the cards: {CARDS}."
_NOT_FINAL = "{}: the final score is behind the last deal's, and is not used. Put yours first."
_OTHER_WINNER = "{}: by the cards, another side went out first. The result given is used."
_NOBODY_OUT = "{}: another game follows, but nobody is out in this one, so give a final_score."
_CRIB_WON = "{}: the crib is not given, and is taken to have won the game, since another follows."
_OPEN = "{}: who won depends on flushes and nobs, so give a final_score, even just won or lost."


def settled(game: GameBuilder, game_id: str, *, is_followed: bool) -> GameRecord:
    """`is_followed` says that the player's next game starts after this one's last row."""
    by_cards = _by_cards(game, game_id, is_followed=is_followed and not game.has_result)
    if (line := _line_of_result(game)) is None:
        if by_cards.won is None and not game.has_result:
            _note_no_result(game, is_followed=is_followed)
        return by_cards
    deal = game.deals[line]
    won = deal.final_score[0] == deal.target if deal.final_score else deal.won
    if by_cards.won not in (None, won):
        game.notes[_OTHER_WINNER].append(line)
    if by_cards.won == won and not deal.final_score:
        return by_cards
    return GameRecord(game_id, game.deals, won, deal.final_score, deal.final_score)


def _line_of_result(game: GameBuilder) -> int | None:
    """The last with a final score, or else the last that says who won."""
    lines = [line for line, deal in game.deals.items() if deal.has_result]
    for line in reversed(lines):
        if final := game.deals[line].final_score:
            if game.has_room_for(final):
                return line
            game.notes[_NOT_FINAL].append(line)
            return None
    return lines[-1] if lines else None


def _by_cards(game: GameBuilder, game_id: str, *, is_followed: bool) -> GameRecord:
    if not (last := game.last):
        return GameRecord(game_id, game.deals, None, None, None)
    way_out = None if game.unscored else last.sure_exit
    if is_followed and not (way_out or game.unscored):
        way_out = _out_by_crib(game)
    if not way_out:
        return GameRecord(game_id, game.deals, None, last.least, last.most)
    side, least = way_out
    most = tuple([low if at == side else last.most[at] for at, low in enumerate(least)])
    return GameRecord(game_id, game.deals, side == 0, least, most)


def _out_by_crib(game: GameBuilder) -> Exit | None:
    """If only the crib is missing, and nobody but the dealer can have gone out."""
    last, row = game.last, game.scored[-1]
    assert last
    dealer = dealer_of(row.deal) or 0
    if last.lacks != "crib" or any(way.side != dealer for way in last.exits):
        return None
    if chance_of_crib(row.deal, row.deal.target - last.least[dealer]) < _LEAST_CHANCE:
        return None
    game.notes[_CRIB_WON].append(row.line)
    return last.exits[0] if last.exits else Exit.of(dealer, last.least, row.deal.target)


def _note_no_result(game: GameBuilder, *, is_followed: bool) -> None:
    if not (last := game.last):
        return
    is_counted = not (last.lacks or game.unscored)
    if last.exits and not game.unscored:
        game.notes[_OPEN].append(game.line)
    elif not is_counted and game.latest.target - max(last.most) <= BEST_HAND:
        game.notes[_NO_RESULT].append(game.line)
    elif is_counted and is_followed:
        game.notes[_NOBODY_OUT].append(game.line)
