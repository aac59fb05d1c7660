"""Things to print."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from cribopt._sheets.write import write_sheet
from cribopt._support.errors import check_range
from cribopt._web.blocks import Json
from cribopt._web.facts import MOST_PROBLEMS, table_named

# ReportLab shares its fonts among threads, unguarded.
_ONE_AT_A_TIME = Lock()


def sheet(
    kind: str,
    table: str,
    paper: str = "a4",
    target: int | None = None,
    seed: int = 1,
    level: str | None = None,
    topic: str | None = None,
    problems: int | None = None,
    large_print: bool = False,
) -> Json:
    """A PDF, in base 64."""
    if problems is not None:
        check_range("problems", problems, 1, MOST_PROBLEMS)
    with _ONE_AT_A_TIME, TemporaryDirectory() as folder:
        path = write_sheet(
            Path(folder, "sheet.pdf"),
            **table_named(table).options,
            kind=kind,
            paper=paper,
            target=target,
            seed=seed,
            level=level,
            topic=topic,
            problems=problems,
            large_print=large_print,
        )
        return {"name": f"crib-{kind}.pdf", "content": b64encode(path.read_bytes()).decode()}
