"""A review as one HTML page, which needs no other file and runs no script."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from cribopt._charts.review_chart import review_chart
from cribopt._charts.style import INK, MUTED, NAVY, RULE, figure_bytes
from cribopt._coach.review_log import Review
from cribopt._report.review import deal_blocks, footnote, headline, summary_blocks
from cribopt._report.text import Block, Heading, Table

# Beyond this a browser is slow, and a spreadsheet is the better tool.
MOST_LISTED = 1000

_STYLE = f"""
body {{ font: 16px/1.45 system-ui, sans-serif; color: {INK}; background: white;
  max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }}
h1, h2 {{ color: {NAVY}; line-height: 1.2; break-after: avoid; }}
h1 + p {{ font-size: 1.15rem; }}
h2 {{ font-size: 1.2rem; margin: 2rem 0 .5rem; }}
img {{ display: block; width: 100%; max-width: 44rem; margin: 1.5rem 0; }}
div {{ overflow-x: auto; }}
table {{ border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }}
th, td {{ padding: .3rem 1.1rem .3rem 0; text-align: left; border-bottom: 1px solid {RULE}; }}
th {{ border-bottom-color: {MUTED}; vertical-align: bottom; }}
td {{ white-space: nowrap; }}
td.long {{ white-space: normal; min-width: 14rem; }}
.figure {{ text-align: right; }}
footer, div + p {{ color: {MUTED}; font-size: .85rem; }}
@media print {{ body {{ margin: 0; max-width: none; }} div {{ overflow: visible; }}
  table {{ font-size: 8pt; }} tr {{ break-inside: avoid; }} }}
"""
_LONG_CELL = 40


def review_page(review: Review, name: str) -> str:
    """`name` is that of the file reviewed."""
    title = escape(f"Review of {name}")
    summary = list(summary_blocks(review.summary))
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>",
        *_html([headline(review), *summary[:1]]),
        *_chart(review),
        *_html([*summary[1:], *_listings(review)]),
        "<footer>",
        *_html([footnote(review)]),
        "</footer>\n</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _listings(review: Review) -> Iterator[Block]:
    if review.errors:
        yield Heading("Rows that could not be read")
        rows = [[str(error.line), error.message] for error in review.errors[:MOST_LISTED]]
        yield Table(["Line", "Problem"], rows, labels=2)
        yield from _cut_short(len(review.errors), "JSON")
    if review.deals:
        yield Heading("Deals")
        yield from deal_blocks(review.deals[:MOST_LISTED], review._others)
        yield from _cut_short(len(review.deals), "CSV")


def _cut_short(rows: int, whole: str) -> Iterator[Block]:
    if rows > MOST_LISTED:
        yield f"These are the first {MOST_LISTED:,} of {rows:,}. The {whole} output has them all."


def _chart(review: Review) -> Iterator[str]:
    if figure := review_chart(review):
        picture = b64encode(figure_bytes(figure, "svg")).decode()
        finding = escape(str(figure.get_label()))
        yield f'<img alt="{finding}" src="data:image/svg+xml;base64,{picture}">'


def _html(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading):
            yield f"<h2>{escape(block.text)}</h2>"
        elif isinstance(block, Table):
            yield f"<div><table>\n<thead>{_row('th', block.header, block.labels)}</thead>"
            yield from (_row("td", row, block.labels) for row in block.rows)
            yield "</table></div>"
        else:
            yield "<p>" + escape(block).replace("\n", "<br>") + "</p>"


def _row(tag: str, cells: Sequence[str], labels: int) -> str:
    def opening(at: int) -> str:
        kind = "figure" if at >= labels else "long" if len(cells[at]) > _LONG_CELL else None
        return f'<{tag} class="{kind}">' if kind else f"<{tag}>"

    joined = "".join(f"{opening(at)}{escape(cell)}</{tag}>" for at, cell in enumerate(cells))
    return f"<tr>{joined}</tr>"
