"""`cribopt solve`."""

import click

from cribopt._cli import options
from cribopt._cli.output import note, say
from cribopt._rules.variant import PLAYERS, TABLES, USUAL, VARIANTS, Variant, variant_for


@click.command("solve", short_help="Rebuild the stored tables.")
@click.option(
    "--out",
    type=click.Path(),
    metavar="DIR",
    help="Where to put the tables (default: in place of those in use).",
)
@click.option(
    "--statistics-only",
    is_flag=True,
    help="Keep the folder's solved tables, and rebuild just its statistics, in a few minutes.",
)
@click.option(
    "--players", type=click.Choice(PLAYERS), help="Rebuild only one table, for so many players."
)
@click.option(
    "--variant",
    type=click.Choice(VARIANTS, case_sensitive=False),
    help="Rebuild only one table, of this game.",
)
@options.jobs
@options.scheduler
def command(
    out: str | None,
    statistics_only: bool,
    players: int | None,
    variant: str | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Rebuild every stored table from nothing. It takes about six hours on two cores.

    The tables in use are replaced only at the very end. If it is interrupted, the same command
    carries on where it stopped. To use tables from another folder, set CRIBOPT_DATA to it.
    Most of the time goes on self-play, which uses every core, or a cluster with --scheduler.

    \b
    Examples:
      cribopt solve
      cribopt solve --out my-tables
      cribopt solve --variant five-card
      cribopt solve --statistics-only
    """
    from cribopt._report.document.blocks import Table
    from cribopt._solve.build_all import solve, solve_statistics

    tables: tuple[Variant, ...] = TABLES
    if players or variant:
        tables = (variant_for(players or 2, variant or USUAL),)
    if statistics_only:
        folder, entries = solve_statistics(out, tables, jobs=jobs, announce=note)
    else:
        folder, entries = solve(out, tables, jobs=jobs, scheduler=scheduler, announce=note)
    rows = [
        [name, f"{(folder / name).stat().st_size:,}", str(entry.get("exploitability", ""))]
        for name, entry in entries.items()
    ]
    say(f"Wrote {len(rows)} tables to {folder}.", Table(["Table", "Bytes", "Exploitability"], rows))
