"""`cribopt peg`."""

from typing import Any

import click

from cribopt._cli import options
from cribopt._cli.output import emit


@click.command("peg", short_help="Rank your next card in the play.")
@options.cards
@options.role
@options.seat
@click.option("--played", metavar="SEQUENCE", default="", help="The cards laid so far, in order.")
@click.option("--starter", metavar="CARD", help="The card that was cut.")
@click.option("--toss", metavar="CARDS", help="What you tossed.")
@click.option("--they-hold", metavar="CARDS", help="Cards that you know are still in their hand.")
@options.any_opponent
@click.option(
    "--explain", is_flag=True, help="Say why, with their likely replies and your next card."
)
@options.table
@options.score
@options.goal
@options.target
@options.match_points
@options.rollout
@options.output_format
def command(cards: str, output_format: str, **question: Any) -> None:
    """Rank your next card, given those that you kept.

    List them all even after you have laid some. --played starts with pone's lead, and has 'go'
    for a player who cannot play. --score is the score at this moment.

    \b
    Examples:
      cribopt peg 4 5 5 6 --pone
      cribopt peg 4 5 5 6 --dealer --played 10 --starter 2 --toss "J K"
      cribopt peg K 9 2 4 --pone --played "K Q 9 go"
      cribopt peg 3 7 J K --pone --opponent tips --they-hold 5 --explain
      cribopt peg A 4 7 K --dealer --played 8 --score 118-117
      cribopt peg 3 4 9 Q --pone --score 60-60 --rollout 10000
      cribopt peg 3 6 9 Q --players 4 --seat 2 --played "4 K"
    """
    from cribopt._analysis.pegging.rank_plays import rank_plays
    from cribopt._report.peg import ranking_blocks

    ranking = rank_plays(cards, **question, progress=True)
    emit(ranking, output_format, lambda: ranking_blocks(ranking))
