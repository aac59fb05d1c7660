"""A report's blocks as JSON, so that the page says what the terminal says."""

from collections.abc import Iterable
from typing import Any

from cribopt._report.document.blocks import Block, Drawing, Heading, Note, Table, styled

Json = dict[str, Any]


def as_json(blocks: Iterable[Block]) -> list[Json]:
    return [_block(block) for block in blocks if block]


def _block(block: Block) -> Json:
    if isinstance(block, Drawing):
        block = block.plain()
    if isinstance(block, Table):
        rows = [[styled(cell, str, "{}").rstrip() for cell in row] for row in block.rows]
        return {"kind": "table", "header": block.header, "rows": rows, "labels": block.labels}
    kind = (
        "heading" if isinstance(block, Heading) else "note" if isinstance(block, Note) else "text"
    )
    return {"kind": kind, "text": styled(block, str, "{}")}
