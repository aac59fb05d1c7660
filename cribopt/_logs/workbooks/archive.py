"""Measuring a zipped workbook before it is parsed, since a small one can unpack to gigabytes.

Counting bytes takes a fraction of a second, where parsing as far as a limit takes many.
"""

import re
import zipfile
from collections import Counter

from cribopt._logs import limits

_CHUNK = 2**18
# A parser holds one row or one shared string at a time, but any other part whole.
_RECORD = re.compile(rb"<(?:\w{1,9}:)?(?:row|si|table-row)[\s/>]")
_MOST_TAGS_HELD, _MOST_BYTES_HELD = 300_000, 20 * 10**6
_CELL_TAGS = (b"<c ", b"<c>", b"<c/", b"<table:table-cell")
_TAGS_A_CELL = 2  # The cell and its value.
_NEVER_PARSED = re.compile(r"calcChain|pivotCache|media/|Pictures/|embeddings/|drawings/|comments")


def check_archive(archive: zipfile.ZipFile, name: str) -> None:
    parts = archive.infolist()
    limits.check_extent(name, characters=sum(part.file_size for part in parts))
    counts: Counter[str] = Counter()
    for part in parts:
        if not _NEVER_PARSED.search(part.filename):
            _count(archive, part, counts, name)


def _count(
    archive: zipfile.ZipFile, part: zipfile.ZipInfo, counts: Counter[str], name: str
) -> None:
    tags_held = bytes_held = 0
    with archive.open(part) as file:
        while chunk := file.read(_CHUNK):
            tags = chunk.count(b"<") - chunk.count(b"</")
            cells = sum(map(chunk.count, _CELL_TAGS))
            counts.update(tags=tags, cells=cells, rows=chunk.count(b"</row>"))
            if _RECORD.search(chunk):
                tags_held = bytes_held = 0
            tags_held, bytes_held = tags_held + tags, bytes_held + len(chunk)
            limits.check_extent(name, lines=counts["rows"])
            if max(counts["cells"], counts["tags"] // _TAGS_A_CELL) > limits.MOST_CELLS:
                raise limits.too_many_cells(name)
            if tags_held > _MOST_TAGS_HELD or bytes_held > _MOST_BYTES_HELD:
                raise limits.too_big(
                    name,
                    f"{_MOST_TAGS_HELD:,} cells or styles, or {_MOST_BYTES_HELD // 10**6} MB, "
                    "in one row or list",
                    limits.COPY_OUT,
                )
