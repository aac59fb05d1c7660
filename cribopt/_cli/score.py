"""`cribopt score`: count a hand, a crib or a pegging sequence."""

import click

from cribopt._cli import options
from cribopt._cli.output import emit
from cribopt._rules.variant import variant_for
from cribopt._support.errors import CribbageError


@click.command("score", short_help="Count a hand, a crib or a pegging sequence.")
@options.cards
@click.option("--starter", metavar="CARD", help="The starter, if it is not the last card.")
@click.option("--crib", is_flag=True, help="Count as a crib, whose flush needs all five cards.")
@click.option("--claim", type=int, metavar="N", help="Settle your count by muggins; 19 means 0.")
@click.option("--play", is_flag=True, help="The cards are a pegging sequence, from pone's lead.")
@options.table
@options.output_format
def command(
    cards: str,
    starter: str | None,
    crib: bool,
    claim: int | None,
    play: bool,
    players: int,
    variant: str,
    output_format: str,
) -> None:
    """Count a hand, a crib or a pegging sequence.

    Give four cards and then the starter, or four cards alone; a hand of five-card has three.
    Suits may be left out; a flush and nobs then count only where the typed suits show them.

    With --play, list the cards in the order laid. Write go for a player who cannot play while
    another still can.

    \b
    Examples:
      cribopt score 5H 5S JD 4C 6H
      cribopt score 2H 4H 8H QH --starter KS --crib
      cribopt score 7 8 8 9 K --claim 10
      cribopt score 5H 5S JD 5D --variant five-card
      cribopt score --play K Q 9 go 2 8 4 7 6
    """
    from cribopt._report.score import hand_blocks, play_blocks

    variant_for(players, variant)
    if not play:
        from cribopt._rules.show import score_hand

        hand = score_hand(cards, starter, crib=crib, claim=claim, variant=variant)
        emit(hand, output_format, lambda: hand_blocks(hand))
        return

    from cribopt._rules.sequence import score_play

    given = {"--starter": starter is not None, "--crib": crib, "--claim": claim is not None}
    if clash := next((name for name, used in given.items() if used), None):
        raise CribbageError(f"{clash} is for counting a hand, not for --play. Leave one out.")
    sequence = score_play(cards, players=players, variant=variant)
    if not sequence.plays:
        raise CribbageError("No cards were given. List them in the order laid, such as 4 6 5.")
    emit(sequence, output_format, lambda: play_blocks(sequence))
