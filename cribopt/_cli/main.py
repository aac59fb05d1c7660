"""The `cribopt` command: finds a subcommand, and turns failures into one line."""

import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from cribopt import __version__
from cribopt._cli.output import fall_back_on_letters, note, write
from cribopt._support import notices
from cribopt._support.errors import CribbageError

# Each is a module of this package, with a click command named `command`.
COMMANDS = (
    "discard",
    "score",
    "peg",
    "odds",
    "table",
    "stats",
    "sheet",
    "review",
    "train",
    "play",
    "match",
    "solve",
)
_BAD_INPUT, _INTERRUPTED = 2, 130


class _Cribopt(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"cribopt._cli.{cmd_name}").command
        return command

    def main(self, *args: Any, **kwargs: Any) -> NoReturn:
        fall_back_on_letters()
        # On Windows click would expand the star of a score as a file pattern.
        kwargs.update(standalone_mode=False, windows_expand_args=False)
        try:
            with notices.sent_to(note):
                status = super().main(*args, **kwargs)
        except click.exceptions.NoArgsIsHelpError as error:
            write(error.format_message() + "\n")
            status = 0
        except click.UsageError as error:
            path = error.ctx.command_path if error.ctx else "cribopt"
            status = _refuse(f"{error.format_message()} See '{path} --help'.")
        except CribbageError as error:
            status = _refuse(str(error))
        except click.Abort as error:
            status = 0 if isinstance(error.__cause__, EOFError) else _INTERRUPTED
        sys.exit(status or 0)


def _refuse(message: str) -> int:
    printable = "".join(c if c.isprintable() else " " for c in message)
    note("Error: " + " ".join(printable.split()))
    return _BAD_INPUT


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
      cribopt play

    Every command has its own --help.
    """
