"""The `cribopt` command: finds a subcommand, and turns failures into one line."""

import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from cribopt import __version__
from cribopt._cli import failures, streams
from cribopt._cli.output import write
from cribopt._support.errors import CribbageError

# Each is a module of this package, with a click command named `command`.
GROUPS = {
    "For players": ("discard", "score", "peg", "odds", "learn", "play", "daily", "serve"),
    "For study": ("train", "review", "sheet", "table", "deck", "stats"),
    "For developers": ("match", "solve"),
}
COMMANDS = tuple(name for names in GROUPS.values() for name in names)
_INTERRUPTED = 130
# Natural guesses at an option, for which click would suggest one that is only spelt alike.
_MEANT = {
    ("play", "--opponent"): "--against",
    ("peg", "--against"): "--opponent",
    **{(name, "--crib"): "--dealer" for name in ("discard", "peg", "odds", "table", "train")},
    ("deck", "--crib"): "--dealer",
}


def _misuse(error: click.UsageError) -> str:
    command = (error.ctx and error.ctx.command.name) or ""
    if isinstance(error, click.NoSuchOption) and (command, error.option_name) in _MEANT:
        meant = _MEANT[command, error.option_name]
        return f"No such option '{error.option_name}'. Did you mean '{meant}'?"
    said = error.format_message()
    if said.startswith("Got unexpected extra argument"):
        return f"{said}." + " Name a sheet with --kind." * (command == "sheet")
    return said


def _command(name: str) -> click.Command:
    command: click.Command = import_module(f"cribopt._cli.{name}").command
    return command


class _Cribopt(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for title, names in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(width), _command(name).get_short_help_str(70)) for name in names]
                )

    def main(self, *args: Any, **kwargs: Any) -> NoReturn:
        # On Windows click would expand the star of a score as a file pattern.
        kwargs.update(standalone_mode=False, windows_expand_args=False)
        try:
            status = super().main(*args, **kwargs)
            write("")  # Flushes whatever is left, while a failure can still set the status.
        except click.exceptions.NoArgsIsHelpError as error:
            write(error.format_message() + "\n")
            status = 0
        except click.UsageError as error:
            path = error.ctx.command_path if error.ctx else "cribopt"
            failures.refuse(f"{_misuse(error)} See '{path} --help'.")
        except CribbageError as error:
            failures.refuse(str(error))
        except click.Abort:
            status = _INTERRUPTED
        sys.exit(status or 0)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (EOFError, BrokenPipeError) as error:
            # Click would end in silence, which is right only if the output's reader has left.
            if failures.is_from_printing(error):
                raise
            failures.fail(error)


@click.group("cribopt", cls=_Cribopt, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="cribopt", message="%(prog)s %(version)s")
def cli() -> None:
    """A cribbage strategy analyser and discard optimizer.

    \b
    Examples:
      cribopt discard 5H 5S JD 4C 6H KS
      cribopt score 5H 5S JD 4C 6H
      cribopt peg 4 5 5 6 --dealer --played "10"
      cribopt odds 98-104 --dealer
      cribopt learn
      cribopt play
      cribopt serve

    Every command has its own --help.
    """


def run() -> None:
    """Run as the whole process."""
    streams.prepare()
    try:
        cli(prog_name="cribopt")
    except Exception as error:
        failures.fail(error)
    finally:
        streams.finish()
