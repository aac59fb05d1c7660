"""Rewrite docs/commands.md from the commands' own help: python docs/refresh.py"""

from pathlib import Path

import click

from cribopt._cli.main import COMMANDS, cli

PAGE = Path(__file__).with_name("commands.md")
OPENING = """# Command reference

`python docs/refresh.py` writes this page from each command's `--help`.

Options may stand before, between or after the cards. Results go to standard output, and progress
and notes to standard error. Bad input gets one line and exit status 2. `review` exits 1 if it
skipped a bad row.

## Shell completion

| Shell | Add to its start-up file |
|---|---|
| bash | `eval "$(_CRIBOPT_COMPLETE=bash_source cribopt)"` |
| zsh | `eval "$(_CRIBOPT_COMPLETE=zsh_source cribopt)"` |
| fish | `_CRIBOPT_COMPLETE=fish_source cribopt \\| source` |
"""


def reference() -> str:
    root = click.Context(cli, info_name="cribopt", terminal_width=80, **cli.context_settings)
    sections = [OPENING]
    for name in COMMANDS:
        command = cli.get_command(root, name)
        text = command.get_help(click.Context(command, root, info_name=name))
        sections.append(f"## {name}\n\n```text\n{text}\n```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
