"""A review as one HTML page, which needs no other file and runs no script."""

from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure

from cribopt._charts.progress_charts import GAMES_A_CHART, games_chart
from cribopt._charts.review_chart import charts_of
from cribopt._charts.style import INK, MUTED, NAVY, RULE, figure_bytes
from cribopt._coach.games import ReviewedGame
from cribopt._coach.review import Review, own_columns
from cribopt._report.decisions import summary_blocks
from cribopt._report.document.blocks import Block, Heading
from cribopt._report.document.drawings import Chart
from cribopt._report.document.html import html_document
from cribopt._report.document.pages import Document, Page, Section
from cribopt._report.progress import game_blocks, group_blocks
from cribopt._report.review import deal_blocks, errors_table, footnote, opening
from cribopt._sheets.palette import RED

# Beyond this a browser is slow, and a spreadsheet is the better tool.
MOST_LISTED, MOST_DRAWN = 1000, 240

_NOT_LISTED = ("opp_toss", "opp_keep")

_STYLE = f"""
body {{ font: 16px/1.45 system-ui, sans-serif; color: {INK}; background: white;
  max-width: 58rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }}
h1, h2 {{ color: {NAVY}; line-height: 1.2; break-after: avoid; }}
section p:first-child {{ font-size: 1.15rem; }}
h2 {{ font-size: 1.2rem; margin: 2rem 0 .5rem; }}
img {{ display: block; width: 100%; max-width: 48rem; margin: 1.5rem 0; }}
.table {{ overflow-x: auto; }}
table {{ border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }}
th, td {{ padding: .3rem 1.1rem .3rem 0; text-align: left; border-bottom: 1px solid {RULE}; }}
th {{ border-bottom-color: {MUTED}; vertical-align: bottom; }}
td {{ white-space: nowrap; }}
td.left.long {{ white-space: normal; min-width: 14rem; }}
.red {{ color: {RED}; }}
.right {{ text-align: right; }}
footer, .table + p {{ color: {MUTED}; font-size: .85rem; }}
@media print {{ body {{ margin: 0; max-width: none; }} .table {{ overflow: visible; }}
  table {{ font-size: 8pt; }} tr {{ break-inside: avoid; }} }}
"""


def review_page(review: Review, name: str) -> str:
    """`name` is that of the files reviewed."""
    title, summary = f"Review of {name}", list(summary_blocks(review.summary, wide=True))
    charts = charts_of(review)
    blocks = [*opening(review), *summary[:1]]
    if kind := next((kind for kind in ("errors", "deals", "spread") if kind in charts), None):
        blocks.append(_picture(charts[kind]()))
    blocks += summary[1:]
    if review.by and review.groups:
        blocks += group_blocks(review.by, review.groups)
        blocks += [_picture(charts["trend"]())] if "trend" in charts else []
    blocks += [*_games(review.games), *_listings(review)]
    page = Page(title, "", [[Section("", blocks)]], footnote(review))
    return html_document(Document(title, [page]), _STYLE)


def _games(games: Sequence[ReviewedGame]) -> Iterator[Block]:
    if games:
        yield from game_blocks(games[:MOST_LISTED], graphs=False)
        yield from _cut_short(len(games), "JSON")
    scored = [game for game in games if game.lines]
    drawn = scored[-MOST_DRAWN:]
    if len(drawn) < len(scored):
        yield f"The last {MOST_DRAWN} are drawn."
    for start in range(0, len(drawn), GAMES_A_CHART):
        yield _picture(games_chart(drawn[start : start + GAMES_A_CHART]))


def _listings(review: Review) -> Iterator[Block]:
    if review.errors:
        yield Heading("Rows that could not be read")
        yield errors_table(review.errors[:MOST_LISTED])
        yield from _cut_short(len(review.errors), "JSON")
    if review.deals:
        yield Heading("Deals")
        theirs = {each.name for each in review.columns if each.used_as in _NOT_LISTED}
        own = [name for name in own_columns(review) if name not in theirs]
        yield from deal_blocks(review.deals[:MOST_LISTED], own, wide=True)
        yield from _cut_short(len(review.deals), "CSV")


def _cut_short(rows: int, whole: str) -> Iterator[Block]:
    if rows > MOST_LISTED:
        yield f"These are the first {MOST_LISTED:,} of {rows:,}. The {whole} output has them all."


def _picture(figure: Figure) -> Chart:
    return Chart(figure_bytes(figure, "svg"), str(figure.get_label()))
