"""Things to print."""

import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from cribopt._rules.position import USUAL_TARGETS, read_target
from cribopt._rules.variant import Variant
from cribopt._sheets.write import PAPERS, file_stem, write_sheet
from cribopt._support.errors import CribbageError, check_choice, check_range
from cribopt._tables import store
from cribopt._web.blocks import Json
from cribopt._web.facts import MOST_PROBLEMS, table_named

BUILT_BEFOREHAND = ("reference", "pocket", "board")
_TYPES = {"pdf": "application/pdf", "html": "text/html"}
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
    """A PDF, in base 64. A browser cannot draw one, so its worksheet is HTML."""
    variant, form = table_named(table), "html" if sys.platform == "emscripten" else "pdf"
    if sys.platform == "emscripten" and kind in BUILT_BEFOREHAND:
        check_choice("paper", paper, PAPERS)
        target = read_target(target, variant)
        check_choice("On this site, a sheet's target", target, USUAL_TARGETS)
        return _file(kind, "pdf", store.unlisted(built_name(variant, kind, paper, target)))
    if problems is not None:
        check_range("problems", problems, 1, MOST_PROBLEMS)
    if kind != "worksheet" and (level or topic or problems or large_print):
        raise CribbageError("Only a worksheet has a level, a topic, problems or large print.")
    with _ONE_AT_A_TIME, TemporaryDirectory() as folder:
        path = write_sheet(
            Path(folder, f"sheet.{form}"),
            **variant.options,
            kind=kind,
            paper=paper,
            target=target,
            seed=seed,
            level=level,
            topic=topic,
            problems=problems,
            large_print=large_print,
        )
        return _file(kind, form, path.read_bytes())


def built_name(variant: Variant, kind: str, paper: str, target: int) -> str:
    """Where the site keeps a sheet, beside the stored tables."""
    return store.named(variant, f"{kind}-{paper}-{target}.pdf")


def _file(kind: str, form: str, content: bytes) -> Json:
    return {
        "name": f"{file_stem(kind)}.{form}",
        "type": _TYPES[form],
        "content": b64encode(content).decode(),
    }
