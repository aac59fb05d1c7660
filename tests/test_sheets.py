"""The printables: what they say, that it is the engine's, and that it fits the paper."""

import io
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from functools import cache
from html import escape, unescape
from html.parser import HTMLParser
from random import Random

import pytest
from cribbage_scorer import cribbage_scorer
from pypdf import PdfReader

import cribopt
from cribopt._analysis.discard.seat_values import Model
from cribopt._report.document.blocks import Table
from cribopt._report.document.drawings import Cards
from cribopt._report.document.html import html_document
from cribopt._report.document.markdown import markdown_document
from cribopt._report.document.pages import Document, Page, Section
from cribopt._rules.cards import pretty
from cribopt._rules.variant import SIX_CARD
from cribopt._sheets import board, pocket_cards, scoring_examples
from cribopt._sheets.pdf import as_pdf
from cribopt._sheets.worksheet.hand_lessons import deal_hands
from cribopt._sheets.worksheet.plan import Plan
from cribopt._sheets.worksheet.toss_lessons import deal_tosses
from cribopt._sheets.write import KINDS, PAPERS
from cribopt._stats import stored

PAGE_POINTS = {"a4": (595, 842), "letter": (612, 792)}
PAGES = {"reference": 2, "pocket": 1, "board": 2, "worksheet": 4}
TIP_HEADINGS = ("Folk tips that hold", "Folk tips that fail as rules")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The bytes of a sheet, written once for all the tests that read it."""
    folder = tmp_path_factory.mktemp("sheets")

    @cache
    def made(suffix, **options):
        return cribopt.write_sheet(folder / f"sheet.{suffix}", **options).read_bytes()

    return made


def pages_of(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def words_of(page):
    return " ".join(page.extract_text().split())


def marks_of(page):
    """The start and size of each stretch of text on a page, and the points of each path."""
    texts, paths, path = [], [], []

    def place(matrix, x, y):
        a, b, c, d, e, f = matrix
        return a * x + c * y + e, b * x + d * y + f

    def on_text(text, matrix, text_matrix, font, size):
        if text.strip() and "\n" not in text.strip():
            x, y = text_matrix[4:]
            texts.append((text.strip(), place(matrix, x, y), size * matrix[3]))

    def on_operator(operator, operands, matrix, _):
        if operator in (b"m", b"l", b"c"):
            path.append(place(matrix, *map(float, operands[-2:])))
        elif operator in (b"S", b"B", b"B*", b"f", b"f*") and path:
            paths.append(path.copy())
            path.clear()

    page.extract_text(visitor_text=on_text, visitor_operand_before=on_operator)
    return texts, paths


def fonts_of(page):
    return page["/Resources"]["/Font"]


def section(markdown, heading):
    return markdown.decode().split(f"## {heading}", 1)[1].split("\n#", 1)[0]


def tables_in(text):
    """Each Markdown table as rows of cells, header first."""
    return [
        [
            [cell.strip().replace("**", "") for cell in line.split("|")[1:-1]]
            for line in table.splitlines()
            if not line.startswith("| :-")
        ]
        for table in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE)
    ]


def outside_count(held, starter, crib=False):
    cards = [(card.rank, card.suit) for card in cribopt.parse_cards(f"{held} {starter}")]
    return cribbage_scorer.show_calc_score(cards[4], cards[:4], crib)[0]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_fills_its_pages_and_stays_where_printers_reach(made, kind, paper):
    pages = pages_of(made("pdf", kind=kind, paper=paper))
    assert len(pages) == PAGES[kind]
    for page in pages:
        width, height = map(round, page.mediabox[2:])
        assert tuple(sorted((width, height))) == PAGE_POINTS[paper]
        texts, paths = marks_of(page)
        points = [at for _, at, _ in texts] + [at for path in paths for at in path]
        assert all(18 <= x <= width - 18 and 18 <= y <= height - 18 for x, y in points)
        assert min(size for text, _, size in texts if re.search(r"\w", text)) >= 6.9


@pytest.mark.parametrize("kind", KINDS)
def test_every_character_has_a_glyph_in_an_embedded_font(made, kind):
    for page in pages_of(made("pdf", kind=kind, paper="a4")):
        assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts_of(page).values())
        text = page.extract_text()
        assert "\0" not in text and "♥" in text


def test_a_page_with_too_much_on_it_shrinks_and_loses_nothing():
    lines = [[Section("", [f"Line {number}."])] for number in range(60)]
    (page,) = pages_of(as_pdf(Document("", [Page("Long", "", lines, "")]), "letter"))
    heights = [y for text, (_, y), _ in marks_of(page)[0] if text.startswith("Line")]
    assert len(heights) == 60 and min(heights) > 50


def test_a_column_widens_rather_than_split_a_word_or_cover_its_cards():
    cards = Cards(cribopt.parse_cards("5H 5S JD"))
    table = Table(["", "", ""], [["Worst", cards, "Next"]], 3, widths=(1, 1, 500), quiet=True)
    sheet = Document("", [Page("", "", [[Section("", [table])]], "")])
    lefts = {text: x for text, (x, _), _ in marks_of(pages_of(as_pdf(sheet, "a4"))[0])[0]}
    assert lefts["Worst"] + 22 < lefts["5"] < lefts["J"] < lefts["Next"] - 10


@pytest.mark.parametrize("kind", KINDS)
def test_the_same_sheet_is_the_same_bytes_and_needs_no_numba(made, tmp_path, kind):
    program = (
        "import sys, cribopt; cribopt.write_sheet('again.pdf', kind=sys.argv[1]);"
        "assert not {'numba', 'pandas', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, kind], cwd=tmp_path, check=True)
    assert (tmp_path / "again.pdf").read_bytes() == made("pdf", kind=kind, paper="a4")


def test_the_examples_score_what_the_rule_book_says():
    assert [way.points for way in scoring_examples.in_the_play(SIX_CARD)] == [
        2,
        2,
        6,
        12,
        3,
        2,
        1,
        2,
    ]
    assert [way.points for way in scoring_examples.in_the_show(SIX_CARD)] == [
        2,
        2,
        6,
        12,
        3,
        4,
        5,
        1,
    ]
    assert [way.points for way in scoring_examples.multiple_runs()] == [8, 10, 15, 16]


def test_page_one_prints_examples_that_an_outside_scorer_agrees_with(made):
    ((_, *rows),) = tables_in(section(made("md"), "Scoring the hand and crib"))
    assert len(rows) == 8
    for _, cards, points in rows:
        assert outside_count(*cards.split(" + ")) == int(points)


def test_page_one_names_the_scores_that_no_hand_makes(made):
    text = words_of(pages_of(made("pdf", kind="reference", paper="a4"))[0])
    assert "No hand can score 19, 25, 26 or 27" in text
    assert "Making 31 scores 2, never 3" in text


def test_page_one_says_who_deals_first(made):
    text = words_of(pages_of(made("pdf", kind="reference", paper="a4"))[0])
    assert "the lower card deals, and ace is low" in text
    assert "With two players, the loser deals first in the next game" in text


def test_skunk_lines_and_match_points_follow_the_options(made):
    def skunks(**options):
        return tables_in(section(made("md", **options), "Skunks"))[0][1:]

    assert skunks() == [
        ["Win", "91 to 120", "2"],
        ["Skunk", "61 to 90", "3"],
        ["Double skunk", "0 to 60", "3"],
    ]
    assert skunks(target=61, match_points="1/2.5/4") == [
        ["Win", "31 to 60", "1"],
        ["Skunk", "0 to 30", "2.5"],
    ]


@pytest.mark.parametrize(("opponent", "pegging"), [("skilled", True), ("random", False)])
@pytest.mark.parametrize(("role", "heading"), [("dealer", "Your crib"), ("pone", "Their crib")])
def test_the_crib_tables_are_those_of_the_model_named(made, role, heading, opponent, pegging):
    sheet = made("md", opponent=opponent, pegging=pegging)
    (header, *rows), (_, best, worst) = tables_in(section(sheet, heading))
    printed = {(row[0], rank): cell for row in rows for rank, cell in zip(header, row, strict=True)}
    table = cribopt.crib_table(role=role, opponent=opponent, pegging=pegging).rows
    for row in table:
        low, high = (rank.replace("T", "10") for rank in (row.low, row.high))
        wanted = "–" if row.value is None else f"{row.value:.1f}"
        assert printed[low, high] == printed[high, low] == wanted
    assert (best if role == "dealer" else worst)[1].startswith("5-5 ")
    assert f"a {opponent} opponent" in sheet.decode()


def test_leads_and_tips_are_the_stored_ones(made):
    ((ranks, costs),) = tables_in(section(made("md"), "Leads"))
    leads = {
        row["lead"].replace("T", "10"): f"{row['behind']:.2f}"
        for row in stored.read(SIX_CARD, "leads")
    }
    assert dict(zip(ranks[1:], costs[1:], strict=True)) == leads
    assert costs[1:] == sorted(costs[1:])
    tables = {heading: tables_in(section(made("md"), heading))[0] for heading in TIP_HEADINGS}
    printed = {row[0]: heading for heading, table in tables.items() for row in table[1:]}
    for tip in stored.read(SIX_CARD, "tips"):
        assert printed[tip["advice"]] == TIP_HEADINGS[tip["survives"] != "yes"]


@pytest.mark.parametrize("role", ["dealer", "pone"])
def test_the_rules_for_tossing_are_the_stored_ones_with_their_cost(made, role):
    printed = section(made("md"), f"Without the table, as {role}")
    rules = [rule for rule in stored.read(SIX_CARD, "toss_rules") if rule["role"] == role]
    assert all(rule["advice"][1:] in printed.replace("’", "'") for rule in rules)
    cells = [cell.split(" ", 1) for row in tables_in(printed)[0][1:] for cell in row if cell]
    assert {words: float(n.replace("−", "-").replace("½", ".5")) for n, words in cells} == {
        rule["advice"][0].lower() + rule["advice"][1:]: rule["bonus"] for rule in rules[2:]
    }
    assert f"loses {rules[-1]['cost']:.2f} points" in printed


def test_a_tip_has_one_percentage_and_is_to_be_broken_only_where_it_mostly_fails(made):
    hold, fail = (tables_in(section(made("md"), heading))[0][1:] for heading in TIP_HEADINGS)
    assert min(int(row[2][:-1]) for row in hold) >= 67 > max(int(row[2][:-1]) for row in fail)
    assert all("".join(row).count("%") == 1 for row in hold + fail)
    assert [row[1] for row in hold + fail] == [
        "Break it when it takes 4 points or more from the hand.",
        "Break it when the card that makes 21 scores.",
        "",
        "Break it when it takes 2 points or more from the hand.",
        "Break it when it takes 1 point or more from the hand.",
    ]


@pytest.mark.parametrize("target", [121, 61])
def test_the_board_guide_agrees_with_odds_on_when_to_press(made, target):
    ((_, *rows),) = tables_in(section(made("md", target=target), "Board position"))
    assert len(rows) > target // 30
    for row in rows:
        for stance, holes in zip(("defend", "press"), row, strict=False):
            for hole in re.findall(r"\d+", holes):
                assert cribopt.win_odds(f"{hole}*-{hole}", target=target).dealer.stance == stance


def test_the_holes_to_deal_from_are_near_those_that_champions_teach(made):
    ((_, *rows, _),) = tables_in(section(made("md"), "Board position"))
    assert [int(row[2]) for row in rows] == pytest.approx([18, 44, 70, 96], abs=3)


@pytest.mark.parametrize("target", [121, 61])
def test_the_endgame_grid_has_the_dealer_down_and_pone_across(made, target):
    ((header, *rows),) = tables_in(section(made("md", target=target), "The endgame"))
    for dealer, *cells in rows:
        for pone, cell in zip(header[1:], cells, strict=True):
            odds = cribopt.win_odds(f"{dealer}*-{pone}", target=target)
            assert abs(int(unescape(cell).lstrip("<>")) - 100 * odds.dealer.win) <= 1


def test_pocket_cards_are_playing_cards_between_crop_marks(made):
    (page,) = pages_of(made("pdf", kind="pocket", paper="letter"))
    texts, paths = marks_of(page)
    marks = [path for path in paths if abs(complex(*path[0]) - complex(*path[1])) == 12]
    across = sorted({x for (x, _), (other, _) in marks if x == other})
    down = sorted({y for (_, y), (_, other) in marks if y == other})
    assert [x - across[0] for x in across] == [72 * 2.5 * n for n in range(5)]
    assert [y - down[0] for y in down] == [72 * 3.5 * n for n in range(3)]
    for _, (x, y), _ in texts:
        assert 9 < (x - across[0]) % pocket_cards.WIDTH < pocket_cards.WIDTH - 9
        assert 9 < (y - down[0]) % pocket_cards.HEIGHT < pocket_cards.HEIGHT - 9
    assert words_of(page).count("Four of a kind 12 12") == 8 and "**" not in words_of(page)


@pytest.mark.parametrize(
    ("style", "players", "target", "lines", "skunks"),
    [
        ("track", 2, 121, 8, {"Skunk line: 90", "Double skunk line: 60"}),
        ("track", 3, 121, 12, {"Skunk line: 90", "Double skunk line: 60"}),
        ("track", 4, 61, 4, {"Skunk line: 30"}),
        ("classic", 2, 121, 4, {"Skunk line: 90", "Double skunk line: 60"}),
        ("classic", 2, 61, 4, {"Skunk line: 30"}),
    ],
)
def test_a_board_has_lines_of_thirty_holes(made, style, players, target, lines, skunks):
    (page,) = pages_of(made("pdf", kind="board", style=style, players=players, target=target))
    circles = [path for path in marks_of(page)[1] if len(path) == 5 and path[0] == path[4]]
    holes = [path[0] for path in circles if path[0][0] - path[2][0] < 3 * board.HOLE_RADIUS]
    lanes = 3 if players == 3 else 2
    # Each side has two starting holes, and all share the game hole.
    assert len(set(holes)) == 30 * lines + 2 * lanes + 1
    in_line = Counter(round(y) for _, y in holes)
    assert sum(count >= 30 for count in in_line.values()) == lines
    assert set(re.findall(r"(?:Skunk|Double skunk) line: \d+", words_of(page))) == skunks


@pytest.mark.parametrize("seed", [1, 2, 2**63 - 1])
def test_the_answer_key_answers_the_problems_as_printed(made, seed):
    counting, tossing, counts, tosses = (
        made("md", kind="worksheet", seed=seed).decode().split("\n---\n")
    )
    hands = re.findall(r"\*\*(\d+)\.\*\* (Hand|Crib): (.*) \+ (\S+)", counting)
    totals = {row[0]: row[-1] for table in tables_in(counts) for row in table[1:]}
    assert len(hands) == len(totals) == 12
    for number, kind, held, starter in hands:
        assert int(totals[number]) == outside_count(held, starter, kind == "Crib")
    assert "is no flush: in the crib" in counts and "never nobs" in counts

    deals = re.findall(r"\*\*\d+\.\*\* (Your|Their) crib: (.*\S)", tossing)
    assert len(deals) == tosses.count("Against ") == 6
    for (whose, cards), (_, answer, _) in zip(deals, tables_in(tosses), strict=True):
        role = "dealer" if whose == "Your" else "pone"
        best, second, *_ = cribopt.rank_discards(cards, role=role).seat(role)
        assert answer[1] == pretty(best.toss) and second.behind >= 0.3


def test_problems_get_harder_and_change_with_the_seed():
    dealt = [deal_hands(Random(seed), SIX_CARD, Plan()) for seed in range(5)]
    assert len({levels[0][0].hand for levels in dealt}) == 5
    for levels in dealt:
        easy, medium, hard = (sum(len(hand.items) for hand in level) for level in levels)
        assert easy < medium < hard
    *_, hardest = deal_tosses(Random(0), Model(SIX_CARD, "random", False), Plan())
    assert all(choice.rival.hand > choice.best.hand for choice in hardest)


class Reading(HTMLParser):
    """A page's visible text and attribute names. It fails on a tag that is closed out of turn."""

    def __init__(self, page):
        super().__init__()
        self.open, self.text, self.attributes = [], "", set()
        self.feed(page)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.attributes |= {name for name, _ in attributes}
        if tag not in ("meta", "col", "br"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag
        self.text += " "

    def handle_data(self, data):
        self.text += data if "body" in self.open else ""


@pytest.mark.parametrize("kind", ["reference", "worksheet"])
def test_html_loads_nothing_and_all_formats_give_the_same_figures(made, kind):
    page = made("html", kind=kind).decode()
    reading = Reading(page)
    assert not {"src", "href"} & reading.attributes
    assert not re.search(r"url\(|@import|<script", page)

    pdf = " ".join(map(words_of, pages_of(made("pdf", kind=kind, paper="a4"))))
    texts = reading.text, made("md", kind=kind).decode(), pdf
    assert "**" not in reading.text + pdf
    in_html, in_markdown, in_pdf = (re.findall(r"\d+\.\d+", text) for text in texts)
    assert len(in_html) > 40 and in_html == in_markdown == in_pdf


def in_chromium(folder, page, *flags):
    """Open a local page, and return what the browser prints."""
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    fonts = shutil.which("fc-list") and subprocess.check_output(["fc-list", ":", "family"])
    if fonts and not re.search(rb"Times|Liberation Serif", fonts):
        pytest.skip("neither Times nor Liberation Serif is installed")
    (folder / "page.html").write_bytes(page)
    quiet = "gpu", "quic", "background-networking", "component-update", "sync"
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    flags = [*flags, *(f"--disable-{name}" for name in quiet), *["--no-sandbox"] * as_root]
    flags += ["--headless", "--no-first-run", f"--user-data-dir={folder / 'profile'}"]
    command = [chromium, *flags, (folder / "page.html").as_uri()]
    return subprocess.run(command, capture_output=True, check=True, timeout=120).stdout


@pytest.mark.slow
def test_html_prints_on_as_many_pages_as_the_pdf(made, tmp_path):
    both = b"".join(made("html", kind=kind, paper="letter") for kind in ("reference", "worksheet"))
    in_chromium(tmp_path, both, f"--print-to-pdf={tmp_path / 'printed.pdf'}")
    pages = pages_of((tmp_path / "printed.pdf").read_bytes())
    assert [tuple(page.mediabox[2:]) for page in pages] == [PAGE_POINTS["letter"]] * 6


def test_html_needs_no_sideways_scrolling_on_a_small_phone(made, tmp_path):
    # A headless window cannot be this narrow, but a frame can.
    frames = "".join(
        f'<iframe width="320" srcdoc="{escape(made("html", kind=kind).decode())}" '
        'onload="const page = this.contentDocument.documentElement;'
        'this.dataset.spill = page.scrollWidth - page.clientWidth"></iframe>'
        for kind in ("reference", "worksheet")
    )
    dom = in_chromium(tmp_path, f'<meta charset="utf-8">{frames}'.encode(), "--dump-dom")
    assert re.findall(rb'data-spill="(\d+)"', dom) == [b"0", b"0"]


def test_text_never_becomes_markup():
    text = "<i>a</i> & **b** | c"
    sheet = Document(text, [Page("T", "", [[Section("H", [text])]], "")])
    assert text in Reading(html_document(sheet, "")).text
    assert text in words_of(pages_of(as_pdf(sheet, "a4"))[0])
    assert r"&lt;i&gt;a&lt;/i&gt; &amp; \*\*b\*\* \| c" in markdown_document(sheet)


def test_with_no_options_it_writes_crib_sheet_and_says_so(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("sheet").stdout.startswith("Wrote crib-sheet.pdf")
    assert run("sheet", "--kind", "board").stdout.startswith("Wrote crib-board.pdf")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["crib-board.pdf", "crib-sheet.pdf"]


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("-o sheet.docx", ".pdf, .html or .md"),
        ("-o nowhere/sheet.pdf", "no folder 'nowhere'"),
        ("--kind pocket -o cards.html", "only as PDF"),
        ("--kind board -o board.md", "only as PDF"),
        ("--style track", "--kind board"),
        ("--kind board --style classic --players 3", "use the track"),
        ("--match-points 2/3", "2/3/3"),
        ("--paper a3", "letter"),
        ("--level easy", "--level is for a worksheet"),
        ("--kind pocket --topic runs", "--topic is for a worksheet"),
        ("--kind board --problems 5", "--problems is for a worksheet"),
        ("--large-print", "--large-print is for a worksheet"),
        ("--kind worksheet --problems 0", "from 1 to 100"),
        ("--kind worksheet --problems 101", "from 1 to 100"),
        ("--kind worksheet --topic nobs", "flush-and-nobs"),
        ("--kind worksheet --level expert", "hard"),
    ],
)
def test_a_bad_request_gets_its_remedy_and_no_file(refused, tmp_path, monkeypatch, words, remedy):
    monkeypatch.chdir(tmp_path)
    assert remedy in refused("sheet", *words.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "options",
    [{"kind": "poster"}, {"paper": "A5"}, {"seed": -1}, {"target": 30}, {"style": "round"}],
    ids=str,
)
def test_the_library_refuses_what_the_command_would(tmp_path, options):
    with pytest.raises(cribopt.CribbageError, match=next(iter(options))):
        cribopt.write_sheet(tmp_path / "sheet.pdf", **options)
