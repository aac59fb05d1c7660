"""`cribopt solve`."""

from importlib.util import find_spec

import click

from cribopt._cli import options
from cribopt._cli.output import note, say
from cribopt._rules.variant import PLAYERS, TABLES, USUAL, VARIANTS, Variant, variant_for
from cribopt._support.errors import CribbageError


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
    "--more-deals",
    type=click.IntRange(1, 10**11),
    metavar="N",
    help="Keep the folder's tables, and train its networks on N more deals.",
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
    more_deals: int | None,
    players: int | None,
    variant: str | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Rebuild every stored table from nothing. It takes about a day on two cores.

    The tables in use are replaced only at the very end. If it is interrupted, the same command
    carries on where it stopped. To use tables from another folder, set CRIBOPT_DATA to it.
    Most of the time goes on training, which uses every core, or a GPU if JAX finds one. It needs
    the extra "solve".

    \b
    Examples:
      cribopt solve
      cribopt solve --out my-tables
      cribopt solve --variant five-card
      cribopt solve --players 3 --more-deals 10000000
      cribopt solve --statistics-only
    """
    from cribopt._report.document.blocks import Table

    if missing := [name for name in ("jax", "numba", "optax") if not find_spec(name)]:
        raise CribbageError(
            f"Solving needs {missing[0]}. In a checkout, run: pip install '.[solve]'"
        )
    if statistics_only and more_deals:
        raise CribbageError(
            "--more-deals rebuilds the statistics too. Leave out --statistics-only."
        )
    from cribopt._solve.build_all import solve, solve_statistics

    tables: tuple[Variant, ...] = TABLES
    if players or variant:
        tables = (variant_for(players or 2, variant or USUAL),)
    if statistics_only:
        folder, entries = solve_statistics(out, tables, jobs=jobs, announce=note)
    else:
        folder, entries = solve(
            out, tables, more_deals=more_deals, jobs=jobs, scheduler=scheduler, announce=note
        )
    rows = [
        [name, f"{(folder / name).stat().st_size:,}", str(entry.get("exploitability", ""))]
        for name, entry in entries.items()
    ]
    say(f"Wrote {len(rows)} tables to {folder}.", Table(["Table", "Bytes", "Exploitability"], rows))
