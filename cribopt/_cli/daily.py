"""`cribopt daily`."""

import click


@click.command("daily")
def command() -> None:
    pass
