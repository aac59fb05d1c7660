"""`cribopt learn`."""

import click


@click.command("learn")
def command() -> None:
    pass
