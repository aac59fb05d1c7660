"""The document model: every writer shows every block, and text never becomes markup."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import cribopt
from cribopt._report.discard import ranking_blocks
from cribopt._report.document import drawings
from cribopt._report.document.blocks import Heading, Note, Rich, Table
from cribopt._report.document.html import as_html
from cribopt._report.document.markdown import as_markdown
from cribopt._report.document.text import as_text

BLOCKS = [
    Heading("Tosses"),
    "One * line\nand <another>",
    Table(["Toss", "Points"], [["5 | 5", "8.9"], ["K", "10.25"]]),
]
CARDS = drawings.Cards(cribopt.parse_cards("5H 10"), cribopt.Card("JS"), ["5H"])
BLANKS = drawings.Blanks([("Total", 1)])
WORDS = {
    "Small print": Note("Small print"),
    "A bold word": Rich("A **bold** word"),
    "5♥ 10 + J♠": CARDS,
    "1. Cut. Turn up the starter": drawings.Steps(
        [drawings.Term("Cut", "Turn up **the** starter")]
    ),
    "7. Hand: 5♥ 10 + J♠ Total: ____": drawings.Problem(7, "Hand", CARDS, BLANKS),
    "A 5 6.1": drawings.Grid(["A"], ["5"], [[drawings.Shaded("6.1", "#fff")]]),
    "For Points Pair 2": Table(["For", "Points"], [["Pair", drawings.Figure("2")]]),
}


def parsed(blocks):
    """Blocks as a browser would hold them. It fails on markup that is not well formed."""
    html = as_html(blocks).replace("<br>", "<br/>").replace("\ufe0e", "")
    return ElementTree.fromstring(f"<body>{html}</body>")


def test_text_lines_up_its_columns():
    assert as_text(BLOCKS) == (
        "Tosses\n------\n\nOne * line\nand <another>\n\n"
        "Toss   Points\n5 | 5     8.9\nK       10.25\n"
    )


def test_markdown_lines_up_its_columns_and_escapes_its_marks():
    assert as_markdown(BLOCKS) == (
        "### Tosses\n\nOne \\* line  \nand &lt;another&gt;\n\n"
        "| Toss   | Points |\n| :--    |    --: |\n| 5 \\| 5 |    8.9 |\n| K      |  10.25 |\n"
    )


@pytest.mark.parametrize("words", WORDS)
def test_every_writer_shows_every_block(words):
    def letters(text):
        return "".join(filter(str.isalnum, text))

    block = WORDS[words]
    assert " ".join(as_text([block]).split()) == words
    assert letters(as_markdown([block])) == letters(words)
    # In HTML, the style sheet numbers the steps.
    assert letters("".join(parsed([block]).itertext())) == letters(words.removeprefix("1."))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("<>&\"'*|/b5-♥ ", min_size=1))
@example("**5-5** <b>♥</b> &amp;")
def test_a_users_text_stays_text_wherever_it_stands(text):
    blocks = [text, Heading(text), Note(text), Table([text], [[text]])]
    page = parsed(blocks)
    shown = ["".join(it.itertext()) for it in page.iter() if it.tag in ("p", "h2", "th", "td")]
    assert shown == [text] * 5 and not page.findall(".//b")
    assert as_text(blocks[-1:]) == f"{text.rstrip()}\n" * 2


def test_a_line_break_does_not_end_a_markdown_table():
    assert len(as_markdown([Table(["Note"], [["one\r\ntwo\nthree"]])]).splitlines()) == 3


def test_a_chart_is_inside_the_page_and_says_what_it_shows():
    chart = drawings.Chart(b"<svg/>", 'A "five"')
    assert as_html([chart]) == (
        '<img alt="A &quot;five&quot;" src="data:image/svg+xml;base64,PHN2Zy8+">'
    )
    assert as_text([chart]) == 'A "five"\n'


def test_a_commands_table_has_the_same_cells_in_html():
    blocks = ranking_blocks(cribopt.rank_discards("5H 5S JD 4C 6H KS", role="pone"))
    rows = [["".join(cell.itertext()) for cell in row] for row in parsed(blocks).iter("tr")]
    assert rows == [blocks[1].header, *blocks[1].rows]


@pytest.mark.parametrize(
    ("writer", "unwanted"),
    [
        ("text", {"html", "dataclasses", "cribopt._report.document.pages"}),
        ("html", {"numpy", "numba", "pandas", "matplotlib", "reportlab"}),
    ],
)
def test_a_writer_loads_no_more_than_it_needs(writer, unwanted):
    program = f"import sys, cribopt._report.document.{writer}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not unwanted & set(loaded)
