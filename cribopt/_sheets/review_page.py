"""A review as one HTML page, which needs no other file and runs no script."""

from collections.abc import Iterator

from cribopt._charts.review_chart import review_chart
from cribopt._charts.style import INK, MUTED, NAVY, RULE, figure_bytes
from cribopt._coach.review_log import Review, own_columns
from cribopt._report.document.blocks import Block, Heading
from cribopt._report.document.drawings import Chart
from cribopt._report.document.html import html_document
from cribopt._report.document.pages import Document, Page, Section
from cribopt._report.review import deal_blocks, errors_table, footnote, headline, summary_blocks

# Beyond this a browser is slow, and a spreadsheet is the better tool.
MOST_LISTED = 1000

_STYLE = f"""
body {{ font: 16px/1.45 system-ui, sans-serif; color: {INK}; background: white;
  max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }}
h1, h2 {{ color: {NAVY}; line-height: 1.2; break-after: avoid; }}
section p:first-child {{ font-size: 1.15rem; }}
h2 {{ font-size: 1.2rem; margin: 2rem 0 .5rem; }}
img {{ display: block; width: 100%; max-width: 44rem; margin: 1.5rem 0; }}
.table {{ overflow-x: auto; }}
table {{ border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }}
th, td {{ padding: .3rem 1.1rem .3rem 0; text-align: left; border-bottom: 1px solid {RULE}; }}
th {{ border-bottom-color: {MUTED}; vertical-align: bottom; }}
td {{ white-space: nowrap; }}
td.left.long {{ white-space: normal; min-width: 14rem; }}
.right {{ text-align: right; }}
footer, .table + p {{ color: {MUTED}; font-size: .85rem; }}
@media print {{ body {{ margin: 0; max-width: none; }} .table {{ overflow: visible; }}
  table {{ font-size: 8pt; }} tr {{ break-inside: avoid; }} }}
"""


def review_page(review: Review, name: str) -> str:
    """`name` is that of the file reviewed."""
    title, summary = f"Review of {name}", list(summary_blocks(review.summary))
    blocks = [headline(review), *summary[:1], *_chart(review), *summary[1:], *_listings(review)]
    page = Page(title, "", [[Section("", blocks)]], footnote(review))
    return html_document(Document(title, [page]), _STYLE)


def _listings(review: Review) -> Iterator[Block]:
    if review.errors:
        yield Heading("Rows that could not be read")
        yield errors_table(review.errors[:MOST_LISTED])
        yield from _cut_short(len(review.errors), "JSON")
    if review.deals:
        yield Heading("Deals")
        yield from deal_blocks(review.deals[:MOST_LISTED], own_columns(review))
        yield from _cut_short(len(review.deals), "CSV")


def _cut_short(rows: int, whole: str) -> Iterator[Block]:
    if rows > MOST_LISTED:
        yield f"These are the first {MOST_LISTED:,} of {rows:,}. The {whole} output has them all."


def _chart(review: Review) -> Iterator[Block]:
    if figure := review_chart(review):
        yield Chart(figure_bytes(figure, "svg"), str(figure.get_label()))
