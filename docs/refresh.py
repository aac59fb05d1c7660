"""Rewrite docs/commands.md from the commands' own help: python docs/refresh.py"""

from collections import Counter
from pathlib import Path
from textwrap import fill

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


def listed(records: list[tuple[str, str]]) -> str:
    formatter = click.HelpFormatter(width=100)
    formatter.write_dl(records)
    return formatter.getvalue()


def reference() -> str:
    """An option that several commands describe alike is described once."""
    root = click.Context(cli, info_name="cribopt")
    contexts = [
        click.Context(cli.get_command(root, name), root, info_name=name) for name in COMMANDS
    ]
    options = {
        context: {
            option.get_help_record(context): option.opts[0]
            for option in context.command.params
            if isinstance(option, click.Option) and not option.hidden
        }
        for context in contexts
    }
    uses = Counter(pair for records in options.values() for pair in records.items())
    commonest = {flag: record for (record, flag), n in reversed(uses.most_common()) if n > 2}
    shared = [record for record, flag in uses if commonest.get(flag) == record]
    sections = [OPENING, f"## Shared options\n\n```text\n{listed(shared)}```\n"]
    for context, records in options.items():
        formatter = click.HelpFormatter(width=100)
        context.command.format_usage(context, formatter)
        context.command.format_help_text(context, formatter)
        text = formatter.getvalue()
        if own := [record for record in records if record not in shared]:
            text += f"\n{listed(own)}"
        if flags := [flag for record, flag in records.items() if record in shared]:
            text += f"\n{fill(' '.join(['Shared:', *flags]), 100, break_on_hyphens=False)}\n"
        sections.append(f"## {context.info_name}\n\n```text\n{text}```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
